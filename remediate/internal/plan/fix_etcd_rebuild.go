package plan

import (
	"cmp"
	"slices"
	"strings"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/remediate/internal/action"
)

// startAfresh founds an empty cluster, which is right only where there never was anything in one.
func (f *fixer) startAfresh(r *Repair) text.Text {
	members := f.c.Members()
	if why := cmp.Or(f.notAllStartable(), f.unsafeToFound(func(*facts.Member) bool { return false })); !why.IsZero() {
		return why
	}
	f.chosen = f.destroyAllowed()
	ro, empty := &roster{via: members[0], working: members}, map[string]string{}
	for _, m := range members {
		ro.entries, empty[m.Host.Name] = append(ro.entries, entryFor(m)), m.WALDir
	}
	f.stopAll(r, members)
	for _, m := range members {
		f.moveData(r, m, text.Of("Clear away what the failed starts have left.", "清走启动失败时留下的文件。"), nil)
		wanted := map[string]string{"initial-cluster-state": "new"}
		if !sameItems(m.Configured.Value("initial-cluster"), ro.initialCluster()) {
			wanted["initial-cluster"] = ro.initialCluster()
		}
		if why := f.setOptions(r, m, wanted, text.Of("With no data anywhere, the members must found a cluster instead of looking for one.", "哪里都没有数据，所以各成员必须新建集群，而不是寻找已有集群。")); !why.IsZero() {
			return why
		}
	}
	for i, m := range members {
		step := action.Start(m)
		if i == 0 {
			step.Empty = empty
		}
		r.Do(m.Host, step, text.Of("Start the members together.", "同时启动各成员。"))
	}
	for _, m := range members {
		r.Do(m.Host, action.AwaitHealthy{Via: action.EtcdctlOf(m)}, waitForMember)
	}
	r.notes = append(r.notes, text.Of("The result is an empty etcd.", "结果是一个空的 etcd。"))
	return f.settle(r, ro, nil)
}

// settle ends a repair that has replaced all the data: the revision is noted for an undo, and the others join.
func (f *fixer) settle(r *Repair, ro *roster, joining []*facts.Member) text.Text {
	r.Do(ro.via.Host, action.NoteRevision{Via: action.EtcdctlOf(ro.via), File: action.RecordPath(f.Record.Number, "revision")},
		text.Of("Note where the data stands, so that an undo never discards later writes.", "记下数据的当前版本，使撤销操作不会丢弃之后的写入。"))
	return f.joinAll(r, ro, joining, true)
}

// stopAll first saves what only a process holds, and what a quorum serves.
func (f *fixer) stopAll(r *Repair, members []*facts.Member) {
	for _, m := range members {
		if m.Data.OpenButDeleted || m.Serving && m.HasLeader == facts.Yes {
			f.snapshot(r, m)
		}
	}
	for _, m := range members {
		r.Do(m.Host, action.Stop(m), text.Of("Stop every member before any data changes.", "改动任何数据之前，先停止所有成员。"))
	}
}

func (f *fixer) notAllStartable() text.Text {
	if bare := list.Where(f.c.Members(), func(m *facts.Member) bool { return !m.Startable() }); len(bare) > 0 {
		return text.Of("etcd is not installed on %s. Run doctor cleanup, then the installer.", "%s 上没有安装 etcd。请先运行 doctor cleanup，再运行安装工具。", namesOf(bare))
	}
	return text.Text{}
}

// unsafeToFound says why no empty cluster may be started, if so. waiting tells the members whose WAL is no data.
func (f *fixer) unsafeToFound(waiting func(*facts.Member) bool) text.Text {
	if away := unprivileged(f.c.With(inventory.RoleEtcd, inventory.RoleControlPlane)); len(away) > 0 {
		return text.Of("No empty etcd is started while %s cannot be examined as root: it may show that there was a cluster.",
			"无法以 root 身份检查 %s，因此不会启动空的 etcd：它上面可能有集群存在过的迹象。", text.List(facts.Names(away)))
	}
	for _, m := range f.c.Members() {
		switch why := unsafeDataDir(m); {
		case !why.IsZero():
			return why
		case len(f.c.UnlistedPeers(m)) > 0:
			return text.Of("etcd's settings on %s name %s, which the file does not list and which may hold the data. Add those hosts to the file, or run doctor cleanup.",
				"%s 上的 etcd 配置中有 %s，文件里没有这些主机，而数据可能就在它们上面。请把它们加入文件，或运行 doctor cleanup。", m.Host.Name, text.List(f.c.UnlistedPeers(m)))
		case m.Unit.Masked():
			return text.Of("etcd is masked on %s.", "%s 上的 etcd 被 mask 了。", m.Host.Name)
		case m.Data.HasWAL == facts.Yes && !waiting(m):
			return f.nameTheSurvivor(text.Of("%s has data, so no empty etcd is started.", "%s 上有数据，因此不会启动空的 etcd。", m.Host.Name))
		}
	}
	signs := signsOfACluster(f.c)
	if len(signs) == 0 || f.destroyAllowed() {
		return text.Text{}
	}
	f.DestroyToken = f.token()
	return text.Sentences(
		f.nameTheSurvivor(text.Sentences(append([]text.Text{text.Of("There was a cluster here, so no empty etcd is started.", "这里曾经有过集群，因此不会启动空的 etcd。")}, signs[:min(len(signs), 3)]...)...)),
		text.Of("To give that cluster up and start empty, add --destroy-cluster %s", "若要放弃那个集群、从空数据开始，请加上 --destroy-cluster %s", f.DestroyToken))
}

