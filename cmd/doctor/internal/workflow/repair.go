package workflow

import (
	"context"
	"slices"
	"time"

	"doctor/diagnose"
	"doctor/internal/text"
	"doctor/probes"
	"doctor/remediate"
)

// ExamineForRepair is Examine with the slower probes that a plan needs. backup is what --restore names, if anything.
func (s *Session) ExamineForRepair(ctx context.Context, timeout time.Duration, backup string, hostDone func(name string)) Diagnosis {
	return s.examine(ctx, probes.Options{Timeout: timeout, OnHostDone: hostDone, ForRepair: true, Backup: backup})
}

// Plan says what fix, cleanup or undo would do.
func (d Diagnosis) Plan(kind remediate.Kind, choices remediate.Choices) (*remediate.Plan, error) {
	plan, err := d.plan(kind, choices)
	if err == nil && d.Snapshot.Anonymized && len(plan.Steps) > 0 {
		plan.Notes = append(plan.Notes, text.Of(
			"The names and addresses in this plan are stand-ins, so do not run its commands. Without --anonymize, doctor shows the real ones.",
			"此计划中的名称和地址均为化名，请勿直接执行其中的命令。不加 --anonymize 即可看到真实的命令。"))
	}
	return plan, err
}

func (d Diagnosis) plan(kind remediate.Kind, choices remediate.Choices) (*remediate.Plan, error) {
	switch kind {
	case remediate.KindCleanup:
		return remediate.Cleanup(d.Snapshot, choices)
	case remediate.KindUndo:
		return remediate.Undo(d.Snapshot, choices), nil
	default:
		return remediate.Fix(d.Snapshot, d.Report, choices)
	}
}

// Apply carries a plan out, and returns how many of its steps were done.
func (s *Session) Apply(ctx context.Context, plan *remediate.Plan, begin func(step int)) (done int, err error) {
	err = plan.Apply(ctx, s.dialer, func(step int, finished bool) {
		if finished {
			done++
		} else {
			begin(step)
		}
	})
	return done, err
}

// Repairable reports whether fix has steps to offer, or a refusal that the user can act on.
func (d Diagnosis) Repairable() bool {
	plan, err := d.Plan(remediate.KindFix, remediate.Choices{})
	return err == nil && len(plan.Steps)+len(Withheld(plan, nil)) > 0
}

// Withheld returns the repairs that the plan refuses for safety's sake. after is the diagnosis
// made once its steps were applied, if they were: a fault that went with another needs no repair.
func Withheld(plan *remediate.Plan, after *diagnose.Report) []remediate.Refusal {
	return slices.DeleteFunc(slices.Clone(plan.Refused), func(r remediate.Refusal) bool {
		gone := plan.Kind == remediate.KindFix && after != nil && !after.HasErrors() &&
			!slices.ContainsFunc(after.Findings, func(f diagnose.Finding) bool { return f.ID == r.ID })
		return r.Advice || gone
	})
}
