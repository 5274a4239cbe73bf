package remediate

import (
	"context"

	"doctor/diagnose"
	"doctor/internal/text"
	"doctor/internal/transport"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/apply"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// Fix plans the repair of what the report found in the snapshot. If an earlier
// plan broke off, it returns the rest of that instead. It fails only on choices that make no sense.
func Fix(s *snapshot.Snapshot, report *diagnose.Report, choices Choices) (*Plan, error) {
	return published(plan.Fix(s, report, plan.Choices(choices)))
}

// Cleanup plans to return the hosts to a state in which the installer can start afresh. If an
// earlier cleanup broke off, it returns the rest of that. It fails only on choices that make no sense.
func Cleanup(s *snapshot.Snapshot, choices Choices) (*Plan, error) {
	return published(plan.Cleanup(s, plan.Choices(choices)))
}

// Undo plans to take back the last applied plan, last step first. A repair that
// has passed a step which cannot be taken back is left whole.
func Undo(s *snapshot.Snapshot, choices Choices) *Plan {
	p, _ := published(plan.Undo(s, plan.Choices(choices)), nil)
	return p
}

// Unfinished says where the last plan, or its undo, broke off, or nothing if it did not.
func Unfinished(s *snapshot.Snapshot) text.Text { return plan.Unfinished(s) }

// Reseal fixes the records in rewritten, a copy of original with names or secrets replaced.
func Reseal(original, rewritten *snapshot.Snapshot) { record.Reseal(original, rewritten) }

// Is reports whether this is the plan that was shown with the digest, or the rest of it.
func (p *Plan) Is(digest string) bool { return digest == p.Digest || p.Resumed && p.decided.Is(digest) }

// Apply carries the plan out, and stops at the first step that is refused or fails.
// However it ends, the record on the hosts tells the next plan where things stand.
// progress hears of each step, by its index in Steps, when it begins and when it has been verified.
func (p *Plan) Apply(ctx context.Context, connector transport.Connector, progress func(step int, finished bool)) error {
	if len(p.Steps) == 0 {
		return nil
	}
	return apply.Through(ctx, p.decided, apply.Network(p.decided.Facts, connector), progress)
}
