package containers

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/probes/snapshot"
)

// shortage is the images that a runtime needs and lacks, and the pull that shows that it cannot get them.
type shortage struct {
	runtime *node.Runtime
	images  []node.Image
	sandbox component.Setting // set if the sandbox image is among them
	failure node.PullFailure
	// vital is unset if only add-ons lack their images, on a node that works without them.
	vital bool
	// ahead is set if the installer has stopped at a pull of its own, and first if the host has none of the cluster's images yet.
	ahead, first bool
}

func (s shortage) host() *facts.Host { return s.runtime.Node.Host }

// sandboxOnly is false of a pause image that is merely the first on the installer's list.
func (s shortage) sandboxOnly() bool { return s.sandbox.Value != "" && len(s.images) == 1 && !s.first }

// A failing pod is reported at least this often.
const longestBackOff = 6 * time.Minute

var (
	systemNamespaces = []string{"kube-system", "kube-flannel", "calico-system", "tigera-operator"}
	vitalAddOns      = []string{"kube-proxy", "coredns", "k8s-dns-node-cache"}
)

// shortageOf needs both: an image that is absent now, and a pull that has failed. Either alone is normal.
func shortageOf(c *facts.Cluster, r *node.Runtime) (shortage, bool) {
	s, failures := shortage{runtime: r}, r.PullFailures()
	if len(failures) == 0 {
		return s, false
	}
	need := func(image node.Image, vital bool) bool {
		if !r.Lacks(image.Name) || slices.ContainsFunc(s.images, func(other node.Image) bool { return other.Name == image.Name }) {
			return false
		}
		for _, f := range failures {
			if !bearsOn(f, image.Name, r) {
				continue
			}
			if s.failure.Reason == "" || f.Reason != "" && !f.Time.Before(s.failure.Time) {
				s.failure = f
			}
		}
		s.images, s.vital = append(s.images, image), s.vital || vital
		return true
	}
	if failure, failed := r.EtcdPullFailure(); failed {
		need(node.Image{Name: failure.Image, Source: r.Node.Host.Etcd.Program}, true)
	}
	if r.ForKubelet {
		if sandbox := sandboxOf(r, failures); need(node.Image{Name: sandbox.Value, Source: sandbox.Source}, true) {
			s.sandbox = sandbox
		}
		for _, image := range r.StaticPodImages() {
			need(image, true)
		}
		_, noNetwork := r.Node.NetworkComplaint()
		for _, f := range failures {
			namespace, _, _ := strings.Cut(f.Pod, "/")
			if !f.Sandbox && slices.Contains(systemNamespaces, namespace) && r.Node.Kubelet.Up() && r.Node.Host.Now().Sub(f.Time) < longestBackOff {
				need(node.Image{Name: f.Image, Source: f.Pod}, noNetwork || slices.Contains(vitalAddOns, node.ComponentOf(f.Image)))
			}
		}
	}
	hasSome := slices.ContainsFunc(r.Images(), func(image string) bool { return IsClusterImage(c, image) })
	s.first = !hasSome && !r.Node.Host.KubeadmTried()
	for _, f := range pullsAhead(c, r, failures) {
		switch {
		case hasFromAnyRegistry(r, f.Image):
			continue // it has since come from another registry
		case f.Image != "":
			need(node.Image{Name: f.Image, Source: f.Source}, true)
		case len(s.images) == 0 && r.Listing().Status == snapshot.OK:
			// Docker does not say which image it was, so only a gap shows that no later try got it.
			s.failure, s.vital = f, !hasSome || c.Profile.PullsAlways && !hasComponent(r, "coredns")
		}
		s.ahead = true
	}
	return s, s.failure.Text != ""
}

// bearsOn reports whether the failure shows that the image cannot be pulled: it is the image's own, or its whole registry's.
func bearsOn(f node.PullFailure, image string, r *node.Runtime) bool {
	switch {
	case f.Image == "":
		return strings.Contains(f.Registry, node.RegistryOf(image))
	case node.FullImageName(f.Image) == node.FullImageName(image):
		return true
	}
	return node.RegistryOf(f.Image) == node.RegistryOf(image) && r.Lacks(f.Image) && !f.Is(signature.NoSuchImage) && !f.Is(signature.LoginNeeded)
}

