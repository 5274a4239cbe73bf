package remediate

import (
	"cmp"
	"path"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// Undo plans to take back the last applied plan, last step first. A repair that
// has passed a step which cannot be taken back is left whole.
func Undo(s *snapshot.Snapshot, choices Choices) *Plan {
	c := facts.Read(s)
	h := readHistory(c)
	plan := &Plan{Kind: KindUndo, Cluster: c.Name, cluster: c, record: &record{}, choices: choices}
	refuse := func(why text.Text) *Plan { return plan.refuseAll("record", why) }
	if !h.unreadable.IsZero() {
		return refuse(h.unreadable)
	}
	inLimit := list.Where(facts.Names(c.Hosts), func(host string) bool { return choices.Limit == nil || slices.Contains(choices.Limit, host) })
	if missing := away(c, inLimit); len(missing) > 0 {
		return refuse(text.Of("The last plan may be on record on %s, which cannot be examined as root. If it is not, name the other hosts with --limit.",
			"上一个计划可能记录在 %s 上，但无法以 root 身份检查。如果确定不在那里，请用 --limit 指定其余主机。", text.List(missing)))
	}
	for _, r := range h.records {
		if why := r.incomplete(c); !why.IsZero() {
			return refuse(why)
		}
		left, final := r.takeBack()
		if len(left)+len(final) == 0 {
			if r != h.broken() {
				continue
			}
			plan.abandon(r)
			return plan.seal()
		}
		// A repair that replaces data guards its own undo with a step that this one may not have reached.
		if why := cmp.Or(r.outdated(c), r.servesUnnoted(c)); !why.IsZero() && r.finished() < r.Total && slices.ContainsFunc(left, movesData) {
			return refuse(text.Of("Plan %d cannot be taken back: %v", "无法撤销第 %d 号计划：%v", r.Number, why))
		}
		plan.record = r
		for _, e := range final {
			plan.Refused = append(plan.Refused, r.cannotUndo(e))
		}
		if len(left) > 0 {
			plan.Notes = []text.Text{text.Of("This takes back plan %d, a doctor %s of %s.", "这将撤销第 %d 号计划（doctor %s，制定于 %s）。", r.Number, r.Kind, r.Made.UTC().Format("2006-01-02 15:04 UTC"))}
		} else if r == h.broken() {
			plan.Notes = []text.Text{text.Sentences(r.progress(), text.Of("Finish it with `doctor %s --apply`.", "请用 `doctor %s --apply` 继续完成。", r.Kind))}
		}
		// The check for later writes comes before anything is stopped.
		notes := func(e entry) bool { return e.Action == nameOf(noteRevision{}) }
		for _, e := range slices.Backward(append(list.Where(left, func(e entry) bool { return !notes(e) }), list.Where(left, notes)...)) {
			if err := plan.reverse(e, choices); err != nil {
				plan.Notes = nil
				return refuse(text.Of("Plan %d cannot be taken back: %v", "无法撤销第 %d 号计划：%v", r.Number, err))
			}
		}
		if why := plan.unsafe(c, plan.Steps); !why.IsZero() {
			plan.Notes = nil
			return refuse(text.Sentences(text.Of("Plan %d cannot be taken back: %v", "无法撤销第 %d 号计划：%v", r.Number, why), plan.afterRefusal(r == h.broken())))
		}
		break
	}
	return plan.seal()
}

// takeBack returns the entries that have begun and are yet to be taken back, and for
// each repair that cannot be, the entry that is why. An entry that cannot be read is among the former.
func (r *record) takeBack() (left, final []entry) {
	kept := map[int]bool{}
	for _, e := range r.Entries {
		if !r.marks[mark{started, e.Index}] || r.marks[mark{undone, e.Index}] || kept[e.Repair] {
			continue
		}
		switch a, err := e.action(); {
		case err == nil && a.spec(e.Host).final:
			final, kept[e.Repair] = append(final, e), true
		case r.copyIsUnneeded(e):
		case err != nil || len(a.spec(e.Host).undo) > 0:
			left = append(left, e)
		}
	}
	return list.Where(left, func(e entry) bool { return !kept[e.Repair] }), final
}

// copyIsUnneeded reports whether the entry kept a copy for a forced start that never came, so that the data is as it was.
func (r *record) copyIsUnneeded(e entry) bool {
	return e.Action == nameOf(keepCopy{}) && !r.startsAMember(e.Repair)
}

// startsAMember reports whether the repair has come as far as that.
func (r *record) startsAMember(repair int) bool {
	return slices.ContainsFunc(r.Entries, func(e entry) bool {
		return e.Repair == repair && e.Action == nameOf(startMember{}) && r.marks[mark{started, e.Index}]
	})
}

// servesUnnoted says so if the plan has put other data into service, and broke off before it could note where that stood.
func (r *record) servesUnnoted(c *facts.Cluster) text.Text {
	for _, note := range list.Where(r.Entries, func(e entry) bool { return e.Action == nameOf(noteRevision{}) && !r.marks[mark{done, e.Index}] }) {
		if h := c.Host(note.Host); r.startsAMember(note.Repair) && !r.has(undoing) && h != nil && h.Etcd.Revision > 1 && !h.Etcd.Data.Unwritten {
			return text.Of("The new etcd on %s is serving, and may have been written to. Finish the repair instead.", "%s 上的新 etcd 已在提供服务，可能已有写入。请改为完成这次修复。", note.Host)
		}
	}
	return text.Text{}
}

func movesData(e entry) bool {
	a, err := e.action()
	return err != nil || a.spec(e.Host).risk == High
}

func (r *record) cannotUndo(e entry) Refusal {
	return Refusal{ID: cmp.Or(e.Cause, string(r.Kind)), Reason: text.Of(
		"Step %d of plan %d (%s on %s) cannot be taken back, and without it the rest of that repair would harm the cluster as it is now. Whatever it moved aside is still there, with .doctor- in its name.",
		"第 %[2]d 号计划的第 %[1]d 步（在 %[4]s 上执行 %[3]s）无法撤销；只撤销该修复的其余部分会损害现在的集群。它移走的内容都还在，名称中带有 .doctor-。", e.Index+1, r.Number, e.Action, e.Host)}
}

// reverse adds the steps that take an entry back.
func (p *Plan) reverse(e entry, choices Choices) error {
	forward, err := e.action()
	if err != nil {
		return err
	}
	actions := forward.spec(e.Host).undo
	e.Reason = text.Of("Take back step %d, which was: %s", "撤销第 %d 步，该步骤原为：%s", e.Index+1, e.Reason)
	for i, a := range actions {
		step, err := p.recorded(e, a, choices)
		if err != nil {
			return err
		}
		if p.record.movesWALNext(e) {
			step.premises, step.Premises = nil, nil // they were judged for the WAL, and the log in place is the old one by now
		}
		// There is no record of an undo but these marks, and so no undoing it.
		step.Reversible, step.Undo, step.marks = false, nil, [2]mark{{undoing, e.Index}}
		if i == len(actions)-1 {
			step.marks[1] = mark{undone, e.Index}
		}
		p.Steps = append(p.Steps, step)
	}
	return nil
}

// movesWALNext reports whether the entry is followed by the move of a WAL that the member keeps apart.
func (r *record) movesWALNext(e entry) bool {
	return e.Action == nameOf(move{}) && slices.ContainsFunc(r.Entries, func(next entry) bool {
		a, _ := next.action() // one that cannot be read is no move
		wal, is := a.(move)
		return is && next.Index == e.Index+1 && next.Host == e.Host && r.marks[mark{done, next.Index}] && path.Base(wal.To) == "wal"
	})
}
