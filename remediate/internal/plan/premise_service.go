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
	case len(voters) <= 2 && at.restarts() && (at.Kind != record.KindUndo || awaits(at.after, m)):
	case at.Kind == record.KindUndo:
		return at.servesSinceRepair(serving)
	case at.chosen:
		return at.lapsed()
	default:
		return msgStopCostsQuorum.With(m.Host.Name)
	}
	return text.Text{}
}

func (at moment) stopsFirst(m *facts.Member) bool {
	return slices.ContainsFunc(at.before, func(step Step) bool {
		return step.Host == m.Host.Name && (slices.Contains(step.Conditions, Premise(quorumOutlastsStop{})) || has[quorumOutlastsStop](step) && m.Kind.NeedsKubelet)
	})
}

// restarts reports whether the member is started again on the same data.
func (at moment) restarts() bool {
	own := list.Where(at.after, func(step Step) bool { return step.Host == at.member.Host.Name })
	start := slices.IndexFunc(own, has[startHarmsNoData])
	return start >= 0 && !slices.ContainsFunc(own[:start], func(step Step) bool { return step.Risk == action.High })
}

// awaits reports whether one of the steps waits for the member to work. An undo may start it only to bring its fault back.
func awaits(steps []Step, m *facts.Member) bool {
	return slices.ContainsFunc(steps, func(step Step) bool {
		return step.Host == m.Host.Name && step.Action == action.NameOf(action.AwaitHealthy{})
	})
}

// comesBack is for a stop that may be half of a restart. Afterwards it would be too late to refuse the start.
type comesBack struct{}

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
		return msgRestartLosesData.With(m.Host.Name)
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
			return msgServedBefore.With(at.member.Host.Name)
		case written:
			return msgServesWrites.With(m.Host.Name)
		}
	}
	return text.Text{}
}

// memberIsGone is for a step that takes an entry off the list. id is the member's, or its peer URL.
type memberIsGone struct{ id string }

func (p memberIsGone) Broken(at moment) text.Text {
	if at.member.Members == nil {
		if len(at.before) > 0 {
			return text.Text{}
		}
		return msgMembersUnknown.With(at.member.Host.Name)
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
			return msgDataIsBack.With(h.Name, entry.ID)
		}
	}
	return text.Text{}
}

// unseenMember says why an entry whose host was not examined must stay, if it must. Silence is not death.
func (p *Plan) unseenMember(now *facts.Cluster, entry facts.ListedMember) text.Text {
	url := entry.PeerURL()
	switch {
	case now.PeerAnswers(url.Address()) == facts.Yes:
		return msgMemberAnswers.With(entry.ID, url.Host)
	case entry.Name == "" || slices.ContainsFunc(p.choices.RemoveMembers, func(name string) bool { return record.IsMember(name, entry) }):
		return text.Text{}
	}
	return msgMemberUnseen.With(entry.ID, url.Host, p.command(record.KindFix, "--remove-member", shell.Quote(url.Host)))
}

// clusterServes is for a step that asks the host's etcd to change itself. anew is set if the plan has made that cluster.
// joiner is the peer URL of the member that the step adds, if it does.
type clusterServes struct {
	anew   bool
	joiner string
}

func (p clusterServes) Broken(at moment) text.Text {
	m, seen := at.member, at.Record.Seen.Of(at.member.Host.Name)
	switch {
	case !p.anew && seen.Cluster != "" && m.ClusterID != 0 && seen.Cluster != record.ClusterOf(m):
		return msgOtherData.With(m.Host.Name)
	case len(at.before) == 0 && !facts.HasLeader(m):
		return msgNoLeader.With(m.Host.Name)
	case len(at.before) == 0 && p.joiner != "":
		return cannotJoin(m, at.now.HostAt(facts.ListedMember{PeerURLs: facts.ParseURLs(p.joiner)}.PeerURL().Host))
	}
	return text.Text{}
}

// cannotJoin says so if the host has been told of other members than the cluster has by now. etcd would exit at every start.
func cannotJoin(via *facts.Member, h *facts.Host) text.Text {
	if h == nil || !h.Privileged() || h.Etcd.Started || h.Etcd.Data.HasWAL != facts.No {
		return text.Text{}
	}
	if unplanned := list.Where(via.LivePeers(), func(peer string) bool { return !slices.Contains(h.Etcd.ConfiguredPeers(), peer) }); len(unplanned) > 0 {
		return msgUnplannedMember.With(text.List(unplanned), h.Name)
	}
	return text.Text{}
}

// controlPlaneStays is for a cleanup's steps on a node.
type controlPlaneStays struct{}

func (controlPlaneStays) Broken(at moment) text.Text {
	h, cleaned := at.member.Host, hostsWith[controlPlaneStays](at.before, at.after)
	goes := func(other *facts.Host) bool { return other == h || slices.Contains(cleaned, other.Name) }
	inUse := usesOtherEtcd(at.now, h) || slices.ContainsFunc(at.now.Members(), func(m *facts.Member) bool { return ownsEtcd(at.now, m.Host) && m.HasKeys() != facts.No })
	switch {
	case at.chosen:
		return at.lapsed()
	case hasControlPlane(h) && inUse && takesLastControlPlane(at.now, goes):
		return msgInLastControlPlane.With(h.Name)
	}
	return text.Text{}
}
