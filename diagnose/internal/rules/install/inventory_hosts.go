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
				n.Saw(h, c.Source, msgLeadsToMachine.With(net.JoinHostPort(h.Address, strconv.Itoa(h.Port)), h.Identity.Hostname, rule.Commas(h.OwnAddresses())))
			}
		})
		alike(hosts, writtenAddress, func(group []*facts.Host, address string) {
			ns.On(group...).Saw(nil, c.Source, msgSameAddress.With(text.List(facts.Names(group)), address))
		})
		checkAddressConflicts(hosts, ns, noted)
		alike(hosts, func(h *facts.Host) string { return strings.ToLower(h.Name) }, func(group []*facts.Host, name string) {
			ns.On(group...).As(sameName).Breaking(cause.APIAccess).Saw(nil, c.Source, msgSameNodeName.With(text.List(facts.Names(group)), name))
		})
		alike(rule.ExaminedNodes(c), func(h *facts.Host) string { return strings.ToLower(liveNodeName(c, h)) }, func(group []*facts.Host, _ string) {
			n := ns.On(group...).As(sameName).Breaking(cause.APIAccess).WarningIf(list.Every(group, overridesName))
			for _, h := range group {
				n.Quote(h, "hostname", h.Identity.Hostname)
			}
		})
		alike(rule.ExaminedNodes(c), func(h *facts.Host) string { return h.Identity.MachineID }, func(group []*facts.Host, _ string) {
			ns.On(group...).As(clonedMachines).Warning().Breaking().Saw(nil, "/etc/machine-id", msgSameOn.With(text.List(facts.Names(group))))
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
				n.Advise(msgBetterName.With(name, better))
			}
		}
	},
})
