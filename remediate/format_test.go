package remediate

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/testkit/stored"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// keptRecords are snapshots of lab hosts on which a plan was killed, so they hold each host's plan.json and
// progress. They are never recorded anew: hosts keep records for years, and every later doctor must read them.
var keptRecords = map[string]struct {
	kind       record.Kind
	says       string
	rest, undo string   // outlines
	commands   []string // parts of the commands of either
}{
	"hosts": {
		kind: record.KindFix, says: "11 of its 14 steps are done",
		rest:     "await-etcd 11, await-etcd 12, await-etcd 13",
		undo:     "stop-etcd 10, start-etcd 9, restore-tls-file 8, remove-from-firewalld 3, remove-from-nftables 2, remove-from-iptables 1, remove-from-ufw 0",
		commands: []string{"/etc/ssl/etcd/ssl/member-node2.pem", "inet guard", "--zone=public"},
	},
	"rebuild": {
		kind: record.KindFix, says: "17 of its 25 steps are done",
		rest: "promote-member 17, await-etcd 18, set-etcd-options 19, add-member 20, start-etcd 21, promote-member 22, await-etcd 23, set-etcd-options 24",
		undo: "check-unwritten 13, stop-etcd 16, set-etcd-options 14, stop-etcd 11, set-etcd-options 10, start-etcd 9, stop-etcd 7, set-etcd-options 6, " +
			"put-back 5, put-back 4, put-back 3",
		commands: []string{"member add etcd-node2 --peer-urls=https://192.0.2.12:2380 --learner", "/var/lib/etcd.doctor-1"},
	},
	"cleanup": {
		kind: record.KindCleanup, says: "8 of its 14 steps are done",
		rest:     "retire-data 8, set-aside 9, delete-links 10, trim-hosts 11, set-aside 12, close-cleanup 13",
		undo:     "bring-back 8, restore-hosts 7, revive-units 5, revive-units 2, revive-units 1",
		commands: []string{"/var/lib/etcd.doctor-cleanup-1", "/etc/kubernetes", "cni0"},
	},
}

func openKept(t *testing.T, name string) *snapshot.Snapshot {
	t.Helper()
	return stored.Snapshot(t, "testdata/record-version-1-"+name+".json.gz")
}

func TestKeptRecordsOpenWhole(t *testing.T) {
	for name := range keptRecords {
		t.Run(name, func(t *testing.T) {
			c := facts.Read(openKept(t, name))
			h := plan.ReadHistory(c)
			if len(h.Records) != 1 || !h.Records[0].Whole() {
				t.Fatalf("want one record that adds up to its seal, got %d; %s", len(h.Records), h.Unreadable)
			}
			r := h.Records[0]
			for _, host := range r.Hosts {
				onHost := c.Host(host).Records()[0]
				if lost := stored.Lost(t, []byte(onHost.Plan), []byte(r.Share(host))); lost != nil {
					t.Errorf("plan.json of %s loses %q", host, lost)
				}
			}
			for _, e := range r.Entries {
				decodeWhole(t, e)
			}
		})
	}
}

func TestKeptRecordsAreShownResumedAndUndone(t *testing.T) {
	for name, want := range keptRecords {
		t.Run(name, func(t *testing.T) {
			s := openKept(t, name)
			if said := plan.Unfinished(s).EN; !strings.Contains(said, want.says) {
				t.Errorf("want %q in %q", want.says, said)
			}
			rest, err := plan.Fix(s, diagnose.Diagnose(s), plan.Choices{})
			if want.kind == record.KindCleanup {
				// The token of the first run is not inherited.
				if rest, err = plan.Cleanup(s, plan.Choices{}); err != nil || len(rest.Steps) > 0 || rest.DestroyToken == "" {
					t.Fatalf("no token is asked for: %v: %s", err, outline(rest))
				}
				rest, err = plan.Cleanup(s, plan.Choices{DestroyToken: rest.DestroyToken})
			}
			if err != nil || !rest.Resumed {
				t.Fatalf("not resumed: %v", err)
			}
			wantOutline(t, rest, want.rest)
			undo := plan.Undo(s, plan.Choices{})
			wantOutline(t, undo, want.undo)
			for _, part := range want.commands {
				if !slices.ContainsFunc(slices.Concat(rest.Steps, undo.Steps), func(step plan.Step) bool { return strings.Contains(step.Command, part) }) {
					t.Errorf("no command has %q", part)
				}
			}
		})
	}
}

