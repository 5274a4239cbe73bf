package facts

import (
	"regexp"
	"slices"
	"strings"

	"doctor/internal/component"
	"doctor/inventory"
)

// Files that show how far an install has come.
const (
	HostsFile         = "/etc/hosts"
	KubeletConfigFile = "/var/lib/kubelet/config.yaml"
	KubeletFlagsFile  = "/var/lib/kubelet/kubeadm-flags.env"
	// KubeletClientCert is the certificate that the kubelet rotates.
	KubeletClientCert = "/var/lib/kubelet/pki/kubelet-client-current.pem"
)

// KubeletUnit is the kubelet's service.
const KubeletUnit = "kubelet.service"

// installerMarks are what the installers write into /etc/hosts.
var installerMarks = []string{"# kubekey hosts BEGIN", "# Ansible inventory hosts BEGIN", "sealos.hub"}

// Prepared reports whether the installer has been at work on the host. Until
// then, nothing that it sets up by itself is a fault.
func (h *Host) Prepared() bool {
	marked := slices.ContainsFunc(installerMarks, func(mark string) bool { return strings.Contains(h.File(HostsFile), mark) })
	return marked || slices.ContainsFunc(h.Profile.Hosts.Marks, h.Exists) || h.Etcd.Startable() || h.KubeletInUse() || h.Exists(KubeadmConfigFile)
}

// KubeletInUse reports whether someone has enabled or started the kubelet. A machine image may bring one that nobody has.
func (h *Host) KubeletInUse() bool {
	return h.Unit(KubeletUnit).Exists() && !h.Unit(KubeletUnit).Dormant() || h.KubeadmTried()
}

// KubeletConfigured reports whether kubeadm init or join has given the kubelet its
// configuration, and no reset has taken it away. Before that, a kubelet that keeps restarting is normal.
func (h *Host) KubeletConfigured() bool {
	return h.Exists(KubeletConfigFile) || h.Exists(KubeletKubeconfig)
}

// loggedAtWork is the head of a line from a kubelet that has got past its configuration.
// The file's name alone would not do: 1.20 prints its stack when it exits, and kubelet.go is in that.
var loggedAtWork = regexp.MustCompile(`(kubelet|kubelet_node_status|pod_workers|reflector)\.go:\d+[]"]`)

// KubeadmTried reports whether kubeadm init or join has got past its checks on the
// host. After a reset only the kubelet's log still shows it, and after a cleanup that log is history.
func (h *Host) KubeadmTried() bool {
	if h.KubeletConfigured() || h.Exists(APIServerManifest) {
		return true
	}
	if h.Unit(KubeletUnit).Dormant() && h.Path(KubeadmConfigFile).Exists == No {
		return false
	}
	log := h.Journal(KubeletUnit)
	// systemd says "Started kubelet" too, of one that exits at once for want of a configuration.
	ran := func(l component.Line) bool {
		return !l.Manager && (l.Has("Started kubelet") || loggedAtWork.MatchString(l.Text))
	}
	return slices.ContainsFunc(log.Ended, ran) || slices.ContainsFunc(log.Current, ran)
}

// KubeadmTried reports whether it has been on any host.
func (c *Cluster) KubeadmTried() bool { return slices.ContainsFunc(c.Hosts, (*Host).KubeadmTried) }

// Joined reports whether the API server has ever accepted the host's kubelet.
func (h *Host) Joined() bool {
	if !h.Exists(KubeletKubeconfig) || !h.Exists(KubeletClientCert) {
		return false
	}
	// On the first host the kubelet starts by storing the certificate that kubeadm init gave it, which proves nothing.
	given, stored := h.Certificate(KubeletKubeconfig+"#client-certificate-data"), h.Certificate(KubeletClientCert)
	return given == nil || stored == nil || given.Fingerprint != stored.Fingerprint || h.ClusterInfo().Published == Yes
}

// RunsContainers reports whether the host needs a container runtime.
func (h *Host) RunsContainers() bool {
	return h.IsNode() || h.Has(inventory.RoleEtcd) && component.KindOf(h.Cluster.Etcd.Deployment).NeedsDocker
}
