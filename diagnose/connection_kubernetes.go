package diagnose

import (
	"time"

	"doctor/internal/facts"
	"doctor/internal/list"
)

// apiServerSettles is how long after its start an API server has opened its port.
const apiServerSettles = 3 * time.Second

func dialledControlPlanes(c *facts.Cluster) []*facts.Host {
	var hosts []*facts.Host
	for _, name := range facts.DialledControlPlanes(c.Cluster) {
		if h := c.Host(name); h.Examined() {
			hosts = append(hosts, h)
		}
	}
	return hosts
}

// apiServerConnections returns those from the nodes to each API server that is not known to be down.
func apiServerConnections(c *facts.Cluster) []connection {
	var connections []connection
	for _, to := range dialledControlPlanes(c) {
		url, answers := to.APIServerURL(), to.APIServerAnswers()
		steady := answers != facts.No && runsFor(to, facts.APIServerProgram, apiServerSettles)
		for _, from := range c.Examined(nodeRoles...) {
			cn := connect(from, to, url, steady)
			if cn.dial.Result != "" && (from != to && answers != facts.No || from == to && cn.blockedForAll()) {
				connections = append(connections, cn)
			}
		}
	}
	return connections
}

// kubeletConnections returns those from the API servers to the kubelets that run.
func kubeletConnections(c *facts.Cluster) []connection {
	var connections []connection
	callers := dialledControlPlanes(c)
	for _, to := range c.Examined(nodeRoles...) {
		url := to.KubeletURL()
		for _, from := range callers {
			if cn := connect(from, to, url, runsFor(to, "kubelet", apiServerSettles)); cn.dial.Result != "" && from != to {
				connections = append(connections, cn)
			}
		}
	}
	return connections
}

// routed leaves out the connections whose answers have no way back.
func routed(connections []connection) []connection {
	return list.Where(connections, func(cn connection) bool { return !cn.to.RouteTo(cn.from.ClusterAddress()).Missing() })
}
