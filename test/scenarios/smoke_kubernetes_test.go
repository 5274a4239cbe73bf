//go:build lab

package scenarios

import (
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

func TestSmokeKubeadmResetEmptiesExternalEtcd(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 1)
	h := l.Node(1)
	l.InstallEtcd()
	h.InstallKubernetes(lab.Kubernetes{Images: lab.NoImages})
	output, err := h.KubeadmInit()
	if err == nil || !strings.Contains(output, "wait-control-plane") {
		t.Fatalf("without images, kubeadm init says:\n%s", output)
	}
	h.KubeadmReset()
	h.WaitLog("etcd", "cannot fetch cluster info from peer urls")
}

func TestSmokeKubernetes(t *testing.T) {
	t.Parallel()
	for _, etcd := range []string{"kubekey", "kubeadm"} {
		t.Run(etcd, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, 3)
			first := l.Node(1)
			l.KubeKey(lab.Inventory{EtcdType: etcd, Etcd: l.Nodes(1, 2), ControlPlane: l.Nodes(1, 2)})
			if etcd == "kubekey" {
				l.InstallEtcd()
			}
			l.All().InstallKubernetes()
			if _, err := first.KubeadmInit(); err != nil {
				t.Fatal(err)
			}
			for n, controlPlane := range []bool{true, false} {
				if _, err := l.Node(n+2).KubeadmJoin(first, controlPlane); err != nil {
					t.Fatal(err)
				}
			}
			first.Kubectl("wait", "--for=condition=Ready", "--timeout=90s", "node/node1", "node/node2", "node/node3")
			if pod := l.Node(2).Sh("crictl ps -q --name '^etcd$'"); (pod != "") != (etcd == "kubeadm") {
				t.Errorf("node2's etcd container is %q", pod)
			}
		})
	}
}

func TestSmokeMissingSandboxImage(t *testing.T) {
	t.Parallel()
	h := lab.New(t, 1).Node(1)
	h.InstallKubernetes(lab.Kubernetes{Images: lab.NoSandboxImage})
	if output, err := h.KubeadmInit(); err == nil {
		t.Fatalf("without a sandbox image, kubeadm init says:\n%s", output)
	}
	h.WaitLog("kubelet", "failed to get sandbox image")

	h.KubeadmReset()
	h.LoadImages()
	if _, err := h.KubeadmInit(); err != nil {
		t.Fatal(err)
	}
}
