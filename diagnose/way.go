package diagnose

import (
	"slices"

	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/probes/snapshot"
)

// apiRoute is how one node gets to the API server through one of its endpoints.
type apiRoute struct {
	from *facts.Host
	apiserver.Endpoint
	// address is what the endpoint's name resolves to: one that works, if there is one. It is empty if the name is unknown to the host.
	address string
	dial    snapshot.Dial
	// holder is the host that has the address. server is the same host, if the endpoint is its API server and no balancer.
	holder, server *facts.Host
}

// apiRoutes leaves out an endpoint that only the inventory names, unless the control plane is shown to use it.
func apiRoutes(c *facts.Cluster) []apiRoute {
	var all []apiRoute
	controlPlane := c.Examined(controlPlaneRole)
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
	for _, h := range c.Examined(nodeRoles...) {
		for _, endpoint := range apiserver.Endpoints(h) {
			addresses, known := traffic.AddressesOf(h, endpoint.Host)
			if !known || endpoint.Source == "" && !installed[endpoint.Host] {
				continue
			}
			w := apiRoute{from: h, Endpoint: endpoint}
			for _, address := range addresses {
				if dial := h.Dial(facts.URL{Host: address, Port: endpoint.Port}.Address()); w.address == "" || w.dial.Result != snapshot.Open && dial.Result == snapshot.Open {
					w.address, w.dial = address, dial
				}
			}
			w.findEnds(c, controlPlane, holders[w.address])
			all = append(all, w)
		}
	}
	return all
}

func (w *apiRoute) findEnds(c *facts.Cluster, controlPlane []*facts.Host, holder *facts.Host) {
	switch {
	case w.address == "":
		return
	case facts.IsLoopback(w.address):
		holder = w.from
	case holder == nil:
		holder = c.HostAt(w.address)
	}
	if holder == nil {
		// The address may be one that a control-plane host has lost.
		if i := slices.IndexFunc(controlPlane, func(h *facts.Host) bool { return apiserver.URL(h).Host == w.address }); i >= 0 {
			holder = controlPlane[i]
		}
	}
	if w.holder = holder; holder != nil && holder.Has(controlPlaneRole) && holder.APIServerPort() == w.Port {
		w.server = holder
	}
}

func (w apiRoute) failed() bool {
	return w.dial.Result != "" && (w.dial.Result != snapshot.Open || w.dial.Handshake == snapshot.Broken || w.dial.Handshake == snapshot.Hung)
}

func (w apiRoute) unrouted() bool {
	return w.failed() && (w.dial.Result == snapshot.NoNetwork || traffic.RouteTo(w.from, w.address).Missing())
}

// toBalancerHost returns the connection to a balancer, or to a virtual address, that another host of the cluster holds.
func (w apiRoute) toBalancerHost() (connection, bool) {
	if w.holder == nil || w.holder == w.from || w.dial.Result == "" || w.holder.Holds(w.address) != facts.Yes ||
		w.holder.Listens(w.address, w.Port) != facts.Yes || w.server != nil && apiserver.URL(w.server).Host == w.address {
		return connection{}, false
	}
	return connect(w.from, w.holder, facts.URL{TLS: w.TLS, Host: w.address, Port: w.Port}, false), true
}

func (n *note) endpoint(w apiRoute) *note {
	if w.Source != "" {
		n.quote(w.from, w.Source, "server: "+w.String())
	}
	if w.failed() {
		n.saw(w.from, dialSource(w.dial), traffic.DialWords(w.dial))
	}
	return n
}
