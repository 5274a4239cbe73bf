package diagnose

import (
	"sync"

	"doctor/diagnose/internal/proof"
	"doctor/diagnose/internal/rule"
	"doctor/internal/facts"
	"doctor/internal/facts/gaps"
	"doctor/internal/facts/machine"
	"doctor/internal/facts/parts"
	"doctor/probes/snapshot"
)

// Diagnose runs every rule over the snapshot.
func Diagnose(s *snapshot.Snapshot) *Report {
	report := diagnose(facts.Read(s), rule.Catalogue)
	report.Interrupted = s.Interrupted
	return report
}

func diagnose(c *facts.Cluster, order []*rule.Rule) *Report {
	// The rules run on one core, so what they ask of every host is parsed beforehand.
	var parsing sync.WaitGroup
	for _, h := range c.Hosts {
		parsing.Go(func() { _, _ = parts.Of(h), machine.Of(h) })
	}
	parsing.Wait()

	ns := rule.Run(c, order)
	for _, h := range c.Examined() {
		if h.Privileged() && len(ns.ByHost[h.Name]) > 0 && len(gaps.Blind(h)) > 0 {
			for _, n := range ns.ByHost[h.Name] {
				n.Likely() // it may rest on a host that was misread
			}
		}
	}

	report := &Report{Cluster: c.Name, Findings: merge(c, ns.All)}
	errorFound, ps := report.HasErrors(), proof.Of(c)
	for _, h := range c.Hosts {
		unknown, incomplete := unanswered(h, ps, errorFound)
		if c.Profile.FindsRoles && h.KubeletConfigured() && len(c.With(rule.ControlPlaneRole)) == 0 {
			unknown, incomplete = append(unknown, Unknown{Host: h.Name, Check: "control plane", Reason: noControlPlane}), true
		}
		report.Unknown = append(report.Unknown, unknown...)
		if !h.Found.Skipped {
			report.Hosts = append(report.Hosts, HostSummary{Name: h.Name, Reachable: h.Examined(), Incomplete: incomplete, Stages: stagesOf(h, ps, ns, errorFound)})
		}
	}
	for _, unknown := range ns.Unknown {
		report.Unknown = append(report.Unknown, Unknown(unknown))
	}
	return report
}
