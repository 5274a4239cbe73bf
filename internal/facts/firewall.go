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

// KnowsFirewall reports whether Firewall has all the rules. Where iptables works and nft does not, the kernel lacks nftables.
func (h *Host) KnowsFirewall() bool {
	tools := h.FirewallTools()
	return !slices.ContainsFunc(tools, func(tool string) bool {
		probe := h.Probe(KindFirewall, tool)
		unsupported := tool == "nft" && probe.Status == snapshot.Failed && !probe.Truncated && h.Probe(KindFirewall, tools[1]).Status == snapshot.OK
		return probe.Status != snapshot.OK && probe.Status != snapshot.Absent && !unsupported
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
