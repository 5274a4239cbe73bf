// Package network holds the rules for addresses, routes, firewalls, proxies and the API endpoint.
package network

import (
	"slices"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/signature"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.NetNoRoute,
	Breaks: []cause.Effect{cause.EtcdPeers, cause.EtcdService},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		if noteUnrouted(ns, reach.EtcdConnections(c, true)); !ns.Found(nil, cause.NetNoRoute) {
			noteUnrouted(ns, reach.EtcdConnections(c, false))
		}
		noteNoDefaultRoute(c, ns)
		noteUnroutedNodes(c, ns)
	},
})

func noteUnrouted(ns *rule.Notes, all []reach.Connection) {
	unrouted := func(cn reach.Connection) bool { return cn.Unrouted() && !cn.Misaddressed() }
	failed := list.Where(all, unrouted)
	if len(failed) == 0 {
		return
	}
	n := reach.AttachDials(ns.On(reach.CommonEnds(failed)...), all, unrouted)
	for _, cn := range failed {
		route := traffic.RouteTo(cn.From, cn.URL.Host)
		n.Quote(cn.From, "ip route get "+cn.URL.Host, route.Text)
		if route.Neighbour == facts.No {
			n.Saw(cn.From, "ip neigh", msgNoNeighbour.With(route.Device, cn.URL.Host))
		}
	}
}

// noteUnroutedNodes notes the nodes that have no route to the control plane, or it to them, unless etcd has shown as much.
func noteUnroutedNodes(c *facts.Cluster, ns *rule.Notes) {
	known := map[*facts.Host]bool{}
	for _, h := range c.Hosts {
		known[h] = ns.Found(h, cause.NetNoRoute)
	}
	all := list.Where(slices.Concat(reach.APIServerConnections(c), reach.KubeletConnections(c)), func(cn reach.Connection) bool { return !known[cn.From] && !known[cn.To] })
	var onTheWay []reach.Connection
	for _, cn := range reach.Routed(all) {
		if !traffic.RouteTo(cn.From, cn.URL.Host).Missing() {
			onTheWay = append(onTheWay, cn)
		}
	}
	for _, cn := range all {
		if route := traffic.RouteTo(cn.From, cn.URL.Host); route.Missing() && cn.Unanswered() && !cn.Misaddressed() {
			ns.On(cn.From).Breaking(cause.APIAccess).Quote(cn.From, "ip route get "+cn.URL.Host, route.Text)
		}
	}
	ns.BreakingOnly(cause.APIAccess, func() { noteUnrouted(ns, onTheWay) })
	for _, w := range reach.APIRoutes(c) {
		if w.Server == nil && w.Unrouted() && apiserver.AnyAnswers(c) {
			reach.DescribeRoute(ns.On(w.From).As(noRouteToEndpoint).Breaking(cause.APIAccess), w).Quote(w.From, "ip route get "+w.Address, traffic.RouteTo(w.From, w.Address).Text)
		}
	}
}

// noteNoDefaultRoute is an error only where something takes its address from that route.
func noteNoDefaultRoute(c *facts.Cluster, ns *rule.Notes) {
	for _, h := range c.Examined() {
		if traffic.HasDefaultRoute(h) != facts.No || !h.IsNode() && !h.DetectsAddress() || ns.Found(h, cause.NetNoRoute) {
			continue
		}
		n := ns.On(h).As(noDefaultRoute).Breaking().WarningIf(!h.DetectsAddress() || rule.NodeServes(h)).Saw(h, "ip route", msgNoDefaultRoute)
		if log := h.Journal(facts.KubeletUnit); !rule.NodeServes(h) && h.KubeletConfigured() {
			if line, said := slices.Concat(log.Ended, log.Current).Saying(signature.NoDefaultRoute); said {
				n.Breaking(cause.KubeletRuns).KubeletSaid(h, line).Severity = rule.Error
			}
		}
		if log := h.PodLog("kube-apiserver", false); h.Exists(facts.APIServerManifest) && !rule.Survives(h, "kube-apiserver") && log.Ended.Say(signature.NoDefaultRoute) {
			n.Breaking(cause.OwnAPIServer).Logged(h, log.Source, log.Ended, signature.NoDefaultRoute).Severity = rule.Error
		}
	}
}
