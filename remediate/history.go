package remediate

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/inventory"
)

// history is the records on the hosts, newest first, and the number that the next one gets.
type history struct {
	records []*record
	next    int
	// unreadable says why the newest record cannot be used, if it cannot.
	unreadable text.Text
}

func readHistory(c *facts.Cluster) history {
	var records []*record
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
			i := slices.IndexFunc(records, func(r *record) bool { return r.Number == part.Number && r.Seal == part.Seal })
			if i < 0 {
				first := *part
				first.Entries, first.marks, first.stored = nil, map[mark]bool{}, true
				i, records = len(records), append(records, &first)
			}
			records[i].add(h.Name, part.Entries, stored.Progress)
		}
	}
	slices.SortStableFunc(records, func(a, b *record) int { return cmp.Or(cmp.Compare(b.Number, a.Number), b.Made.Compare(a.Made)) })
	// A plan that never began has changed nothing. That shows only if the first step's host has answered.
	records = list.Where(records, func(r *record) bool { return r.has(started) || !r.keeps(0) && len(away(c, r.Hosts)) > 0 })
	if len(records) > 0 && records[0].overtaken(c) {
		records[0].marks[closed] = true
	}
	h := history{records: records, next: highest + 1}
	for _, number := range slices.Sorted(maps.Keys(problems)) {
		if len(records) == 0 || number >= records[0].Number {
			h.unreadable = cmp.Or(problems[number], h.unreadable)
		}
	}
	return h
}

// parseShare returns neither a share nor a problem where there is nothing to go by.
func parseShare(host string, stored facts.Record) (*record, text.Text) {
	var part record
	file := recordPath(stored.Number, "plan.json")
	switch err := json.Unmarshal([]byte(stored.Plan), &part); {
	case stored.Plan == "" && len(stored.Progress) == 0: // the run ended before it could write one, and so before its first step
		return nil, text.Text{}
	case part.Version > recordVersion:
		return nil, text.Of("%s on %s was written by a newer doctor.", "%[2]s 上的 %[1]s 是由更新的 doctor 写入的。", file, host)
	case err != nil || part.Version < 1 || len(part.Hosts) == 0 || part.Total < 1 || part.Number != stored.Number || part.Kind != KindFix && part.Kind != KindCleanup:
		return nil, text.Of("%s on %s is damaged.", "%[2]s 上的 %[1]s 已损坏。", file, host)
	case !slices.Contains(part.Hosts, host): // the machine is a clone of the one that it is about
		return nil, text.Text{}
	}
	return &part, text.Text{}
}

func (r *record) keeps(index int) bool {
	return slices.ContainsFunc(r.Entries, func(e entry) bool { return e.Index == index })
}

// away returns those of the hosts whose records could not be read.
func away(c *facts.Cluster, hosts []string) []string {
	return list.Where(hosts, func(name string) bool {
		h := c.Host(name)
		return h == nil || !h.Privileged() || !h.KnowsRecords() || h.Probe(facts.KindRecords, facts.RecordDir).Truncated
	})
}

// incomplete says why the record cannot be acted on, if a share of it is out of reach or not as it was written.
func (r *record) incomplete(c *facts.Cluster) text.Text {
	switch missing := away(c, r.Hosts); {
	case len(missing) > 0:
		return text.Of("Plan %d involves %s, whose records cannot be read as root.", "第 %d 号计划涉及 %s，但无法以 root 身份读取其上的记录。", r.Number, text.List(missing))
	case len(r.Entries) < r.Total:
		return text.Of("The hosts have only %d of the %d steps of plan %d.", "主机上只有第 %[3]d 号计划 %[2]d 个步骤中的 %[1]d 个。", len(r.Entries), r.Total, r.Number)
	case !r.whole():
		return text.Of("The record of plan %d is not as it was written.", "第 %d 号计划的记录与写入时不一致。", r.Number)
	}
	return text.Text{}
}

// needs returns the hosts that must vouch for a step by keeping a share, because it draws on their
// authority: the one that gives its input, which may be a certificate, and for the bastion a trusted one.
func needs(c *facts.Cluster, keepers []string, step Step) []string {
	var hosts []string
	if step.Input != nil && step.Input.Host != Bastion {
		hosts = append(hosts, step.Input.Host)
	}
	trusted := facts.Names(c.Examined(inventory.RoleEtcd, inventory.RoleControlPlane))
	if step.Host == Bastion && len(trusted) > 0 && !slices.ContainsFunc(trusted, func(name string) bool { return slices.Contains(keepers, name) }) {
		hosts = append(hosts, trusted[0])
	}
	return list.Where(hosts, func(name string) bool { return !slices.Contains(keepers, name) })
}

// recorded renders a step that comes from the record, if the plan may have it.
func (p *Plan) recorded(e entry, a action, choices Choices) (Step, error) {
	step, marks := newStep(e, a), p.record.marks
	step.mayHaveRun = len(step.spec.settled) > 0 && (marks[mark{started, e.Index}] && !marks[mark{done, e.Index}] || marks[mark{undoing, e.Index}])
	if missing := needs(p.cluster, p.record.Hosts, step); len(missing) > 0 {
		return step, text.Errorf("step %d needs the word of %s, which has no record of it", "第 %d 步需要 %s 的印证，但该主机上没有相应记录", e.Index+1, text.List(missing))
	}
	if !choices.allows(step) {
		return step, &text.Error{Message: outsideLimit(step.Host)}
	}
	return step, nil
}
