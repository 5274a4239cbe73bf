package remediate

import (
	"slices"

	"doctor/internal/list"
)

// How the simulation's members start, elect, replicate and change their list.

const saysRemoved = "the member has been permanently removed from the cluster"

// settle lets the members do all that they would, given time.
func (w *simWorld) settle() {
	// A join can take a second round, and what it brings about a third.
	for range 3 {
		for _, h := range w.hosts {
			if h.wanted && !h.running && !h.off {
				w.boot(h)
			}
		}
		w.turnAwayRemoved()
		w.elect()
		for _, leader := range w.leaders() {
			for _, h := range w.followers(leader) {
				if !h.ready {
					h.ready = true
					w.commit(leader, raftEntry{kind: raftPublish, peer: simPeer{id: h.member().self}})
				}
			}
		}
	}
}

func (w *simWorld) boot(h *simHost) {
	if h.member() == nil && h.installed() {
		h.exit(w.bootstrap(h))
	}
	switch d := h.member(); {
	case d == nil || !h.installed():
	case d.corrupt:
		h.exit("walpb: crc mismatch")
	default:
		d.applied = d.commit
		if h.env["force-new-cluster"] == "true" {
			w.force(d)
		}
		if h.running, h.lastWords = true, ""; d.hasRemoved(d.self) || len(d.voters()) == 0 {
			h.exit(saysRemoved)
		}
	}
}

// bootstrap gives a member without data its first, or returns why etcd would not.
func (w *simWorld) bootstrap(h *simHost) string {
	configured := w.configured(h)
	answering := list.Where(configured, func(other *simHost) bool { return other != h && other.running && h.reaches(other) })
	if !slices.Contains(configured, h) {
		return "couldn't find local name"
	}
	if h.env["initial-cluster-state"] == "new" {
		d := foundedData(h, configured, h.env["initial-cluster-token"])
		for _, other := range answering {
			if p, _ := other.member().peerOn(h); p.id == d.self && p.published {
				return "member has already been bootstrapped"
			}
		}
		d.registry, h.data[simTree] = true, d
		if !slices.ContainsFunc(answering, func(other *simHost) bool { return other.member().cluster == d.cluster }) {
			w.judgeFounding(h)
		}
		return ""
	}
	if len(answering) == 0 {
		return "cannot fetch cluster info from peer urls"
	}
	theirs := answering[0].member()
	peers := theirs.peers()
	if len(peers) != len(configured) || slices.ContainsFunc(peers, func(p simPeer) bool { return !slices.Contains(configured, p.host) }) {
		return "error validating peerURLs: member count is unequal"
	}
	own, _ := theirs.peerOn(h)
	if own.published {
		return "panic: tocommit(9) is out of range [lastIndex(0)]"
	}
	h.data[simTree] = &simData{cluster: theirs.cluster, self: own.id, told: peers, baseRevision: 1}
	return ""
}

// force keeps the cluster ID, drops what is not known to be committed, and removes every other member.
func (w *simWorld) force(d *simData) {
	others := list.Where(d.peers(), func(p simPeer) bool { return p.id != d.self })
	d.log = d.log[:d.commit]
	for _, p := range others {
		d.log = append(d.log, raftEntry{id: w.next(), term: d.term, kind: raftRemove, peer: p})
	}
	if d.commit, d.applied = len(d.log), len(d.log); len(others) > 0 {
		d.line, d.forcedAt, d.byDoctor = w.next(), len(d.log), w.acting()
	}
}

// talks reports whether the one's messages are taken by whatever runs on the other.
func (h *simHost) talks(other *simHost) bool {
	return h.running && other.running && h.reaches(other) && h.member().cluster == other.member().cluster
}

// turnAwayRemoved stops each member that calls on a peer which has removed it.
func (w *simWorld) turnAwayRemoved() {
	for _, h := range list.Where(w.hosts, func(h *simHost) bool { return h.running }) {
		for _, p := range h.member().peers() {
			if h.talks(p.host) && p.host.member().hasRemoved(h.member().self) {
				w.judgeTurningAway(h, p.host)
				h.exit(saysRemoved)
			}
		}
	}
}

// hears returns the hosts on which the peers run, as far as the member can talk to them.
func (h *simHost) hears(peers []simPeer) []*simHost {
	var hosts []*simHost
	for _, p := range peers {
		if h.talks(p.host) && p.host.member().self == p.id {
			hosts = append(hosts, p.host)
		}
	}
	return hosts
}

