// Package cluster holds the rules that compare the cluster's own view with the hosts and the inventory.
package cluster

import (
	"cmp"
	"strings"

	"doctor/diagnose/internal/proof"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/facts/objects"
	"doctor/internal/list"
	"doctor/internal/signature"
)

const otherNode signature.Phrases = "is not allowed to modify node|only its own Node object|can only access node lease with the same name|can only access CSINode with the same name"

var _ = rule.Register(rule.Rule{
	Cause:  nodeRenamed,
	Says:   otherNode,
	Breaks: []cause.Effect{cause.APIAccess},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range list.Where(rule.ExaminedNodes(c), (*facts.Host).Joined) {
			k := node.Of(h).Kubelet
			given, certified := k.Flags["hostname-override"], objects.CertifiedName(h)
			name := strings.ToLower(cmp.Or(given.Value, h.Identity.Hostname))
			// A cloud's provider names the node itself.
			if name == "" || certified == "" || name == certified || k.Flags.Value("cloud-provider") != "" || len(k.Flags) == 0 {
				continue
			}
			_, refused := k.Log.Current.Saying(otherNode)
			n := ns.On(h).WarningIf(!refused && proof.Worst(proof.Of(c).Node(h)) < proof.Starting).Explain(msgBothNames.With(name, certified))
			if n.Setting(h, given); given.Value == "" {
				n.Quote(h, "hostname", h.Identity.Hostname)
			}
			n.Saw(h, facts.KubeletClientCert, msgCertifiedFor.With(certified)).Logged(h, k.Log.Source, k.Log.Current, otherNode)
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause: nodeUnlisted,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		told := objects.Of(c)
		if told == nil {
			return
		}
		listed := map[*objects.Node]bool{}
		for _, h := range c.Hosts {
			listed[told.NodeOf(h)] = true
		}
		for _, n := range list.Where(told.Nodes, func(n *objects.Node) bool { return !listed[n] }) {
			note := ns.On(told.Host).Quote(told.Host, "kubectl get nodes", n.Row()+"  "+n.Address)
			if n.Ready() {
				note.Info()
			} else {
				note.As(unlistedAndDown)
			}
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause:   podFailing,
	Follows: []rule.Need{rule.OnSameHost(cause.ContainerRuntime), rule.OnSameHost(cause.KubeletRuns), rule.OnSameHost(cause.PodsStart), rule.OnSameHost(cause.ImagePullFailed), rule.Anywhere(cause.APIAccess)},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		told := objects.Of(c)
		if told == nil {
			return
		}
		hosts, ready := map[string]*facts.Host{}, map[string]bool{}
		for _, h := range c.Hosts {
			if n := told.NodeOf(h); n != nil {
				hosts[n.Name], ready[n.Name] = h, n.Ready()
			}
		}
		for _, pod := range list.Where(told.Pods, objects.Pod.IsInstallers) {
			// On a node that is not ready, a pod that waits is no fault of its own.
			overdue := pod.Unready() && !pod.OnItsWay() && (ready[pod.Node] || !pod.Scheduled())
			if !pod.Stuck() && !overdue {
				continue
			}
			n := ns.On(cmp.Or(hosts[pod.Node], told.Host)).Quote(nil, "kubectl get pods -n "+pod.Namespace, pod.String()).Quote(nil, "kubectl get events", pod.Warning)
			if !pod.Scheduled() {
				n.As(unscheduled).Warning()
			} else if pod.IsNetworkPlugin() {
				n.Breaking(cause.PodNetwork)
			}
		}
	},
})
