package diagnose

import (
	"slices"
	"strings"

	"doctor/internal/facts"
)

// engine runs each rule once, after those that it declares. A rule sees no other rule's notes, so their order cannot matter.
type engine struct {
	cluster *facts.Cluster
	written map[*cause]*notes
}

// runRules returns the notes of all rules, in the catalogue's order, whatever the order in which they are run.
func runRules(c *facts.Cluster, order []*cause) *notes {
	e := engine{c, map[*cause]*notes{}}
	for _, rule := range order {
		e.run(rule)
	}
	return e.gather(slices.Concat(where(catalogue, func(c *cause) bool { return !c.late }), where(catalogue, func(c *cause) bool { return c.late })))
}

// run returns what the rule itself has written.
func (e engine) run(rule *cause) *notes {
	if e.written[rule] == nil {
		ns := e.gather(rule.prerequisites())
		before := len(ns.all)
		ns.current, ns.unknown = rule, nil
		rule.check(e.cluster, ns)
		e.written[rule] = &notes{all: ns.all[before:], unknown: ns.unknown}
	}
	return e.written[rule]
}

func (e engine) gather(rules []*cause) *notes {
	ns := &notes{byHost: map[string][]*note{}}
	for _, rule := range rules {
		written := e.run(rule)
		for _, n := range written.all {
			ns.add(n)
		}
		ns.unknown = append(ns.unknown, written.unknown...)
	}
	return ns
}

func (c *cause) prerequisites() []*cause {
	if !c.late && c.after == nil {
		return nil
	}
	return where(catalogue, func(other *cause) bool {
		family, _, _ := strings.Cut(other.id, ".")
		return slices.Contains(c.after, other.id) || !other.late && (c.late || slices.Contains(c.after, family))
	})
}
