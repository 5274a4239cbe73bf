package plan

import (
	"doctor/internal/facts"
	"doctor/internal/text"
)

// Of premise.go.
var (
	msgOtherQuorum = text.Of("etcd on %s has come to serve in another quorum than any that was seen when the choice was made.",
		"%s 上的 etcd 后来在另一个法定多数中提供了服务，做出选择时并未看到它。")
)

// Of premise_data.go.
var (
	msgDataDirMoved       = text.Of("etcd's data directory on %s is no longer the one in the plan, or could not be read.", "%s 上 etcd 的数据目录已不是计划中的那个，或者无法读取。")
	msgCameRight          = text.Of("etcd on %s is a member in good standing again, so there is nothing to replace.", "%s 上的 etcd 已重新成为正常成员，无需替换。")
	msgWrittenSinceRepair = text.Of("etcd on %s has taken writes since the repair, and an undo goes on only if nothing has been written.",
		"修复之后，%s 上的 etcd 又接受了写入；只有没有任何写入时才能撤销。")
	msgWritesUnknown = text.Of("The log on %s does not show that nothing has been written since the repair.", "%s 上的日志无法证明修复之后没有任何写入。")
	msgRunsAgain     = text.Of("etcd runs again on %s.", "%s 上的 etcd 又在运行了。")
	msgUnapplied     = text.Of("etcd on %s ended before its database had the last %d writes of its log.", "%s 上的 etcd 退出时，日志中最后 %d 次写入尚未存入数据库。")
	msgNotReplayed   = text.Of("etcd on %s has not replayed its log. If it cannot start, --restore %s keeps all but its last %d writes.",
		"%s 上的 etcd 尚未重放日志。如果它无法启动，可用 --restore %s 保留除最后 %d 次写入之外的全部数据。")
	msgForceStopsOthers = text.Of("A forced new cluster on %s would stop the old members, and not all of those are seen to be down.", "在 %s 上强制新建集群会让原有成员停止，而目前无法确认它们都已停止。")
	msgOverwrites       = text.Of("%s has the cluster ID of %s but another history, so one would overwrite the other.", "%s 与 %s 的集群 ID 相同而历史不同，启动后一方会覆盖另一方。")
)

func (dataIsSpare) that() text.Text {
	return text.Of("every write in this data is on a member that stays, or you gave it up as it is now", "这份数据中的每次写入都存在于某个保留的成员上，或者你已按它的现状选择放弃")
}

func mayBeTheOnlyCopy(m *facts.Member) text.Text {
	return text.Of("%s may hold writes that no working member has.", "%s 上可能有正常成员所没有的写入。", m.Host.Name)
}

func (nothingWritten) that() text.Text {
	return text.Of("nothing has been written to etcd since the repair", "修复之后没有向 etcd 写入过任何内容")
}

func (databaseIsComplete) that() text.Text {
	return text.Of("the member is stopped, and its database has every write that its log has committed", "该成员已停止，且它的数据库包含日志中所有已提交的写入")
}

func (logIsReplayed) that() text.Text {
	return text.Of("the database has caught up with the log", "数据库已追上日志")
}

func (startHarmsNoData) that() text.Text {
	return text.Of("the start overwrites no history, and founds no cluster beside data", "启动不会覆盖任何历史，也不会在已有数据旁新建集群")
}

// Of premise_service.go.
var (
	msgStopCostsQuorum  = text.Of("etcd serves, and would lose its quorum without %s.", "etcd 正在提供服务，没有 %s 就会失去法定多数。")
	msgRestartLosesData = text.Of("etcd on %s runs on deleted files, and a restart would lose them.", "%s 上的 etcd 正在使用已被删除的文件，重启会丢失它们。")
	msgServedBefore     = text.Of("etcd served before the repair too, and would lose its quorum without %s.", "修复之前 etcd 就在提供服务，没有 %s 它会失去法定多数。")
	msgServesWrites     = text.Of("etcd on %s has taken writes since the repair, and an undo stops it only if nothing has been written.",
		"修复之后，%s 上的 etcd 又接受了写入；只有没有任何写入时，撤销才会停止它。")
	msgMembersUnknown = text.Of("etcd on %s does not tell its members.", "%s 上的 etcd 没有给出成员名单。")
	msgDataIsBack     = text.Of("%s has the data of member %s again.", "%s 上又有了成员 %s 的数据。")
	msgMemberAnswers  = text.Of("Member %s at %s answers, so it is not removed. Add its host to the file.", "位于 %[2]s 的成员 %[1]s 有响应，因此不会移除它。请把它的主机加入文件。")
	msgMemberUnseen   = text.Of("Member %s at %s was not examined, and may only be down or out of reach. Bring it back and list its host in the file. If it is gone for good, run:\n  %s\n",
		"位于 %[2]s 的成员 %[1]s 未被检查，它可能只是暂时停机或无法连通。请恢复它，并把它的主机写入文件。如果它已彻底不存在，请运行：\n  %[3]s\n")
	msgOtherData          = text.Of("%s now holds another cluster's data than when the plan was made.", "%s 上现在的数据与制定计划时不属于同一个集群。")
	msgUnplannedMember    = text.Of("etcd has gained a member at %s that the plan does not know of, so %s could not join.", "etcd 多了一个计划之外的成员（%s），因此 %s 无法加入。")
	msgNoLeader           = text.Of("etcd on %s has no leader.", "%s 上的 etcd 没有 leader。")
	msgInLastControlPlane = text.Of("%s is in the last control plane of a cluster that has data.", "%s 属于一个存有数据的集群的最后一个控制平面。")
)

func (quorumOutlastsStop) that() text.Text {
	return text.Of("no etcd that serves data loses its quorum, unless you chose that", "除非你做过这样的选择，任何正在提供数据的 etcd 都不会失去法定多数")
}

func (comesBack) that() text.Text {
	return text.Of("a member that is to be restarted would come back with its data", "需要重启的成员能带着它的数据重新启动")
}

func (p memberIsGone) that() text.Text {
	return text.Of("member %s was examined and is to leave, has never run, or is one that you named", "成员 %s 已被检查且应当离开，或从未运行过，或是你指定的成员", p.id)
}

func (clusterServes) that() text.Text {
	return text.Of("this is the cluster that the plan was made for, and it has a leader", "这正是计划所针对的集群，且它有 leader")
}

func (controlPlaneStays) that() text.Text {
	return text.Of("no cluster loses its last control plane, unless you gave it up as it is now", "除非你已按现状选择放弃，任何集群都不会失去最后一个控制平面")
}
