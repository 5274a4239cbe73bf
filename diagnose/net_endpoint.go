package diagnose

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"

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

var _ = register(rule{
	cause:  cause.NetHostsEntryMissing,
	breaks: []cause.Effect{cause.APIAccess},
	check: func(c *facts.Cluster, ns *notes) {
		answers := apiserver.AnyAnswers(c)
		for _, w := range apiRoutes(c) {
			if due := w.Source != "" || answers && !c.Profile.VirtualAddress; !due || w.from.File(facts.HostsFile) == "" && w.from.Path(facts.HostsFile).Exists == facts.Unknown {
				continue
			}
			if w.address == "" || answers && w.misdirected(c) {
				noteHostsEntry(c, ns, w)
			}
		}
		const name = "sealos.hub"
		registry := append(c.With(inventory.RoleRegistry), c.With(controlPlaneRole)...)
		for _, h := range c.Examined(nodeRoles...) {
			if strings.HasPrefix(c.Kubernetes.Registry, name) && len(registry) > 0 && h.Exists(facts.SealosShimFile) && h.File(facts.HostsFile) != "" && len(traffic.HostsFileAddresses(h, name)) == 0 {
				ns.on(h).as(registryNameMissing).warningIf(!h.KubeadmTried()).breaking(cause.ImagePulls).saw(h, facts.HostsFile, text.Of("has no line for %s", "没有 %s 的记录", name)).
					repair(propose.SetHostsEntry{Host: h.Name, Name: name, Address: registry[0].ClusterAddress()})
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

func noteHostsEntry(c *facts.Cluster, ns *notes, w apiRoute) {
	h := w.from
	n := ns.on(h).endpoint(w)
	switch {
	case w.address == "":
		n.saw(h, facts.HostsFile, text.Of("has no line for %s, and DNS does not know the name", "没有 %s 的记录，DNS 也无法解析该域名", w.Host))
	case len(traffic.HostsFileAddresses(h, w.Host)) == 0:
		n.saw(h, facts.HostsFile, text.Of("has no line for %s, and DNS says %s", "没有 %s 的记录，DNS 解析为 %s", w.Host, w.address))
	default:
		n.saw(h, facts.HostsFile, text.Of("gives %s the address %s, where no API server is", "把 %s 指向 %s，而那里没有 API server", w.Host, w.address))
	}
	if strings.Contains(h.File(facts.HostsFile), "manage_etc_hosts") {
		n.saw(h, facts.HostsFile, text.Of("is written by cloud-init at each boot", "每次开机都会被 cloud-init 重写"))
	}
	if address := rightAddress(c, w); address == "" {
		n.as(endpointNameUnknown)
	} else {
		n.advise(text.Of("The line is: %s %s", "这条记录应为：%s %s", address, w.Host)).repair(propose.SetHostsEntry{Host: h.Name, Name: w.Host, Address: address})
	}
}

// rightAddress returns what the installer gives the endpoint's name on that host, or "" if it gives none.
func rightAddress(c *facts.Cluster, w apiRoute) string {
	h, controlPlane := w.from, c.With(controlPlaneRole)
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
func (w apiRoute) misdirected(c *facts.Cluster) bool {
	if _, err := netip.ParseAddr(w.Host); err == nil || !w.failed() || w.server != nil && (w.server.Exists(facts.APIServerManifest) || !w.server.Examined()) {
		return false
	}
	right := rightAddress(c, w)
	balanced := c.Endpoint.Balancer == "haproxy" && facts.IsLoopback(w.address) ||
		c.Profile.VirtualAddress && !w.from.Has(controlPlaneRole) && apiserver.SealosAddress(w.from) == "" && w.holder == nil
	return right != "" && right != w.address && !balanced && len(apiserver.Balancers(w.from)) == 0
}

var _ = register(rule{
	cause:   cause.NetLoadBalancerDown,
	breaks:  []cause.Effect{cause.APIAccess},
	follows: []link{anywhere(cause.NetKubeVIPRBAC), onSameHost(cause.NetLoopbackBroken)},
	check: func(c *facts.Cluster, ns *notes) {
		serving := list.Where(c.Examined(controlPlaneRole), func(h *facts.Host) bool { return apiserver.Answers(h) == facts.Yes })
		if len(serving) == 0 {
			return
		}
		for _, w := range apiRoutes(c) {
			if w.server != nil || w.misdirected(c) || w.unrouted() || w.awaitsOwnBalancer(c) {
				continue
			}
			if cn, direct := w.toBalancerHost(); direct && w.dial.Result != snapshot.Open {
				if _, filtered := cn.filtered(); filtered {
					continue
				}
			}
			switch {
			case w.dial.Handshake == snapshot.Hung && w.from.Dial(apiserver.URL(serving[0]).Address()).Handshake == snapshot.Hung:
				// It hangs without the balancer too.
			case w.failed():
				noteBalancerDown(c, ns, w, serving)
			case w.dial.Served != nil && !slices.ContainsFunc(serving, func(h *facts.Host) bool {
				return h.Trusts(apiserver.ServingPair(h).CA, w.dial.Served) != facts.No || servesWith(h, w.dial.Served)
			}):
				ns.on(cmp.Or(w.holder, w.from)).as(endpointIsAStranger).likely().endpoint(w).
					saw(w.from, dialSource(w.dial), text.Of("shows a certificate for %s that the cluster's CA has not signed", "出示的证书（%s）不是集群 CA 签发的", w.dial.Served.Subject))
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
func (w apiRoute) ownBalancer(c *facts.Cluster) bool {
	return w.holder == w.from && facts.IsLoopback(w.address) && c.Endpoint.Balancer != "" || c.Profile.VirtualAddress && w.holder == nil && !w.from.Has(controlPlaneRole)
}

func (w apiRoute) awaitsOwnBalancer(c *facts.Cluster) bool {
	return w.ownBalancer(c) && !w.from.KubeletConfigured()
}

func noteBalancerDown(c *facts.Cluster, ns *notes, w apiRoute, serving []*facts.Host) {
	atFault := []*facts.Host{w.from}
	configured := list.Where(apiserver.DialledHosts(c), func(h *facts.Host) bool {
		manifest, _ := apiserver.BalancerManifest(h, "kube-vip")
		return manifest != "" || len(apiserver.Balancers(h)) > 0
	})
	switch {
	case w.holder != nil:
		atFault[0] = w.holder
	case len(configured) > 0 && !w.ownBalancer(c):
		atFault = configured
	}
	n := ns.on(atFault...).endpoint(w).saw(serving[0], apiserver.URL(serving[0]).String(), text.Of("the API server is healthy", "API server 是健康的"))
	if w.holder == nil && !w.ownBalancer(c) {
		n.saw(nil, "ip addr", text.Of("no host of the cluster has the address %s", "集群中没有主机持有地址 %s", w.address))
	}
	for _, h := range atFault {
		for _, unit := range apiserver.Balancers(h) {
			if n.quote(h, unit.Name, unit.State()); unit.Idle() && !unit.Masked() {
				n.repair(propose.StartBalancer{Host: h.Name, Unit: unit.Name})
			}
		}
	}
	if w.ownBalancer(c) {
		n.needs = append(n.needs, onSameHost(cause.ContainerRuntime), onSameHost(cause.KubeletRuns), onSameHost(cause.PodsStart))
	}
}

var _ = register(rule{
	cause:  cause.NetKubeVIPRBAC,
	breaks: []cause.Effect{cause.APIAccess},
	check: func(c *facts.Cluster, ns *notes) {
		const stillTrying = 10 * time.Minute
		for _, h := range c.Examined(controlPlaneRole) {
			// Both probes are made only after the endpoint has failed.
			manifest, settings := apiserver.BalancerManifest(h, "kube-vip")
			log := h.PodLog("kube-vip", true)
			refusal, refused := slices.Concat(log.Ended, log.Current).Since(h.Now().Add(-stillTrying)).Matching("is forbidden").Find("leases")
			if refused && manifest != "" && !strings.Contains(strings.Join(settings, " "), "super-admin.conf") {
				ns.on(h).quote(h, log.Source, refusal.Gist()).quote(h, manifest, settings[len(settings)-1])
			}
		}
	},
})
