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

func (dataIsSpare) that() text.Text {
	return text.Of("every write in this data is on a member that stays, or you gave it up as it is now", "这份数据中的每次写入都存在于某个保留的成员上，或者你已按它的现状选择放弃")
}

func (p dataIsSpare) Broken(at moment) text.Text {
	m, name := at.member, at.member.Host.Name
	leaving, starting := hostsWith[dataIsSpare](at.before, at.after), hostsWith[startHarmsNoData](at.before)
	staying := list.Where(at.now.Members(), func(other *facts.Member) bool {
		comesUp := slices.Contains(starting, other.Host.Name)
		return other != m && !slices.Contains(leaving, other.Host.Name) && (facts.HasLeader(other) || comesUp)
	})
	if liveDatabase(m) != p.db {
		return text.Of("etcd's data directory on %s is no longer the one in the plan, or could not be read.", "%s 上 etcd 的数据目录已不是计划中的那个，或者无法读取。", name)
	}
	if at.Kind == record.KindFix && slices.ContainsFunc(staying, func(other *facts.Member) bool { return at.cameRight(m, other) }) {
		return text.Of("etcd on %s is a member in good standing again, so there is nothing to replace.", "%s 上的 etcd 已重新成为正常成员，无需替换。", name)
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

func mayBeTheOnlyCopy(m *facts.Member) text.Text {
	return text.Of("%s may hold writes that no working member has.", "%s 上可能有正常成员所没有的写入。", m.Host.Name)
}

// nothingWritten is for an undo that puts old data in the place of what a repair has founded or restored.
type nothingWritten struct{}

func (nothingWritten) that() text.Text {
	return text.Of("nothing has been written to etcd since the repair", "修复之后没有向 etcd 写入过任何内容")
}

// The logs tell, so no write can slip in before a revision is noted. A member that joined with a snapshot
// lacks the start of the log, but the leader that made an entry has it, and every member is asked.
func (nothingWritten) Broken(at moment) text.Text {
	switch m := at.member; {
	case m.HasKeys() == facts.No || m.Data.Unwritten && !m.Data.OpenButDeleted:
		return text.Text{}
	case at.now == at.Facts && m.Host.Probe(facts.KindEtcdHistory, m.DataDir).Status == "":
		return text.Text{} // a saved snapshot may lack the probe; the look before the first step has it
	case m.Data.LastWrite.Index > 0:
		return text.Of("etcd on %s has taken writes since the repair, and an undo goes on only if nothing has been written.",
			"修复之后，%s 上的 etcd 又接受了写入；只有没有任何写入时才能撤销。", m.Host.Name)
	default:
		return text.Of("The log on %s does not show that nothing has been written since the repair.", "%s 上的日志无法证明修复之后没有任何写入。", m.Host.Name)
	}
}

// databaseIsComplete is for the step that makes a new cluster from a survivor's database.
type databaseIsComplete struct{}

func (databaseIsComplete) that() text.Text {
	return text.Of("the member is stopped, and its database has every write that its log has committed", "该成员已停止，且它的数据库包含日志中所有已提交的写入")
}

func (databaseIsComplete) Broken(at moment) text.Text {
	m := at.member
	replayed := slices.ContainsFunc(at.Record.Entries, func(e record.Entry) bool { return e.Action == action.NameOf(action.AwaitReplay{}) })
	switch {
	case len(at.before) > 0:
	case m.Process != nil:
		return text.Of("etcd runs again on %s.", "%s 上的 etcd 又在运行了。", m.Host.Name)
	case m.Data.Unapplied > 0 && !replayed:
		return text.Of("etcd on %s ended before its database had the last %d writes of its log.", "%s 上的 etcd 退出时，日志中最后 %d 次写入尚未存入数据库。", m.Host.Name, m.Data.Unapplied)
	}
	return text.Text{}
}

// logIsReplayed is what awaitReplay waits for.
type logIsReplayed struct{}

func (logIsReplayed) that() text.Text {
	return text.Of("the database has caught up with the log", "数据库已追上日志")
}

func (logIsReplayed) Broken(at moment) text.Text {
	// Before 3.5, a transaction that changes nothing leaves no mark in the database.
	const ample = 30 * time.Second
	if m := at.member; len(at.before) == 0 && (m.Data.Revision == 0 || m.Data.Unapplied > 0 && (!m.Started || m.Process.Age < ample)) {
		return text.Of("etcd on %s has not replayed its log. If it cannot start, --restore %s keeps all but its last %d writes.",
			"%s 上的 etcd 尚未重放日志。如果它无法启动，可用 --restore %s 保留除最后 %d 次写入之外的全部数据。", m.Host.Name, m.Host.Name+":"+action.ServiceOf(m).DB, m.Data.Unapplied)
	}
	return text.Text{}
}

// startHarmsNoData is for a step that starts a member.
type startHarmsNoData struct{}

func (startHarmsNoData) that() text.Text {
	return text.Of("the start overwrites no history, and founds no cluster beside data", "启动不会覆盖任何历史，也不会在已有数据旁新建集群")
}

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
			return text.Of("A forced new cluster on %s would stop the old members, and not all of those are seen to be down.", "在 %s 上强制新建集群会让原有成员停止，而目前无法确认它们都已停止。", m.Host.Name)
		}
		return text.Text{}
	}
	return overwrites(at.now, m)
}

func foundsBesideData(m *facts.Member, others []*facts.Member) text.Text {
	for _, other := range others {
		// The founders that started a moment ago may have been written to already.
		entry, listed := other.Entry(m)
		if awaited := listed && !entry.Joined; !awaited && !other.NotInstalled() && other.HasKeys() != facts.No {
			return cmp.Or(unexamined(other), text.Of("%s has data, so no empty etcd is started.", "%s 上有数据，因此不会启动空的 etcd。", other.Host.Name))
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
		return text.Of("%s has the cluster ID of %s but another history, so one would overwrite the other.", "%s 与 %s 的集群 ID 相同而历史不同，启动后一方会覆盖另一方。", m.Host.Name, namesOf(others))
	}
	return text.Text{}
}
