package diagnose

import (
	"slices"
	"time"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/text"
)

var _ = register(rule{
	cause: cause.LeftoverKubernetesState,
	check: func(c *facts.Cluster, ns *notes) {
		if controlPlane := c.With(controlPlaneRole); len(controlPlane) > 0 && unfinishedInit(c, controlPlane[0]) {
			noteUnfinishedInit(c, ns, controlPlane[0])
		}
		servers := list.Where(apiserver.Hosts(c), func(h *facts.Host) bool { return h.Certificate(apiserver.ServingPair(h).CA) != nil })
		for _, h := range c.Examined(nodeRoles...) {
			for _, file := range []string{facts.KubeletKubeconfig, facts.AdminKubeconfig} {
				client := h.Certificate(apiserver.Kubeconfig(h, file).Client)
				if client != nil && len(servers) > 0 && list.Every(servers, func(server *facts.Host) bool {
					return server.Trusts(apiserver.ServingPair(server).CA, client) == facts.No
				}) &&
					(slices.Contains(servers, h) || !h.Exists(facts.APIServerManifest)) {
					ns.on(h).as(fromAnotherCluster).breaking(cause.APIAccess).saw(h, file, text.Of("holds a certificate that the cluster's CA has not signed", "其中的证书不是集群 CA 签发的"))
				}
			}
		}
	},
})

var fromAnotherCluster = cause.Wording{
	Title:       text.Of("A host still has the files of another cluster", "主机上还留着另一个集群的文件"),
	Explanation: text.Of("They come from another CA, so this cluster rejects them, and kubeadm refuses to write over them.", "它们来自另一个 CA，所以本集群不接受它们，kubeadm 也拒绝覆盖它们。"),
	Advice: text.Of("If the other cluster is unwanted, run doctor cleanup --limit with this host, and add it again. On a control plane that works, only issue the file anew: move it aside and run kubeadm init phase kubeconfig.",
		"如果不再需要另一个集群，请用 doctor cleanup --limit 清理这台主机，再重新添加它。如果是仍在工作的控制平面，只需重新生成该文件：把它移走后执行 kubeadm init phase kubeconfig。"),
}

// unfinishedInit reports whether kubeadm init has begun on the host, and nothing shows that it ever ended.
// A cluster that once worked is never a leftover, however broken it is now.
func unfinishedInit(c *facts.Cluster, h *facts.Host) bool {
	if !h.Knows(apiserver.KindKubeconfigs) || h.Path(facts.KubeletClientCert).Exists == facts.Unknown || !h.KubeletConfigured() && !h.Exists(facts.AdminKubeconfig) {
		return false
	}
	// The last step of kubeadm init points kubelet.conf at the certificate that the kubelet rotates.
	finalised := func(node *facts.Host) bool {
		k := apiserver.Kubeconfig(node, facts.KubeletKubeconfig)
		return k.Client != "" && !k.EmbedsClient()
	}
	// Before 1.17 it did not, so a cluster of that age that is down now would look the same.
	const longestAttempt = 30 * 24 * time.Hour
	if ca := h.Certificate(apiserver.ServingPair(h).CA); ca != nil && c.Taken.Sub(ca.NotBefore) > longestAttempt && h.Etcd.Data.HasObjects != facts.No && apiserver.Answers(h) != facts.Yes {
		return false
	}
	published := h.ClusterInfo().Published
	if published == facts.Yes || finalised(h) || h.Joined() && published != facts.No || published == facts.Unknown && apiserver.Answers(h) == facts.Yes {
		return false
	}
	return !slices.ContainsFunc(c.Hosts, func(other *facts.Host) bool {
		return other != h && (other.Joined() || apiserver.Answers(other) == facts.Yes)
	})
}

var blocksNextInit = cause.Wording{
	Explanation: text.Of("The next kubeadm init will refuse to start because of them (FileAvailable, Port in use). Whatever stopped the first attempt is a fault of its own.",
		"下一次 kubeadm init 会因为它们而拒绝开始（FileAvailable、端口被占用）。导致第一次失败的原因是另一个独立的问题。"),
}

func noteUnfinishedInit(c *facts.Cluster, ns *notes, h *facts.Host) {
	proof := list.Where(c.Profile.ProofOfInit, func(name string) bool { return h.Exists(name) || h.Unit(name).Exists() })
	n := ns.on(h).likely()
	if len(proof) > 0 {
		n.saw(h, proof[0], text.Of("exists, so the installer skips kubeadm init", "已存在，所以安装工具会跳过 kubeadm init"))
	} else {
		left := list.Where([]string{facts.APIServerManifest, facts.AdminKubeconfig, facts.KubeletKubeconfig, facts.KubeletConfigFile}, h.Exists)
		n.as(blocksNextInit).warning().saw(h, left[0], text.Of("exists", "已存在"))
	}
	switch {
	case h.Path(facts.APIServerManifest).Exists == facts.No:
		n.breaking(cause.KubeletRuns).saw(h, facts.APIServerManifest, text.Of("does not exist, so no API server will ever answer", "不存在，所以不会有 API server 响应"))
	case h.ClusterInfo().Published == facts.No:
		n.saw(h, "kube-public/cluster-info", text.Of("is not published, which kubeadm init does near its end", "尚未发布，而这是 kubeadm init 临近结束时的步骤"))
	default:
		n.saw(h, "kubelet", text.Of("has never been given a certificate by an API server", "从未从 API server 获得过证书"))
	}
}
