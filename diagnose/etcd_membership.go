package diagnose

import (
	"slices"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var _ = register(rule{
	cause:   cause.EtcdMemberRemoved,
	breaks:  []cause.Effect{cause.EtcdMember},
	follows: []link{anywhere(cause.EtcdSplitMembership), anywhere(cause.EtcdClusterIDMismatch)},
	check: func(c *facts.Cluster, ns *notes) {
		leading := c.Leading()
		for _, m := range c.InstalledMembers() {
			unlisted := leading != nil && m.ID != 0 && m.ClusterID == leading.ClusterID && m.HasLeader != facts.Yes &&
				!slices.ContainsFunc(leading.Members, func(l facts.ListedMember) bool { return l.ID == m.ID })
			if m.Data.HasWAL != facts.Yes || !unlisted && (leading != nil || !diedOf(m, cause.EtcdMemberRemoved)) {
				continue
			}
			n := ns.on(m.Host).repair(propose.ReplaceMember{Host: m.Host.Name}).dataState(m).blamedBy(m, cause.EtcdMemberRemoved)
			if unlisted {
				n.saw(leading.Host, "etcd member list", text.Of("has no member %s", "其中没有成员 %s", m.ID))
			}
		}
	},
})

var _ = register(rule{
	cause:   cause.EtcdMemberUnstarted,
	breaks:  []cause.Effect{cause.EtcdMember},
	follows: []link{onSameHost(cause.EtcdMember), anywhere(cause.EtcdPeers)},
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
				n := ns.on(h).listedBy(listing, entry).unitState(h.Etcd).after(cause.SSHUnreachable, h)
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

var stillALearner = cause.Wording{
	Title:       text.Of("An etcd member is still a learner", "etcd 成员仍是 learner"),
	Explanation: text.Of("It copies the data, but has no vote and serves no client.", "它会复制数据，但没有投票权，也不为客户端提供服务。"),
	Advice:      text.Of("Promote it with etcdctl member promote.", "请用 etcdctl member promote 将它提升为正式成员。"),
}

var _ = register(rule{
	cause:   cause.EtcdDeadMember,
	breaks:  []cause.Effect{cause.EtcdMember},
	follows: []link{onSameHost(cause.HostDataDiskUnmounted)},
	check: func(c *facts.Cluster, ns *notes) {
		listing := c.Listing()
		if listing == nil {
			return
		}
		for _, entry := range list.Where(listing.Members, func(l facts.ListedMember) bool { return l.Name != "" }) {
			dial, remove := listing.Host.Dial(entry.PeerURL().Address()), propose.RemoveMember{ID: uint64(entry.ID)}
			switch h := c.HostOf(entry); {
			case h != nil && entry.Joined && (h.Etcd.NotInstalled() || onlyAUnitIsLeft(h.Etcd)) && h.Etcd.Data.HasWAL != facts.Yes:
				ns.on(h).repair(remove).listedBy(listing, entry).saw(h, facts.EtcdUnit, text.Of("etcd is not installed", "未安装 etcd")).dataState(h.Etcd)
			case h != nil && !entry.Joined && h.Etcd.NotInstalled():
				ns.on(h).as(neverInstalled).listedBy(listing, entry).saw(h, facts.EtcdUnit, text.Of("etcd is not installed", "未安装 etcd"))
			case h == nil && c.PeerAnswers(entry.PeerURL().Address()) == facts.Yes:
				ns.on(listing.Host).warning().as(notInTheFile).listedBy(listing, entry)
			case h == nil && dial.Result != "":
				ns.on(listing.Host).repair(remove).likely().listedBy(listing, entry).saw(listing.Host, dialSource(dial), traffic.DialWords(dial)).
					explain(text.Of("%s is no host in the file.", "%s 不是文件中的主机。", entry.PeerURL().Host))
			}
		}
	},
})

var (
	neverInstalled = cause.Wording{
		Title:       text.Of("etcd waits for a member that is not installed", "etcd 在等待一个尚未安装的成员"),
		Explanation: text.Of("The cluster was founded with this host in its list, but etcd has never run there.", "集群创建时名单里有这台主机，但 etcd 从未在它上面运行过。"),
		Advice:      text.Of("Find out why the installer skipped this host, then clean up and install again.", "请查明安装工具为何跳过了这台主机，然后清理并重新安装。"),
	}
	notInTheFile = cause.Wording{
		Title:       text.Of("etcd has a member that is not in the file", "etcd 有一个成员不在文件中"),
		Explanation: text.Of("It answers, but doctor has not examined it, and the installer does not know of it.", "它有响应，但 doctor 没有检查它，安装工具也不知道它的存在。"),
		Advice:      text.Of("Add its host to the file, or remove the member.", "请把它的主机加入文件，或移除该成员。"),
	}
)

var _ = register(rule{
	cause:  cause.EtcdPeerURLStale,
	breaks: []cause.Effect{cause.EtcdPeers},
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
