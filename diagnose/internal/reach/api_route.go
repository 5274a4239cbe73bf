package reach

import (
	"slices"

	"doctor/diagnose/internal/rule"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/probes/snapshot"
)

// APIRoute is how one node gets to the API server through one of its endpoints.
type APIRoute struct {
	From *facts.Host
	apiserver.Endpoint
	// Address is what the endpoint's name resolves to: one that works, if there is one. It is empty if the name is unknown to the host.
	Address string
	Dial    snapshot.Dial
	// Holder is the host that has the address. Server is the same host, if the endpoint is its API server and no balancer.
	Holder, Server *facts.Host
}

// APIRoutes leaves out an endpoint that only the inventory names, unless the control plane is shown to use it.
func APIRoutes(c *facts.Cluster) []APIRoute {
	var all []APIRoute
	controlPlane := c.Examined(rule.ControlPlaneRole)
	installed, holders := map[string]bool{}, map[string]*facts.Host{}
	for _, h := range controlPlane {
		for _, server := range apiserver.Kubeconfig(h, facts.AdminKubeconfig).Servers {
			installed[server.Host] = true
		}
	}
	if len(installed) == 0 && !c.KubeadmTried() {
		return nil
	}
	for _, h := range c.Examined() {
		for _, address := range h.OwnAddresses() {
			holders[address] = h
		}
	}
	for _, h := range c.Examined(rule.NodeRoles...) {
		for _, endpoint := range apiserver.Endpoints(h) {
			addresses, known := traffic.AddressesOf(h, endpoint.Host)
			if !known || endpoint.Source == "" && !installed[endpoint.Host] {
				continue
			}
			w := APIRoute{From: h, Endpoint: endpoint}
			for _, address := range addresses {
				if dial := h.Dial(facts.URL{Host: address, Port: endpoint.Port}.Address()); w.Address == "" || w.Dial.Result != snapshot.Open && dial.Result == snapshot.Open {
					w.Address, w.Dial = address, dial
				}
			}
			w.findEnds(c, controlPlane, holders[w.Address])
			all = append(all, w)
		}
	}
	return all
}

func (w *APIRoute) findEnds(c *facts.Cluster, controlPlane []*facts.Host, holder *facts.Host) {
	switch {
	case w.Address == "":
		return
	case facts.IsLoopback(w.Address):
		holder = w.From
	case holder == nil:
		holder = c.HostAt(w.Address)
	}
	if holder == nil {
		// The address may be one that a control-plane host has lost.
		if i := slices.IndexFunc(controlPlane, func(h *facts.Host) bool { return apiserver.URL(h).Host == w.Address }); i >= 0 {
			holder = controlPlane[i]
		}
	}
	if w.Holder = holder; holder != nil && holder.Has(rule.ControlPlaneRole) && holder.APIServerPort() == w.Port {
		w.Server = holder
	}
}

func (w APIRoute) Failed() bool {
	return w.Dial.Result != "" && (w.Dial.Result != snapshot.Open || w.Dial.Handshake == snapshot.Broken || w.Dial.Handshake == snapshot.Hung)
}

func (w APIRoute) Unrouted() bool {
	return w.Failed() && (w.Dial.Result == snapshot.NoNetwork || traffic.RouteTo(w.From, w.Address).Missing())
}

// ToBalancerHost returns the connection to a balancer, or to a virtual address, that another host of the cluster holds.
func (w APIRoute) ToBalancerHost() (Connection, bool) {
	if w.Holder == nil || w.Holder == w.From || w.Dial.Result == "" || w.Holder.Holds(w.Address) != facts.Yes ||
		w.Holder.Listens(w.Address, w.Port) != facts.Yes || w.Server != nil && apiserver.URL(w.Server).Host == w.Address {
		return Connection{}, false
	}
	return connect(w.From, w.Holder, facts.URL{TLS: w.TLS, Host: w.Address, Port: w.Port}, false), true
}

func DescribeRoute(n *rule.Note, w APIRoute) *rule.Note {
	if w.Source != "" {
		n.Quote(w.From, w.Source, "server: "+w.String())
	}
	if w.Failed() {
		n.Saw(w.From, rule.DialSource(w.Dial), traffic.DialWords(w.Dial))
	}
	return n
}
