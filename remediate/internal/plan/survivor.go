package plan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// maxBackupsShown is for each host.
const maxBackupsShown = 3

// nameTheSurvivor lists every copy that could be kept, each with the flag that keeps it. doctor never chooses.
func (p *Planner) nameTheSurvivor(why text.Text) text.Text {
	return p.nameOneOf(why, slices.Concat(p.survivors(), p.backups()))
}

func (p *Planner) nameOneOf(why text.Text, choices []text.Text) text.Text {
	if len(choices) == 0 {
		return text.Sentences(why, msgNoCopy)
	}
	listed := text.Sentences(why, msgChooseData.With(p.command(record.KindFix)))
	for _, choice := range choices {
		listed = text.Text{EN: listed.EN + "\n  " + choice.EN, ZH: listed.ZH + "\n  " + choice.ZH}
	}
	return text.Text{EN: listed.EN + "\n", ZH: listed.ZH + "\n"}
}

// emptied reports whether the members work and lack the kube-system namespace, which a backup has.
func (p *Planner) emptied() bool {
	return list.Every(p.c.Members(), func(m *facts.Member) bool {
		return facts.HasLeader(m) && m.Data.HasObjects != facts.Unknown && m.Data.KubernetesID == ""
	}) &&
		slices.ContainsFunc(p.c.Members(), func(m *facts.Member) bool { return slices.ContainsFunc(m.Host.Copies(), hasNamespace) })
}

func hasNamespace(c facts.Copy) bool { return c.KubernetesID != "" && !c.Damaged && !c.Truncated }

// copies returns the members that have data to keep, the furthest first. A file's date would tell only when etcd last started.
func (p *Planner) copies() []*facts.Member {
	members := list.Where(p.c.Members(), func(m *facts.Member) bool {
		return m.Data.OpenButDeleted && m.Serving || m.Data.HasWAL == facts.Yes || m.Data.DB.Exists == facts.Yes && m.HasKeys() != facts.No
	})
	slices.SortStableFunc(members, func(a, b *facts.Member) int { return cmp.Compare(b.NewestRevision(), a.NewestRevision()) })
	return members
}

func (p *Planner) survivors() []text.Text {
	var choices []text.Text
	for _, m := range p.copies() {
		name := m.Host.Name
		about := msgCopy.With(text.Size(m.Data.DB.Size), contents(m.Data.HasObjects, m.HasKeys()))
		if m.NewestRevision() > 0 {
			about = msgCopyAtRevision.With(m.NewestRevision(), m.Data.Index(), text.Size(m.Data.DB.Size), contents(m.Data.HasObjects, m.HasKeys()))
		}
		switch {
		case m.Data.OpenButDeleted:
			choices = append(choices, offer("--keep-data", name, msgOnDeletedFiles))
		case m.Process == nil && (m.Data.Damaged || m.Data.Truncated): // either flag would be refused
		case m.Data.HasWAL == facts.Yes && slices.Contains(p.damaged, m):
			// A database can outlast its log.
			if m.Data.Revision > 0 {
				choices = append(choices, offer("--restore", name+":"+m.Data.DB.Name, about, msgMayBeDamaged, p.behind(m)))
			}
		case m.Data.HasWAL == facts.Yes:
			choices = append(choices, offer("--keep-data", name, about, p.ahead(m), p.behind(m)))
		default:
			choices = append(choices, offer("--restore", name+":"+m.Data.DB.Name, about, p.ahead(m), p.behind(m)))
		}
	}
	return choices
}

// ahead names the copies whose every write the member has, and that lack some of its own.
func (p *Planner) ahead(m *facts.Member) text.Text {
	behind := list.Where(p.copies(), func(other *facts.Member) bool {
		return other != m && contained(other, m) == facts.Yes && contained(m, other) == facts.No && other.NewestRevision() != m.NewestRevision()
	})
	if len(behind) == 0 {
		return text.Text{}
	}
	return msgAhead.With(namesOf(behind))
}

