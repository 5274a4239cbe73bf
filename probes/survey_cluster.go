package probes

import (
	"context"
	"net/url"

	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/objects"
	"doctor/internal/list"
)

const (
	// maxPages allows 20,000 objects of a kind: four system pods on each of the most hosts that a file may have.
	maxPages = "40"
	// A whole Node is tens of kilobytes, so in a larger cluster only some that are not ready are asked for their conditions.
	smallCluster = 64
	// maxDescribed bounds the nodes and the pods that are asked about. The others are likely to tell the same.
	maxDescribed = 8
)

// systemNamespaces are where the installers put kube-proxy, DNS and the network plugins.
var systemNamespaces = []string{"kube-system", "kube-flannel", "calico-system", "tigera-operator"}

// surveyCluster asks the host's API server about the whole cluster, unless another host's has answered.
func (v *visit) surveyCluster(ctx context.Context, address string) {
	v.asking.Lock()
	defer v.asking.Unlock()
	if v.clusterTold {
		return
	}
	// The API server's own client pair is in files, which every curl can read. From some releases on it may list nothing.
	for _, pair := range []facts.KeyPair{apiserver.ClientPair(v.facts()), {}} {
		rows := func(subject, row, path, pages string) []query {
			return []query{about(objects.Kind, subject, address, row, path, pages, pair.Cert, pair.Key)}
		}
		const leases = "/apis/coordination.k8s.io/v1/namespaces/"
		lanes := [][]query{
			rows(objects.Nodes, "node", "/api/v1/nodes?", maxPages),
			rows(objects.NodeLeases, "lease", leases+"kube-node-lease/leases?", maxPages),
			rows(objects.SystemLeases, "lease", leases+"kube-system/leases?", maxPages),
		}
		for _, namespace := range systemNamespaces {
			// A pod that was evicted stays beside the one that has replaced it.
			lanes = append(lanes, rows("pods "+namespace, "pod", "/api/v1/namespaces/"+namespace+"/pods"+where("status.phase!=Failed,status.phase!=Succeeded"), maxPages))
		}
		v.askApart(ctx, lanes...)
		h := v.facts()
		if v.clusterTold = objects.Told(h); v.clusterTold {
			v.askApart(ctx, closerQuestions(objects.From(h), rows)...)
		}
		if v.clusterTold || pair.Cert == "" {
			return
		}
	}
}

func where(selector string) string { return "?fieldSelector=" + url.QueryEscape(selector) }

// closerQuestions asks for no event of a user's pod, since those hold what its probes printed.
func closerQuestions(told *objects.Objects, rows func(subject, row, path, pages string) []query) (lanes [][]query) {
	unready := list.Where(told.Nodes, func(n *objects.Node) bool { return !n.Ready() })
	if len(told.Nodes) <= smallCluster {
		lanes, unready = append(lanes, rows("conditions", "condition", "/api/v1/nodes?", "1")), nil
	}
	for _, n := range unready[:min(len(unready), maxDescribed)] {
		lanes = append(lanes, rows("conditions "+n.Name, "condition", "/api/v1/nodes"+where("metadata.name="+n.Name), "1"))
	}
	pods := list.Where(told.Pods, func(pod objects.Pod) bool { return pod.IsInstallers() && pod.Unready() })
	for _, pod := range pods[:min(len(pods), maxDescribed)] {
		lanes = append(lanes, rows("events "+pod.Name, "event", "/api/v1/namespaces/"+pod.Namespace+"/events"+where("type=Warning,involvedObject.name="+pod.Name), "1"))
	}
	return lanes
}
