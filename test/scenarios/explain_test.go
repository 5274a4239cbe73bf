//go:build lab

package scenarios

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

const recordedLogs = "../../cmd/doctor/internal/explain/testdata/recorded"

type checked struct{ ID, Check string }

type explained struct{ Findings []checked }

// explainLog gives doctor a log, and checks that the cause is among those offered.
// With LAB_RECORD=1 it keeps the log as a fixture.
func explainLog(t *testing.T, l *lab.Lab, name, log, cause string, flags ...string) explained {
	t.Helper()
	if os.Getenv("LAB_RECORD") != "" {
		if err := os.WriteFile(filepath.Join(recordedLogs, name+".log"), []byte(log+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	result := l.RunDoctor(lab.Run{Args: append([]string{"explain", "-", "-o", "json"}, flags...), Stdin: log})
	var report explained
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || result.Exit != 1 || !strings.Contains(result.Stdout, `"id": "`+cause+`"`) {
		t.Errorf("%s: want %s and exit 1, got exit %d\n%s%s\nthe log:\n%s", name, cause, result.Exit, result.Stdout, result.Stderr, log)
	}
	return report
}

func TestExplainFailedInits(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 1)
	h := l.Node(1)
	l.InstallEtcd()
	h.InstallKubernetes(lab.Kubernetes{Images: lab.NoImages})
	failed := func(output string, err error) string {
		t.Helper()
		if err == nil {
			t.Fatalf("kubeadm succeeded:\n%s", output)
		}
		return output
	}
	const strictInit = "kubeadm init --config=" + lab.KubeadmConfig + " --ignore-preflight-errors=SystemVerification,NumCPU"

	h.Sh(`cp /etc/containerd/config.toml /root/config.toml
echo 'disabled_plugins = ["cri"]' >/etc/containerd/config.toml
systemctl restart containerd`)
	explainLog(t, l, "init-cri-disabled", failed(h.Try(strictInit)), "runtime.cri-disabled")
	h.Sh("cp /root/config.toml /etc/containerd/config.toml; systemctl stop containerd")
	explainLog(t, l, "init-runtime-stopped", failed(h.Try(strictInit)), "runtime.down")
	h.Sh("systemctl start containerd")
	h.WaitFor("containerd to serve", "crictl version")
	explainLog(t, l, "init-pull-fails", failed(h.Try(strictInit)), "image.pull-failed")

	h.Sh("systemctl stop etcd")
	refused := failed(h.KubeadmInit())
	report := explainLog(t, l, "init-etcd-stopped", refused, "etcd.stopped", "-f", filepath.Base(l.Inventory))
	if len(report.Findings) < 2 || report.Findings[0].ID != "etcd.stopped" || report.Findings[0].Check != "confirmed" ||
		!slices.Contains(report.Findings, checked{"etcd.cluster-data-lost", "not-found"}) || !slices.Contains(report.Findings, checked{"image.pull-failed", "hosts-only"}) {
		t.Errorf("the hosts should confirm etcd.stopped, rule out lost data, and show the missing images: %+v", report.Findings)
	}
	shared := l.RunDoctor(lab.Run{Args: []string{"explain", "-", "-f", filepath.Base(l.Inventory), "-o", "markdown", "--anonymize"}, Stdin: refused})
	if !strings.Contains(shared.Stdout, "The hosts confirm: etcd.stopped") || strings.Contains(shared.Stdout, "https://192.0.2.11") {
		t.Errorf("the anonymous report says:\n%s%s", shared.Stdout, shared.Stderr)
	}
	t.Log(l.RunDoctor(lab.Run{Args: []string{"explain", "-", "-f", filepath.Base(l.Inventory)}, Stdin: refused}).Stdout)
	h.Sh("systemctl start etcd")

	explainLog(t, l, "init-no-images", failed(h.KubeadmInit()), "image.pull-failed")
	h.WaitLog("kubelet", "failed to get sandbox image")
	explainLog(t, l, "kubelet-no-sandbox-image", h.Sh("journalctl -u kubelet --no-pager -n 60"), "image.sandbox")
	explainLog(t, l, "init-again", failed(h.KubeadmInit()), "leftover.kubernetes-state")

	h.KubeadmReset()
	h.WaitLog("etcd", "cannot fetch cluster info from peer urls")
	explainLog(t, l, "etcd-after-reset", h.Sh("journalctl -u etcd --no-pager -n 60"), "etcd.cluster-data-lost")
}
