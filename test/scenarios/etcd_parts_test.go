//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

const (
	keepTheData = "Do not move or delete the data"
	loseUnit    = "mv /etc/systemd/system/etcd.service /root/; systemctl daemon-reload"
	restoreUnit = "mv /root/etcd.service /etc/systemd/system/; systemctl daemon-reload"
)

// Such a member is to be mended. The advice for a leftover would move its data aside; TestLeftovers has more look-alikes.
func TestMemberLacksOnePart(t *testing.T) {
	t.Run("mistyped program", func(t *testing.T) {
		l, _ := installed(t, 1)
		h := l.Node(1)
		h.WriteFile("/etc/systemd/system/etcd.service.d/own.conf", "[Service]\nExecStart=\nExecStart=/usr/locl/bin/etcd\n", 0o644)
		waitSaid(h, "systemctl daemon-reload; systemctl restart etcd || true", "etcd", "203/EXEC")
		expect(t, l, "leftover.etcd-state@node1", "> etcd.quorum-lost").shows("/usr/locl/bin/etcd", keepTheData)
		refuses(t, l, "fix")
	})
	t.Run("running, stopped and removed", func(t *testing.T) {
		l, etcd := installed(t, 3)
		h := follower(l, etcd)
		id := etcd.MemberID(h)
		h.Sh("mv /usr/local/bin/etcd /root/")
		expect(t, l, "~ leftover.etcd-state@node3").shows("/usr/local/bin/etcd", "It still runs")

		etcd.Stop(h)
		h.Sh("mv /root/etcd /usr/local/bin/; " + loseUnit)
		expect(t, l, "leftover.etcd-state@node3").shows("etcd.service", keepTheData)

		whenAllowed(l, etcd, l.Node(1), "member", "remove", id)
		h.Sh("rm /etc/etcd.env")
		expect(t, l, "leftover.etcd-state@node3").shows("Part of an earlier etcd", "on the hosts named here")
	})
	t.Run("the only copy", func(t *testing.T) {
		l, etcd := installed(t, 3)
		etcd.Stop()
		l.Nodes(1, 2).Sh("rm -r /var/lib/etcd/member")
		want := []string{"leftover.etcd-state@node3", "etcd.member-data-lost@node1,node2", "> etcd.quorum-lost"}
		l.Node(3).Sh(loseUnit)
		expect(t, l, want...).shows("etcd.service", keepTheData)
		l.Node(3).Sh(restoreUnit + "; rm /etc/etcd.env")
		expect(t, l, want...).shows("/etc/etcd.env", keepTheData)
	})
	t.Run("running in Docker", func(t *testing.T) {
		l, _ := installed(t, 1, lab.Etcd{Docker: true})
		l.Node(1).Sh("rm /etc/etcd.env")
		expect(t, l, "~ leftover.etcd-state@node1").shows("/etc/etcd.env", "It still runs")
	})
	t.Run("every manifest", func(t *testing.T) {
		l := boot(t, 1)
		h := l.Node(1)
		l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
		h.InstallKubernetes()
		mustInit(t, h)
		h.Sh("mv /etc/kubernetes/manifests/*.yaml /root/")
		h.WaitFor("the control plane to stop", "! pgrep -x 'etcd|kube-apiserver|kube-scheduler|kube-controller'")
		expect(t, l, "leftover.etcd-state@node1").shows("etcd.yaml", keepTheData)
	})
}
