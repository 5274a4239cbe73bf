//go:build lab

package scenarios

import (
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// Nothing but kubeadm has touched these hosts, and doctor is given no file. node4 is a worker with a copy of admin.conf.
func TestPlainKubeadm(t *testing.T) {
	l := boot(t, 4)
	first, worker := l.Node(1), l.Node(4)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm", Etcd: l.Nodes(1, 2, 3), ControlPlane: l.Nodes(1, 2, 3)})
	l.All().InstallKubernetes(lab.Kubernetes{SteadyEtcd: true})
	mustInit(t, first)
	for _, h := range l.Nodes(2, 3) {
		mustJoin(t, h, first, true)
	}
	mustJoin(t, worker, first, false)
	first.Kubectl("create", "namespace", "shop")
	l.Nodes(1, 2, 3).WaitFor("the control plane to settle", "curl -fsk -m 5 https://127.0.0.1:6443/readyz && kubectl -n kube-system get pod etcd-$HOSTNAME")
	l.All().Sh("rm -f " + lab.KubeadmConfig + "; sed -i '/^# kubekey hosts/d' /etc/hosts")
	worker.WriteFile("/etc/kubernetes/admin.conf", first.Sh("cat /etc/kubernetes/admin.conf"), 0o600)
	worker.AddUser("ops", "", lab.SudoWithoutPassword)
	l.NameHosts("ops@"+worker.Address+":22", first.Address, l.Node(2).Address, l.Node(3).Address)
	comesUp(t, l)

	crashPods(l.Nodes(2), "rm -r /var/lib/etcd/member", "member count is unequal")
	expect(t, l, "etcd.member-data-lost@"+l.Node(2).Address)
	mentions(t, l.Doctor(l.Source()...).Stdout, "doctor fix --hosts ops@"+worker.Address+","+first.Address)
	if result := l.Doctor(applyArgs(l, "fix")...); result.Exit != 0 || !strings.Contains(said(result), "Every step is done and verified") {
		t.Fatalf("exit %d\n%s%s", result.Exit, result.Stdout, result.Stderr)
	}
	l.Nodes(1, 2, 3).Sh(podEtcdctl + "get --keys-only /registry/namespaces/shop | grep -q shop; " + podEtcdctl + "member list | grep -c 'started.*false$' | grep -qx 3")
	refuses(t, l, "cleanup")
}

// With no file to say so, a host that is out of sight may be a member, and its data the newest.
func TestPlainHostsWithoutAQuorum(t *testing.T) {
	l, etcd := installed(t, 3)
	l.NameHosts(l.Node(1).Address, l.Node(2).Address, l.Node(3).Address)
	expect(t, l)

	etcd.Stop(l.Nodes(2, 3)...)
	l.Node(2).Sh("rm -r /var/lib/etcd/member")
	l.Node(3).Sh("systemctl stop ssh")
	waitLeaderless(l, etcd, l.Node(1))
	refuses(t, l, "fix")
	mentions(t, said(l.Doctor(repairArgs(l, "fix")...)), l.Node(3).Address+" cannot be examined as root, and may hold")
}

// The folder stands in for k3s, which the lab lacks.
func TestPlainHostsOfAnotherDistribution(t *testing.T) {
	l, etcd := installed(t, 1)
	h := l.Node(1)
	l.NameHosts(h.Address)
	h.Sh("mkdir -p /var/lib/rancher/k3s")
	expect(t, l)

	h.Sh("mkdir /var/lib/rancher/k3s/agent")
	etcd.Stop(h)
	expect(t, l, "etcd.stopped@"+h.Address, "> etcd.quorum-lost", "installer.unsupported@"+h.Address)
	mentions(t, refuses(t, l, "fix"), "kubeadm did not make")
	refuses(t, l, "cleanup")
}

// kubeadm's first member names only itself, so without its data it founds a cluster at the kubelet's next start.
func TestPlainKubeletStartFoundsNoEmptyEtcd(t *testing.T) {
	l := boot(t, 3)
	etcd, first := l.InstallEtcdPods(), l.Node(1)
	etcd.Put(first, "/registry/namespaces/shop", "x")
	etcd.Stop()
	etcd.SetOption(first, "initial-cluster", "node1="+etcd.PeerURL(first))
	first.Sh("mv /var/lib/etcd/member /root/member")
	l.NameHosts(first.Address, l.Node(2).Address, l.Node(3).Address)

	mentions(t, said(l.Doctor(applyArgs(l, "fix")...)), "Keep the kubelet from starting etcd here")
	etcd.WaitHealthy(l.Nodes(2, 3)...)
	first.Sh("systemctl is-active kubelet; test -z \"$(pgrep -x etcd)\"; test ! -e /var/lib/etcd/member")

	mentions(t, said(l.Doctor(applyArgs(l, "fix")...)), "Every step is done and verified")
	first.Sh(podEtcdctl + "get --keys-only /registry/namespaces/shop | grep -q shop")
}

func TestPlainListOfTooFewHosts(t *testing.T) {
	l, etcd := installed(t, 3)
	first := l.Node(1)
	etcd.Put(first, "/registry/namespaces/shop", "x")
	etcd.Stop()
	first.Sh("rm -r /var/lib/etcd/member")
	l.NameHosts(first.Address)
	mentions(t, refuses(t, l, "cleanup"), "--destroy-cluster", l.Node(2).Address)

	l.Node(2).Sh("systemctl disable etcd; rm /etc/systemd/system/etcd.service /etc/etcd.env; systemctl daemon-reload; mv /var/lib/etcd /root; mkdir -p /etc/kubernetes; touch /etc/kubernetes/kubelet.conf")
	l.NameHosts(l.Node(2).Address)
	if result := l.Doctor(l.Source()...); result.Exit != 1 || !strings.Contains(said(result), "none of the hosts has a control plane") {
		t.Errorf("exit %d\n%s", result.Exit, result.Stdout)
	}
}

func TestPlainMemberLosesItsUnit(t *testing.T) {
	l, etcd := installed(t, 3)
	h := follower(l, etcd)
	etcd.Stop(h)
	h.Sh("systemctl disable etcd; rm /etc/systemd/system/etcd.service /etc/etcd.env; systemctl daemon-reload")
	l.NameHosts(l.Node(1).Address, l.Node(2).Address, l.Node(3).Address)
	mentions(t, said(l.Doctor(l.Source()...)), "has its data, but lacks a file")
}