// behind says which copies have writes that the member lacks.
func (p *Planner) behind(m *facts.Member) text.Text {
	var told []text.Text
	for _, other := range list.Where(p.copies(), func(other *facts.Member) bool { return other != m && contained(other, m) != facts.Yes }) {
		switch lead := other.NewestRevision() - m.NewestRevision(); {
		case other.HoldsWhatItLacks(m):
			told = append(told, msgLacksObjects.With(other.Host.Name))
		case contained(m, other) != facts.Yes && m.NewestRevision() > 0 && other.NewestRevision() > 0:
			told = append(told, msgMayLackWrites.With(other.Host.Name))
		case lead > 0 && m.NewestRevision() > 0:
			told = append(told, msgBehind.With(other.Host.Name, lead))
		}
	}
	return text.Sentences(told...)
}

func (p *Planner) backups() []text.Text {
	var choices []text.Text
	for _, m := range p.c.Members() {
		// What a member without data left behind is no backup.
		copies := list.Where(m.Host.Copies(), func(c facts.Copy) bool { return c.HasKeys() != facts.No || c.IsSaved() })
		// Kubespray's second etcd lies beside the first, and holds nothing but events.
		copies = list.Where(copies, func(c facts.Copy) bool {
			return !strings.HasPrefix(c.Name, leftovers.EventsDataDir) && !c.Damaged && !c.Truncated
		})
		if withKeys := list.Where(copies, func(c facts.Copy) bool { return c.HasKeys() == facts.Yes }); len(withKeys) > 0 {
			copies = withKeys
		}
		// Neither a stranger's nor an emptied etcd's must push this cluster's off the list.
		hollow := func(c facts.Copy) bool { return c.Hollow() && slices.ContainsFunc(m.Host.Copies(), hasNamespace) }
		foreign := func(c facts.Copy) bool { return p.c.Owns(c.History) == facts.No || hollow(c) }
		copies = slices.Concat(slices.DeleteFunc(slices.Clone(copies), foreign), list.Where(copies, foreign))
		for _, c := range copies[:min(len(copies), maxBackupsShown)] {
			holds := contents(c.HasObjects, c.HasKeys())
			if hollow(c) {
				holds = msgHollow
			}
			choices = append(choices, offer("--restore", m.Host.Name+":"+c.Name, msgBackup.With(text.Size(c.Size), c.Modified.UTC().Format(time.DateTime+" UTC"), holds), p.describeBackup(c.History)))
		}
	}
	return choices
}

// describeBackup says whose the backup is, and what a restore of it gives up.
func (p *Planner) describeBackup(backup facts.History) text.Text {
	if backup.Revision == 0 {
		return text.Text{}
	}
	var addresses []string
	for _, member := range backup.Members {
		addresses = append(addresses, member.PeerURL().Host)
	}
	ours := p.c.Owns(backup)
	whose := whoseBackup[ours].With(backup.Revision, text.List(addresses))
	live := list.Where(p.copies(), func(m *facts.Member) bool { return m.HasKeys() != facts.No })
	switch {
	case len(live) == 0:
		return whose
	case ours == facts.No:
		return text.Sentences(whose, msgGivesUpAll.With(namesOf(live)))
	case live[0].NewestRevision() > backup.Revision && live[0].NewestRevision()-backup.Revision < action.RevisionBump:
		return text.Sentences(whose, msgGivesUpRevisions.With(live[0].NewestRevision()-backup.Revision, live[0].Host.Name))
	}
	return text.Sentences(whose, msgGivesUpRest.With(namesOf(live)))
}

func contents(objects, keys facts.Answer) text.Text {
	switch {
	case objects == facts.Yes:
		return msgHasObjects
	case keys == facts.Yes:
		return msgHasOtherKeys
	case keys == facts.No:
		return msgNoKeys
	}
	return msgContentsUnknown
}
