package workflow

import (
	"slices"

	"doctor/cmd/doctor/internal/anonymize"
	"doctor/internal/installer"
	"doctor/internal/redact"
	"doctor/probes/snapshot"
	"doctor/remediate"
)

// redacted masks a snapshot once more: a file may come from an older doctor or an
// editor, and the inventory's own texts, such as a registry's URL, pass no probe.
func redacted(s *snapshot.Snapshot) *snapshot.Snapshot {
	masked := redact.All(s)
	remediate.Reseal(s, masked)
	return masked
}

// PlanForPage returns what fix would do, less the refusals that only repeat a finding's advice.
// It is nil if that leaves nothing, or if there is no snapshot of the whole cluster.
func (d Diagnosis) PlanForPage() *remediate.Plan {
	if d.Snapshot == nil || installer.Flags(&d.Snapshot.Cluster) == nil ||
		slices.ContainsFunc(d.Snapshot.Hosts, func(h snapshot.Host) bool { return h.Skipped }) {
		return nil
	}
	plan, err := d.Plan(remediate.KindFix, remediate.Choices{})
	if err != nil {
		return nil
	}
	if plan.Refused = Withheld(plan, nil); len(plan.Steps)+len(plan.Refused) == 0 {
		return nil
	}
	return plan
}

// Anonymized returns the diagnosis of the anonymous snapshot, and whether it is the same diagnosis.
func (d Diagnosis) Anonymized(a *anonymize.Anonymizer) (anonymous Diagnosis, same bool) {
	masked := redacted(d.Snapshot)
	s := a.Snapshot(masked)
	remediate.Reseal(masked, s)
	anonymous = diagnosisOf(s)
	return anonymous, slices.Equal(anonymize.Outline(anonymous.Report), anonymize.Outline(d.Report))
}