// sandboxOf falls back on the log for a runtime that uses its built-in default.
func sandboxOf(r *node.Runtime, failures []node.PullFailure) component.Setting {
	sandbox := r.Sandbox()
	for _, f := range slices.Backward(failures) {
		if f.Sandbox && sandbox.Value == "" {
			return component.Setting{Value: f.Image, Source: f.Source}
		}
	}
	return sandbox
}

// eachShortage is the check of a cause that shows in failed pulls.
func eachShortage(check func(*facts.Cluster, *rule.Notes, shortage)) func(*facts.Cluster, *rule.Notes) {
	return eachRuntime(func(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		if s, short := shortageOf(c, r); short {
			check(c, ns, s)
		}
	})
}

func quotePull(n *rule.Note, s shortage) *rule.Note {
	return n.Quote(s.host(), s.failure.Source, cmp.Or(s.failure.Reason, s.failure.Text))
}

func noteShortage(c *facts.Cluster, ns *rule.Notes, s shortage) *rule.Note {
	h := s.host()
	fixed := s.mayBeFixed(c)
	n := quotePull(ns.On(h).WarningIf(!s.vital || fixed).LikelyIf(len(s.images) == 0 || s.failure.Presumed), s).Explain(whyPullFailed(s))
	if s.ahead && !s.sandboxOnly() {
		n.As(stoppedAtPull)
	}
	if c.Profile.PullsAlways && !s.sandboxOnly() && !h.Joined() {
		n.Advise(kubeKeyPullsAgain)
	}
	for _, first := range s.images {
		var names []string
		for _, image := range list.Where(s.images, func(image node.Image) bool { return image.Source == first.Source }) {
			names = append(names, image.Name)
		}
		n.Saw(h, first.Source, msgLacksImages.With(rule.Commas(names)))
	}
	if fixed {
		n.Advise(msgChangedSincePull)
	}
	lacks := func(components ...string) bool {
		return slices.ContainsFunc(s.images, func(image node.Image) bool { return slices.Contains(components, node.ComponentOf(image.Name)) })
	}
	n.Breaking()
	if s.sandbox.Value != "" || lacks("kube-apiserver") || h.Process(apiserver.Program) == nil && s.runtime.ForKubelet {
		n.Breaking(cause.PodsStart)
	}
	if _, wrapperFailed := s.runtime.EtcdPullFailure(); wrapperFailed && lacks("etcd") {
		n.Breaks = append(n.Breaks, cause.EtcdMember)
	} else if s.sandbox.Value != "" || lacks("etcd") {
		n.StoppingPods(h)
	}
	if registry, _, down := s.registryDown(c); down && !fixed {
		n.After(cause.ImageRegistryDown, registry)
	}
	return n
}

var pullObstacles = []rule.Need{rule.OnSameHost(cause.ImagePulls), rule.OnSameHost(cause.HostDiskFull)}

var _ = rule.Register(rule.Rule{
	Cause:   cause.ImagePullFailed,
	Breaks:  []cause.Effect{cause.PodsStart},
	Follows: pullObstacles,
	Check: eachRuntime(func(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		if s, short := shortageOf(c, r); !short {
			noteNeedlessPull(c, ns, r)
		} else if !s.sandboxOnly() {
			noteShortage(c, ns, s)
		}
	}),
})

var _ = rule.Register(rule.Rule{
	Cause:   cause.ImageSandbox,
	Breaks:  []cause.Effect{cause.PodsStart},
	Follows: pullObstacles,
	Check: eachShortage(func(c *facts.Cluster, ns *rule.Notes, s shortage) {
		if !s.sandboxOnly() {
			return
		}
		h := s.host()
		n := noteShortage(c, ns, s)
		quoteIgnoredTables(n, s.runtime)
		if present := s.sparePause(); present != "" {
			n.Repair(propose.TagSandboxImage{Host: h.Name, Present: present, Wanted: node.FullImageName(s.sandbox.Value)}).Saw(h, present, msgIsOnHost)
		}
	}),
})

// sparePause returns a pause image that could stand in, if that is all that the host lacks. The registry is then beside the point.
func (s shortage) sparePause() string {
	if !s.sandboxOnly() {
		return ""
	}
	return cmp.Or(list.Where(s.runtime.Images(), func(name string) bool {
		return node.ComponentOf(name) == "pause" && !strings.ContainsAny(name, "@<")
	})...)
}
