package remediate

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/testkit/stored"
	"doctor/internal/text"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// recorded is a constructed cluster of three healthy members, with the records that a test gives them.
type recorded struct {
	*snapshot.Snapshot
	world            *world
	shares, progress map[string]string // by host
}

// broughtTo records a plan that moves a file on node1, on node2 and on node1 again, with the marks given for each host.
func broughtTo(t *testing.T, progress map[string]string, more ...plan.PlannedStep) *recorded {
	t.Helper()
	w := &world{version: "3.5.24"}
	data := &lineage{name: "first", clusterID: 100}
	for i := range 3 {
		w.hosts = append(w.hosts, &modelHost{number: i + 1, reachable: true, root: true, running: true, existing: true, data: data})
	}
	data.voters, w.lineages = w.hosts, []*lineage{data}
	r := &recorded{Snapshot: w.snapshot(), world: w, shares: map[string]string{}, progress: progress}
	c := facts.Read(r.Snapshot)
	p := plan.NewPlanner(c, plan.ReadHistory(c), record.KindFix, plan.Choices{})
	steps := &plan.Repair{Cause: "etcd.stopped"}
	for i, host := range []string{"node1", "node2", "node1"} {
		steps.Do(c.Host(host), action.Move{From: fmt.Sprint("/srv/", i), To: fmt.Sprint("/srv/aside", i)}, text.Raw("why"))
	}
	steps.Steps = append(steps.Steps, more...)
	if !p.Commit(steps) {
		t.Fatal(p.Refused)
	}
	for _, host := range p.Finish().Record.Hosts {
		r.shares[host] = p.Record.Share(host)
	}
	return r
}

func (r *recorded) read() *snapshot.Snapshot {
	for _, h := range r.Hosts {
		if share, has := r.shares[h.Name]; has && h.LoginFailure == nil {
			output := "checksum 1 1\nrecord 1\nplan " + share + "\nmark " + strings.ReplaceAll(r.progress[h.Name], ",", "\nmark ") + "\n"
			h.Probes[snapshot.Key(facts.KindRecords, facts.RecordDir)] = snapshot.Probe{Status: snapshot.OK, Output: output}
		}
	}
	return r.Snapshot
}

func (r *recorded) cutOff(index int) {
	r.Hosts[index] = snapshot.Host{Name: r.Hosts[index].Name, LoginFailure: &snapshot.Failure{Kind: snapshot.Unreachable}}
}

func (r *recorded) edit(host, old, replacement string) {
	r.shares[host] = strings.Replace(r.shares[host], old, replacement, 1)
}

func (r *recorded) fix(t *testing.T, choices plan.Choices) *plan.Plan {
	t.Helper()
	plan, err := plan.Fix(r.read(), &diagnose.Report{}, choices)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// outline words a plan as its steps, or else its refusals.
func outline(p *plan.Plan) string {
	var parts []string
	for _, step := range p.Steps {
		parts = append(parts, fmt.Sprintf("%s %d", step.Action, step.Entry.Index))
	}
	for _, refusal := range p.Refused {
		parts = append(parts, "refused: "+refusal.Reason.EN)
	}
	return strings.Join(parts, ", ")
}

func wantOutline(t *testing.T, p *plan.Plan, want string) {
	t.Helper()
	got := outline(p)
	if why, refused := strings.CutPrefix(want, "refused: "); refused && len(p.Steps) == 0 && strings.Contains(got, why) {
		return
	}
	if got != want {
		t.Errorf("%s: got %q, want %q", p.Kind, got, want)
	}
}

func TestWhereThingsStand(t *testing.T) {
	const first, last = "started 0.,done 0.", "started 0.,done 0.,started 2.,done 2."
	for name, c := range map[string]struct{ node1, node2, fix, undo string }{
		"stored only":          {"", "", "", ""},
		"first step begun":     {"started 0.", "", "move-aside 0, move-aside 1, move-aside 2", "put-back 0"},
		"second step begun":    {first, "started 1.", "move-aside 1, move-aside 2", "put-back 1, put-back 0"},
		"finished":             {last, "started 1.,done 1.", "", "put-back 2, put-back 1, put-back 0"},
		"a line cut short":     {first, "started 1.,done 1", "move-aside 1, move-aside 2", "put-back 1, put-back 0"},
		"noise":                {first + ",,done,done x.,done 99.,done -1.,\x00\x00", "", "move-aside 1, move-aside 2", "put-back 0"},
		"another host's marks": {first, "done 2.,undone 0.", "move-aside 1, move-aside 2", "put-back 0"},
		"refused by a guard":   {first + ",closed 0.", "", "", "put-back 0"},
		"undo broke off":       {first, "started 1.,undoing 1.,undone 1.", "refused: undo has not finished", "put-back 0"},
		"undo given up":        {first + ",abandoned 0.", "started 1.,undoing 1.,undone 1.", "", "put-back 0"},
		"undone":               {first + ",undoing 0.,undone 0.", "", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := broughtTo(t, map[string]string{"node1": c.node1, "node2": c.node2})
			wantOutline(t, r.fix(t, plan.Choices{}), c.fix)
			wantOutline(t, plan.Undo(r.read(), plan.Choices{}), c.undo)
			if said := plan.Unfinished(r.read()); said.IsZero() != (c.fix == "") {
				t.Errorf("Unfinished says %q", said)
			}
		})
	}
}

