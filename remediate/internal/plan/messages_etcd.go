package plan

import (
	"doctor/internal/facts"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// Of fix_etcd.go.
var (
	msgNoRebuildNeeded = text.Of("etcd has lost neither its quorum nor its data, so doctor does not rebuild it. Leave out --keep-data and --restore.",
		"etcd 既没有失去法定多数，也没有丢失数据，所以 doctor 不会重建它。请去掉 --keep-data 和 --restore。")
	msgOnlyTogether = text.Of("It can be repaired only together with %s.", "它只能与 %s 一起修复。")
)

func mayHoldNewerData(away []*facts.Host) text.Text {
	return text.Of("%s cannot be examined as root, and may hold the newest data or still run. Bring it back first.",
		"无法以 root 身份检查 %s，它可能存有最新的数据，也可能仍在运行。请先恢复它。", text.List(facts.Names(away)))
}

// Of fix_etcd_authority.go.
var (
	noCommonAuthority = text.Of("No CA is shown to be the one that most members trust, and doctor neither chooses nor makes one. Decide which to keep, and give every host its certificate and certificates signed by it.",
		"无法确定多数成员信任的是哪个 CA，而 doctor 既不替你选择，也不会新建 CA。请决定保留哪一个，再把它的证书以及由它签发的证书放到每台主机上。")
	msgCopyCA  = text.Of("Copy the CA's certificate, on which the members agree, from %s.", "从 %s 复制各成员一致信任的 CA 证书。")
	msgNoCAKey = text.Of("No host has the key of etcd's CA beside its certificate, unencrypted, so nothing can be signed; and doctor never makes a new CA. Put the key back on an etcd host, from a backup or from the installer's folder, and run doctor fix again.",
		"没有哪台主机在 etcd 的 CA 证书旁存有未加密的对应私钥，因此无法签发证书；doctor 也从不新建 CA。请从备份或安装工具的目录把私钥放回某台 etcd 主机，再重新运行 doctor fix。")
	msgCopyCAKey = text.Of("The installer keeps it as %s: copy that to %s on %s, with mode 0600.", "安装工具把它保存为 %[1]s：请把它复制到 %[3]s 的 %[2]s，权限设为 0600。")
)

func (f *fixer) otherAuthority(h *facts.Host, name string, holder *facts.Member, use facts.Use) text.Text {
	return text.Of("%s on %s does not go with the CA that most members trust, and doctor never replaces a CA. If the host belongs to this cluster, move its etcd certificates aside, copy %s to it from %s, and run doctor fix again.",
		"%[2]s 上的 %[1]s 与多数成员信任的 CA 不一致，而 doctor 从不替换 CA。如果该主机确实属于本集群，请把它的 etcd 证书移走，从 %[4]s 把 %[3]s 复制过去，再重新运行 doctor fix。",
		name, h.Name, trustedBy(holder, use), holder.Host.Name)
}

func (f *fixer) expiredAuthority(h *facts.Host, name string) text.Text {
	return text.Of("The CA itself, %s on %s, is out of date, and doctor never replaces a CA. Sign its certificate anew with the same key and subject, copy that to every host, and restart the members one at a time.",
		"CA 本身（%[2]s 上的 %[1]s）已过期，而 doctor 从不替换 CA。请用同一私钥和主题重新签发 CA 证书，复制到每台主机，再逐个重启成员。", name, h.Name)
}

func installOpenSSL(h *facts.Host) text.Text {
	return text.Of("%s has no openssl, and its private key must not leave it. Install the openssl package there, then run doctor fix again.",
		"%s 上没有 openssl，而它的私钥不能离开本机。请在那里安装 openssl 软件包，再重新运行 doctor fix。", h.Name)
}

func setClockFirst(h *facts.Host) text.Text {
	return text.Of("No certificate is issued while the clock of %s is wrong. Set it right, then run doctor fix again.", "%s 的时钟不准，此时不会签发证书。请先校准，再重新运行 doctor fix。", h.Name)
}

// Of fix_etcd_certificate.go.
var (
	msgOddCertificate = text.Of("On %s, %s is not one certificate with a key file and a CA file of its own. Issue it again by hand, from the same CA.",
		"%s 上的 %s 不是“单张证书加独立的私钥文件和 CA 文件”的形式。请用同一个 CA 手动重新签发。")
	msgOddName = text.Of("%s on %s would hold a name that is no host name or address. Issue it again by hand, from the same CA.",
		"%[2]s 上的 %[1]s 需要包含一个既非主机名也非地址的名称。请用同一个 CA 手动重新签发。")
	msgMakeKey         = text.Of("Make a new key in %s. It stays on this host.", "在 %s 生成新的私钥。它不会离开这台主机。")
	msgSignCertificate = text.Of("Sign a new %s for %s with the cluster's own CA. No private key leaves its host.",
		"用集群自己的 CA 为 %[2]s 签发新的 %[1]s。任何私钥都不会离开所在主机。")
	msgInstallCertificate = text.Of("Check the new certificate and put it in %s. An old file stays beside it as *%s.", "校验新证书并写入 %s。原文件（如有）保留在旁边，名称以 %s 结尾。")
	msgCachedCertificates = text.Of("KubeKey keeps copies of etcd's certificates in kubekey/pki/etcd on this machine and on the first etcd host, and hands them out again. Before you run it, copy the new certificates, and any new key, over those of the same name in both places.",
		"KubeKey 在本机的 kubekey/pki/etcd 和第一台 etcd 主机上都存有 etcd 证书的副本，并会再次分发它们。运行它之前，请用新证书（以及新生成的私钥）覆盖这两处的同名文件。")
	msgAPIServerRereads = text.Of("The API server on %s reads its new certificate when it next connects. If it has not recovered in a minute, restart its container.",
		"%s 上的 API server 会在下次连接时读取新证书。如果一分钟后仍未恢复，请重启它的容器。")
)

// Of fix_etcd_files.go.
var (
	msgGiveToUser      = text.Of("Change the owner and mode of %s, so that etcd's user can use it.", "修改 %s 的属主和权限，让 etcd 的运行用户能够使用。")
	msgSetFlagByHand   = text.Of("Set --%s=%s in %s by hand.", "请手动在 %[3]s 中设置 --%[1]s=%[2]s。")
	msgSet             = text.Of("Set %s to %s.", "把 %s 设为 %s。")
	msgOptionElsewhere = text.Of("On %s, etcd's %s would have to be set to %q in %s, and doctor edits only env files and manifests.",
		"需要在 %[1]s 的 %[4]s 中把 etcd 的 %[2]s 设为 %[3]q，而 doctor 只会编辑 env 文件和清单。")
	msgRelativeDataDir = text.Of("On %s the data directory is %q, which is no absolute path. Correct the setting first: doctor does not guess where the data is.",
		"%s 上的数据目录是 %q，不是绝对路径。请先修正该配置：doctor 不会猜测数据在哪里。")
	msgDataDirUnread  = text.Of("The data directory on %s could not be read.", "无法读取 %s 上的数据目录。")
	msgDataDirChanged = text.Of("On %s etcd runs on %s, but its settings now say %s. Make them agree first.", "%s 上的 etcd 正在使用 %s，但配置中现在写的是 %s。请先让两者一致。")
	msgSharedDataDir  = text.Of("On %s the data directory is %q, which cannot be etcd's own. Correct the setting first.", "%s 上的数据目录是 %q，这不可能是 etcd 专用的目录。请先修正该配置。")
	msgDiskUnmounted  = text.Of("On %s a disk meant for etcd's data is not mounted. Mount it first: the data may be on it.", "%s 上用于存放 etcd 数据的磁盘没有挂载。请先挂载：数据可能就在上面。")
	msgOldDataIsIn    = text.Of("The old etcd data of %s is in %s. Nothing uses it; delete it once you are sure of the cluster.",
		"%s 原来的 etcd 数据在 %s。它不再被使用；确认集群无误后可以删除。")
	msgMakeDataDir = text.Of("Make the data directory, which etcd's user may not do.", "创建数据目录，因为 etcd 的运行用户无权创建。")
)

// Of fix_etcd_members.go.
var (
	msgTooFewMembers = text.Of("Too few members can be brought back to make a quorum.", "能恢复的成员太少，无法达到法定多数。")
	msgOnlyIfGone    = text.Of("Rebuild only if it is gone for good.", "只有在它彻底无法恢复时才应重建。")
	msgAboutToStart  = text.Of("systemd is about to start etcd again on %s. Run doctor again in half a minute, when it can see why they find no quorum.",
		"systemd 即将在 %s 上再次启动 etcd。请在半分钟后重新运行 doctor，那时它才能看出各成员为何达不到法定多数。")
	waitForMember         = text.Of("Wait until this member works.", "等待该成员正常工作。")
	msgStartMember        = text.Of("Start the member.", "启动该成员。")
	msgRestartCostsQuorum = text.Of("Restarting etcd on %s would cost the quorum. Bring the other members back, then restart it.", "重启 %s 上的 etcd 会失去法定多数。请先恢复其他成员，再重启它。")
	msgPausesOnRestart    = text.Of("With fewer than three members, etcd pauses while one restarts.", "成员少于三个时，重启其中一个会让 etcd 暂停服务。")
	toTakeUpChange        = text.Of("Stop the member, so that it starts with the change.", "停止该成员，以便带着改动重新启动。")
	msgMaskedOnPurpose    = text.Of("etcd is masked on %s, which someone did on purpose. If it should run, run systemctl unmask etcd there, then doctor fix again.",
		"%s 上的 etcd 被 mask 了，这是有人有意为之。如果它应当运行，请在那里执行 systemctl unmask etcd，再重新运行 doctor fix。")
	msgAddressNeedsQuorum = text.Of("The stored address can be changed only while there is a quorum.", "只有在具备法定多数时才能修改保存的地址。")
	msgStoreAddress       = text.Of("Store the address at which %s listens.", "保存 %s 实际监听的地址。")
	msgCompact            = text.Of("Drop the old versions of keys; the present ones stay.", "丢弃键的历史版本；当前版本保留。")
	msgDefragment         = text.Of("Give the freed space back. This member pauses meanwhile.", "释放腾出的空间。该成员在此期间会暂停服务。")
	msgDisarm             = text.Of("Let etcd take writes again.", "让 etcd 重新接受写入。")
	msgSaveData           = text.Of("Save the data before anything changes.", "在改动之前先保存数据。")
	msgSnapshotBefore     = text.Of("A snapshot from before the change is in %s:%s.", "改动之前的快照保存在 %s:%s。")
)

func giveVote(m *facts.Member) text.Text {
	return text.Of("Give %s its vote, once it has caught up.", "等 %s 追上进度后，赋予它投票权。", m.Host.Name)
}

func forcesACluster(m *facts.Member) text.Text {
	return text.Of("On %s etcd is set to force a new cluster, and would drop the other members. Remove that setting first.", "%s 上的 etcd 被设置为强制新建集群，启动后会丢弃其他成员。请先去掉该配置。", m.Host.Name)
}

// Of fix_etcd_rebuild.go.
var (
	msgClearFailedStarts = text.Of("Move aside whatever is left of its data.", "移走它残留的数据。")
	msgFoundCluster      = text.Of("Tell it to found an empty cluster instead of looking for one.", "让它新建一个空集群，而不是寻找已有集群。")
	msgStartTogether     = text.Of("Start the members together.", "同时启动各成员。")
	msgEmptyEtcd         = text.Of("The result is an empty etcd.", "结果是一个空的 etcd。")
	msgNoteRevision      = text.Of("Note where the data stands, so that an undo never discards later writes.", "记下数据的当前版本，使撤销操作不会丢弃之后的写入。")
	msgStopAll           = text.Of("Stop every member before any data changes.", "改动任何数据之前，先停止所有成员。")
	msgInstallFirst      = text.Of("etcd is not installed on %s. Run doctor cleanup, then the installer.", "%s 上没有安装 etcd。请先运行 doctor cleanup，再运行安装工具。")
	msgNoFoundingUnseen  = text.Of("No empty etcd is started while %s cannot be examined as root: it may show that there was a cluster.",
		"无法以 root 身份检查 %s，因此不会启动空的 etcd：它上面可能有集群存在过的迹象。")
	msgUnlistedPeers = text.Of("etcd's settings on %s name %s, which the file does not list and which may hold the data. Add those hosts to the file, or run doctor cleanup.",
		"%s 上的 etcd 配置中有 %s，文件里没有这些主机，而数据可能就在它们上面。请把它们加入文件，或运行 doctor cleanup。")
	msgMasked      = text.Of("etcd is masked on %s.", "%s 上的 etcd 被 mask 了。")
	msgHasData     = text.Of("%s has data, so no empty etcd is started.", "%s 上有数据，因此不会启动空的 etcd。")
	msgWasACluster = text.Of("There was a cluster here, so no empty etcd is started.", "这里曾经有过集群，因此不会启动空的 etcd。")
	msgStartEmpty  = text.Of("To give that cluster up and start empty, add --destroy-cluster %s", "若要放弃那个集群、从空数据开始，请加上 --destroy-cluster %s")
	msgDataOutside = text.Of("Data lies outside the one working cluster.", "唯一正常工作的集群之外还存在数据。")
	msgForeignKeys = text.Of("The etcd on %s holds keys that are not Kubernetes', so it may be another application's. If it is, take it out of the file.",
		"%s 上的 etcd 中有不属于 Kubernetes 的键，它可能属于其他应用。如果是这样，请把它从文件中去掉。")
	msgNoSideHasQuorum     = text.Of("No side has a quorum.", "没有任何一方达到法定多数。")
	msgDataKept            = text.Of("The data of %s is kept.", "保留 %s 上的数据。")
	msgNotInstalled        = text.Of("etcd is not installed on %s.", "%s 上没有安装 etcd。")
	msgNoRestoreOverQuorum = text.Of("etcd has a working quorum, so no backup is restored over it. Leave out --restore.", "etcd 的法定多数工作正常，因此不会用备份覆盖它。请去掉 --restore。")
	msgNoDataToKeep        = text.Of("%s has no data to keep.", "%s 上没有可保留的数据。")
	msgDataDamaged         = text.Of("The data on %s is damaged.", "%s 上的数据已损坏。")
)

// Of fix_etcd_replace.go.
var (
	msgMembersUntold      = text.Of("etcd on %s works, but did not tell its members. Run doctor fix again.", "%s 上的 etcd 工作正常，但没有返回成员名单。请再次运行 doctor fix。")
	msgListNeedsEtcd      = text.Of("The member list is known only once etcd runs. Run doctor fix again then.", "只有 etcd 运行起来才能得知成员名单。届时请再次运行 doctor fix。")
	msgMemberBlocksChange = text.Of("Member %s at %s does not work, and etcd accepts no change of members until it does.", "位于 %[2]s 的成员 %[1]s 工作不正常，在它恢复之前 etcd 不接受成员变更。")
	msgStopReplaced       = text.Of("Stop the member that is to be replaced.", "停止要替换的成员。")
	msgJoinWithoutData    = text.Of("A member can join only with no data. It is moved, not deleted.", "成员只有在没有数据时才能加入。数据只是移走，不会删除。")
	msgRemoveEntry        = text.Of("Take the old entry for %s off the list.", "从名单中移除 %s 的旧记录。")
	asInstalled           = text.Of("Leave the file as the installer expects it. No restart is needed.", "把文件恢复成安装工具期望的样子。无需重启。")
	msgAddLearner         = text.Of("Add %s as a learner, which cannot harm the quorum.", "把 %s 添加为 learner，这不会影响法定多数。")
	msgAddMember          = text.Of("Add %s as a member.", "把 %s 添加为成员。")
	msgNoLearners         = text.Of("This etcd has no learners, so a new member counts towards the quorum at once. etcd may pause until it has started.",
		"这个版本的 etcd 没有 learner，新成员会立即计入法定人数。在它启动之前，etcd 可能会暂停服务。")
	msgStartJoining = text.Of("Start it; it copies the data from the others.", "启动它；它会从其他成员复制数据。")
	toJoin          = text.Of("Tell it which cluster to join.", "告诉它要加入哪个集群。")
)

// Of fix_etcd_restore.go.
var (
	msgRebuiltFromBackup = text.Of("etcd is rebuilt from %s:%s. Whatever was written after that backup is not in it.", "将用 %s:%s 重建 etcd。该备份之后写入的内容不会包含在内。")
	msgCutShort          = text.Of("%s:%s is cut short: it is smaller than its own header says.", "%s:%s 不完整：它比自身文件头记录的大小要小。")
	msgNoDatabase        = text.Of("%s:%s is damaged, or is no etcd database.", "%s:%s 已损坏，或者不是 etcd 数据库。")
	msgRebuiltFromMember = text.Of("etcd is rebuilt from the data of %s. Writes that only other members had are not in it.", "将用 %s 上的数据重建 etcd。只有其他成员才有的写入不会包含在内。")
	msgRescueDatabase    = text.Of("Copy the deleted database out of etcd, end etcd, and copy it once more.", "从 etcd 进程中复制出已删除的数据库，结束 etcd，再复制一次。")
	msgEndAttempts       = text.Of("End any attempt at a start.", "结束正在进行的启动尝试。")
	msgStartAlone        = text.Of("Start it alone: it was killed before its database had the last writes of its log.", "单独启动它：它被终止时，日志中最后的写入尚未存入数据库。")
	msgAwaitReplay       = text.Of("Wait until the database has all that the log has committed.", "等待日志中所有已提交的内容存入数据库。")
	msgUnconfirmedLost   = text.Of("Nor are the last %d requests in its log, which it never saw a quorum accept. A client may have been told that they succeeded.",
		"它日志中最后 %d 个未经法定多数确认的请求也不会包含在内；客户端可能已收到这些请求成功的答复。")
	msgV2KeysLost     = text.Of("Keys of the v2 API, which Kubernetes does not use, are not carried over.", "v2 API 的键（Kubernetes 不使用）不会带入新集群。")
	msgMakeRoom       = text.Of("Make room for the restored data. It is moved, not deleted.", "为恢复的数据腾出位置。数据只是移走，不会删除。")
	msgPutInPlace     = text.Of("Put the restored data in place.", "把恢复的数据放到位。")
	msgDropForce      = text.Of("Left in place, that setting would drop the others at every restart.", "如果保留该配置，每次重启都会丢弃其他成员。")
	msgStartAsOne     = text.Of("Start it as a cluster of one.", "把它作为单成员集群启动。")
	msgNoRevisionBump = text.Of("This etcd cannot raise its revision in a restore, so watches may miss what has changed. Restart every kubelet and every controller.",
		"这个版本的 etcd 在恢复时无法提高版本号，watch 可能会漏掉变化。请重启所有 kubelet 和所有控制器。")
	msgNoRestoreTool = text.Of("%s has neither etcdutl nor etcdctl. Put the one of your etcd's version at %s, then run this doctor fix again.",
		"%s 上既没有 etcdutl 也没有 etcdctl。请把与你的 etcd 版本相同的程序放到 %s，再重新运行这条 doctor fix 命令。")
	msgUnpack      = text.Of("Unpack %s into a new cluster, beside the old data.", "把 %s 解包为一个新集群，放在旧数据旁边。")
	msgSeparateWAL = text.Of("%s keeps its WAL apart from its data, and doctor does not restore into that layout.", "%s 的 WAL 与数据分开存放，doctor 不会向这种布局恢复数据。")
	msgPeerMayLive = text.Of("The settings on %s name a member at %s, which is not in the file and may still run. Add its host to the file: rebuilding beside it would make two clusters.",
		"%s 上的配置里有位于 %s 的成员，它不在文件中，而且可能仍在运行。请把它的主机加入文件：在它旁边重建会形成两个集群。")
	msgLeftOut = text.Of("%s does not answer, and is left out of the new cluster. It may have newer data, or still serve. If it comes back, run doctor before anything uses it.",
		"%s 没有响应，不会加入新集群。它上面可能有更新的数据，也可能仍在提供服务。如果它恢复了，请先运行 doctor，再让任何程序使用它。")
	msgRestartByHand = text.Of("Restart the kubelet on %s, and any API server and controllers there, so that they drop what they have cached.",
		"请重启 %s 上的 kubelet，以及其上的 API server 和各控制器（如有），让它们丢弃缓存的内容。")
	msgEndControlPlane    = text.Of("End the API server and the controllers, whose caches hold what etcd no longer will. The kubelet starts them again.", "结束 API server 和各控制器：它们缓存的内容在 etcd 中将不复存在。kubelet 会重新启动它们。")
	msgReviveControlPlane = text.Of("Restart the kubelet, which then drops its cache and starts the control plane without waiting. Containers keep running.",
		"重启 kubelet，让它丢弃缓存并立即启动控制平面。现有容器不受影响。")
)

// Of survivor.go.
var (
	msgNoCopy = text.Of("No usable copy of the data was found. If you have a backup, put it on an etcd host and add --restore HOST:FILE.",
		"没有找到可用的数据副本。如果你有备份，请把它放到某台 etcd 主机上，并加上 --restore 主机:文件。")
	msgChooseData       = text.Of("Choose the data to keep, by adding one of these to %s:", "请选择要保留的数据，在 %s 后加上其中一项：")
	msgMayBeDamaged     = text.Of("etcd refuses this member's data, so its database may be damaged or lack the last writes.", "etcd 拒绝加载该成员的数据，因此它的数据库可能已损坏或缺少最后的写入。")
	msgEmptied          = text.Of("etcd holds only what was written since it was emptied.", "etcd 中只有被清空之后写入的内容。")
	msgHollow           = text.Of("LACKS the kube-system namespace", "缺少 kube-system 命名空间")
	msgCopy             = text.Of("(%s, %s)", "（%s，%s）")
	msgCopyAtRevision   = text.Of("(revision %d, raft index %d, %s, %s)", "（版本号 %d，raft 索引 %d，%s，%s）")
	msgOnDeletedFiles   = text.Of("(still running on deleted files: do it now)", "（仍在已删除的文件上运行：请立即执行）")
	msgAhead            = text.Of("It is ahead of %s.", "它领先于 %s。")
	msgLacksObjects     = text.Of("It LACKS the Kubernetes objects that %s holds.", "它【没有】%s 上的 Kubernetes 对象。")
	msgMayLackWrites    = text.Of("It is not shown to have the writes of %s.", "无法确认它包含 %s 上的写入。")
	msgBehind           = text.Of("It is behind %s by %d revisions.", "它比 %s 落后 %d 个版本。")
	msgBackup           = text.Of("(%s, written %s, %s)", "（%s，写于 %s，%s）")
	msgGivesUpAll       = text.Of("A restore gives up all that is on %s.", "恢复它会放弃 %s 上的全部数据。")
	msgGivesUpRevisions = text.Of("A restore gives up the %d later revisions on %s.", "恢复它会放弃 %[2]s 上之后的 %[1]d 个版本。")
	msgGivesUpRest      = text.Of("A restore gives up whatever only %s has.", "恢复它会放弃只有 %s 才有的数据。")
	msgHasObjects       = text.Of("holds Kubernetes objects", "含有 Kubernetes 对象")
	msgHasOtherKeys     = text.Of("holds keys outside /registry", "含有 /registry 之外的键")
	msgNoKeys           = text.Of("no keys", "没有任何键")
	msgContentsUnknown  = text.Of("contents unknown", "内容未知")
)

func offer(flag, value string, about ...text.Text) text.Text {
	return text.Of("%s %s  %s", "%s %s  %s", flag, shell.Quote(value), text.Sentences(about...))
}

var whoseBackup = map[facts.Answer]text.Text{
	facts.Yes:     text.Of("It is this cluster's, at revision %[1]d.", "它属于本集群，版本号 %[1]d。"),
	facts.No:      text.Of("It is ANOTHER cluster's, whose members were at %[2]s, at revision %[1]d.", "它属于【另一个】集群（成员位于 %[2]s），版本号 %[1]d。"),
	facts.Unknown: text.Of("It was made on these hosts, by this cluster or an earlier one, at revision %[1]d.", "它是在这些主机上生成的，属于本集群或更早的集群，版本号 %[1]d。"),
}
