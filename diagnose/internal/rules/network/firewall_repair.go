package network

import (
	"net/netip"
	"slices"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
)

// openings returns what it takes to let the connection through. That is every rule
// on its way, since the first to reject it hides the others from a dial.
func openings(cn reach.Connection) []propose.Intent {
	var intents []propose.Intent
	from, to := cn.Addresses()
	listening := cn.Steady && cn.To.Listens(cn.URL.Host, cn.URL.Port) == facts.Yes
	for _, b := range cn.Blocks() {
		intents = append(intents, propose.OpenPort{Host: b.Host.Name, Block: b.Block, Client: cn.From.Name, From: from, To: to, Port: cn.URL.Port, Dialled: cn.URL.Host, Listening: listening})
		// A rule that names only the port also stops the host's own health check and its own API server.
		for _, self := range ownAddresses(b.Host, from, to, b.Host == cn.To) {
			for _, own := range traffic.Firewall(b.Host).Blocks(firewall.Packet{Direction: packetDirection(b), From: self, To: self, Port: cn.URL.Port}) {
				if own.Rule == b.Rule && own.Sure {
					intents = append(intents, propose.OpenPort{Host: b.Host.Name, Block: own, Client: b.Host.Name, From: self, To: self, Port: cn.URL.Port, Dialled: self.String()})
				}
			}
		}
	}
	return intents
}

// packetDirection is that of the connection's first packet, as the host with the rule sees it.
func packetDirection(b reach.HostBlock) firewall.Direction {
	if (b.Direction == firewall.In) != b.Reply {
		return firewall.In
	}
	return firewall.Out
}

func ownAddresses(h *facts.Host, from, to netip.Addr, isServer bool) []netip.Addr {
	own := from
	if isServer {
		own = to
	}
	if h.Holds(own.String()) != facts.Yes {
		return nil
	}
	return []netip.Addr{own, netip.AddrFrom4([4]byte{127, 0, 0, 1})}
}

// opensLoopback reports whether a rule that blocks the port for the other hosts too has been noted on this one.
func opensLoopback(ns *rule.Notes, h *facts.Host, port int) bool {
	return slices.ContainsFunc(ns.ByHost[h.Name], func(n *rule.Note) bool {
		return n.Severity == rule.Error && slices.ContainsFunc(n.Intents, func(intent propose.Intent) bool {
			open, ok := intent.(propose.OpenPort)
			return ok && open.Host == h.Name && open.To.IsLoopback() && open.Port == port
		})
	})
}

// rulesToAdd words, for each port, what a filter between the hosts must allow.
func rulesToAdd(failed []reach.Connection) []text.Text {
	var ports []int
	sources, targets := map[int][]string{}, map[int][]string{}
	for _, cn := range failed {
		from, _ := cn.Addresses()
		port := cn.URL.Port
		ports, sources[port], targets[port] = append(ports, port), append(sources[port], from.String()), append(targets[port], cn.URL.Host)
	}
	var rules []text.Text
	for _, port := range list.Unique(ports) {
		slices.Sort(sources[port])
		slices.Sort(targets[port])
		rules = append(rules, msgAllowPort.With(port, someAddresses(sources[port]), someAddresses(targets[port])))
	}
	return rules
}

// someAddresses keeps advice for a large cluster on one screen.
func someAddresses(addresses []string) text.Text {
	const most = 8
	if addresses = list.Unique(addresses); len(addresses) > most {
		return msgManyAddresses.With(len(addresses))
	}
	return text.List(addresses)
}
