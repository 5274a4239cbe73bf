package diagnose

import (
	"slices"
	"time"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var _ = register(rule{
	cause:   cause.EtcdQuorumLost,
	breaks:  []cause.Effect{cause.EtcdService},
	follows: []link{anywhere(cause.EtcdMember), anywhere(cause.EtcdPeers)},
	late:    true,
	check: func(c *facts.Cluster, ns *notes) {
		for _, e := range externalEndpoints(c) {
			if e.dial.Handshake == snapshot.Hung {
				e.note(c, ns).likely()
			}
		}
		members := list.Where(c.InstalledMembers(), (*facts.Member).Startable)
		out := list.Where(members, func(m *facts.Member) bool { return m.HasLeader == facts.No || m.Down() && hasBeenStarted(m) })
		if slices.ContainsFunc(members, func(m *facts.Member) bool { return m.HasLeader == facts.Yes }) {
			for _, m := range list.Where(out, func(m *facts.Member) bool {
				return m.Started && !ns.found(m.Host, cause.EtcdMember) && !ns.found(nil, cause.EtcdPeers)
			}) {
				ns.on(m.Host).possible().as(cutOff).breaking().quorumState(m)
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
				ns.couldNotTell(m.Host, text.Of("etcd runs, but could not be asked", "etcd 在运行，但无法向它查询"))
			}
			return
		}
		n := ns.on(facts.HostsOf(out)...).repair(propose.RegainQuorum{}).likelyIf(size-len(out)-absent > size/2).
			after(cause.SSHUnreachable, list.Where(c.With(etcdRole), func(h *facts.Host) bool { return !h.Examined() && !answersAPeer(c, h) })...)
		for _, m := range out {
			n.quorumState(m)
		}
	},
})

// hasBeenStarted leaves out a static pod that the kubelet has not got to: that is no fault of etcd's.
func hasBeenStarted(m *facts.Member) bool {
	return !m.Kind.NeedsKubelet || m.Data.HasWAL == facts.Yes || len(m.LastWords()) > 0
}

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

func (n *note) quorumState(m *facts.Member) *note {
	switch {
	case m.Serving:
		n.saw(m.Host, "etcdctl endpoint status", text.Of("no leader", "没有 leader"))
	case m.Started:
		n.saw(m.Host, "etcdctl endpoint status", text.Of("no answer: the member still waits for its first leader", "无响应：该成员仍在等待第一个 leader"))
	default:
		return n.saw(m.Host, "etcd", text.Of("does not run", "未运行"))
	}
	return n.logged(m.Host, m.Log().Source, lately(m, justNow), "prober detected unhealthy status|could not connect|x509|does not match any of")
}

var cutOff = cause.Wording{
	Title:       text.Of("An etcd member is cut off from the quorum", "etcd 成员与法定多数失去联系"),
	Explanation: text.Of("The others work, but this one runs without a leader, and doctor found no reason. It may only just have started.", "其他成员工作正常，但该成员没有 leader，doctor 没有找到原因。它也可能只是刚刚启动。"),
	Advice:      text.Of("Run doctor again in a minute. If nothing has changed, read this member's log.", "请一分钟后再运行一次 doctor。如果情况不变，请查看该成员的日志。"),
}

var _ = register(rule{
	cause:  cause.EtcdSlowDisk,
	breaks: []cause.Effect{cause.EtcdPeers},
	check: func(c *facts.Cluster, ns *notes) {
		const slowSync, enoughSamples, manyStalls = 0.1, 100, 3
		for _, m := range list.Where(c.InstalledMembers(), func(m *facts.Member) bool { return m.Process != nil }) {
			stalls := list.Where(lately(m, 2*time.Minute), func(l component.Line) bool { return l.Is(signature.SlowSync) })
			p99, samples := m.FsyncQuantile(0.99)
			if len(stalls) < manyStalls && (samples < enoughSamples || p99 <= slowSync) {
				continue
			}
			// The histogram covers the member's whole life, so alone it may be history.
			n := ns.on(m.Host).warningIf(len(stalls) < manyStalls).logged(m.Host, m.Log().Source, stalls, "sync")
			if samples > 0 {
				n.saw(m.Host, "/metrics", text.Of("1 in 100 of %d WAL syncs took over %g s; the leader has changed %g times", "%d 次 WAL 同步中有 1%% 超过 %g 秒；leader 已更换 %g 次",
					samples, min(p99, 16.384)/2, m.Metrics["etcd_server_leader_changes_seen_total"]))
			}
		}
	},
})
