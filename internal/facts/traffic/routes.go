// Package traffic reads what decides where a host's connections go: routes, names, proxies, firewalls and ports.
package traffic

import (
	"net/netip"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/text"
)

// Route is how a host would reach an address.
type Route struct {
	Device, Source string
	// Neighbour is whether the address answered on the link. It is unknown behind a gateway.
	Neighbour facts.Answer
	Text      string
}

// RouteTo is known only for addresses to which a dial failed.
func RouteTo(h *facts.Host, address string) Route {
	var route Route
	for line := range text.Lines(h.Probe(facts.KindRoute, address).Output) {
		fields := strings.Fields(line)
		switch state := fields[len(fields)-1]; {
		case route.Text == "":
			route.Device, route.Source, route.Text = facts.After(fields, "dev"), facts.After(fields, "src"), line
		case state == "FAILED" || state == "INCOMPLETE":
			route.Neighbour = facts.No
		case slices.Contains(fields, "lladdr"):
			route.Neighbour = facts.Yes
		}
	}
	return route
}

// Missing reports whether the host has said that it has no route.
func (r Route) Missing() bool {
	return r.Text != "" && r.Device == ""
}

// HasDefaultRoute reports whether the main routing table has one, for either IP version.
func HasDefaultRoute(h *facts.Host) facts.Answer {
	if !h.Knows(facts.KindRoutes) {
		return facts.Unknown
	}
	routes := "\n" + h.Output(facts.KindRoutes, "")
	return facts.AnswerOf(strings.Contains(routes, "\ndefault ") || strings.Contains(routes, "\n0.0.0.0/1 "))
}

// Subnet is a range of addresses to which a host has a route.
type Subnet struct {
	netip.Prefix
	Device, Text string
}

// RoutedSubnets returns the host's routes, less the default ones and those that lead nowhere.
func RoutedSubnets(h *facts.Host) []Subnet {
	var subnets []Subnet
	for line := range text.Lines(h.Output(facts.KindRoutes, "")) {
		fields := strings.Fields(line)
		// A VPN replaces the default route with two halves.
		if prefix, err := netip.ParsePrefix(fields[0]); err == nil && prefix.Bits() > 1 {
			subnets = append(subnets, Subnet{Prefix: prefix, Device: facts.After(fields, "dev"), Text: line})
		}
	}
	return subnets
}
