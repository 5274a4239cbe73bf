//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

func mustJoin(t *testing.T, h, first *lab.Host, controlPlane bool) {
	t.Helper()
	if output, err := h.KubeadmJoin(first, controlPlane); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func waitAPIServer(h *lab.Host) {
	h.WaitFor("the API server to answer", "curl -fsk -m 2 https://127.0.0.1:6443/healthz")
}

// node1 and node2 are the control plane, and node3 is a worker.
func TestSoundControlPlane(t *testing.T) {
	t.Parallel()
	for name, etcd := range map[string]string{"external": "kubekey", "stacked": "kubeadm"} {
		t.Run(name, func(t *testing.T) {
			l := boot(t, 3)
			first := l.Node(1)
			l.KubeKey(lab.Inventory{EtcdType: etcd, Etcd: l.Nodes(1, 2), ControlPlane: l.Nodes(1, 2)})
			if etcd == "kubekey" {
				l.InstallEtcd()
			}
			l.All().InstallKubernetes()
			mustInit(t, first)
			mustJoin(t, l.Node(2), first, true)
			mustJoin(t, l.Node(3), first, false)
			first.WaitFor("node3 to register", "kubectl get node node3")
			first.Kubectl("wait", "--for=condition=Ready", "--timeout=90s", "node/node1", "node/node2", "node/node3")
			waitAPIServer(l.Node(2))
			expect(t, l)
		})
	}
}
