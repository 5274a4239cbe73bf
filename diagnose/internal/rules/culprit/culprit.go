// Package culprit holds the rules that need to know no cause. Whatever is not proven to work is an error, and the
// deepest such component is traced by its own words, its files and its healthy peers.
package culprit

import (
	"slices"

	"doctor/diagnose/internal/proof"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/objects"
	"doctor/internal/facts/parts"
	"doctor/internal/facts/podnet"
	"doctor/internal/list"
)

// broad are the causes that say little more than which component fails. They are traced too.
var broad = map[parts.Role][]cause.Effect{
	parts.Runtime:   {cause.RuntimeDown, cause.RuntimeBadConfig},
	parts.Kubelet:   {cause.KubeletDown, cause.KubeletBadConfig, cause.KubeletUnknownFlag},
	parts.Etcd:      {cause.EtcdStopped, cause.EtcdBadSetting},
	parts.APIServer: {cause.APIServerDown, cause.APIServerBadConfig},
	parts.Balancer:  {cause.NetLoadBalancerDown},
}

// stops is the effect of a cause that tells why a component fails.
var stops = map[parts.Role]cause.Effect{
	parts.Runtime: cause.ContainerRuntime, parts.Kubelet: cause.KubeletRuns, parts.Etcd: cause.EtcdMember, parts.APIServer: cause.OwnAPIServer,
}

var _ = rule.Register(rule.Rule{
	Cause: componentFailed,
	Last:  true,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		ps := proof.Of(c)
		for _, p := range ps.All {
			// A crash loop that is caught running looks like a start. If a rule has seen through that, it is traced all the same.
			fails := p.State == proof.Fails
			if !fails && (p.State != proof.Starting || p.Process == nil) || p.OfNode {
				continue
			}
			errors := list.Where(ns.ByHost[p.Host.Name], func(n *rule.Note) bool { return n.Severity == rule.Error })
			isBroad := func(n *rule.Note) bool { return slices.ContainsFunc(broad[p.Role], n.Has) }
			pinned := slices.ContainsFunc(errors, func(n *rule.Note) bool {
				return !isBroad(n) && (n.Has(stops[p.Role]) || p.Kind.NeedsKubelet && n.Has(cause.PodsStart))
			})
			switch i := slices.IndexFunc(errors, isBroad); {
			case i >= 0 && (len(errors[i].Intents) == 0 || unitIsDamaged(p)):
				errors[i].Intents = nil // it is not merely stopped
				trace(ps, p, errors[i], ps.Deepest(p) && !pinned && (p.Process == nil || p.Process.State != "T"))
			case fails && ps.Deepest(p) && !explained(c, ps, ns, p):
				note(ps, p, ns.On(p.Host).As(cause.Wording{Title: msgFails.With(p.Name)}))
			}
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause: nodeNotReady,
	Says:  "there are NotReady control-planes|there are NotReady nodes",
	Last:  true,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		ps := proof.Of(c)
		for _, p := range ps.All {
			if p.State == proof.Fails && p.OfNode && ps.Deepest(p) && !explained(c, ps, ns, p) {
				note(ps, p, ns.On(p.Host))
			}
		}
		for _, h := range rule.ExaminedNodes(c) {
			if ps.Objects == nil || ps.Installing() || h.KubeletConfigured() || h.Path(facts.KubeletKubeconfig).Exists != facts.No {
				continue
			}
			if n := ps.Objects.NodeOf(h); n != nil {
				ns.On(h).As(nodeLeftBehind).Saw(h, facts.KubeletKubeconfig, msgAbsent).Quote(ps.Objects.Host, "kubectl get nodes", n.Row()).
					AdviseOn(ps.Objects.Host, apiserver.Kubectl(ps.Objects.Host, "delete", "node", n.Name))
			}
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause: componentStarting,
	Last:  true,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		if slices.ContainsFunc(ns.All, func(n *rule.Note) bool { return n.Severity == rule.Error }) {
			return
		}
		for _, p := range list.Where(proof.Of(c).All, func(p *proof.Proof) bool { return p.State == proof.Starting && len(p.Seen) > 0 }) {
			ns.On(p.Host).Info().Evidence = slices.Clone(p.Seen)
		}
		t := proof.Of(c).Traffic()
		for _, h := range rule.ExaminedNodes(c) {
			for _, pod := range t.Coming(h, func(pod objects.Pod) bool { return !t.PluginDue && (pod.CarriesTraffic() || pod.IsDNS()) }) {
				ns.On(h).Info().Quote(h, "kubectl get pods -n "+pod.Namespace, pod.String()).Quote(h, "kubectl get events", pod.Warning)
			}
		}
		for _, a := range list.Where(t.Failures, func(a proof.Attempt) bool { return a.Early && !a.Doubtful && a.Aim != podnet.Outside }) {
			ns.On(a.From).Info().Saw(a.From, a.String(), a.Words())
		}
	},
})

// unitIsDamaged also covers an empty file, which systemd calls masked.
func unitIsDamaged(p *proof.Proof) bool {
	return p.Unit.Unloadable() || parts.Inspected(p.Host, p.Unit.File).Empty()
}

func note(ps *proof.Proofs, p *proof.Proof, n *rule.Note) {
	n.Possible().Evidence = slices.Clone(p.Seen)
	trace(ps, p, n, true)
}

// explained reports whether another rule has found an error that would make the component fail.
func explained(c *facts.Cluster, ps *proof.Proofs, ns *rule.Notes, p *proof.Proof) bool {
	h := p.Host
	onHost := slices.ContainsFunc(ns.ByHost[h.Name], func(n *rule.Note) bool { return n.Severity == rule.Error })
	switch {
	case p.OfNode:
		unseen := slices.ContainsFunc(c.With(rule.ControlPlaneRole), func(h *facts.Host) bool { return !h.Examined() })
		return onHost || unseen && !ps.APIAnswers() || ns.Found(nil, cause.APIAccess, cause.EtcdService, cause.OwnAPIServer, cause.APIServerDown)
	case p.Role == parts.Controller:
		return ns.Found(h, cause.ContainerRuntime, cause.KubeletRuns, cause.PodsStart, cause.ImagePullFailed, cause.APIServerDown) ||
			p.Up && ns.Found(h, cause.APIAccess, cause.OwnAPIServer, cause.PKIKubeconfigStale, cause.PKIExpired) || ns.Found(nil, cause.EtcdService)
	case p.Role == parts.Etcd:
		return onHost || ns.Found(nil, cause.EtcdMember, cause.EtcdPeers, cause.EtcdService)
	case p.Role == parts.Balancer:
		return ns.Found(nil, cause.APIAccess)
	}
	return onHost
}
