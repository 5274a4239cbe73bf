package remediate

import (
	"fmt"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/list"
)

// What the probes of a copy's history print in the simulation.

func (d *simData) describeDatabase() string {
	var out strings.Builder
	fmt.Fprintf(&out, "revision %d\napplied %d\n", d.revision(), d.applied)
	if d.applied > 0 {
		for _, p := range d.peers() {
			fmt.Fprintf(&out, "member %x %s\n", p.id, p.host.peerURL())
		}
	}
	return out.String()
}

func (d *simData) describeEntry(index int) string {
	e := d.log[index-1]
	if e.kind == raftEmpty {
		e.id = 0 // it has no request to sum
	}
	return fmt.Sprintf("entry %d %d %d\n", index, e.term, e.id)
}

// tail returns the indexes of the last entry with a request, and of the last two that are committed.
func (d *simData) tail() []int {
	var indexes []int
	for index, settled := len(d.log), 0; index > d.compacted && settled < 2; index-- {
		if d.log[index-1].kind != raftEmpty && (indexes == nil || index <= d.commit) {
			if indexes = append(indexes, index); index <= d.commit {
				settled++
			}
		}
	}
	return indexes
}

func (f *simFindings) history(w *simWorld, h *simHost) {
	say := func(format string, args ...any) { f.say(facts.KindEtcdHistory, simDataDir, format, args...) }
	d := h.member()
	if say(""); d == nil {
		return
	}
	say("%scommit %d\n", d.describeDatabase(), d.commit)
	if len(d.log) > 0 {
		say("last %d %d\n", len(d.log), d.log[len(d.log)-1].term)
	}
	for _, index := range d.tail() {
		say("%s", d.describeEntry(index))
	}
	lastWrite := len(d.log)
	for lastWrite > max(d.compacted, d.forcedAt) && d.log[lastWrite-1].kind != raftWrite {
		lastWrite--
	}
	switch {
	case lastWrite > max(d.compacted, d.forcedAt):
		say("write %d %d\n", lastWrite, d.log[lastWrite-1].term)
	// The first WAL file of a member that joined with a snapshot is named like any other's.
	case d.forcedAt > d.compacted || !d.purged:
		say("whole\n")
	}
	stored := len(d.writes(d.applied))
	committed := len(d.writes(d.commit))
	say("pending %d\nunapplied %d\nunconfirmed %d\n", len(d.held())-stored, committed-stored, len(d.held())-committed)
	f.entries(w, h)
}

// entries reads the log where those of the members without a leader end.
func (f *simFindings) entries(w *simWorld, h *simHost) {
	var indexes []int
	for _, other := range list.Where(w.hosts, func(other *simHost) bool {
		return other != h && w.visible(other) && other.member() != nil && other.leader == nil
	}) {
		indexes = list.AppendNew(indexes, other.member().tail()...)
	}
	slices.Sort(indexes)
	for _, index := range indexes {
		switch d := h.member(); {
		case index > len(d.log):
			f.say(facts.KindEtcdEntries, simDataDir, "beyond %d\n", index)
		case index <= d.compacted:
			f.say(facts.KindEtcdEntries, simDataDir, "before %d\n", index)
		default:
			f.say(facts.KindEtcdEntries, simDataDir, "%s", d.describeEntry(index))
		}
	}
}
