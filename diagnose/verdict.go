package diagnose

import (
	"slices"

	"doctor/internal/runlog"
)

// Verdict is what a report comes to. Its first line, its JSON and the exit code all tell this one value.
type Verdict string

// The verdicts. Only the first three give exit code 0.
const (
	// Healthy is for a cluster in which every stage is proven.
	Healthy Verdict = "healthy"
	// Unfinished is for one with no error, and stages that the installer has yet to reach.
	Unfinished Verdict = "unfinished"
	// Unproven is for one with no error in a look that was not meant to prove it all: hosts were left out, or the snapshot is older than a probe.
	Unproven Verdict = "unproven"
	// NotReady is for one in which something is still starting, or that was awaited and is unfinished.
	NotReady Verdict = "not-ready"
	// Incomplete is for a look in which an error could hide.
	Incomplete Verdict = "incomplete"
	// Broken is for a cluster with an error.
	Broken Verdict = "broken"
)

// Verdict returns the worst that the report shows.
func (r *Report) Verdict() Verdict {
	has := func(progress Progress) bool {
		return slices.ContainsFunc(r.Hosts, func(h HostSummary) bool {
			return slices.ContainsFunc(Stages(), func(s Stage) bool { return h.Stages[s] == progress })
		})
	}
	switch {
	case slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == Error }) || has(Failed) || r.Log != nil && r.Log.Outcome != runlog.Succeeded:
		return Broken
	case r.Interrupted || slices.ContainsFunc(r.Hosts, func(h HostSummary) bool { return !h.Reachable || h.Incomplete }):
		return Incomplete
	case has(Starting) || r.Awaited && has(Pending):
		return NotReady
	case has(Pending):
		return Unfinished
	case has(NotKnown) || slices.ContainsFunc(r.Unknown, func(u Unknown) bool { return u.Check == wholeHost }):
		return Unproven
	}
	return Healthy
}

// HasErrors reports whether an error was found, a host could not be examined, something does not work yet, or the log shows no success.
func (r *Report) HasErrors() bool {
	return slices.Contains([]Verdict{Broken, Incomplete, NotReady}, r.Verdict())
}
