// Package etcd holds the rules for etcd's members, their data and their quorum.
package etcd

import (
	"slices"
	"time"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause:   cause.EtcdQuorumLost,
	Breaks:  []cause.Effect{cause.EtcdService},
	Follows: []rule.Need{rule.Anywhere(cause.EtcdMember), rule.Anywhere(cause.EtcdPeers)},
	Late:    true,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, e := range reach.ExternalEndpoints(c) {
			if e.Dial.Handshake == snapshot.Hung {
				e.Note(c, ns).Likely()
			}
		}
		members := list.Where(c.InstalledMembers(), (*facts.Member).Startable)
		out := list.Where(members, func(m *facts.Member) bool { return m.HasLeader == facts.No || m.Down() && rule.HasBeenStarted(m) })
		if slices.ContainsFunc(members, func(m *facts.Member) bool { return m.HasLeader == facts.Yes }) {
			for _, m := range list.Where(out, func(m *facts.Member) bool {
				return m.Started && !ns.Found(m.Host, cause.EtcdMember) && !ns.Found(nil, cause.EtcdPeers)
			}) {
				describeQuorum(ns.On(m.Host).Possible().As(cutOff).Breaking(), m)
			}
			return
		}
		size, absent := len(c.Members()), absentMembers(c)
		if listing := c.Listing(); listing != nil {
			size = len(list.Where(listing.Members, func(l facts.ListedMember) bool { return !l.IsLearner }))
			absent += max(0, size-len(c.Members()))
		} else if c.EtcdKind().NeedsKubelet {
			size, absent = len(members), 0 // stacked members are added one by one
		}
		leaderless := slices.ContainsFunc(out, func(m *facts.Member) bool { return m.Started })
		if len(out) == 0 || !leaderless && size-len(out)-absent > size/2 {
			for _, m := range list.Where(members, func(m *facts.Member) bool { return m.Process != nil && m.HasLeader == facts.Unknown }) {
				ns.CouldNotTell(m.Host, msgNotAsked)
			}
			return
		}
		n := ns.On(facts.HostsOf(out)...).Repair(propose.RegainQuorum{}).LikelyIf(size-len(out)-absent > size/2).
			After(cause.SSHUnreachable, list.Where(c.With(rule.EtcdRole), func(h *facts.Host) bool { return !h.Examined() && !answersAPeer(c, h) })...)
		for _, m := range out {
			describeQuorum(n, m)
		}
	},
})

// absentMembers counts the etcd hosts on which no member can be running, other than those that have one set up.
func absentMembers(c *facts.Cluster) int {
	return len(list.Where(c.Members(), func(m *facts.Member) bool {
		return m.Host.Examined() && !m.Startable() && m.Host.Unit(facts.EtcdUnit).Load != "" || !m.Host.Examined() && !answersAPeer(c, m.Host)
	}))
}

// answersAPeer reports whether any member reaches the host's peer port, or none could try.
func answersAPeer(c *facts.Cluster, h *facts.Host) bool {
	return c.PeerAnswers(h.Etcd.PeerURL().Address()) != facts.No
}

func describeQuorum(n *rule.Note, m *facts.Member) *rule.Note {
	switch {
	case m.Serving:
		n.Saw(m.Host, "etcdctl endpoint status", msgNoLeader)
	case m.Started:
		n.Saw(m.Host, "etcdctl endpoint status", msgAwaitsFirstLeader)
	default:
		return n.Saw(m.Host, "etcd", msgNotRunning)
	}
	return n.Logged(m.Host, m.Log().Source, rule.Lately(m, rule.JustNow), "prober detected unhealthy status|could not connect|x509|does not match any of")
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdSlowDisk,
	Breaks: []cause.Effect{cause.EtcdPeers},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		const slowSync, enoughSamples, manyStalls = 0.1, 100, 3
		for _, m := range list.Where(c.InstalledMembers(), func(m *facts.Member) bool { return m.Process != nil }) {
			stalls := list.Where(rule.Lately(m, 2*time.Minute), func(l component.Line) bool { return l.Is(signature.SlowSync) })
			p99, samples := m.FsyncQuantile(0.99)
			if len(stalls) < manyStalls && (samples < enoughSamples || p99 <= slowSync) {
				continue
			}
			// The histogram covers the member's whole life, so alone it may be history.
			n := ns.On(m.Host).WarningIf(len(stalls) < manyStalls).Logged(m.Host, m.Log().Source, stalls, "sync")
			if samples > 0 {
				n.Saw(m.Host, "/metrics", msgSlowSyncs.With(samples, min(p99, 16.384)/2, m.Metrics["etcd_server_leader_changes_seen_total"]))
			}
		}
	},
})
