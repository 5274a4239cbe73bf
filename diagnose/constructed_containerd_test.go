package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/probes/snapshot"
)

// The snapshots here are constructed from the source of containerd 2, which the lab does not have.

// Before 2.2, `crictl info` names neither the sandbox image nor a cgroup driver that is not set.
const tersest = `  "lastCNILoadStatus": "OK",`

// onContainerd is a healthy node with cgroup v2, whose kubelet is too old to ask the runtime for its driver.
func onContainerd(t *testing.T, version, state string) *snapshot.Snapshot {
	s := recording(t, soundNode)
	withContainerd(s, version)
	edit(s, 1, node.KindVersion, node.Of(facts.Read(s).Hosts[0]).Kubelet.Unit.Program, saying("Kubernetes v1.30.4"))
	edit(s, 1, node.KindNode, "", adding("cgroup 2"))
	edit(s, 1, node.KindRuntimeState, node.Containerd, saying(state))
	return s
}

func TestContainerdDropsTheTablesOfAFileWithoutAVersion(t *testing.T) {
	for version, dropped := range map[string]bool{"1.7.27": false, "2.0.0": true, "2.2.7": true, "2.3.0": false} {
		s := onContainerd(t, version, "")
		edit(s, 1, node.KindRuntimeConfig, node.Containerd, saying("==> /etc/containerd/config.toml\n1 [plugins.cri.containerd.runtimes.runc.options]\n2 SystemdCgroup = true"))
		if node.Of(facts.Read(s).Hosts[0]).Settled() {
			t.Errorf("%s: the version would not be asked for", version)
		}
		if !dropped {
			expect(t, s)
		} else if found := expect(t, s, "runtime.cgroup-driver@node1").Findings; len(found) > 0 && !strings.Contains(found[0].Advice.EN, "version = 2") {
			t.Errorf("%s: the advice is: %s", version, found[0].Advice.EN)
		}
	}
}

func TestContainerd2HasNotLoadedItsCgroupDriver(t *testing.T) {
	expect(t, onContainerd(t, "2.1.4", tersest), "runtime.cgroup-driver@node1")
	expect(t, onContainerd(t, "2.1.4", `"SystemdCgroup": true`+"\n"+tersest))
	expect(t, onContainerd(t, "2.1.4", "")) // no crictl

	// The daemon repeats the file's spelling, which the probe does not keep.
	s := onContainerd(t, "2.1.4", tersest)
	edit(s, 1, node.KindRuntimeConfig, node.Containerd, replacing("SystemdCgroup", "systemdCgroup"))
	expect(t, s)
}

func TestContainerd2HasNotLoadedItsSandboxImage(t *testing.T) {
	const wanted, present = "k8s.gcr.io/pause:3.6", "registry.k8s.io/pause:3.10.1"
	edited := func(state string, age time.Duration) string {
		s := recording(t, "control-plane-did-not-come-up-sandbox-image-has-another-name")
		edit(s, 1, node.KindRuntimeConfig, node.Containerd, replacing(wanted, present))
		edit(s, 1, node.KindRuntimeState, node.Containerd, saying(`"SystemdCgroup": true`+"\n"+state))
		edit(s, 1, node.KindPulls, facts.KubeletUnit, saying(""))
		edit(s, 1, node.KindPulls, "containerd.service", saying(journalLine(s.Taken.Add(-age), `level=error error="failed to get sandbox image \"`+wanted+`\": not found"`)))
		for _, f := range Diagnose(s).Findings {
			if f.ID == "image.sandbox" {
				return fmt.Sprint(f.Evidence)
			}
		}
		return ""
	}
	if evidence := edited(tersest, 0); !strings.Contains(evidence, "lacks: "+wanted) {
		t.Errorf("the evidence is %q", evidence)
	}
	if evidence := edited(tersest, time.Minute); evidence != "" {
		t.Errorf("a failure from before the restart counts: %s", evidence)
	}
	if evidence := edited(`"sandboxImage": "`+present+`",`, 0); evidence != "" {
		t.Errorf("the log counts for more than the daemon's answer: %s", evidence)
	}
}
