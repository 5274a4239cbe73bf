package remediate

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// These states are constructed, with the model of the property test.

func soundWorld(hosts int) *world {
	w, data := &world{version: "3.5.24"}, &lineage{name: "first", clusterID: 100, objects: true}
	for i := range hosts {
		w.hosts = append(w.hosts, &modelHost{number: i + 1, reachable: true, root: true, running: true, existing: true, data: data})
	}
	data.voters = slices.Clone(w.hosts)
	return w
}

// with changes some hosts, counted from 1.
func (w *world) with(change func(*modelHost), numbers ...int) *world {
	for _, number := range numbers {
		change(w.hosts[number-1])
	}
	return w
}

func halted(h *modelHost) { h.running = false }
func wiped(h *modelHost)  { h.running, h.data = false, nil }

func prints(s *snapshot.Snapshot, host int, kind snapshot.Kind, subject, output string) {
	s.Hosts[host-1].Probes[snapshot.Key(kind, subject)] = snapshot.Probe{Status: snapshot.OK, Output: output}
}

func deletedUnder(s *snapshot.Snapshot, hosts ...int) *snapshot.Snapshot {
	for _, host := range hosts {
		prints(s, host, facts.KindEtcdData, "/var/lib/etcd", "real /var/lib/etcd")
		prints(s, host, facts.KindEtcdObjects, "/var/lib/etcd", "none")
		prints(s, host, facts.KindEtcdOpenFiles, "7", "/var/lib/etcd/member/wal/0.wal (deleted)")
	}
	return s
}

