package diagnose

import (
	"slices"
	"sync"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/gaps"
	"doctor/internal/facts/machine"
	"doctor/internal/facts/node"
	"doctor/probes/snapshot"
)

// Diagnose runs every rule over the snapshot.
func Diagnose(s *snapshot.Snapshot) *Report { return diagnose(facts.Read(s), catalogue) }

func diagnose(c *facts.Cluster, order []*rule) *Report {
	// The rules run on one core, so what they ask of every host is parsed beforehand.
	var parsing sync.WaitGroup
	for _, h := range c.Hosts {
		parsing.Go(func() { _, _ = node.Of(h), machine.Of(h) })
	}
	parsing.Wait()

	ns := runRules(c, order)
	ns.link()
	for _, h := range c.Examined() {
		if h.Privileged() && len(ns.byHost[h.Name]) > 0 && len(gaps.Blind(h)) > 0 {
			for _, n := range ns.byHost[h.Name] {
				n.likely() // it may rest on a host that was misread
			}
		}
	}

	report := &Report{Cluster: c.Name, Findings: merge(c, ns.all)}
	errorFound := report.HasErrors()
	for _, h := range c.Hosts {
		unknown, incomplete := unanswered(h, errorFound)
		report.Unknown = append(report.Unknown, unknown...)
		if !h.Found.Skipped {
			report.Hosts = append(report.Hosts, HostSummary{Name: h.Name, Reachable: h.Examined(), Incomplete: incomplete, Stages: stagesOf(h, ns)})
		}
	}
	report.Unknown = append(report.Unknown, ns.unknown...)
	return report
}

// link hangs each note under the notes that explain it.
func (ns *notes) link() {
	for _, n := range ns.all {
		for _, b := range n.blamed {
			for _, parent := range ns.byHost[b.host] {
				if parent.has(b.effect) && n.adopt(parent) && n.severity == Error {
					parent.severity = Error
				}
			}
		}
	}
	everywhere := map[cause.Effect][]*note{}
	for _, n := range ns.all {
		for _, l := range n.needs {
			if _, known := everywhere[l.effect]; !known && !l.sameHost {
				everywhere[l.effect] = slices.DeleteFunc(slices.Clone(ns.all), func(other *note) bool { return !other.has(l.effect) })
			}
			candidates := everywhere[l.effect]
			if l.sameHost {
				candidates = nil
				for _, host := range n.hosts {
					candidates = append(candidates, ns.byHost[host]...)
				}
			}
			for _, parent := range candidates {
				if parent.severity == Error && parent.has(l.effect) {
					n.adopt(parent)
				}
			}
		}
	}
}

// adopt refuses a link that would close a circle, which would leave no root.
func (n *note) adopt(parent *note) bool {
	if parent.cause == n.cause || parent.descendsFrom(n) || slices.Contains(n.parents, parent) {
		return false
	}
	n.parents = append(n.parents, parent)
	return true
}

func (n *note) descendsFrom(ancestor *note) bool {
	return slices.ContainsFunc(n.parents, func(p *note) bool { return p == ancestor || p.descendsFrom(ancestor) })
}
