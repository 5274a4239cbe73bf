package remediate

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"doctor/internal/facts/leftovers"
	"doctor/internal/shell"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// The files are constructed.
func TestHostsFilterKeepsTheUsersLines(t *testing.T) {
	const own, begin, end = "10.0.0.9 nas\n", "# kubekey hosts BEGIN\n", "# kubekey hosts END\n"
	trim := action.TrimHosts{Blocks: plan.HostsBlocks, Names: []string{"sealos.hub"}}
	for name, test := range map[string]struct{ file, want string }{
		"block":            {own + begin + "10.0.0.1 node1\n" + end + own, own + own},
		"no end":           {begin + own, begin + own},
		"begun twice":      {begin + own + begin + "10.0.0.1 node1\n" + end, begin + own},
		"CRLF":             {"# kubekey hosts BEGIN\r\n10.0.0.1 node1\r\n# kubekey hosts END\r\n" + own, own},
		"stranger's block": {"# vpn BEGIN\n" + own + "# vpn END\n", "# vpn BEGIN\n" + own + "# vpn END\n"},
		"line":             {"10.0.0.1 sealos.hub # registry\n\n" + own, "\n" + own},
		"shared line":      {"10.0.0.1 sealos.hub nas\n10.0.0.2 sealos.hub.example\n", "10.0.0.1 sealos.hub nas\n10.0.0.2 sealos.hub.example\n"},
	} {
		filter := exec.Command("sh", "-c", shell.Script(trim.Filter(), "lines 0 -"))
		filter.Stdin = strings.NewReader(test.file)
		if got, err := filter.CombinedOutput(); err != nil || string(got) != test.want {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, test.want)
		}
	}
}

func TestAHostThatWasInitedAgainIsNoStranger(t *testing.T) {
	refusals := func(s *snapshot.Snapshot) []plan.Refusal {
		p, err := plan.Cleanup(s, plan.Choices{Limit: []string{"node1"}})
		if err != nil {
			t.Fatal(err)
		}
		return p.Refused
	}
	s := recording(t, "real-kube-key-creates-again")
	if refused := refusals(s); len(refused) > 0 {
		t.Errorf("refused: %v", refused)
	}
	// Constructed: its API server stores elsewhere.
	for key, probe := range s.Hosts[0].Probes {
		probe.Output = strings.ReplaceAll(probe.Output, ":2379", ":12379")
		s.Hosts[0].Probes[key] = probe
	}
	if refused := refusals(s); len(refused) == 0 || !strings.Contains(refused[0].Reason.EN, "another live cluster") {
		t.Errorf("refused: %v", refused)
	}
}

// The failures are constructed.
func TestARefusedCleanupNamesTheProbeThatFailed(t *testing.T) {
	failing := func(kinds ...snapshot.Kind) string {
		s := recording(t, "real-kube-key-creates-again")
		for _, kind := range kinds {
			s.Hosts[0].Probes[string(kind)] = snapshot.Probe{Status: snapshot.TimedOut}
		}
		p, err := plan.Cleanup(s, plan.Choices{Limit: []string{"node1"}})
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(p.Refused)
	}
	for _, kind := range leftovers.Needed {
		if refused := failing(kind, leftovers.KindSizes); !strings.Contains(refused, "gave no answer: "+string(kind)+".") {
			t.Errorf("without %s: %s", kind, refused)
		}
	}
	if refused := failing(leftovers.KindSizes); refused != "[]" {
		t.Errorf("without the sizes: %s", refused)
	}
}
