package diagnose

import (
	"slices"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/signature"
	"doctor/internal/text"
)

var _ = register(rule{
	cause:  cause.NetNoRoute,
	breaks: []cause.Effect{cause.EtcdPeers, cause.EtcdService},
	check: func(c *facts.Cluster, ns *notes) {
		if noteUnrouted(ns, etcdConnections(c, true)); !ns.found(nil, cause.NetNoRoute) {
			noteUnrouted(ns, etcdConnections(c, false))
		}
		noteNoDefaultRoute(c, ns)
		noteUnroutedNodes(c, ns)
	},
})

func noteUnrouted(ns *notes, all []connection) {
	unrouted := func(cn connection) bool { return cn.unrouted() && !cn.misaddressed() }
	failed := list.Where(all, unrouted)
	if len(failed) == 0 {
		return
	}
	n := ns.on(commonEnds(failed)...).dials(all, unrouted)
	for _, cn := range failed {
		route := traffic.RouteTo(cn.from, cn.url.Host)
		n.quote(cn.from, "ip route get "+cn.url.Host, route.Text)
		if route.Neighbour == facts.No {
			n.saw(cn.from, "ip neigh", text.Of("nothing on %s answers for %s", "%s 上没有设备应答 %s", route.Device, cn.url.Host))
		}
	}
}

// noteUnroutedNodes notes the nodes that have no route to the control plane, or it to them, unless etcd has shown as much.
func noteUnroutedNodes(c *facts.Cluster, ns *notes) {
	known := map[*facts.Host]bool{}
	for _, h := range c.Hosts {
		known[h] = ns.found(h, cause.NetNoRoute)
	}
	all := list.Where(slices.Concat(apiServerConnections(c), kubeletConnections(c)), func(cn connection) bool { return !known[cn.from] && !known[cn.to] })
	var onTheWay []connection
	for _, cn := range routed(all) {
		if !traffic.RouteTo(cn.from, cn.url.Host).Missing() {
			onTheWay = append(onTheWay, cn)
		}
	}
	for _, cn := range all {
		if route := traffic.RouteTo(cn.from, cn.url.Host); route.Missing() && cn.unanswered() && !cn.misaddressed() {
			ns.on(cn.from).breaking(cause.APIAccess).quote(cn.from, "ip route get "+cn.url.Host, route.Text)
		}
	}
	ns.breakingOnly(cause.APIAccess, func() { noteUnrouted(ns, onTheWay) })
	for _, w := range apiRoutes(c) {
		if w.server == nil && w.unrouted() && apiserver.AnyAnswers(c) {
			ns.on(w.from).as(noRouteToEndpoint).breaking(cause.APIAccess).endpoint(w).quote(w.from, "ip route get "+w.address, traffic.RouteTo(w.from, w.address).Text)
		}
	}
}

var noRouteToEndpoint = cause.Wording{
	Title: text.Of("A host has no route to the API endpoint", "主机没有通往 API 入口的路由"),
	Explanation: text.Of("The API server runs, but this host does not know where to send packets for the endpoint's address. A route that was added by hand, or by sealos, is lost at a reboot.",
		"API server 在运行，但这台主机不知道该把发往入口地址的数据包送到哪里。手动添加或由 sealos 添加的路由会在重启后丢失。"),
}

// noteNoDefaultRoute is an error only where something takes its address from that route.
func noteNoDefaultRoute(c *facts.Cluster, ns *notes) {
	for _, h := range c.Examined() {
		if traffic.HasDefaultRoute(h) != facts.No || !h.IsNode() && !h.DetectsAddress() || ns.found(h, cause.NetNoRoute) {
			continue
		}
		n := ns.on(h).as(noDefaultRoute).breaking().warningIf(!h.DetectsAddress() || nodeServes(h)).saw(h, "ip route", text.Of("no default route", "没有默认路由"))
		if log := h.Journal(facts.KubeletUnit); !nodeServes(h) && h.KubeletConfigured() {
			if line, said := slices.Concat(log.Ended, log.Current).Saying(signature.NoDefaultRoute); said {
				n.breaking(cause.KubeletRuns).kubeletSaid(h, line).severity = Error
			}
		}
		if log := h.PodLog("kube-apiserver", false); h.Exists(facts.APIServerManifest) && !survives(h, "kube-apiserver") && log.Ended.Say(signature.NoDefaultRoute) {
			n.breaking(cause.OwnAPIServer).logged(h, log.Source, log.Ended, signature.NoDefaultRoute).severity = Error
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