// decodeWhole returns the entry's action, and requires that encoding it again loses nothing.
func decodeWhole(t *testing.T, e record.Entry) action.Action {
	t.Helper()
	a, err := e.Decode()
	if err != nil {
		t.Fatal(err)
	}
	rewritten, err := json.Marshal(a)
	if err != nil {
		t.Fatal(err)
	}
	if lost := stored.Lost(t, e.Fields, rewritten); lost != nil || action.NameOf(a) != e.Action {
		t.Errorf("%s is read as %s, and loses %q", e.Action, action.NameOf(a), lost)
	}
	return a
}

// No plan has every action with every field, so this file is constructed. It may be added to, and never changed.
func TestEveryActionIsHeldAndDocumented(t *testing.T) {
	const file = "testdata/every-action.json"
	var r record.Record
	original := stored.Read(t, file)
	if err := json.Unmarshal(original, &r); err != nil {
		t.Fatal(err)
	}
	if lost := stored.Lost(t, original, []byte(r.Share("node1"))); lost != nil {
		t.Errorf("the record loses %q", lost)
	}
	if unset := stored.Unset(r); unset != nil {
		t.Errorf("add to %s: %q", file, unset)
	}
	_, manual, _ := strings.Cut(string(stored.Read(t, "../docs/formats.md")), "\n## Repair records")
	if missing := stored.Undocumented(r, manual); missing != nil {
		t.Errorf("add to docs/formats.md: %q", missing)
	}
	_, parts, _ := strings.Cut(manual, "\n### Parts of actions")

	absent := maps.Clone(action.Decoders)
	for _, e := range r.Entries {
		a := decodeWhole(t, e)
		delete(absent, e.Action)
		if unset := stored.Unset(a); unset != nil {
			t.Errorf("add to %s in %s: %q", e.Action, file, unset)
		}
		if untagged := stored.Untagged([]any{r, a}); untagged != nil {
			t.Errorf("give a JSON tag to %q", untagged)
		}
		if row := tableRow(manual, e.Action); row == "" {
			t.Errorf("add to docs/formats.md: %s", e.Action)
		} else if missing := stored.Undocumented(a, row+parts); missing != nil {
			t.Errorf("add to %s in docs/formats.md: %q", e.Action, missing)
		}
	}
	if len(absent) > 0 {
		t.Errorf("add to %s: %q", file, slices.Sorted(maps.Keys(absent)))
	}
}

// tableRow returns the row whose first cell names the action.
func tableRow(markdown, action string) string {
	for row := range strings.Lines(markdown) {
		if first, _, _ := strings.Cut(row, " | "); strings.HasPrefix(row, "|") && strings.Contains(first, "`"+action+"`") {
			return row
		}
	}
	return ""
}

func TestLinesOfProgressKeepTheirMeaning(t *testing.T) {
	for line, want := range map[string]record.Mark{
		"started 1.": {Event: record.Started, Index: 1}, "done 2.": {Event: record.Done, Index: 2}, "undoing 3.": {Event: record.Undoing, Index: 3}, "undone 4.": {Event: record.Undone, Index: 4}, "closed 0.": record.Closed, "abandoned 0.": record.Abandoned,
	} {
		if got, ok := record.ParseMark(line); !ok || got != want {
			t.Errorf("%q is read as %v, want %v", line, got, want)
		}
	}
}
