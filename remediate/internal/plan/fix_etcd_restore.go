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
		msgRebuiltFromBackup.With(m.Host.Name, file),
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
		return msgCutShort.With(h.Name, file)
	case database.Damaged:
		return msgNoDatabase.With(h.Name, file)
	}
	return text.Text{}
}

// rebuildAround rebuilds from the survivor's own database.
func (f *fixer) rebuildAround(r *Repair, m *facts.Member) text.Text {
	if why := unreadable(m.Host, action.ServiceOf(m).DB, m.Data.History); !why.IsZero() && m.Process == nil {
		return text.Sentences(why, f.nameTheSurvivor(text.Text{}))
	}
	r.notes = append(r.notes, text.Sentences(
		msgRebuiltFromMember.With(m.Host.Name),
		f.behind(m), leftBehind(m.Data.History)))
	return f.rebuild(r, m, func(members []*facts.Member) text.Text {
		// The survivor goes last, when it can take no more writes.
		f.stopAll(r, list.Where(members, func(other *facts.Member) bool { return other != m }))
		if m.Data.OpenButDeleted {
			rescue := action.RescueDatabase{PID: m.Process.PID, File: action.RecordPath(f.Record.Number, "db"), End: true}
			r.Do(m.Host, rescue, msgRescueDatabase)
			f.stopAll(r, []*facts.Member{m})
			return f.unpack(r, m, rescue.File, true)
		}
		if m.Data.Unapplied > 0 {
			if !m.Started {
				r.Do(m.Host, action.Stop(m), msgEndAttempts)
				r.Do(m.Host, action.Start(m), msgStartAlone)
			}
			r.Do(m.Host, action.AwaitReplay{}, msgAwaitReplay)
		}
		f.stopAll(r, []*facts.Member{m})
		return f.unpack(r, m, liveDatabase(m), true)
	})
}

// leftBehind tells of what a member has outside its database.
func leftBehind(h facts.History) text.Text {
	var told []text.Text
	if h.Unconfirmed > 0 {
		told = append(told, msgUnconfirmedLost.With(h.Unconfirmed))
	}
	if h.HasV2Keys {
		told = append(told, msgV2KeysLost)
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
		f.moveData(r, other, msgJoinWithoutData, nil)
	}
	f.moveData(r, m, msgMakeRoom, nil)
	install := action.MoveAside(m.Host, path.Join(f.unpacked(m), "member"), path.Join(m.Data.Real, "member"))
	install.DB = liveDatabase(m)
	r.Do(m.Host, install, msgPutInPlace)
	why := f.setOptions(r, m, map[string]string{"force-new-cluster": ""}, msgDropForce)
	r.Do(m.Host, action.Start(m), msgStartAsOne)
	r.Do(m.Host, action.AwaitHealthy{Via: action.EtcdctlOf(m)}, waitForMember)
	alone := &roster{via: m, working: []*facts.Member{m}, entries: []facts.ListedMember{entryFor(m)}}
	why = cmp.Or(why, f.settle(r, alone, others))
	reviveControlPlanes(r, planes)
	if version := f.etcdVersion(m); !version.AtLeast(3, 5, 10) && (!version.AtLeast(3, 4, 27) || version.AtLeast(3, 5, 0)) {
		r.afterwards = append(r.afterwards, msgNoRevisionBump)
	}
	return why
}

func (f *fixer) unpacked(m *facts.Member) string { return f.aside(m.Data.Real) + "-restored" }

func (f *fixer) unpack(r *Repair, m *facts.Member, file string, survivor bool) text.Text {
	tool := action.RestoreTool(m, file, f.unpacked(m))
	if tool == nil {
		return msgNoRestoreTool.With(m.Host.Name, m.ToolPath("etcdutl"))
	}
	r.Do(m.Host, action.UnpackBackup{
		Tool: tool, File: file, Into: f.unpacked(m), Name: m.Name(), PeerURL: peerURLsOf(m), Owner: m.User(), Survivor: survivor,
		Token: fmt.Sprintf("doctor-%d-%s", f.Record.Number, m.ClusterID), // from which etcd makes the new cluster's ID
	}, msgUnpack.With(file))
	return text.Text{}
}

// unsafeToRebuild also warns of the members that are left out.
func (f *fixer) unsafeToRebuild(r *Repair, survivor *facts.Member, members []*facts.Member) text.Text {
	if !facts.Within(survivor.WALDir, path.Join(survivor.DataDir, "member")) {
		return msgSeparateWAL.With(survivor.Host.Name)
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
			return msgPeerMayLive.With(survivor.Host.Name, peer)
		}
		absent = append(absent, peer)
	}
	if len(absent) > 0 {
		warning := msgLeftOut.With(text.List(absent))
		r.notes, r.afterwards = append(r.notes, warning), append(r.afterwards, warning)
	}
	return text.Text{}
}

// endControlPlanes comes while no etcd runs, so that no cache outlives the data that it was filled from. It returns the hosts.
func (f *fixer) endControlPlanes(r *Repair) []*facts.Host {
	var ended []*facts.Host
	for _, h := range list.Where(f.c.Hosts, func(h *facts.Host) bool { return h.Exists(facts.APIServerManifest) || !h.Privileged() && h.IsNode() }) {
		if !h.Privileged() || h.Unit(kubeletUnit).Active != "active" || !f.choices.allows(Step{Host: h.Name}) {
			r.afterwards = append(r.afterwards, msgRestartByHand.With(h.Name))
			continue
		}
		ended = append(ended, h)
		r.Do(h, action.EndComponents{Ports: append(facts.ControllerPorts(), h.APIServerPort())},
			msgEndControlPlane)
	}
	return ended
}

func reviveControlPlanes(r *Repair, hosts []*facts.Host) {
	for _, h := range hosts {
		r.Do(h, action.RestartUnit{Unit: kubeletUnit}, msgReviveControlPlane)
	}
	for _, h := range hosts {
		r.Do(h, action.AwaitAPIServer{Address: apiserver.URL(h).Address()}, msgAwaitAPIServer.With(h.Name))
	}
}
