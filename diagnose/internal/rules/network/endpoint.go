package network

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.NetHostsEntryMissing,
	Breaks: []cause.Effect{cause.APIAccess},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		answers := apiserver.AnyAnswers(c)
		for _, w := range reach.APIRoutes(c) {
			if due := w.Source != "" || answers && !c.Profile.VirtualAddress; !due || w.From.File(facts.HostsFile) == "" && w.From.Path(facts.HostsFile).Exists == facts.Unknown {
				continue
			}
			if w.Address == "" || answers && misdirected(w, c) {
				noteHostsEntry(c, ns, w)
			}
		}
		const name = "sealos.hub"
		registry := append(c.With(inventory.RoleRegistry), c.With(rule.ControlPlaneRole)...)
		for _, h := range c.Examined(rule.NodeRoles...) {
			if strings.HasPrefix(c.Kubernetes.Registry, name) && len(registry) > 0 && h.Exists(facts.SealosShimFile) && h.File(facts.HostsFile) != "" && len(traffic.HostsFileAddresses(h, name)) == 0 {
				ns.On(h).As(registryNameMissing).WarningIf(!h.KubeadmTried()).Breaking(cause.ImagePulls).Saw(h, facts.HostsFile, text.Of("has no line for %s", "没有 %s 的记录", name)).
					Repair(propose.SetHostsEntry{Host: h.Name, Name: name, Address: registry[0].ClusterAddress()})
			}
		}
	},
})

var registryNameMissing = cause.Wording{
	Explanation: text.Of("sealos pulls every image from its own registry, under a name that only /etc/hosts knows.", "sealos 从它自带的镜像仓库拉取所有镜像，而仓库的域名只记录在 /etc/hosts 中。"),
}

var endpointNameUnknown = cause.Wording{
	Title:       text.Of("The API endpoint's name does not resolve", "API 入口的域名无法解析"),
	Explanation: text.Of("Nodes find the API server under this name, and the installer leaves it to your DNS.", "节点通过这个域名访问 API server，而安装工具把它的解析交给了你的 DNS。"),
	Advice:      text.Of("Add the name to DNS or to /etc/hosts, with the address of the load balancer.", "请把该域名加入 DNS 或 /etc/hosts，指向负载均衡器的地址。"),
}

func noteHostsEntry(c *facts.Cluster, ns *rule.Notes, w reach.APIRoute) {
	h := w.From
	n := reach.DescribeRoute(ns.On(h), w)
	switch {
	case w.Address == "":
		n.Saw(h, facts.HostsFile, text.Of("has no line for %s, and DNS does not know the name", "没有 %s 的记录，DNS 也无法解析该域名", w.Host))
	case len(traffic.HostsFileAddresses(h, w.Host)) == 0:
		n.Saw(h, facts.HostsFile, text.Of("has no line for %s, and DNS says %s", "没有 %s 的记录，DNS 解析为 %s", w.Host, w.Address))
	default:
		n.Saw(h, facts.HostsFile, text.Of("gives %s the address %s, where no API server is", "把 %s 指向 %s，而那里没有 API server", w.Host, w.Address))
	}
	if strings.Contains(h.File(facts.HostsFile), "manage_etc_hosts") {
		n.Saw(h, facts.HostsFile, text.Of("is written by cloud-init at each boot", "每次开机都会被 cloud-init 重写"))
	}
	if address := rightAddress(c, w); address == "" {
		n.As(endpointNameUnknown)
	} else {
		n.Advise(text.Of("The line is: %s %s", "这条记录应为：%s %s", address, w.Host)).Repair(propose.SetHostsEntry{Host: h.Name, Name: w.Host, Address: address})
	}
}

// rightAddress returns what the installer gives the endpoint's name on that host, or "" if it gives none.
func rightAddress(c *facts.Cluster, w reach.APIRoute) string {
	h, controlPlane := w.From, c.With(rule.ControlPlaneRole)
	switch {
	case c.Endpoint.ExternalDNS || len(controlPlane) == 0 || c.Profile.EndpointNeedsAddress && c.Endpoint.Address == "" || c.Endpoint.Domain != "" && c.Endpoint.Domain != w.Host:
		return ""
	case c.Endpoint.Address != "":
		return c.Endpoint.Address
	case c.Profile.VirtualAddress && h.Exists(facts.APIServerManifest):
		return apiserver.URL(h).Host
	case apiserver.SealosAddress(h) != "":
		return apiserver.SealosAddress(h)
	case c.Endpoint.Balancer == "haproxy" && h.Joined() && h.Listens("127.0.0.1", w.Port) == facts.Yes, c.Endpoint.Balancer == "local" && h.Exists(facts.APIServerManifest):
		return "127.0.0.1"
	}
	return apiserver.URL(controlPlane[0]).Host
}

// misdirected reports whether the name leads to an address that fails, and that is no API server's and no balancer's.
func misdirected(w reach.APIRoute, c *facts.Cluster) bool {
	if _, err := netip.ParseAddr(w.Host); err == nil || !w.Failed() || w.Server != nil && (w.Server.Exists(facts.APIServerManifest) || !w.Server.Examined()) {
		return false
	}
	right := rightAddress(c, w)
	balanced := c.Endpoint.Balancer == "haproxy" && facts.IsLoopback(w.Address) ||
		c.Profile.VirtualAddress && !w.From.Has(rule.ControlPlaneRole) && apiserver.SealosAddress(w.From) == "" && w.Holder == nil
	return right != "" && right != w.Address && !balanced && len(apiserver.Balancers(w.From)) == 0
}

