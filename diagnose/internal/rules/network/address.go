package network

import (
	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/signature"
)

// lostAddress returns the address that a member with data is set to use and the host no longer has, or "".
func lostAddress(h *facts.Host) string {
	m := h.Etcd
	address, certificate := m.PeerURL().Host, h.Certificate(m.PeerPair().Cert)
	// An address that the certificate lacks was written into the settings after the install.
	if m.Installed() && m.Data.HasWAL == facts.Yes && reach.Misaddressed(h, address) && (certificate == nil || facts.Covers(certificate, address)) {
		return address
	}
	return lostAPIServerAddress(h)
}

// lostAPIServerAddress is lostAddress for an API server that has once accepted its own node.
func lostAPIServerAddress(h *facts.Host) string {
	address, certificate := apiserver.URL(h).Host, h.Certificate(apiserver.ServingPair(h).Cert)
	if certificate != nil && h.Joined() && reach.Misaddressed(h, address) && facts.Covers(certificate, address) && h.Pod(facts.APIServerManifest).Flags.Value("advertise-address") == address {
		return address
	}
	return ""
}

var _ = rule.Register(rule.Rule{
	Cause:   cause.InventoryAddressNotOnHost,
	Breaks:  []cause.Effect{cause.EtcdMember},
	Follows: []rule.Need{rule.OnSameHost(cause.InventoryDuplicateHost)},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			address := h.InternalAddress
			if h.DetectsAddress() || address == h.AccessAddress || h.Holds(address) != facts.No || lostAddress(h) == address {
				continue
			}
			n := ns.On(h).Saw(h, c.Source, msgInternalAddress.With(address)).OwnAddresses(h).LastWords(h.Etcd, signature.AddressNotHere)
			if !h.Has(rule.EtcdRole) {
				n.Breaking()
			}
			if own := h.OwnAddresses(); len(own) > 0 {
				n.Advise(msgProbableAddress.With(h.Name, own[0]))
			}
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause:  cause.HostAddressChanged,
	Breaks: []cause.Effect{cause.EtcdMember},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined(rule.EtcdRole, rule.ControlPlaneRole) {
			if lostAddress(h) == "" {
				continue
			}
			n := ns.On(h).Setting(h, h.Etcd.Settings["initial-advertise-peer-urls"])
			if lostAPIServerAddress(h) != "" {
				n.Setting(h, h.Pod(facts.APIServerManifest).Flags["advertise-address"])
			}
			if n.OwnAddresses(h).LastWords(h.Etcd, signature.AddressNotHere); !h.Etcd.Installed() {
				n.Breaking(cause.APIAccess)
			}
		}
	},
})
