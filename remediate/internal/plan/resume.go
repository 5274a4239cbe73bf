package plan

import (
	"cmp"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// Unfinished says where the last plan, or its undo, broke off, or nothing if it did not.
func Unfinished(s *snapshot.Snapshot) text.Text {
	if slices.ContainsFunc(s.Hosts, func(h snapshot.Host) bool { return h.Skipped }) {
		return text.Text{} // the steps that were done may be on the hosts left out
	}
	return ReadHistory(facts.Read(s)).Standing()
}

// resume returns the rest of a plan that broke off, or nil if a new plan may be made.
// Hosts in the middle of a repair can look like another fault, so they are not planned for afresh unasked.
func resume(c *facts.Cluster, h record.History, kind record.Kind, choices Choices) *Plan {
	r := h.Broken()
	if choices.Replan || r == nil && h.Unreadable.IsZero() {
		return nil
	}
	plan := &Plan{Kind: kind, Cluster: c.Name, Facts: c, Record: &record.Record{}, choices: choices}
	refuse := func(why ...text.Text) *Plan { return plan.refuseAll("unfinished-plan", text.Sentences(why...)) }
	replan := msgReplan.With(plan.command(kind, "--replan"))
	if !h.Unreadable.IsZero() {
		return refuse(h.Unreadable, msgOutcomeUnknown, replan)
	}
	if r.Kind != kind || r.Has(record.Undoing) {
		return refuse(h.Standing())
	}
	if why := cmp.Or(r.Incomplete(c), r.Outdated(c), contradicted(r, choices)); !why.IsZero() {
		return refuse(r.Progress(), why, replan)
	}
	plan.Record, plan.Resumed, plan.Notes, plan.Afterwards = r, true, []text.Text{h.Standing()}, r.Afterwards
	for _, e := range r.Entries[min(r.Finished(), r.Total):] {
		var step Step
		a, err := e.Decode()
		if err == nil {
			step, err = plan.recorded(e, a, choices)
		}
		if err != nil {
			return refuse(r.Progress(), msgCannotGoOn.With(err))
		}
		plan.Steps = append(plan.Steps, step)
	}
	if r.Seen == nil {
		r.Seen = record.Sight(c, kind) // an earlier release kept none, so a choice is made now or not at all
	}
	plan.chosen = plan.chosenAgain()
	why := cmp.Or(plan.Unsafe(c, plan.Steps), waitsInVain(c, plan.Steps))
	if flags := plan.choiceToRepeat(why); flags != nil {
		return refuse(r.Progress(), why, msgChooseAgain.With(plan.command(kind, flags...)))
	}
	if !why.IsZero() {
		return refuse(r.Progress(), why, replan)
	}
	return plan.seal()
}

// waitsInVain says so if the rest of a plan would wait for a member that it has added, and that can no longer join.
func waitsInVain(c *facts.Cluster, steps []Step) text.Text {
	leading := c.Leading()
	rewrites := slices.IndexFunc(steps, func(s Step) bool { return s.Action == action.NameOf(action.SetOptions{}) })
	waits := slices.IndexFunc(steps, func(s Step) bool {
		return s.Action == action.NameOf(action.PromoteLearner{}) || s.Action == action.NameOf(action.AwaitHealthy{})
	})
	if leading == nil || waits < 0 || 0 <= rewrites && rewrites < waits {
		return text.Text{}
	}
	var why text.Text
	for _, entry := range list.Where(leading.Members, func(l facts.ListedMember) bool { return l.Name == "" }) {
		why = cmp.Or(why, cannotJoin(leading, c.HostOf(entry)))
	}
	return why
}

// chosenAgain reports whether this run's flags make the choice that the plan rests on.
func (p *Plan) chosenAgain() bool {
	r, choices := p.Record, p.choices
	if r.Survivor != "" {
		return choices.Survivor() == r.Survivor
	}
	return r.TakesToken() && choices.DestroyToken != "" && (choices.DestroyToken == r.Token || choices.DestroyToken == p.token())
}

// choiceToRepeat returns the flags that the rest of a plan lacks, if they are all that it lacks. why is what speaks against it without them.
func (p *Plan) choiceToRepeat(why text.Text) []string {
	r := p.Record
	restsOnIt := (r.Token != "" || r.Survivor != "") && hostsWith[dataIsSpare](p.Steps) != nil || r.Token != "" && hostsWith[controlPlaneStays](p.Steps) != nil ||
		p.foundsOverACluster()
	with := *p
	if with.chosen = true; p.chosen || why.IsZero() && !restsOnIt || !with.Unsafe(p.Facts, p.Steps).IsZero() {
		return nil
	}
	switch {
	case strings.Contains(r.Survivor, ":"):
		return []string{"--restore", shell.Quote(r.Survivor)}
	case r.Survivor != "":
		return []string{"--keep-data", shell.Quote(r.Survivor)}
	case r.TakesToken():
		p.DestroyToken = p.token()
		return []string{"--destroy-cluster", p.DestroyToken}
	}
	return nil
}

// foundsOverACluster reports whether the rest of a plan starts an empty etcd, although something shows that there was a cluster.
func (p *Plan) foundsOverACluster() bool {
	return p.Kind == record.KindFix && p.Record.TakesToken() && p.Facts.Leading() == nil && hostsWith[startHarmsNoData](p.Steps) != nil && len(signsOfACluster(p.Facts)) > 0
}

// ReadHistory closes the last record if others have done its work.
func ReadHistory(c *facts.Cluster) record.History {
	h := record.Read(c)
	if len(h.Records) > 0 && overtaken(h.Records[0], c) {
		h.Records[0].Marks[record.Closed] = true
	}
	return h
}

// overtaken reports whether the rest of a fix would still change etcd's members, although those have all come to work by other means.
func overtaken(r *record.Record, c *facts.Cluster) bool {
	leading := c.Leading()
	works := func(m *facts.Member) bool {
		return inOneQuorum(m, leading) && !m.IsLearner && !m.Data.OpenButDeleted && len(m.Alarms) == 0
	}
	if r.Kind != record.KindFix || leading == nil || len(list.Where(c.Members(), works)) != len(c.Members()) || len(leading.Members) != len(c.Members()) {
		return false
	}
	return slices.ContainsFunc(r.Entries, func(e record.Entry) bool {
		a, err := e.Decode()
		if err != nil || e.Index < r.Finished() {
			return false
		}
		step := Step{Conditions: PremisesOf(a)}
		return has[dataIsSpare](step) || has[memberIsGone](step) || e.Action == action.NameOf(action.AddMember{})
	})
}

// contradicted says so if the user now asks for something other than what the rest of the plan does.
func contradicted(r *record.Record, choices Choices) text.Text {
	if survivor := choices.Survivor(); survivor != "" && survivor != r.Survivor {
		return msgOtherSurvivor.With(survivor)
	}
	for _, e := range r.Entries {
		if choices.Only != nil && e.Index >= r.Finished() && !slices.Contains(choices.Only, e.Cause) {
			return msgOutsideOnly.With(e.Cause)
		}
	}
	return text.Text{}
}

// abandon makes the plan one that only notes that the record is not to be resumed.
func (p *Plan) abandon(r *record.Record) {
	part := *r
	part.Hosts = list.Where(r.Hosts, func(host string) bool {
		h := p.Facts.Host(host)
		return len(record.Unreachable(p.Facts, []string{host})) == 0 && slices.ContainsFunc(h.Records(), func(s facts.Record) bool { return s.Number == r.Number })
	})
	p.Record = &part
	for _, host := range part.Hosts {
		p.Steps = append(p.Steps, Step{
			Host: host, Action: "abandon-plan", Command: record.Abandoned.Write(r.Number), Risk: action.Low, Reversible: true,
			Reason: msgAbandon.With(r.Number),
		})
	}
}

// needs returns the hosts that must vouch for a step by keeping a share, because it draws on their
// authority: the one that gives its input, which may be a certificate, and for the bastion a trusted one.
func needs(c *facts.Cluster, keepers []string, step Step) []string {
	var hosts []string
	if step.Input != nil && step.Input.Host != action.Bastion {
		hosts = append(hosts, step.Input.Host)
	}
	trusted := facts.Names(c.Examined(inventory.RoleEtcd, inventory.RoleControlPlane))
	if step.Host == action.Bastion && len(trusted) > 0 && !slices.ContainsFunc(trusted, func(name string) bool { return slices.Contains(keepers, name) }) {
		hosts = append(hosts, trusted[0])
	}
	return list.Where(hosts, func(name string) bool { return !slices.Contains(keepers, name) })
}

// recorded renders a step that comes from the record, if the plan may have it.
func (p *Plan) recorded(e record.Entry, a action.Action, choices Choices) (Step, error) {
	step, marks := NewStep(e, a), p.Record.Marks
	step.MayHaveRun = len(step.Spec.Settled) > 0 && (marks[record.Mark{Event: record.Started, Index: e.Index}] && !marks[record.Mark{Event: record.Done, Index: e.Index}] || marks[record.Mark{Event: record.Undoing, Index: e.Index}])
	if missing := needs(p.Facts, p.Record.Hosts, step); len(missing) > 0 {
		return step, text.Errorf("step %d needs the word of %s, which has no record of it", "第 %d 步需要 %s 的印证，但该主机上没有相应记录", e.Index+1, text.List(missing))
	}
	if !choices.allows(step) {
		return step, &text.Error{Message: outsideLimit(step.Host)}
	}
	return step, nil
}
