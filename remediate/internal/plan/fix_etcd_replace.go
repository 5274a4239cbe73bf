package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// roster is a cluster's membership as a plan changes it.
type roster struct {
	via     *facts.Member   // whose etcdctl makes the changes
	working []*facts.Member // the members that vote and work
	entries []facts.ListedMember
}

func (ro *roster) initialCluster() string {
	var parts []string
	for _, entry := range ro.entries {
		for _, url := range entry.PeerURLs {
			parts = append(parts, entry.Name+"="+url.String())
		}
	}
	return strings.Join(parts, ",")
}

func entryFor(m *facts.Member) facts.ListedMember {
	return facts.ListedMember{Name: m.Name(), PeerURLs: m.PeerURLs()}
}

// peerURLsOf spells all that the member advertises, as etcd's flags take them.
func peerURLsOf(m *facts.Member) string {
	var urls []string
	for _, url := range m.PeerURLs() {
		urls = append(urls, url.String())
	}
	return strings.Join(urls, ",")
}

// replaceMembers takes the members' data away, and has them join the working ones anew, one at a time.
// named is set when the user has chosen the working members' data over theirs.
func (f *fixer) replaceMembers(r *Repair, w *etcdWork, working, replace []*facts.Member, named bool) text.Text {
	via := working[max(0, slices.IndexFunc(working, func(m *facts.Member) bool { return m.Members != nil }))]
	listed := via.Members
	if listed == nil && facts.HasLeader(via) {
		return msgMembersUntold.With(via.Host.Name)
	}
	if listed == nil {
		if listed = f.presumedMembers(via); listed == nil {
			return msgListNeedsEtcd
		}
	}
	ro := &roster{via: via, working: working}
	var leaving []facts.ListedMember
	for _, entry := range listed {
		h := f.c.HostOf(entry)
		switch {
		case h != nil && slices.Contains(working, h.Etcd):
			entry.Name = h.Etcd.Name()
			if w.readdress[h.Etcd] != "" {
				entry.PeerURLs = entryFor(h.Etcd).PeerURLs
			}
			ro.entries = append(ro.entries, entry)
		case h != nil && slices.Contains(replace, h.Etcd), w.remove[entry.ID] != "":
			leaving = append(leaving, entry)
		default:
			return msgMemberBlocksChange.With(entry.ID, entry.PeerURL())
		}
	}
	for _, m := range replace {
		if why := unsafeDataDir(m); !why.IsZero() {
			return why
		}
		if !named && !containedInAny(m, working) {
			return f.nameTheSurvivor(mayBeTheOnlyCopy(m))
		}
	}

	f.snapshot(r, via)
	quorum := action.EtcdctlOf(via)
	evict := func(members []*facts.Member) {
		for _, m := range members {
			if m.Serving && (m.HasLeader == facts.Yes || m.Data.OpenButDeleted) && !inOneQuorum(m, via) {
				f.snapshot(r, m)
			}
			step := action.Stop(m)
			step.Others = action.EtcdctlsOf(working)
			r.Do(m.Host, step, msgStopReplaced)
			f.moveData(r, m, msgJoinWithoutData, &quorum)
		}
	}
	remove := func(entries []facts.ListedMember) {
		for _, entry := range entries {
			step := action.RemoveMember{Via: quorum, ID: entry.ID.String(), Others: action.EtcdctlsOf(working)}
			if entry.ID == 0 {
				step.ID = entry.PeerURL().String()
			}
			r.Do(via.Host, step, msgRemoveEntry.With(entry.PeerURL().Host))
		}
	}
	// The quorum may rest on a member that still votes, so such a one leaves last, and before it stops.
	votes := func(m *facts.Member) bool { return inOneQuorum(m, via) }
	entryVotes := func(entry facts.ListedMember) bool { return f.c.HostOf(entry) != nil && votes(f.c.HostOf(entry).Etcd) }
	evict(list.Where(replace, func(m *facts.Member) bool { return !votes(m) }))
	remove(list.Where(leaving, func(entry facts.ListedMember) bool { return !entryVotes(entry) }))
	remove(list.Where(leaving, entryVotes))
	evict(list.Where(replace, votes))
	return f.joinAll(r, ro, replace, false)
}

// presumedMembers stands in for the list of a cluster that is wholly stopped, if its settings and the inventory agree on it.
func (f *fixer) presumedMembers(via *facts.Member) []facts.ListedMember {
	var entries []facts.ListedMember
	for _, m := range f.c.Members() {
		if !slices.Contains(via.ConfiguredPeers(), m.PeerURL().Address()) || len(via.ConfiguredPeers()) != len(f.c.Members()) {
			return nil
		}
		entries = append(entries, entryFor(m))
	}
	return entries
}

