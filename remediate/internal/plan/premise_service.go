package plan

import (
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// quorumOutlastsStop is for a step that stops a member; with onlyPod, for one that does so only if that is a static pod.
type quorumOutlastsStop struct{ onlyPod bool }

func (quorumOutlastsStop) that() text.Text {
	return text.Of("no etcd that serves data loses its quorum, unless you chose that", "除非你做过这样的选择，任何正在提供数据的 etcd 都不会失去法定多数")
}

func (p quorumOutlastsStop) stops(m *facts.Member) bool {
	return !p.onlyPod || m.Kind.NeedsKubelet
}

func (p quorumOutlastsStop) Broken(at moment) text.Text {
	m := at.member
	if !p.stops(m) || m.Process == nil || m.HasLeader == facts.No || at.stopsFirst(m) || slices.ContainsFunc(at.before, changesMembers) {
		return text.Text{}
	}
	// A member that did not answer may vote all the same, which its peers show.
	serving := list.Where(at.now.InstalledMembers(), func(other *facts.Member) bool { return facts.HasLeader(other) && (other == m || listsMember(other, m)) })
	if facts.HasLeader(m) {
		serving = list.Where(list.AppendNew(serving, m), func(other *facts.Member) bool { return other == m || inOneQuorum(m, other) })
	}
	if !slices.ContainsFunc(serving, func(other *facts.Member) bool { return other.HasKeys() != facts.No }) {
		return text.Text{}
	}
	voters := list.Where(serving[0].KnownMembers(), func(l facts.ListedMember) bool { return !l.IsLearner })
	left := list.Where(serving, func(other *facts.Member) bool { return other != m && !other.IsLearner && !at.stopsFirst(other) })
	switch {
	case len(left) > len(voters)/2 || m.IsLearner:
	case len(voters) <= 2 && at.restarts() && (at.Kind != record.KindUndo || at.awaitsMember()):
	case at.Kind == record.KindUndo:
		return at.servesSinceRepair(serving)
	case at.chosen:
		return at.lapsed()
	default:
		return text.Of("etcd serves, and would lose its quorum without %s.", "etcd 正在提供服务，没有 %s 就会失去法定多数。", m.Host.Name)
	}
	return text.Text{}
}

func (at moment) stopsFirst(m *facts.Member) bool {
	return slices.ContainsFunc(at.before, func(step Step) bool {
		return step.Host == m.Host.Name && (slices.Contains(step.Conditions, premise(quorumOutlastsStop{})) || has[quorumOutlastsStop](step) && m.Kind.NeedsKubelet)
	})
}

// restarts reports whether the member is started again on the same data.
func (at moment) restarts() bool {
	own := list.Where(at.after, func(step Step) bool { return step.Host == at.member.Host.Name })
	start := slices.IndexFunc(own, has[startHarmsNoData])
	return start >= 0 && !slices.ContainsFunc(own[:start], func(step Step) bool { return step.Risk == action.High })
}

// awaitsMember reports whether the member is meant to work again. An undo may start it only to bring its fault back.
func (at moment) awaitsMember() bool {
	return slices.ContainsFunc(at.after, func(step Step) bool {
		return step.Host == at.member.Host.Name && step.Action == action.NameOf(action.AwaitHealthy{})
	})
}

// comesBack is for a stop that may be half of a restart. Afterwards it would be too late to refuse the start.
type comesBack struct{}

func (comesBack) that() text.Text {
	return text.Of("a member that is to be restarted would come back with its data", "需要重启的成员能带着它的数据重新启动")
}

func (comesBack) Broken(at moment) text.Text {
	m := at.member
	own := list.Where(slices.Concat(at.before, at.after), func(step Step) bool { return step.Host == m.Host.Name })
	setsForce := func(step Step) bool {
		edit, _ := step.Typed.(action.SetOptions)
		_, sets := edit.Options["force-new-cluster"]
		return sets
	}
	switch {
	case m.Process == nil || m.HasKeys() == facts.No || !at.restarts() || slices.ContainsFunc(own, func(step Step) bool { return step.Risk == action.High }):
	case m.Data.OpenButDeleted:
		return text.Of("etcd on %s runs on deleted files, and a restart would lose them.", "%s 上的 etcd 正在使用已被删除的文件，重启会丢失它们。", m.Host.Name)
	case m.Data.HasWAL == facts.Unknown || m.Configured.Value("data-dir") != m.Settings.Value("data-dir"):
		return unsafeDataDir(m)
	case m.Configured.IsOn("force-new-cluster") && len(m.KnownMembers()) != 1 && !slices.ContainsFunc(own, setsForce):
		return forcesACluster(m)
	}
	return text.Text{}
}

// servesSinceRepair lets an undo stop a quorum only if the repair made it, and nobody has used it.
func (at moment) servesSinceRepair(serving []*facts.Member) text.Text {
	if slices.Contains(hostsWith[nothingWritten](at.after), at.member.Host.Name) {
		return text.Text{} // that step's premise is judged now too
	}
	for _, m := range serving {
		seen := at.Record.Seen.Around(m)
		written := seen.Lack(m)
		if at.Record.Seen == nil {
			// An earlier release noted nothing. A start brings an election, so a later write is of the present term.
			written = m.Data.Last.Term == 0 || m.Data.LastWrite.Term == m.Data.Last.Term
		}
		switch {
		case seen.Serving():
			return text.Of("etcd served before the repair too, and would lose its quorum without %s.", "修复之前 etcd 就在提供服务，没有 %s 它会失去法定多数。", at.member.Host.Name)
		case written:
			return text.Of("etcd on %s has taken writes since the repair, and an undo stops it only if nothing has been written.",
				"修复之后，%s 上的 etcd 又接受了写入；只有没有任何写入时，撤销才会停止它。", m.Host.Name)
		}
	}
	return text.Text{}
}

// memberIsGone is for a step that takes an entry off the list. id is the member's, or its peer URL.
type memberIsGone struct{ id string }

func (p memberIsGone) that() text.Text {
	return text.Of("member %s was examined and is to leave, has never run, or is one that you named", "成员 %s 已被检查且应当离开，或从未运行过，或是你指定的成员", p.id)
}

func (p memberIsGone) Broken(at moment) text.Text {
	if at.member.Members == nil {
		if len(at.before) > 0 {
			return text.Text{}
		}
		return text.Of("etcd on %s does not tell its members.", "%s 上的 etcd 没有给出成员名单。", at.member.Host.Name)
	}
	for _, entry := range at.member.Members {
		if entry.ID.String() != p.id && entry.PeerURL().String() != p.id {
			continue
		}
		h := at.now.HostOf(entry)
		if h == nil || !h.Privileged() {
			return at.unseenMember(at.now, entry)
		}
		cleared := slices.Contains(hostsWith[dataIsSpare](at.before, at.after), h.Name)
		if at.Kind == record.KindFix && !cleared && h.Etcd.ID == entry.ID && h.Etcd.Data.HasWAL != facts.No {
			return text.Of("%s has the data of member %s again.", "%s 上又有了成员 %s 的数据。", h.Name, entry.ID)
		}
	}
	return text.Text{}
}

// unseenMember says why an entry whose host was not examined must stay, if it must. Silence is not death.
func (p *Plan) unseenMember(now *facts.Cluster, entry facts.ListedMember) text.Text {
	url := entry.PeerURL()
	switch {
	case now.PeerAnswers(url.Address()) == facts.Yes:
		return text.Of("Member %s at %s answers, so it is not removed. Add its host to the file.", "位于 %[2]s 的成员 %[1]s 有响应，因此不会移除它。请把它的主机加入文件。", entry.ID, url.Host)
	case entry.Name == "" || slices.ContainsFunc(p.choices.RemoveMembers, func(name string) bool { return record.IsMember(name, entry) }):
		return text.Text{}
	}
	return text.Of("Member %s at %s was not examined, and may only be down or out of reach. Bring it back and list its host in the file. If it is gone for good, run:\n  %s\n",
		"位于 %[2]s 的成员 %[1]s 未被检查，它可能只是暂时停机或无法连通。请恢复它，并把它的主机写入文件。如果它已彻底不存在，请运行：\n  %[3]s\n",
		entry.ID, url.Host, p.command(record.KindFix, "--remove-member", shell.Quote(url.Host)))
}

// clusterServes is for a step that asks the host's etcd to change itself. anew is set if the plan has made that cluster.
type clusterServes struct{ anew bool }

func (clusterServes) that() text.Text {
	return text.Of("this is the cluster that the plan was made for, and it has a leader", "这正是计划所针对的集群，且它有 leader")
}

func (p clusterServes) Broken(at moment) text.Text {
	m, seen := at.member, at.Record.Seen.Of(at.member.Host.Name)
	switch {
	case !p.anew && seen.Cluster != "" && m.ClusterID != 0 && seen.Cluster != record.ClusterOf(m):
		return text.Of("%s now holds another cluster's data than when the plan was made.", "%s 上现在的数据与制定计划时不属于同一个集群。", m.Host.Name)
	case len(at.before) == 0 && !facts.HasLeader(m):
		return text.Of("etcd on %s has no leader.", "%s 上的 etcd 没有 leader。", m.Host.Name)
	}
	return text.Text{}
}

// controlPlaneStays is for a cleanup's steps on a node.
type controlPlaneStays struct{}

func (controlPlaneStays) that() text.Text {
	return text.Of("no cluster loses its last control plane, unless you gave it up as it is now", "除非你已按现状选择放弃，任何集群都不会失去最后一个控制平面")
}

func (controlPlaneStays) Broken(at moment) text.Text {
	h, cleaned := at.member.Host, hostsWith[controlPlaneStays](at.before, at.after)
	goes := func(other *facts.Host) bool { return other == h || slices.Contains(cleaned, other.Name) }
	inUse := usesOtherEtcd(at.now, h) || slices.ContainsFunc(at.now.Members(), func(m *facts.Member) bool { return ownsEtcd(at.now, m.Host) && m.HasKeys() != facts.No })
	switch {
	case at.chosen:
		return at.lapsed()
	case hasControlPlane(h) && inUse && takesLastControlPlane(at.now, goes):
		return text.Of("%s is in the last control plane of a cluster that has data.", "%s 属于一个存有数据的集群的最后一个控制平面。", h.Name)
	}
	return text.Text{}
}
