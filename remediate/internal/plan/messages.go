package plan

import (
	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/facts/gaps"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// Of choices.go.
var (
	msgEtcdHosts    = text.Of("The etcd hosts are %s.", "etcd 主机有：%s。")
	msgListCauses   = text.Of("doctor checks lists them.", "doctor checks 可以列出所有原因。")
	msgWhichMembers = text.Of("doctor fix names such members. To take out a host of the file, use doctor cleanup --limit.", "doctor fix 会列出这类成员。要移除文件中的主机，请使用 doctor cleanup --limit。")
	msgAddItsHost   = text.Of("Add its host to the file.", "请把它的主机加入文件。")
)

func outsideLimit(host string) text.Text {
	return text.Of("It would change %s, which --limit leaves out.", "这会改动 %s，而它不在 --limit 之内。", host)
}

// Of cleanup.go.
var (
	msgNotCleaned      = text.Of("Not everything on %s could be examined as root, so it is not cleaned.", "未能以 root 身份完整检查 %s，因此不会清理它。")
	msgEventsEtcd      = text.Of("%s is in a second etcd, for events, from which doctor removes no single member.", "%s 还属于另一个存放事件的 etcd，doctor 不会从中移除单个成员。")
	msgLeaveEtcd       = text.Of("Take %s out of etcd, while it has its quorum.", "趁法定多数正常，把 %s 移出 etcd。")
	msgNothingCameBack = text.Of("Check that nothing has come back.", "确认没有任何内容再次出现。")
	msgWouldDestroy    = text.Of("This cleanup would destroy a cluster, or might.", "这次清理会（或可能会）销毁一个集群。")
	msgWrongToken      = text.Of("That token is not the one for these hosts as they are now.", "给出的令牌与这些主机的现状不符。")
	msgAddToken        = text.Of("To give it up, add --destroy-cluster %s", "若要放弃它，请加上 --destroy-cluster %s")
	msgWithToken       = text.Of("With the token, on %s: %s", "给出令牌后，将在 %s 上：%s")
)

// Of cleanup_advice.go.
var (
	msgNothingDeleted = text.Of("No file is deleted: each moves to a sibling named *%s. Programs, images, backups, volumes and firewall rules stay.",
		"不会删除任何文件：它们都会被移到旁边、名称以 %s 结尾的位置。程序、镜像、备份、卷和防火墙规则保持不变。")
	msgCleanTheRest    = text.Of("The etcd members that stay will have no quorum. Clean their hosts too before you install again.", "留下的 etcd 成员将无法达到法定多数。重新安装之前，请把它们所在的主机也清理掉。")
	msgNotDrained      = text.Of("The pods on %s are not drained first.", "不会先驱逐 %s 上的 Pod。")
	msgDeleteNode      = text.Of("Kubernetes still lists %s. Remove it with:\n  kubectl delete node %s", "Kubernetes 中仍然列有 %s。可这样移除：\n  kubectl delete node %s")
	msgLosesEndpoint   = text.Of("%s reaches the API server through %s, and must be pointed at another control-plane host.", "%s 通过 %s 访问 API server，需要改为指向另一台控制平面主机。")
	msgMovedUnmeasured = text.Of("What was moved on %s lies beside its old place; du -sh tells its size. Once you need no undo, purge it there with:\n  rm -rf %s",
		"%s 上移走的内容在原位置旁边，可用 du -sh 查看大小。确认不再需要撤销后，可在该主机上这样清除：\n  rm -rf %s")
)

// Of cleanup_guard.go.
var (
	msgForeignNode      = text.Of("%s is a node of a live cluster at %s, which the file does not list.", "%s 是位于 %s 的一个运行中集群的节点，而文件中没有该地址。")
	msgOtherCluster     = text.Of("%s belongs to another live cluster than %s. To clean it too, give it a file of its own.", "%s 与 %s 分属两个运行中的集群。如果也要清理它，请为它单独准备一个文件。")
	msgMayHoldCluster   = text.Of("%s cannot be examined in full as root, so it may hold a cluster's data.", "无法以 root 身份完整检查 %s，它上面可能有集群数据。")
	msgPeersMayHoldData = text.Of("etcd on %s names members at %s, which are not among the hosts and may hold its data.", "%s 上的 etcd 列有位于 %s 的成员；它们不在所列主机之中，可能存有数据。")
	msgFormerNode       = text.Of("%s was a node of a cluster at %s, which the file does not list.", "%s 曾是位于 %s 的集群的节点，而文件中没有该地址。")
	msgRestLoseQuorum   = text.Of("The etcd members that stay would have no quorum.", "留下的 etcd 成员将无法达到法定多数。")
	msgMostMembersGo    = text.Of("Most of etcd's members would go.", "etcd 的多数成员将被移除。")
	msgLastControlPlane = text.Of("No working control plane would stay.", "将不会留下可用的控制平面。")
	msgDataAtStake      = text.Of("%s:%s (%s): %s.", "%s:%s（%s）：%s。")
	msgObjectsElsewhere = text.Of("The control plane on %s keeps its objects in an etcd that is not the installer's. That etcd is left alone, but the cluster's keys go.",
		"%s 上的控制平面把对象保存在不属于安装工具的 etcd 中。那个 etcd 不会被改动，但集群的密钥会被移走。")
	msgBackupNeedsKeys   = text.Of("The backup %s:%s (%s) stays, but a restore would need the keys that go.", "备份 %s:%s（%s）会保留，但恢复它需要那些将被移走的密钥。")
	msgBackupsUnsearched = text.Of("The backups on %s could not be searched.", "无法搜索 %s 上的备份。")
)

func madeByOthers(h *facts.Host, dir string) text.Text {
	return text.Of("%s has %s, which is a Kubernetes that kubeadm did not make.", "%s 上有 %s，那是一个并非由 kubeadm 创建的 Kubernetes。", h.Name, dir)
}

// Of cleanup_host.go.
var (
	msgStrangersEtcd      = text.Of("An etcd on %s that is not the installer's uses %s, which a cleanup would move.", "%s 上有一个不属于安装工具的 etcd 正在使用 %s，而清理会把它移走。")
	msgPodsWithoutRuntime = text.Of("Pods run on %s, but no container runtime there lists them. Start the runtime first.", "%s 上有 Pod 在运行，但没有容器运行时能列出它们。请先启动容器运行时。")
	msgUnmountFirst       = text.Of("On %s, %s is mounted and is no pod's volume. Unmount it first.", "%s 上挂载着 %s，而它不是 Pod 的卷。请先卸载。")
)

// Of cleanup_steps.go.
var (
	msgSnapshotFirst  = text.Of("Save a snapshot of etcd first.", "先保存一份 etcd 快照。")
	msgSnapshotIsIn   = text.Of("A snapshot of etcd is in %s:%s.", "etcd 的快照在 %s:%s。")
	msgStopRenewal    = text.Of("Stop and disable the installer's renewal of certificates.", "停止并禁用安装工具的证书自动续期。")
	msgStopKubelet    = text.Of("Stop and disable the kubelet.", "停止并禁用 kubelet。")
	msgRemovePods     = text.Of("Remove the kubelet's pods. Other containers and all images stay.", "删除 kubelet 创建的 Pod。其他容器和所有镜像都会保留。")
	msgUnmountVolumes = text.Of("Unmount the pods' volumes, and leave what is in them.", "卸载 Pod 的卷，卷中的内容保持不变。")
	msgTrimCron       = text.Of("Take %s out of root's crontab.", "从 root 的 crontab 中移除 %s。")
	msgStopUnits      = text.Of("Stop and disable %s.", "停止并禁用 %s。")
	msgMoveEtcdData   = text.Of("Move etcd's data, %s, aside.", "移走 etcd 的数据 %s。")
	msgDeleteLinks    = text.Of("Delete the pod network's links: %s.", "删除 Pod 网络的接口：%s。")
	msgTrimHosts      = text.Of("Take the installer's entries out of /etc/hosts: %s.", "从 /etc/hosts 中移除安装工具的条目：%s。")
	msgSizeUnknown    = text.Of("size unknown", "大小未知")
	msgMoved          = text.Of("What was moved on %s (%s) lies beside its old place. Once you need no undo, purge it there with:\n  rm -rf %s",
		"%s 上移走的内容（%s）在原位置旁边。确认不再需要撤销后，可在该主机上这样清除：\n  rm -rf %s")
	msgMoveAside        = text.Of("Move aside %s.", "移走 %s。")
	msgFileMovesToo     = text.Of("The file in use, %s, moves too. From then on give -f %s, to doctor undo as well.", "正在使用的文件 %s 也会被移走。此后请使用 -f %s，doctor undo 也是如此。")
	msgSavedStateReused = text.Of("The installer would use its saved state again.", "安装工具会再次使用它保存的状态。")
	msgPurgeState       = text.Of("The installer's old state on this machine is purged with:\n  rm -rf %s", "本机上安装工具的旧状态可这样清除：\n  rm -rf %s")
)

// Of cleanup_users.go.
var (
	msgUsersUnknown  = text.Of("It could not be told which programs on %s use the files that would move. Run this command again.", "无法判断 %s 上有哪些程序在使用将被移走的文件。请重新运行本命令。")
	msgUsedByProcess = text.Of("On %s, %s (PID %d, unit %s) uses %s, which a cleanup would move.", "%s 上的 %s（PID %d，单元 %s）正在使用 %s，而清理会把它移走。")
	msgUsedByUnit    = text.Of("On %s, %s is not the installer's etcd and is set to use %s, which a cleanup would move.", "%s 上的 %s 不是安装工具的 etcd，但配置为使用 %s，而清理会把它移走。")
	freeTheFiles     = text.Of("Give it files elsewhere, or stop it (and remove an etcd's unit) if it is no longer needed. Then run this `doctor cleanup` again.",
		"请让它改用别处的文件；如果不再需要它，请将其停止（etcd 还需删除其单元）。然后重新运行这条 `doctor cleanup` 命令。")
)

// Of destroy.go.
var (
	msgDataSign = text.Of("%s:%s: %s.", "%s:%s：%s。")
	msgHostHas  = text.Of("%s has %s.", "%s 上有 %s。")
)

// Of fix.go.
var (
	msgHoldBack = text.Of("Keep the kubelet from starting etcd here, which would found an empty cluster or overwrite another history.",
		"先不让 kubelet 在这台主机上启动 etcd，否则会建立一个空集群，或覆盖另一份历史。")
	msgNoRepair = text.Of("doctor does not repair this itself.", "doctor 不会自行修复此问题。")
)

func fixFirst(cause diagnose.Finding) text.Text {
	return text.Of("Mend %s on %s first, then run doctor fix again.", "请先解决 %[2]s 上的 %[1]s，再重新运行 doctor fix。", cause.ID, text.List(cause.Hosts))
}

// Of fix_clock.go.
var (
	msgClockGoesBack = text.Of("The clock of %s would go backwards under a cluster that may hold data, which upsets leases and tokens. Drain the host, stop its kubelet and etcd, turn on its time service, and start them again once the clock is right.",
		"这会让 %s 的时钟往回跳，而集群中可能存有数据，租约和令牌会因此错乱。请先排空该主机，停止它的 kubelet 和 etcd，再开启时间同步，等时钟准确后重新启动它们。")
	msgTimeServiceUnknown = text.Of("It could not be told which time service %s has. Turn it on: timedatectl set-ntp true", "无法判断 %s 上有哪种时间同步服务。请手动开启：timedatectl set-ntp true")
	msgTimeServiceFails   = text.Of("%s runs on %s and has not set the clock, so it probably reaches no server. Point it at one that the host can reach; offline, at another host of the cluster.",
		"%[2]s 上的 %[1]s 在运行，却没有校准时钟，多半是连不上时间服务器。请把它指向该主机能访问的服务器；离线环境中可指向集群内的另一台主机。")
	msgNoTimeService = text.Of("%s has no time service that can be started. Install chrony; offline, point it at another host of the cluster.",
		"%s 上没有可以启动的时间同步服务。请安装 chrony；离线环境中把它指向集群内的另一台主机。")
	msgStartTimeService = text.Of("Start %s, which sets the clock. An undo stops it, but does not make the clock wrong again.", "启动 %s，由它校准时钟。撤销时会停止该服务，但不会把时钟改回去。")
	msgClockTakesTime   = text.Of("A time service can take a minute to set the clock, and needs a server that it can reach. Run doctor again before the installer.",
		"时间同步服务可能需要一分钟才能校准时钟，而且必须能连上时间服务器。重新运行安装工具之前，请再运行一次 doctor。")
)

// Of fix_control_plane.go.
var (
	msgNoHostName    = text.Of("%q is no host name or address. Edit /etc/hosts on %s by hand.", "%q 不是有效的主机名或地址。请手动编辑 %s 上的 /etc/hosts。")
	msgSetHostsEntry = text.Of("Give %s the address %s in /etc/hosts.", "在 /etc/hosts 中把 %s 指向 %s。")
	msgCloudInit     = text.Of("cloud-init writes /etc/hosts anew at each boot. Set manage_etc_hosts: false in /etc/cloud/cloud.cfg.",
		"cloud-init 每次开机都会重写 /etc/hosts。请在 /etc/cloud/cloud.cfg 中设置 manage_etc_hosts: false。")
	msgStartBalancer = text.Of("Start %s, whose settings name the API endpoint.", "启动 %s，它的配置中包含 API 入口。")
	msgEtcdUntrusted = text.Of("The API server on %s does not trust the etcd on %s, so it may belong to another etcd. Check that before you change --etcd-servers.",
		"%s 上的 API server 不信任 %s 上的 etcd，它用的可能是另一套 etcd。修改 --etcd-servers 之前请先确认。")
	msgObjectsNotShown = text.Of("The etcd that runs is not shown to hold this cluster's objects. On an empty one the API server of %s would start an empty cluster.",
		"无法确认运行中的 etcd 存有本集群的对象。如果它是空的，%s 上的 API server 会启动一个空集群。")
	msgSetEtcdServers     = text.Of("Give the API server every member: %s.", "让 API server 使用所有成员：%s。")
	msgRestartIdleKubelet = text.Of("Restart the kubelet: one that has not reached an API server since its start does not replace a static pod. Containers keep running.",
		"重启 kubelet：启动后从未连上 API server 的 kubelet 不会替换静态 Pod。现有容器不受影响。")
	msgAwaitAPIServer = text.Of("Wait until the API server on %s is healthy.", "等待 %s 上的 API server 恢复健康。")
	msgKeepEndpoints  = text.Of("Put the same endpoints in the installer's file and in the ConfigMap kube-system/kubeadm-config, or an upgrade brings the old list back.",
		"请把同样的地址写入安装工具的配置文件和 ConfigMap kube-system/kubeadm-config，否则升级时会恢复成旧的列表。")
	msgCopyKubeconfig   = text.Of("Copy admin.conf to %s. An old file stays beside it as *%s.", "把 admin.conf 复制到 %s。原文件（如有）保留在旁边，名称以 %s 结尾。")
	msgOthersKubeconfig = text.Of("%s on %s is no copy of admin.conf: it logs in as somebody else. Issue that login again by hand.", "%[2]s 上的 %[1]s 不是 admin.conf 的副本，它使用的是别的身份。请手动重新签发该身份。")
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
	msgNoCAKey = text.Of("No host has the key of etcd's CA beside its certificate, unencrypted, so nothing can be signed; and doctor never makes a new CA. Put the key back on an etcd host, from a backup or from the installer's folder (KubeKey: kubekey/pki/etcd/ca-key.pem), and run doctor fix again.",
		"没有哪台主机在 etcd 的 CA 证书旁存有未加密的对应私钥，因此无法签发证书；doctor 也从不新建 CA。请从备份或安装工具的目录（KubeKey：kubekey/pki/etcd/ca-key.pem）把私钥放回某台 etcd 主机，再重新运行 doctor fix。")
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
	msgGiveToUser      = text.Of("etcd's user must be able to use %s.", "etcd 的运行用户必须能使用 %s。")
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
	msgMakeDataDir = text.Of("etcd's user may not make its data directory.", "etcd 的运行用户无权创建数据目录。")
)

// Of fix_etcd_mend.go.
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
	msgClearFailedStarts = text.Of("Clear away what the failed starts have left.", "清走启动失败时留下的文件。")
	msgFoundCluster      = text.Of("With no data anywhere, the members must found a cluster instead of looking for one.", "哪里都没有数据，所以各成员必须新建集群，而不是寻找已有集群。")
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

// Of fix_firewall.go.
var (
	msgTryConnections     = text.Of("Check that %s gets through now.", "确认 %s 现在能够连通。")
	msgAllowForGood       = text.Of("In %s, allow %s. This outlives a reboot.", "在 %s 中放行%s。重启后仍然有效。")
	msgRulesSaved         = text.Of("The rules added to %s are saved, and outlive a reboot.", "添加到 %s 的规则已保存，重启后仍然有效。")
	msgRemoveBlockingRule = text.Of("To make it last, take the blocking rule out of the settings of %s.", "要长期有效，请从 %s 的配置中去掉那条拦截规则。")
	msgAllowUntilReboot   = text.Of("At the head of %s chain %s %s, allow %s. This does not outlive a reboot.", "在 %s 的 %s %s 链最前面放行%s。重启后会失效。")
	msgRulesUnsaved       = text.Of("On %s the %s rules with the comment %s do not outlive a reboot or a reload of the firewall.", "%s 上注释为 %[3]s 的 %[2]s 规则在重启或重新加载防火墙后会失效。")
	msgZone               = text.Of("firewalld's zone %s", "firewalld 的区域 %s")
	msgKeepNftRules       = text.Of("To keep them, copy them from nft list table %s %s to the head of chain %s in /etc/nftables.conf (or /etc/sysconfig/nftables.conf).",
		"要长期保留，请把它们从 nft list table %s %s 的输出复制到 /etc/nftables.conf（或 /etc/sysconfig/nftables.conf）中链 %s 的最前面。")
	msgKeepIptablesRules = text.Of("To keep them, copy them from %s-save, ahead of the blocking rule, into the file or script that loads it (%s).",
		"要长期保留，请把它们从 %s-save 的输出复制到加载那条拦截规则的文件或脚本中（%s），放在它前面。")
	msgPassage    = text.Of("TCP %s from %s to %s", "从 %[2]s 到 %[3]s 的 TCP 端口 %[1]s")
	msgOpenByHand = text.Of("On %s doctor cannot safely put a rule ahead of this one of %s, in %s %s: %s. Allow %s there, then run doctor fix again.",
		"在 %s 上，doctor 无法安全地在 %s 的这条规则（位于 %s %s）之前添加规则：%s。请在那里放行%s，再重新运行 doctor fix。")
)

// Of fix_host.go.
var (
	msgSwapOff         = text.Of("Stop swapping to %s.", "停止使用 swap %s。")
	msgSwapWouldNotFit = text.Of("%s has %d MB in swap and %d MB of free memory, so turning swap off could make the kernel kill programs. Stop some, or add memory, first.",
		"%s 的 swap 中有 %d MB 数据，而可用内存只有 %d MB，关闭 swap 可能导致内核杀掉进程。请先停止一些程序或增加内存。")
	msgKeepSwapOff     = text.Of("Keep swap off after a reboot.", "让 swap 在重启后保持关闭。")
	msgKeepSwapUnitOff = text.Of("Keep %s from turning swap on at boot.", "不让 %s 在开机时开启 swap。")
	msgSwapPartition   = text.Of("systemd can find a swap partition without fstab. If swap is back after a reboot, run: systemctl mask swap.target",
		"即使没有 fstab，systemd 也可能自动发现 swap 分区。如果重启后 swap 又开启了，请执行：systemctl mask swap.target")
	msgRetryKubelet   = text.Of("Have the kubelet try again.", "让 kubelet 重新启动。")
	msgLoadModule     = text.Of("Load %s at boot.", "开机时加载 %s。")
	msgKeepSysctl     = text.Of("Keep that value after a reboot.", "让该值在重启后保持不变。")
	msgSetBackAtBoot  = text.Of("%s on %s sets %s back at boot.", "%[2]s 上的 %[1]s 会在开机时把 %[3]s 改回去。")
	msgReadLater      = text.Of("%s is read later, and would set it back.", "%s 在其后读取，会把该值改回去。")
	msgNameLocalhost  = text.Of("Make localhost the host itself.", "让 localhost 指向本机。")
	msgNoRestorecon   = text.Of("%s has no restorecon. Install policycoreutils.", "%s 上没有 restorecon。请安装 policycoreutils。")
	msgRestoreLabels  = text.Of("Give %s the SELinux labels that the policy has for it.", "把 %s 的 SELinux 标签恢复为策略规定的值。")
	msgRetry          = text.Of("Have %s try again.", "让 %s 重新启动。")
	msgRaiseLoopback  = text.Of("Bring the loopback device up.", "启用回环网卡。")
	msgLoopbackAtBoot = text.Of("A host brings lo up when it boots. If it goes down again, look for the script or network setting that takes it down.",
		"主机启动时会自动启用 lo。如果它再次被关闭，请查找关闭它的脚本或网络配置。")
)

func sharesItsKernel(h *facts.Host) text.Text {
	return text.Of("%s is a container, and this would change the kernel of the machine that it runs on. Make the change there.",
		"%s 是一个容器，这项修改会影响它所在宿主机的内核。请到宿主机上修改。", h.Name)
}

// Of fix_kubelet.go.
var (
	msgRestartKubelet     = text.Of("Restart the kubelet. Running pods go on.", "重启 kubelet。正在运行的 Pod 不受影响。")
	msgCannotEdit         = text.Of("On %s the setting is not in a file or a form that doctor can edit. Change it by hand.", "%s 上的这项配置所在的文件或写法不是 doctor 能修改的。请手动修改。")
	msgInstallerRewrites  = text.Of("The installer writes the kubelet's settings anew at each run, so make the same change in its own file.", "安装工具每次运行都会重写 kubelet 的配置，所以请在它的配置文件中做同样的修改。")
	msgDropFlags          = text.Of("Take out the flags that this kubelet no longer has: %s.", "去掉该 kubelet 已不再支持的参数：%s。")
	msgDropGates          = text.Of("Take out the feature gates that this Kubernetes no longer has: %s.", "去掉该 Kubernetes 版本已不存在的特性门控：%s。")
	msgUseHostResolvConf  = text.Of("Give pods the host's own /etc/resolv.conf.", "让 Pod 使用主机自己的 /etc/resolv.conf。")
	msgStartResolved      = text.Of("Start systemd-resolved, which writes that file.", "启动 systemd-resolved，该文件由它生成。")
	msgNoUsableResolvConf = text.Of("On %s, /etc/resolv.conf is missing or names a loopback address, which pods cannot reach. Write a file with the real DNS servers and set resolvConf to it.",
		"%s 上的 /etc/resolv.conf 不存在，或其中是 Pod 访问不到的回环地址。请另写一个包含真实 DNS 服务器的文件，并把 resolvConf 指向它。")
	msgExclusiveCPUs  = text.Of("Pods on %s may have CPUs of their own. Restart those pods afterwards.", "%s 上的 Pod 可能独占了 CPU。完成后请重启这些 Pod。")
	msgMoveCheckpoint = text.Of("Move the state file aside. The kubelet writes a new one.", "把状态文件移到一旁。kubelet 会重新生成。")
	msgAwaitPods      = text.Of("Give the kubelet time to start the host's pods.", "等待 kubelet 启动该主机上的 Pod。")
)

// Of fix_kubernetes_certificate.go.
var (
	msgNoClusterCA = text.Of("%s does not have the cluster's CA with its key, and doctor never makes a new CA. Issue the certificate where that key is.",
		"%s 上没有集群的 CA 及其私钥，而 doctor 从不新建 CA。请在存有该私钥的地方签发证书。")
	msgOddServingCertificate     = text.Of("%s on %s is not one plain certificate from the cluster's CA. Have its issuer make it again.", "%[2]s 上的 %[1]s 不是由集群 CA 签发的单张普通证书。请让它的签发方重新签发。")
	msgSignServingCertificate    = text.Of("Sign a new %s with the cluster's own CA, for the old names and for %s.", "用集群自己的 CA 重新签发 %s，保留原有名称并加上 %s。")
	msgInstallServingCertificate = text.Of("Check the new certificate and put it in %s. The API server takes it up without a restart.", "校验新证书并写入 %s。API server 无需重启即可加载它。")
	msgKeepSAN                   = text.Of("Add the name to certSANs in the installer's file and in the ConfigMap kube-system/kubeadm-config, so that new control-plane hosts get it too.",
		"请把该名称加入安装工具配置文件和 ConfigMap kube-system/kubeadm-config 的 certSANs，以便新的控制平面主机也带上它。")
	msgCannotRenew   = text.Of("kubeadm cannot renew %s on %s. Have its issuer make it again.", "kubeadm 无法续期 %[2]s 上的 %[1]s。请让它的签发方重新签发。")
	msgRenew         = text.Of("Renew %s for one year, from the same CA. The old file stays beside it as *%s.", "用同一个 CA 把 %s 续期一年。原文件保留在旁边，名称以 %s 结尾。")
	msgEndComponents = text.Of("End the programs that hold the old certificates. The kubelet starts them again.", "结束仍在使用旧证书的程序。kubelet 会重新启动它们。")
)

func kubernetesAuthorityExpired(h *facts.Host, ca string) text.Text {
	return text.Of("The CA itself, %s on %s, is out of date, and doctor never replaces a CA. Sign its certificate anew with the same key and subject, and put that on every host and in every kubeconfig.",
		"CA 本身（%[2]s 上的 %[1]s）已过期，而 doctor 从不替换 CA。请用同一私钥和主题重新签发 CA 证书，再放到每台主机和每个 kubeconfig 中。", ca, h.Name)
}

// Of fix_runtime.go.
var (
	msgStartService   = text.Of("Start %s, now and at every boot.", "启动 %s，并设为开机启动。")
	msgEnableCRI      = text.Of("Let containerd load its CRI plugin, with the kubelet's cgroup driver.", "让 containerd 加载 CRI 插件，并使用与 kubelet 相同的 cgroup 驱动。")
	msgDefaultSandbox = text.Of("containerd's file names no sandbox image, so it uses its built-in one from registry.k8s.io. If the host cannot reach that, set sandbox_image.",
		"containerd 的配置文件没有指定 sandbox 镜像，它会使用内置的、来自 registry.k8s.io 的镜像。如果主机访问不了，请设置 sandbox_image。")
	msgCannotRestartContainerd = text.Of("containerd on %s is not a service that doctor can restart.", "%s 上的 containerd 不是 doctor 能重启的服务。")
	msgEtcdInDocker            = text.Of("On %s etcd runs in Docker, which may restart with containerd. Make the change by hand, one host at a time.",
		"%s 上的 etcd 运行在 Docker 中，而 Docker 可能随 containerd 一起重启。请手动修改，每次只改一台主机。")
	msgRestartContainerd = text.Of("Restart containerd. Running containers go on.", "重启 containerd。正在运行的容器不受影响。")
	msgUseSystemdCgroups = text.Of("Use the systemd cgroup driver.", "改用 systemd cgroup 驱动。")
	msgDrainFirst        = text.Of("%s may hold workloads, which would have to restart. Drain it and change the driver by hand, one node at a time.", "%s 上可能有业务负载，修改后它们都要重启。请先排空节点再手动修改驱动，每次只改一个节点。")
	msgDriverByHand      = text.Of("On %s, set the cgroup driver of %s to systemd by hand and restart it: doctor edits only a containerd that has one file, since restarting Docker stops its containers.",
		"请手动把 %s 上 %s 的 cgroup 驱动设为 systemd 并重启它：doctor 只会修改仅有一个配置文件的 containerd，因为重启 Docker 会停止其中的容器。")
	msgRewriteByHand = text.Of("On %s, rewrite %s in version 2 of its format by hand, with SystemdCgroup = true, and restart containerd: it ignores the CRI plugin's tables in version 1.",
		"请手动把 %s 上的 %s 改写为第 2 版格式，设置 SystemdCgroup = true，然后重启 containerd：它会忽略第 1 版格式中 CRI 插件的表。")
	msgPauseByHand = text.Of("On %s, set the runtime's pause image to %s by hand and restart it.", "请手动把 %s 上容器运行时的 pause 镜像设为 %s，然后重启它。")
	msgTagPause    = text.Of("Give the pause image that the host has the name that the runtime wants.", "给主机上已有的 pause 镜像打上容器运行时所需的名字。")
)

// Of installer.go.
var (
	msgInstallerRuns    = text.Of("%s (PID %d) is running on %s.", "%[3]s 上正在运行 %[1]s（PID %[2]d）。")
	msgWaitForInstaller = text.Of("Nothing is changed while an installer is at work. Wait until it has ended, or stop it, then run this command again.",
		"安装工具运行期间不会做任何改动。请等它结束或将其停止，然后重新运行本命令。")
)

// Of plan.go.
var (
	msgRepairStays  = text.Of("The repair stays as it is. To see how the hosts are now, run:\n  %s", "该修复保持不变。要查看主机现状，请运行：\n  %s")
	msgPlanAgain    = text.Of("For a plan that fits the hosts as they are now, run:\n  %s", "要得到符合主机现状的计划，请运行：\n  %s")
	msgGiveUpUndo   = text.Of("To give up the undo, and start whatever it has stopped, run:\n  %s", "要放弃撤销，并启动它已停止的服务，请运行：\n  %s")
	msgUndoOrReplan = text.Of("doctor undo takes back the steps so far. For a plan that fits the hosts as they are now, run:\n  %s",
		"doctor undo 可以撤销已完成的步骤。要得到符合主机现状的计划，请运行：\n  %s")
)

// Of planner.go.
var (
	msgRecordsUnread = text.Of("It could not be told whether an earlier repair on %s has finished.", "无法判断 %s 上之前的修复是否已完成。")
	msgLiveOutsiders = text.Of("The etcd on %s is in a live cluster with %s, which the file does not list. The file may be the wrong one; if not, add those hosts to it.",
		"%s 上的 etcd 与 %s 同属一个运行中的集群，而文件中没有这些主机。可能用错了文件；如果没有用错，请把这些主机加入文件。")
	msgLaterWritesGo = text.Of("etcd on %s is serving. The writes that it takes until it is stopped are given up too.",
		"%s 上的 etcd 正在提供服务。它在停止之前接受的写入也会被放弃。")
)

func examinedInPart(h *facts.Host) text.Text {
	return text.Of("%s could be examined only in part: there is no answer on %s. Mend that first; doctor lists the reasons.",
		"%s 只完成了部分检查：%s 没有结果。请先解决这个问题；运行 doctor 可以看到原因。", h.Name, text.List(gaps.Blind(h)))
}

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

// Of resume.go.
var (
	msgReplan         = text.Of("To plan afresh, run:\n  %s", "要重新制定计划，请运行：\n  %s")
	msgOutcomeUnknown = text.Of("It cannot be told whether that plan finished.", "无法判断该计划是否已完成。")
	msgCannotGoOn     = text.Of("It cannot go on: %v", "无法继续：%v")
	msgChooseAgain    = text.Of("The rest gives up data, and the choice of an earlier run does not hold for this one. To make it again, run:\n  %s",
		"剩余步骤会放弃数据，而之前那次运行中所做的选择对本次无效。要再次做出选择，请运行：\n  %s")
	msgOtherSurvivor = text.Of("It was not made to keep the data of %s.", "该计划并不是为保留 %s 的数据而制定的。")
	msgOutsideOnly   = text.Of("It also repairs %s, which --only leaves out.", "它还会修复 %s，而这不在 --only 之内。")
	msgAbandon       = text.Of("Note that the rest of plan %d is given up.", "记下：第 %d 号计划的剩余部分不再执行。")
)

// Of survivor.go.
var (
	msgNoCopy = text.Of("No copy of the data was found. If you have a backup, put it on an etcd host and add --restore HOST:FILE.",
		"没有找到任何数据副本。如果你有备份，请把它放到某台 etcd 主机上，并加上 --restore 主机:文件。")
	msgChooseData       = text.Of("Choose the data to keep, by adding one of these to %s:", "请选择要保留的数据，在 %s 后加上其中一项：")
	msgCopy             = text.Of("(%s, %s)", "（%s，%s）")
	msgCopyAtRevision   = text.Of("(revision %d, raft index %d, %s, %s)", "（版本号 %d，raft 索引 %d，%s，%s）")
	msgOnDeletedFiles   = text.Of("(still running on deleted files: do it now)", "（仍在已删除的文件上运行：请立即执行）")
	msgAhead            = text.Of("It is ahead of %s.", "它领先于 %s。")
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

// Of undo.go.
var (
	msgRecordUnseen = text.Of("The last plan may be on record on %s, which cannot be examined as root. If it is not, name the other hosts with --limit.",
		"上一个计划可能记录在 %s 上，但无法以 root 身份检查。如果确定不在那里，请用 --limit 指定其余主机。")
	msgCannotUndoPlan = text.Of("Plan %d cannot be taken back: %v", "无法撤销第 %d 号计划：%v")
	msgUndoesPlan     = text.Of("This takes back plan %d, a doctor %s of %s.", "这将撤销第 %d 号计划（doctor %s，制定于 %s）。")
	msgFinish         = text.Of("Finish it with `doctor %s --apply`.", "请用 `doctor %s --apply` 继续完成。")
	msgCannotUndoStep = text.Of("Step %d of plan %d (%s on %s) cannot be taken back, and without it the rest of that repair would harm the cluster as it is now. Whatever it moved aside is still there, with .doctor- in its name.",
		"第 %[2]d 号计划的第 %[1]d 步（在 %[4]s 上执行 %[3]s）无法撤销；只撤销该修复的其余部分会损害现在的集群。它移走的内容都还在，名称中带有 .doctor-。")
	msgUndoStep = text.Of("Take back step %d, which was: %s", "撤销第 %d 步，该步骤原为：%s")
)

var whoseBackup = map[facts.Answer]text.Text{
	facts.Yes:     text.Of("It is this cluster's, at revision %[1]d.", "它属于本集群，版本号 %[1]d。"),
	facts.No:      text.Of("It is ANOTHER cluster's, whose members were at %[2]s, at revision %[1]d.", "它属于【另一个】集群（成员位于 %[2]s），版本号 %[1]d。"),
	facts.Unknown: text.Of("It was made on these hosts, by this cluster or an earlier one, at revision %[1]d.", "它是在这些主机上生成的，属于本集群或更早的集群，版本号 %[1]d。"),
}
