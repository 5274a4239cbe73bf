package etcd

import (
	"slices"
	"strings"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
)

// side is members that agree on which cluster they are in.
type side []*facts.Member

// sides groups the members. Those with data are told apart by cluster ID first,
// though that can be shared. One without data joins the side that lists it as it lists itself.
func sides(c *facts.Cluster) []side {
	var all []side
	join := func(m *facts.Member, agrees func(other *facts.Member) bool) {
		if i := slices.IndexFunc(all, func(s side) bool { return agrees(s[0]) }); i >= 0 {
			all[i] = append(all[i], m)
		} else {
			all = append(all, side{m})
		}
	}
	members := list.Where(c.InstalledMembers(), (*facts.Member).Startable)
	// A side is compared by its first member, so the best informed go first.
	members = append(list.Where(members, informed), list.Where(members, func(m *facts.Member) bool { return !informed(m) })...)
	for _, m := range list.Where(members, func(m *facts.Member) bool { return m.ClusterID != 0 }) {
		join(m, func(other *facts.Member) bool {
			return other.ClusterID == m.ClusterID && !otherData(m, other) && !brokeAway(c, m, other) && !brokeAway(c, other, m)
		})
	}
	for _, m := range list.Where(members, func(m *facts.Member) bool {
		return m.ClusterID == 0 && m.Data.HasWAL == facts.No && m.ConfiguredPeers() != nil
	}) {
		join(m, func(other *facts.Member) bool {
			entry, _ := other.Entry(m)
			// The settings of a stacked member name only those that came before it, and a running one may have outgrown its own.
			unknown := other.Members == nil && other.Data.HasWAL == facts.Yes && (other.Process != nil || other.Kind.NeedsKubelet)
			return unknown || entry.Joined || slices.Equal(m.ConfiguredPeers(), peersOf(other))
		})
	}
	return all
}

func informed(m *facts.Member) bool { return m.HasLeader == facts.Yes && m.Members != nil }

// otherData reports whether two members' data cannot be one history. Reinstalled
// members get the old IDs, but not the old data. Only behind a leader can a member safely have less.
func otherData(a, b *facts.Member) bool {
	return a.HoldsWhatItLacks(b) && !informed(a) || b.HoldsWhatItLacks(a) && !informed(b)
}

// brokeAway reports whether a member has gone on without the other, as a forced new cluster does under its old ID.
func brokeAway(c *facts.Cluster, m, other *facts.Member) bool {
	if slices.ContainsFunc(m.Members, func(l facts.ListedMember) bool { return l.ID == other.ID }) {
		return false
	}
	forced := m.Process != nil && m.Settings.IsOn("force-new-cluster")
	return forced || informed(m) && (informed(other) || 2*len(m.Members) < len(c.Members()))
}

// peersOf returns whom a member takes the members to be. Once it has data, that counts and not its settings.
func peersOf(m *facts.Member) []string {
	if m.Members != nil {
		return m.LivePeers()
	}
	return m.ConfiguredPeers()
}

// oddOnesOut returns the members outside the side that most of the inventory's are on. With no such side, all are in question.
func oddOnesOut(c *facts.Cluster, all []side) []*facts.Member {
	return slices.Concat(list.Where(all, func(s side) bool { return len(s) <= len(c.Members())/2 })...)
}

// onlyIDsDiffer reports whether the members have data from different clusters although they agree on who they are.
func onlyIDsDiffer(all []side) bool {
	first := all[0][0]
	return list.Every(all[1:], func(s side) bool {
		m := s[0]
		return m.ClusterID != 0 && (m.ClusterID != first.ClusterID || otherData(m, first)) &&
			(slices.Equal(m.ConfiguredPeers(), first.ConfiguredPeers()) || slices.Equal(peersOf(m), peersOf(first)))
	})
}

func describeSides(n *rule.Note, all []side) *rule.Note {
	var choice propose.KeepOneSide
	for _, s := range all {
		choice.Sides = append(choice.Sides, facts.Names(facts.HostsOf(s)))
	}
	n.Repair(choice)
	for _, m := range slices.Concat(all...) {
		if m.Members != nil {
			n.Quote(m.Host, "etcd member list", rule.Commas(m.LivePeers()))
		}
		n.Setting(m.Host, m.Configured["initial-cluster"])
		if m.ClusterID != 0 {
			n.Saw(m.Host, m.DataDir, msgClusterID.With(m.ClusterID))
		}
		if m.Data.HasObjects == facts.Yes {
			n.Saw(m.Host, m.DataDir, msgHasObjects)
		}
	}
	return n
}

var _ = rule.Register(rule.Rule{
	Cause:   cause.EtcdSplitMembership,
	Breaks:  []cause.Effect{cause.EtcdMember, cause.EtcdPeers, cause.EtcdService},
	Follows: []rule.Need{rule.OnSameHost(cause.HostDataDiskUnmounted)},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		all := sides(c)
		if len(all) < 2 || onlyIDsDiffer(all) {
			return
		}
		// A list that etcd cannot even read is a bad setting, not another opinion.
		odd := oddOnesOut(c, all)
		if slices.ContainsFunc(odd, func(m *facts.Member) bool { return rule.LogBlames(m, cause.EtcdBadSetting) }) {
			return
		}
		n := describeSides(ns.On(facts.HostsOf(odd)...), all)
		for _, m := range odd {
			n.BlamedBy(m, cause.EtcdSplitMembership)
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause:   cause.EtcdClusterIDMismatch,
	Breaks:  []cause.Effect{cause.EtcdMember, cause.EtcdPeers, cause.EtcdService},
	Follows: []rule.Need{rule.OnSameHost(cause.HostDataDiskUnmounted)},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		all := sides(c)
		if len(all) > 1 && onlyIDsDiffer(all) {
			describeSides(ns.On(facts.HostsOf(oddOnesOut(c, all))...), all)
		}
		if len(all) != 1 || !list.Every(c.Members(), func(m *facts.Member) bool { return m.HasLeader == facts.Yes }) {
			return
		}
		for _, m := range all[0] {
			// Lines from before the last member came round are history.
			if line, ok := rule.Lately(m, rule.JustNow).Saying(signature.ClusterIDMismatch); ok && !strings.Contains(line.Text, "request sent was ignored") && !settling(c) {
				ns.On(m.Host).Warning().Likely().As(outsideCaller).Quote(m.Host, m.Log().Source, line.Text)
			}
		}
	},
})

// settling reports whether a member has only just started.
func settling(c *facts.Cluster) bool {
	return slices.ContainsFunc(c.Members(), func(m *facts.Member) bool { return m.Process != nil && m.Process.Age < rule.JustNow })
}
