package plan

import (
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
)

// contained reports whether every write that the member may have acknowledged is in the other's history too.
//
// The proof is raft's: two logs that hold the same request at the same index agree on all before it. Neither a
// cluster ID nor a higher revision is one, since a reinstall and a forced new cluster keep the first and soon gain the second.
func contained(m, other *facts.Member) facts.Answer {
	return containedAs(m, other, listsMember(other, m))
}

// containedAs is told whether the member counts as being on the other's list.
func containedAs(m, other *facts.Member, listed bool) facts.Answer {
	switch {
	case m.HasKeys() == facts.No:
		return facts.Yes
	case m.HoldsWhatItLacks(other) || m.HasKeys() == facts.Yes && other.HasKeys() == facts.No:
		return facts.No
	case other.HasKeys() == facts.Unknown || other.Data.HasWAL != facts.Yes:
		return facts.Unknown
	case inOneQuorum(m, other):
		return facts.Yes
	case m.HasLeader == facts.Yes:
		return facts.No // its log still grows
	}
	end := facts.Unknown
	// A log that ends before its database does has lost its end.
	if len(m.Data.Tail) > 0 && m.Data.Last.Index >= m.Data.Applied {
		end = hasEntries(other, m.Data.Tail[0])
	}
	if end == facts.Yes || !listed {
		return end
	}
	// It is still a member. What it never saw committed, a later leader has kept or rightly dropped.
	if committed := hasEntries(other, m.Data.Committed()...); committed == facts.No || end == facts.No && other.HasLeader != facts.Yes {
		return facts.No
	}
	// Where the other's log starts later, membership has to do, unless the numbers speak against it.
	ahead := func(ours, theirs int64) bool { return theirs > 0 && ours > theirs }
	return facts.AnswerOf(!ahead(max(m.Data.Commit, m.Data.Applied), other.Data.Index()) && !ahead(max(m.Revision, m.Data.Revision), other.NewestRevision()))
}

// hasEntries reports whether the member's log holds the first of the entries. The others make up for one whose bytes are damaged.
func hasEntries(m *facts.Member, entries ...facts.Entry) facts.Answer {
	answer := facts.Unknown
	for _, wanted := range entries {
		switch found, known := m.Logged(wanted.Index); {
		case !known:
		case found == wanted:
			return facts.Yes
		case found.Term != wanted.Term:
			return facts.No
		default:
			answer = facts.No
		}
	}
	return answer
}

// listsMember reports whether the member whose data lies on m's host is on the other's list.
func listsMember(other, m *facts.Member) bool {
	if m.ClusterID != 0 && m.ClusterID != other.ClusterID {
		return false
	}
	return slices.ContainsFunc(other.KnownMembers(), func(entry facts.ListedMember) bool {
		if m.ID != 0 {
			return entry.ID == m.ID
		}
		// With its WAL gone or unreadable, its database still names the members.
		named := slices.Contains(m.Data.NamedIDs, entry.ID) || slices.ContainsFunc(m.Data.Members, func(own facts.ListedMember) bool { return own.ID == entry.ID })
		return named && slices.Contains(entry.PeerURLs, m.PeerURL())
	})
}

// inOneQuorum reports whether both have a leader, and the same one. With another list a member has a leader of its own.
func inOneQuorum(m, other *facts.Member) bool {
	return m.HasLeader == facts.Yes && other.HasLeader == facts.Yes && m.Members != nil && listsMember(other, m) && listsMember(m, other)
}

func containedInAny(m *facts.Member, others []*facts.Member) bool {
	return slices.ContainsFunc(others, func(other *facts.Member) bool { return other != m && contained(m, other) == facts.Yes })
}

// rivals returns the members that raft would take for the stopped member's peers, although they have another
// history. Whichever of the two leads overwrites the other.
func rivals(c *facts.Cluster, m *facts.Member) []*facts.Member {
	peers := list.Where(c.InstalledMembers(), func(other *facts.Member) bool { return other != m && m.ID != 0 && listsMember(other, m) })
	if leading := list.Where(peers, facts.HasLeader); len(leading) > 0 {
		if slices.ContainsFunc(leading, func(other *facts.Member) bool { return contained(m, other) != facts.No }) {
			return nil
		}
		return leading
	}
	forked := func(a, b *facts.Member) bool {
		committed := a.Data.Committed()
		return len(committed) > 0 && committed[0].Index <= b.Data.Commit && hasEntries(b, committed...) == facts.No
	}
	return list.Where(peers, func(other *facts.Member) bool {
		return (m.HasKeys() != facts.No || other.HasKeys() != facts.No) && (forked(m, other) || forked(other, m))
	})
}
