package facts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// Probes of how far a copy of etcd's data has come. Only a plan asks them.
const (
	KindEtcdHistory snapshot.Kind = "etcd_history"
	KindEtcdEntries snapshot.Kind = "etcd_entries"
	KindEtcdBackup  snapshot.Kind = "etcd_backup"
)

// Entry is a place in a raft log. Sum is a checksum of its request, whose ID no other request has.
type Entry struct {
	Index, Term int64
	Sum         string
}

// History is what a database, and the WAL beside it, say of themselves. A number that could not be read is 0.
type History struct {
	// Revision is 1 until the first key is written. Applied is the raft index that the database has reached.
	Revision, Applied  int64
	Damaged, Truncated bool
	Members            []ListedMember
	KubernetesID       string // of a backup

	Commit          int64
	Last, LastWrite Entry
	// Tail is the last entry that holds a request and the last two that are committed, newest first.
	Tail []Entry
	// Pending counts the writes of keys in the log that the database lacks. Unapplied counts
	// what it lacks of any kind, leases and users too, if that is committed, and Unconfirmed the rest.
	Pending, Unapplied, Unconfirmed int64
	// Unwritten is set when the whole log, from its start or from a forced one, holds no write.
	Unwritten bool
	HasV2Keys bool
}

func parseHistory(output string) History {
	var h History
	numbers := map[string]*int64{
		"revision": &h.Revision, "applied": &h.Applied, "commit": &h.Commit, "pending": &h.Pending, "unapplied": &h.Unapplied, "unconfirmed": &h.Unconfirmed,
	}
	marks := map[string]*bool{"damaged": &h.Damaged, "truncated": &h.Truncated, "whole": &h.Unwritten, "v2": &h.HasV2Keys}
	for line := range text.Lines(output) {
		switch key, value, _ := strings.Cut(line, " "); {
		case numbers[key] != nil:
			*numbers[key], _ = strconv.ParseInt(value, 10, 64)
		case marks[key] != nil:
			*marks[key] = true
		case key == "last":
			h.Last = parseEntry(value)
		case key == "write":
			h.LastWrite = parseEntry(value)
		case key == "entry":
			h.Tail = append(h.Tail, parseEntry(value))
		case key == "kubernetes":
			h.KubernetesID = value
		case key == "member":
			digits, urls, _ := strings.Cut(value, " ")
			id, _ := strconv.ParseUint(digits, 16, 64)
			h.Members = append(h.Members, ListedMember{ID: ID(id), PeerURLs: ParseURLs(urls)})
		}
	}
	slices.SortFunc(h.Members, func(a, b ListedMember) int { return strings.Compare(a.PeerURL().String(), b.PeerURL().String()) })
	return h
}

func parseEntry(words string) (e Entry) {
	_, _ = fmt.Sscan(words, &e.Index, &e.Term, &e.Sum) // what is not there stays zero
	return e
}

// Committed returns those of Tail that the member knows a quorum to have accepted.
func (h History) Committed() []Entry {
	return slices.DeleteFunc(slices.Clone(h.Tail), func(e Entry) bool { return e.Index > max(h.Commit, h.Applied) })
}

// Index returns the furthest raft index in the log or the database.
func (h History) Index() int64 { return max(h.Last.Index, h.Applied) }

// Backup returns what a database file says of itself.
func (h *Host) Backup(file string) History { return parseHistory(h.Output(KindEtcdBackup, file)) }

// Logged returns what the member's log holds at an index where another member's ends: a zero entry if it
// has not come so far. known is false if the log starts later, or was not read.
func (m *Member) Logged(index int64) (e Entry, known bool) {
	for line := range text.Lines(m.Host.Output(KindEtcdEntries, m.DataDir)) {
		key, value, _ := strings.Cut(line, " ")
		switch found := parseEntry(value); {
		case found.Index == index && key == "entry":
			return found, true
		case found.Index == index && key == "beyond":
			return Entry{}, m.Data.Applied < index
		}
	}
	return Entry{}, false
}

// NewestRevision returns the highest revision that the member's data can reach by itself, or 0 if that is unknown.
func (m *Member) NewestRevision() int64 {
	// A database that is being written to cannot be read in one piece.
	if m.HasLeader == Yes && m.Revision > 0 || m.Data.Revision == 0 {
		return m.Revision
	}
	return max(m.Revision, m.Data.Revision+m.Data.Pending)
}

// HasKeys reports whether anything was ever stored in the member, under any prefix.
func (m *Member) HasKeys() Answer {
	d := m.Data
	switch {
	case d.HasObjects == Yes || m.NewestRevision() > 1 || d.LastWrite.Index > 0:
		return Yes
	case m.Revision == 1:
		return No
	case d.HasObjects == Unknown:
		return Unknown
	// A snapshot that was not made for a plan tells only of Kubernetes' keys. No plan is applied from one.
	case d.Revision == 1 || m.Host.Probe(KindEtcdHistory, m.DataDir).Status == "":
		return No
	case d.HasWAL == No && m.Host.Probe(KindEtcdHistory, m.DataDir).Status == snapshot.OK && !d.Damaged && !d.Truncated:
		return No
	}
	return Unknown
}

// KnownMembers returns the member's list as it tells it, or else as its database does.
func (m *Member) KnownMembers() []ListedMember {
	if m.Members != nil {
		return m.Members
	}
	return m.Data.Members
}
