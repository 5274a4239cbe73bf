package diagnose

import (
	"slices"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/text"
)

// rule tells whether a cause is there, and how it stands to other causes.
type rule struct {
	cause *cause.Cause

	// breaks is what the fault stops from working. follows is what, when broken or found, explains this fault.
	breaks  []cause.Effect
	follows []link

	// after and afterFamilies are the causes whose notes the rule may read. A late
	// rule may also read those of every rule that is not late. It sees no others.
	after         []*cause.Cause
	afterFamilies []cause.Family
	late          bool
	check         func(*facts.Cluster, *notes)
}

// link names what can explain a finding, and where it must be found to do so.
type link struct {
	effect   cause.Effect
	sameHost bool
}

func onSameHost(e cause.Effect) link { return link{effect: e, sameHost: true} }
func anywhere(e cause.Effect) link   { return link{effect: e} }

// catalogue holds every rule, in the order of the causes.
var catalogue []*rule

func register(r rule) *rule {
	catalogue = append(catalogue, &r)
	slices.SortFunc(catalogue, func(a, b *rule) int { return cause.Compare(a.cause, b.cause) })
	return &r
}

// Description is a cause as it reads without any host's evidence.
type Description struct {
	ID                         string
	Title, Explanation, Advice text.Text
}

// Causes describes every cause that Diagnose can name.
func Causes() []Description {
	var descriptions []Description
	for _, c := range cause.All() {
		descriptions = append(descriptions, Description{ID: c.ID, Title: c.Title, Explanation: c.Explanation, Advice: c.Advice})
	}
	return descriptions
}
