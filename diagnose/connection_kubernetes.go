package diagnose

import (
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
)

// apiServerSettles is how long after its start an API server has opened its port.
const apiServerSettles = 3 * time.Second

// apiServerConnections returns those from the nodes to each API server that is not known to be down.
func apiServerConnections(c *facts.Cluster) []connection {
	var connections []connection
	for _, to := range apiserver.DialledHosts(c) {
		url, answers := apiserver.URL(to), apiserver.Answers(to)
		steady := answers != facts.No && runsFor(to, apiserver.Program, apiServerSettles)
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
	callers := apiserver.DialledHosts(c)
	for _, to := range c.Examined(nodeRoles...) {
		url := apiserver.KubeletURL(to)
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
	return list.Where(connections, func(cn connection) bool { return !traffic.RouteTo(cn.to, cn.from.ClusterAddress()).Missing() })
}
