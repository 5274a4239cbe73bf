package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/text"
)

// cause is one thing that can be wrong: how to tell, how to say it, and how it
// stands to other causes. Registering one is all it takes to add it.
type cause struct {
	id string
	wording

	// breaks is what the fault stops from working. follows is what, when broken
	// or found, explains this fault. A cause's ID is an effect too.
	breaks  []effect
	follows []link

	// after names the causes, or whole families, whose notes the rule may read. A late
	// rule may also read those of every rule that is not late. It sees no others.
	after []string
	late  bool
	check func(*facts.Cluster, *notes)
}

// wording is what a person reads about a cause, or about one form of it.
type wording struct{ title, explanation, advice text.Text }

// effect is something that a fault breaks.
type effect string

const (
	etcdMember  effect = "an etcd member cannot run"
	etcdPeers   effect = "etcd members cannot talk"
	etcdService effect = "etcd does not serve the control plane"

	imagePulls       effect = "images cannot be pulled"
	containerRuntime effect = "the container runtime does not serve the kubelet"
	kubeletRuns      effect = "the kubelet cannot run"
	podsStart        effect = "the kubelet runs, but pods do not start or stay up"
	apiServer        effect = "the host's API server cannot run"
	apiAccess        effect = "the host cannot use an API server that runs"
)

// link names what can explain a finding, and where it must be found to do so.
type link struct {
	effect   effect
	sameHost bool
}

func onSameHost(e effect) link { return link{effect: e, sameHost: true} }
func anywhere(e effect) link   { return link{effect: e} }

// families is the order of an install. Of two equally certain faults, the one
// that stops it sooner is shown first. SSH comes last: it hinders doctor, not the cluster.
var families = []string{"inventory", "host", "net", "time", "pki", "etcd", "runtime", "image", "kubelet", "apiserver", "join", "leftover", "installer", "ssh"}

func familyRank(id string) int {
	family, _, _ := strings.Cut(id, ".")
	return slices.Index(families, family)
}

// catalogue holds every cause, by family and then by ID.
var catalogue []*cause

func register(c cause) *cause {
	catalogue = append(catalogue, &c)
	slices.SortFunc(catalogue, func(a, b *cause) int {
		return cmp.Or(cmp.Compare(familyRank(a.id), familyRank(b.id)), cmp.Compare(a.id, b.id))
	})
	return &c
}

// Description is a cause as it reads without any host's evidence.
type Description struct {
	ID                         string
	Title, Explanation, Advice text.Text
}

// Causes describes every cause that Diagnose can name.
func Causes() []Description {
	descriptions := make([]Description, len(catalogue))
	for i, c := range catalogue {
		descriptions[i] = Description{ID: c.id, Title: c.title, Explanation: c.explanation, Advice: c.advice}
	}
	return descriptions
}
