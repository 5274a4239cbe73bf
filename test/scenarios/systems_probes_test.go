//go:build lab

package scenarios

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
	"doctor/internal/facts/machine"
	"doctor/probes/snapshot"
	"doctor/test/internal/lab"
)

// steady are the probes that print the same for as long as etcd is stopped.
var steady = []snapshot.Kind{
	facts.KindEtcdHistory, facts.KindEtcdEntries, facts.KindEtcdBackup, facts.KindEtcdData, facts.KindEtcdObjects, facts.KindEtcdAccess,
	facts.KindCopies, machine.KindBinaries, facts.KindPaths, facts.KindFile, leftovers.KindLeftovers, leftovers.KindSizes, leftovers.KindUsers,
}

// readings returns the lines that the steady probes of fix and cleanup print, by host and kind. They are sorted, since awks walk an array differently.
func readings(t *testing.T, l *lab.Lab) map[string]string {
	t.Helper()
	lines := map[string][]string{}
	for _, command := range []string{"fix", "cleanup"} {
		file := filepath.Join(t.TempDir(), "snapshot.json.gz")
		planOf(t, l, command, "--save", file)
		for _, h := range noProbeFailed(t, file).Hosts {
			for key, probe := range h.Probes {
				if kind, _, _ := strings.Cut(key, " "); slices.Contains(steady, snapshot.Kind(kind)) {
					lines[h.Name+" "+kind] = append(lines[h.Name+" "+kind], strings.Split(probe.Output, "\n")...)
				}
			}
		}
	}
	read := map[string]string{}
	for name, all := range lines {
		slices.Sort(all)
		read[name] = strings.Join(slices.Compact(all), "\n")
	}
	for _, kind := range steady {
		if _, ran := read["node1 "+string(kind)]; !ran {
			t.Errorf("the probe %s did not run", kind)
		}
	}
	return read
}

// readsTheSame catches a tool that lacks an option, which often leaves a probe with less to say and with no error.
func readsTheSame(t *testing.T, before, after map[string]string) {
	t.Helper()
	for name, was := range before {
		if after[name] != was {
			t.Errorf("%s printed:\n%s\nand now prints:\n%s", name, was, after[name])
		}
	}
}

// noProbeFailed returns the snapshot in the file.
func noProbeFailed(t *testing.T, file string) *snapshot.Snapshot {
	t.Helper()
	saved, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = saved.Close() }()
	taken, err := snapshot.Read(saved)
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range taken.Hosts {
		for key, probe := range h.Probes {
			if probe.Status != snapshot.OK && probe.Status != snapshot.Absent {
				t.Errorf("%s on %s: %s: %s", key, h.Name, probe.Status, probe.Output)
			}
		}
	}
	return taken
}