func (w *simWorld) elect() {
	sitting := w.leaders()
	for _, h := range w.hosts {
		h.leader = nil
	}
	free := func(h *simHost) bool { return h.leader == nil }
	for i, h := range slices.Concat(sitting, w.hosts) {
		if !h.running || !free(h) {
			continue
		}
		d, stays := h.member(), i < len(sitting)
		votes := list.Where(h.hears(d.voters()), func(voter *simHost) bool { return free(voter) && d.asRecentAs(voter.member()) })
		if !slices.Contains(votes, h) || len(votes) <= len(d.voters())/2 {
			continue
		}
		term := d.term
		for _, follower := range list.Where(h.hears(d.peers()), free) {
			follower.leader, term = h, max(term, follower.member().term)
		}
		if d.line == 0 {
			d.line = w.next()
		}
		if !stays || term > d.term {
			d.term = term + 1
			d.log = append(d.log, raftEntry{id: w.next(), term: d.term})
		}
		w.replicate(h)
	}
}

func (w *simWorld) leaders() []*simHost {
	return list.Where(w.hosts, func(h *simHost) bool { return h.leader == h })
}

// followers include the leader.
func (w *simWorld) followers(leader *simHost) []*simHost {
	return list.Where(w.hosts, func(h *simHost) bool { return h.leader == leader })
}

// replicate overwrites whatever the followers had.
func (w *simWorld) replicate(leader *simHost) {
	d := leader.member()
	d.commit, d.applied = len(d.log), len(d.log)
	for _, h := range w.followers(leader) {
		own := h.member()
		if h == leader || own.line == d.line && own.applied == d.applied && len(own.log) == len(d.log) && own.term == d.term {
			continue
		}
		self, purged, compacted := own.self, own.purged, min(own.compacted, len(d.log))
		if len(own.log) < d.compacted { // it gets a snapshot
			compacted = len(d.log)
		}
		*own = *d.clone()
		own.self, own.purged, own.compacted = self, purged, compacted
	}
}

func (w *simWorld) commit(leader *simHost, e raftEntry) {
	d := leader.member()
	e.id, e.term = w.next(), d.term
	d.log = append(d.log, e)
	w.replicate(leader)
}

func (w *simWorld) newWrite(d *simData) raftEntry {
	id := w.next()
	return raftEntry{id: id, term: d.term, kind: raftWrite, write: simWrite{id: id, registry: d.registry, line: d.line}}
}

func (w *simWorld) write(leader *simHost) {
	e := w.newWrite(leader.member())
	w.commit(leader, e)
	w.acknowledged[e.write.id] = true
}

// serves reports whether the member answers a request that needs a quorum.
func (h *simHost) serves() bool { return h.leader != nil && !h.member().isLearner() }

// addPeer, like removePeer and promotePeer, makes etcd's own checks and reports whether it agreed.
func (w *simWorld) addPeer(via, added *simHost, learner bool) bool {
	if !via.serves() || learner && !w.hasLearners() {
		return false
	}
	d := via.member()
	_, listed := d.peerOn(added)
	if listed || len(via.hears(d.voters())) < len(d.voters()) || learner && len(d.voters()) < len(d.peers()) {
		return false
	}
	w.commit(via.leader, raftEntry{kind: raftAdd, peer: simPeer{id: simHash(added.peerURL()) + uint64(w.next())<<48, host: added, learner: learner}})
	return true
}

func (w *simWorld) removePeer(via *simHost, p simPeer) bool {
	if !via.serves() {
		return false
	}
	rest := list.Where(via.member().voters(), func(other simPeer) bool { return other.id != p.id })
	if len(via.hears(rest)) <= len(rest)/2 {
		return false
	}
	leader := via.leader
	w.commit(leader, raftEntry{kind: raftRemove, peer: p})
	if p.host.leader == leader && p.host.member().self == p.id {
		p.host.exit(saysRemoved)
	}
	return true
}

func (w *simWorld) promotePeer(via, learner *simHost) bool {
	if !via.serves() || learner.leader != via.leader || !learner.member().isLearner() {
		return false
	}
	w.commit(via.leader, raftEntry{kind: raftPromote, peer: simPeer{id: learner.member().self}})
	return true
}

// restored is a cluster of one with the database's keys, and a log that begins anew behind a snapshot.
func (w *simWorld) restored(h *simHost, from *simData, token string) *simData {
	d := foundedData(h, []*simHost{h}, token)
	d.inherited, d.baseRevision, d.compacted = from.writes(from.applied), from.revision(), 1
	d.line, d.registry, d.byDoctor = w.next(), from.registry, true
	if w.version >= "3.5" {
		d.baseRevision += 1_000_000_000
	}
	return d
}
