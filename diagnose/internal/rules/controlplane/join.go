package controlplane

import (
	"slices"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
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
				n := ns.On(servers...).As(tokenUnsigned).Likely().Saw(server, "kube-controller-manager", msgNotRunning)
				n.Needs = append(n.Needs, rule.OnSameHost(cause.ContainerRuntime), rule.OnSameHost(cause.KubeletRuns), rule.OnSameHost(cause.PodsStart))
			case len(withToken) > 0:
				ns.On(h).Saw(h, withToken[0].File, msgUnsignedToken).
					Saw(server, "kube-public/cluster-info", msgValidTokens.With(len(signed)))
			case len(signed) == 0:
				// A token on a command line leaves no trace, and neither does a join that nobody has tried.
				ns.On(h).Warning().Likely().Saw(h, facts.KubeletKubeconfig, msgNotJoined).
					Saw(server, "kube-public/cluster-info", msgValidTokens.With(0))
			}
		}
	},
})
