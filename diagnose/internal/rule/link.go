package rule

import (
	"slices"

	"doctor/internal/cause"
)

// link hangs each note under the notes that explain it.
func (ns *Notes) link() {
	for _, n := range ns.All {
		for _, b := range n.blamed {
			for _, parent := range ns.ByHost[b.host] {
				if parent.Has(b.effect) && n.adopt(parent) && n.Severity == Error {
					parent.Severity = Error
				}
			}
		}
	}
	everywhere := map[cause.Effect][]*Note{}
	for _, n := range ns.All {
		for _, l := range n.Needs {
			if _, known := everywhere[l.Effect]; !known && !l.SameHost {
				everywhere[l.Effect] = slices.DeleteFunc(slices.Clone(ns.All), func(other *Note) bool { return !other.Has(l.Effect) })
			}
			candidates := everywhere[l.Effect]
			if l.SameHost {
				candidates = nil
				for _, host := range n.Hosts {
					candidates = append(candidates, ns.ByHost[host]...)
				}
			}
			for _, parent := range candidates {
				if parent.Severity == Error && parent.Has(l.Effect) {
					n.adopt(parent)
				}
			}
		}
	}
}

// adopt refuses a link that would close a circle, which would leave no root.
func (n *Note) adopt(parent *Note) bool {
	if parent.Cause == n.Cause || parent.descendsFrom(n) || slices.Contains(n.Parents, parent) {
		return false
	}
	n.Parents = append(n.Parents, parent)
	return true
}

func (n *Note) descendsFrom(ancestor *Note) bool {
	return slices.ContainsFunc(n.Parents, func(p *Note) bool { return p == ancestor || p.descendsFrom(ancestor) })
}
