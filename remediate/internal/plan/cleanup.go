package plan

import (
	"cmp"
	"fmt"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/facts/gaps"
	"doctor/internal/facts/leftovers"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// cleanupID is the ID of a cleanup's refusals.
const cleanupID = "cleanup"

// cleaner plans a cleanup.
type cleaner struct {
	*Planner
	left   map[*facts.Host]leftovers.Leftovers
	suffix string
	// whole is set when --limit leaves no host out.
	whole  bool
	sweeps []*Sweep
}

// Cleanup plans to return the hosts to a state in which the installer can start afresh. If an
// earlier cleanup broke off, it returns the rest of that. It fails only on choices that make no sense.
func Cleanup(s *snapshot.Snapshot, choices Choices) (*Plan, error) {
	c := facts.Read(s)
	if choices.KeepData != "" || choices.Restore != "" || choices.Only != nil || choices.RemoveMembers != nil {
		return nil, text.Errorf("--keep-data, --restore, --remove-member and --only are for doctor fix", "--keep-data、--restore、--remove-member 和 --only 只用于 doctor fix")
	}
	h := ReadHistory(c)
	cl := &cleaner{Planner: NewPlanner(c, h, record.KindCleanup, choices), left: map[*facts.Host]leftovers.Leftovers{}, suffix: cleanupSuffix(h.Next)}
	if plan := resume(c, h, record.KindCleanup, choices); plan != nil {
		if plan.Resumed {
			plan.Afterwards = append(plan.Afterwards, whereItLies(plan.Record)...)
		}
		return plan, nil
	}
	cl.whole = len(list.Where(c.Hosts, cl.inLimit)) == len(c.Hosts)
	for _, host := range c.Hosts {
		cl.left[host] = leftovers.Of(host)
	}
	if cl.surveyAll() {
		cl.plan()
	}
	return cl.Finish(), nil
}

func cleanupSuffix(number int) string { return fmt.Sprintf(".doctor-cleanup-%d", number) }

func (cl *cleaner) inLimit(h *facts.Host) bool {
	return cl.choices.Limit == nil || slices.Contains(cl.choices.Limit, h.Name)
}

// surveyAll reports whether the cleanup may go on: one host that must not be touched stops it on all.
func (cl *cleaner) surveyAll() bool {
	possible := true
	for _, h := range list.Where(cl.c.Hosts, cl.inLimit) {
		if !cl.left[h].Known {
			cl.refuse(cleanupID, notCleaned(h))
			continue
		}
		s := cl.survey(h)
		if cl.left[h].Has(leftovers.EventsEnvFile) && !cl.whole {
			s.Obstacle = msgEventsEtcd.With(h.Name)
		}
		if why := cmp.Or(cl.foreign(h), s.Obstacle, cl.untouchable(Step{Host: h.Name})); !why.IsZero() {
			cl.refuse(cleanupID, why)
			possible = false
		} else if !s.empty() {
			cl.sweeps = append(cl.sweeps, s)
		}
	}
	// A network plugin needs the API server to let a pod go, so the workers go first.
	rank := map[bool]int{true: 1}
	slices.SortStableFunc(cl.sweeps, func(a, b *Sweep) int { return rank[hasControlPlane(a.Host)] - rank[hasControlPlane(b.Host)] })
	return possible
}

// notCleaned names the probes that the cleanup needs and that gave no answer.
func notCleaned(h *facts.Host) text.Text {
	var failed []string
	for _, gap := range gaps.Of(h) {
		if gap.Essential || slices.Contains(leftovers.Needed, gap.Kind) {
			failed = list.AppendNew(failed, string(gap.Kind))
		}
	}
	if !h.Privileged() || failed == nil {
		return msgNotCleaned.With(h.Name)
	}
	return text.Sentences(msgNotCleaned.With(h.Name), msgNoAnswerOn.With(text.List(failed)))
}

func (cl *cleaner) plan() {
	d, r := cl.planDeparture(), &Repair{}
	cl.snapshots(r, d)
	for _, entry := range d.entries {
		r.Do(d.working[0].Host, action.RemoveMember{Via: action.EtcdctlOf(d.working[0]), ID: entry.ID.String(), Others: action.EtcdctlsOf(d.working)},
			msgLeaveEtcd.With(cl.c.HostOf(entry).Name))
	}
	cl.stopAll(r, d)
	var closing action.CloseCleanup
	for _, s := range cl.sweeps {
		closing.Moved = append(closing.Moved, cl.clear(r, s, d)...)
	}
	if cl.whole && len(cl.Refused) == 0 {
		closing.Moved = append(closing.Moved, cl.clearBastion(r)...)
	}
	if len(r.Steps) == 0 {
		return
	}
	cl.chosen = cl.destroyAllowed()
	if stakes := cl.atStake(d); len(stakes) > 0 && !cl.chosen {
		cl.askForToken(r, stakes)
		return
	}
	if len(cl.sweeps) > 0 && len(closing.Moved) > 0 {
		r.Do(cl.sweeps[0].Host, closing, msgNothingCameBack)
	}
	cl.advise(r, d)
	cl.Commit(r)
}

// askForToken shows the steps in words only, so that nothing can apply them.
func (cl *cleaner) askForToken(r *Repair, stakes []text.Text) {
	cl.DestroyToken = cl.token()
	why := msgWouldDestroy
	if cl.choices.DestroyToken != "" {
		why = text.Sentences(msgWrongToken, why)
	}
	cl.refuse(cleanupID, text.Sentences(slices.Concat([]text.Text{why}, stakes,
		[]text.Text{msgAddToken.With(cl.DestroyToken)})...))
	var hosts []string
	reasons := map[string][]text.Text{}
	for _, step := range r.Steps {
		hosts, reasons[step.Host] = list.AppendNew(hosts, step.Host), append(reasons[step.Host], step.Reason)
	}
	for _, host := range hosts {
		cl.Notes = append(cl.Notes, msgWithToken.With(host, text.Sentences(reasons[host]...)))
	}
}
