package plan

import (
	"cmp"
	"fmt"
	"path"

	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// A rebuild unpacks a database into a cluster of one, and has the others join it. Unlike force-new-cluster, that gives
// a new cluster ID and an empty member list: the old cluster, should it live on somewhere, and the new cannot talk.

// restore rebuilds from a backup.
func (f *fixer) restore(r *Repair, m *facts.Member, file string) text.Text {
	backup := m.Host.Backup(file)
	if why := unreadable(m.Host, file, backup); !why.IsZero() {
		return text.Sentences(why, f.nameTheSurvivor(text.Text{}))
	}
	r.notes = append(r.notes, text.Sentences(
		text.Of("etcd is rebuilt from %s:%s. Whatever was written after that backup is not in it.", "将用 %s:%s 重建 etcd。该备份之后写入的内容不会包含在内。", m.Host.Name, file),
		f.describeBackup(backup)))
	return f.rebuild(r, m, func(members []*facts.Member) text.Text {
		if file == action.ServiceOf(m).DB || file == liveDatabase(m) {
			f.stopAll(r, members)
			return f.unpack(r, m, file, false)
		}
		// First, so that a bad backup changes nothing.
		why := f.unpack(r, m, file, false)
		f.stopAll(r, members)
		return why
	})
}

func unreadable(h *facts.Host, file string, database facts.History) text.Text {
	switch {
	case database.Truncated:
		return text.Of("%s:%s is cut short: it is smaller than its own header says.", "%s:%s 不完整：它比自身文件头记录的大小要小。", h.Name, file)
	case database.Damaged:
		return text.Of("%s:%s is damaged, or is no etcd database.", "%s:%s 已损坏，或者不是 etcd 数据库。", h.Name, file)
	}
	return text.Text{}
}

// rebuildAround rebuilds from the survivor's own database.
func (f *fixer) rebuildAround(r *Repair, m *facts.Member) text.Text {
	if why := unreadable(m.Host, action.ServiceOf(m).DB, m.Data.History); !why.IsZero() && m.Process == nil {
		return text.Sentences(why, f.nameTheSurvivor(text.Text{}))
	}
	r.notes = append(r.notes, text.Sentences(
		text.Of("etcd is rebuilt from the data of %s. Writes that only other members had are not in it.", "将用 %s 上的数据重建 etcd。只有其他成员才有的写入不会包含在内。", m.Host.Name),
		f.behind(m), leftBehind(m.Data.History)))
	return f.rebuild(r, m, func(members []*facts.Member) text.Text {
		// The survivor goes last, when it can take no more writes.
		f.stopAll(r, list.Where(members, func(other *facts.Member) bool { return other != m }))
		if m.Data.OpenButDeleted {
			rescue := action.RescueDatabase{PID: m.Process.PID, File: action.RecordPath(f.Record.Number, "db"), End: true}
			r.Do(m.Host, rescue, text.Of("Copy the deleted database out of etcd, end etcd, and copy it once more.", "从 etcd 进程中复制出已删除的数据库，结束 etcd，再复制一次。"))
			f.stopAll(r, []*facts.Member{m})
			return f.unpack(r, m, rescue.File, true)
		}
		if m.Data.Unapplied > 0 {
			if !m.Started {
				r.Do(m.Host, action.Stop(m), text.Of("End any attempt at a start.", "结束正在进行的启动尝试。"))
				r.Do(m.Host, action.Start(m), text.Of("Start it alone: it was killed before its database had the last writes of its log.", "单独启动它：它被终止时，日志中最后的写入尚未存入数据库。"))
			}
			r.Do(m.Host, action.AwaitReplay{}, text.Of("Wait until the database has all that the log has committed.", "等待日志中所有已提交的内容存入数据库。"))
		}
		f.stopAll(r, []*facts.Member{m})
		return f.unpack(r, m, liveDatabase(m), true)
	})
}

// leftBehind tells of what a member has outside its database.
func leftBehind(h facts.History) text.Text {
	var told []text.Text
	if h.Unconfirmed > 0 {
		told = append(told, text.Of("Nor are the last %d requests in its log, which it never saw a quorum accept. A client may have been told that they succeeded.",
			"它日志中最后 %d 个未经法定多数确认的请求也不会包含在内；客户端可能已收到这些请求成功的答复。", h.Unconfirmed))
	}
	if h.HasV2Keys {
		told = append(told, text.Of("Keys of the v2 API, which Kubernetes does not use, are not carried over.", "v2 API 的键（Kubernetes 不使用）不会带入新集群。"))
	}
	return text.Sentences(told...)
}

// rebuild makes the cluster anew on m. prepare stops the members, and unpacks the database.
func (f *fixer) rebuild(r *Repair, m *facts.Member, prepare func(members []*facts.Member) text.Text) text.Text {
	members := list.Where(f.c.InstalledMembers(), (*facts.Member).Startable)
	if why := cmp.Or(f.unsafeToRebuild(r, m, members), prepare(members)); !why.IsZero() {
		return why
	}
	planes := f.endControlPlanes(r)
	others := list.Where(members, func(other *facts.Member) bool { return other != m })
	for _, other := range others {
		f.moveData(r, other, text.Of("A member can join only with no data. It is moved, not deleted.", "成员只有在没有数据时才能加入。数据只是移走，不会删除。"), nil)
	}
	f.moveData(r, m, text.Of("Make room for the restored data. It is moved, not deleted.", "为恢复的数据腾出位置。数据只是移走，不会删除。"), nil)
	install := action.MoveAside(m.Host, path.Join(f.unpacked(m), "member"), path.Join(m.Data.Real, "member"))
	install.DB = liveDatabase(m)
	r.Do(m.Host, install, text.Of("Put the restored data in place.", "把恢复的数据放到位。"))
	why := f.setOptions(r, m, map[string]string{"force-new-cluster": ""}, text.Of("Left in place, that setting would drop the others at every restart.", "如果保留该配置，每次重启都会丢弃其他成员。"))
	r.Do(m.Host, action.Start(m), text.Of("Start it as a cluster of one.", "把它作为单成员集群启动。"))
	r.Do(m.Host, action.AwaitHealthy{Via: action.EtcdctlOf(m)}, waitForMember)
	alone := &roster{via: m, working: []*facts.Member{m}, entries: []facts.ListedMember{entryFor(m)}}
	why = cmp.Or(why, f.settle(r, alone, others))
	reviveControlPlanes(r, planes)
	if version := f.etcdVersion(m); !version.AtLeast(3, 5, 10) && (!version.AtLeast(3, 4, 27) || version.AtLeast(3, 5, 0)) {
		r.afterwards = append(r.afterwards, text.Of("This etcd cannot raise its revision in a restore, so watches may miss what has changed. Restart every kubelet and every controller.",
			"这个版本的 etcd 在恢复时无法提高版本号，watch 可能会漏掉变化。请重启所有 kubelet 和所有控制器。"))
	}
	return why
}

func (f *fixer) unpacked(m *facts.Member) string { return f.aside(m.Data.Real) + "-restored" }

func (f *fixer) unpack(r *Repair, m *facts.Member, file string, survivor bool) text.Text {
	tool := action.RestoreTool(m, file, f.unpacked(m))
	if tool == nil {
		return text.Of("%s has neither etcdutl nor etcdctl. Put the one of your etcd's version at %s, then run this doctor fix again.",
			"%s 上既没有 etcdutl 也没有 etcdctl。请把与你的 etcd 版本相同的程序放到 %s，再重新运行这条 doctor fix 命令。", m.Host.Name, m.ToolPath("etcdutl"))
	}
	r.Do(m.Host, action.UnpackBackup{
		Tool: tool, File: file, Into: f.unpacked(m), Name: m.Name(), PeerURL: peerURLsOf(m), Owner: m.User(), Survivor: survivor,
		Token: fmt.Sprintf("doctor-%d-%s", f.Record.Number, m.ClusterID), // from which etcd makes the new cluster's ID
	}, text.Of("Unpack %s into a new cluster, beside the old data.", "把 %s 解包为一个新集群，放在旧数据旁边。", file))
	return text.Text{}
}

// unsafeToRebuild also warns of the members that are left out.
func (f *fixer) unsafeToRebuild(r *Repair, survivor *facts.Member, members []*facts.Member) text.Text {
	if !facts.Within(survivor.WALDir, path.Join(survivor.DataDir, "member")) {
		return text.Of("%s keeps its WAL apart from its data, and doctor does not restore into that layout.", "%s 的 WAL 与数据分开存放，doctor 不会向这种布局恢复数据。", survivor.Host.Name)
	}
	for _, m := range members {
		if why := unsafeDataDir(m); !why.IsZero() {
			return why
		}
		if m.Unit.Masked() {
			return f.unsafeToStart(m)
		}
	}
	absent := facts.Names(unprivileged(facts.HostsOf(f.c.Members())))
	for _, peer := range f.c.UnlistedPeers(survivor) {
		if f.c.PeerAnswers(peer) != facts.No {
			return text.Of("The settings on %s name a member at %s, which is not in the file and may still run. Add its host to the file: rebuilding beside it would make two clusters.",
				"%s 上的配置里有位于 %s 的成员，它不在文件中，而且可能仍在运行。请把它的主机加入文件：在它旁边重建会形成两个集群。", survivor.Host.Name, peer)
		}
		absent = append(absent, peer)
	}
	if len(absent) > 0 {
		warning := text.Of("%s does not answer, and is left out of the new cluster. It may have newer data, or still serve. If it comes back, run doctor before anything uses it.",
			"%s 没有响应，不会加入新集群。它上面可能有更新的数据，也可能仍在提供服务。如果它恢复了，请先运行 doctor，再让任何程序使用它。", text.List(absent))
		r.notes, r.afterwards = append(r.notes, warning), append(r.afterwards, warning)
	}
	return text.Text{}
}

// endControlPlanes comes while no etcd runs, so that no cache outlives the data that it was filled from. It returns the hosts.
func (f *fixer) endControlPlanes(r *Repair) []*facts.Host {
	var ended []*facts.Host
	for _, h := range list.Where(f.c.Hosts, func(h *facts.Host) bool { return h.Exists(facts.APIServerManifest) || !h.Privileged() && h.IsNode() }) {
		if !h.Privileged() || h.Unit(kubeletUnit).Active != "active" || !f.choices.allows(Step{Host: h.Name}) {
			r.afterwards = append(r.afterwards, text.Of("Restart the kubelet on %s, and any API server and controllers there, so that they drop what they have cached.",
				"请重启 %s 上的 kubelet，以及其上的 API server 和各控制器（如有），让它们丢弃缓存的内容。", h.Name))
			continue
		}
		ended = append(ended, h)
		r.Do(h, action.EndComponents{Ports: append(facts.ControllerPorts(), h.APIServerPort())},
			text.Of("End the API server and the controllers, whose caches hold what etcd no longer will. The kubelet starts them again.", "结束 API server 和各控制器：它们缓存的内容在 etcd 中将不复存在。kubelet 会重新启动它们。"))
	}
	return ended
}

func reviveControlPlanes(r *Repair, hosts []*facts.Host) {
	for _, h := range hosts {
		r.Do(h, action.RestartUnit{Unit: kubeletUnit}, text.Of("Restart the kubelet, which then drops its cache and starts the control plane without waiting. Containers keep running.",
			"重启 kubelet，让它丢弃缓存并立即启动控制平面。现有容器不受影响。"))
	}
	for _, h := range hosts {
		r.Do(h, action.AwaitAPIServer{Address: apiserver.URL(h).Address()}, text.Of("Wait until the API server on %s is healthy.", "等待 %s 上的 API server 恢复健康。", h.Name))
	}
}
