// Package reach lists the connections that a cluster needs, and how each went.
package reach

import (
	"net"
	"net/netip"
	"slices"
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/internal/list"
	"doctor/probes/snapshot"
)

// SettledAge is how long a server must have run for its ports to have been open at every dial.
const SettledAge = time.Second

// Connection is one that the cluster needs, and how its dial went.
type Connection struct {
	From, To *facts.Host
	URL      facts.URL
	Dial     snapshot.Dial
	// Steady is set when the server was up for the whole examination, so that a refusal cannot be its own.
	Steady bool
}

func connect(from, to *facts.Host, url facts.URL, steady bool) Connection {
	return Connection{From: from, To: to, URL: url, Dial: from.Dial(url.Address()), Steady: steady}
}

// EtcdConnections returns those between the members, or those from their clients. Both ends could be examined.
func EtcdConnections(c *facts.Cluster, peer bool) []Connection {
	callers := c.Examined(rule.EtcdRole)
	if !peer {
		callers = c.Examined(rule.EtcdRole, rule.ControlPlaneRole)
	}
	var connections []Connection
	for _, from := range callers {
		for _, to := range c.Examined(rule.EtcdRole) {
			url := to.Etcd.ClientURL()
			if peer {
				url = to.Etcd.PeerURL()
			}
			cn := connect(from, to, url, to.Etcd.Started && to.Etcd.Process.Age > SettledAge)
			if !facts.IsLoopback(url.Host) && (from != to || !peer && cn.blockedForAll()) {
				connections = append(connections, cn)
			}
		}
	}
	return connections
}

// blockedForAll reports whether a host's dial to itself is stopped by a rule against the port, and not against loopback.
func (cn Connection) blockedForAll() bool {
	if cn.Dial.Result == snapshot.Open || cn.From.Dial(facts.ClosedLoopbackPort).Result != snapshot.Refused {
		return false
	}
	_, to := cn.Addresses()
	fromNextDoor := firewall.Packet{Direction: firewall.In, Interface: cn.To.InterfaceOf(to.String()).Name, From: to.Next(), To: to, Port: cn.URL.Port}
	return slices.ContainsFunc(traffic.Firewall(cn.To).Blocks(fromNextDoor), func(b firewall.Block) bool { return b.Explicit })
}

// Misaddressed reports whether the target does not have the address that was dialled, or has it on the wrong interface, which is a fault of its own.
func (cn Connection) Misaddressed() bool {
	return Misaddressed(cn.To, cn.URL.Host) || Unasked(cn.To, cn.URL.Host) && Misled(cn.From, cn.URL.Host)
}

// Unanswered reports whether the dial got less than a closed port would give.
func (cn Connection) Unanswered() bool {
	return cn.Dial.Result == snapshot.NoAnswer || cn.Dial.Result == snapshot.HostNotReached || cn.Dial.Result == snapshot.NoNetwork
}

// PathWorks reports whether anything at all gets from the one host to the other's address and back.
func (cn Connection) PathWorks() bool {
	return slices.ContainsFunc(cn.From.Found.Dials, func(dial snapshot.Dial) bool {
		host, _, _ := net.SplitHostPort(dial.Address)
		return host == cn.URL.Host && (dial.Result == snapshot.Open || dial.Result == snapshot.Refused)
	})
}

// Unrouted reports whether the fault lies below any firewall: no route, or no neighbour at the address.
func (cn Connection) Unrouted() bool {
	if !cn.Unanswered() || cn.PathWorks() {
		return false
	}
	route := traffic.RouteTo(cn.From, cn.URL.Host)
	return cn.Dial.Result == snapshot.NoNetwork || route.Missing() || route.Neighbour == facts.No
}

// HostBlock is a rule on one of a connection's ends.
type HostBlock struct {
	Host *facts.Host
	firewall.Block
}

// Addresses returns the connection's ends as the hosts' firewalls see them.
func (cn Connection) Addresses() (from, to netip.Addr) {
	to, err := netip.ParseAddr(cn.URL.Host)
	if err != nil || cn.To.Holds(cn.URL.Host) == facts.No {
		to, _ = netip.ParseAddr(cn.To.InternalAddress)
	}
	from, err = netip.ParseAddr(traffic.RouteTo(cn.From, cn.URL.Host).Source)
	if err != nil {
		from, _ = netip.ParseAddr(cn.From.ClusterAddress())
	}
	return from, to
}

// Blocks returns the rules on either end that would stop the connection.
func (cn Connection) Blocks() []HostBlock {
	from, to := cn.Addresses()
	route := traffic.RouteTo(cn.From, cn.URL.Host)
	var found []HostBlock
	for _, block := range traffic.Firewall(cn.To).Blocks(firewall.Packet{Direction: firewall.In, Interface: cn.To.InterfaceOf(to.String()).Name, From: from, To: to, Port: cn.URL.Port}) {
		found = append(found, HostBlock{cn.To, block})
	}
	for _, block := range traffic.Firewall(cn.From).Blocks(firewall.Packet{Direction: firewall.Out, Interface: route.Device, From: from, To: to, Port: cn.URL.Port}) {
		found = append(found, HostBlock{cn.From, block})
	}
	return found
}

// Filtered reports whether something stops the connection on purpose, and the rules that do if they are on a host.
func (cn Connection) Filtered() ([]HostBlock, bool) {
	switch {
	case cn.Misaddressed() || cn.Unrouted():
		return nil, false
	case cn.Unanswered():
		return cn.Blocks(), true
	case cn.Dial.Result == snapshot.Refused:
		// A reject looks like a closed port, so it takes the rule, or a server that is known to listen.
		rejects := list.Where(cn.Blocks(), func(b HostBlock) bool { return b.Rejects && b.Sure })
		return rejects, len(rejects) > 0 || cn.Steady && cn.To.Listens(cn.URL.Host, cn.URL.Port) == facts.Yes
	}
	return nil, false
}

// CommonEnds returns where a fault on the way lies: at the host that all the failed connections share, or else at all of theirs.
func CommonEnds(failed []Connection) []*facts.Host {
	var ends []*facts.Host
	for _, cn := range failed {
		ends = append(ends, cn.To, cn.From)
	}
	ends = list.Unique(ends)
	if list.Every(failed, func(cn Connection) bool { return cn.To == ends[0] }) {
		return ends[:1]
	}
	if shared := list.Where(ends[:2], func(h *facts.Host) bool {
		return list.Every(failed, func(cn Connection) bool { return cn.From == h || cn.To == h })
	}); len(shared) > 0 {
		return shared
	}
	return ends
}

// AttachDials attaches every connection on the port, good and bad, so that the pattern shows.
func AttachDials(n *rule.Note, all []Connection, bad func(Connection) bool) *rule.Note {
	for _, cn := range list.Where(all, func(cn Connection) bool { return cn.From != cn.To }) {
		n.Links = append(n.Links, rule.Link{From: cn.From.Name, To: cn.To.Name, Port: cn.URL.Port, OK: !bad(cn), Result: traffic.DialWords(cn.Dial)})
	}
	return n
}
