package diagnose

import (
	"slices"
	"strings"
	"time"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/leftovers"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
)

const (
	// installTime is ample for an installer to get from a node's first start to its network plugin.
	installTime = 15 * time.Minute
	// rolloutTime is ample for a plugin that other nodes have to reach one more.
	rolloutTime = 3 * time.Minute
)

var _ = register(rule{
	cause:   cause.NetCNINotReady,
	follows: []link{onSameHost(cause.ImagePullFailed), onSameHost(cause.PodsStart), onSameHost(cause.ContainerRuntime)},
	late:    true,
	check: func(c *facts.Cluster, ns *notes) {
		// Without a usable API server, the installer has had no chance to apply the plugin.
		if !apiserver.AnyAnswers(c) || ns.found(nil, cause.APIAccess, cause.EtcdService) {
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
				ns.on(h).likely().saw(h, leftovers.CNIConfigDir, text.Of("holds no network configuration", "其中没有网络配置")).quote(h, self.Kubelet.Log.Source, line.Gist())
			}
		}
	},
})

// noteUnloadedNetwork is for a node whose plugin has written its settings, and whose runtime has had time to read them.
func noteUnloadedNetwork(ns *notes, node *node.Node, complaint component.Line) {
	h, r := node.Host, node.Runtime()
	if !h.Exists(leftovers.CNIConfigDir) || editedSince(h, complaint.Time.Add(-10*time.Second), append([]string{leftovers.CNIConfigDir}, node.CNIConfigs...)) {
		return
	}
	n := ns.on(h).quote(h, leftovers.CNIConfigDir, commas(node.CNIConfigs)).quote(h, node.Kubelet.Log.Source, complaint.Gist())
	if r == nil {
		return
	}
	if n.quote(h, "crictl info", r.CNIStatus()); strings.Contains(r.CNIStatus(), "no network config found in "+leftovers.CNIConfigDir) {
		n.repair(propose.ReloadNetworkPlugin{Host: h.Name}).advise(text.Of("The settings are there and containerd has not noticed them: restart containerd.", "配置已经存在，只是 containerd 没有发现：请重启 containerd。"))
	}
}