// keepObviousSide ends a split unasked only where nothing can be lost by the choice.
func (f *fixer) keepObviousSide(r *Repair, w *etcdWork) text.Text {
	working := func(side []*facts.Member) bool {
		return slices.ContainsFunc(side, func(m *facts.Member) bool { return m.HasLeader == facts.Yes })
	}
	empty := func(side []*facts.Member) bool {
		return !slices.ContainsFunc(side, func(m *facts.Member) bool { return m.HasKeys() != facts.No })
	}
	holding := list.Where(w.sides, func(side []*facts.Member) bool { return !empty(side) })
	candidates := list.Where(w.sides, working)
	switch {
	case len(holding) > 1 || len(holding) == 1 && !working(holding[0]):
		return f.nameTheSurvivor(text.Of("Data lies outside the one working cluster.", "唯一正常工作的集群之外还存在数据。"))
	case len(holding) == 1 && holding[0][0].Data.HasObjects != facts.Yes && len(holding[0]) <= len(f.c.Members())/2:
		return f.nameTheSurvivor(text.Of("The etcd on %s holds keys that are not Kubernetes', so it may be another application's. If it is, take it out of the file.",
			"%s 上的 etcd 中有不属于 Kubernetes 的键，它可能属于其他应用。如果是这样，请把它从文件中去掉。", namesOf(holding[0])))
	case len(holding) == 1:
		candidates = holding
	case len(candidates) == 0:
		// Members that have never had a leader have never stored a key.
		unused := func(m *facts.Member) bool {
			return m.Data.HasWAL == facts.No || m.Started && !m.Serving && m.NeverJoined()
		}
		founded := list.Where(f.c.Members(), func(m *facts.Member) bool { return m.Data.HasWAL == facts.Yes })
		if len(founded) == 0 {
			return f.startAfresh(r)
		}
		if len(list.Where(f.c.Members(), unused)) < len(f.c.Members()) || len(signsOfACluster(f.c)) > 0 {
			return f.nameTheSurvivor(text.Of("No side has a quorum.", "没有任何一方达到法定多数。"))
		}
		return f.rebuildAround(r, founded[0])
	}
	keep := slices.MaxFunc(candidates, func(a, b []*facts.Member) int { return cmp.Compare(len(a), len(b)) })
	return f.keepSide(r, w, keep, false)
}

// keepSide has everyone else join a side that has a quorum.
func (f *fixer) keepSide(r *Repair, w *etcdWork, side []*facts.Member, named bool) text.Text {
	working := list.Where(side, func(m *facts.Member) bool { return m.HasLeader == facts.Yes && !m.IsLearner })
	for _, m := range list.Where(side, func(m *facts.Member) bool { return w.start[m] != "" && m.Data.HasWAL == facts.Yes }) {
		if why := f.unsafeToStart(m); !why.IsZero() {
			return why
		}
		r.Do(m.Host, action.Start(m), text.Of("Start the member.", "启动该成员。"))
		r.Do(m.Host, action.AwaitHealthy{Via: action.EtcdctlOf(m)}, waitForMember)
		working = append(working, m)
	}
	others := list.Where(f.c.InstalledMembers(), func(m *facts.Member) bool { return m.Startable() && !slices.Contains(working, m) })
	r.notes = append(r.notes, text.Sentences(text.Of("The data of %s is kept.", "保留 %s 上的数据。", namesOf(working)), f.behind(working[0])))
	return f.replaceMembers(r, w, working, others, named)
}

// keepChosen carries out --keep-data or --restore.
func (f *fixer) keepChosen(r *Repair, w *etcdWork) text.Text {
	host, file, _ := strings.Cut(cmp.Or(f.choices.Restore, f.choices.KeepData), ":")
	m := f.c.Host(host).Etcd
	switch {
	case !m.Startable():
		return text.Of("etcd is not installed on %s.", "%s 上没有安装 etcd。", host)
	case file != "" && w.afresh == "" && w.split == "" && w.quorum == "":
		return text.Of("etcd has a working quorum, so no backup is restored over it. Leave out --restore.", "etcd 的法定多数工作正常，因此不会用备份覆盖它。请去掉 --restore。")
	case file != "":
		return f.restore(r, m, file)
	case m.Data.OpenButDeleted && m.Serving:
		return f.rebuildAround(r, m)
	case m.Data.HasWAL != facts.Yes:
		return f.nameTheSurvivor(text.Of("%s has no data to keep.", "%s 上没有可保留的数据。", host))
	case w.replace[m] == cause.EtcdDataCorrupt.ID || w.replace[m] == cause.EtcdMemberDataLost.ID:
		return f.nameTheSurvivor(text.Of("The data on %s is damaged.", "%s 上的数据已损坏。", host))
	case m.HasLeader == facts.Yes:
		side := list.Where(f.c.InstalledMembers(), func(other *facts.Member) bool { return w.replace[other] == "" })
		if i := slices.IndexFunc(w.sides, func(side []*facts.Member) bool { return slices.Contains(side, m) }); i >= 0 {
			side = w.sides[i]
		}
		return f.keepSide(r, w, side, true)
	}
	return f.rebuildAround(r, m)
}
