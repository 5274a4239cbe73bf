package record

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// History is the records on the hosts, newest first, and the number that the next one gets.
type History struct {
	Records []*Record
	Next    int
	// Unreadable says why the newest record cannot be used, if it cannot.
	Unreadable text.Text
}

// Read joins the shares that the hosts keep.
func Read(c *facts.Cluster) History {
	var records []*Record
	problems, highest := map[int]text.Text{}, 0
	for _, h := range c.Hosts {
		for _, stored := range h.Records() {
			highest = max(highest, stored.Number)
			part, problem := parseShare(h.Name, stored)
			if part == nil {
				problems[stored.Number] = cmp.Or(problems[stored.Number], problem)
				continue
			}
			// Two plans have one number if the first one's hosts were away when the second was made.
			i := slices.IndexFunc(records, func(r *Record) bool { return r.Number == part.Number && r.Seal == part.Seal })
			if i < 0 {
				first := *part
				first.Entries, first.Marks, first.Stored = nil, map[Mark]bool{}, true
				i, records = len(records), append(records, &first)
			}
			records[i].add(h.Name, part.Entries, stored.Progress)
		}
	}
	slices.SortStableFunc(records, func(a, b *Record) int { return cmp.Or(cmp.Compare(b.Number, a.Number), b.Made.Compare(a.Made)) })
	// A plan that never began has changed nothing. That shows only if the first step's host has answered.
	records = list.Where(records, func(r *Record) bool { return r.Has(Started) || !r.keeps(0) && len(Unreachable(c, r.Hosts)) > 0 })
	h := History{Records: records, Next: highest + 1}
	for _, number := range slices.Sorted(maps.Keys(problems)) {
		if len(records) == 0 || number >= records[0].Number {
			h.Unreadable = cmp.Or(problems[number], h.Unreadable)
		}
	}
	return h
}

// parseShare returns neither a share nor a problem where there is nothing to go by.
func parseShare(host string, stored facts.Record) (*Record, text.Text) {
	var part Record
	file := action.RecordPath(stored.Number, "plan.json")
	switch err := json.Unmarshal([]byte(stored.Plan), &part); {
	case stored.Plan == "" && len(stored.Progress) == 0: // the run ended before it could write one, and so before its first step
		return nil, text.Text{}
	case part.Version > RecordVersion:
		return nil, text.Of("%s on %s was written by a newer doctor.", "%[2]s 上的 %[1]s 是由更新的 doctor 写入的。", file, host)
	case err != nil || part.Version < 1 || len(part.Hosts) == 0 || part.Total < 1 || part.Number != stored.Number || part.Kind != KindFix && part.Kind != KindCleanup:
		return nil, text.Of("%s on %s is damaged.", "%[2]s 上的 %[1]s 已损坏。", file, host)
	case !slices.Contains(part.Hosts, host): // the machine is a clone of the one that it is about
		return nil, text.Text{}
	}
	return &part, text.Text{}
}

func (r *Record) keeps(index int) bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Index == index })
}

// Unreachable returns those of the hosts whose records could not be read.
func Unreachable(c *facts.Cluster, hosts []string) []string {
	return list.Where(hosts, func(name string) bool {
		h := c.Host(name)
		return h == nil || !h.Privileged() || !h.KnowsRecords() || h.Probe(facts.KindRecords, facts.RecordDir).Truncated
	})
}

// Incomplete says why the record cannot be acted on, if a share of it is out of reach or not as it was written.
func (r *Record) Incomplete(c *facts.Cluster) text.Text {
	switch missing := Unreachable(c, r.Hosts); {
	case len(missing) > 0:
		return text.Of("Plan %d involves %s, whose records cannot be read as root.", "第 %d 号计划涉及 %s，但无法以 root 身份读取其上的记录。", r.Number, text.List(missing))
	case len(r.Entries) < r.Total:
		return text.Of("The hosts have only %d of the %d steps of plan %d.", "主机上只有第 %[3]d 号计划 %[2]d 个步骤中的 %[1]d 个。", len(r.Entries), r.Total, r.Number)
	case !r.Whole():
		return text.Of("The record of plan %d is not as it was written.", "第 %d 号计划的记录与写入时不一致。", r.Number)
	}
	return text.Text{}
}
