package network

import (
	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.NetMTU,
	Breaks: []cause.Effect{cause.EtcdPeers, cause.EtcdService},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		if noteLostPackets(ns, reach.EtcdConnections(c, true)); !ns.Found(nil, cause.NetMTU) {
			noteLostPackets(ns, reach.EtcdConnections(c, false))
		}
		noteLostPacketsToAPIServer(c, ns)
	},
})

// losesLargePackets reports whether a handshake hung on a server that is shown to answer: to small packets, or to its own host.
func losesLargePackets(cn reach.Connection) bool {
	sized := cn.Dial.LargestPassed > 0 && cn.Dial.SmallestLost > 0
	// Where no sizes could be tried, the hang may be that of a busy host, so etcd must be in trouble too.
	troubled := cn.Dial.LargestPassed+cn.Dial.SmallestLost == 0 && cn.URL == cn.To.Etcd.PeerURL() && (cn.From.Etcd.HasLeader == facts.No || cn.To.Etcd.HasLeader == facts.No)
	return cn.Dial.Handshake == snapshot.Hung && (sized || troubled && cn.Steady && cn.To.Dial(cn.URL.Address()).Handshake == snapshot.Answered)
}

func noteLostPackets(ns *rule.Notes, all []reach.Connection) {
	failed := list.Where(all, losesLargePackets)
	if len(failed) == 0 {
		return
	}
	sized := list.Where(failed, func(cn reach.Connection) bool { return cn.Dial.LargestPassed > 0 && cn.Dial.SmallestLost > 0 })
	n := reach.AttachDials(ns.On(reach.CommonEnds(failed)...).LikelyIf(len(sized) == 0), all, losesLargePackets)
	safe := 0
	for _, cn := range sized {
		n.Saw(cn.From, "dial", msgPacketSizes.With(cn.Dial.LargestPassed, cn.Dial.SmallestLost))
		if safe == 0 || cn.Dial.LargestPassed < safe {
			safe = cn.Dial.LargestPassed
		}
	}
	for _, cn := range failed {
		if device := cn.To.InterfaceOf(cn.URL.Host); device.MTU != "" {
			n.Quote(cn.To, "ip link", device.Name+" mtu "+device.MTU)
		}
	}
	if safe > 0 {
		n.Advise(msgWorkingMTU.With(safe))
	}
}

// noteLostPacketsToAPIServer is for a path that etcd does not use.
func noteLostPacketsToAPIServer(c *facts.Cluster, ns *rule.Notes) {
	if !ns.Found(nil, cause.NetMTU) {
		ns.BreakingOnly(cause.APIAccess, func() { noteLostPackets(ns, reach.APIServerConnections(c)) })
	}
}
