package remediate

import (
	"fmt"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// What befalls the simulation's world. Hosts are counted from 1.

type simEvent struct {
	kind  string
	hosts []int
	do    func(w *simWorld, hosts []*simHost)
}

func (e simEvent) happen(w *simWorld) {
	e.do(w, list.Where(w.hosts, func(h *simHost) bool { return slices.Contains(e.hosts, h.number) }))
	w.settle()
	w.seen[e.kind]++
	w.tell("  * %s %v: %s", e.kind, e.hosts, w.String())
}

// eventOf makes the constructor of an event.
func eventOf(kind string, do func(w *simWorld, hosts []*simHost)) func(hosts ...int) simEvent {
	return func(hosts ...int) simEvent { return simEvent{kind, hosts, do} }
}

// eventOnEach is for an event that befalls each of the hosts that is on.
func eventOnEach(kind string, do func(w *simWorld, h *simHost)) func(hosts ...int) simEvent {
	return eventOf(kind, func(w *simWorld, hosts []*simHost) {
		for _, h := range list.Where(hosts, func(h *simHost) bool { return !h.off }) {
			do(w, h)
		}
	})
}

func (h *simHost) switchOff() {
	h.halt()
	h.off, h.boots = true, h.boots+1
}

func (w *simWorld) writeEverywhere() {
	for _, leader := range w.leaders() {
		w.write(leader)
	}
}

func (w *simWorld) split(hosts []*simHost, fromBastion bool) {
	for _, h := range w.hosts {
		h.side = map[bool]int{true: 1}[slices.Contains(hosts, h)]
		h.hidden = fromBastion && h.side == 1
	}
}

func (w *simWorld) bringBack(hosts []*simHost) {
	for _, h := range hosts {
		h.off, h.wanted = false, h.installed()
	}
}

var (
	clientWrites = eventOf("a client writes", func(w *simWorld, _ []*simHost) { w.writeEverywhere() })
	membersDie   = eventOnEach("members die", func(_ *simWorld, h *simHost) { h.halt() })
	hostsGoOff   = eventOnEach("hosts go off", func(_ *simWorld, h *simHost) { h.switchOff() })
	// membersReturn is also someone who starts them by hand.
	membersReturn = eventOf("members return", (*simWorld).bringBack)
	hostsBoot     = eventOf("hosts boot", func(_ *simWorld, hosts []*simHost) {
		for _, h := range list.Where(hosts, func(h *simHost) bool { return h.off }) {
			h.off, h.wanted = false, h.enabled && h.installed()
		}
	})
	// briefReturn leaves the hosts looking as they did, but for their data.
	briefReturn = eventOf("members return for one write", func(w *simWorld, hosts []*simHost) {
		off, idle := list.Where(hosts, func(h *simHost) bool { return h.off }), list.Where(hosts, func(h *simHost) bool { return !h.wanted })
		w.bringBack(hosts)
		w.settle()
		w.writeEverywhere()
		for _, h := range idle {
			h.halt()
			h.off = slices.Contains(off, h)
		}
	})
	peersPart    = eventOf("a partition forms", func(w *simWorld, hosts []*simHost) { w.split(hosts, false) })
	hostsVanish  = eventOf("a partition forms, and hides hosts from the bastion", func(w *simWorld, hosts []*simHost) { w.split(hosts, true) })
	networkHeals = eventOf("the partition heals", func(w *simWorld, _ []*simHost) { w.split(nil, false) })

	// powerFails leaves an acknowledged write in the WALs alone, and only the leader's says that it is committed.
	powerFails = eventOf("the power fails after a write", func(w *simWorld, hosts []*simHost) {
		w.writeEverywhere()
		for _, h := range list.Where(hosts, func(h *simHost) bool { return h.leader != nil }) {
			if h.member().applied--; h.leader != h {
				h.member().commit--
			}
			h.halt()
		}
	})
	leaderDies = eventOf("a leader dies with a write that it has told nobody of", func(w *simWorld, _ []*simHost) {
		for _, h := range w.leaders() {
			h.member().log = append(h.member().log, w.newWrite(h.member()))
			h.halt()
		}
	})
	dataIsWiped = eventOnEach("data is wiped", func(_ *simWorld, h *simHost) {
		h.exit("")
		delete(h.data, simTree)
	})
	dataRots = eventOnEach("data is damaged", func(_ *simWorld, h *simHost) {
		if h.member() != nil {
			h.exit("")
			h.member().corrupt, h.wanted = true, true
		}
	})
	logsAreCut = eventOf("old WAL files are purged", func(w *simWorld, _ []*simHost) {
		for _, h := range list.Where(w.hosts, func(h *simHost) bool { return h.running }) {
			d := h.member()
			d.compacted, d.purged = max(d.compacted, d.applied-2), d.purged || d.applied > 2
		}
	})
	backupIsMade = eventOnEach("a backup is made", func(_ *simWorld, h *simHost) {
		if h.ready && !h.has(simBackup) {
			h.data[simBackup] = h.member().database()
		}
	})

	replacedByHand = eventOnEach("someone replaces members", (*simWorld).replaceByHand)
	forcedByHand   = eventOf("someone forces a cluster", func(w *simWorld, hosts []*simHost) {
		if h := hosts[0]; !h.off && h.installed() && h.member() != nil && !h.member().corrupt && h.member().applied > 0 {
			h.exit("")
			h.member().applied, h.wanted = h.member().commit, true
			w.force(h.member())
		}
	})
	// reinstalled members get the IDs that the first install had.
	reinstalled = eventOf("someone installs anew", func(w *simWorld, hosts []*simHost) {
		for _, h := range hosts {
			w.refound(h, w.hosts, "k8s", true)
		}
	})
	strangerMovesIn = eventOf("another application's etcd moves in", func(w *simWorld, hosts []*simHost) {
		h := hosts[0]
		w.refound(h, hosts[:1], fmt.Sprint("other-", w.next()), false)
		if w.settle(); h.leader == h {
			w.write(h)
		}
	})
)

// fileLists leaves the later hosts out of the file.
func fileLists(count int) simEvent {
	return simEvent{"the file lists only some members", []int{count}, func(w *simWorld, _ []*simHost) { w.listed = count }}
}

var (
	doctorIsKilled = eventOf("doctor is killed", func(w *simWorld, _ []*simHost) { w.run.killed = true })
	// doctorIsDoomed lets the next command run, but not be recorded as done.
	doctorIsDoomed = eventOf("doctor is killed within a step", func(w *simWorld, _ []*simHost) { w.run.doomed = true })
)

// recordsAge leaves the records as the first release wrote them, which noted neither a token nor what it saw.
var recordsAge = eventOf("the records are an earlier release's", func(w *simWorld, _ []*simHost) {
	for _, r := range list.Where(plan.ReadHistory(facts.Read(w.examine(nil, false))).Records, (*record.Record).Whole) {
		when := w.recorded[r.Seal]
		r.Seen, r.Token, when.aged = nil, "", true
		r.Seal = r.Hash()
		w.recorded[r.Seal] = when
		for _, host := range r.Hosts {
			w.host(host).files[action.RecordPath(r.Number, "plan.json")] = r.Share(host)
		}
	}
})

func (w *simWorld) refound(h *simHost, founders []*simHost, token string, registry bool) {
	if !h.off && h.installed() {
		h.exit("")
		h.env = map[string]string{"initial-cluster": initialClusterOf(founders), "initial-cluster-state": "new", "initial-cluster-token": token}
		h.data[simTree], h.wanted = foundedData(h, founders, token), true
		h.member().registry = registry
	}
}

// replaceByHand also finishes a replacement, wherever it stands.
func (w *simWorld) replaceByHand(h *simHost) {
	others := list.Where(w.hosts, func(other *simHost) bool { return other != h && other.serves() && other.reaches(h) })
	if len(others) == 0 || !h.installed() {
		return
	}
	via := others[0]
	if h.leader != via.leader {
		if p, listed := via.member().peerOn(h); listed && !w.removePeer(via, p) {
			return
		}
		h.halt()
		delete(h.data, simTree)
		if !w.addPeer(via, h, w.hasLearners()) {
			return
		}
		h.env["initial-cluster"] = initialClusterOf(list.Where(w.hosts, func(other *simHost) bool { return via.entry(other.peerURL()) != nil }))
		h.env["initial-cluster-state"], h.wanted = "existing", true
		delete(h.env, "force-new-cluster")
		w.settle()
	}
	w.promotePeer(via, h)
}
