package diagnose

import (
	"slices"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/internal/text"
)

// note is one sighting of a cause, mostly on one host. Notes that say the same
// and follow from the same causes are merged into one finding.
type note struct {
	cause      *cause.Cause
	form       cause.Wording // what differs from the cause's own wording
	hosts      []string
	severity   Severity
	confidence Confidence
	details    []text.Text // added to the explanation
	steps      []text.Text // added to the advice
	evidence   []Evidence
	links      []Link
	breaks     []cause.Effect
	intents    []propose.Intent

	// needs are the links that its rule follows, and those that hold only for this sighting.
	needs   []link
	blamed  []blame
	parents []*note
}

// blame is a link that a rule draws from its own evidence.
type blame struct {
	effect cause.Effect
	host   string
}

// notes is where a rule writes what it sees. It starts with the notes of the rule's prerequisites.
type notes struct {
	current *rule
	all     []*note
	byHost  map[string][]*note
	unknown []Unknown
}

// on notes the cause on the hosts, as a certain error until told otherwise.
func (ns *notes) on(hosts ...*facts.Host) *note {
	n := &note{cause: ns.current.cause, needs: slices.Clone(ns.current.follows), hosts: facts.Names(hosts), severity: Error, confidence: Certain, breaks: ns.current.breaks}
	ns.add(n)
	return n
}

func (ns *notes) add(n *note) {
	ns.all = append(ns.all, n)
	for _, host := range n.hosts {
		ns.byHost[host] = append(ns.byHost[host], n)
	}
}

// couldNotTell records that the cause could be neither found nor ruled out.
func (ns *notes) couldNotTell(h *facts.Host, why text.Text) {
	ns.unknown = append(ns.unknown, Unknown{Host: h.Name, Check: ns.current.cause.ID, Reason: why})
}

// found reports whether an error with any of the effects has been noted on the host; on any host, if h is nil.
func (ns *notes) found(h *facts.Host, effects ...cause.Effect) bool {
	candidates := ns.all
	if h != nil {
		candidates = ns.byHost[h.Name]
	}
	return slices.ContainsFunc(candidates, func(n *note) bool { return n.severity == Error && slices.ContainsFunc(effects, n.has) })
}

func (n *note) has(e cause.Effect) bool {
	return e == n.cause || slices.Contains(n.breaks, e)
}

// as words the note as one form of its cause.
func (n *note) as(form cause.Wording) *note {
	n.form = form
	return n
}

func (n *note) warning() *note { return n.warningIf(true) }

func (n *note) warningIf(harmless bool) *note {
	if harmless {
		n.severity = Warning
	}
	return n
}

func (n *note) likely() *note { return n.likelyIf(true) }

func (n *note) likelyIf(inferred bool) *note {
	if inferred && n.confidence == Certain {
		n.confidence = Likely
	}
	return n
}

func (n *note) possible() *note {
	n.confidence = Possible
	return n
}

// breaking replaces the cause's effects, for a sighting that does more or less harm than usual.
func (n *note) breaking(effects ...cause.Effect) *note {
	n.breaks = effects
	return n
}

// after hangs the note under whatever has the effect on those hosts. A warning that has caused an error becomes one.
func (n *note) after(e cause.Effect, hosts ...*facts.Host) *note {
	for _, h := range hosts {
		n.blamed = append(n.blamed, blame{e, h.Name})
	}
	return n
}

func (n *note) explain(detail text.Text) *note {
	n.details = append(n.details, detail)
	return n
}

func (n *note) advise(step text.Text) *note {
	n.steps = append(n.steps, step)
	return n
}

// saw adds evidence from a host, or from the bastion if h is nil.
func (n *note) saw(h *facts.Host, source string, what text.Text) *note {
	evidence := Evidence{Source: source, Text: what}
	if h != nil {
		evidence.Host = h.Name
	}
	n.evidence = append(n.evidence, evidence)
	return n
}

// quote adds evidence in the host's own words, if there are any.
func (n *note) quote(h *facts.Host, source, words string) *note {
	if words == "" {
		return n
	}
	return n.saw(h, source, text.Raw(words))
}

func (n *note) setting(h *facts.Host, s component.Setting) *note { return n.quote(h, s.Source, s.Text) }

// logged quotes the last of the lines that is of that class, if one is.
func (n *note) logged(h *facts.Host, source string, lines component.Lines, class signature.Phrases) *note {
	line, _ := lines.Saying(class)
	return n.quote(h, source, line.Gist())
}

// repair proposes repairs for the note.
func (n *note) repair(intents ...propose.Intent) *note {
	n.intents = append(n.intents, intents...)
	return n
}

// breakingOnly gives the notes that a rule makes one effect in place of their cause's.
func (ns *notes) breakingOnly(e cause.Effect, check func()) {
	before := len(ns.all)
	check()
	for _, n := range ns.all[before:] {
		n.breaking(e)
	}
}

// info makes the note a remark, which is neither a fault nor a risk that needs acting on.
func (n *note) info() *note {
	n.severity = Info
	return n
}
