package record

import (
	"path"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// Removes reports whether a step of the plan takes the member off the list.
func (r *Record) Removes(member facts.ListedMember) bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool {
		a, _ := e.Decode() // one that cannot be read removes nobody
		removal, is := a.(action.RemoveMember)
		return is && IsMember(removal.ID, member)
	})
}

// IsMember reports whether a value of --remove-member means the entry.
func IsMember(value string, entry facts.ListedMember) bool {
	return value == entry.ID.String() || slices.ContainsFunc(entry.PeerURLs, func(url facts.URL) bool {
		return value == url.Host || value == url.Address() || value == url.String()
	})
}

// Broken returns the last record if it broke off, and nobody has closed it.
func (h History) Broken() *Record {
	if len(h.Records) == 0 {
		return nil
	}
	switch r := h.Records[0]; {
	case r.Marks[Abandoned]:
	case r.Has(Undoing):
		if left, _ := r.TakeBack(); len(left) > 0 {
			return r
		}
	case !r.Marks[Closed] && !r.Marks[Mark{Done, r.Total - 1}]:
		return r
	}
	return nil
}

func (h History) Standing() text.Text {
	r := h.Broken()
	switch {
	case r == nil:
		return text.Text{}
	case r.Has(Undoing):
		return text.Of("The last doctor undo has not finished. Finish it with `doctor undo --apply`, or plan afresh with `doctor fix --replan`.",
			"上一次 doctor undo 尚未完成。可用 `doctor undo --apply` 继续完成，或用 `doctor fix --replan` 重新制定计划。")
	}
	return text.Sentences(r.Progress(), text.Of("Finish it with `doctor %s --apply`, take it back with `doctor undo --apply`, or plan afresh with --replan.",
		"可用 `doctor %s --apply` 继续完成，用 `doctor undo --apply` 撤销，或加 --replan 重新制定计划。", r.Kind))
}

func (r *Record) Progress() text.Text {
	return text.Of("The last doctor %[1]s has not finished: %[2]d of its %[3]d steps are done.", "上一次 doctor %[1]s 尚未完成：%[3]d 个步骤中已完成 %[2]d 个。", r.Kind, r.Finished(), r.Total)
}

// Finished counts the steps that are done. They run in order, so a step that has begun vouches for those before it.
func (r *Record) Finished() int {
	count := 0
	for m := range r.Marks {
		switch m.Event {
		case Started:
			count = max(count, m.Index)
		case Done:
			count = max(count, m.Index+1)
		}
	}
	return count
}

// TakesToken reports whether the plan is of a kind that gives up a whole cluster.
func (r *Record) TakesToken() bool {
	return r.Kind == KindCleanup || r.Survivor == "" && slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Action == action.NameOf(action.NoteRevision{}) })
}

// Outdated says so if Kubernetes has since stored something that the plan knew nothing of.
func (r *Record) Outdated(c *facts.Cluster) text.Text {
	for _, m := range c.Members() {
		id := m.Data.KubernetesID
		known := slices.Contains(r.Clusters, id) || slices.Contains(r.Clusters, AnyCluster) || id == "" && len(r.Clusters) > 0
		if m.Data.HasObjects == facts.Yes && !known {
			return text.Of("Since it was made, %s has come to hold a Kubernetes cluster's data.", "制定该计划之后，%s 上出现了 Kubernetes 集群的数据。", m.Host.Name)
		}
	}
	return text.Text{}
}

// TakeBack returns the entries that have begun and are yet to be taken back, and for
// each repair that cannot be, the entry that is why. An entry that cannot be read is among the former.
func (r *Record) TakeBack() (left, final []Entry) {
	kept := map[int]bool{}
	for _, e := range r.Entries {
		if !r.Marks[Mark{Started, e.Index}] || r.Marks[Mark{Undone, e.Index}] || kept[e.Repair] {
			continue
		}
		switch a, err := e.Decode(); {
		case err == nil && a.Spec(e.Host).Final:
			final, kept[e.Repair] = append(final, e), true
		case r.copyIsUnneeded(e):
		case err != nil || len(a.Spec(e.Host).Undo) > 0:
			left = append(left, e)
		}
	}
	return list.Where(left, func(e Entry) bool { return !kept[e.Repair] }), final
}

// copyIsUnneeded reports whether the entry kept a copy for a forced start that never came, so that the data is as it was.
func (r *Record) copyIsUnneeded(e Entry) bool {
	return e.Action == action.NameOf(action.KeepCopy{}) && !r.startsAMember(e.Repair)
}

// startsAMember reports whether the repair has come as far as that.
func (r *Record) startsAMember(repair int) bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool {
		return e.Repair == repair && e.Action == action.NameOf(action.StartMember{}) && r.Marks[Mark{Started, e.Index}]
	})
}

// ServesUnnoted says so if the plan has put other data into service, and broke off before it could note where that stood.
func (r *Record) ServesUnnoted(c *facts.Cluster) text.Text {
	for _, note := range list.Where(r.Entries, func(e Entry) bool {
		return e.Action == action.NameOf(action.NoteRevision{}) && !r.Marks[Mark{Done, e.Index}]
	}) {
		if h := c.Host(note.Host); r.startsAMember(note.Repair) && !r.Has(Undoing) && h != nil && h.Etcd.Revision > 1 && !h.Etcd.Data.Unwritten {
			return text.Of("The new etcd on %s is serving, and may have been written to. Finish the repair instead.", "%s 上的新 etcd 已在提供服务，可能已有写入。请改为完成这次修复。", note.Host)
		}
	}
	return text.Text{}
}

func MovesData(e Entry) bool {
	a, err := e.Decode()
	return err != nil || a.Spec(e.Host).Risk == action.High
}

// MovesWALNext reports whether the entry is followed by the move of a WAL that the member keeps apart.
func (r *Record) MovesWALNext(e Entry) bool {
	return e.Action == action.NameOf(action.Move{}) && slices.ContainsFunc(r.Entries, func(next Entry) bool {
		a, _ := next.Decode() // one that cannot be read is no move
		wal, is := a.(action.Move)
		return is && next.Index == e.Index+1 && next.Host == e.Host && r.Marks[Mark{Done, next.Index}] && path.Base(wal.To) == "wal"
	})
}
