package diagnose

import (
	"net"
	"net/netip"
	"slices"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/internal/list"
	"doctor/probes/snapshot"
)

// settledAge is how long a server must have run for its ports to have been open at every dial.
const settledAge = time.Second

// connection is one that the cluster needs, and how its dial went.
type connection struct {
	from, to *facts.Host
	url      facts.URL
	dial     snapshot.Dial
	// steady is set when the server was up for the whole examination, so that a refusal cannot be its own.
	steady bool
}

func connect(from, to *facts.Host, url facts.URL, steady bool) connection {
	return connection{from: from, to: to, url: url, dial: from.Dial(url.Address()), steady: steady}
}

// etcdConnections returns those between the members, or those from their clients. Both ends could be examined.
func etcdConnections(c *facts.Cluster, peer bool) []connection {
	callers := c.Examined(etcdRole)
	if !peer {
		callers = c.Examined(etcdRole, controlPlaneRole)
	}
	var connections []connection
	for _, from := range callers {
		for _, to := range c.Examined(etcdRole) {
			url := to.Etcd.ClientURL()
			if peer {
				url = to.Etcd.PeerURL()
			}
			cn := connect(from, to, url, to.Etcd.Started && to.Etcd.Process.Age > settledAge)
			if !facts.IsLoopback(url.Host) && (from != to || !peer && cn.blockedForAll()) {
				connections = append(connections, cn)
			}
		}
	}
	return connections
}

// blockedForAll reports whether a host's dial to itself is stopped by a rule against the port, and not against loopback.
func (cn connection) blockedForAll() bool {
	if cn.dial.Result == snapshot.Open || cn.from.Dial(facts.ClosedLoopbackPort).Result != snapshot.Refused {
		return false
	}
	_, to := cn.addresses()
	fromNextDoor := firewall.Packet{Direction: firewall.In, Interface: cn.to.InterfaceOf(to.String()).Name, From: to.Next(), To: to, Port: cn.url.Port}
	return slices.ContainsFunc(traffic.Firewall(cn.to).Blocks(fromNextDoor), func(b firewall.Block) bool { return b.Explicit })
}

// misaddressed reports whether the target does not have the address that was dialled, or has it on the wrong interface, which is a fault of its own.
func (cn connection) misaddressed() bool {
	return misaddressed(cn.to, cn.url.Host) || unasked(cn.to, cn.url.Host) && misled(cn.from, cn.url.Host)
}

// unanswered reports whether the dial got less than a closed port would give.
func (cn connection) unanswered() bool {
	return cn.dial.Result == snapshot.NoAnswer || cn.dial.Result == snapshot.HostNotReached || cn.dial.Result == snapshot.NoNetwork
}

// pathWorks reports whether anything at all gets from the one host to the other's address and back.
func (cn connection) pathWorks() bool {
	return slices.ContainsFunc(cn.from.Found.Dials, func(dial snapshot.Dial) bool {
		host, _, _ := net.SplitHostPort(dial.Address)
		return host == cn.url.Host && (dial.Result == snapshot.Open || dial.Result == snapshot.Refused)
	})
}

// unrouted reports whether the fault lies below any firewall: no route, or no neighbour at the address.
func (cn connection) unrouted() bool {
	if !cn.unanswered() || cn.pathWorks() {
		return false
	}
	route := traffic.RouteTo(cn.from, cn.url.Host)
	return cn.dial.Result == snapshot.NoNetwork || route.Missing() || route.Neighbour == facts.No
}

// hostBlock is a rule on one of a connection's ends.
type hostBlock struct {
	host *facts.Host
	firewall.Block
}

// addresses returns the connection's ends as the hosts' firewalls see them.
func (cn connection) addresses() (from, to netip.Addr) {
	to, err := netip.ParseAddr(cn.url.Host)
	if err != nil || cn.to.Holds(cn.url.Host) == facts.No {
		to, _ = netip.ParseAddr(cn.to.InternalAddress)
	}
	from, err = netip.ParseAddr(traffic.RouteTo(cn.from, cn.url.Host).Source)
	if err != nil {
		from, _ = netip.ParseAddr(cn.from.ClusterAddress())
	}
	return from, to
}

// blocks returns the rules on either end that would stop the connection.
func (cn connection) blocks() []hostBlock {
	from, to := cn.addresses()
	route := traffic.RouteTo(cn.from, cn.url.Host)
	var found []hostBlock
	for _, block := range traffic.Firewall(cn.to).Blocks(firewall.Packet{Direction: firewall.In, Interface: cn.to.InterfaceOf(to.String()).Name, From: from, To: to, Port: cn.url.Port}) {
		found = append(found, hostBlock{cn.to, block})
	}
	for _, block := range traffic.Firewall(cn.from).Blocks(firewall.Packet{Direction: firewall.Out, Interface: route.Device, From: from, To: to, Port: cn.url.Port}) {
		found = append(found, hostBlock{cn.from, block})
	}
	return found
}

// filtered reports whether something stops the connection on purpose, and the rules that do if they are on a host.
func (cn connection) filtered() ([]hostBlock, bool) {
	switch {
	case cn.misaddressed() || cn.unrouted():
		return nil, false
	case cn.unanswered():
		return cn.blocks(), true
	case cn.dial.Result == snapshot.Refused:
		// A reject looks like a closed port, so it takes the rule, or a server that is known to listen.
		rejects := list.Where(cn.blocks(), func(b hostBlock) bool { return b.Rejects && b.Sure })
		return rejects, len(rejects) > 0 || cn.steady && cn.to.Listens(cn.url.Host, cn.url.Port) == facts.Yes
	}
	return nil, false
}

// commonEnds returns where a fault on the way lies: at the host that all the failed connections share, or else at all of theirs.
func commonEnds(failed []connection) []*facts.Host {
	var ends []*facts.Host
	for _, cn := range failed {
		ends = append(ends, cn.to, cn.from)
	}
	ends = list.Unique(ends)
	if list.Every(failed, func(cn connection) bool { return cn.to == ends[0] }) {
		return ends[:1]
	}
	if shared := list.Where(ends[:2], func(h *facts.Host) bool {
		return list.Every(failed, func(cn connection) bool { return cn.from == h || cn.to == h })
	}); len(shared) > 0 {
		return shared
	}
	return ends
}

// dials attaches every connection on the port, good and bad, so that the pattern shows.
func (n *note) dials(all []connection, bad func(connection) bool) *note {
	for _, cn := range list.Where(all, func(cn connection) bool { return cn.from != cn.to }) {
		n.links = append(n.links, Link{From: cn.from.Name, To: cn.to.Name, Port: cn.url.Port, OK: !bad(cn), Result: traffic.DialWords(cn.dial)})
	}
	return n
}
