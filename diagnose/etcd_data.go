package diagnose

import (
	"slices"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/internal/text"
)

var _ = register(rule{
	cause:   cause.EtcdClusterDataLost,
	breaks:  []cause.Effect{cause.EtcdMember},
	follows: []link{onSameHost(cause.HostDataDiskUnmounted)},
	check: func(c *facts.Cluster, ns *notes) {
		lost := list.Where(c.InstalledMembers(), hasLostItsData)
		switch {
		case len(lost) == 0 || slices.ContainsFunc(c.Members(), func(m *facts.Member) bool { return m.Data.HasWAL == facts.Yes }):
			return
		case !noMemberHasData(c):
			if unlisted := c.UnlistedPeers(lost[0]); len(unlisted) > 0 {
				ns.couldNotTell(lost[0].Host, text.Of("its settings name members that are not in the file: %s", "它的配置中有文件里没有的成员：%s", text.List(unlisted)))
			}
			for _, m := range list.Where(c.Members(), func(m *facts.Member) bool { return m.Data.HasWAL == facts.Unknown }) {
				ns.couldNotTell(m.Host, text.Of("its data directory could not be read", "无法读取它的数据目录"))
			}
			return
		}
		n := ns.on(facts.HostsOf(lost)...).repair(propose.StartAfresh{})
		if c.Profile.Etcd.Refounds {
			n.as(refoundedByKubespray)
		}
		for _, m := range lost {
			n.dataState(m).setting(m.Host, m.Configured["initial-cluster-state"]).lastWords(m, signature.NoClusterToJoin)
			if m.Data.OpenButDeleted && m.Serving {
				n.explain(text.Of("etcd still answers from the deleted files, and will stop within a minute or at its next restart.", "etcd 目前仍靠已删除的文件提供服务，会在一分钟内或下次重启时停止。"))
			}
		}
	},
})

var refoundedByKubespray = cause.Wording{
	Explanation: text.Of("etcd is set to join an existing cluster, but no member has data, so there is none to join and it exits at every start. Run again, Kubespray founds an empty cluster without asking.",
		"etcd 被设置为加入已有集群，但没有任何成员还有数据，无集群可加入，所以每次启动都会退出。再次运行时，Kubespray 会不加询问地新建一个空集群。"),
	Advice: text.Of("If this cluster ever held anything, restore a backup before you run Kubespray again; it keeps its own in /var/backups/etcd-*. If not, set ETCD_INITIAL_CLUSTER_STATE=new on all members and restart them together.",
		"如果这个集群存过内容，请先从备份恢复，再运行 Kubespray；它自己的备份在 /var/backups/etcd-* 中。如果从未存过，请在所有成员上设置 ETCD_INITIAL_CLUSTER_STATE=new 并同时重启。"),
}

func noMemberHasData(c *facts.Cluster) bool {
	return list.Every(c.Members(), func(m *facts.Member) bool { return m.Data.HasWAL == facts.No && len(c.UnlistedPeers(m)) == 0 })
}

// hasLostItsData reports whether a member without data shows that it had some, or expects others to.
func hasLostItsData(m *facts.Member) bool {
	if m.Data.HasWAL != facts.No || !m.Startable() {
		return false
	}
	_, hasServed := m.Log().Ended.Find("ready to serve client requests", "failed to purge")
	return m.Data.OpenButDeleted || !m.Started && (m.ExpectsCluster() || hasServed)
}

var _ = register(rule{
	cause:   cause.EtcdMemberDataLost,
	breaks:  []cause.Effect{cause.EtcdMember},
	follows: []link{onSameHost(cause.HostDataDiskUnmounted)},
	check: func(c *facts.Cluster, ns *notes) {
		listing := c.Listing()
		for _, m := range c.InstalledMembers() {
			behind := diedOf(m, cause.EtcdMemberDataLost)
			if noMemberHasData(c) || !behind && (m.Data.HasWAL != facts.No || !m.Startable()) {
				continue
			}
			entry, listed := facts.ListedMember{}, false
			if listing != nil {
				// One that is not listed, or has never joined, had no data to lose.
				if entry, listed = listing.Entry(m); !behind && !entry.Joined {
					continue
				}
			} else if !behind && !hasLostItsData(m) {
				continue
			}
			n := ns.on(m.Host).repair(propose.ReplaceMember{Host: m.Host.Name}).likelyIf(!listed && !behind).dataState(m).blamedBy(m, cause.EtcdMemberDataLost).lastWords(m, signature.NoClusterToJoin)
			if listed {
				n.listedBy(listing, entry)
			}
		}
	},
})

var _ = register(rule{
	cause:   cause.EtcdDataCorrupt,
	breaks:  []cause.Effect{cause.EtcdMember},
	follows: []link{onSameHost(cause.HostDiskFull)},
	check: func(c *facts.Cluster, ns *notes) {
		for _, m := range c.InstalledMembers() {
			line, said := m.LastWords().Blaming(cause.EtcdDataCorrupt)
			replace := propose.ReplaceMember{Host: m.Host.Name}
			switch {
			case c.HasAlarm(m, "CORRUPT"):
				ns.on(m.Host).quote(m.Host, "etcdctl alarm list", "alarm:CORRUPT")
			case m.Data.HasWAL != facts.Yes || m.LastWords().Say(signature.FilesOutOfReach) || diedOf(m, cause.EtcdMemberDataLost):
			case said:
				ns.on(m.Host).repair(replace).quote(m.Host, m.Log().Source, line.Gist()).dataState(m)
			case m.LastWords().Say(signature.CrashedInStorage):
				ns.on(m.Host).repair(replace).likely().lastWords(m, "panic|fault").lastWords(m, signature.CrashedInStorage).dataState(m)
			}
		}
	},
})

var _ = register(rule{
	cause:  cause.EtcdNoSpace,
	breaks: []cause.Effect{cause.EtcdService},
	check: func(c *facts.Cluster, ns *notes) {
		for _, m := range c.InstalledMembers() {
			if !c.HasAlarm(m, "NOSPACE") {
				continue
			}
			n := ns.on(m.Host).repair(propose.ReclaimSpace{}).quote(m.Host, "etcdctl alarm list", "alarm:NOSPACE").setting(m.Host, m.Settings["quota-backend-bytes"])
			if m.Data.DB.Exists == facts.Yes {
				n.quote(m.Host, m.Data.DB.Name, mebibytes(m.Data.DB.Size))
			}
		}
	},
})
