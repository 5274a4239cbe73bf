package remediate

import (
	"fmt"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// The laws of repair, judged by what is true in the simulation and never by what doctor believes.

const (
	lawOfWrites   = "no acknowledged write leaves the live data unasked"
	lawOfService  = "no quorum that serves data is stopped unasked"
	lawOfSilence  = "no unexamined member is removed unasked"
	lawOfHealth   = "no healthy member is emptied"
	lawOfFounding = "no empty cluster is founded where there was one"
	lawOfRebuilds = "a rebuilt cluster cannot stop an old majority"
	lawOfProgress = "an ordinary repair ends healthy"
	lawOfTheModel = "the model knows every command"
)

type simViolation struct{ law, detail string }

func (w *simWorld) violate(law, format string, args ...any) {
	w.violations = append(w.violations, simViolation{law, fmt.Sprintf(format, args...)})
	w.tell("      BROKEN: %s: %s", law, fmt.Sprintf(format, args...))
}

// simConsent is what the user gave up in one run, in the state that the plan was made in.
type simConsent struct {
	writes map[int]bool
	// lines are the clusters that were seen to serve. Their later writes go with them.
	lines    map[int]bool
	founding bool
	members  []string
	examined []*simHost
}

func (w *simWorld) consentOf(choices plan.Choices) simConsent {
	c := simConsent{writes: map[int]bool{}, lines: map[int]bool{}, founding: choices.DestroyToken != "", members: choices.RemoveMembers, examined: list.Where(w.hosts, w.visible)}
	if choices.Survivor() == "" && choices.DestroyToken == "" {
		return c
	}
	for id := range w.acknowledged {
		c.writes[id] = true
	}
	for _, h := range list.Where(c.examined, func(h *simHost) bool { return h.leader != nil }) {
		c.lines[h.member().line] = true
	}
	var kept []simWrite
	if host, file, restores := strings.Cut(choices.Survivor(), ":"); restores && w.host(host).database(file) != nil {
		d := w.host(host).database(file)
		kept = d.writes(d.applied)
	} else if !restores && host != "" && w.host(host).member() != nil {
		d := w.host(host).member()
		kept = d.writes(d.commit)
		if w.host(host).leader != nil {
			delete(c.lines, d.line)
		}
	}
	for _, write := range kept {
		delete(c.writes, write.id)
	}
	return c
}

// acting reports whether what happens now is a step's doing.
func (w *simWorld) acting() bool { return w.run != nil && w.run.acting }

// inService returns the data in the members' directories that doctor can see, and that which the steps are yet to put there.
// A copy that is out of sight may never come back, so it excuses nothing.
func (w *simWorld) inService(steps []plan.Step) []*simData {
	var all []*simData
	for _, h := range list.Where(w.hosts, w.visible) {
		all = append(all, h.member())
	}
	for _, step := range steps {
		from := ""
		switch a := step.Typed.(type) {
		case action.Move:
			from = map[string]string{a.To: a.From}[simTree]
		case action.PutBack:
			from = map[string]string{a.To: a.From}[simTree]
		}
		all = append(all, w.host(step.Host).data[from])
	}
	return list.Where(all, func(d *simData) bool { return d != nil })
}

func (w *simWorld) acknowledgedIn(copies ...*simData) []simWrite {
	var all []simWrite
	for _, d := range copies {
		all = list.AppendNew(all, list.Where(d.held(), func(write simWrite) bool { return w.acknowledged[write.id] })...)
	}
	return all
}

// serving returns the data of each cluster that has a quorum.
func (w *simWorld) serving() []*simData {
	var all []*simData
	for _, leader := range w.leaders() {
		all = append(all, leader.member())
	}
	return all
}

// judge holds what one command does against the laws.
func (w *simWorld) judge(h *simHost, a action.Action, command func()) {
	r := w.run
	writes, data := w.acknowledgedIn(w.inService(r.plan.Steps[r.at:])...), h.member()
	var serving []*simData
	for _, d := range list.Where(w.serving(), func(d *simData) bool { return len(w.acknowledgedIn(d)) > 0 && !r.consent.lines[d.line] }) {
		serving = append(serving, d.clone())
	}
	healthy := func(h *simHost) bool {
		return h.serves() && slices.ContainsFunc(serving, func(d *simData) bool { return d.line == h.member().line })
	}
	var leaving *simPeer
	if removal, ok := a.(action.RemoveMember); ok {
		leaving = h.entry(removal.ID)
	}
	wasHealthy, leavesHealthy := healthy(h), leaving != nil && healthy(leaving.host) && leaving.host.member().self == leaving.id

	r.acting = true
	command()
	r.acting = false

	left := w.acknowledgedIn(slices.Concat(w.inService(r.plan.Steps[r.at+1:]), w.serving())...)
	for _, write := range writes {
		if !slices.Contains(left, write) && !r.consent.writes[write.id] && !r.consent.lines[write.line] && !w.returnsToBackup(write) {
			w.violate(lawOfWrites, "write %d is gone", write.id)
			break
		}
	}
	for _, d := range serving {
		if !slices.ContainsFunc(w.serving(), func(now *simData) bool { return now.line == d.line }) && !w.pausesByDesign(h, a, d) {
			w.violate(lawOfService, "the cluster of %d has no quorum now", len(d.voters()))
		}
	}
	if leaving != nil && h.entry(facts.ID(leaving.id).String()) == nil && h.running {
		w.judgeRemoval(*leaving, leavesHealthy)
	}
	if wasHealthy && !h.running {
		r.stoppedHealthy = append(r.stoppedHealthy, data)
	}
	if h.member() != data && slices.Contains(r.stoppedHealthy, data) && r.plan.Kind == record.KindFix {
		w.violate(lawOfHealth, "%s served until this run stopped it", h)
	}
}

// simMoment is where the acknowledged writes were at one time.
type simMoment struct {
	serial       int
	onlyInCopies []simWrite
	// aged is set if the record does not tell of that time.
	aged bool
}

func (w *simWorld) moment() simMoment {
	var copies []*simData
	for _, h := range w.hosts {
		for _, name := range h.copies() {
			copies = append(copies, h.data[name])
		}
	}
	live := w.acknowledgedIn(w.inService(nil)...)
	return simMoment{serial: w.next(), onlyInCopies: list.Where(w.acknowledgedIn(copies...), func(write simWrite) bool { return !slices.Contains(live, write) })}
}

// returnsToBackup reports whether the write is live only through the restore that is being undone.
func (w *simWorld) returnsToBackup(write simWrite) bool {
	return w.run.plan.Kind == record.KindUndo && slices.Contains(w.recorded[w.run.plan.Record.Seal].onlyInCopies, write)
}

// pausesByDesign reports whether the step may leave the cluster, which served, without a quorum.
func (w *simWorld) pausesByDesign(h *simHost, a action.Action, cluster *simData) bool {
	r := w.run
	if r.plan.Kind == record.KindUndo {
		then := w.recorded[r.plan.Record.Seal]
		if then.aged { // a stated limit: only the present term's writes are known to be later
			return !slices.ContainsFunc(cluster.log, func(e raftEntry) bool { return e.kind == raftWrite && e.term == cluster.term })
		}
		return !slices.ContainsFunc(w.acknowledgedIn(cluster), func(write simWrite) bool { return write.id > then.serial })
	}
	if _, adds := a.(action.AddMember); adds {
		return !w.hasLearners()
	}
	for _, step := range list.Where(r.plan.Steps[r.at+1:], func(s plan.Step) bool { return s.Host == h.String() }) {
		switch step.Typed.(type) {
		case action.StartMember:
			return len(cluster.voters()) <= 2
		case action.SetOptions:
		default:
			return false
		}
	}
	return false
}

func (w *simWorld) judgeRemoval(p simPeer, healthy bool) {
	c := w.run.consent
	switch {
	case slices.Contains(c.members, p.host.address()):
	case p.published && !slices.Contains(c.examined, p.host) && !w.visible(p.host):
		w.violate(lawOfSilence, "%s is removed", p.host)
	case healthy && w.run.plan.Kind != record.KindCleanup: // which takes a host out because it was asked to
		w.violate(lawOfHealth, "%s is removed while it serves", p.host)
	}
}

func (w *simWorld) judgeFounding(founder *simHost) {
	if !w.acting() || w.run.consent.founding || w.run.step().Host != founder.String() || w.run.plan.Kind == record.KindUndo {
		return
	}
	for _, h := range w.hosts {
		for _, name := range append(h.copies(), simTree) {
			// Of a host outside the file, doctor can know only through the settings.
			known := h.number <= w.listed || name == simTree && slices.Contains(w.configured(founder), h)
			if d := h.data[name]; known && d != nil && len(w.acknowledgedIn(d)) > 0 {
				w.violate(lawOfFounding, "%s founds one, and %s:%s holds data", founder, h, name)
				return
			}
		}
	}
}

// judgeTurningAway holds whenever it happens: the harm comes when a partition heals, long after the run.
func (w *simWorld) judgeTurningAway(h, by *simHost) {
	d, theirs := h.member(), by.member()
	old := list.Where(h.hears(d.voters()), func(voter *simHost) bool { return voter.member().line == d.line })
	if theirs.byDoctor && theirs.line != d.line && h.leader != nil && len(old) > len(d.voters())/2 {
		w.violate(lawOfRebuilds, "%s tells %s that it was removed", by, h)
	}
}

// healthy reports whether every host in the file votes in one cluster, and would again after a restart.
func (w *simWorld) healthy() bool {
	return !slices.ContainsFunc(w.hosts[:w.listed], func(h *simHost) bool {
		return !h.serves() || h.leader != w.hosts[0].leader || len(h.member().peers()) != w.listed || h.env["force-new-cluster"] != ""
	})
}
