package diagnose

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var _ = register(rule{
	cause: cause.InventoryEtcdEvenMembers,
	check: func(c *facts.Cluster, ns *notes) {
		hosts := c.With(etcdRole)
		if len(hosts) == 0 || len(hosts)%2 == 1 || c.EtcdKind().Foreign {
			return
		}
		n := ns.on(hosts...).saw(nil, c.Source, text.Of("%d etcd hosts", "%d 台 etcd 主机", len(hosts)))
		// Where Kubespray has got to work, its check was turned off.
		if c.Profile.Checks.OddEtcd && list.Every(hosts, func(h *facts.Host) bool { return h.Etcd.NotInstalled() && !h.Prepared() }) {
			n.explain(text.Of("Kubespray refuses such a file.", "Kubespray 会拒绝这样的文件。"))
		} else {
			n.info()
		}
	},
})

var (
	clusterConfiguration = regexp.MustCompile(`(?m)^kind: *ClusterConfiguration`)
	namesEndpoint        = regexp.MustCompile(`(?m)^controlPlaneEndpoint: *["']?[^\s"'#]`)
)

var _ = register(rule{
	cause: cause.InventoryEndpointMissing,
	check: func(c *facts.Cluster, ns *notes) {
		planes, endpoint := c.With(controlPlaneRole), c.Endpoint
		waiting := list.Where(planes, func(h *facts.Host) bool {
			return awaitsKubeadm(h) && h.Path(facts.APIServerManifest).Exists == facts.No
		})
		for _, h := range planes {
			config := h.File(facts.KubeadmConfigFile)
			if len(waiting) > 0 && h.Exists(facts.APIServerManifest) && clusterConfiguration.MatchString(config) && !namesEndpoint.MatchString(config) {
				ns.on(h).as(foundedWithoutEndpoint).likely().saw(h, facts.KubeadmConfigFile, text.Of("has no controlPlaneEndpoint", "没有 controlPlaneEndpoint")).
					saw(nil, c.Source, text.Of("control-plane hosts that have yet to join: %s", "尚未加入的控制平面主机：%s", text.List(facts.Names(waiting))))
				return
			}
		}
		if !c.Profile.Checks.Endpoint || len(planes) == 0 {
			return
		}
		begun := slices.ContainsFunc(c.Hosts, (*facts.Host).Prepared)
		switch unset := endpoint.Address == "" && !endpoint.ExternalDNS; {
		case endpoint.Balancer == "haproxy" && endpoint.Address != "":
			ns.on(planes...).as(twoEndpoints).warningIf(begun).quote(nil, c.Source, "internalLoadbalancer: haproxy, address: "+endpoint.Address)
		case unset && endpoint.Balancer == "kube-vip":
			ns.on(planes...).warningIf(begun).saw(nil, c.Source, text.Of("kube-vip is chosen, but controlPlaneEndpoint has no address", "选择了 kube-vip，但 controlPlaneEndpoint 没有 address"))
		case unset && endpoint.Balancer == "" && len(planes) > 1 && !begun:
			ns.on(planes...).info().saw(nil, c.Source, text.Of("controlPlaneEndpoint has neither address nor internalLoadbalancer", "controlPlaneEndpoint 中既没有 address，也没有 internalLoadbalancer"))
		}
	},
})

var (
	foundedWithoutEndpoint = cause.Wording{
		Explanation: text.Of("The cluster was made without one, and kubeadm lets no further control-plane host join such a cluster.", "集群创建时没有设置它，而 kubeadm 不允许其他控制平面主机加入这样的集群。"),
		Advice: text.Of("Set controlPlaneEndpoint in the file, in the ConfigMap kubeadm-config, and among the names of the API server's certificate. If the cluster is still empty, it is easier to clean up and install again.",
			"请在文件、ConfigMap kubeadm-config 以及 API server 证书的名称列表中都加上 controlPlaneEndpoint。如果集群还是空的，清理后重新安装更简单。"),
	}
	twoEndpoints = cause.Wording{
		Title:       text.Of("The file asks for two load balancers", "文件中同时指定了两种负载均衡"),
		Explanation: text.Of("KubeKey takes either its own haproxy or an address. Given both, it installs nothing, yet exits as if it had succeeded.", "KubeKey 只接受内置的 haproxy 或 address 之一。两者都设置时，它什么也不安装，却像成功了一样退出。"),
	}
)

var _ = register(rule{
	cause: cause.InventoryCIDROverlap,
	check: func(c *facts.Cluster, ns *notes) {
		pods, services := prefixes(c.Kubernetes.PodCIDRs), prefixes(c.Kubernetes.ServiceCIDRs)
		nodes := list.Where(c.Hosts, (*facts.Host).IsNode)
		works := list.Every(nodes, nodeServes)
		for _, pod := range pods {
			for _, service := range list.Where(services, pod.Overlaps) {
				if len(nodes) > 0 {
					ns.on(nodes...).warningIf(works).saw(nil, c.Source, text.Of("the pod range %s overlaps the service range %s", "Pod 网段 %s 与 Service 网段 %s 重叠", pod, service))
				}
			}
		}
		for _, h := range c.Hosts {
			for _, claimed := range slices.Concat(pods, services) {
				if address, err := netip.ParseAddr(h.ClusterAddress()); err == nil && len(h.Roles) > 0 && claimed.Contains(address) {
					ns.on(h).warningIf(works).saw(h, c.Source, text.Of("the host's address %s lies in the range %s", "主机地址 %s 位于网段 %s 之内", address, claimed))
				} else if h.IsNode() {
					checkRoutesAgainst(ns, h, claimed)
				}
			}
		}
	},
})