var _ = rule.Register(rule.Rule{
	Cause:   cause.NetLoadBalancerDown,
	Breaks:  []cause.Effect{cause.APIAccess},
	Follows: []rule.Need{rule.Anywhere(cause.NetKubeVIPRBAC), rule.OnSameHost(cause.NetLoopbackBroken)},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		serving := list.Where(c.Examined(rule.ControlPlaneRole), func(h *facts.Host) bool { return apiserver.Answers(h) == facts.Yes })
		if len(serving) == 0 {
			return
		}
		for _, w := range reach.APIRoutes(c) {
			if w.Server != nil || misdirected(w, c) || w.Unrouted() || awaitsOwnBalancer(w, c) {
				continue
			}
			if cn, direct := w.ToBalancerHost(); direct && w.Dial.Result != snapshot.Open {
				if _, filtered := cn.Filtered(); filtered {
					continue
				}
			}
			switch {
			case w.Dial.Handshake == snapshot.Hung && w.From.Dial(apiserver.URL(serving[0]).Address()).Handshake == snapshot.Hung:
				// It hangs without the balancer too.
			case w.Failed():
				noteBalancerDown(c, ns, w, serving)
			case w.Dial.Served != nil && !slices.ContainsFunc(serving, func(h *facts.Host) bool {
				return h.Trusts(apiserver.ServingPair(h).CA, w.Dial.Served) != facts.No || servesWith(h, w.Dial.Served)
			}):
				reach.DescribeRoute(ns.On(cmp.Or(w.Holder, w.From)).As(endpointIsAStranger).Likely(), w).
					Saw(w.From, rule.DialSource(w.Dial), text.Of("shows a certificate for %s that the cluster's CA has not signed", "出示的证书（%s）不是集群 CA 签发的", w.Dial.Served.Subject))
			}
		}
	},
})

var endpointIsAStranger = cause.Wording{
	Explanation: text.Of("Something else answers there: a balancer that ends TLS, so that every client arrives as system:anonymous, or another machine that has the same address.",
		"在那里应答的是别的程序：可能是终结了 TLS 的负载均衡器（所有客户端因此都变成 system:anonymous），也可能是另一台使用相同地址的机器。"),
	Advice: text.Of("Set the balancer to pass TCP through untouched (layer 4), and make sure that no other machine has the address.", "请把负载均衡器设为四层 TCP 透传，并确认没有其他机器使用该地址。"),
}

func servesWith(h *facts.Host, served *snapshot.Certificate) bool {
	own := h.Certificate(apiserver.ServingPair(h).Cert)
	return own != nil && own.KeyID == served.KeyID
}

// ownBalancer reports whether the node is meant to run the balancer itself, as a static pod.
func ownBalancer(w reach.APIRoute, c *facts.Cluster) bool {
	return w.Holder == w.From && facts.IsLoopback(w.Address) && c.Endpoint.Balancer != "" || c.Profile.VirtualAddress && w.Holder == nil && !w.From.Has(rule.ControlPlaneRole)
}

func awaitsOwnBalancer(w reach.APIRoute, c *facts.Cluster) bool {
	return ownBalancer(w, c) && !w.From.KubeletConfigured()
}

func noteBalancerDown(c *facts.Cluster, ns *rule.Notes, w reach.APIRoute, serving []*facts.Host) {
	atFault := []*facts.Host{w.From}
	configured := list.Where(apiserver.DialledHosts(c), func(h *facts.Host) bool {
		manifest, _ := apiserver.BalancerManifest(h, "kube-vip")
		return manifest != "" || len(apiserver.Balancers(h)) > 0
	})
	switch {
	case w.Holder != nil:
		atFault[0] = w.Holder
	case len(configured) > 0 && !ownBalancer(w, c):
		atFault = configured
	}
	n := reach.DescribeRoute(ns.On(atFault...), w).Saw(serving[0], apiserver.URL(serving[0]).String(), text.Of("the API server is healthy", "API server 是健康的"))
	if w.Holder == nil && !ownBalancer(w, c) {
		n.Saw(nil, "ip addr", text.Of("no host of the cluster has the address %s", "集群中没有主机持有地址 %s", w.Address))
	}
	for _, h := range atFault {
		for _, unit := range apiserver.Balancers(h) {
			if n.Quote(h, unit.Name, unit.State()); unit.Idle() && !unit.Masked() {
				n.Repair(propose.StartBalancer{Host: h.Name, Unit: unit.Name})
			}
		}
	}
	if ownBalancer(w, c) {
		n.Needs = append(n.Needs, rule.OnSameHost(cause.ContainerRuntime), rule.OnSameHost(cause.KubeletRuns), rule.OnSameHost(cause.PodsStart))
	}
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.NetKubeVIPRBAC,
	Breaks: []cause.Effect{cause.APIAccess},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		const stillTrying = 10 * time.Minute
		for _, h := range c.Examined(rule.ControlPlaneRole) {
			// Both probes are made only after the endpoint has failed.
			manifest, settings := apiserver.BalancerManifest(h, "kube-vip")
			log := h.PodLog("kube-vip", true)
			refusal, refused := slices.Concat(log.Ended, log.Current).Since(h.Now().Add(-stillTrying)).Matching("is forbidden").Find("leases")
			if refused && manifest != "" && !strings.Contains(strings.Join(settings, " "), "super-admin.conf") {
				ns.On(h).Quote(h, log.Source, refusal.Gist()).Quote(h, manifest, settings[len(settings)-1])
			}
		}
	},
})
