package facts

import (
	"cmp"
	"slices"
	"strings"

	"doctor/internal/component"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// Probes of the way from a node to the API server.
const (
	KindBalancers    snapshot.Kind = "balancers"
	KindClusterInfo  snapshot.Kind = "cluster_info"
	KindAPIManifests snapshot.Kind = "api_manifests"
)

// BalancerSubject is the subject under which BalancerUnits are probed.
const BalancerSubject = "balancers"

// BalancerUnits are the services that people and installers put before the API servers.
var BalancerUnits = []string{"haproxy.service", "nginx.service", "keepalived.service"}

// SealosShimFile shows that sealos has set the host up to pull from its own registry.
const SealosShimFile = "/etc/image-cri-shim.yaml"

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
func (h *Host) KubeletURL() URL { return URL{TLS: true, Host: h.ClusterAddress(), Port: KubeletPort} }

// APIEndpoint is a name or address under which a host uses the API server.
type APIEndpoint struct {
	URL
	// Source is the file that says so. It is empty when only the inventory does.
	Source string
}

// APIEndpoints returns those in the host's own files. For a node that has kubeadm and no such file, it is the inventory's.
func (h *Host) APIEndpoints() []APIEndpoint {
	var endpoints []APIEndpoint
	joined := h.Joined()
	for _, k := range h.Kubeconfigs() {
		inUse := k.File == AdminKubeconfig || k.File == KubeletKubeconfig || !joined && (k.Joins || k.File == BootstrapKubeconfig)
		if inUse && len(k.Servers) == 1 && !slices.ContainsFunc(endpoints, func(e APIEndpoint) bool { return e.URL == k.Servers[0] }) {
			endpoints = append(endpoints, APIEndpoint{k.Servers[0], k.File})
		}
	}
	intended := URL{TLS: true, Host: cmp.Or(h.cluster.Endpoint.Domain, h.cluster.Endpoint.Address), Port: h.cluster.Endpoint.Port}
	if len(endpoints) == 0 && intended.Host != "" && h.IsNode() && h.Knows(KindKubeconfigs) && h.ProgramPath("kubeadm") != "" && h.KubeletInUse() {
		return []APIEndpoint{{URL: intended}}
	}
	return endpoints
}

// Balancers returns the units on the host whose settings name an endpoint that failed.
func (h *Host) Balancers() []component.Unit {
	var found []component.Unit
	units := component.ParseUnits(h.Output(KindUnits, BalancerSubject))
	for _, name := range BalancerUnits {
		if units[name].Exists() && strings.Contains(h.Output(KindBalancers, ""), "/etc/"+strings.TrimSuffix(name, ".service")+"/") {
			found = append(found, units[name])
		}
	}
	return found
}

// BalancerManifest returns the path of a balancer's static pod, and those of its lines that name a kubeconfig or an address.
func (h *Host) BalancerManifest(pod string) (file string, settings []string) {
	for line := range text.Lines(h.Output(KindBalancers, "")) {
		if name, setting, ok := strings.Cut(line, ":"); ok && strings.HasPrefix(name, "/etc/kubernetes/manifests/"+pod+".") {
			file, settings = name, append(settings, strings.Trim(setting, ` -"`))
		}
	}
	return file, settings
}

// ClusterInfo is the public ConfigMap from which a joining node learns to trust the cluster.
type ClusterInfo struct {
	// Published is whether a stranger can read it. kubeadm init sees to that near its end.
	Published Answer
	// SignedIDs are the IDs of the tokens that are good for a join.
	SignedIDs []string
}

// ClusterInfo returns what the host's own API server gave.
func (h *Host) ClusterInfo() ClusterInfo {
	var info ClusterInfo
	output := h.Output(KindClusterInfo, "")
	switch httpStatus(output) {
	case 200:
		info.Published = Yes
	case 403, 404:
		info.Published = No
	}
	for line := range text.Lines(output) {
		if id, ok := strings.CutPrefix(line, `"jws-kubeconfig-`); ok && !slices.Contains(info.SignedIDs, id) {
			info.SignedIDs = append(info.SignedIDs, id)
		}
	}
	return info
}

// RunsControllerManager reports whether the controller manager holds its port, the present one or that of old releases.
func (h *Host) RunsControllerManager() Answer {
	const oldPort = 10252
	if h.Listens("*", oldPort) == Yes {
		return Yes
	}
	return h.Listens("*", controllerManagerPort)
}

// APIServerCopies returns the other files from which the kubelet loads an API server.
func (h *Host) APIServerCopies() []string {
	return slices.DeleteFunc(slices.Collect(text.Lines(h.Output(KindAPIManifests, ""))), func(file string) bool { return file == APIServerManifest })
}

// SealosAddress returns the virtual address that lvscare keeps on a worker, or "". It is known only after the endpoint has failed.
func (h *Host) SealosAddress() string {
	if _, settings := h.BalancerManifest("kube-sealos-lvscare"); len(settings) > 0 {
		address, _, _ := strings.Cut(settings[0], ":")
		return address
	}
	return ""
}
