package diagnose

import (
	"slices"
	"strconv"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/internal/list"
	"doctor/internal/text"
)

var _ = register(rule{
	cause: cause.NetFirewallEtcd,
	check: func(c *facts.Cluster, ns *notes) {
		installed := len(c.InstalledMembers()) > 0
		for _, n := range noteFiltered(c, ns, etcdConnections(c, true), installed) {
			n.breaking(cause.EtcdPeers)
			if slices.ContainsFunc(c.Members(), func(m *facts.Member) bool { return m.Started && m.HasLeader == facts.No }) {
				n.explain(text.Of("A member that is cut off has no leader, which the installer reports as \"exceeded header timeout\".", "被隔断的成员没有 leader，安装工具因此报告 “exceeded header timeout”。"))
			}
		}
		for _, n := range noteFiltered(c, ns, etcdConnections(c, false), installed) {
			n.breaking(cause.EtcdService)
		}
		for _, e := range externalEndpoints(c) {
			if (connection{dial: e.dial}).unanswered() {
				e.note(c, ns).likely().as(filterOnTheWay)
			}
		}
	},
})

var _ = register(rule{
	cause:  cause.NetFirewallAPIServer,
	breaks: []cause.Effect{cause.APIAccess},
	check: func(c *facts.Cluster, ns *notes) {
		connections := routed(apiServerConnections(c))
		for _, w := range apiRoutes(c) {
			if cn, direct := w.toBalancerHost(); direct {
				connections = append(connections, cn)
			}
		}
		for _, n := range noteFiltered(c, ns, connections, true) {
			// The kubelet ends an API server that it cannot reach.
			if slices.ContainsFunc(connections, func(cn connection) bool { return cn.from == cn.to && slices.Contains(n.hosts, cn.to.Name) }) {
				n.breaking(cause.APIAccess, cause.OwnAPIServer)
			}
		}
	},
})

var _ = register(rule{
	cause:   cause.NetFirewallKubelet,
	follows: []link{onSameHost(cause.NetFirewallAPIServer)},
	check:   func(c *facts.Cluster, ns *notes) { noteFiltered(c, ns, routed(kubeletConnections(c)), true) },
})

func (n *note) blockedBy(b hostBlock, port int) *note {
	source := string(b.Manager)
	switch {
	case b.Manager == firewall.Firewalld && !b.Explicit && b.Zone != "":
		return n.saw(b.host, source, text.Of("is active, and zone %s does not open %d/tcp", "已启用，且区域 %s 未开放 %d/tcp", b.Zone, port))
	case b.Manager == firewall.Ufw && !b.Explicit:
		return n.saw(b.host, source, text.Of("is active, and does not allow %d/tcp", "已启用，且未放行 %d/tcp", port))
	}
	return n.quote(b.host, source+" "+b.Table+" "+b.BaseChain, b.Rule)
}

// noteFiltered notes the connections that a firewall stops: on the host that has
// the rule, or, where no host has one, as a filter on the way. It returns the notes.
func noteFiltered(c *facts.Cluster, ns *notes, all []connection, installed bool) []*note {
	var made []*note
	var onTheWay []connection
	stopped := map[*facts.Host]map[*facts.Host]bool{}
	for _, cn := range all {
		blocks, filtered := cn.filtered()
		if !filtered {
			continue
		}
		if stopped[cn.from] == nil {
			stopped[cn.from] = map[*facts.Host]bool{}
		}
		stopped[cn.from][cn.to] = true
		if len(blocks) == 0 {
			onTheWay = append(onTheWay, cn)
		}
		for _, b := range blocks {
			if lifts := installerLifts(c, b.Manager); installed || lifts != facts.Yes {
				made = append(made, ns.on(b.host).warningIf(!installed && lifts == facts.Unknown).blockedBy(b, cn.url.Port).repair(cn.openings()...))
			}
		}
	}
	if len(onTheWay) > 0 {
		// Rules that could not be read may be those that the installer will lift.
		unread := slices.ContainsFunc(onTheWay, func(cn connection) bool { return !traffic.KnowsFirewall(cn.to) })
		made = append(made, noteFilterOnTheWay(ns, onTheWay).warningIf(!installed && unread))
	}
	for i, n := range made {
		if i == 0 || n.identity() != made[i-1].identity() {
			n.dials(all, func(cn connection) bool { return stopped[cn.from][cn.to] })
		}
	}
	return made
}

func noteFilterOnTheWay(ns *notes, failed []connection) *note {
	n := ns.on(commonEnds(failed)...).as(filterOnTheWay).likelyIf(!list.Every(failed, connection.pathWorks))
	for _, rule := range rulesToAdd(failed) {
		n.advise(rule)
	}
	for _, cn := range failed {
		port := strconv.Itoa(cn.url.Port)
		switch {
		case !traffic.KnowsFirewall(cn.to):
			n.likely().saw(cn.to, "firewall", text.Of("its rules could not be read", "无法读取它的规则"))
		case cn.to.Listens(cn.url.Host, cn.url.Port) == facts.Yes:
			n.saw(cn.to, "ss", text.Of("listens on port %s, and no rule was found that blocks it", "正在监听端口 %s，且未发现拦截它的规则", port))
		default:
			n.saw(cn.to, "firewall", text.Of("no rule was found that blocks port %s", "未发现拦截端口 %s 的规则", port))
		}
	}
	return n
}

var filterOnTheWay = cause.Wording{
	Advice: text.Of("No rule on the hosts explains this, so look between them: a cloud security group, a network ACL or a hardware firewall. Allow the port there, from the cluster's hosts only.",
		"主机上的规则无法解释这一现象，请检查主机之间的环节：云安全组、网络 ACL 或硬件防火墙。在那里只对集群内的主机放行该端口。"),
}

// installerLifts reports whether the installer turns that firewall off before it needs the ports.
func installerLifts(c *facts.Cluster, manager firewall.Manager) facts.Answer {
	switch {
	case c.Kubernetes.SkipsOSSetup:
		return facts.No
	case slices.Contains(c.Profile.Hosts.MayStop, manager):
		return facts.Unknown
	}
	return facts.AnswerOf(slices.Contains(c.Profile.Hosts.Stops, manager))
}
