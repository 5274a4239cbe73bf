package remediate

import (
	"hash/fnv"
	"slices"
	"strconv"

	"doctor/internal/list"
)

// The simulation's model of etcd is constructed: it follows raft and etcd's documents, and is no recording.
// This file is what a member keeps on disk.

// simWrite is one client's write.
type simWrite struct {
	id       int
	registry bool // its key is under /registry/
	// line is the cluster that took it. Unlike a cluster ID, no reinstall or forced start shares it.
	line int
}

type simPeer struct {
	id                        uint64
	host                      *simHost
	named, learner, published bool
}

type raftKind int

const (
	raftEmpty raftKind = iota // a new leader's
	raftWrite
	raftPublish
	raftAdd
	raftPromote
	raftRemove
)

type raftEntry struct {
	id, term int
	kind     raftKind
	write    simWrite
	peer     simPeer
}

// simData is a member's directory, or a backup.
type simData struct {
	cluster, self uint64
	line, term    int
	// log[i] has index i+1. The WAL lacks the first compacted of them.
	log                        []raftEntry
	compacted, commit, applied int
	// inherited and baseRevision are what a restore began with.
	inherited    []simWrite
	baseRevision int
	// told is the list that a joiner goes by until it has a log.
	told []simPeer
	// forcedAt is the index of the last forced start.
	forcedAt int
	// purged is set once the first WAL file has gone.
	purged                      bool
	registry, corrupt, byDoctor bool
}

func (d *simData) clone() *simData {
	c := *d
	c.log = slices.Clone(d.log)
	return &c
}

// database is the part that a snapshot or a restore takes.
func (d *simData) database() *simData {
	c := d.clone()
	c.log, c.commit = c.log[:c.applied], c.applied
	return c
}

// writes returns those up to the index.
func (d *simData) writes(index int) []simWrite {
	all := slices.Clone(d.inherited)
	for _, e := range d.log[:index] {
		if e.kind == raftWrite {
			all = append(all, e.write)
		}
	}
	return all
}

func (d *simData) held() []simWrite { return d.writes(len(d.log)) }

func (d *simData) revision() int {
	return d.baseRevision + len(d.writes(d.applied)) - len(d.inherited)
}

func underRegistry(writes []simWrite) bool {
	return slices.ContainsFunc(writes, func(w simWrite) bool { return w.registry })
}

// kubernetesID stands for the UID of kube-system, which is among a cluster's first writes.
func (d *simData) kubernetesID() string {
	if stored := d.writes(d.applied); underRegistry(stored) {
		return "uid-" + strconv.Itoa(stored[0].id)
	}
	return ""
}

// peers is the membership as far as the log is applied.
func (d *simData) peers() []simPeer {
	if d.applied == 0 {
		return d.told
	}
	var peers []simPeer
	for _, e := range d.log[:d.applied] {
		switch i := slices.IndexFunc(peers, func(p simPeer) bool { return p.id == e.peer.id }); {
		case e.kind == raftAdd:
			peers = append(peers, e.peer)
		case i < 0:
		case e.kind == raftRemove:
			peers = slices.Delete(peers, i, i+1)
		case e.kind == raftPromote:
			peers[i].learner = false
		case e.kind == raftPublish:
			peers[i].named, peers[i].published = true, true
		}
	}
	return peers
}

func (d *simData) voters() []simPeer {
	return list.Where(d.peers(), func(p simPeer) bool { return !p.learner })
}

func (d *simData) peerOn(h *simHost) (simPeer, bool) {
	for _, p := range d.peers() {
		if p.host == h {
			return p, true
		}
	}
	return simPeer{}, false
}

func (d *simData) isLearner() bool {
	return slices.ContainsFunc(d.peers(), func(p simPeer) bool { return p.id == d.self && p.learner })
}

func (d *simData) hasRemoved(id uint64) bool {
	return slices.ContainsFunc(d.log[:d.applied], func(e raftEntry) bool { return e.kind == raftRemove && e.peer.id == id })
}

// asRecentAs is raft's condition for a vote.
func (d *simData) asRecentAs(other *simData) bool {
	if len(d.log) == 0 || len(other.log) == 0 {
		return len(other.log) == 0
	}
	ours, theirs := d.log[len(d.log)-1].term, other.log[len(other.log)-1].term
	return ours > theirs || ours == theirs && len(d.log) >= len(other.log)
}

func simHash(words ...string) uint64 {
	sum := fnv.New64a()
	for _, word := range words {
		_, _ = sum.Write([]byte(word + "\n"))
	}
	return sum.Sum64()
}

// foundedData is the same whenever the same hosts found a cluster with the same token.
func foundedData(self *simHost, founders []*simHost, token string) *simData {
	d := &simData{term: 1, baseRevision: 1, commit: len(founders), applied: len(founders)}
	for _, h := range founders {
		id := simHash(h.peerURL(), token)
		if d.cluster ^= simHash(h.peerURL(), token, "cluster"); h == self {
			d.self = id
		}
		d.log = append(d.log, raftEntry{id: -int(id >> 40), term: 1, kind: raftAdd, peer: simPeer{id: id, host: h, named: true}})
	}
	return d
}
