package diagnose

import (
	"slices"

	"doctor/internal/facts"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var saysRemoved = []string{"the member has been permanently removed from the cluster", "data-dir used by this member must be removed"}

var _ = register(cause{
	id: "etcd.member-removed",
	wording: wording{
		title: text.Of("An etcd member was removed from the cluster", "etcd 成员已被移出集群"),
		explanation: text.Of("The host still has that member's data. A removed member can never come back with it, so etcd exits at every start.",
			"主机上仍留有该成员的数据。被移除的成员永远无法带着这些数据回到集群，所以 etcd 每次启动都会退出。"),
		advice: text.Of("If the host should be a member, move its data directory aside and add it again. If not, take it out of the file's etcd group and disable its etcd.",
			"如果这台主机应当是成员，把它的数据目录移到一旁再重新加入；否则把它从文件的 etcd 组中去掉，并禁用它的 etcd。"),
	},
	breaks:  []effect{etcdMember},
	follows: []link{anywhere("etcd.split-membership"), anywhere("etcd.cluster-id-mismatch")},
	check: func(c *facts.Cluster, ns *notes) {
		leading := c.Leading()
		for _, m := range c.InstalledMembers() {
			unlisted := leading != nil && m.ID != 0 && m.ClusterID == leading.ClusterID && m.HasLeader != facts.Yes &&
				!slices.ContainsFunc(leading.Members, func(l facts.ListedMember) bool { return l.ID == m.ID })
			if m.Data.HasWAL != facts.Yes || !unlisted && (leading != nil || !diedOf(m, saysRemoved...)) {
				continue
			}
			n := ns.on(m.Host).repair(propose.ReplaceMember{Host: m.Host.Name}).dataState(m).lastWords(m, saysRemoved...)
			if unlisted {
				n.saw(leading.Host, "etcd member list", text.Of("has no member %s", "其中没有成员 %s", m.ID))
			}
		}
	},
})

var _ = register(cause{
	id: "etcd.member-unstarted",
	wording: wording{
		title: text.Of("An etcd member was added but never started", "etcd 成员已添加，但从未启动"),
		explanation: text.Of("Unless it is a learner, it counts towards the quorum all the same: a cluster of one stops working the moment a second member is added. It also blocks further additions.",
			"除非它是 learner，否则它同样计入法定人数：单成员集群一旦添加第二个成员就会立即停止工作。它还会阻止继续添加成员。"),
		advice: text.Of("Start etcd on that host with ETCD_INITIAL_CLUSTER_STATE=existing and an empty data directory. If it is not wanted, remove the entry with etcdctl member remove.",
			"在那台主机上以 ETCD_INITIAL_CLUSTER_STATE=existing 和空的数据目录启动 etcd。如果不需要它，用 etcdctl member remove 删除这条记录。"),
	},
	breaks:  []effect{etcdMember},
	follows: []link{onSameHost(etcdMember), anywhere(etcdPeers)},
	check: func(c *facts.Cluster, ns *notes) {
		listing := c.Listing()
		if listing == nil {
			return
		}
		for _, entry := range listing.Members {
			h, remove := c.HostOf(entry), propose.RemoveMember{ID: uint64(entry.ID)}
			switch {
			case entry.Name == "" && h == nil:
				ns.on(listing.Host).repair(remove).listedBy(listing, entry).explain(text.Of("%s is no host in the file.", "%s 不是文件中的主机。", entry.PeerURL().Host))
			case entry.Name == "" && !h.Etcd.Serving:
				n := ns.on(h).listedBy(listing, entry).unitState(h.Etcd).after("ssh.unreachable", h)
				if h.Etcd.Startable() {
					n.repair(propose.ReplaceMember{Host: h.Name})
				} else if h.Etcd.NotInstalled() {
					n.repair(remove)
				}
			case entry.IsLearner && h != nil:
				ns.on(h).warning().repair(propose.PromoteLearner{Host: h.Name}).as(stillALearner).listedBy(listing, entry)
			}
		}
	},
})

var stillALearner = wording{
	title:       text.Of("An etcd member is still a learner", "etcd 成员仍是 learner"),
	explanation: text.Of("It copies the data, but has no vote and serves no client.", "它会复制数据，但没有投票权，也不为客户端提供服务。"),
	advice:      text.Of("Promote it with etcdctl member promote.", "请用 etcdctl member promote 将它提升为正式成员。"),
}

var _ = register(cause{
	id: "etcd.dead-member",
	wording: wording{
		title: text.Of("etcd still lists a member that is gone", "etcd 的名单中仍有已不存在的成员"),
		explanation: text.Of("Its host was reset, rebuilt or dropped from the file. It counts towards the quorum, fails the installer's health check, and blocks new members.",
			"它所在的主机已被重置、重装或从文件中去掉。它仍计入法定人数，会让安装工具的健康检查失败，并阻止新成员加入。"),
		advice: text.Of("Make sure that it is gone for good and not merely switched off, take a snapshot, then remove it with etcdctl member remove.",
			"确认它是彻底不存在了而不只是关机，先做快照，再用 etcdctl member remove 将它移除。"),
	},
	breaks:  []effect{etcdMember},
	follows: []link{onSameHost("host.data-disk-unmounted")},
	check: func(c *facts.Cluster, ns *notes) {
		listing := c.Listing()
		if listing == nil {
			return
		}
		for _, entry := range where(listing.Members, func(l facts.ListedMember) bool { return l.Name != "" }) {
			dial, remove := listing.Host.Dial(entry.PeerURL().Address()), propose.RemoveMember{ID: uint64(entry.ID)}
			switch h := c.HostOf(entry); {
			case h != nil && entry.Joined && (h.Etcd.NotInstalled() || onlyAUnitIsLeft(h.Etcd)) && h.Etcd.Data.HasWAL != facts.Yes:
				ns.on(h).repair(remove).listedBy(listing, entry).saw(h, facts.EtcdUnit, text.Of("etcd is not installed", "未安装 etcd")).dataState(h.Etcd)
			case h != nil && !entry.Joined && h.Etcd.NotInstalled():
				ns.on(h).as(neverInstalled).listedBy(listing, entry).saw(h, facts.EtcdUnit, text.Of("etcd is not installed", "未安装 etcd"))
			case h == nil && c.PeerAnswers(entry.PeerURL().Address()) == facts.Yes:
				ns.on(listing.Host).warning().as(notInTheFile).listedBy(listing, entry)
			case h == nil && dial.Result != "":
				ns.on(listing.Host).repair(remove).likely().listedBy(listing, entry).saw(listing.Host, dialSource(dial), facts.DialWords(dial)).
					explain(text.Of("%s is no host in the file.", "%s 不是文件中的主机。", entry.PeerURL().Host))
			}
		}
	},
})

var (
	neverInstalled = wording{
		title:       text.Of("etcd waits for a member that is not installed", "etcd 在等待一个尚未安装的成员"),
		explanation: text.Of("The cluster was founded with this host in its list, but etcd has never run there.", "集群创建时名单里有这台主机，但 etcd 从未在它上面运行过。"),
		advice:      text.Of("Find out why the installer skipped this host, then clean up and install again.", "请查明安装工具为何跳过了这台主机，然后清理并重新安装。"),
	}
	notInTheFile = wording{
		title:       text.Of("etcd has a member that is not in the file", "etcd 有一个成员不在文件中"),
		explanation: text.Of("It answers, but doctor has not examined it, and the installer does not know of it.", "它有响应，但 doctor 没有检查它，安装工具也不知道它的存在。"),
		advice:      text.Of("Add its host to the file, or remove the member.", "请把它的主机加入文件，或移除该成员。"),
	}
)

var _ = register(cause{
	id: "etcd.peer-url-stale",
	wording: wording{
		title: text.Of("etcd has stored a wrong address for a member", "etcd 中保存的成员地址有误"),
		explanation: text.Of("Members find each other by the list in their data, not by their settings, so editing files changes nothing.",
			"成员之间靠数据中保存的名单互相寻找，而不是靠配置，所以修改文件不起作用。"),
		advice: text.Of("While there is a quorum, and once the member's certificate covers the new address, correct the list.", "在仍有法定多数、且该成员的证书已包含新地址的前提下，更正名单。"),
	},
	breaks: []effect{etcdPeers},
	check: func(c *facts.Cluster, ns *notes) {
		listing := c.Listing()
		if listing == nil {
			return
		}
		for _, m := range c.InstalledMembers() {
			entry, listed := listing.Entry(m)
			if !listed || entry.ID != m.ID || slices.Contains(entry.PeerURLs, m.PeerURL()) || misaddressed(m.Host, m.PeerURL().Host) {
				continue
			}
			// Another name or address of the same host does as well.
			stored := entry.PeerURL()
			dial := listing.Host.Dial(stored.Address())
			if !facts.IsLoopback(stored.Host) && stored.TLS == m.PeerURL().TLS && dial.Result == snapshot.Open && m.Host.Holds(stored.Host) != facts.No {
				continue
			}
			ns.on(m.Host).repair(propose.UpdatePeerURL{Host: m.Host.Name}).warningIf(len(c.Members()) == 1 && m.HasLeader == facts.Yes).
				listedBy(listing, entry).setting(m.Host, m.Settings["initial-advertise-peer-urls"]).
				advise(text.Raw("etcdctl member update " + entry.ID.String() + " --peer-urls=" + m.PeerURL().String()))
		}
	},
})
