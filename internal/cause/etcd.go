package cause

import "doctor/internal/text"

// The causes that lie in etcd.
var (
	EtcdBadSetting = Define("etcd.bad-setting",
		text.Of("etcd rejects its settings", "etcd 的配置有误"),
		text.Of("It exits before it serves anything. Its data is not at fault.", "它还没开始提供服务就退出了。问题不在数据。"),
		text.Of("Correct the setting that the log names, then restart etcd. Leave the data directory alone.", "请修正日志中指出的配置项，然后重启 etcd。不要动数据目录。"))

	EtcdClusterDataLost = Define("etcd.cluster-data-lost",
		text.Of("etcd's data is gone from every member", "所有 etcd 成员的数据都已丢失"),
		text.Of("etcd is set to join an existing cluster, but no member has data, so there is none to join and it exits at every start. After a failed kubeadm init, KubeKey runs kubeadm reset, which empties the data directory; a re-run then only waits for etcd.",
			"etcd 被设置为加入已有集群，但没有任何成员还有数据，无集群可加入，所以每次启动都会退出。kubeadm init 失败后，KubeKey 会执行 kubeadm reset 并清空数据目录；再次运行时只会一直等待 etcd。"),
		text.Of("Deleting the data directory does not help. If this cluster never held anything, set ETCD_INITIAL_CLUSTER_STATE=new on all members and restart them together. If it did, restore a backup instead. Whatever made kubeadm init fail must be mended too.",
			"删除数据目录没有用。如果这个集群从未存过内容，请在所有成员上设置 ETCD_INITIAL_CLUSTER_STATE=new 并同时重启；如果存过，请改为从备份恢复。导致 kubeadm init 失败的原因也必须解决。"))

	EtcdClusterIDMismatch = Define("etcd.cluster-id-mismatch",
		text.Of("An etcd member's data belongs to another cluster", "etcd 成员的数据属于另一个集群"),
		text.Of("The members agree on who they are, but their data comes from different clusters, so they cannot work together. Mostly a data directory is left from an earlier install.",
			"各成员的名单一致，但数据来自不同的集群，因此无法协同工作。多半是某个数据目录是之前的安装遗留下来的。"),
		keepTheRightSide)

	EtcdDataCorrupt = Define("etcd.data-corrupt",
		text.Of("An etcd member's data is damaged", "etcd 成员的数据已损坏"),
		text.Of("The files are there, but etcd cannot make sense of them. This mostly follows a power cut or a full disk.",
			"文件都在，但 etcd 无法解析。这多半发生在断电或磁盘写满之后。"),
		text.Of("Delete nothing. If the others have a quorum, move this directory aside and add the member again. Otherwise copy every member's directory first, then restore the newest backup.",
			"不要删除任何东西。如果其他成员仍有法定多数，把该目录移到一旁，再重新加入该成员；否则先复制所有成员的目录，再从最新的备份恢复。"))

	EtcdDeadMember = Define("etcd.dead-member",
		text.Of("etcd still lists a member that is gone", "etcd 的名单中仍有已不存在的成员"),
		text.Of("Its host was reset, rebuilt or dropped from the file. It counts towards the quorum, fails the installer's health check, and blocks new members.",
			"它所在的主机已被重置、重装或从文件中去掉。它仍计入法定人数，会让安装工具的健康检查失败，并阻止新成员加入。"),
		text.Of("Make sure that it is gone for good and not merely switched off, take a snapshot, then remove it with etcdctl member remove.",
			"确认它是彻底不存在了而不只是关机，先做快照，再用 etcdctl member remove 将它移除。"))

	EtcdMemberDataLost = Define("etcd.member-data-lost",
		text.Of("An etcd member has lost its data", "etcd 成员的数据已丢失"),
		text.Of("The others remember it as a member with data, so it cannot simply start again empty.",
			"其他成员仍记得它是有数据的成员，所以它不能直接以空数据重新启动。"),
		text.Of("While the others have a quorum, remove the member from the cluster and add it again; it then copies their data. Do not set its state to new: it could found a second cluster.",
			"在其他成员仍有法定多数时，把它从集群中移除再重新加入，它会从其他成员复制数据。不要把它的状态设为 new，否则可能另建一个集群。"))

	EtcdMemberRemoved = Define("etcd.member-removed",
		text.Of("An etcd member was removed from the cluster", "etcd 成员已被移出集群"),
		text.Of("The host still has that member's data. A removed member can never come back with it, so etcd exits at every start.",
			"主机上仍留有该成员的数据。被移除的成员永远无法带着这些数据回到集群，所以 etcd 每次启动都会退出。"),
		text.Of("If the host should be a member, move its data directory aside and add it again. If not, take it out of the file's etcd group and disable its etcd.",
			"如果这台主机应当是成员，把它的数据目录移到一旁再重新加入；否则把它从文件的 etcd 组中去掉，并禁用它的 etcd。"))

	EtcdMemberUnstarted = Define("etcd.member-unstarted",
		text.Of("An etcd member was added but never started", "etcd 成员已添加，但从未启动"),
		text.Of("Unless it is a learner, it counts towards the quorum all the same: a cluster of one stops working the moment a second member is added. It also blocks further additions.",
			"除非它是 learner，否则它同样计入法定人数：单成员集群一旦添加第二个成员就会立即停止工作。它还会阻止继续添加成员。"),
		text.Of("Start etcd on that host with ETCD_INITIAL_CLUSTER_STATE=existing and an empty data directory. If it is not wanted, remove the entry with etcdctl member remove.",
			"在那台主机上以 ETCD_INITIAL_CLUSTER_STATE=existing 和空的数据目录启动 etcd。如果不需要它，用 etcdctl member remove 删除这条记录。"))

	EtcdNoSpace = Define("etcd.nospace",
		text.Of("etcd has reached its size quota and refuses writes", "etcd 已达到容量配额，拒绝写入"),
		text.Of("The quota is on etcd's database, not on the disk. The alarm stays, even through a restart, until it is disarmed.",
			"配额限制的是 etcd 数据库，而不是磁盘。告警在解除之前会一直存在，重启也不会消失。"),
		text.Of("Take a snapshot, compact the history, defragment one member at a time, then disarm the alarm. If live data fills the quota, raise ETCD_QUOTA_BACKEND_BYTES.",
			"先做快照，再压缩历史版本，逐个成员整理碎片，最后解除告警。如果有效数据本身就占满了配额，请调大 ETCD_QUOTA_BACKEND_BYTES。"))

	EtcdPeerURLStale = Define("etcd.peer-url-stale",
		text.Of("etcd has stored a wrong address for a member", "etcd 中保存的成员地址有误"),
		text.Of("Members find each other by the list in their data, not by their settings, so editing files changes nothing.",
			"成员之间靠数据中保存的名单互相寻找，而不是靠配置，所以修改文件不起作用。"),
		text.Of("While there is a quorum, and once the member's certificate covers the new address, correct the list.", "在仍有法定多数、且该成员的证书已包含新地址的前提下，更正名单。"))

	EtcdPermissions = Define("etcd.permissions",
		text.Of("etcd may not use its own files", "etcd 无权访问自己的文件"),
		text.Of("The user that it runs as cannot write the data directory or read a key. This often follows running etcd or a restore by hand as root.",
			"运行 etcd 的用户无法写入数据目录或读取密钥。这常见于以 root 身份手动运行过 etcd 或恢复过数据之后。"),
		text.Of("Give exactly those paths back to that user, with mode 0700 on the data directory, then restart etcd. The data itself is sound.",
			"只把这些路径的属主改回该用户，并把数据目录的权限设为 0700，然后重启 etcd。数据本身没有问题。"))

	EtcdQuorumLost = Define("etcd.quorum-lost",
		text.Of("etcd has no quorum", "etcd 没有达到法定多数"),
		text.Of("etcd works only while more than half of its members run and reach each other. Until then it has no leader, and every health check is refused or times out.",
			"只有超过半数的成员在运行且能互相连通，etcd 才能工作。在此之前它没有 leader，所有健康检查都会被拒绝或超时。"),
		text.Of("Bring the absent members back first. If they are gone for good, rebuild from a surviving member or a backup. Never use --force-new-cluster while another member may still run.",
			"请先让缺席的成员恢复。如果它们彻底无法恢复，再从幸存的成员或备份重建。只要还有别的成员可能在运行，就绝不要使用 --force-new-cluster。"))

	EtcdSlowDisk = Define("etcd.slow-disk",
		text.Of("etcd's disk is too slow", "etcd 的磁盘太慢"),
		text.Of("etcd waits for the disk on every write, and needs 99 in 100 syncs to take under 10 ms. Slower than that, requests time out and the leader keeps changing.",
			"etcd 每次写入都要等待磁盘，需要 99% 的同步在 10 毫秒内完成。比这更慢，请求就会超时，leader 也会不断更换。"),
		text.Of("Move the data directory to an SSD of its own, or stop whatever else loads the disk. Longer time-outs only hide the fault; do not benchmark the disk while etcd struggles on it.",
			"请把数据目录迁到独占的 SSD 上，或停掉其他占用磁盘的程序。调大超时只会掩盖问题；etcd 正吃力时不要对这块磁盘做压测。"))

	EtcdSplitMembership = Define("etcd.split-membership",
		text.Of("The etcd hosts disagree on who the members are", "各 etcd 主机对成员名单的认识不一致"),
		text.Of("They do not form one cluster. Mostly a host kept its settings from an earlier attempt, and the host list was edited since. Once a member has data, editing its settings changes nothing.",
			"它们没有组成同一个集群。多半是某台主机保留了之前某次安装的配置，而主机列表后来被修改过。成员一旦有了数据，再改配置也不起作用。"),
		keepTheRightSide)

	EtcdStopped = Define("etcd.stopped",
		text.Of("etcd is stopped", "etcd 已停止"),
		text.Of("Nothing is wrong with it that doctor can see; it is just not started.", "doctor 没有发现它有别的问题，只是没有启动。"),
		text.Of("Run systemctl enable --now --no-block etcd on all stopped members together, since a lone member waits for the others.",
			"请在所有已停止的成员上同时执行 systemctl enable --now --no-block etcd，因为单独启动的成员会一直等待其他成员。"))

	EtcdV2APIOff = Define("etcd.v2-api-off",
		text.Of("etcd is healthy, but KubeKey checks it through an API that is off", "etcd 是健康的，但 KubeKey 用来检查它的 API 未开启"),
		text.Of("KubeKey up to version 3 runs etcdctl cluster-health, which needs the v2 API. That is off by default from etcd 3.4.",
			"KubeKey 3 及更早的版本执行 etcdctl cluster-health，它需要 v2 API；从 etcd 3.4 起该 API 默认关闭。"),
		text.Of("Set ETCD_ENABLE_V2=true, and restart the members one at a time.", "请设置 ETCD_ENABLE_V2=true，并逐个重启成员。"))

	EtcdVersionUnsupported = Define("etcd.version-unsupported",
		text.Of("etcd is too old for this version of kubeadm", "etcd 版本对当前的 kubeadm 来说太旧"),
		text.Of("kubeadm init refuses it with the error ExternalEtcdVersion.", "kubeadm init 会以 ExternalEtcdVersion 错误拒绝它。"),
		text.Of("Use an installer release that brings a newer etcd, or an older Kubernetes. Upgrade an etcd that holds data one minor release at a time.",
			"请使用自带更新 etcd 的安装工具版本，或改用较旧的 Kubernetes。有数据的 etcd 每次只能升级一个次版本。"))
)

var keepTheRightSide = text.Of("Keep the side that holds your data; that need not be the larger one. Move the other members' data directories aside, and add them to it one at a time.",
	"保留存有你的数据的那一方，它不一定是成员更多的一方。把其他成员的数据目录移到一旁，再逐个加入保留的集群。")
