package render

import (
	"cmp"
	"slices"

	"doctor/diagnose"
	"doctor/internal/text"
)

const (
	evidenceIndent = 4
	rowsPerFact    = 4
)

// fact is one piece of evidence, and every host that showed it.
type fact struct {
	hosts, text string
	rank        int // how many facts from the same source come before it
	rows        []string
}

// evidence writes up to budget rows. Every source is heard once before any is
// heard twice, so that a thousand journals do not crowd out the one setting.
func (p reportPage) evidence(evidence []diagnose.Evidence, budget int) {
	facts := p.merge(evidence)
	byRank := slices.Clone(facts)
	slices.SortStableFunc(byRank, func(a, b *fact) int { return cmp.Compare(a.rank, b.rank) })
	byRank = byRank[:min(len(byRank), budget)]

	column := 0 // longer lists of hosts get a line of their own
	for _, f := range byRank {
		if f.hosts != "" && width(f.hosts) <= p.Width/4 {
			column = max(column, width(f.hosts)+columnGap)
		}
	}
	column = max(column, 2)
	room := p.Width - evidenceIndent - column
	hidden := len(facts)
	for _, f := range byRank {
		rows := wrap(clip(f.text, rowsPerFact*room), room)
		cost := len(rows)
		if width(f.hosts) >= column {
			cost++
		}
		if cost <= budget || hidden == len(facts) {
			f.rows, budget, hidden = rows, budget-cost, hidden-1
		}
	}

	for _, f := range facts {
		for i, row := range f.rows {
			switch {
			case i > 0:
				p.line(gap(evidenceIndent+column), piece{plain, row})
			case width(f.hosts) >= column:
				p.paragraph(evidenceIndent, piece{cyan, f.hosts})
				p.line(gap(evidenceIndent+column), piece{plain, row})
			default:
				p.line(gap(evidenceIndent), piece{cyan, f.hosts}, gap(column-width(f.hosts)), piece{plain, row})
			}
		}
	}
	if hidden > 0 {
		p.paragraph(evidenceIndent, piece{faint, p.say(moreInJSON(hidden))})
	}
}

// merge makes one fact of the identical lines that several hosts showed.
func (p reportPage) merge(evidence []diagnose.Evidence) []*fact {
	var facts []*fact
	heard := map[string]int{}
	for _, group := range groupBy(evidence, func(e diagnose.Evidence) diagnose.Evidence { e.Host = ""; return e }) {
		source, said := group[0].Source, group[0].Text
		if source != "" {
			said = text.Of("%s: %s", "%s：%s", source, said)
		}
		hosts := hostsOf(group, func(e diagnose.Evidence) string { return e.Host })
		facts = append(facts, &fact{hosts: p.say(hosts), text: p.oneLine(said), rank: heard[source]})
		heard[source]++
	}
	return facts
}
