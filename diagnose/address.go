package diagnose

import (
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/signature"
	"doctor/internal/text"
)

// lostAddress returns the address that a member with data is set to use and the host no longer has, or "".
func lostAddress(h *facts.Host) string {
	m := h.Etcd
	address, certificate := m.PeerURL().Host, h.Certificate(m.PeerPair().Cert)
	// An address that the certificate lacks was written into the settings after the install.
	if m.Installed() && m.Data.HasWAL == facts.Yes && misaddressed(h, address) && (certificate == nil || covers(certificate, address)) {
		return address
	}
	return lostAPIServerAddress(h)
}

// lostAPIServerAddress is lostAddress for an API server that has once accepted its own node.
func lostAPIServerAddress(h *facts.Host) string {
	address, certificate := apiserver.URL(h).Host, h.Certificate(apiserver.ServingPair(h).Cert)
	if certificate != nil && h.Joined() && misaddressed(h, address) && covers(certificate, address) && h.Pod(facts.APIServerManifest).Flags.Value("advertise-address") == address {
		return address
	}
	return ""
}

// misaddressed reports whether the host lacks an address that it would have to bind.
func misaddressed(h *facts.Host, address string) bool {
	return h.Holds(address) == facts.No && address != h.AccessAddress && !facts.IsLoopback(address) && !facts.IsWildcard(address)
}

func (n *note) ownAddresses(h *facts.Host) *note {
	return n.quote(h, "ip addr", commas(h.OwnAddresses()))
}

var _ = register(rule{
	cause:   cause.InventoryAddressNotOnHost,
	breaks:  []cause.Effect{cause.EtcdMember},
	follows: []link{onSameHost(cause.InventoryDuplicateHost)},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined() {
			address := h.InternalAddress
			if h.DetectsAddress() || address == h.AccessAddress || h.Holds(address) != facts.No || lostAddress(h) == address {
				continue
			}
			n := ns.on(h).saw(h, c.Source, text.Of("internal address %s", "内部地址 %s", address)).ownAddresses(h).lastWords(h.Etcd, signature.AddressNotHere)
			if !h.Has(etcdRole) {
				n.breaking()
			}
			if own := h.OwnAddresses(); len(own) > 0 {
				n.advise(text.Of("For %s that is probably %s.", "%s 的地址很可能应为 %s。", h.Name, own[0]))
			}
		}
	},
})

var _ = register(rule{
	cause:  cause.HostAddressChanged,
	breaks: []cause.Effect{cause.EtcdMember},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined(etcdRole, controlPlaneRole) {
			if lostAddress(h) == "" {
				continue
			}
			n := ns.on(h).setting(h, h.Etcd.Settings["initial-advertise-peer-urls"])
			if lostAPIServerAddress(h) != "" {
				n.setting(h, h.Pod(facts.APIServerManifest).Flags["advertise-address"])
			}
			if n.ownAddresses(h).lastWords(h.Etcd, signature.AddressNotHere); !h.Etcd.Installed() {
				n.breaking(cause.APIAccess)
			}
		}
	},
})