func prefixes(ranges []string) []netip.Prefix {
	var parsed []netip.Prefix
	for _, r := range ranges {
		if prefix, err := netip.ParsePrefix(r); err == nil {
			parsed = append(parsed, prefix)
		}
	}
	return parsed
}

var nameserverLine = regexp.MustCompile(`(?m)^\s*nameserver\s+(\S+)`)

// checkRoutesAgainst finds what else the host reaches in a range. Once the cluster may have added routes and resolvers of its own, only the host's own subnet counts.
func checkRoutesAgainst(ns *notes, h *facts.Host, claimed netip.Prefix) {
	own, _ := netip.ParseAddr(h.ClusterAddress())
	for _, subnet := range traffic.RoutedSubnets(h) {
		foreign := !h.Prepared() && (subnet.Device == "docker0" || !facts.Interface{Name: subnet.Device}.IsVirtual()) && !strings.Contains(subnet.Text, "proto bird")
		if subnet.Overlaps(claimed) && (foreign || subnet.Contains(own)) {
			ns.on(h).warning().saw(h, "ip route", text.Of("%s overlaps the range %s", "%s 与网段 %s 重叠", subnet.Text, claimed))
		}
	}
	for _, line := range nameserverLine.FindAllStringSubmatch(h.File(node.HostResolvConf), -1) {
		if resolver, err := netip.ParseAddr(line[1]); err == nil && !h.Prepared() && claimed.Contains(resolver) {
			ns.on(h).warning().saw(h, node.HostResolvConf, text.Of("the resolver %s lies in the range %s", "DNS 服务器 %s 位于网段 %s 之内", resolver, claimed))
		}
	}
}

var _ = register(rule{
	cause:  cause.InventoryWrongInterface,
	breaks: []cause.Effect{cause.EtcdPeers, cause.EtcdService, cause.APIAccess},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined() {
			for _, advertised := range list.Where(advertisedAddresses(h), func(s component.Setting) bool { return unasked(h, s.Value) }) {
				others := list.Where(c.Examined(), func(other *facts.Host) bool { return other != h && misled(other, advertised.Value) })
				if len(others) == 0 {
					continue
				}
				shared := others[0].Holds(advertised.Value) == facts.Yes
				n := ns.on(h).likelyIf(!shared).setting(h, advertised).ownAddresses(h)
				if shared {
					n.saw(others[0], "ip addr", text.Of("has %s too", "也有地址 %s", advertised.Value))
				} else {
					n.saw(others[0], "dial", text.Of("reaches no port of %s", "连不上 %s 的任何端口", advertised.Value))
				}
				if h.Holds(h.InternalAddress) == facts.Yes {
					n.advise(text.Of("For %s that is probably %s.", "%s 的地址很可能应为 %s。", h.Name, h.InternalAddress))
				}
			}
		}
	},
})

// advertisedAddresses returns those at which the host tells the others to find it, or will.
func advertisedAddresses(h *facts.Host) []component.Setting {
	var all []component.Setting
	if peer := h.Etcd.Settings["initial-advertise-peer-urls"]; peer.Value != "" {
		all = append(all, component.Setting{Value: h.Etcd.PeerURL().Host, Source: peer.Source, Text: peer.Text})
	}
	if pod := h.Pod(facts.APIServerManifest); pod != nil {
		all = append(all, pod.Flags["advertise-address"])
	}
	if h.DetectsAddress() && len(h.Roles) > 0 && !nodeServes(h) && !h.Etcd.Installed() {
		address := h.ClusterAddress()
		all = append(all, component.Setting{Value: address, Source: "ip route", Text: "default dev " + h.InterfaceOf(address).Name + " src " + address})
	}
	return all
}

// unasked reports whether the address is on one of several interfaces of the host, and is not one that the file names.
func unasked(h *facts.Host, address string) bool {
	if address == h.InternalAddress || address == h.AccessAddress || facts.IsLoopback(address) || h.Holds(address) != facts.Yes {
		return false
	}
	return slices.ContainsFunc(h.OwnAddresses(), func(own string) bool { return h.InterfaceOf(own).Name != h.InterfaceOf(address).Name })
}

// misled reports whether the host, dialling another at that address, reaches itself or nothing at all.
func misled(from *facts.Host, address string) bool {
	if from.Holds(address) == facts.Yes {
		return true
	}
	dials := list.Where(from.Found.Dials, func(dial snapshot.Dial) bool {
		host, _ := splitAddress(dial.Address)
		return host == address
	})
	return len(dials) > 0 && list.Every(dials, func(dial snapshot.Dial) bool { return connection{dial: dial}.unanswered() })
}
