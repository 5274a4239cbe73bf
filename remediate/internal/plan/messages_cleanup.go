package plan

import (
	"doctor/internal/facts"
	"doctor/internal/text"
)

// Of cleanup.go.
var (
	msgNotCleaned      = text.Of("Not everything on %s could be examined as root, so it is not cleaned.", "未能以 root 身份完整检查 %s，因此不会清理它。")
	msgNoAnswerOn      = text.Of("These probes gave no answer: %s. Run doctor to look for the cause.", "这些检查没有结果：%s。请运行 doctor 查找原因。")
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
	msgNothingDeleted = text.Of("Outside the pods, no file is deleted: each moves to a sibling named *%s. Programs, images, backups, volumes on disk and firewall rules stay.",
		"Pod 之外的文件都不会删除：它们都会被移到旁边、名称以 %s 结尾的位置。程序、镜像、备份、磁盘上的卷和防火墙规则保持不变。")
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
	msgSnapshotFirst = text.Of("Save a snapshot of etcd first.", "先保存一份 etcd 快照。")
	msgSnapshotIsIn  = text.Of("A snapshot of etcd is in %s:%s.", "etcd 的快照在 %s:%s。")
	msgStopRenewal   = text.Of("Stop and disable the installer's renewal of certificates.", "停止并禁用安装工具的证书自动续期。")
	msgStopKubelet   = text.Of("Stop and disable the kubelet.", "停止并禁用 kubelet。")
	msgRemovePods    = text.Of("Remove the kubelet's pods; what they wrote outside their volumes is lost. Other containers and all images stay.",
		"删除 kubelet 创建的 Pod；它们写在卷之外的内容会丢失。其他容器和所有镜像都会保留。")
	msgUnmountVolumes = text.Of("Unmount the pods' volumes. Those on disk keep their files; those in memory are lost.", "卸载 Pod 的卷。磁盘上的卷内容不变，内存中的卷会丢失。")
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
