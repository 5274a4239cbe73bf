package proof

import (
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/node"
)

// RuntimeNeeded reports whether the install has come to where it cannot go on without the runtime, or will take it as it is.
func RuntimeNeeded(c *facts.Cluster, r *node.Runtime) bool {
	h, unit := r.Node.Host, r.Daemons[0].Unit
	// kubeadm's checks leave no trace, so a runtime that has been started beside it counts as tried.
	started := unit.Exists() && unit.Active != "inactive" && h.Prepared() && h.ProgramPath("kubeadm") != ""
	kept := h.Profile.KeepsRuntime && r.ForKubelet && r.Name == c.Kubernetes.Runtime && r.Daemons[0].Runs()
	return r.ForEtcd || h.KubeadmTried() || started || kept || h.KubeletInUse() && (r.Node.KubeadmDue() || apiserver.AnyAnswers(c))
}
