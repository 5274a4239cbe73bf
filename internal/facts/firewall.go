package facts

import (
	"slices"
	"strings"

	"doctor/internal/firewall"
	"doctor/probes/snapshot"
)

// KindFirewall is the probe of a host's packet filter.
const KindFirewall snapshot.Kind = "firewall"

// FirewallTools are the programs whose rules apply to the host's cluster address.
func (h *Host) FirewallTools() []string {
	if strings.Contains(h.InternalAddress, ":") {
		return []string{"nft", "ip6tables", "ip6tables-legacy"}
	}
	return []string{"nft", "iptables", "iptables-legacy"}
}

// KnowsFirewall reports whether Firewall has all the rules.
func (h *Host) KnowsFirewall() bool {
	return !slices.ContainsFunc(h.FirewallTools(), func(tool string) bool {
		status := h.Probe(KindFirewall, tool).Status
		return status != snapshot.OK && status != snapshot.Absent
	})
}

// Firewall returns the host's packet filter.
func (h *Host) Firewall() *firewall.Rules { return h.firewall.get(h.readFirewall) }

func (h *Host) readFirewall() *firewall.Rules {
	var dumps []firewall.Dump
	for _, tool := range h.FirewallTools() {
		if output := h.Output(KindFirewall, tool); output != "" {
			dumps = append(dumps, firewall.Dump{Tool: tool, Text: output + "\n"})
		}
	}
	return firewall.Parse(dumps)
}
