package remediate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/testkit/stored"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// recording opens a snapshot that a lab scenario saved.
func recording(t *testing.T, name string) *snapshot.Snapshot {
	t.Helper()
	return stored.Snapshot(t, "../diagnose/testdata/recorded/"+name+".json.gz")
}

// planWith plans the repair of a recording to which lines were added. The lab's hosts share a kernel, so it cannot make these cases.
func planWith(t *testing.T, name string, only []string, added map[snapshot.Kind]string) *plan.Plan {
	t.Helper()
	s := recording(t, name)
	// The host is to pass for a machine of its own.
	paths := s.Hosts[0].Probes["paths install"]
	paths.Output += "\nabsent||||||" + facts.ContainerMark
	s.Hosts[0].Probes["paths install"] = paths
	for kind, lines := range added {
		s.Hosts[0].Probes[string(kind)] = snapshot.Probe{Status: snapshot.OK, Output: s.Hosts[0].Probes[string(kind)].Output + "\n" + lines}
	}
	plan, err := plan.Fix(s, diagnose.Diagnose(s), plan.Choices{Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestSwapStaysOnWithoutRoomForIt(t *testing.T) {
	plan := planWith(t, "node-on-its-machine-swap-then", nil, map[snapshot.Kind]string{
		machine.KindMachine: "/proc/swaps:/dev/sda3 partition 4000000 900000 -3\n/proc/meminfo:MemAvailable: 1000000 kB",
	})
	if len(plan.Steps) > 0 || len(plan.Refused) == 0 || !strings.Contains(plan.Refused[0].Reason.EN, "879 MB in swap") {
		t.Errorf("%d steps, refused %v", len(plan.Steps), plan.Refused)
	}
}

func TestBridgeSettingOutlivesAReboot(t *testing.T) {
	made := planWith(t, "node-on-its-machine-swap-then-then", []string{"host.kernel-setting"}, map[snapshot.Kind]string{
		machine.KindMachine:     machine.BridgeFiltering.File() + ":0",
		machine.KindSysctlFiles: "/etc/sysctl.d/10-early.conf:net.bridge.bridge-nf-call-iptables=0\n/etc/sysctl.d/zzz.conf:net/bridge/bridge-nf-call-iptables = 0",
	})
	for phrase, wanted := range map[string]bool{"modprobe -- br_netfilter": true, "/etc/modules-load.d/": true, "zzz.conf": true, "10-early.conf": false} {
		if slices.ContainsFunc(made.Steps, func(s plan.Step) bool { return strings.Contains(s.Command, phrase) }) != wanted {
			t.Errorf("a step with %q: want %v", phrase, wanted)
		}
	}
}

// The stand-ins keep a file's label in a file beside it.
func TestLabelsAreRestoredAndPutBack(t *testing.T) {
	dir := t.TempDir()
	key := filepath.Join(dir, "my key")
	for name, content := range map[string]string{
		"my key": "", "my key.label": "user_tmp_t\n",
		"restorecon": "#!/bin/sh\ncase $1 in *n*) grep -v cert_t \"$3.label\" ;; *) echo cert_t >\"$3.label\" ;; esac",
		"stat":       "#!/bin/sh\necho \"$(cat \"$5.label\") $5\"",
		"chcon":      "#!/bin/sh\necho \"$2\" >\"$3.label\"",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	restore := action.RestoreLabels{Path: key, Saved: filepath.Join(dir, "saved")}
	for _, step := range []struct {
		action.Action
		label string
	}{{restore, "cert_t\n"}, {restore.Spec("here").Undo[0], "user_tmp_t\n"}} {
		output, err := carryOut(step.Action)
		if label, _ := os.ReadFile(key + ".label"); err != nil || string(label) != step.label {
			t.Fatalf("the label is %q: %v\n%s", label, err, output)
		}
	}
}

func TestOtherNamesStayOnALineOfHosts(t *testing.T) {
	for line, want := range map[string]string{
		"192.0.2.9 localhost":                       "#192.0.2.9 localhost",
		"192.0.2.9\tLocalHost localhost.lan # a, b": "192.0.2.9 localhost.lan # a, b",
	} {
		if got := plan.WithoutLocalhost(line); got != want {
			t.Errorf("%q became %q", line, got)
		}
	}
}
