package controlplane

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
	Cause: cause.JoinTokenInvalid,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		servers := apiserver.Hosts(c)
		published := list.Where(servers, func(h *facts.Host) bool { return h.ClusterInfo().Published == facts.Yes })
		if len(published) == 0 {
			return
		}
		server := published[0]
		signed := server.ClusterInfo().SignedIDs
		nobodySigns := len(servers) == len(list.Where(c.With(rule.ControlPlaneRole), func(h *facts.Host) bool { return !h.Examined() || h.Exists(facts.APIServerManifest) })) &&
			list.Every(servers, func(h *facts.Host) bool { return apiserver.RunsControllerManager(h) == facts.No })
		for _, h := range c.Examined(rule.NodeRoles...) {
			if !h.Knows(apiserver.KindKubeconfigs) || h.Path(facts.KubeletKubeconfig).Exists != facts.No || h.ProgramPath("kubeadm") == "" {
				continue
			}
			withToken := list.Where(apiserver.Kubeconfigs(h), func(k apiserver.ClientConfig) bool { return k.TokenID != "" && len(k.Servers) > 0 && !k.IsUsersCopy() })
			switch {
			case slices.ContainsFunc(withToken, func(k apiserver.ClientConfig) bool { return slices.Contains(signed, k.TokenID) }):
			case nobodySigns && (len(withToken) > 0 || len(signed) == 0):
				n := ns.On(servers...).As(tokenUnsigned).Likely().Saw(server, "kube-controller-manager", text.Of("does not run", "未运行"))
				n.Needs = append(n.Needs, rule.OnSameHost(cause.ContainerRuntime), rule.OnSameHost(cause.KubeletRuns), rule.OnSameHost(cause.PodsStart))
			case len(withToken) > 0:
				ns.On(h).Saw(h, withToken[0].File, text.Of("holds a token that the cluster has not signed for", "其中的令牌没有得到集群的签名")).
					Saw(server, "kube-public/cluster-info", text.Of("valid tokens: %d", "有效令牌数：%d", len(signed)))
			case len(signed) == 0:
				// A token on a command line leaves no trace, and neither does a join that nobody has tried.
				ns.On(h).Warning().Likely().Saw(h, facts.KubeletKubeconfig, text.Of("does not exist: the host has not joined", "不存在：该主机尚未加入集群")).
					Saw(server, "kube-public/cluster-info", text.Of("valid tokens: %d", "有效令牌数：%d", 0))
			}
		}
	},
})

var tokenUnsigned = cause.Wording{
	Explanation: text.Of("A token works only once the controller manager has signed for it, and none runs. A new token will not help.", "令牌要经 controller manager 签名后才能使用，而它没有在运行。生成新令牌也没有用。"),
	Advice: text.Of("Find out why it is down: crictl logs $(crictl ps -a -q --name kube-controller-manager | head -n 1)",
		"请查明它没有运行的原因：crictl logs $(crictl ps -a -q --name kube-controller-manager | head -n 1)"),
}