func fixOf(t *testing.T, s *snapshot.Snapshot, choices plan.Choices) *plan.Plan {
	t.Helper()
	plan, err := plan.Fix(s, diagnose.Diagnose(s), choices)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// onRecord gives the hosts the plan's record, with that many steps done.
func onRecord(s *snapshot.Snapshot, p *plan.Plan, steps int) *snapshot.Snapshot {
	for i, h := range s.Hosts {
		if !slices.Contains(p.Record.Hosts, h.Name) {
			continue
		}
		output := "checksum 1 1\nrecord 1\nplan " + p.Record.Share(h.Name) + "\n"
		for index, step := range p.Steps[:min(steps, len(p.Steps))] {
			if step.Host == h.Name {
				output += fmt.Sprintf("mark started %[1]d.\nmark done %[1]d.\n", index)
			}
		}
		prints(s, i+1, facts.KindRecords, facts.RecordDir, output)
	}
	return s
}

// inOrder requires the steps, as action@host, in that order among the plan's, and no refusal.
func inOrder(t *testing.T, p *plan.Plan, want ...string) {
	t.Helper()
	var all []string
	for _, step := range p.Steps {
		if all = append(all, step.Action+"@"+step.Host); len(want) > 0 && want[0] == all[len(all)-1] {
			want = want[1:]
		}
	}
	if withheld := list.Where(p.Refused, func(r plan.Refusal) bool { return !r.Advice }); len(want) > 0 || len(withheld) > 0 {
		t.Errorf("lacks %q; has %q; refuses %v", want, all, withheld)
	}
}

func refusesWith(t *testing.T, p *plan.Plan, words string) {
	t.Helper()
	if len(p.Steps) > 0 || !strings.Contains(fmt.Sprint(p.Refused), words) {
		t.Errorf("%d steps; refuses %v; want %q", len(p.Steps), p.Refused, words)
	}
}

func TestDataThatOnlyAProcessHoldsIsRescuedBeforeItStops(t *testing.T) {
	s := deletedUnder(soundWorld(1).snapshot(), 1)
	inOrder(t, fixOf(t, s, plan.Choices{Restore: "node1:/old.db"}), "rescue-database@node1", "stop-etcd@node1")
}

func TestAMemberThatStillVotesLeavesBeforeItStops(t *testing.T) {
	s := deletedUnder(soundWorld(3).snapshot(), 2, 3)
	inOrder(t, fixOf(t, s, plan.Choices{}), "remove-member@node1", "remove-member@node1", "stop-etcd@node2", "stop-etcd@node3", "add-member@node1")
}

func TestMembersBetweenTwoStartsAreNotLost(t *testing.T) {
	between := func(w *world, result string, hosts ...int) *plan.Plan {
		s := w.with(halted, hosts...).snapshot()
		for _, host := range hosts {
			units := s.Hosts[host-1].Probes[snapshot.Key(facts.KindUnits, "")].Output
			prints(s, host, facts.KindUnits, "", strings.Replace(units, "ActiveState=inactive", "ActiveState=activating\nSubState=auto-restart\nResult="+result, 1))
		}
		return fixOf(t, s, plan.Choices{})
	}
	if plan := between(soundWorld(3), "timeout", 1, 2, 3); strings.Contains(fmt.Sprint(plan.Refused), "--keep-data") {
		t.Errorf("offers a rebuild: %v", plan.Refused)
	}
	refusesWith(t, between(soundWorld(3), "timeout", 1, 2, 3), "about to start etcd again")
	refusesWith(t, between(soundWorld(3), "exit-code", 1, 2, 3), "etcd.stopped")
	refusesWith(t, between(soundWorld(3).with(wiped, 3), "timeout", 1, 2), "quorum")
}

func TestRebuildAndAbsentMembers(t *testing.T) {
	dialled := func(result snapshot.DialResult, listed int) *plan.Plan {
		s := soundWorld(3).with(halted, 1).with(func(h *modelHost) { h.reachable = false }, 2, 3).snapshot()
		s.Cluster.Hosts = s.Cluster.Hosts[:listed]
		s.Hosts[0].Dials = []snapshot.Dial{{Address: "192.0.2.12:2380", Result: result}, {Address: "192.0.2.13:2380", Result: result}}
		return fixOf(t, s, plan.Choices{KeepData: "node1"})
	}
	refusesWith(t, dialled(snapshot.Open, 1), "two clusters")
	refusesWith(t, dialled("", 1), "two clusters")
	if plan := dialled(snapshot.Open, 3); len(plan.Steps) > 0 {
		t.Error("rebuilds beside members that answer")
	}
	gone := dialled(snapshot.NoAnswer, 3)
	inOrder(t, gone, "unpack-backup@node1", "note-revision@node1")
	if !strings.Contains(fmt.Sprint(gone.Notes), "node2, node3 does not answer") {
		t.Errorf("no warning: %v", gone.Notes)
	}
}

func TestRealDataIsNotStartedUnderAMajorityWithoutKubeSystem(t *testing.T) {
	s := soundWorld(3).with(halted, 1).snapshot()
	prints(s, 2, facts.KindEtcdObjects, "/var/lib/etcd", "found")
	prints(s, 3, facts.KindEtcdObjects, "/var/lib/etcd", "found")
	refusesWith(t, fixOf(t, s, plan.Choices{}), "--keep-data node1")
}

func TestADatabaseWithoutAWALIsKnownByItsMembers(t *testing.T) {
	s := soundWorld(3).with(wiped, 3).snapshot()
	prints(s, 3, facts.KindEtcdObjects, "/var/lib/etcd", "found\n7\n8")
	refusesWith(t, fixOf(t, s, plan.Choices{}), "node3 may hold")
	prints(s, 3, facts.KindEtcdObjects, "/var/lib/etcd", "found\n1\n2\n3")
	inOrder(t, fixOf(t, s, plan.Choices{}), "move-aside@node3", "promote-member@node1")
}

func TestStoppedClusterWithOneWipedMemberTakesOneRun(t *testing.T) {
	s := soundWorld(3).with(halted, 1, 2).with(wiped, 3).snapshot()
	inOrder(t, fixOf(t, s, plan.Choices{}), "start-etcd@node1", "start-etcd@node2", "remove-member@node1", "promote-member@node1")
}

func TestLimitLeavesOtherSettingsAlone(t *testing.T) {
	s := soundWorld(3).with(func(h *modelHost) { h.existing = false }, 1, 2, 3).with(wiped, 3).snapshot()
	inOrder(t, fixOf(t, s, plan.Choices{Limit: []string{"node3"}}), "start-etcd@node3")
}

func TestARestoreThatMovedNothingIsNotResumedOverAClusterThatCameBack(t *testing.T) {
	restore := fixOf(t, soundWorld(3).with(halted, 1, 2, 3).snapshot(), plan.Choices{Restore: "node1:/old.db"})
	for _, step := range fixOf(t, onRecord(soundWorld(3).snapshot(), restore, 2), plan.Choices{}).Steps {
		if step.Action != "abandon-plan" {
			t.Fatalf("plans %s on %s", step.Action, step.Host)
		}
	}
}

func TestUndoOfARebuild(t *testing.T) {
	rebuild := fixOf(t, soundWorld(3).with(wiped, 2, 3).snapshot(), plan.Choices{KeepData: "node1"})
	noted := slices.IndexFunc(rebuild.Steps, func(s plan.Step) bool { return s.Action == "note-revision" })
	refusesWith(t, plan.Undo(onRecord(soundWorld(3).snapshot(), rebuild, noted), plan.Choices{}), "may have been written to")
	for _, steps := range []int{noted + 4, len(rebuild.Steps)} {
		s := onRecord(soundWorld(3).snapshot(), rebuild, steps)
		for host := 1; host <= 3; host++ {
			prints(s, host, facts.KindEtcdHistory, "/var/lib/etcd", "revision 500\nwhole")
		}
		undo := plan.Undo(s, plan.Choices{})
		inOrder(t, undo, "check-unwritten@node1", "stop-etcd@node2", "put-back@node1", "put-back@node3", "put-back@node2")
		if undo.Steps[0].Action != "check-unwritten" {
			t.Errorf("begins with %s", undo.Steps[0].Action)
		}
	}
}

func TestUndoOfAStartAsksAfterTheQuorum(t *testing.T) {
	start := fixOf(t, soundWorld(3).with(halted, 3).snapshot(), plan.Choices{})
	undo := plan.Undo(onRecord(soundWorld(3).snapshot(), start, len(start.Steps)), plan.Choices{})
	if inOrder(t, undo, "stop-etcd@node3"); len(undo.Steps[0].Guards) != 2 {
		t.Errorf("its guards are %v", undo.Steps[0].Guards)
	}
}

// rewrite changes what a probe printed on the first host.
func rewrite(s *snapshot.Snapshot, kind snapshot.Kind, subject, old, with string) *snapshot.Snapshot {
	prints(s, 1, kind, subject, strings.ReplaceAll(s.Hosts[0].Probes[snapshot.Key(kind, subject)].Output, old, with))
	return s
}

func TestAMemberSetToForceANewClusterIsNotStarted(t *testing.T) {
	setTo := func(value string) *plan.Plan {
		s := soundWorld(3).with(halted, 1).snapshot()
		return fixOf(t, rewrite(s, facts.KindFile, facts.EtcdEnvFile, "ETCD_NAME=", "ETCD_FORCE_NEW_CLUSTER="+value+"\nETCD_NAME="), plan.Choices{})
	}
	for _, value := range []string{"true", "True", "1"} {
		refusesWith(t, setTo(value), "force a new cluster")
	}
	inOrder(t, setTo("false"), "start-etcd@node1")
}

func TestALearnerCanBeTheSurvivor(t *testing.T) {
	s := rewrite(soundWorld(3).with(wiped, 2, 3).snapshot(), facts.KindEtcdctl, "status", `"version"`, `"isLearner":true,"version"`)
	inOrder(t, fixOf(t, s, plan.Choices{KeepData: "node1"}), "stop-etcd@node1", "unpack-backup@node1", "start-etcd@node1")
}

func TestKeepingDataWithoutTheObjectsSaysSo(t *testing.T) {
	const warning = "LACKS the Kubernetes objects that node2 holds"
	split := func() *snapshot.Snapshot {
		w := soundWorld(3)
		w.hosts[0].data = &lineage{name: "second", clusterID: 200, voters: w.hosts[:1]}
		return w.snapshot()
	}
	wrong := fixOf(t, split(), plan.Choices{KeepData: "node1"})
	if inOrder(t, wrong, "stop-etcd@node2"); !strings.Contains(fmt.Sprint(wrong.Notes), warning) {
		t.Errorf("notes: %v", wrong.Notes)
	}
	right := fixOf(t, split(), plan.Choices{KeepData: "node2"})
	if inOrder(t, right, "stop-etcd@node1"); strings.Contains(fmt.Sprint(right.Notes), "LACKS") {
		t.Errorf("notes: %v", right.Notes)
	}
}

func TestFoundersKeepAllTheirPeerURLs(t *testing.T) {
	s := rewrite(soundWorld(1).with(wiped, 1).snapshot(), facts.KindFile, facts.EtcdEnvFile, "PEER_URLS=https://192.0.2.11:2380", "PEER_URLS=https://192.0.2.11:2380,https://[2001:db8::11]:2380")
	plan := fixOf(t, rewrite(s, facts.KindFile, facts.EtcdEnvFile, "ETCD_INITIAL_CLUSTER=", "ETCD_INITIAL_CLUSTER="+facts.Read(s).Hosts[0].Etcd.Name()+"=https://[2001:db8::11]:2380,"), plan.Choices{})
	inOrder(t, plan, "start-etcd@node1")
	for _, step := range plan.Steps {
		if strings.Contains(step.Command, "ETCD_INITIAL_CLUSTER=") {
			t.Errorf("a list that is right is rewritten: %s", step.Command)
		}
	}
}

func TestTheEtcdOfEventsIsNotOfferedAsABackup(t *testing.T) {
	s := soundWorld(1).with(wiped, 1).snapshot()
	prints(s, 1, facts.KindCopies, "", "yes regular file|9|600|root|root|2|/var/lib/etcd-events/member/snap/db\nyes regular file|9|600|root|root|1|/var/backups/etcd-1/snapshot.db")
	plan := fixOf(t, s, plan.Choices{})
	if refusesWith(t, plan, "--restore node1:/var/backups/etcd-1/snapshot.db"); strings.Contains(fmt.Sprint(plan.Refused), "--restore node1:/var/lib/etcd-events") {
		t.Errorf("offers it: %v", plan.Refused)
	}
}

// The entries are constructed.
func TestAMemberThatIsDownMustShowThatItVotes(t *testing.T) {
	const (
		added     = `{"id":26,"peerURLs":["https://[2001:db8::12]:2380"],"isLearner":true}`
		promoted  = `{"id":26,"peerURLs":null,"isPromote":true}`
		asLearner = `"/0/members/1a/raftAttributes","Value":"{\"peerURLs\":[\"https://a:2380\"],\"isLearner\":true}"`
		asVoter   = `"/0/members/1a/raftAttributes","Value":"{\"peerURLs\":[\"https://a:2380\"]}"`
	)
	other := strings.NewReplacer(":26,", ":261,", "/1a/", "/105/").Replace
	for name, test := range map[string]struct {
		wal   string
		snaps []string
		votes bool
	}{
		"a founder":                    {wal: `{"id":26,"peerURLs":["https://a:2380"],"name":"a"}`, votes: true},
		"added":                        {wal: added},
		"added and promoted":           {wal: added + promoted, votes: true},
		"another is promoted":          {wal: added + other(promoted)},
		"another is a learner":         {wal: other(added), snaps: []string{asVoter + other(asLearner)}, votes: true},
		"came with a snapshot":         {snaps: []string{asLearner}},
		"promoted after the snapshot":  {wal: promoted, snaps: []string{asLearner}, votes: true},
		"promoted in a WAL long since": {snaps: []string{asLearner, asVoter}, votes: true},
	} {
		dir := filepath.Join(t.TempDir(), "etcd data")
		err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, "0.wal"), []byte("\x00\x08"+test.wal+"\x00"), 0o600))
		for i, snap := range test.snaps {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, strconv.Itoa(i)+".snap"), []byte("\x00"+snap), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
		guard := action.ExpectVoter{ID: "1a", WALDir: dir, DB: filepath.Join(dir, "db")}.Spec("node1").Guards[0]
		if err := exec.Command("sh", "-ec", guard.Command).Run(); (err == nil) != test.votes {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheSearchForALearner(t *testing.T) {
	for member, passes := range map[string]bool{`{"id":1,"name":"a"}`: true, `{"id":1,"isLearner":true}`: false} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "0.wal"), []byte("\x00\x08"+member+"\x00"), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := exec.Command("sh", "-ec", action.ExpectNoLearner{WALDir: dir}.Spec("node1").Guards[0].Command).Run(); (err == nil) != passes {
			t.Errorf("%s: %v", member, err)
		}
	}
}

// Constructed: a backup is added to the recording of an etcd that Kubespray founded again.
func TestAnEmptiedEtcdIsNotOfferedAsTheSurvivor(t *testing.T) {
	const file = "/var/backups/snapshot.db"
	s := recording(t, "real-kubespray-refounded")
	prints(s, 1, facts.KindCopies, "", "yes regular file|9000|600|root|root|0|"+file)
	prints(s, 1, facts.KindEtcdBackup, file, "kubernetes 11111111-2222-3333-4444-555555555555")
	if why := fixOf(t, s, plan.Choices{}).Refused[0].Reason.EN; strings.Contains(why, "--keep-data") || !strings.Contains(why, "--restore node1:"+file) {
		t.Errorf("the refusal is: %s", why)
	}
}
