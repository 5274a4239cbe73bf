package containers

import (
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/leftovers"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/internal/propose"
)

const (
	// installTime is ample for an installer to get from a node's first start to its network plugin.
	installTime = 15 * time.Minute
	// rolloutTime is ample for a plugin that other nodes have to reach one more.
	rolloutTime = 3 * time.Minute
)

var _ = rule.Register(rule.Rule{
	Cause:   cause.NetCNINotReady,
	Follows: []rule.Need{rule.OnSameHost(cause.ImagePullFailed), rule.OnSameHost(cause.PodsStart), rule.OnSameHost(cause.ContainerRuntime)},
	Late:    true,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		// Without a usable API server, the installer has had no chance to apply the plugin.
		if !apiserver.AnyAnswers(c) || ns.Found(nil, cause.APIAccess, cause.EtcdService) {
			return
		}
		elsewhere := slices.ContainsFunc(c.Hosts, func(h *facts.Host) bool { return len(node.Of(h).CNIConfigs) > 0 })
		for _, h := range list.Where(c.Examined(), (*facts.Host).Joined) {
			self := node.Of(h)
			line, said := self.NetworkComplaint()
			joined, changed := h.Path(facts.KubeletKubeconfig).Modified, h.Path(leftovers.CNIConfigDir).Modified
			if !said || !h.Knows(node.KindNode) || !self.Kubelet.Up() {
				continue
			}
			if len(self.CNIConfigs) > 0 {
				noteUnloadedNetwork(ns, self, line)
				continue
			}
			age, emptied := h.Now().Sub(joined), changed.After(joined) && line.Time.After(changed)
			if emptied || age > installTime || elsewhere && age > rolloutTime {
				ns.On(h).Likely().Saw(h, leftovers.CNIConfigDir, msgNoNetworkConfig).Quote(h, self.Kubelet.Log.Source, line.Gist())
			}
		}
	},
})

// noteUnloadedNetwork is for a node whose plugin has written its settings, and whose runtime has had time to read them.
func noteUnloadedNetwork(ns *rule.Notes, node *node.Node, complaint component.Line) {
	h, r := node.Host, node.Runtime()
	if !h.Exists(leftovers.CNIConfigDir) || facts.EditedSince(h, complaint.Time.Add(-10*time.Second), append([]string{leftovers.CNIConfigDir}, node.CNIConfigs...)) {
		return
	}
	n := ns.On(h).Quote(h, leftovers.CNIConfigDir, rule.Commas(node.CNIConfigs)).Quote(h, node.Kubelet.Log.Source, complaint.Gist())
	if r == nil {
		return
	}
	if n.Quote(h, "crictl info", r.CNIStatus()); strings.Contains(r.CNIStatus(), "no network config found in "+leftovers.CNIConfigDir) {
		n.Repair(propose.ReloadNetworkPlugin{Host: h.Name}).Advise(msgRestartContainerd)
	}
}
