package diagnose

import (
	"net/netip"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
)

// openings returns what it takes to let the connection through. That is every rule
// on its way, since the first to reject it hides the others from a dial.
func (cn connection) openings() []propose.Intent {
	var intents []propose.Intent
	from, to := cn.addresses()
	listening := cn.steady && cn.to.Listens(cn.url.Host, cn.url.Port) == facts.Yes
	for _, b := range cn.blocks() {
		intents = append(intents, propose.OpenPort{Host: b.host.Name, Block: b.Block, Client: cn.from.Name, From: from, To: to, Port: cn.url.Port, Dialled: cn.url.Host, Listening: listening})
		// A rule that names only the port also stops the host's own health check and its own API server.
		for _, self := range ownAddresses(b.host, from, to, b.host == cn.to) {
			for _, own := range traffic.Firewall(b.host).Blocks(firewall.Packet{Direction: b.packetDirection(), From: self, To: self, Port: cn.url.Port}) {
				if own.Rule == b.Rule && own.Sure {
					intents = append(intents, propose.OpenPort{Host: b.host.Name, Block: own, Client: b.host.Name, From: self, To: self, Port: cn.url.Port, Dialled: self.String()})
				}
			}
		}
	}
	return intents
}

// packetDirection is that of the connection's first packet, as the host with the rule sees it.
func (b hostBlock) packetDirection() firewall.Direction {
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
func (ns *notes) opensLoopback(h *facts.Host, port int) bool {
	return slices.ContainsFunc(ns.byHost[h.Name], func(n *note) bool {
		return n.severity == Error && slices.ContainsFunc(n.intents, func(intent propose.Intent) bool {
			open, ok := intent.(propose.OpenPort)
			return ok && open.Host == h.Name && open.To.IsLoopback() && open.Port == port
		})
	})
}

// rulesToAdd words, for each port, what a filter between the hosts must allow.
func rulesToAdd(failed []connection) []text.Text {
	var ports []int
	sources, targets := map[int][]string{}, map[int][]string{}
	for _, cn := range failed {
		from, _ := cn.addresses()
		port := cn.url.Port
		ports, sources[port], targets[port] = append(ports, port), append(sources[port], from.String()), append(targets[port], cn.url.Host)
	}
	var rules []text.Text
	for _, port := range list.Unique(ports) {
		slices.Sort(sources[port])
		slices.Sort(targets[port])
		rules = append(rules, text.Of("Allow TCP port %d from %s to %s.", "放行从 %[2]s 到 %[3]s 的 TCP 端口 %[1]d。", port, someAddresses(sources[port]), someAddresses(targets[port])))
	}
	return rules
}

// someAddresses keeps advice for a large cluster on one screen.
func someAddresses(addresses []string) text.Text {
	const most = 8
	if addresses = list.Unique(addresses); len(addresses) > most {
		return text.Of("the addresses of those %d hosts", "这 %d 台主机的地址", len(addresses))
	}
	return text.List(addresses)
}
