package reach

import (
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
)

// APIServerSettles is how long after its start an API server has opened its port.
const APIServerSettles = 3 * time.Second

// APIServerConnections returns those from the nodes to each API server that is not known to be down.
func APIServerConnections(c *facts.Cluster) []Connection {
	var connections []Connection
	for _, to := range apiserver.DialledHosts(c) {
		url, answers := apiserver.URL(to), apiserver.Answers(to)
		steady := answers != facts.No && rule.RunsFor(to, apiserver.Program, APIServerSettles)
		for _, from := range c.Examined(rule.NodeRoles...) {
			cn := connect(from, to, url, steady)
			if cn.Dial.Result != "" && (from != to && answers != facts.No || from == to && cn.blockedForAll()) {
				connections = append(connections, cn)
			}
		}
	}
	return connections
}

// KubeletConnections returns those from the API servers to the kubelets that run.
func KubeletConnections(c *facts.Cluster) []Connection {
	var connections []Connection
	callers := apiserver.DialledHosts(c)
	for _, to := range c.Examined(rule.NodeRoles...) {
		url := apiserver.KubeletURL(to)
		for _, from := range callers {
			if cn := connect(from, to, url, rule.RunsFor(to, "kubelet", APIServerSettles)); cn.Dial.Result != "" && from != to {
				connections = append(connections, cn)
			}
		}
	}
	return connections
}

// Routed leaves out the connections whose answers have no way back.
func Routed(connections []Connection) []Connection {
	return list.Where(connections, func(cn Connection) bool { return !traffic.RouteTo(cn.To, cn.From.ClusterAddress()).Missing() })
}
