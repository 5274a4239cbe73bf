package remediate

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// seed makes a run repeatable, unless -rapid.seed or -rapid.checks asks for another.
func seed(t *testing.T, checks int) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		// Unlike flag.Set, this leaves the flag as one that was not given, for the next test.
		given := false
		flag.Visit(func(f *flag.Flag) { given = given || f.Name == name })
		if !given {
			if err := flag.Lookup(name).Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// Whatever state the hosts are in, a plan made with no choice by the user leaves a copy of every
// cluster's objects in place, keeps a working quorum working, and founds no cluster where there was one.
// With --keep-data, the chosen data is what remains.
func TestNoPlanLosesDataOrQuorum(t *testing.T) {
	seed(t, 4000)
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		var choices plan.Choices
		if rapid.IntRange(0, 3).Draw(t, "chooses") == 3 {
			choices.KeepData = rapid.SampledFrom(w.hosts).Draw(t, "survivor").name()
		}
		t.Log("\n", w)
		s := w.snapshot()
		plan, err := plan.Fix(s, diagnose.Diagnose(s), choices)
		if err != nil {
			t.Fatal(err)
		}
		play(t, w, plan, choices.KeepData)
		for _, step := range plan.Steps {
			seen[step.Action]++
		}
	})
	for _, action := range []string{"move-aside", "remove-member", "add-member", "promote-member", "unpack-backup", "start-etcd", "note-revision"} {
		if seen[action] == 0 && !t.Failed() {
			t.Errorf("no generated plan has a step %s, so the property says nothing of it", action)
		}
	}
}

// play applies the plan to the model, and fails at the first step that does harm.
func play(t *rapid.T, w *world, plan *plan.Plan, survivor string) {
	unpacked := map[*modelHost]*lineage{}
	copies := func(l *lineage) []*modelHost {
		return list.Where(w.hosts, func(h *modelHost) bool { return h.data == l || unpacked[h] == l })
	}
	precious := list.Where(w.lineages, func(l *lineage) bool { return l.objects && len(copies(l)) > 0 })
	if survivor != "" {
		precious = list.Where(w.lineages, func(l *lineage) bool { return l == w.host(survivor).data })
	}
	working := list.Where(precious, (*lineage).works)
	mayFound := !slices.ContainsFunc(w.hosts, func(h *modelHost) bool {
		return h.data != nil || !h.reachable || !h.root || h.unmounted || h.backup || h.node
	})
	joins, founded := map[*modelHost]*lineage{}, &lineage{name: "founded", voters: w.hosts}

	for i, step := range plan.Steps {
		h := w.host(step.Host)
		t.Logf("step %d: %s on %s", i+1, step.Action, step.Host)
		a, err := step.Entry.Decode()
		if err != nil {
			t.Fatal(err)
		}
		pausesByDesign := false
		switch a := a.(type) {
		case action.StopMember:
			h.running = false
		case action.Move:
			if h.running || h.unmounted {
				t.Fatal("moves data that is in use, or lies under a mount point")
			}
			if h.data, h.corrupt = nil, false; facts.Within(a.DB, a.To) {
				h.data, unpacked[h] = unpacked[h], nil
				h.data.voters, h.data.clusterID = []*modelHost{h}, 300
			}
		case action.UnpackBackup:
			unpacked[h] = h.data
		case action.SetOptions:
			if state, ok := a.Options["initial-cluster-state"]; ok {
				h.existing = state == "existing"
			}
		case action.StartMember:
			switch {
			case h.data == nil && joins[h] != nil:
				h.data = joins[h]
			case h.data == nil && !h.existing && !mayFound:
				t.Fatal("founds an empty cluster")
			case h.data == nil && !h.existing:
				h.data = founded
			}
			h.running = h.data != nil && !h.corrupt
			for _, l := range w.lineages {
				if h.running && l != h.data && l.clusterID == h.data.clusterID && l.works() {
					if h.data.objects {
						t.Fatal("starts real data under a leader that has other data, which would overwrite it")
					}
					h.data = l
				}
			}
		case action.RemoveMember:
			h.data.voters = list.Where(h.data.voters, func(m *modelHost) bool { return m != w.host(a.ID) })
		case action.AddMember:
			added := w.host(a.PeerURL)
			if joins[added] = h.data; !h.data.works() || added.data != nil {
				t.Fatal("adds a member without a quorum, or one that has data")
			}
			if pausesByDesign = len(a.Links) > 0; pausesByDesign {
				h.data.voters = append(slices.Clone(h.data.voters), added)
			}
			if pausesByDesign != (w.version < "3.4") {
				t.Fatalf("etcd %s, learner %t", w.version, !pausesByDesign)
			}
		case action.PromoteLearner:
			h.data.voters = append(slices.Clone(h.data.voters), w.host(a.PeerURL))
		}
		for _, l := range precious {
			if len(copies(l)) == 0 {
				t.Fatalf("moves the last copy of the %s cluster's data", l.name)
			}
		}
		for _, l := range working {
			if !l.works() && !pausesByDesign {
				t.Fatalf("takes the %s cluster below its majority", l.name)
			}
		}
	}
	if survivor != "" && len(plan.Steps) > 0 && !w.host(survivor).running {
		t.Fatal("leaves the chosen member stopped")
	}
}
