package plan

import (
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
)

func unprivileged(hosts []*facts.Host) []*facts.Host {
	return list.Where(hosts, func(h *facts.Host) bool { return !h.Privileged() })
}

func namesOf(members []*facts.Member) text.Text {
	return text.List(facts.Names(facts.HostsOf(members)))
}
