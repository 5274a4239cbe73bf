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
	"doctor/internal/text"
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
			n.Saw(cn.From, "ip neigh", text.Of("nothing on %s answers for %s", "%s 上没有设备应答 %s", route.Device, cn.URL.Host))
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

var noRouteToEndpoint = cause.Wording{
	Title: text.Of("A host has no route to the API endpoint", "主机没有通往 API 入口的路由"),
	Explanation: text.Of("The API server runs, but this host does not know where to send packets for the endpoint's address. A route that was added by hand, or by sealos, is lost at a reboot.",
		"API server 在运行，但这台主机不知道该把发往入口地址的数据包送到哪里。手动添加或由 sealos 添加的路由会在重启后丢失。"),
}

// noteNoDefaultRoute is an error only where something takes its address from that route.
func noteNoDefaultRoute(c *facts.Cluster, ns *rule.Notes) {
	for _, h := range c.Examined() {
		if traffic.HasDefaultRoute(h) != facts.No || !h.IsNode() && !h.DetectsAddress() || ns.Found(h, cause.NetNoRoute) {
			continue
		}
		n := ns.On(h).As(noDefaultRoute).Breaking().WarningIf(!h.DetectsAddress() || rule.NodeServes(h)).Saw(h, "ip route", text.Of("no default route", "没有默认路由"))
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

var noDefaultRoute = cause.Wording{
	Title: text.Of("A host has no default route", "主机没有默认路由"),
	Explanation: text.Of("Kubespray and kubeadm find a host's address by that route, and stop with \"unable to select an IP from default routes\" or \"has no attribute 'address'\". Services need it too, even offline.",
		"Kubespray 和 kubeadm 靠默认路由确定主机地址，没有它就会报 “unable to select an IP from default routes” 或 “has no attribute 'address'”。即使在离线环境中，访问 Service 也需要它。"),
	Advice: text.Of("Add one through the interface that the cluster uses: ip route add default via GATEWAY. Offline, the gateway need not exist. Put it in the host's network configuration too, so that it outlives a reboot.",
		"请在集群使用的网卡上添加默认路由：ip route add default via 网关。离线环境中该网关不必真实存在。同时写入主机的网络配置，以便重启后仍然有效。"),
}
