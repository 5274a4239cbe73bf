package probes

import (
	"context"
	"net/url"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/objects"
	"doctor/internal/list"
)

const (
	// maxPages allows 20,000 objects of a kind: four system pods on each of the most hosts that a file may have.
	maxPages = "40"
	// maxDescribedNodes bounds the nodes whose conditions are read. The others are likely to tell the same.
	maxDescribedNodes = 8
)

// pluginNamespaces are where network plugins run, other than kube-system.
var pluginNamespaces = []string{"kube-flannel", "calico-system", "tigera-operator"}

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
		v.askApart(ctx,
			rows(objects.Nodes, "node", "/api/v1/nodes?", maxPages),
			rows(objects.NodeLeases, "lease", leases+"kube-node-lease/leases?", maxPages),
			rows(objects.SystemLeases, "lease", leases+"kube-system/leases?", maxPages),
			rows(objects.SystemPods, "pod", "/api/v1/namespaces/kube-system/pods?", maxPages))
		h := v.facts()
		if v.clusterTold = objects.Told(h); v.clusterTold {
			v.askApart(ctx, closerQuestions(objects.From(h), rows)...)
		}
		if v.clusterTold || pair.Cert == "" {
			return
		}
	}
}

// closerQuestions are for a cluster in which something is not ready.
func closerQuestions(told *objects.Objects, rows func(subject, row, path, pages string) []query) (lanes [][]query) {
	unready := list.Where(told.Nodes, func(n *objects.Node) bool { return !n.Ready() })
	for _, n := range unready[:min(len(unready), maxDescribedNodes)] {
		lanes = append(lanes, rows("conditions "+n.Name, "condition", "/api/v1/nodes?fieldSelector="+url.QueryEscape("metadata.name="+n.Name), "1"))
	}
	if len(unready) > 0 {
		for _, namespace := range pluginNamespaces {
			lanes = append(lanes, rows("pods "+namespace, "pod", "/api/v1/namespaces/"+namespace+"/pods?", maxPages))
		}
	}
	if slices.ContainsFunc(told.Pods, func(pod objects.Pod) bool { return pod.IsInstallers() && pod.Stuck() }) {
		lanes = append(lanes, rows("events kube-system", "event", "/api/v1/namespaces/kube-system/events?fieldSelector=type%3DWarning", "1"))
	}
	return lanes
}