func halfway(t *testing.T, more ...plan.PlannedStep) *recorded {
	t.Helper()
	return broughtTo(t, map[string]string{"node1": "started 0.,done 0.", "node2": "started 1."}, more...)
}

func TestRecordThatCannotBeTrustedIsNotActedOn(t *testing.T) {
	for name, c := range map[string]struct {
		harm func(*recorded)
		why  string
	}{
		"cut short":     {func(r *recorded) { r.shares["node2"] = r.shares["node2"][:90] }, "plan.json on node2 is damaged"},
		"emptied":       {func(r *recorded) { r.shares["node2"] = "" }, "plan.json on node2 is damaged"},
		"not an object": {func(r *recorded) { r.shares["node2"] = "[]" }, "is damaged"},
		"newer":         {func(r *recorded) { r.shares["node2"] = `{"version":2,"steps":"of another form"}` }, "a newer doctor"},
		"removed":       {func(r *recorded) { delete(r.shares, "node2") }, "only 2 of the 3 steps"},
		"edited":        {func(r *recorded) { r.edit("node2", "/srv/1", "/etc") }, "not as it was written"},
		"for another":   {func(r *recorded) { r.edit("node2", `"host":"node2","action"`, `"host":"node3","action"`) }, "only 2 of the 3 steps"},
		"host away":     {func(r *recorded) { r.cutOff(1) }, "node2"},
	} {
		t.Run(name, func(t *testing.T) {
			r := halfway(t)
			c.harm(r)
			wantOutline(t, r.fix(t, plan.Choices{}), "refused: "+c.why)
			wantOutline(t, plan.Undo(r.read(), plan.Choices{}), "refused: "+c.why)
			if plan := r.fix(t, plan.Choices{Replan: true}); len(plan.Refused) > 0 || plan.Resumed {
				t.Errorf("--replan: %s", outline(plan))
			}
		})
	}
}

// forged gives node2 alone a record that is in order, as whoever is root there could.
func forged(t *testing.T, host string, a action.Action) *recorded {
	t.Helper()
	r := broughtTo(t, map[string]string{"node2": "started 0."})
	fields, _ := json.Marshal(a)
	own := &record.Record{Version: 1, Number: 1, Kind: record.KindFix, Hosts: []string{"node2"}, Total: 1, Entries: []record.Entry{{Host: host, Action: action.NameOf(a), Fields: fields}}}
	own.Seal = own.Hash()
	r.shares = map[string]string{"node2": own.Share("node2")}
	return r
}

func TestOneHostCannotHaveCommandsRunOnAnother(t *testing.T) {
	stopping := func(other action.Etcdctl) action.Action { return action.StopMember{Others: []action.Etcdctl{other}} }
	wantOutline(t, forged(t, "node2", stopping(action.Etcdctl{Host: "node1", Program: "/opt/bin/etcdctl", Flags: []string{"--endpoints=x"}})).fix(t, plan.Choices{}), "stop-etcd 0")
	wantOutline(t, forged(t, "node2", stopping(action.Etcdctl{Host: "node1", Program: "sh"})).fix(t, plan.Choices{}), "refused: no plain etcdctl")
	wantOutline(t, forged(t, "node2", stopping(action.Etcdctl{Host: "node1", Flags: []string{"del", "--prefix"}})).fix(t, plan.Choices{}), "refused: no plain etcdctl")

	worker := forged(t, action.Bastion, action.Move{From: "/root/a", To: "/root/b"})
	worker.Cluster.Hosts[1].Roles = nil
	wantOutline(t, worker.fix(t, plan.Choices{}), "refused: needs the word of node1")
}

func TestUnknownActionIsRefused(t *testing.T) {
	r := halfway(t)
	known := action.Decoders["move-aside"]
	delete(action.Decoders, "move-aside")
	defer func() { action.Decoders["move-aside"] = known }()
	wantOutline(t, r.fix(t, plan.Choices{}), "refused: does not know")
	wantOutline(t, plan.Undo(r.read(), plan.Choices{}), "refused: does not know")
}

