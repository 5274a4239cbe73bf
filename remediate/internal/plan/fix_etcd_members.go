package plan

import (
	"cmp"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// fixMembers is for one cluster whose data is to stay: it brings up the members
// that can come up, and only if those make a quorum does it replace the rest.
func (f *fixer) fixMembers(w *etcdWork) {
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
	blocker := f.blocker(w)
	if len(up) <= voters/2 && f.c.Leading() == nil {
		if len(w.replace) > 0 {
			// A lone start would be of no use, and would let the emptied members vote under their old IDs.
			f.Steps = f.Steps[:before]
		}
		for _, m := range members {
			blocker = cmp.Or(blocker, unsafeDataDir(m))
		}
		if w.quorum != "" || len(w.replace) > 0 {
			why := cmp.Or(blocker, f.nameTheSurvivor(msgTooFewMembers))
			if away := unprivileged(facts.HostsOf(f.c.Members())); len(away) > 0 && len(list.Where(away, f.silent)) == len(away) {
				why = f.nameTheSurvivor(text.Sentences(blocker, msgOnlyIfGone))
			}
			f.refuse(cmp.Or(w.quorum, w.cause()), why)
		}
		return
	}
	if waiting := list.Where(up, betweenWaits); len(f.Steps) == 0 && w.quorum != "" && len(waiting) > 0 {
		f.refuse(w.quorum, cmp.Or(blocker, msgAboutToStart.With(namesOf(waiting))))
		return
	}
	if len(f.Steps) > 0 && blocker.IsZero() && len(w.findings)+len(f.restarts)+len(list.Where(up, f.uncovers)) > 0 {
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
		f.attempt(w.readdress[m], func(r *Repair) text.Text { return cmp.Or(blocker, f.readdress(r, m)) })
	}
	for _, m := range list.Where(members, func(m *facts.Member) bool { return w.promote[m] != "" }) {
		f.attempt(w.promote[m], func(r *Repair) text.Text {
			r.Do(up[0].Host, action.PromoteLearner{Via: action.EtcdctlOf(up[0]), PeerURL: m.PeerURL().String()}, giveVote(m))
			return blocker
		})
	}
	replace := list.Where(members, func(m *facts.Member) bool { return w.replace[m] != "" && !slices.Contains(joining, m) })
	if len(replace)+len(w.remove) > 0 {
		cause := w.cause()
		if len(replace) > 0 {
			cause = w.replace[replace[0]]
		}
		f.attempt(cause, func(r *Repair) text.Text { return cmp.Or(blocker, f.replaceMembers(r, w, up, replace, false)) })
	}
	if w.reclaim != "" {
		f.attempt(w.reclaim, func(r *Repair) text.Text { return cmp.Or(blocker, f.reclaimSpace(r, append(up, replace...))) })
	}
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
			r.Do(m.Host, step, msgStartMember)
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
				return msgRestartCostsQuorum.With(m.Host.Name)
			case voters <= 2:
				r.notes = append(r.notes, msgPausesOnRestart)
			}
			down, up, self := action.Stop(m), action.Start(m), action.EtcdctlOf(m)
			down.Others, down.Working, up.Others = action.EtcdctlsOf(others), &self, action.EtcdctlsOf(others)
			r.Do(m.Host, down, toTakeUpChange)
			r.Do(m.Host, up, msgStartMember)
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

// unsafeToStart says why the member must not simply be started, if so.
func (f *fixer) unsafeToStart(m *facts.Member) text.Text {
	leading, away := f.c.Leading(), unprivileged(facts.HostsOf(f.c.Members()))
	switch {
	// Whichever data gets a quorum overwrites the rest, so neither side of that may be unseen.
	case leading == nil && len(away) > 0 && (len(away) > len(f.c.Members())/2 || m.HasKeys() != facts.Yes):
		return mayHoldNewerData(away)
	case m.Unit.Masked():
		return msgMaskedOnPurpose.With(m.Host.Name)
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

func (f *fixer) readdress(r *Repair, m *facts.Member) text.Text {
	leading := f.c.Leading()
	if leading == nil {
		return msgAddressNeedsQuorum
	}
	entry, _ := leading.Entry(m)
	f.snapshot(r, leading)
	r.Do(leading.Host, action.UpdatePeerURL{Via: action.EtcdctlOf(leading), ID: entry.ID.String(), URL: peerURLsOf(m), Before: entry.PeerURL().String()},
		msgStoreAddress.With(m.Host.Name))
	return text.Text{}
}

// defaultQuota is etcd's own.
const defaultQuota = 2 << 30

func (f *fixer) reclaimSpace(r *Repair, members []*facts.Member) text.Text {
	via := members[0]
	f.snapshot(r, via)
	r.Do(via.Host, action.Compact{Via: action.EtcdctlOf(via)}, msgCompact)
	for _, m := range members {
		others := list.Where(members, func(other *facts.Member) bool { return other != m })
		r.Do(m.Host, action.Defragment{Via: action.EtcdctlOf(m), DB: action.ServiceOf(m).DB, Others: action.EtcdctlsOf(others)}, msgDefragment)
	}
	quota := cmp.Or(int64(via.Metrics["etcd_server_quota_backend_bytes"]), defaultQuota)
	r.Do(via.Host, action.Disarm{Via: action.EtcdctlOf(via), DB: action.ServiceOf(via).DB, Quota: quota}, msgDisarm)
	return text.Text{}
}

// snapshot saves the member's data once per plan, and returns the file.
func (p *Planner) snapshot(r *Repair, m *facts.Member) string {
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
		r.Do(m.Host, save, msgSaveData)
		r.afterwards = append(r.afterwards, msgSnapshotBefore.With(m.Host.Name, file))
	}
	return file
}
