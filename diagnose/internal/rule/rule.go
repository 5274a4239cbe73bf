// Package rule is the engine: it runs each rule after those that it declares, and hangs symptoms under their causes.
package rule

import (
	"regexp"
	"slices"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/signature"
)

// Rule tells whether a cause is there, and how it stands to other causes.
type Rule struct {
	Cause *cause.Cause
	// Says are phrases that always mean the cause. They join the table of signatures, so explain knows them.
	Says signature.Phrases

	// Breaks is what the fault stops from working. Follows is what, when broken or found, explains this fault.
	Breaks  []cause.Effect
	Follows []Need

	// After and AfterFamilies are the causes whose notes the rule may read. A late
	// rule may also read those of every rule that is not late, and the last rule those of all. It sees no others.
	After         []*cause.Cause
	AfterFamilies []cause.Family
	Late, Last    bool
	Check         func(*facts.Cluster, *Notes)
}

// Need names what can explain a finding, and where it must be found to do so.
type Need struct {
	Effect   cause.Effect
	SameHost bool
}

func OnSameHost(e cause.Effect) Need { return Need{Effect: e, SameHost: true} }

func Anywhere(e cause.Effect) Need { return Need{Effect: e} }

// Catalogue holds every rule, in the order of the causes.
var Catalogue []*Rule

func Register(r Rule) *Rule {
	if r.Says != "" {
		signature.Pins(r.Cause, r.Says)
	}
	Catalogue = append(Catalogue, &r)
	slices.SortFunc(Catalogue, func(a, b *Rule) int { return cause.Compare(a.Cause, b.Cause) })
	return &r
}

var OptionWords = regexp.MustCompile(`[-\w]+`)