func TestTextInARecordStaysText(t *testing.T) {
	dir := t.TempDir()
	from := filepath.Join(dir, "it's $(touch ran) `touch ran`; touch ran\n\"%s\\ <&> 数据")
	if err := os.WriteFile(from, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	plan := halfway(t, plan.PlannedStep{Host: "node2", Action: action.Move{From: from, To: from + ".aside"}, Reason: text.Raw("\xff\x1b[2J\nmark done 3.")}).fix(t, plan.Choices{})
	wantOutline(t, plan, "move-aside 1, move-aside 2, move-aside 3")
	// Only the quoting is under test, and not every mv has -T.
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", "mv() { shift $(($# - 2)); command mv \"$@\"; }\n"+plan.Steps[2].Command)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if left, _ := os.ReadDir(dir); err != nil || len(left) != 1 || left[0].Name() != filepath.Base(from)+".aside" {
		t.Errorf("%v: %s; left %v", err, output, left)
	}
}

func TestResumingHeedsTheFlags(t *testing.T) {
	r := halfway(t)
	wantOutline(t, r.fix(t, plan.Choices{KeepData: "node3"}), "refused: not made to keep the data of node3")
	wantOutline(t, r.fix(t, plan.Choices{Only: []string{"etcd.nospace"}}), "refused: --only leaves out")
	wantOutline(t, r.fix(t, plan.Choices{Only: []string{"etcd.stopped"}}), "move-aside 1, move-aside 2")
	wantOutline(t, r.fix(t, plan.Choices{Limit: []string{"node2"}}), "refused: --limit leaves out")
	wantOutline(t, r.fix(t, plan.Choices{Replan: true}), "abandon-plan 0, abandon-plan 0")

	var first record.Record
	if err := json.Unmarshal([]byte(r.shares["node1"]), &first); err != nil {
		t.Fatal(err)
	}
	if rest := r.fix(t, plan.Choices{}); rest.Digest == first.Digest || !rest.Is(first.Digest) || !rest.Is(rest.Digest) || rest.Is("") {
		t.Errorf("the rest of plan %s has the digest %s", first.Digest, rest.Digest)
	}
}

func TestPlanIsNotTakenUpOverDataThatCameSince(t *testing.T) {
	r := halfway(t)
	r.world.lineages[0].objects = true
	r.Snapshot = r.world.snapshot()
	wantOutline(t, r.fix(t, plan.Choices{}), "refused: has come to hold")
	wantOutline(t, plan.Undo(r.read(), plan.Choices{}), "refused: has come to hold")
}

func TestFinishedPlanOutlivesAHost(t *testing.T) {
	r := broughtTo(t, map[string]string{"node2": "started 1.,done 1.,closed 0."})
	r.cutOff(0)
	wantOutline(t, r.fix(t, plan.Choices{}), "")
}

func TestUndoWantsToSeeEveryHost(t *testing.T) {
	r := halfway(t)
	r.cutOff(2)
	wantOutline(t, plan.Undo(r.read(), plan.Choices{}), "refused: may be on record on node3")
	wantOutline(t, plan.Undo(r.read(), plan.Choices{Limit: []string{"node1", "node2"}}), "put-back 1, put-back 0")
}

func TestCloneOfAHostHasNoPartInItsPlan(t *testing.T) {
	r := halfway(t)
	r.shares["node3"], r.progress["node3"] = r.shares["node1"], "started 2.,done 2.,closed 0."
	wantOutline(t, r.fix(t, plan.Choices{}), "move-aside 1, move-aside 2")
}

// The fixture was saved in the lab, halfway through the replacement of node3. It is never recorded anew:
// hosts keep records for years, and every later doctor must read them.
func TestVersion1RecordOpens(t *testing.T) {
	s := stored.Snapshot(t, "testdata/record-version-1.json.gz")
	made, err := plan.Fix(s, diagnose.Diagnose(s), plan.Choices{})
	if err != nil || !made.Resumed {
		t.Fatalf("%v: %s", err, outline(made))
	}
	for _, want := range []string{"member remove ", "member add etcd-node3 --peer-urls=https://192.0.2.13:2380 --learner", "member promote", "ETCD_INITIAL_CLUSTER="} {
		if !slices.ContainsFunc(made.Steps, func(s plan.Step) bool { return strings.Contains(s.Command, want) }) {
			t.Errorf("no step of %s runs %q", outline(made), want)
		}
	}
	if undo := plan.Undo(s, plan.Choices{}); len(undo.Refused) > 0 || len(undo.Steps) == 0 || undo.Steps[len(undo.Steps)-1].Action != "start-etcd" {
		t.Errorf("undo: %s", outline(undo))
	}
}
