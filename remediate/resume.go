package remediate

import (
	"cmp"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// Unfinished says where the last plan, or its undo, broke off, or nothing if it did not.
func Unfinished(s *snapshot.Snapshot) text.Text {
	if slices.ContainsFunc(s.Hosts, func(h snapshot.Host) bool { return h.Skipped }) {
		return text.Text{} // the steps that were done may be on the hosts left out
	}
	return readHistory(facts.Read(s)).standing()
}

// broken returns the last record if it broke off, and nobody has closed it.
func (h history) broken() *record {
	if len(h.records) == 0 {
		return nil
	}
	switch r := h.records[0]; {
	case r.marks[abandoned]:
	case r.has(undoing):
		if left, _ := r.takeBack(); len(left) > 0 {
			return r
		}
	case !r.marks[closed] && !r.marks[mark{done, r.Total - 1}]:
		return r
	}
	return nil
}

func (h history) standing() text.Text {
	r := h.broken()
	switch {
	case r == nil:
		return text.Text{}
	case r.has(undoing):
		return text.Of("The last doctor undo has not finished. Finish it with `doctor undo --apply`, or plan afresh with `doctor fix --replan`.",
			"上一次 doctor undo 尚未完成。可用 `doctor undo --apply` 继续完成，或用 `doctor fix --replan` 重新制定计划。")
	}
	return text.Sentences(r.progress(), text.Of("Finish it with `doctor %s --apply`, take it back with `doctor undo --apply`, or plan afresh with --replan.",
		"可用 `doctor %s --apply` 继续完成，用 `doctor undo --apply` 撤销，或加 --replan 重新制定计划。", r.Kind))
}

func (r *record) progress() text.Text {
	return text.Of("The last doctor %[1]s has not finished: %[2]d of its %[3]d steps are done.", "上一次 doctor %[1]s 尚未完成：%[3]d 个步骤中已完成 %[2]d 个。", r.Kind, r.finished(), r.Total)
}

// finished counts the steps that are done. They run in order, so a step that has begun vouches for those before it.
func (r *record) finished() int {
	count := 0
	for m := range r.marks {
		switch m.event {
		case started:
			count = max(count, m.index)
		case done:
			count = max(count, m.index+1)
		}
	}
	return count
}

// resume returns the rest of a plan that broke off, or nil if a new plan may be made.
// Hosts in the middle of a repair can look like another fault, so they are not planned for afresh unasked.
func resume(c *facts.Cluster, h history, kind Kind, choices Choices) *Plan {
	r := h.broken()
	if choices.Replan || r == nil && h.unreadable.IsZero() {
		return nil
	}
	plan := &Plan{Kind: kind, Cluster: c.Name, cluster: c, record: &record{}, choices: choices}
	refuse := func(why ...text.Text) *Plan { return plan.refuseAll("unfinished-plan", text.Sentences(why...)) }
	replan := text.Of("To plan afresh, run:\n  %s", "要重新制定计划，请运行：\n  %s", plan.command(kind, "--replan"))
	if !h.unreadable.IsZero() {
		return refuse(h.unreadable, text.Of("It cannot be told whether that plan finished.", "无法判断该计划是否已完成。"), replan)
	}
	if r.Kind != kind || r.has(undoing) {
		return refuse(h.standing())
	}
	if why := cmp.Or(r.incomplete(c), r.outdated(c), r.contradicted(choices)); !why.IsZero() {
		return refuse(r.progress(), why, replan)
	}
	plan.record, plan.Resumed, plan.Notes, plan.Afterwards = r, true, []text.Text{h.standing()}, r.Afterwards
	for _, e := range r.Entries[min(r.finished(), r.Total):] {
		var step Step
		a, err := e.action()
		if err == nil {
			step, err = plan.recorded(e, a, choices)
		}
		if err != nil {
			return refuse(r.progress(), text.Of("It cannot go on: %v", "无法继续：%v", err))
		}
		plan.Steps = append(plan.Steps, step)
	}
	if r.Seen == nil {
		r.Seen = sight(c, kind) // an earlier release kept none, so a choice is made now or not at all
	}
	plan.chosen = plan.chosenAgain()
	why := plan.unsafe(c, plan.Steps)
	if flags := plan.choiceToRepeat(why); flags != nil {
		return refuse(r.progress(), why, text.Of("The rest gives up data, and the choice of an earlier run does not hold for this one. To make it again, run:\n  %s",
			"剩余步骤会放弃数据，而之前那次运行中所做的选择对本次无效。要再次做出选择，请运行：\n  %s", plan.command(kind, flags...)))
	}
	if !why.IsZero() {
		return refuse(r.progress(), why, replan)
	}
	return plan.seal()
}

// chosenAgain reports whether this run's flags make the choice that the plan rests on.
func (p *Plan) chosenAgain() bool {
	r, choices := p.record, p.choices
	if r.Survivor != "" {
		return choices.survivor() == r.Survivor
	}
	return r.takesToken() && choices.DestroyToken != "" && (choices.DestroyToken == r.Token || choices.DestroyToken == p.token())
}

// takesToken reports whether the plan is of a kind that gives up a whole cluster.
func (r *record) takesToken() bool {
	return r.Kind == KindCleanup || r.Survivor == "" && slices.ContainsFunc(r.Entries, func(e entry) bool { return e.Action == nameOf(noteRevision{}) })
}

// choiceToRepeat returns the flags that the rest of a plan lacks, if they are all that it lacks. why is what speaks against it without them.
func (p *Plan) choiceToRepeat(why text.Text) []string {
	r := p.record
	restsOnIt := (r.Token != "" || r.Survivor != "") && hostsWith[dataIsSpare](p.Steps) != nil || r.Token != "" && hostsWith[controlPlaneStays](p.Steps) != nil ||
		p.foundsOverACluster()
	with := *p
	if with.chosen = true; p.chosen || why.IsZero() && !restsOnIt || !with.unsafe(p.cluster, p.Steps).IsZero() {
		return nil
	}
	switch {
	case strings.Contains(r.Survivor, ":"):
		return []string{"--restore", shell.Quote(r.Survivor)}
	case r.Survivor != "":
		return []string{"--keep-data", shell.Quote(r.Survivor)}
	case r.takesToken():
		p.DestroyToken = p.token()
		return []string{"--destroy-cluster", p.DestroyToken}
	}
	return nil
}

// foundsOverACluster reports whether the rest of a plan starts an empty etcd, although something shows that there was a cluster.
func (p *Plan) foundsOverACluster() bool {
	return p.Kind == KindFix && p.record.takesToken() && p.cluster.Leading() == nil && hostsWith[startHarmsNoData](p.Steps) != nil && len(signsOfACluster(p.cluster)) > 0
}

// overtaken reports whether the rest of a fix would still change etcd's members, although those have all come to work by other means.
func (r *record) overtaken(c *facts.Cluster) bool {
	leading := c.Leading()
	works := func(m *facts.Member) bool {
		return inOneQuorum(m, leading) && !m.IsLearner && !m.Data.OpenButDeleted && len(m.Alarms) == 0
	}
	if r.Kind != KindFix || leading == nil || len(list.Where(c.Members(), works)) != len(c.Members()) || len(leading.Members) != len(c.Members()) {
		return false
	}
	return slices.ContainsFunc(r.Entries, func(e entry) bool {
		a, err := e.action()
		if err != nil || e.Index < r.finished() {
			return false
		}
		step := Step{premises: premisesOf(a)}
		return has[dataIsSpare](step) || has[memberIsGone](step) || e.Action == nameOf(addMember{})
	})
}

// outdated says so if Kubernetes has since stored something that the plan knew nothing of.
func (r *record) outdated(c *facts.Cluster) text.Text {
	for _, m := range c.Members() {
		id := m.Data.KubernetesID
		known := slices.Contains(r.Clusters, id) || slices.Contains(r.Clusters, anyCluster) || id == "" && len(r.Clusters) > 0
		if m.Data.HasObjects == facts.Yes && !known {
			return text.Of("Since it was made, %s has come to hold a Kubernetes cluster's data.", "制定该计划之后，%s 上出现了 Kubernetes 集群的数据。", m.Host.Name)
		}
	}
	return text.Text{}
}

// contradicted says so if the user now asks for something other than what the rest of the plan does.
func (r *record) contradicted(choices Choices) text.Text {
	if survivor := choices.survivor(); survivor != "" && survivor != r.Survivor {
		return text.Of("It was not made to keep the data of %s.", "该计划并不是为保留 %s 的数据而制定的。", survivor)
	}
	for _, e := range r.Entries {
		if choices.Only != nil && e.Index >= r.finished() && !slices.Contains(choices.Only, e.Cause) {
			return text.Of("It also repairs %s, which --only leaves out.", "它还会修复 %s，而这不在 --only 之内。", e.Cause)
		}
	}
	return text.Text{}
}

// abandon makes the plan one that only notes that the record is not to be resumed.
func (p *Plan) abandon(r *record) {
	part := *r
	part.Hosts = list.Where(r.Hosts, func(host string) bool {
		h := p.cluster.Host(host)
		return len(away(p.cluster, []string{host})) == 0 && slices.ContainsFunc(h.Records(), func(s facts.Record) bool { return s.Number == r.Number })
	})
	p.record = &part
	for _, host := range part.Hosts {
		p.Steps = append(p.Steps, Step{
			Host: host, Action: "abandon-plan", Command: abandoned.write(r.Number), Risk: Low, Reversible: true,
			Reason: text.Of("Note that the rest of plan %d is given up.", "记下：第 %d 号计划的剩余部分不再执行。", r.Number),
		})
	}
}
