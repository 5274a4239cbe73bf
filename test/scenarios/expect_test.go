//go:build lab

package scenarios

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"doctor/internal/testkit/verdict"
	"doctor/test/internal/lab"
)

const recordings = "../../diagnose/testdata/recorded"

// diagnosis is one run of doctor that went as expected.
type diagnosis struct {
	t *testing.T
	lab.Result
	Snapshot string // the file that it saved
}

// expect diagnoses the lab, and ends the test unless the findings are those
// wanted (see package verdict). With LAB_RECORD=1 it keeps the snapshot as a fixture.
func expect(t *testing.T, l *lab.Lab, want ...string) diagnosis {
	t.Helper()
	d := diagnosis{t: t, Snapshot: filepath.Join(t.TempDir(), "snapshot.json.gz")}
	var report struct {
		Verdict  string
		Findings []verdict.Finding
	}
	// On a busy machine a start can outlast doctor's own brief wait. It has then given no verdict yet.
	for start := time.Now(); report.Verdict == "" || report.Verdict == "not-ready" && time.Since(start) < 6*time.Minute; {
		d.Result = l.Doctor(append(l.Source(), "-o", "json", "--save", d.Snapshot)...)
		t.Logf("diagnosed in %.2f s", d.Took.Seconds())
		report.Findings = nil
		if err := json.Unmarshal([]byte(d.Stdout), &report); err != nil || report.Verdict == "" {
			t.Fatalf("exit %d, no report: %v\n%s", d.Exit, err, d.Stderr)
		}
	}
	if problems := verdict.Mismatches(report.Findings, want); problems != nil {
		kept := filepath.Join(os.TempDir(), "doctor-failed-"+fixtureName(t)+".json.gz")
		copyFile(t, d.Snapshot, kept)
		t.Fatalf("%s\nthe snapshot is %s\n%s", strings.Join(problems, "\n"), kept, l.Doctor("--from", d.Snapshot).Stdout)
	}
	if wantsError := slices.ContainsFunc(want, func(w string) bool { return w[0] != '~' }); (d.Exit == 1) != wantsError || d.Exit > 1 {
		t.Fatalf("exit %d\n%s%s", d.Exit, d.Stdout, d.Stderr)
	}
	if os.Getenv("LAB_RECORD") != "" {
		name := filepath.Join(recordings, fixtureName(t))
		if err := os.WriteFile(name+".want", []byte(strings.Join(append(want, ""), "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
		copyFile(t, d.Snapshot, name+".json.gz")
	}
	return d
}

// expectAt is expect under a name of its own. The scenario goes on if it fails, since getting there took minutes.
func expectAt(t *testing.T, l *lab.Lab, stage string, want ...string) (d diagnosis) {
	t.Helper()
	t.Run(stage, func(t *testing.T) { d = expect(t, l, want...) })
	d.t = t
	return d
}

// shows checks that the report holds each of the texts.
func (d diagnosis) shows(texts ...string) diagnosis {
	d.t.Helper()
	for _, text := range texts {
		if !strings.Contains(d.Stdout, text) {
			d.t.Errorf("the report does not show %q:\n%s", text, d.Stdout)
		}
	}
	return d
}

var (
	wordStart     = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
	notInFileName = regexp.MustCompile(`[^a-z0-9.]+`)
	fixtureCounts sync.Map
)

// fixtureName turns TestLostData/two_hosts into lost-data-two-hosts. Each further use in a test adds "-then".
func fixtureName(t *testing.T) string {
	name := wordStart.ReplaceAllString(strings.TrimPrefix(t.Name(), "Test"), "$1$3-$2$4")
	name = strings.Trim(notInFileName.ReplaceAllString(strings.ToLower(name), "-"), "-")
	for {
		if _, used := fixtureCounts.LoadOrStore(name, true); !used {
			return name
		}
		name += "-then"
	}
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	data, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// boot starts a scenario, side by side with the others.
func boot(t *testing.T, hosts int) *lab.Lab {
	t.Helper()
	t.Parallel()
	return lab.New(t, hosts)
}

// installed is boot with a sound etcd on every host.
func installed(t *testing.T, hosts int, options ...lab.Etcd) (*lab.Lab, *lab.EtcdCluster) {
	t.Helper()
	l := boot(t, hosts)
	return l, l.InstallEtcd(options...)
}

// prepared is boot with etcd's files in place, before its first start.
func prepared(t *testing.T, hosts int, options ...lab.Etcd) (*lab.Lab, *lab.EtcdCluster) {
	t.Helper()
	l := boot(t, hosts)
	return l, l.PrepareEtcd(options...)
}

// waitExit waits until etcd has said the text and systemd has seen it fail.
func waitExit(h *lab.Host, text string) {
	h.WaitLog("etcd", text)
	h.WaitLog("etcd", "Failed with result")
}

// waitLeaderless waits until the running members have noticed that their leader is gone.
func waitLeaderless(l *lab.Lab, etcd *lab.EtcdCluster, hosts ...*lab.Host) {
	for _, h := range hosts {
		l.Eventually(h.Name+" to lose its leader", func() bool {
			status, err := etcd.TryCtl(h, "endpoint", "status", "-w", "json")
			return err == nil && !strings.Contains(status, `"leader":`)
		})
	}
}

// whenAllowed repeats a change of membership, which etcd refuses until its members have been connected for 5 s.
func whenAllowed(l *lab.Lab, etcd *lab.EtcdCluster, h *lab.Host, args ...string) {
	l.Eventually("etcd to accept "+strings.Join(args, " "), func() bool {
		_, err := etcd.TryCtl(h, args...)
		return err == nil
	})
}
