package anonymize

import (
	"fmt"
	"slices"

	"doctor/diagnose"
)

// Outline returns the report without any name or wording: its findings, their causes and the
// hosts' stages, with each host known by its place. Two diagnoses are the same if their outlines are.
func Outline(r *diagnose.Report) []string {
	place, id := map[string]int{}, map[string]string{}
	var lines []string
	for i, host := range r.Hosts {
		place[host.Name] = i
		lines = append(lines, fmt.Sprint("host ", i, host.Reachable, host.Stages))
	}
	for _, f := range r.Findings {
		id[f.Key] = f.ID
	}
	for _, f := range r.Findings {
		var hosts []int
		var causes []string
		for _, host := range f.Hosts {
			hosts = append(hosts, place[host])
		}
		for _, key := range f.CausedBy {
			causes = append(causes, id[key])
		}
		slices.Sort(hosts)
		slices.Sort(causes)
		lines = append(lines, fmt.Sprintln(f.ID, f.Severity, f.Confidence, hosts, causes))
	}
	slices.Sort(lines)
	return append(lines, fmt.Sprint(len(r.Unknown), " unknown"))
}