// joinAll adds the members, which are stopped and have no data, and leaves every env file as an installer would.
func (f *fixer) joinAll(r *Repair, ro *roster, joining []*facts.Member, rebuilt bool) text.Text {
	for _, m := range joining {
		if why := f.join(r, ro, m, rebuilt); !why.IsZero() {
			return why
		}
	}
	if len(joining) == 0 && !rebuilt {
		return text.Text{}
	}
	for _, m := range list.Where(ro.working, func(m *facts.Member) bool { return !m.Kind.NeedsKubelet }) {
		if !rebuilt && f.choices.Limit != nil && !slices.Contains(f.choices.Limit, m.Host.Name) {
			continue // a member with data does not read these settings
		}
		wanted := map[string]string{"initial-cluster-state": "existing"}
		if listed := cmp.Or(f.options[m]["initial-cluster"], m.Configured.Value("initial-cluster")); !sameItems(listed, ro.initialCluster()) {
			wanted["initial-cluster"] = ro.initialCluster()
		}
		if why := f.setOptions(r, m, wanted, asInstalled); !why.IsZero() {
			return why
		}
	}
	return text.Text{}
}

func sameItems(a, b string) bool {
	return slices.Equal(slices.Sorted(strings.SplitSeq(a, ",")), slices.Sorted(strings.SplitSeq(b, ",")))
}

func (f *fixer) join(r *Repair, ro *roster, m *facts.Member, rebuilt bool) text.Text {
	if m.Unit.Masked() {
		return f.unsafeToStart(m)
	}
	ro.entries = append(ro.entries, entryFor(m))
	if why := f.setOptions(r, m, joinOptions(ro), toJoin); !why.IsZero() {
		return why
	}
	via := action.EtcdctlOf(ro.via)
	add := action.AddMember{Via: via, Name: m.Name(), PeerURL: peerURLsOf(m), Rebuilt: rebuilt}
	why := msgAddLearner.With(m.Host.Name)
	hasLearners := f.hasLearners(ro.via)
	if !hasLearners {
		for _, other := range ro.working {
			add.Links = append(add.Links,
				action.PeerLink{From: m.Host.Name, To: other.PeerURL().Host, Port: other.PeerURL().Port},
				action.PeerLink{From: other.Host.Name, To: m.PeerURL().Host, Port: m.PeerURL().Port})
		}
		why = msgAddMember.With(m.Host.Name)
		r.notes = append(r.notes, msgNoLearners)
	}
	r.Do(ro.via.Host, add, why)
	r.Do(m.Host, action.Start(m), msgStartJoining)
	if hasLearners {
		r.Do(ro.via.Host, action.PromoteLearner{Via: via, PeerURL: add.PeerURL, Rebuilt: rebuilt}, giveVote(m))
	}
	r.Do(m.Host, action.AwaitHealthy{Via: action.EtcdctlOf(m)}, waitForMember)
	ro.working = append(slices.Clone(ro.working), m)
	return text.Text{}
}

func joinOptions(ro *roster) map[string]string {
	return map[string]string{"initial-cluster": ro.initialCluster(), "initial-cluster-state": "existing", "force-new-cluster": ""}
}

// hasLearners reports whether etcd is 3.4 or later. A version that nothing tells is taken for 3.3, whose way works on all.
func (f *fixer) hasLearners(via *facts.Member) bool { return f.etcdVersion(via).AtLeast(3, 4, 0) }

// etcdVersion returns the member's version or, if nothing tells that, another member's.
func (f *fixer) etcdVersion(via *facts.Member) facts.Version {
	version := via.KnownVersion()
	for _, m := range f.c.Members() {
		version = cmp.Or(version, m.KnownVersion())
	}
	return facts.ParseVersion(version)
}

// finishAddition starts a member that was added and has never run, where the quorum
// waits for it: with none, its entry cannot be removed. It returns those that it starts.
func (f *fixer) finishAddition(w *etcdWork, up []*facts.Member) []*facts.Member {
	listing := f.c.Listing()
	if listing == nil || f.c.Leading() != nil || !slices.Contains(up, listing) {
		return nil
	}
	var started []*facts.Member
	for _, m := range slices.SortedFunc(maps.Keys(w.replace), func(a, b *facts.Member) int { return cmp.Compare(a.Host.Name, b.Host.Name) }) {
		entry, listed := listing.Entry(m)
		if !listed || entry.Name != "" || m.Data.HasWAL != facts.No || m.HasKeys() != facts.No {
			continue
		}
		ro := &roster{entries: slices.Clone(listing.Members)}
		ro.entries[slices.IndexFunc(ro.entries, func(l facts.ListedMember) bool { return l.ID == entry.ID })].Name = m.Name()
		if f.attempt(w.replace[m], func(r *Repair) text.Text {
			r.Do(m.Host, action.Stop(m), toTakeUpChange)
			why := f.setOptions(r, m, joinOptions(ro), toJoin)
			r.Do(m.Host, action.Start(m), msgStartJoining)
			return cmp.Or(f.blocker(w), unsafeDataDir(m), why)
		}) {
			started = append(started, m)
		}
	}
	return started
}
