package network

import (
	"net/netip"
	"slices"
	"strings"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.NetLoopbackBroken,
	Breaks: []cause.Effect{cause.EtcdService},
	After:  []*cause.Cause{cause.NetFirewallEtcd, cause.NetFirewallAPIServer, cause.NetFirewallKubelet},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			broken := list.Where(h.Found.Dials, func(dial snapshot.Dial) bool {
				_, port := reach.SplitAddress(dial.Address)
				return loopbackFails(h, dial) && !opensLoopback(ns, h, port)
			})
			// A dead port alone can be a stealth rule; a live one that answers then clears loopback.
			if len(broken) == 0 || len(broken) == 1 && broken[0].Address == facts.ClosedLoopbackPort && loopbackAnswers(h) {
				continue
			}
			n := ns.On(h)
			for _, dial := range broken {
				n.Saw(h, rule.DialSource(dial), traffic.DialWords(dial))
			}
			if h.Etcd.HasLeader == facts.Yes {
				n.Saw(h, "etcdctl endpoint status", msgHealthyElsewhere)
			}
			explainLoopback(n, h, broken[len(broken)-1])
		}
	},
})

func loopbackFails(h *facts.Host, dial snapshot.Dial) bool {
	host, port := reach.SplitAddress(dial.Address)
	if host != "127.0.0.1" || dial.Result == "" || dial.Result == snapshot.Open {
		return false
	}
	if dial.Result != snapshot.Refused {
		return true
	}
	return h.Listens(host, port) == facts.Yes && h.Etcd.Started && h.Etcd.Process.Age > reach.SettledAge &&
		slices.ContainsFunc(h.Etcd.LocalClientURLs(), func(u facts.URL) bool { return u.Port == port })
}

func loopbackAnswers(h *facts.Host) bool {
	return slices.ContainsFunc(h.Found.Dials, func(dial snapshot.Dial) bool {
		return strings.HasPrefix(dial.Address, "127.0.0.1:") && dial.Result == snapshot.Open
	})
}

func explainLoopback(n *rule.Note, h *facts.Host, dial snapshot.Dial) {
	_, port := reach.SplitAddress(dial.Address)
	self := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	rules := traffic.Firewall(h)
	for _, direction := range []firewall.Direction{firewall.In, firewall.Out} {
		for _, block := range rules.Blocks(firewall.Packet{Direction: direction, Interface: "lo", From: self, To: self, Port: port}) {
			quoteBlock(n, reach.HostBlock{Host: h, Block: block}, port).Advise(msgRemoveRule)
		}
	}
	for _, device := range h.Interfaces {
		switch {
		case device.Name == "lo" && device.Down:
			n.As(loopbackDown).Repair(propose.RaiseLoopback{Host: h.Name}).Saw(h, "ip link", msgLoopbackDown)
		case device.Name == "loopback0" && strings.Contains(strings.ToLower(h.Identity.Kernel), "microsoft"):
			n.Saw(h, "ip link", msgMirroredWSL.With(h.Identity.Kernel)).
				Advise(msgUseNAT)
		}
	}
}

var _ = rule.Register(rule.Rule{
	Cause: cause.NetLocalhostUnresolved,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range rule.ExaminedNodes(c) {
			file := h.Probe(facts.KindFile, facts.HostsFile)
			right, wrong := traffic.LocalhostLines(h)
			// systemd-resolved answers for localhost.
			provided := len(wrong) == 0 && (strings.Contains(h.File(node.HostResolvConf), "127.0.0.53") || c.Profile.Hosts.WritesLocalhost && !h.Prepared())
			if file.Status != snapshot.OK && file.Status != snapshot.Absent || len(right) > 0 && len(wrong) == 0 || provided {
				continue
			}
			n := ns.On(h).WarningIf(len(right) > 0 || rule.NodeServes(h) || len(wrong) == 0 && !node.Of(h).KubeadmDue()).Repair(propose.NameLocalhost{Host: h.Name})
			if len(right) == 0 {
				n.Saw(h, facts.HostsFile, msgNoLocalhost)
			}
			for _, line := range wrong {
				n.Quote(h, facts.HostsFile, strings.Join(strings.Fields(line), " "))
			}
			if line, said := h.Journal(facts.KubeletUnit).Current.Since(h.Now().Add(-rule.JustNow)).Find("lookup localhost"); said {
				n.Breaking(cause.APIAccess).KubeletSaid(h, line).Severity = rule.Error
			}
		}
	},
})
