//go:build lab

package scenarios

import (
	"regexp"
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
			expect(t, l).shows(`"verdict": "healthy"`)
			if etcd == "kubekey" {
				secondMasterDiffers(t, l)
			}
		})
	}
}

func secondMasterDiffers(t *testing.T, l *lab.Lab) {
	second := l.Node(2)
	t.Log("the scheduler that waits for its turn could not take it")
	second.Sh(`sed -i 's/:6443$/:6444/' /etc/kubernetes/scheduler.conf; kill $(pgrep -x kube-scheduler)`)
	second.WaitFor("it to complain", "grep -q 6444 /var/log/pods/*/kube-scheduler/*.log")
	expectAt(t, l, "scheduler cut off", "component.failed@node2").shows("kube-scheduler does not work", "/etc/kubernetes/scheduler.conf:", ":6444")

	t.Log("nor could the controller manager")
	second.Sh(`sed -i 's/:6444$/:6443/' /etc/kubernetes/scheduler.conf; sed -i 's/:6443$/:6444/' /etc/kubernetes/controller-manager.conf; kill $(pgrep -x 'kube-scheduler|kube-controller')`)
	second.WaitFor("it to complain", "grep -q 6444 /var/log/pods/*/kube-controller-manager/*.log")
	expect(t, l, "component.failed@node2").shows("kube-controller-manager does not work", "/etc/kubernetes/controller-manager.conf:", ":6444")

	t.Log("one API server does not answer, so the other tells of the nodes")
	second.Sh(`sed -i 's/:6444$/:6443/' /etc/kubernetes/controller-manager.conf; sed -i 's/^    - --allow-privileged=true/    - --allow-privileged=maybe/' ` + manifests + "kube-apiserver.yaml; kill -9 $(pgrep -x kube-apiserver)")
	second.WaitFor("the API server to exit", "grep -q maybe /var/log/pods/*/kube-apiserver/*.log")
	d := expect(t, l, "apiserver.bad-config@node2").shows("maybe here, but true where it works (node1)")
	if told := l.Doctor("--from", d.Snapshot).Stdout; !regexp.MustCompile(`node3 +done +done +- +- +done`).MatchString(told) {
		t.Errorf("the worker is not proven:\n%s", told)
	}
}
