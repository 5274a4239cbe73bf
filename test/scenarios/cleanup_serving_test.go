//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

// One control plane serves three stories, since it is the dearest thing in a lab. None of its keys is under /registry.
func TestCleanupSparesAServingControlPlane(t *testing.T) {
	l, etcd := installed(t, 1)
	h := l.Node(1)
	h.InstallKubernetes()
	h.Sh(`sed -i 's|^apiServer:$|&\n  extraArgs: [{name: etcd-prefix, value: /prod}]|' ` + lab.KubeadmConfig)
	mustInit(t, h)
	h.Kubectl("create", "namespace", "shop")
	e := newLedger(t, l, etcd)
	e.keys = []string{"/prod/namespaces/shop"}
	stillServes := func() {
		t.Helper()
		e.serves(h, e.keys)
		h.WaitFor("the API server to serve", "kubectl get namespace shop")
	}

	t.Log("a cleanup without the token")
	e.refused(repairArgs(l, "cleanup"), "--destroy-cluster")
	stillServes()

	t.Log("the token is not inherited by the next run")
	token := cleanupToken(t, l, "--destroy-cluster")
	holdAfter(t, l, lab.Run{Args: repairArgs(l, "cleanup", token...)}, "").interrupt(l)
	h.WaitFor("a later write", "kubectl get namespace later || kubectl create namespace later")
	e.keys = append(e.keys, "/prod/namespaces/later")
	e.refused(repairArgs(l, "cleanup"), "--destroy-cluster")
	stillServes()
	undo(t, l)
	stillServes()

	t.Log("a rebuild restarts the API server, whose cache would outlast the data")
	backup := etcd.Backup(h)
	h.Kubectl("create", "namespace", "given-up")
	before := h.Sh("pgrep -x kube-apiserver")
	e.loseData(h)
	// The control plane comes back in its own time, so the closing diagnosis may still find it down.
	if result := l.Doctor(applyArgs(l, "fix", "--restore", "node1:"+backup)...); result.Exit > 1 {
		t.Fatalf("exit %d\n%s%s", result.Exit, result.Stdout, result.Stderr)
	}
	if h.Exists("/proc/" + before) {
		t.Error("the API server has run through the rebuild")
	}
	stillServes()
	h.Sh("names=$(kubectl get --raw '/api/v1/namespaces?resourceVersion=0'); [[ $names != *given-up* ]]")
}
