//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

// onDocker boots hosts that are ready for kubeadm 1.23. node1 is etcd and the control plane.
func onDocker(t *testing.T, hosts int, options ...lab.Kubernetes) *lab.Lab {
	t.Helper()
	l := boot(t, hosts)
	inventory := lab.OnDocker
	inventory.Etcd, inventory.ControlPlane = l.Nodes(1), l.Nodes(1)
	l.KubeKey(inventory)
	l.InstallEtcd(lab.Etcd{Version: "3.4", RealTiming: true})
	l.All().Each(func(h *lab.Host) { h.InstallKubernetesOnDocker(options...) })
	return l
}

// The start of failure A, but a kubeadm before 1.26 leaves an external etcd alone.
func TestDockershimInstall(t *testing.T) {
	l := onDocker(t, 2, lab.Kubernetes{Images: lab.NoImages})
	first, worker := l.Node(1), l.Node(2)
	inTurn(t, "before kubeadm", func(t *testing.T) { expect(t, l) })

	inTurn(t, "reset", func(t *testing.T) {
		if output, err := first.KubeadmInit(); err == nil {
			t.Fatalf("with no images, kubeadm init says:\n%s", output)
		}
		first.KubeadmReset("--cri-socket=" + lab.DockershimSocket)
		expect(t, l, "image.pull-failed@node1").shows("kubesphere/kube-apiserver:v1.23.6", "kubesphere/pause:3.6")
	})

	inTurn(t, "sound", func(t *testing.T) {
		l.All().Each(func(h *lab.Host) { h.LoadDockerImages() })
		mustInit(t, first)
		mustJoin(t, worker, first, false)
		first.WaitFor("node2 to register", "kubectl get node node2")
		first.Kubectl("wait", "--for=condition=Ready", "--timeout=90s", "node/node1", "node/node2")
		expect(t, l).shows(nothingUnknown)
	})

	inTurn(t, "cleanup", func(t *testing.T) {
		l.All().Sh("docker run -d --name own --network none kubesphere/pause:3.6")
		cleanup(t, l, cleanupToken(t, l, "holds Kubernetes objects")...)
		l.All().Sh(allClear + `test "$(docker ps --format '{{.Names}}')" = own; test -z "$(docker ps -aq -f name=k8s_)"`)
		nothingToClean(t, l)
	})
}

func TestDockershimControlPlaneDidNotComeUp(t *testing.T) {
	l := onDocker(t, 1)
	h := l.Node(1)
	mustInit(t, h)
	const exited, dead, dockerFile = "Failed with result", "> apiserver.down", "/etc/docker/daemon.json"
	h.Sh("cp " + dockerFile + " " + kubeletFile + " /root/")

	for _, c := range []struct {
		name, fault, kubeletSays string
		want                     []string
		// lift takes away a fault that doctor only advises on. The others it must repair.
		lift string
	}{
		{
			name: "cgroup drivers differ", fault: "sed -i /exec-opts/d " + dockerFile + "; systemctl restart docker", kubeletSays: exited,
			want: []string{"runtime.cgroup-driver@node1", "> kubelet.down", dead}, lift: "cp /root/daemon.json " + dockerFile + "; systemctl restart docker",
		},
		{
			name: "Docker is stopped", fault: "systemctl -q disable --now docker.socket docker", kubeletSays: exited,
			want: []string{"runtime.down@node1", "> kubelet.down", dead},
		},
		{
			name: "sandbox image is gone", fault: "docker tag kubesphere/pause:3.6 kept; docker rmi kubesphere/pause:3.6", kubeletSays: "CreatePodSandbox",
			want: []string{"image.sandbox@node1", dead}, lift: "docker tag kept kubesphere/pause:3.6",
		},
		{
			name: "API server image is gone", fault: "docker rmi kubesphere/kube-apiserver:v1.23.6", kubeletSays: "ErrImagePull",
			want: []string{"image.pull-failed@node1", dead}, lift: "docker load -qi /opt/lab/images-1.23/kube-apiserver.tar",
		},
		{
			name: "removed flag", fault: `sed -i 's/ARGS="/&--allow-privileged=true /' /var/lib/kubelet/kubeadm-flags.env`, kubeletSays: exited,
			want: []string{"kubelet.unknown-flag@node1", dead},
		},
		{
			name: "kubelet config is not YAML", fault: "echo 'maxPods: [' >>" + kubeletFile, kubeletSays: exited,
			want: []string{"kubelet.bad-config@node1", dead}, lift: "cp /root/config.yaml " + kubeletFile,
		},
	} {
		inTurn(t, c.name, func(t *testing.T) {
			h.Sh("systemctl stop kubelet; docker ps -aq | xargs -r docker rm -f")
			h.Sh(c.fault)
			waitSaid(h, "systemctl start kubelet", "kubelet", c.kubeletSays)
			expect(t, l, c.want...)
			if c.lift != "" {
				h.Sh(c.lift)
				return
			}
			applied(t, l, 0, "fix")
			h.Kubectl("get", "node", "node1")
		})
	}
}
