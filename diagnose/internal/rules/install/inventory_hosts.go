package install

import (
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.InventoryDuplicateHost,
	Breaks: []cause.Effect{cause.EtcdMember, cause.EtcdPeers, cause.APIAccess},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		noted := map[*facts.Host]bool{}
		// Hosts that are alike in several ways are noted for the first.
		alike := func(hosts []*facts.Host, key func(*facts.Host) string, say func(group []*facts.Host, shared string)) {
			for _, group := range sharing(hosts, key) {
				if !list.Every(group, func(h *facts.Host) bool { return noted[h] }) {
					say(group, key(group[0]))
				}
				for _, h := range group {
					noted[h] = true
				}
			}
		}
		hosts := list.Where(c.Hosts, func(h *facts.Host) bool { return len(h.Roles) > 0 })
		alike(hosts, machineKey, func(group []*facts.Host, _ string) {
			n := ns.On(group...)
			for _, h := range group {
				n.Saw(h, c.Source, text.Of("%s leads to the machine %s, with %s", "%s 连到的是机器 %s，地址为 %s",
					net.JoinHostPort(h.Address, strconv.Itoa(h.Port)), h.Identity.Hostname, rule.Commas(h.OwnAddresses())))
			}
		})
		alike(hosts, writtenAddress, func(group []*facts.Host, address string) {
			ns.On(group...).Saw(nil, c.Source, text.Of("%s all have the internal address %s", "%s 的内部地址都是 %s", text.List(facts.Names(group)), address))
		})
		checkAddressConflicts(hosts, ns, noted)
		alike(hosts, func(h *facts.Host) string { return strings.ToLower(h.Name) }, func(group []*facts.Host, name string) {
			ns.On(group...).As(sameName).Breaking(cause.APIAccess).Saw(nil, c.Source, text.Of("%s all become the node %s", "%s 都会成为节点 %s", text.List(facts.Names(group)), name))
		})
		alike(rule.ExaminedNodes(c), func(h *facts.Host) string { return strings.ToLower(liveNodeName(c, h)) }, func(group []*facts.Host, _ string) {
			n := ns.On(group...).As(sameName).Breaking(cause.APIAccess).WarningIf(list.Every(group, overridesName))
			for _, h := range group {
				n.Quote(h, "hostname", h.Identity.Hostname)
			}
		})
		alike(rule.ExaminedNodes(c), func(h *facts.Host) string { return h.Identity.MachineID }, func(group []*facts.Host, _ string) {
			ns.On(group...).As(clonedMachines).Warning().Breaking().Saw(nil, "/etc/machine-id", text.Of("is the same on %s", "在 %s 上完全相同", text.List(facts.Names(group))))
		})
	},
})

// sharing returns the groups of hosts that have the same key. An empty key is shared with none.
func sharing(hosts []*facts.Host, key func(*facts.Host) string) [][]*facts.Host {
	var groups [][]*facts.Host
	index := map[string]int{}
	for _, h := range hosts {
		k := key(h)
		if i, known := index[k]; known {
			groups[i] = append(groups[i], h)
		} else if k != "" {
			index[k], groups = len(groups), append(groups, []*facts.Host{h})
		}
	}
	return list.Where(groups, func(group []*facts.Host) bool { return len(group) > 1 })
}

// machineKey tells even clones apart, by their addresses.
func machineKey(h *facts.Host) string {
	if h.Identity.Hostname == "" || len(h.OwnAddresses()) == 0 || facts.IsLoopback(h.InternalAddress) {
		return ""
	}
	return strings.Join(append(h.OwnAddresses(), h.Identity.Hostname, h.Identity.MachineID), " ")
}

func writtenAddress(h *facts.Host) string {
	if h.DetectsAddress() || facts.IsLoopback(h.InternalAddress) {
		return ""
	}
	return h.ClusterAddress()
}

// checkAddressConflicts finds a host's address on a second machine too, as when it doubles as a virtual IP.
func checkAddressConflicts(hosts []*facts.Host, ns *rule.Notes, noted map[*facts.Host]bool) {
	owners := map[string]*facts.Host{}
	for _, h := range hosts {
		if address := writtenAddress(h); h.Holds(address) == facts.Yes {
			owners[address] = h
		}
	}
	for _, h := range hosts {
		for _, address := range h.OwnAddresses() {
			device := h.InterfaceOf(address)
			// A balancer's direct routing puts the address on lo, where it answers no ARP.
			if owner := owners[address]; owner != nil && owner != h && (!noted[h] || !noted[owner]) && device.Name != "lo" && !device.Down {
				ns.On(owner, h).As(addressConflict).Quote(owner, "ip addr", owner.InterfaceOf(address).Name+" "+address).Quote(h, "ip addr", device.Name+" "+address)
			}
		}
	}
}

