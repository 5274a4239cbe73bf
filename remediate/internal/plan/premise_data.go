package plan

import (
	"cmp"
	"slices"
	"time"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// dataIsSpare is for a step that takes a member's data out of service.
type dataIsSpare struct{ db string }

func (p dataIsSpare) Broken(at moment) text.Text {
	m, name := at.member, at.member.Host.Name
	leaving, starting := hostsWith[dataIsSpare](at.before, at.after), hostsWith[startHarmsNoData](at.before)
	staying := list.Where(at.now.Members(), func(other *facts.Member) bool {
		// One that the plan has started already has no leader until the others are started too.
		comesUp := slices.Contains(starting, other.Host.Name) || awaits(at.before, other)
		return other != m && !slices.Contains(leaving, other.Host.Name) && (facts.HasLeader(other) || comesUp)
	})
	if liveDatabase(m) != p.db {
		return msgDataDirMoved.With(name)
	}
	if at.Kind == record.KindFix && slices.ContainsFunc(staying, func(other *facts.Member) bool { return at.cameRight(m, other) }) {
		return msgCameRight.With(name)
	}
	switch {
	case at.chosen:
		return at.lapsed()
	case m.HasKeys() == facts.No || slices.ContainsFunc(staying, func(other *facts.Member) bool {
		// The plan's own removal of a member takes nothing from what its being listed has shown.
		removed := m.ID != 0 && m.ClusterID == other.ClusterID && at.Record.Removes(facts.ListedMember{ID: m.ID, PeerURLs: m.PeerURLs()})
		return containedAs(m, other, removed || listsMember(other, m)) == facts.Yes
	}):
		return text.Text{}
	}
	return mayBeTheOnlyCopy(m)
}

// cameRight reports whether the member that was to be replaced has joined the other's cluster by other means.
func (at moment) cameRight(m, other *facts.Member) bool {
	if m.Data.HasWAL != facts.Yes || !facts.HasLeader(other) || !listsMember(other, m) {
		return false
	}
	toBeRemoved := slices.ContainsFunc(slices.Concat(at.before, at.after), func(step Step) bool {
		removal, is := step.Typed.(action.RemoveMember)
		return is && (removal.ID == m.ID.String() || removal.ID == m.PeerURL().String())
	})
	return m.ID != 0 && !toBeRemoved || inOneQuorum(m, other) && !at.Record.Seen.Of(m.Host.Name).Serving
}

// nothingWritten is for an undo that puts old data in the place of what a repair has founded or restored.
type nothingWritten struct{}

// The logs tell, so no write can slip in before a revision is noted. A member that joined with a snapshot
// lacks the start of the log, but the leader that made an entry has it, and every member is asked.
func (nothingWritten) Broken(at moment) text.Text {
	switch m := at.member; {
	case m.HasKeys() == facts.No || m.Data.Unwritten && !m.Data.OpenButDeleted:
		return text.Text{}
	case at.now == at.Facts && m.Host.Probe(facts.KindEtcdHistory, m.DataDir).Status == "":
		return text.Text{} // a saved snapshot may lack the probe; the look before the first step has it
	case m.Data.LastWrite.Index > 0:
		return msgWrittenSinceRepair.With(m.Host.Name)
	default:
		return msgWritesUnknown.With(m.Host.Name)
	}
}

// databaseIsComplete is for the step that makes a new cluster from a survivor's database.
type databaseIsComplete struct{}

func (databaseIsComplete) Broken(at moment) text.Text {
	m := at.member
	replayed := slices.ContainsFunc(at.Record.Entries, func(e record.Entry) bool { return e.Action == action.NameOf(action.AwaitReplay{}) })
	switch {
	case len(at.before) > 0:
	case m.Process != nil:
		return msgRunsAgain.With(m.Host.Name)
	case m.Data.Unapplied > 0 && !replayed:
		return msgUnapplied.With(m.Host.Name, m.Data.Unapplied)
	}
	return text.Text{}
}

// logIsReplayed is what AwaitReplay waits for.
type logIsReplayed struct{}

func (logIsReplayed) Broken(at moment) text.Text {
	// Before 3.5, a transaction that changes nothing leaves no mark in the database.
	const ample = 30 * time.Second
	if m := at.member; len(at.before) == 0 && (m.Data.Revision == 0 || m.Data.Unapplied > 0 && (!m.Started || m.Process.Age < ample)) {
		return msgNotReplayed.With(m.Host.Name, m.Host.Name+":"+action.ServiceOf(m).DB, m.Data.Unapplied)
	}
	return text.Text{}
}

// startHarmsNoData is for a step that starts a member.
type startHarmsNoData struct{}

func (startHarmsNoData) Broken(at moment) text.Text {
	m := at.member
	changesFiles := func(step Step) bool {
		return step.Risk == action.High || step.Action == action.NameOf(action.SetOptions{})
	}
	others := list.Where(at.now.Members(), func(other *facts.Member) bool { return other != m })
	switch {
	case m.Started || slices.ContainsFunc(at.before, changesFiles):
		return text.Text{}
	case m.Data.HasWAL == facts.Unknown:
		return unsafeDataDir(m)
	case m.Data.HasWAL == facts.No && !m.ExpectsCluster():
		return foundsBesideData(m, others)
	// Only a record of an earlier release forces a new cluster. That keeps the cluster's ID, and tells the old members to stop.
	case m.Configured.IsOn("force-new-cluster") && len(m.KnownMembers()) != 1:
		unseen := list.Where(others, func(other *facts.Member) bool { return !other.Host.Privileged() || other.Process != nil })
		if len(unseen)+len(at.now.UnlistedPeers(m)) > 0 {
			return msgForceStopsOthers.With(m.Host.Name)
		}
		return text.Text{}
	}
	return overwrites(at.now, m)
}

// podsStartHarmlessly is for a step after which a kubelet may start its static pods, and so a member.
type podsStartHarmlessly struct{}

// Most hosts have no such member, so the plan does not show it.
func (podsStartHarmlessly) that() text.Text { return text.Text{} }

func (podsStartHarmlessly) Broken(at moment) text.Text {
	m := at.member
	if !m.Kind.NeedsKubelet || m.Parked() || m.Process != nil || at.stopsFirst(m) {
		return text.Text{}
	}
	// Only the full look for the plan can tell a node that has joined from one whose init has failed.
	if m.Data.HasWAL == facts.No && !m.ExpectsCluster() && at.Facts.Host(m.Host.Name).Joined() {
		return msgWasACluster
	}
	return startHarmsNoData{}.Broken(at)
}

func foundsBesideData(m *facts.Member, others []*facts.Member) text.Text {
	for _, other := range others {
		// The founders that started a moment ago may have been written to already.
		entry, listed := other.Entry(m)
		if awaited := listed && !entry.Joined; !awaited && (!other.NotInstalled() || other.Data.HasWAL == facts.Yes) && other.HasKeys() != facts.No {
			return cmp.Or(unexamined(other), msgHasData.With(other.Host.Name))
		}
	}
	return text.Text{}
}

func unexamined(m *facts.Member) text.Text {
	if m.Host.Privileged() {
		return text.Text{}
	}
	return record.CannotExamine(m.Host.Name)
}

func overwrites(c *facts.Cluster, m *facts.Member) text.Text {
	if others := rivals(c, m); len(others) > 0 {
		return msgOverwrites.With(m.Host.Name, namesOf(others))
	}
	return text.Text{}
}
