//go:build lab

package scenarios

import (
	"encoding/json"
	"testing"

	"doctor/internal/testkit/verdict"
	"doctor/test/internal/lab"
)

// expectOn is expect for a doctor that runs on a host.
func expectOn(t *testing.T, h *lab.Host, args []string, want ...string) {
	t.Helper()
	result := h.Doctor(append(args, "-o", "json")...)
	var report struct{ Findings []verdict.Finding }
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		t.Fatalf("exit %d, no report: %v\n%s", result.Exit, err, result.Stderr)
	}
	if problems := verdict.Mismatches(report.Findings, want); problems != nil {
		t.Fatalf("%q\n%s", problems, result.Stdout)
	}
}

var local = []string{"--local"}

// Failure D, on a host with no sshd.
func TestLocalWithoutSSH(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.Sh("systemctl stop ssh")
	expectOn(t, h, local)

	h.InstallKubernetes()
	if output, err := h.KubeadmInit(); err != nil {
		t.Fatal(output)
	}
	expectOn(t, h, local)

	h.Sh("iptables -A INPUT -p tcp -d 127.0.0.1 -j DROP")
	expectOn(t, h, local, "net.loopback-broken@node1")

	// sealos runs an address of its own machine directly, and doctor finds its file.
	h.WriteFile("/root/.sealos/default/Clusterfile", `apiVersion: apps.sealos.io/v1beta1
kind: Cluster
metadata: {name: default}
spec:
  hosts:
  - {ips: ["192.0.2.11:22"], roles: [master, amd64]}
status: {phase: ClusterSuccess}
`, 0o600)
	h.Sh("echo 192.0.2.11 apiserver.cluster.local sealos.hub >>/etc/hosts")
	expectOn(t, h, nil, "net.loopback-broken@192.0.2.11")
}

// One member is not the cluster: the others may well have the data.
func TestLocalOnOneMemberOfThree(t *testing.T) {
	l, etcd := installed(t, 3)
	h := follower(l, etcd)
	expectOn(t, h, local)

	etcd.Stop(h)
	h.Sh("rm -r /var/lib/etcd/*")
	expectOn(t, h, local, "etcd.member-data-lost@node3")

	l.KubeKey(lab.Inventory{Hosts: l.Nodes(3)})
	expect(t, l, "etcd.member-data-lost@node3")
	refuses(t, l, "fix")
}
