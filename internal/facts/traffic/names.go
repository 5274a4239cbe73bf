package traffic

import (
	"net/netip"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindEndpointName is the probe of what the resolver makes of a name.
const KindEndpointName snapshot.Kind = "endpoint_name"

// HostsFileAddresses returns the addresses that /etc/hosts gives the name, in its order.
func HostsFileAddresses(h *facts.Host, name string) []string {
	var addresses []string
	for line := range text.Lines(h.File(facts.HostsFile)) {
		if !strings.Contains(strings.ToLower(line), strings.ToLower(name)) {
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 1 && slices.ContainsFunc(fields[1:], func(alias string) bool { return strings.EqualFold(alias, name) }) {
			if address, err := netip.ParseAddr(fields[0]); err == nil && !slices.Contains(addresses, address.String()) {
				addresses = append(addresses, address.String())
			}
		}
	}
	return addresses
}

// AddressesOf returns what the host makes of an endpoint's name or address.
func AddressesOf(h *facts.Host, name string) (addresses []string, known bool) {
	if _, err := netip.ParseAddr(name); err == nil {
		return []string{name}, true
	}
	if name == "localhost" {
		return []string{"127.0.0.1"}, true
	}
	if addresses = HostsFileAddresses(h, name); len(addresses) > 0 {
		return addresses, true
	}
	return strings.Fields(h.Output(KindEndpointName, name)), h.Probe(KindEndpointName, name).Status == snapshot.OK
}

// LocalhostLines returns the lines of /etc/hosts that give localhost an address, by whether it is the host's own.
func LocalhostLines(h *facts.Host) (right, wrong []string) {
	for line := range strings.SplitSeq(h.File(facts.HostsFile), "\n") {
		entry, _, _ := strings.Cut(line, "#")
		fields := strings.Fields(strings.ToLower(entry))
		if len(fields) < 2 || !slices.Contains(fields[1:], "localhost") {
			continue
		}
		switch address, err := netip.ParseAddr(fields[0]); {
		case err != nil:
		case address.Is4() && address.IsLoopback():
			right = append(right, line)
		case !address.IsLoopback() && !address.IsLinkLocalUnicast():
			wrong = append(wrong, line)
		}
	}
	return right, wrong
}
