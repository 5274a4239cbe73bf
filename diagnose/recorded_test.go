package diagnose

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"doctor/internal/testkit/stored"
	"doctor/internal/testkit/verdict"
	"doctor/probes/snapshot"
)

// recording opens a snapshot that a lab scenario saved.
func recording(t testing.TB, name string) *snapshot.Snapshot {
	t.Helper()
	return stored.Snapshot(t, filepath.Join("testdata", "recorded", name+".json.gz"))
}

// recordings returns what each scenario expected of its snapshot, by name.
func recordings(t testing.TB) map[string][]string {
	t.Helper()
	files, _ := filepath.Glob("testdata/recorded/*.want")
	if len(files) == 0 {
		t.Fatal("no recordings")
	}
	wants := map[string][]string{}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		wants[strings.TrimSuffix(filepath.Base(file), ".want")] = strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
	}
	return wants
}

func expect(t *testing.T, s *snapshot.Snapshot, want ...string) *Report {
	t.Helper()
	report := Diagnose(s)
	var findings []verdict.Finding
	for _, f := range report.Findings {
		findings = append(findings, verdict.Finding{ID: f.ID, Severity: string(f.Severity), Hosts: f.Hosts, CausedBy: f.CausedBy})
	}
	if problems := verdict.Mismatches(findings, want); problems != nil {
		t.Errorf("%q\nfound %v", problems, findings)
	}
	return report
}

// Every rule runs on every recording, so each is a look-alike for all the causes that it does not name.
func TestRecordings(t *testing.T) {
	for name, want := range recordings(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			keys, s := map[string]bool{}, recording(t, name)
			report := expect(t, s, want...)
			// No fault of the cluster's may pass for a host that cannot be examined, which would hold up its repair.
			for _, h := range report.Hosts {
				if h.Incomplete && !slices.ContainsFunc(want, func(id string) bool { return strings.HasPrefix(id, "ssh.") }) {
					t.Errorf("%s counts as not examined: %v", h.Name, report.Unknown)
				}
			}
			for _, f := range report.Findings {
				if keys[f.Key] || len(f.Evidence) == 0 || len(f.Hosts) == 0 {
					t.Errorf("%s: its key is taken, or it has no evidence or no host", f.Key)
				}
				keys[f.Key] = true
			}
		})
	}
}
