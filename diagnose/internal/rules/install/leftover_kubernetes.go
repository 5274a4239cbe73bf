package install

import (
	"slices"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/text"
)

var _ = rule.Register(rule.Rule{
	Cause: cause.LeftoverKubernetesState,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		if controlPlane := c.With(rule.ControlPlaneRole); len(controlPlane) > 0 && rule.UnfinishedInit(c, controlPlane[0]) {
			noteUnfinishedInit(c, ns, controlPlane[0])
		}
		servers := list.Where(apiserver.Hosts(c), func(h *facts.Host) bool { return h.Certificate(apiserver.ServingPair(h).CA) != nil })
		for _, h := range c.Examined(rule.NodeRoles...) {
			for _, file := range []string{facts.KubeletKubeconfig, facts.AdminKubeconfig} {
				client := h.Certificate(apiserver.Kubeconfig(h, file).Client)
				if client != nil && len(servers) > 0 && list.Every(servers, func(server *facts.Host) bool {
					return server.Trusts(apiserver.ServingPair(server).CA, client) == facts.No
				}) &&
					(slices.Contains(servers, h) || !h.Exists(facts.APIServerManifest)) {
					ns.On(h).As(fromAnotherCluster).Breaking(cause.APIAccess).Saw(h, file, text.Of("holds a certificate that the cluster's CA has not signed", "其中的证书不是集群 CA 签发的"))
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

var blocksNextInit = cause.Wording{
	Explanation: text.Of("The next kubeadm init will refuse to start because of them (FileAvailable, Port in use). Whatever stopped the first attempt is a fault of its own.",
		"下一次 kubeadm init 会因为它们而拒绝开始（FileAvailable、端口被占用）。导致第一次失败的原因是另一个独立的问题。"),
}

func noteUnfinishedInit(c *facts.Cluster, ns *rule.Notes, h *facts.Host) {
	proof := list.Where(c.Profile.ProofOfInit, func(name string) bool { return h.Exists(name) || h.Unit(name).Exists() })
	n := ns.On(h).Likely()
	if len(proof) > 0 {
		n.Saw(h, proof[0], text.Of("exists, so the installer skips kubeadm init", "已存在，所以安装工具会跳过 kubeadm init"))
	} else {
		left := list.Where([]string{facts.APIServerManifest, facts.AdminKubeconfig, facts.KubeletKubeconfig, facts.KubeletConfigFile}, h.Exists)
		n.As(blocksNextInit).Warning().Saw(h, left[0], text.Of("exists", "已存在"))
	}
	switch {
	case h.Path(facts.APIServerManifest).Exists == facts.No:
		n.Breaking(cause.KubeletRuns).Saw(h, facts.APIServerManifest, text.Of("does not exist, so no API server will ever answer", "不存在，所以不会有 API server 响应"))
	case h.ClusterInfo().Published == facts.No:
		n.Saw(h, "kube-public/cluster-info", text.Of("is not published, which kubeadm init does near its end", "尚未发布，而这是 kubeadm init 临近结束时的步骤"))
	default:
		n.Saw(h, "kubelet", text.Of("has never been given a certificate by an API server", "从未从 API server 获得过证书"))
	}
}
