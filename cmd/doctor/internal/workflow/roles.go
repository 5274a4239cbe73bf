package workflow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/inventory"
	"doctor/probes"
)

// findRoles takes a first look at the hosts, and writes into the cluster what each is for. It returns what it saw.
func (s *Session) findRoles(ctx context.Context, timeout time.Duration) *facts.Cluster {
	// As an etcd host, each shows its data even if nothing is set up to run on it.
	asked := *s.cluster
	asked.Hosts = slices.Clone(asked.Hosts)
	for i := range asked.Hosts {
		asked.Hosts[i].Roles = []inventory.Role{inventory.RoleEtcd}
	}
	seen := facts.Read(probes.Collect(ctx, &asked, s.dialer, probes.Options{Timeout: timeout, Limit: s.limit, OnlyEtcd: true}))
	s.rolesFound = true
	describe(s.cluster, seen)
	return seen
}

func describe(cluster *inventory.Cluster, seen *facts.Cluster) {
	planes, members := controlPlanes(seen), clusterMembers(seen)
	if len(members) > 0 {
		m := members[0]
		cluster.Etcd.Deployment, cluster.Etcd.PeerPort, cluster.Etcd.ClientPort = m.Kind.Deployment, m.PeerURL().Port, m.ClientURL().Port
	} else if endpoints := outsideEndpoints(planes); len(endpoints) > 0 {
		cluster.Etcd.Deployment, cluster.Etcd.Endpoints = component.External.Deployment, endpoints
	}
	stacked, peers := component.KindOf(cluster.Etcd.Deployment).NeedsKubelet, unseenPeers(seen, members)
	// Without a leader's list, any host that is out of sight may hold the newest data.
	allKnown := len(peers) == 0 && slices.ContainsFunc(members, func(m *facts.Member) bool { return m.HasLeader == facts.Yes && m.Members != nil })

	for i, h := range seen.Hosts {
		host := &cluster.Hosts[i]
		isPlane, isMember := slices.Contains(planes, h), slices.Contains(members, h.Etcd) || !allKnown && !h.Etcd.Installed() && h.Etcd.Data.HasWAL == facts.Yes
		if at := slices.IndexFunc(peers, func(peer facts.ListedMember) bool { return standsFor(peer, h) }); at >= 0 {
			isMember, host.InternalAddress = true, peers[at].PeerURL().Host
		} else if h.Privileged() {
			host.InternalAddress = ownAddress(h, isMember)
		} else {
			isMember = !allKnown && len(cluster.Etcd.Endpoints) == 0
		}
		host.InternalAddressSet, host.Roles = true, []inventory.Role{}
		if isPlane || isMember && stacked {
			host.Roles = append(host.Roles, inventory.RoleControlPlane)
		}
		if isMember || isPlane && stacked {
			host.Roles = append(host.Roles, inventory.RoleEtcd)
		}
		if h.Unit(facts.KubeletUnit).Exists() || !isMember && h.OtherDistribution() == "" {
			host.Roles = append(host.Roles, inventory.RoleWorker)
		}
	}
}

// controlPlanes returns the hosts that have one. People copy admin.conf to workers, so it counts only before a join.
// Where nothing shows at all, the first host is checked as the one that kubeadm init runs on.
func controlPlanes(c *facts.Cluster) []*facts.Host {
	for _, shows := range []func(*facts.Host) bool{
		func(h *facts.Host) bool { return h.Exists(facts.APIServerManifest) || h.Etcd.Kind.NeedsKubelet },
		func(h *facts.Host) bool { return h.Exists(facts.AdminKubeconfig) && !h.Joined() },
	} {
		if hosts := list.Where(c.Hosts, shows); len(hosts) > 0 {
			return hosts
		}
	}
	if slices.ContainsFunc(c.Hosts, func(h *facts.Host) bool {
		return h.KubeletConfigured() || h.Etcd.Installed() || h.OtherDistribution() != ""
	}) {
		return nil
	}
	return c.Hosts[:1]
}

// clusterMembers leaves out an etcd that the API servers do not use, which is another application's.
func clusterMembers(c *facts.Cluster) []*facts.Member {
	installed := c.InstalledMembers()
	if stacked := list.Where(installed, func(m *facts.Member) bool { return m.Kind.NeedsKubelet }); len(stacked) > 0 {
		return stacked
	}
	var used []*facts.Host
	for _, h := range c.Hosts {
		for _, url := range facts.ParseURLs(h.EtcdClient().Endpoints...) {
			if used = append(used, c.HostAt(url.Host)); facts.IsLoopback(url.Host) {
				used = append(used, h)
			}
		}
	}
	return list.Where(installed, func(m *facts.Member) bool {
		peerOfUsed := func(h *facts.Host) bool {
			return h != nil && slices.Contains(h.Etcd.ConfiguredPeers(), m.PeerURL().Address())
		}
		// With no API server to ask, an etcd on a node counts only if an installer has set it up.
		if used == nil {
			return !m.Host.KubeletConfigured() || m.Host.Exists(facts.EtcdEnvFile)
		}
		return slices.Contains(used, m.Host) || slices.ContainsFunc(used, peerOfUsed)
	})
}

func outsideEndpoints(planes []*facts.Host) []string {
	for _, h := range planes {
		endpoints := h.EtcdClient().Endpoints
		if urls := facts.ParseURLs(endpoints...); len(urls) > 0 && !facts.IsLoopback(urls[0].Host) {
			return endpoints
		}
	}
	return nil
}

// unseenPeers returns the members that the others know of, and that no host was seen to run.
func unseenPeers(c *facts.Cluster, members []*facts.Member) []facts.ListedMember {
	var known []facts.ListedMember
	if listing := c.Listing(); slices.Contains(members, listing) {
		known = slices.Clone(listing.Members)
	} else {
		for _, m := range members {
			known = append(known, m.ConfiguredMembers()...)
		}
	}
	return list.Where(known, func(peer facts.ListedMember) bool {
		return !facts.IsLoopback(peer.PeerURL().Host) && !slices.ContainsFunc(members, func(m *facts.Member) bool { return m.PeerURL() == peer.PeerURL() })
	})
}

// standsFor goes by the address, and for a host that did not tell its own, by the name: kubeadm names a member after its node.
func standsFor(peer facts.ListedMember, h *facts.Host) bool {
	address := peer.PeerURL().Host
	return h.Holds(address) == facts.Yes || !h.Examined() && (address == h.Address || peer.Name == h.Name)
}

// ownAddress returns the one that the host advertises, or else the one that kubeadm would choose.
func ownAddress(h *facts.Host, isMember bool) string {
	var advertised string
	if pod := h.Pod(facts.APIServerManifest); isMember && h.Etcd.Installed() && !facts.IsLoopback(h.Etcd.PeerURL().Host) {
		advertised = h.Etcd.PeerURL().Host
	} else if pod != nil {
		advertised = pod.Flags.Value("advertise-address")
	} else if h.Holds(h.InternalAddress) == facts.Yes && !facts.IsLoopback(h.InternalAddress) {
		advertised = h.InternalAddress
	}
	return cmp.Or(advertised, cmp.Or(h.OwnAddresses()...), h.InternalAddress)
}
