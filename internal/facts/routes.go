package facts

import (
	"net/netip"
	"slices"
	"strings"

	"doctor/internal/text"
)

// Route is how a host would reach an address.
type Route struct {
	Device, Source string
	// Neighbour is whether the address answered on the link. It is unknown behind a gateway.
	Neighbour Answer
	Text      string
}

// RouteTo is known only for addresses to which a dial failed.
func (h *Host) RouteTo(address string) Route {
	var route Route
	for line := range text.Lines(h.Probe(KindRoute, address).Output) {
		fields := strings.Fields(line)
		switch state := fields[len(fields)-1]; {
		case route.Text == "":
			route.Device, route.Source, route.Text = after(fields, "dev"), after(fields, "src"), line
		case state == "FAILED" || state == "INCOMPLETE":
			route.Neighbour = No
		case slices.Contains(fields, "lladdr"):
			route.Neighbour = Yes
		}
	}
	return route
}

// Missing reports whether the host has said that it has no route.
func (r Route) Missing() bool {
	return r.Text != "" && r.Device == ""
}

// DefaultAddress returns the address of the default route, which Kubespray and kubeadm use when given none.
func (h *Host) DefaultAddress() string {
	for line := range text.Lines(h.Output(KindRoutes, "")) {
		fields := strings.Fields(line)
		if fields[0] != "default" {
			continue
		}
		if source := after(fields, "src"); source != "" {
			return source
		}
		for _, device := range h.Interfaces {
			for _, prefix := range device.Addresses {
				if device.Name == after(fields, "dev") && prefix.Addr().IsGlobalUnicast() {
					return prefix.Addr().String()
				}
			}
		}
	}
	return ""
}

// HasDefaultRoute reports whether the main routing table has one, for either IP version.
func (h *Host) HasDefaultRoute() Answer {
	if !h.Knows(KindRoutes) {
		return Unknown
	}
	routes := "\n" + h.Output(KindRoutes, "")
	return AnswerOf(strings.Contains(routes, "\ndefault ") || strings.Contains(routes, "\n0.0.0.0/1 "))
}

// Subnet is a range of addresses to which a host has a route.
type Subnet struct {
	netip.Prefix
	Device, Text string
}

// RoutedSubnets returns the host's routes, less the default ones and those that lead nowhere.
func (h *Host) RoutedSubnets() []Subnet {
	var subnets []Subnet
	for line := range text.Lines(h.Output(KindRoutes, "")) {
		fields := strings.Fields(line)
		// A VPN replaces the default route with two halves.
		if prefix, err := netip.ParsePrefix(fields[0]); err == nil && prefix.Bits() > 1 {
			subnets = append(subnets, Subnet{Prefix: prefix, Device: after(fields, "dev"), Text: line})
		}
	}
	return subnets
}
