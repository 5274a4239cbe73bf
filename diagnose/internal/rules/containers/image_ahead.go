package containers

import (
	"path"
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/list"
)

// clusterComponents are the images that installers pull before they run kubeadm.
var clusterComponents = []string{
	"pause", "etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy", "coredns", "k8s-dns-node-cache", "kube-vip",
	"cni", "node", "kube-controllers", "pod2daemon-flexvol", "flannel", "flannel-cni-plugin", "cilium", "operator-generic", "kube-ovn",
}

// IsClusterImage tells an installer's pull from a user's own.
func IsClusterImage(c *facts.Cluster, image string) bool {
	component := node.ComponentOf(image)
	if component == "haproxy" {
		return c.Endpoint.Balancer == component
	}
	// Docker Hub's own "node" is Node.js, not Calico.
	return slices.Contains(clusterComponents, component) && !strings.HasPrefix(node.FullImageName(image), "docker.io/library/")
}

// oldestStop spans a long weekend. Nothing else ties a pull to the install that has failed.
const oldestStop = 4 * 24 * time.Hour

// pullsAhead returns the failed pulls at which an installer has stopped, before kubeadm could run on the host.
func pullsAhead(c *facts.Cluster, r *node.Runtime, failures []node.PullFailure) []node.PullFailure {
	h := r.Node.Host
	if !r.ForKubelet || h.KubeadmTried() {
		return nil
	}
	return list.Where(failures, func(f node.PullFailure) bool {
		wentOn := slices.ContainsFunc(c.Hosts, func(other *facts.Host) bool {
			return other.Path(facts.EtcdEnvFile).Modified.After(f.Time) || other.Path(facts.KubeadmConfigFile).Modified.After(f.Time)
		})
		if wentOn || h.Now().Sub(f.Time) > oldestStop || f.Source == h.Journal(facts.KubeletUnit).Source {
			return false
		}
		fromOwnRegistry := c.Kubernetes.Registry != "" && strings.HasPrefix(f.Image, c.Kubernetes.Registry)
		return (h.Prepared() || fromOwnRegistry) && (IsClusterImage(c, f.Image) || f.Image == "" && r.Name == node.Docker)
	})
}

// hasFromAnyRegistry reports whether the runtime has an image of that name and tag.
func hasFromAnyRegistry(r *node.Runtime, image string) bool {
	return image != "" && slices.ContainsFunc(r.Images(), func(present string) bool { return path.Base(present) == path.Base(image) })
}

func hasComponent(r *node.Runtime, component string) bool {
	return slices.ContainsFunc(r.Images(), func(present string) bool { return node.ComponentOf(present) == component })
}

// noteNeedlessPull is for a host that has the very image at whose pull KubeKey stopped.
func noteNeedlessPull(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
	failures := pullsAhead(c, r, r.PullFailures())
	if !c.Profile.PullsAlways || len(failures) == 0 {
		return
	}
	s := shortage{runtime: r, failure: failures[len(failures)-1]}
	if image := s.failure.Image; hasFromAnyRegistry(r, image) && !r.Lacks(image) && !s.mayBeFixed(c) {
		quotePull(ns.On(s.host()).As(pulledAgain).Warning().Likely().Breaking(), s).Explain(whyPullFailed(s)).Saw(s.host(), image, msgIsOnHost)
	}
}
