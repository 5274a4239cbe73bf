package facts

import (
	"net"
	"slices"
	"strings"

	"doctor/internal/component"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// Members returns the member of every host that the inventory wants one on, examined or not.
func (c *Cluster) Members() []*Member {
	var members []*Member
	for _, h := range c.With(inventory.RoleEtcd) {
		members = append(members, h.Etcd)
	}
	return members
}

// InstalledMembers returns those of Members that are set up.
func (c *Cluster) InstalledMembers() []*Member {
	return slices.DeleteFunc(c.Members(), func(m *Member) bool { return !m.Installed() })
}

// Leading returns a member that has a leader and knows the member list, from the
// largest cluster that has one; or nil. Its list is the live membership.
func (c *Cluster) Leading() *Member {
	var best *Member
	for _, m := range c.Members() {
		if m.HasLeader == Yes && m.Members != nil && (best == nil || len(m.Members) > len(best.Members)) {
			best = m
		}
	}
	return best
}

// Listing returns the member whose list is the best that is known: Leading, or else any that runs.
func (c *Cluster) Listing() *Member {
	if leading := c.Leading(); leading != nil {
		return leading
	}
	members := c.Members()
	if i := slices.IndexFunc(members, func(m *Member) bool { return m.Members != nil }); i >= 0 {
		return members[i]
	}
	return nil
}

// Entry returns the entry in this member's list that stands for the other, by ID, else by peer URL or name.
func (m *Member) Entry(other *Member) (ListedMember, bool) {
	for _, matches := range []func(ListedMember) bool{
		func(l ListedMember) bool { return l.ID == other.ID },
		func(l ListedMember) bool { return slices.Contains(l.PeerURLs, other.PeerURL()) },
		func(l ListedMember) bool { return l.Name != "" && l.Name == other.Name() },
	} {
		if i := slices.IndexFunc(m.Members, matches); i >= 0 {
			return m.Members[i], true
		}
	}
	return ListedMember{}, false
}

// HostOf returns the host that an entry stands for, or nil if it is none in the inventory.
func (c *Cluster) HostOf(entry ListedMember) *Host {
	if i := slices.IndexFunc(c.Hosts, func(h *Host) bool { return h.Etcd.ID == entry.ID }); i >= 0 && entry.ID != 0 {
		return c.Hosts[i]
	}
	if h := c.HostAt(entry.PeerURL().Host); h != nil {
		return h
	}
	if i := slices.IndexFunc(c.Hosts, func(h *Host) bool { return h.Etcd.Installed() && entry.Name != "" && h.Etcd.Name() == entry.Name }); i >= 0 {
		return c.Hosts[i]
	}
	return nil
}

// ConfiguredMembers returns those in initial-cluster, one for each URL.
func (m *Member) ConfiguredMembers() []ListedMember {
	var members []ListedMember
	for entry := range strings.SplitSeq(m.Configured.Value("initial-cluster"), ",") {
		if name, url, _ := strings.Cut(entry, "="); ParseURLs(url) != nil {
			members = append(members, ListedMember{Name: name, PeerURLs: ParseURLs(url)})
		}
	}
	return members
}

// ConfiguredPeers returns their peer URLs, sorted.
func (m *Member) ConfiguredPeers() []string {
	var peers []string
	for _, member := range m.ConfiguredMembers() {
		peers = append(peers, member.PeerURL().Address())
	}
	slices.Sort(peers)
	return peers
}

// LivePeers returns the peer URLs in the member's own list, sorted, or nil when that is unknown.
func (m *Member) LivePeers() []string {
	var peers []string
	for _, entry := range m.Members {
		for _, url := range entry.PeerURLs {
			peers = append(peers, url.Address())
		}
	}
	slices.Sort(peers)
	return peers
}

// HasAlarm reports whether the member has raised that kind of alarm. One that
// names no member at hand counts against each member that knows of it.
func (c *Cluster) HasAlarm(m *Member, kind string) bool {
	members := c.Members()
	for _, witness := range members {
		for _, alarm := range witness.Alarms {
			unclaimed := alarm.Member == 0 || !slices.ContainsFunc(members, func(other *Member) bool { return other.ID == alarm.Member })
			if alarm.Kind == kind && (unclaimed && witness == m || !unclaimed && alarm.Member == m.ID) {
				return true
			}
		}
	}
	return false
}

// UnlistedPeers returns the members that the member's settings name and the inventory does not.
func (c *Cluster) UnlistedPeers(m *Member) []string {
	return slices.DeleteFunc(m.ConfiguredPeers(), func(peer string) bool {
		host, _, _ := net.SplitHostPort(peer)
		return IsLoopback(host) || c.HostAt(host) != nil && c.HostAt(host).Has(inventory.RoleEtcd)
	})
}

// PeerAnswers reports whether any examined member could connect to the address. It is unknown if none has tried.
func (c *Cluster) PeerAnswers(address string) Answer {
	answer := Unknown
	for _, h := range c.Examined(inventory.RoleEtcd) {
		if result := h.Dial(address).Result; result != "" && answer != Yes {
			answer = AnswerOf(result == snapshot.Open)
		}
	}
	return answer
}

// Outsiders returns the addresses of members that answer, are in the member's
// cluster, and are no host of the inventory.
func (c *Cluster) Outsiders(m *Member) []string {
	var outsiders []string
	for _, entry := range m.Members {
		if url := entry.PeerURL(); c.HostOf(entry) == nil && c.PeerAnswers(url.Address()) == Yes {
			outsiders = append(outsiders, url.Host)
		}
	}
	return outsiders
}

// EtcdKind returns how the installer means to run etcd. What is on a host wins over it.
func (c *Cluster) EtcdKind() component.Kind { return component.KindOf(c.Etcd.Deployment) }

// HasLeader reports whether the member is known to have one.
func HasLeader(m *Member) bool { return m.HasLeader == Yes }