// liveNodeName returns the host's present name if the installer will not replace it, or has had its turn.
func liveNodeName(c *facts.Cluster, h *facts.Host) string {
	if !c.Profile.Hosts.Renames || c.Kubernetes.SkipsOSSetup || rule.AwaitsKubeadm(h) {
		return h.Identity.Hostname
	}
	return ""
}

// overridesName reports whether a node that has joined goes by another name than its host's.
func overridesName(h *facts.Host) bool {
	kubelet := h.Process("kubelet")
	return h.Joined() && kubelet != nil && slices.ContainsFunc(kubelet.Args, func(arg string) bool {
		return strings.HasPrefix(arg, "--hostname-override=") && !strings.HasSuffix(arg, "=")
	})
}

var (
	sameName = cause.Wording{
		Title:       text.Of("Two hosts have the same name", "有两台主机同名"),
		Explanation: text.Of("A node goes by its host's name, in lower case. The second host to join is refused, or takes the first one's place.", "节点以小写的主机名为名。后加入的主机会被拒绝，或者顶替先加入的那台。"),
		Advice: text.Of("Give each its own name with hostnamectl set-hostname, and set preserve_hostname: true where cloud-init runs. A node that has joined must then join again.",
			"请用 hostnamectl set-hostname 给每台主机起不同的名字；使用 cloud-init 的主机还要设置 preserve_hostname: true。已加入的节点改名后需要重新加入。"),
	}
	addressConflict = cause.Wording{
		Title:       text.Of("Two hosts hold the same address", "有两台主机使用同一个地址"),
		Explanation: text.Of("Traffic for one of them reaches now the one, now the other.", "发往其中一台的流量，时而到达这一台，时而到达另一台。"),
		Advice:      text.Of("Take the address off the host that should not have it. A virtual IP must be an address that no host has for its own.", "请从不该使用该地址的主机上去掉它。虚拟 IP 必须是没有被任何主机占用的地址。"),
	}
	clonedMachines = cause.Wording{
		Title:       text.Of("Some hosts are clones with the same machine ID", "有些主机是克隆的，machine ID 相同"),
		Explanation: text.Of("DHCP may give them one address, and some network plugins derive the same MAC address on each.", "DHCP 可能给它们分配同一个地址，有些网络插件还会在它们上面生成相同的 MAC 地址。"),
		Advice:      text.Of("On all but one, empty /etc/machine-id, run systemd-machine-id-setup and reboot.", "除保留一台外，请在其余主机上清空 /etc/machine-id，执行 systemd-machine-id-setup，然后重启。"),
	}
)

// A node's name is also the value of a label, which is shorter than a DNS name may be.
const maxNodeName = 63

var nodeNamePattern = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

func validNodeName(name string) bool {
	return len(name) <= maxNodeName && nodeNamePattern.MatchString(name)
}

var notInNodeName = regexp.MustCompile(`[^a-z0-9]+`)

var _ = rule.Register(rule.Rule{
	Cause: cause.InventoryHostnameInvalid,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		checksAll := c.Profile.Checks.EveryName
		for _, h := range c.Hosts {
			name, source := h.Name, c.Source
			live := liveNodeName(c, h)
			switch {
			case c.Profile.Hosts.Renames && !validNodeName(name) && (h.IsNode() || checksAll && len(h.Roles) > 0):
			case h.IsNode() && live != "" && !validNodeName(strings.ToLower(live)) && !overridesName(h):
				name, source = live, "hostname"
			default:
				continue
			}
			n := ns.On(h).WarningIf(rule.NodeServes(h)).Quote(h, source, name)
			if validNodeName(strings.ToLower(name)) {
				n.LikelyIf(!checksAll)
			} else {
				n.Breaking(cause.KubeletRuns, cause.PodsStart)
			}
			if better := strings.Trim(notInNodeName.ReplaceAllString(strings.ToLower(name), "-"), "-"); validNodeName(better) {
				n.Advise(text.Of("%s could be %s.", "%s 可以改为 %s。", name, better))
			}
		}
	},
})
