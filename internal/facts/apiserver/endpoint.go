package apiserver

import (
	"cmp"
	"slices"
	"strings"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/inventory"
)

// BalancerSubject is the subject under which BalancerUnits are probed.
const BalancerSubject = "balancers"

// BalancerUnits are the services that people and installers put before the API servers.
var BalancerUnits = []string{"haproxy.service", "nginx.service", "keepalived.service"}

// maxDialledControlPlanes keeps the number of dials linear in the number of hosts.
const maxDialledControlPlanes = 5

// DialledControlPlanes names the control-plane hosts whose connections to and from every node are tried.
func DialledControlPlanes(c *inventory.Cluster) []string {
	var names []string
	for _, host := range c.Hosts {
		if host.Has(inventory.RoleControlPlane) && len(names) < maxDialledControlPlanes {
			names = append(names, host.Name)
		}
	}
	return names
}

// KubeletURL returns where the API server reaches the host's kubelet.
func KubeletURL(h *facts.Host) facts.URL {
	return facts.URL{TLS: true, Host: h.ClusterAddress(), Port: facts.KubeletPort}
}

// Endpoint is a name or address under which a host uses the API server.
type Endpoint struct {
	facts.URL
	// Source is the file that says so. It is empty when only the inventory does.
	Source string
}

// Endpoints returns those in the host's own files. For a node that has kubeadm and no such file, it is the inventory's.
func Endpoints(h *facts.Host) []Endpoint {
	var endpoints []Endpoint
	joined := h.Joined()
	for _, k := range Kubeconfigs(h) {
		inUse := k.File == facts.AdminKubeconfig || k.File == facts.KubeletKubeconfig || !joined && (k.Joins || k.File == BootstrapKubeconfig)
		if inUse && len(k.Servers) == 1 && !slices.ContainsFunc(endpoints, func(e Endpoint) bool { return e.URL == k.Servers[0] }) {
			endpoints = append(endpoints, Endpoint{k.Servers[0], k.File})
		}
	}
	intended := facts.URL{TLS: true, Host: cmp.Or(h.Cluster.Endpoint.Domain, h.Cluster.Endpoint.Address), Port: h.Cluster.Endpoint.Port}
	if len(endpoints) == 0 && intended.Host != "" && h.IsNode() && h.Knows(KindKubeconfigs) && h.ProgramPath("kubeadm") != "" && h.KubeletInUse() {
		return []Endpoint{{URL: intended}}
	}
	return endpoints
}

// Balancers returns the units on the host whose settings name an endpoint that failed.
func Balancers(h *facts.Host) []component.Unit {
	var found []component.Unit
	units := component.ParseUnits(h.Output(facts.KindUnits, BalancerSubject))
	for _, name := range BalancerUnits {
		if units[name].Exists() && strings.Contains(h.Output(facts.KindBalancers, ""), "/etc/"+strings.TrimSuffix(name, ".service")+"/") {
			found = append(found, units[name])
		}
	}
	return found
}

// BalancerManifest returns the path of a balancer's static pod, and those of its lines that name a kubeconfig or an address.
func BalancerManifest(h *facts.Host, pod string) (file string, settings []string) {
	for line := range text.Lines(h.Output(facts.KindBalancers, "")) {
		if name, setting, ok := strings.Cut(line, ":"); ok && strings.HasPrefix(name, "/etc/kubernetes/manifests/"+pod+".") {
			file, settings = name, append(settings, strings.Trim(setting, ` -"`))
		}
	}
	return file, settings
}

// RunsControllerManager reports whether the controller manager holds its port, the present one or that of old releases.
func RunsControllerManager(h *facts.Host) facts.Answer {
	const oldPort = 10252
	if h.Listens("*", oldPort) == facts.Yes {
		return facts.Yes
	}
	return h.Listens("*", facts.ControllerManagerPort)
}

// Copies returns the other files from which the kubelet loads an API server.
func Copies(h *facts.Host) []string {
	return slices.DeleteFunc(slices.Collect(text.Lines(h.Output(facts.KindAPIManifests, ""))), func(file string) bool { return file == facts.APIServerManifest })
}

// SealosAddress returns the virtual address that lvscare keeps on a worker, or "". It is known only after the endpoint has failed.
func SealosAddress(h *facts.Host) string {
	if _, settings := BalancerManifest(h, "kube-sealos-lvscare"); len(settings) > 0 {
		address, _, _ := strings.Cut(settings[0], ":")
		return address
	}
	return ""
}
