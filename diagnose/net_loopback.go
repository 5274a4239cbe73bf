package diagnose

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var _ = register(rule{
	cause:  cause.NetLoopbackBroken,
	breaks: []cause.Effect{cause.EtcdService},
	after:  []*cause.Cause{cause.NetFirewallEtcd, cause.NetFirewallAPIServer, cause.NetFirewallKubelet},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined() {
			broken := list.Where(h.Found.Dials, func(dial snapshot.Dial) bool {
				_, port := splitAddress(dial.Address)
				return loopbackFails(h, dial) && !ns.opensLoopback(h, port)
			})
			// A dead port alone can be a stealth rule; a live one that answers then clears loopback.
			if len(broken) == 0 || len(broken) == 1 && broken[0].Address == facts.ClosedLoopbackPort && loopbackAnswers(h) {
				continue
			}
			n := ns.on(h)
			for _, dial := range broken {
				n.saw(h, dialSource(dial), traffic.DialWords(dial))
			}
			if h.Etcd.HasLeader == facts.Yes {
				n.saw(h, "etcdctl endpoint status", text.Of("etcd is healthy at its other address", "通过另一个地址访问，etcd 是健康的"))
			}
			explainLoopback(n, h, broken[len(broken)-1])
		}
	},
})

var loopbackDown = cause.Wording{Advice: text.Of("Bring it up with: ip link set lo up", "用此命令启用它：ip link set lo up")}

func splitAddress(address string) (string, int) {
	host, port, _ := net.SplitHostPort(address)
	number, _ := strconv.Atoi(port)
	return host, number
}

func loopbackFails(h *facts.Host, dial snapshot.Dial) bool {
	host, port := splitAddress(dial.Address)
	if host != "127.0.0.1" || dial.Result == "" || dial.Result == snapshot.Open {
		return false
	}
	if dial.Result != snapshot.Refused {
		return true
	}
	return h.Listens(host, port) == facts.Yes && h.Etcd.Started && h.Etcd.Process.Age > settledAge &&
		slices.ContainsFunc(h.Etcd.LocalClientURLs(), func(u facts.URL) bool { return u.Port == port })
}

func loopbackAnswers(h *facts.Host) bool {
	return slices.ContainsFunc(h.Found.Dials, func(dial snapshot.Dial) bool {
		return strings.HasPrefix(dial.Address, "127.0.0.1:") && dial.Result == snapshot.Open
	})
}

func explainLoopback(n *note, h *facts.Host, dial snapshot.Dial) {
	_, port := splitAddress(dial.Address)
	self := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	rules := traffic.Firewall(h)
	for _, direction := range []firewall.Direction{firewall.In, firewall.Out} {
		for _, block := range rules.Blocks(firewall.Packet{Direction: direction, Interface: "lo", From: self, To: self, Port: port}) {
			n.blockedBy(hostBlock{h, block}, port).advise(text.Of("Remove the rule shown, or accept traffic on lo ahead of it.", "请删除所示的规则，或在它之前放行 lo 上的流量。"))
		}
	}
	for _, device := range h.Interfaces {
		switch {
		case device.Name == "lo" && device.Down:
			n.as(loopbackDown).repair(propose.RaiseLoopback{Host: h.Name}).saw(h, "ip link", text.Of("lo is down", "lo 处于关闭状态"))
		case device.Name == "loopback0" && strings.Contains(strings.ToLower(h.Identity.Kernel), "microsoft"):
			n.saw(h, "ip link", text.Of("WSL 2 with mirrored networking: kernel %s, device loopback0", "WSL 2 镜像网络模式：内核 %s，设备 loopback0", h.Identity.Kernel)).
				advise(text.Of("Set networkingMode=nat in .wslconfig and run wsl --shutdown, or use a real virtual machine.", "请在 .wslconfig 中设置 networkingMode=nat 并执行 wsl --shutdown，或改用真正的虚拟机。"))
		}
	}
}

var _ = register(rule{
	cause: cause.NetLocalhostUnresolved,
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range examinedNodes(c) {
			file := h.Probe(facts.KindFile, facts.HostsFile)
			right, wrong := traffic.LocalhostLines(h)
			// systemd-resolved answers for localhost.
			provided := len(wrong) == 0 && (strings.Contains(h.File(node.HostResolvConf), "127.0.0.53") || c.Profile.Hosts.WritesLocalhost && !h.Prepared())
			if file.Status != snapshot.OK && file.Status != snapshot.Absent || len(right) > 0 && len(wrong) == 0 || provided {
				continue
			}
			n := ns.on(h).warningIf(len(right) > 0 || nodeServes(h) || len(wrong) == 0 && !node.Of(h).KubeadmDue()).repair(propose.NameLocalhost{Host: h.Name})
			if len(right) == 0 {
				n.saw(h, facts.HostsFile, text.Of("no line gives localhost the address 127.0.0.1", "没有任何一行把 localhost 指向 127.0.0.1"))
			}
			for _, line := range wrong {
				n.quote(h, facts.HostsFile, strings.Join(strings.Fields(line), " "))
			}
			if line, said := h.Journal(facts.KubeletUnit).Current.Since(h.Now().Add(-justNow)).Find("lookup localhost"); said {
				n.breaking(cause.APIAccess).kubeletSaid(h, line).severity = Error
			}
		}
	},
})
