package install

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/text"
)

var _ = rule.Register(rule.Rule{
	Cause: cause.InventoryEtcdEvenMembers,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		hosts := c.With(rule.EtcdRole)
		if len(hosts) == 0 || len(hosts)%2 == 1 || c.EtcdKind().Foreign {
			return
		}
		n := ns.On(hosts...).Saw(nil, c.Source, msgEtcdCount.With(len(hosts)))
		// Where Kubespray has got to work, its check was turned off.
		if c.Profile.Checks.OddEtcd && list.Every(hosts, func(h *facts.Host) bool { return h.Etcd.NotInstalled() && !h.Prepared() }) {
			n.Explain(msgInstallerRefuses)
		} else {
			n.Info()
		}
	},
})

var (
	clusterConfiguration = regexp.MustCompile(`(?m)^kind: *ClusterConfiguration`)
	namesEndpoint        = regexp.MustCompile(`(?m)^controlPlaneEndpoint: *["']?[^\s"'#]`)
)

var _ = rule.Register(rule.Rule{
	Cause: cause.InventoryEndpointMissing,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		planes, endpoint := c.With(rule.ControlPlaneRole), c.Endpoint
		waiting := list.Where(planes, func(h *facts.Host) bool {
			return rule.AwaitsKubeadm(h) && h.Path(facts.APIServerManifest).Exists == facts.No
		})
		for _, h := range planes {
			config := h.File(facts.KubeadmConfigFile)
			if len(waiting) > 0 && h.Exists(facts.APIServerManifest) && clusterConfiguration.MatchString(config) && !namesEndpoint.MatchString(config) {
				ns.On(h).As(foundedWithoutEndpoint).Likely().Saw(h, facts.KubeadmConfigFile, msgNoEndpoint).
					Saw(nil, c.Source, msgYetToJoin.With(text.List(facts.Names(waiting))))
				return
			}
		}
		if !c.Profile.Checks.Endpoint || len(planes) == 0 {
			return
		}
		begun := slices.ContainsFunc(c.Hosts, (*facts.Host).Prepared)
		switch unset := endpoint.Address == "" && !endpoint.ExternalDNS; {
		case endpoint.Balancer == "haproxy" && endpoint.Address != "":
			ns.On(planes...).As(twoEndpoints).WarningIf(begun).Quote(nil, c.Source, "internalLoadbalancer: haproxy, address: "+endpoint.Address)
		case unset && endpoint.Balancer == "kube-vip":
			ns.On(planes...).WarningIf(begun).Saw(nil, c.Source, msgVIPWithoutAddress)
		case unset && endpoint.Balancer == "" && len(planes) > 1 && !begun:
			ns.On(planes...).Info().Saw(nil, c.Source, msgNoBalancer)
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause: cause.InventoryCIDROverlap,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		pods, services := prefixes(c.Kubernetes.PodCIDRs), prefixes(c.Kubernetes.ServiceCIDRs)
		nodes := list.Where(c.Hosts, (*facts.Host).IsNode)
		works := list.Every(nodes, rule.NodeServes)
		for _, pod := range pods {
			for _, service := range list.Where(services, pod.Overlaps) {
				if len(nodes) > 0 {
					ns.On(nodes...).WarningIf(works).Saw(nil, c.Source, msgRangesOverlap.With(pod, service))
				}
			}
		}
		for _, h := range c.Hosts {
			for _, claimed := range slices.Concat(pods, services) {
				if address, err := netip.ParseAddr(h.ClusterAddress()); err == nil && len(h.Roles) > 0 && claimed.Contains(address) {
					ns.On(h).WarningIf(works).Saw(h, c.Source, msgHostInRange.With(address, claimed))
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
func checkRoutesAgainst(ns *rule.Notes, h *facts.Host, claimed netip.Prefix) {
	own, _ := netip.ParseAddr(h.ClusterAddress())
	for _, subnet := range traffic.RoutedSubnets(h) {
		foreign := !h.Prepared() && (subnet.Device == "docker0" || !facts.Interface{Name: subnet.Device}.IsVirtual()) && !strings.Contains(subnet.Text, "proto bird")
		if subnet.Overlaps(claimed) && (foreign || subnet.Contains(own)) {
			ns.On(h).Warning().Saw(h, "ip route", msgRouteInRange.With(subnet.Text, claimed))
		}
	}
	for _, line := range nameserverLine.FindAllStringSubmatch(h.File(node.HostResolvConf), -1) {
		if resolver, err := netip.ParseAddr(line[1]); err == nil && !h.Prepared() && claimed.Contains(resolver) {
			ns.On(h).Warning().Saw(h, node.HostResolvConf, msgResolverInRange.With(resolver, claimed))
		}
	}
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.InventoryWrongInterface,
	Breaks: []cause.Effect{cause.EtcdPeers, cause.EtcdService, cause.APIAccess},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			for _, advertised := range list.Where(advertisedAddresses(h), func(s component.Setting) bool { return reach.Unasked(h, s.Value) }) {
				others := list.Where(c.Examined(), func(other *facts.Host) bool { return other != h && reach.Misled(other, advertised.Value) })
				if len(others) == 0 {
					continue
				}
				shared := others[0].Holds(advertised.Value) == facts.Yes
				n := ns.On(h).LikelyIf(!shared).Setting(h, advertised).OwnAddresses(h)
				if shared {
					n.Saw(others[0], "ip addr", msgHasItToo.With(advertised.Value))
				} else {
					n.Saw(others[0], "dial", msgReachesNoPort.With(advertised.Value))
				}
				if h.Holds(h.InternalAddress) == facts.Yes {
					n.Advise(msgProbableAddress.With(h.Name, h.InternalAddress))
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
	if h.DetectsAddress() && len(h.Roles) > 0 && !rule.NodeServes(h) && !h.Etcd.Installed() {
		address := h.ClusterAddress()
		all = append(all, component.Setting{Value: address, Source: "ip route", Text: "default dev " + h.InterfaceOf(address).Name + " src " + address})
	}
	return all
}
