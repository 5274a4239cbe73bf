package remediate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"doctor/diagnose"
	"doctor/internal/list"
	"doctor/remediate/internal/apply"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// How the simulation runs doctor: the real planners, and the real apply.

// simCommand is a command line.
type simCommand struct {
	kind    record.Kind
	choices plan.Choices
	// agrees is set for a user who adds the token that doctor asks for.
	agrees bool
}

// simCue is events, and when they happen in a run.
type simCue struct {
	// before returns the index of the step that they precede, or atThePrompt.
	before func(steps []plan.Step) int
	events []simEvent
}

const atThePrompt = -1

func whileAsking(events ...simEvent) simCue {
	return simCue{func([]plan.Step) int { return atThePrompt }, events}
}

// beforeStep takes the first step that begins so, as in "stop-etcd@node2". A plan without one never gets the events.
func beforeStep(name string, events ...simEvent) simCue {
	return simCue{func(steps []plan.Step) int {
		if i := slices.IndexFunc(steps, func(s plan.Step) bool { return strings.HasPrefix(s.Action+"@"+s.Host, name) }); i >= 0 {
			return i
		}
		return len(steps)
	}, events}
}

type simRun struct {
	plan    *plan.Plan
	err     error
	at      int
	consent simConsent

	acting, killed, doomed bool
	stoppedHealthy         []*simData
}

func (r *simRun) step() *plan.Step {
	if r.at == atThePrompt {
		return nil
	}
	return &r.plan.Steps[r.at]
}

func (r *simRun) outcome() string {
	switch {
	case len(r.plan.Steps) == 0 && slices.ContainsFunc(r.plan.Refused, func(r plan.Refusal) bool { return !r.Advice }):
		return "is refused"
	case len(r.plan.Steps) == 0:
		return "has nothing to do"
	case r.err == nil && r.plan.Resumed:
		return "is resumed to its end"
	case r.err == nil:
		return "ends"
	case r.killed:
		return "is killed"
	}
	return "stops"
}

func (w *simWorld) then(events ...simEvent) *simWorld {
	for _, e := range events {
		e.happen(w)
	}
	return w
}

func (w *simWorld) planFor(c simCommand) (*plan.Plan, error) {
	s := w.examine(nil, false)
	switch c.kind {
	case record.KindCleanup:
		return plan.Cleanup(s, c.choices)
	case record.KindUndo:
		return plan.Undo(s, c.choices), nil
	default:
		return plan.Fix(s, diagnose.Diagnose(s), c.choices)
	}
}

// doctor plans and applies.
func (w *simWorld) doctor(c simCommand, cues ...simCue) *simRun {
	made, err := w.planFor(c)
	if err == nil && c.agrees && made.DestroyToken != "" {
		c.choices.DestroyToken = made.DestroyToken
		made, err = w.planFor(c)
	}
	if err != nil {
		made = &plan.Plan{Kind: c.kind, Refused: []plan.Refusal{{ID: err.Error()}}}
	}
	r := &simRun{plan: made, at: atThePrompt, consent: w.consentOf(c.choices)}
	w.run, w.last = r, c
	w.tell("doctor %s %+v: %d steps, resumed: %t", c.kind, c.choices, len(made.Steps), made.Resumed)
	for _, refusal := range list.Where(made.Refused, func(r plan.Refusal) bool { return !r.Advice }) {
		w.tell("    refuses %s: %s", refusal.ID, refusal.Reason.EN)
	}
	cue := func() {
		for _, cue := range cues {
			if cue.before(made.Steps) == r.at {
				w.then(cue.events...)
			}
		}
	}
	if len(made.Steps) > 0 {
		cue()
		if _, known := w.recorded[made.Record.Seal]; !known {
			w.recorded[made.Record.Seal] = w.moment()
		}
		r.err = apply.Through(context.Background(), made, w, func(step int, finished bool) {
			if finished {
				w.seen[made.Steps[step].Action]++
				return
			}
			r.at = step
			cue()
			w.tell("    %d. %s@%s", step+1, made.Steps[step].Action, made.Steps[step].Host)
		})
	}
	w.run = nil
	w.seen[fmt.Sprint(c.kind, " ", r.outcome())]++
	w.tell("    it %s (%v): %s", r.outcome(), r.err, w.String())
	return r
}

// verdict is empty if no law was broken.
func (w *simWorld) verdict() string {
	if len(w.violations) == 0 {
		return ""
	}
	return fmt.Sprintf("broken: %s: %s\n%s", w.violations[0].law, w.violations[0].detail, strings.Join(w.story, "\n"))
}
