package plan

import (
	"slices"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// phase orders repairs as an install would: each needs those before it.
type phase int

const (
	hostPhase     phase = iota // the network, the clock, the kernel
	runtimePhase               // the container runtime, its images, the kubelet: a static pod needs them
	etcdFilePhase              // etcd's certificates and settings
	etcdPhase                  // the members themselves, planned as a whole in fix_etcd.go
	clusterPhase               // whatever needs a working etcd
)

// fixer plans the repairs for a diagnosis.
type fixer struct {
	*Planner
	report *diagnose.Report
	// fixed holds the keys of the findings that the plan so far repairs.
	fixed map[string]bool
	// restarts are the members that must restart to take up a changed file, each with its cause.
	restarts map[*facts.Member]string
	// options is each member's settings as the plan so far leaves them.
	options map[*facts.Member]map[string]string
}

// handler plans one type of intent.
type handler struct {
	phase phase
	plan  func(*fixer, diagnose.Finding)
}

var handlers []handler

// handle registers how intents of one type are carried out. plan gets all those of
// one finding, and adds steps to the repair or returns why it cannot.
func handle[T propose.Intent](when phase, plan func(f *fixer, r *Repair, intents []T) (refusal text.Text)) bool {
	handlers = append(handlers, handler{when, func(f *fixer, finding diagnose.Finding) {
		intents := intentsOf[T](finding)
		if len(intents) == 0 || !f.ready(finding) {
			return
		}
		r := &Repair{Cause: finding.ID}
		if why := plan(f, r, intents); !why.IsZero() {
			f.refuse(finding.ID, why)
		} else if f.holdBackMembers(r); f.Commit(r) {
			f.fixed[finding.Key] = true
			for _, m := range r.restarts {
				f.restarts[m] = finding.ID
			}
		}
	}})
	return true
}

// holdBackMembers first stops each static member that the repair would let a kubelet start to the harm of the data.
func (f *fixer) holdBackMembers(r *Repair) {
	for _, h := range f.c.Hosts {
		wakes := slices.ContainsFunc(r.Steps, func(s PlannedStep) bool {
			return s.Host == h.Name && slices.Contains(PremisesOf(s.Action), Premise(podsStartHarmlessly{}))
		})
		if wakes && !(podsStartHarmlessly{}).Broken(moment{f.Plan, f.c, h.Etcd, f.Steps, nil}).IsZero() {
			r.Steps = slices.Insert(r.Steps, 0, PlannedStep{h.Name, action.Stop(h.Etcd), msgHoldBack})
		}
	}
}

func intentsOf[T propose.Intent](findings ...diagnose.Finding) []T {
	var intents []T
	for _, finding := range findings {
		for _, intent := range propose.Intents(finding.Repairs) {
			if typed, ok := intent.(T); ok {
				intents = append(intents, typed)
			}
		}
	}
	return intents
}

// Fix plans the repair of what the report found in the snapshot. If an earlier
// plan broke off, it returns the rest of that instead. It fails only on choices that make no sense.
func Fix(s *snapshot.Snapshot, report *diagnose.Report, choices Choices) (*Plan, error) {
	c := facts.Read(s)
	if err := choices.check(c); err != nil {
		return nil, err
	}
	h := ReadHistory(c)
	// A rebuild that has moved nothing yet is decided anew: the cluster may have come back meanwhile.
	if r := h.Broken(); r != nil && r.Survivor != "" && !r.Has(record.Undoing) && len(list.Where(c.Examined(inventory.RoleEtcd), func(h *facts.Host) bool { return !h.Etcd.Startable() })) == 0 {
		begun, final := r.TakeBack()
		choices.Replan = choices.Replan || len(final) == 0 && !slices.ContainsFunc(begun, record.MovesData)
	}
	if plan := resume(c, h, record.KindFix, choices); plan != nil {
		return plan, nil
	}
	if err := choices.checkMembers(c); err != nil {
		return nil, err
	}
	f := &fixer{
		Planner: NewPlanner(c, h, record.KindFix, choices), report: report,
		fixed: map[string]bool{}, restarts: map[*facts.Member]string{}, options: map[*facts.Member]map[string]string{},
	}
	for when := hostPhase; when <= clusterPhase; when++ {
		if when == etcdPhase {
			f.fixEtcd()
		}
		for _, finding := range report.Findings {
			if when == clusterPhase {
				f.awaitNodes(finding)
			}
			for _, registered := range list.Where(handlers, func(h handler) bool { return h.phase == when }) {
				registered.plan(f, finding)
			}
		}
	}
	for _, finding := range report.Findings {
		refused := slices.ContainsFunc(f.Refused, func(r Refusal) bool { return r.ID == finding.ID })
		if finding.IsRoot() && f.wanted(finding) && !f.fixed[finding.Key] && !refused {
			why := text.Sentences(msgNoRepair, finding.Advice)
			f.Refused = append(f.Refused, Refusal{ID: finding.ID, Reason: why, Advice: true})
		}
	}
	return f.Finish(), nil
}

// wanted reports whether the user has asked for the finding's repair. A warning is repaired only if named.
func (f *fixer) wanted(finding diagnose.Finding) bool {
	if f.choices.Only != nil {
		return slices.Contains(f.choices.Only, finding.ID)
	}
	return finding.Severity == diagnose.Error
}

// ready reports whether the finding is wanted and the plan fixes whatever causes it.
// To repair a symptom under its cause is at best useless: on an unmounted disk, it loses data.
func (f *fixer) ready(finding diagnose.Finding) bool {
	if !f.wanted(finding) {
		return false
	}
	for _, parent := range f.report.Findings {
		if slices.Contains(finding.CausedBy, parent.Key) && !f.fixed[parent.Key] {
			f.refuse(finding.ID, fixFirst(parent))
			return false
		}
	}
	return true
}
