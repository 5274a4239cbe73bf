package plan

import (
	"cmp"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// Undo plans to take back the last applied plan, last step first. A repair that
// has passed a step which cannot be taken back is left whole.
func Undo(s *snapshot.Snapshot, choices Choices) *Plan {
	c := facts.Read(s)
	h := ReadHistory(c)
	plan := &Plan{Kind: record.KindUndo, Cluster: c.Name, Facts: c, Record: &record.Record{}, choices: choices}
	refuse := func(why text.Text) *Plan { return plan.refuseAll("record", why) }
	if !h.Unreadable.IsZero() {
		return refuse(h.Unreadable)
	}
	inLimit := list.Where(facts.Names(c.Hosts), func(host string) bool { return choices.Limit == nil || slices.Contains(choices.Limit, host) })
	if missing := record.Away(c, inLimit); len(missing) > 0 {
		return refuse(text.Of("The last plan may be on record on %s, which cannot be examined as root. If it is not, name the other hosts with --limit.",
			"上一个计划可能记录在 %s 上，但无法以 root 身份检查。如果确定不在那里，请用 --limit 指定其余主机。", text.List(missing)))
	}
	for _, r := range h.Records {
		if why := r.Incomplete(c); !why.IsZero() {
			return refuse(why)
		}
		left, final := r.TakeBack()
		if len(left)+len(final) == 0 {
			if r != h.Broken() {
				continue
			}
			plan.abandon(r)
			return plan.seal()
		}
		// A repair that replaces data guards its own undo with a step that this one may not have reached.
		if why := cmp.Or(r.Outdated(c), r.ServesUnnoted(c)); !why.IsZero() && r.Finished() < r.Total && slices.ContainsFunc(left, record.MovesData) {
			return refuse(text.Of("Plan %d cannot be taken back: %v", "无法撤销第 %d 号计划：%v", r.Number, why))
		}
		plan.Record = r
		for _, e := range final {
			plan.Refused = append(plan.Refused, cannotUndo(r, e))
		}
		if len(left) > 0 {
			plan.Notes = []text.Text{text.Of("This takes back plan %d, a doctor %s of %s.", "这将撤销第 %d 号计划（doctor %s，制定于 %s）。", r.Number, r.Kind, r.Made.UTC().Format("2006-01-02 15:04 UTC"))}
		} else if r == h.Broken() {
			plan.Notes = []text.Text{text.Sentences(r.Progress(), text.Of("Finish it with `doctor %s --apply`.", "请用 `doctor %s --apply` 继续完成。", r.Kind))}
		}
		// The check for later writes comes before anything is stopped.
		notes := func(e record.Entry) bool { return e.Action == action.NameOf(action.NoteRevision{}) }
		for _, e := range slices.Backward(append(list.Where(left, func(e record.Entry) bool { return !notes(e) }), list.Where(left, notes)...)) {
			if err := plan.reverse(e, choices); err != nil {
				plan.Notes = nil
				return refuse(text.Of("Plan %d cannot be taken back: %v", "无法撤销第 %d 号计划：%v", r.Number, err))
			}
		}
		if why := plan.Unsafe(c, plan.Steps); !why.IsZero() {
			plan.Notes = nil
			return refuse(text.Sentences(text.Of("Plan %d cannot be taken back: %v", "无法撤销第 %d 号计划：%v", r.Number, why), plan.AfterRefusal(r == h.Broken())))
		}
		break
	}
	return plan.seal()
}

func cannotUndo(r *record.Record, e record.Entry) Refusal {
	return Refusal{ID: cmp.Or(e.Cause, string(r.Kind)), Reason: text.Of(
		"Step %d of plan %d (%s on %s) cannot be taken back, and without it the rest of that repair would harm the cluster as it is now. Whatever it moved aside is still there, with .doctor- in its name.",
		"第 %[2]d 号计划的第 %[1]d 步（在 %[4]s 上执行 %[3]s）无法撤销；只撤销该修复的其余部分会损害现在的集群。它移走的内容都还在，名称中带有 .doctor-。", e.Index+1, r.Number, e.Action, e.Host)}
}

// reverse adds the steps that take an entry back.
func (p *Plan) reverse(e record.Entry, choices Choices) error {
	forward, err := e.Decode()
	if err != nil {
		return err
	}
	actions := forward.Spec(e.Host).Undo
	e.Reason = text.Of("Take back step %d, which was: %s", "撤销第 %d 步，该步骤原为：%s", e.Index+1, e.Reason)
	for i, a := range actions {
		step, err := p.recorded(e, a, choices)
		if err != nil {
			return err
		}
		if p.Record.MovesWALNext(e) {
			step.Conditions, step.Premises = nil, nil // they were judged for the WAL, and the log in place is the old one by now
		}
		// There is no record of an undo but these marks, and so no undoing it.
		step.Reversible, step.Undo, step.Marks = false, nil, [2]record.Mark{{Event: record.Undoing, Index: e.Index}}
		if i == len(actions)-1 {
			step.Marks[1] = record.Mark{Event: record.Undone, Index: e.Index}
		}
		p.Steps = append(p.Steps, step)
	}
	return nil
}
