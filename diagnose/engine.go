package diagnose

import (
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
)

// engine runs each rule once, after those that it declares. A rule sees no other rule's notes, so their order cannot matter.
type engine struct {
	cluster *facts.Cluster
	written map[*rule]*notes
}

// runRules returns the notes of all rules, in the catalogue's order, whatever the order in which they are run.
func runRules(c *facts.Cluster, order []*rule) *notes {
	e := engine{c, map[*rule]*notes{}}
	for _, r := range order {
		e.run(r)
	}
	return e.gather(slices.Concat(list.Where(catalogue, func(c *rule) bool { return !c.late }), list.Where(catalogue, func(c *rule) bool { return c.late })))
}

// run returns what the rule itself has written.
func (e engine) run(r *rule) *notes {
	if e.written[r] == nil {
		ns := e.gather(r.prerequisites())
		before := len(ns.all)
		ns.current, ns.unknown = r, nil
		r.check(e.cluster, ns)
		e.written[r] = &notes{all: ns.all[before:], unknown: ns.unknown}
	}
	return e.written[r]
}

func (e engine) gather(rules []*rule) *notes {
	ns := &notes{byHost: map[string][]*note{}}
	for _, r := range rules {
		written := e.run(r)
		for _, n := range written.all {
			ns.add(n)
		}
		ns.unknown = append(ns.unknown, written.unknown...)
	}
	return ns
}

func (r *rule) prerequisites() []*rule {
	return list.Where(catalogue, func(other *rule) bool {
		return slices.Contains(r.after, other.cause) || !other.late && (r.late || slices.Contains(r.afterFamilies, other.cause.Family()))
	})
}
