package lab

import (
	"fmt"
	"slices"
)

// OnDocker is the inventory that goes with InstallKubernetesOnDocker, less its hosts and roles.
var OnDocker = Inventory{KubernetesVersion: "v1.23.6", ContainerManager: "docker"}

// DockershimSocket is where a kubelet before 1.24 serves the CRI on Docker's behalf.
const DockershimSocket = "/var/run/dockershim.sock"

const dockerForKubelet = `{
  "exec-opts": ["native.cgroupdriver=systemd"],
  "storage-driver": "overlay2",
  "oom-score-adjust": 0,
  "default-runtime": "lab",
  "runtimes": {"lab": {"path": "/usr/local/sbin/lab-runc"}}
}
`

// Docker has no setting that keeps a container from being shielded from the machine's OOM killer.
const unshieldedRunc = `#!/bin/sh
for word; do
	[ "$previous" = --bundle ] && sed -i -E 's/"oomScoreAdj":-[0-9]+/"oomScoreAdj":0/' "$word/config.json"
	previous=$word
done
exec /usr/sbin/runc "$@"
`

// Unlike containerd, this kubelet asks a network plugin for its versions before the node is Ready.
const pluginVersions = `#!/bin/sh
echo '{"cniVersion": "0.3.1", "supportedVersions": ["0.3.1"]}'
`

// InstallKubernetesOnDocker is InstallKubernetes for what KubeKey 3 installs by default:
// Kubernetes 1.23 on Docker, with no crictl, and an external etcd that is installed first.
func (h *Host) InstallKubernetesOnDocker(options ...Kubernetes) {
	h.lab.t.Helper()
	h.lab.need("kubernetes-1.23", "images-1.23", "images")
	h.lab.weighKubernetes()
	h.kubernetes = optional(options)
	h.configureOS()
	h.InstallDocker()
	h.install([]file{
		{"/etc/docker/daemon.json", dockerForKubelet, 0o644},
		{"/usr/local/sbin/lab-runc", unshieldedRunc, 0o755},
		{"/opt/cni/bin/bridge", pluginVersions, 0o755},
	}, "systemctl restart docker")
	h.installKubelet("kubernetes-1.23")
	h.LoadDockerImages(h.kubernetes.Images)
}

// LoadDockerImages is LoadImages for InstallKubernetesOnDocker.
func (h *Host) LoadDockerImages(which ...Images) {
	h.lab.t.Helper()
	h.kubernetes.Images = optional(which)
	if h.kubernetes.Images == AllImages {
		h.Sh("docker load -qi /opt/lab/images/pause.tar; docker tag " + sandboxImage + " kubesphere/pause:3.6; docker rmi " + sandboxImage)
	}
	if slices.Contains(h.lab.intended().ControlPlane, h) {
		if h.kubernetes.Images != NoImages {
			h.Sh("for archive in /opt/lab/images-1.23/*.tar; do docker load -qi $archive; done")
		}
		h.WriteFile(KubeadmConfig, h.kubeadmConfigOnDocker(), 0o644)
	}
}

func (h *Host) kubeadmConfigOnDocker() string {
	return fmt.Sprintf(`apiVersion: kubeadm.k8s.io/v1beta2
kind: ClusterConfiguration
%s  timeoutForControlPlane: %s
---
apiVersion: kubeadm.k8s.io/v1beta2
kind: InitConfiguration
localAPIEndpoint:
  advertiseAddress: %s
  bindPort: 6443
---
%s`, h.clusterSettings("kubesphere", OnDocker.KubernetesVersion), h.controlPlaneWait(), h.internalAddress(), kubeletSettings)
}
