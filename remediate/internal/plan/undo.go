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
	if missing := record.Unreachable(c, inLimit); len(missing) > 0 {
		return refuse(msgRecordUnseen.With(text.List(missing)))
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
			return refuse(msgCannotUndoPlan.With(r.Number, why))
		}
		plan.Record = r
		for _, e := range final {
			plan.Refused = append(plan.Refused, cannotUndo(r, e))
		}
		if len(left) > 0 {
			plan.Notes = []text.Text{msgUndoesPlan.With(r.Number, r.Kind, r.Made.UTC().Format("2006-01-02 15:04 UTC"))}
		} else if r == h.Broken() {
			plan.Notes = []text.Text{text.Sentences(r.Progress(), msgFinish.With(r.Kind))}
		}
		// The check for later writes comes before anything is stopped.
		notes := func(e record.Entry) bool { return e.Action == action.NameOf(action.NoteRevision{}) }
		for _, e := range slices.Backward(append(list.Where(left, func(e record.Entry) bool { return !notes(e) }), list.Where(left, notes)...)) {
			if err := plan.reverse(e, choices); err != nil {
				plan.Notes = nil
				return refuse(msgCannotUndoPlan.With(r.Number, err))
			}
		}
		if why := plan.Unsafe(c, plan.Steps); !why.IsZero() {
			plan.Notes = nil
			return refuse(text.Sentences(msgCannotUndoPlan.With(r.Number, why), plan.AfterRefusal(r == h.Broken())))
		}
		break
	}
	return plan.seal()
}

func cannotUndo(r *record.Record, e record.Entry) Refusal {
	return Refusal{ID: cmp.Or(e.Cause, string(r.Kind)), Reason: msgCannotUndoStep.With(e.Index+1, r.Number, e.Action, e.Host)}
}

// reverse adds the steps that take an entry back.
func (p *Plan) reverse(e record.Entry, choices Choices) error {
	forward, err := e.Decode()
	if err != nil {
		return err
	}
	actions := forward.Spec(e.Host).Undo
	e.Reason = msgUndoStep.With(e.Index+1, e.Reason)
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
