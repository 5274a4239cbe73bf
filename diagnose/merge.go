package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
)

// identity is equal for notes that make one finding.
func (n *note) identity() string {
	var parents []string
	for _, parent := range n.parents {
		parents = append(parents, parent.cause.ID)
	}
	slices.Sort(parents)
	return strings.Join(append([]string{n.cause.ID, n.form.Title.EN, n.form.Explanation.EN, n.form.Advice.EN, string(n.severity)}, slices.Compact(parents)...), "\x00")
}

func merge(c *facts.Cluster, all []*note) []Finding {
	var groups [][]*note
	groupOf, byIdentity := map[*note]int{}, map[string]int{}
	for _, n := range all {
		i, ok := byIdentity[n.identity()]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			byIdentity[n.identity()] = i
		}
		groups[i], groupOf[n] = append(groups[i], n), i
	}

	findings, taken := make([]Finding, len(groups)), map[string]int{}
	for i, group := range groups {
		findings[i] = finding(c, group)
		key := keyOf(findings[i])
		if taken[key]++; taken[key] > 1 {
			key = fmt.Sprintf("%s#%d", key, taken[key])
		}
		findings[i].Key = key
	}
	explains := map[string]bool{}
	for _, n := range all {
		for _, parent := range n.parents {
			child, key := &findings[groupOf[n]], findings[groupOf[parent]].Key
			if !slices.Contains(child.CausedBy, key) {
				child.CausedBy, explains[key] = append(child.CausedBy, key), true
			}
		}
	}
	sortFindings(findings, explains)
	return findings
}

var (
	severities  = []Severity{Error, Warning, Info}
	confidences = []Confidence{Certain, Likely, Possible}
)

func sortFindings(findings []Finding, explains map[string]bool) {
	yesFirst := func(a, b bool) int {
		switch {
		case a == b:
			return 0
		case a:
			return -1
		}
		return 1
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(
			yesFirst(a.IsRoot(), b.IsRoot()),
			cmp.Compare(slices.Index(severities, a.Severity), slices.Index(severities, b.Severity)),
			yesFirst(explains[a.Key], explains[b.Key]),
			cmp.Compare(slices.Index(confidences, a.Confidence), slices.Index(confidences, b.Confidence)),
			cause.FamilyOf(a.ID).Compare(cause.FamilyOf(b.ID)),
		)
	})
}

// maxAdded bounds the sentences that hosts add to a shared explanation or advice. The evidence has the rest.
const maxAdded = 3

func finding(c *facts.Cluster, group []*note) Finding {
	first := group[0]
	f := Finding{ID: first.cause.ID, Severity: first.severity, Confidence: Possible, Title: cmp.Or(first.form.Title, first.cause.Title)}
	atFault := map[string]bool{}
	var details, steps []text.Text
	var intents []propose.Intent
	hindersEtcd := false
	for _, n := range group {
		for _, host := range n.hosts {
			atFault[host] = true
		}
		if slices.Index(confidences, n.confidence) < slices.Index(confidences, f.Confidence) {
			f.Confidence = n.confidence
		}
		intents, hindersEtcd = append(intents, n.intents...), hindersEtcd || n.has(cause.EtcdMember) || n.has(cause.EtcdPeers)
		details, steps = append(details, n.details...), append(steps, n.steps...)
		f.Evidence, f.Links = append(f.Evidence, n.evidence...), append(f.Links, n.links...)
	}
	for _, h := range c.Hosts {
		if atFault[h.Name] {
			f.Hosts = append(f.Hosts, h.Name)
		}
	}
	f.Repairs = propose.NewRepairs(intents, hindersEtcd)
	f.Evidence, f.Links = list.Unique(f.Evidence), list.Unique(f.Links)
	f.Explanation = extend(cmp.Or(first.form.Explanation, first.cause.Explanation), details)
	f.Advice = extend(cmp.Or(first.form.Advice, first.cause.Advice), steps)
	return f
}

func extend(base text.Text, added []text.Text) text.Text {
	added = list.Unique(added)
	return text.Sentences(append([]text.Text{base}, added[:min(len(added), maxAdded)]...)...)
}

func keyOf(f Finding) string {
	const maxNamed = 5
	if len(f.Hosts) > maxNamed {
		return fmt.Sprintf("%s@%s+%d", f.ID, f.Hosts[0], len(f.Hosts)-1)
	}
	return f.ID + "@" + strings.Join(f.Hosts, ",")
}
