package diagnose

import (
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var _ = register(rule{
	cause:  cause.NetMTU,
	breaks: []cause.Effect{cause.EtcdPeers, cause.EtcdService},
	check: func(c *facts.Cluster, ns *notes) {
		if noteLostPackets(ns, etcdConnections(c, true)); !ns.found(nil, cause.NetMTU) {
			noteLostPackets(ns, etcdConnections(c, false))
		}
		noteLostPacketsToAPIServer(c, ns)
	},
})

// losesLargePackets reports whether a handshake hung on a server that is shown to answer: to small packets, or to its own host.
func (cn connection) losesLargePackets() bool {
	sized := cn.dial.LargestPassed > 0 && cn.dial.SmallestLost > 0
	// Where no sizes could be tried, the hang may be that of a busy host, so etcd must be in trouble too.
	troubled := cn.dial.LargestPassed+cn.dial.SmallestLost == 0 && cn.url == cn.to.Etcd.PeerURL() && (cn.from.Etcd.HasLeader == facts.No || cn.to.Etcd.HasLeader == facts.No)
	return cn.dial.Handshake == snapshot.Hung && (sized || troubled && cn.steady && cn.to.Dial(cn.url.Address()).Handshake == snapshot.Answered)
}

func noteLostPackets(ns *notes, all []connection) {
	failed := list.Where(all, connection.losesLargePackets)
	if len(failed) == 0 {
		return
	}
	sized := list.Where(failed, func(cn connection) bool { return cn.dial.LargestPassed > 0 && cn.dial.SmallestLost > 0 })
	n := ns.on(commonEnds(failed)...).likelyIf(len(sized) == 0).dials(all, connection.losesLargePackets)
	safe := 0
	for _, cn := range sized {
		n.saw(cn.from, "dial", text.Of("packets of %d bytes pass, those of %d are lost", "%d 字节的数据包能通过，%d 字节的被丢弃", cn.dial.LargestPassed, cn.dial.SmallestLost))
		if safe == 0 || cn.dial.LargestPassed < safe {
			safe = cn.dial.LargestPassed
		}
	}
	for _, cn := range failed {
		if device := cn.to.InterfaceOf(cn.url.Host); device.MTU != "" {
			n.quote(cn.to, "ip link", device.Name+" mtu "+device.MTU)
		}
	}
	if safe > 0 {
		n.advise(text.Of("An MTU of %d was measured to work.", "经测量，MTU 为 %d 时可用。", safe))
	}
}

// noteLostPacketsToAPIServer is for a path that etcd does not use.
func noteLostPacketsToAPIServer(c *facts.Cluster, ns *notes) {
	if !ns.found(nil, cause.NetMTU) {
		ns.breakingOnly(cause.APIAccess, func() { noteLostPackets(ns, apiServerConnections(c)) })
	}
}
