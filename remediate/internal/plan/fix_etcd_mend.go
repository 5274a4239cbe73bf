package plan

import (
	"cmp"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// mendMembers is for one cluster whose data is to stay: it brings up the members
// that can come up, and only if those make a quorum does it replace the rest.
func (f *fixer) mendMembers(w *etcdWork) {
	members := list.Where(f.c.InstalledMembers(), (*facts.Member).Startable)
	sound := list.Where(members, func(m *facts.Member) bool { return w.replace[m] == "" })
	before := len(f.Steps)
	up := f.bringUp(w, sound)
	joining := f.finishAddition(w, up)
	up = append(up, joining...)

	voters := len(f.c.Members())
	if listing := f.c.Listing(); listing != nil {
		voters = len(list.Where(listing.Members, func(l facts.ListedMember) bool { return !l.IsLearner }))
	}
	up = list.Where(up, func(m *facts.Member) bool { return !m.IsLearner })
	hindrance := f.blocker(w)
	if len(up) <= voters/2 && f.c.Leading() == nil {
		if len(w.replace) > 0 {
			// A lone start would be of no use, and would let the emptied members vote under their old IDs.
			f.Steps = f.Steps[:before]
		}
		for _, m := range members {
			hindrance = cmp.Or(hindrance, unsafeDataDir(m))
		}
		if w.quorum != "" || len(w.replace) > 0 {
			why := cmp.Or(hindrance, f.nameTheSurvivor(text.Of("Too few members can be brought back to make a quorum.", "能恢复的成员太少，无法达到法定多数。")))
			if away := unprivileged(facts.HostsOf(f.c.Members())); len(away) > 0 && len(list.Where(away, f.silent)) == len(away) {
				why = f.nameTheSurvivor(text.Sentences(hindrance, text.Of("Rebuild only if it is gone for good.", "只有在它彻底无法恢复时才应重建。")))
			}
			f.refuse(cmp.Or(w.quorum, w.cause()), why)
		}
		return
	}
	if waiting := list.Where(up, betweenWaits); len(f.Steps) == 0 && w.quorum != "" && len(waiting) > 0 {
		f.refuse(w.quorum, cmp.Or(hindrance, text.Of("systemd is about to start etcd again on %s. Run doctor again in half a minute, when it can see why they find no quorum.",
			"systemd 即将在 %s 上再次启动 etcd。请在半分钟后重新运行 doctor，那时它才能看出各成员为何达不到法定多数。", namesOf(waiting))))
		return
	}
	if len(f.Steps) > 0 && hindrance.IsZero() && len(w.findings)+len(f.restarts)+len(list.Where(up, f.uncovers)) > 0 {
		f.attempt(cmp.Or(w.quorum, f.Steps[len(f.Steps)-1].Cause), func(r *Repair) text.Text {
			for _, m := range up {
				r.Do(m.Host, action.AwaitHealthy{Via: action.EtcdctlOf(m)}, waitForMember)
			}
			return text.Text{}
		})
	}
	if len(up) == 0 {
		return
	}

	for _, m := range list.Where(members, func(m *facts.Member) bool { return w.readdress[m] != "" }) {
		f.attempt(w.readdress[m], func(r *Repair) text.Text { return cmp.Or(hindrance, f.readdress(r, m)) })
	}
	for _, m := range list.Where(members, func(m *facts.Member) bool { return w.promote[m] != "" }) {
		f.attempt(w.promote[m], func(r *Repair) text.Text {
			r.Do(up[0].Host, action.PromoteLearner{Via: action.EtcdctlOf(up[0]), PeerURL: m.PeerURL().String()}, giveVote(m))
			return hindrance
		})
	}
	replace := list.Where(members, func(m *facts.Member) bool { return w.replace[m] != "" && !slices.Contains(joining, m) })
	if len(replace)+len(w.remove) > 0 {
		cause := w.cause()
		if len(replace) > 0 {
			cause = w.replace[replace[0]]
		}
		f.attempt(cause, func(r *Repair) text.Text { return cmp.Or(hindrance, f.replaceMembers(r, w, up, replace, false)) })
	}
	if w.reclaim != "" {
		f.attempt(w.reclaim, func(r *Repair) text.Text { return cmp.Or(hindrance, f.reclaimSpace(r, append(up, replace...))) })
	}
}

var waitForMember = text.Of("Wait until this member works.", "等待该成员正常工作。")

func giveVote(m *facts.Member) text.Text {
	return text.Of("Give %s its vote, once it has caught up.", "等 %s 追上进度后，赋予它投票权。", m.Host.Name)
}

// bringUp starts and restarts the members whose data is sound, and returns those that then run.
// Those outside a quorum go together; those in one go one at a time.
func (f *fixer) bringUp(w *etcdWork, sound []*facts.Member) []*facts.Member {
	// No change to a quorum or its members may count on one that has yet to come back.
	onlyWaits := f.c.Leading() == nil && len(w.replace)+len(w.remove) == 0
	up := list.Where(sound, func(m *facts.Member) bool { return m.Started || f.uncovers(m) || onlyWaits && betweenWaits(m) })
	for _, m := range sound {
		cause := cmp.Or(w.start[m], f.restarts[m])
		if cause == "" || m.HasLeader == facts.Yes {
			continue
		}
		if f.attempt(cause, func(r *Repair) text.Text {
			if f.restarts[m] != "" {
				r.Do(m.Host, action.Stop(m), toTakeUpChange)
			}
			step := action.Start(m)
			step.Others = action.EtcdctlsOf(list.Where(sound, func(other *facts.Member) bool { return other.HasLeader == facts.Yes }))
			r.Do(m.Host, step, text.Of("Start the member.", "启动该成员。"))
			return f.unsafeToStart(m)
		}) {
			up = list.AppendNew(up, m)
		}
	}
	for _, m := range list.Where(sound, func(m *facts.Member) bool { return f.restarts[m] != "" && m.HasLeader == facts.Yes }) {
		f.attempt(f.restarts[m], func(r *Repair) text.Text {
			others := list.Where(up, func(other *facts.Member) bool { return other != m })
			switch voters := len(m.Members); {
			case voters > 2 && len(others) <= voters/2:
				return text.Of("Restarting etcd on %s would cost the quorum. Bring the other members back, then restart it.", "重启 %s 上的 etcd 会失去法定多数。请先恢复其他成员，再重启它。", m.Host.Name)
			case voters <= 2:
				r.notes = append(r.notes, text.Of("With fewer than three members, etcd pauses while one restarts.", "成员少于三个时，重启其中一个会让 etcd 暂停服务。"))
			}
			down, up, self := action.Stop(m), action.Start(m), action.EtcdctlOf(m)
			down.Others, down.Working, up.Others = action.EtcdctlsOf(others), &self, action.EtcdctlsOf(others)
			r.Do(m.Host, down, toTakeUpChange)
			r.Do(m.Host, up, text.Of("Start the member.", "启动该成员。"))
			r.Do(m.Host, action.AwaitHealthy{Via: action.EtcdctlOf(m)}, waitForMember)
			return text.Text{}
		})
	}
	return up
}

// betweenWaits reports whether systemd has ended the member's wait for a quorum, and will start it again.
// Kubespray fails at that very moment, on all members at once, and none of them is lost.
func betweenWaits(m *facts.Member) bool {
	return m.Down() && m.Unit.Active == "activating" && m.WaitedForQuorum() && m.Data.HasWAL == facts.Yes
}

var toTakeUpChange = text.Of("Stop the member, so that it starts with the change.", "停止该成员，以便带着改动重新启动。")

// unsafeToStart says why the member must not simply be started, if so.
func (f *fixer) unsafeToStart(m *facts.Member) text.Text {
	leading, away := f.c.Leading(), unprivileged(facts.HostsOf(f.c.Members()))
	switch {
	// Whichever data gets a quorum overwrites the rest, so neither side of that may be unseen.
	case leading == nil && len(away) > 0 && (len(away) > len(f.c.Members())/2 || m.HasKeys() != facts.Yes):
		return mayHoldNewerData(away)
	case m.Unit.Masked():
		return text.Of("etcd is masked on %s, which someone did on purpose. If it should run, run systemctl unmask etcd there, then doctor fix again.",
			"%s 上的 etcd 被 mask 了，这是有人有意为之。如果它应当运行，请在那里执行 systemctl unmask etcd，再重新运行 doctor fix。", m.Host.Name)
	case m.Configured.IsOn("force-new-cluster"):
		return forcesACluster(m)
	case m.Data.HasWAL == facts.Yes && len(rivals(f.c, m)) > 0:
		return f.nameTheSurvivor(overwrites(f.c, m))
	case m.Data.HasWAL == facts.Yes:
		return text.Text{}
	case m.Data.HasWAL == facts.Unknown || leading != nil || m.ExpectsCluster():
		return unsafeDataDir(m)
	}
	// With no data and no cluster to join, it founds one. Members that wait for it have an empty WAL of their own.
	return cmp.Or(unsafeDataDir(m), f.unsafeToFound(func(other *facts.Member) bool {
		return other.Started && !other.Serving && other.HasKeys() == facts.No
	}))
}

func forcesACluster(m *facts.Member) text.Text {
	return text.Of("On %s etcd is set to force a new cluster, and would drop the other members. Remove that setting first.", "%s 上的 etcd 被设置为强制新建集群，启动后会丢弃其他成员。请先去掉该配置。", m.Host.Name)
}

func (f *fixer) readdress(r *Repair, m *facts.Member) text.Text {
	leading := f.c.Leading()
	if leading == nil {
		return text.Of("The stored address can be changed only while there is a quorum.", "只有在具备法定多数时才能修改保存的地址。")
	}
	entry, _ := leading.Entry(m)
	f.snapshot(r, leading)
	r.Do(leading.Host, action.UpdatePeerURL{Via: action.EtcdctlOf(leading), ID: entry.ID.String(), URL: peerURLsOf(m), Before: entry.PeerURL().String()},
		text.Of("Store the address at which %s listens.", "保存 %s 实际监听的地址。", m.Host.Name))
	return text.Text{}
}

// defaultQuota is etcd's own.
const defaultQuota = 2 << 30

func (f *fixer) reclaimSpace(r *Repair, members []*facts.Member) text.Text {
	via := members[0]
	f.snapshot(r, via)
	r.Do(via.Host, action.Compact{Via: action.EtcdctlOf(via)}, text.Of("Drop the old versions of keys; the present ones stay.", "丢弃键的历史版本；当前版本保留。"))
	for _, m := range members {
		others := list.Where(members, func(other *facts.Member) bool { return other != m })
		r.Do(m.Host, action.Defragment{Via: action.EtcdctlOf(m), DB: action.ServiceOf(m).DB, Others: action.EtcdctlsOf(others)}, text.Of("Give the freed space back. This member pauses meanwhile.", "释放腾出的空间。该成员在此期间会暂停服务。"))
	}
	quota := cmp.Or(int64(via.Metrics["etcd_server_quota_backend_bytes"]), defaultQuota)
	r.Do(via.Host, action.Disarm{Via: action.EtcdctlOf(via), DB: action.ServiceOf(via).DB, Quota: quota}, text.Of("Let etcd take writes again.", "让 etcd 重新接受写入。"))
	return text.Text{}
}

// snapshot saves the member's data once per plan, and returns the file.
func (p *planner) snapshot(r *Repair, m *facts.Member) string {
	file := action.RecordPath(p.Record.Number, "snapshot.db")
	var save action.Action = action.SaveSnapshot{Via: action.EtcdctlOf(m), File: file, DB: action.ServiceOf(m).DB}
	if m.Data.OpenButDeleted {
		file = action.RecordPath(p.Record.Number, "db")
		save = action.RescueDatabase{PID: m.Process.PID, File: file}
	}
	planned := slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Host == m.Host.Name && s.Action == action.NameOf(save) }) ||
		slices.ContainsFunc(r.Steps, func(s PlannedStep) bool {
			return s.Host == m.Host.Name && action.NameOf(s.Action) == action.NameOf(save)
		})
	if !planned {
		r.Do(m.Host, save, text.Of("Save the data before anything changes.", "在改动之前先保存数据。"))
		r.afterwards = append(r.afterwards, text.Of("A snapshot from before the change is in %s:%s.", "改动之前的快照保存在 %s:%s。", m.Host.Name, file))
	}
	return file
}
