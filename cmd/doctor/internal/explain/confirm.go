package explain

import (
	"cmp"
	"slices"

	"doctor/diagnose"
	"doctor/internal/runlog"
)

// Confirm weighs the causes that a log offers against a diagnosis of the hosts.
// Those that the hosts show come first, then the hosts' other findings, then the rest of the log's.
func Confirm(logged, examined *diagnose.Report) *diagnose.Report {
	summary, report := *logged.Log, *examined
	summary.Examined, report.Log, report.Findings = true, &summary, nil
	find := func(r *diagnose.Report, id string) int {
		return slices.IndexFunc(r.Findings, func(f diagnose.Finding) bool { return f.ID == id })
	}
	for _, f := range examined.Findings {
		f.Check = runlog.HostsOnly
		if i := find(logged, f.ID); i >= 0 {
			f.Check, f.Evidence = runlog.Confirmed, slices.Concat(f.Evidence, logged.Findings[i].Evidence)
		}
		report.Findings = append(report.Findings, f)
	}
	// A confirmed symptom stays behind the root cause that explains it.
	place := func(f diagnose.Finding) int {
		switch {
		case f.IsRoot() && f.Check == runlog.Confirmed:
			return 0
		case f.Severity == diagnose.Error:
			return 1
		case f.Check == runlog.Confirmed:
			return 2
		}
		return 3
	}
	slices.SortStableFunc(report.Findings, func(a, b diagnose.Finding) int { return cmp.Compare(place(a), place(b)) })

	absent := runlog.NotFound
	if len(examined.Hosts) == 0 || slices.ContainsFunc(examined.Hosts, func(h diagnose.HostSummary) bool { return !h.Reachable || h.Incomplete }) {
		absent = runlog.Unchecked
	}
	for _, f := range logged.Findings {
		if find(examined, f.ID) < 0 {
			f.Check, f.Severity, f.Confidence = absent, diagnose.Info, diagnose.Possible
			report.Findings = append(report.Findings, f)
		}
	}
	return &report
}
