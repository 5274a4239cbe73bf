package diagnose

import (
	"time"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/list"
)

// survivalAge is longer than a program takes to find that it cannot run on the host.
const survivalAge = 10 * time.Second

func survives(h *facts.Host, program string) bool {
	p := h.Process(program)
	return p != nil && p.Age > survivalAge
}

// nodeServes reports whether the host demonstrably does its job in the cluster, so that a flaw is only a risk.
func nodeServes(h *facts.Host) bool {
	return h.Joined() && h.Process("kubelet") != nil && (!h.Has(controlPlaneRole) || h.Process("kube-apiserver") != nil)
}

// awaitsKubeadm reports whether the installer has done all that it does to a node before kubeadm runs.
func awaitsKubeadm(h *facts.Host) bool {
	return h.IsNode() && h.ProgramPath("kubeadm") != "" && h.KubeletInUse()
}

// kubeletRefusal returns the line that points to the cause, from the last run of a kubelet that is down.
func kubeletRefusal(h *facts.Host, c *cause.Cause) (component.Line, bool) {
	return node.Of(h).Kubelet.LastWords().Blaming(c)
}

// kubeletSaid quotes the kubelet's refusal, if it made one.
func (n *note) kubeletSaid(h *facts.Host, line component.Line) *note {
	return n.quote(h, "journalctl -u kubelet", line.Text)
}

func examinedNodes(c *facts.Cluster) []*facts.Host {
	return list.Where(c.Examined(), (*facts.Host).IsNode)
}

func runsFor(h *facts.Host, program string, age time.Duration) bool {
	process := h.Process(program)
	return process != nil && process.Age > age
}
