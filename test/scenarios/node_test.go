//go:build lab

package scenarios

import (
	"strings"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

const (
	containerdFile = "/etc/containerd/config.toml"
	kubeletFile    = "/var/lib/kubelet/config.yaml"
)

// inTurn runs one of several steps that share a lab, and ends the scenario if it fails.
func inTurn(t *testing.T, name string, step func(t *testing.T)) {
	t.Helper()
	if !t.Run(name, step) {
		t.FailNow()
	}
}

// waitSaid runs a script, and waits until the unit has logged the text since.
func waitSaid(h *lab.Host, script, unit, text string) {
	cursor := h.Sh("journalctl -q -n 0 --show-cursor | sed 's/^-- cursor: //'")
	h.Sh(script)
	h.WaitFor(unit+" to say "+text, "journalctl -q -u "+unit+" --after-cursor '"+cursor+"' | grep -qF -e '"+text+"'")
}

// One symptom, a control plane that does not come up, and a different cause each time.
func TestControlPlaneDidNotComeUp(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.InstallKubernetes()
	if output, err := h.KubeadmInit(); err != nil {
		t.Fatal(output)
	}
	const exited = "Failed with result"
	const dead = "> apiserver.down"
	keep := "cp " + containerdFile + " " + kubeletFile + " /usr/sbin/runc /root/"
	h.Sh(keep)

	for _, c := range []struct {
		name, fault, kubeletSays string
		check                    func(t *testing.T)
		// lift takes away a fault that doctor only advises on. The others it must repair.
		lift string
	}{
		{
			name: "kubelet config is not YAML", fault: "echo 'maxPods: [' >>" + kubeletFile, kubeletSays: exited, lift: "cp /root/config.yaml " + kubeletFile,
			check: func(t *testing.T) { expect(t, l, "kubelet.bad-config@node1", dead).shows(kubeletFile) },
		},
		{
			name: "CRI plugin fails to load", kubeletSays: exited, lift: "cp /root/config.toml " + containerdFile + "; systemctl restart containerd",
			fault: `sed -i 's/^  sandbox_image.*/&\n  systemd_cgroup = true/' ` + containerdFile + "; systemctl restart containerd",
			check: func(t *testing.T) { expect(t, l, "runtime.bad-config@node1", dead).shows("systemd_cgroup") },
		},
		{
			name: "runc lacks a library", kubeletSays: "CreatePodSandbox", lift: "cp --remove-destination /root/runc /usr/sbin/",
			fault: "sed -i 's/libseccomp.so.2/libseccomp.so.9/' /usr/sbin/runc",
			check: func(t *testing.T) { expect(t, l, "runtime.library-mismatch@node1", dead).shows("libseccomp.so.9") },
		},
		{
			name: "API server image is gone", fault: "ctr -n k8s.io images rm registry.k8s.io/kube-apiserver:v1.34.3", kubeletSays: "ErrImagePull",
			lift: "ctr -n k8s.io images import /opt/lab/images/kube-apiserver.tar",
			check: func(t *testing.T) {
				h.WaitFor("etcd to be back", "curl -sf http://127.0.0.1:2381/health")
				expect(t, l, "image.pull-failed@node1", dead).shows("kube-apiserver:v1.34.3")
			},
		},
		{
			name: "sandbox image has another name", kubeletSays: "failed to get sandbox image",
			fault: "sed -i 's|registry.k8s.io/pause:3.10.1|k8s.gcr.io/pause:3.6|' " + containerdFile + "; systemctl restart containerd",
			check: func(t *testing.T) { expect(t, l, "image.sandbox@node1", dead).shows("k8s.gcr.io/pause:3.6") },
		},
		{
			name: "runtime is stopped", fault: "systemctl -q disable --now containerd", kubeletSays: exited,
			check: func(t *testing.T) { expect(t, l, "runtime.down@node1", "> kubelet.down", dead) },
		},
		{
			name: "CRI is disabled", kubeletSays: exited,
			fault: `sed -i '1a disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.snapshotter.v1.zfs"]' ` + containerdFile + "; systemctl restart containerd",
			check: func(t *testing.T) { expect(t, l, "runtime.cri-disabled@node1", dead).shows("disabled_plugins") },
		},
		{
			name: "cgroup drivers differ", fault: "sed -i 's/^cgroupDriver:.*/cgroupDriver: cgroupfs/' " + kubeletFile, kubeletSays: "expected cgroupsPath",
			check: func(t *testing.T) { expect(t, l, "runtime.cgroup-driver@node1", dead).shows("cgroupDriver: cgroupfs") },
		},
		{
			name: "removed flags", kubeletSays: exited,
			fault: `sed -i 's/ARGS="/&--network-plugin=cni --container-runtime=remote --container-runtime-endpoint=unix:\/\/\/run\/containerd\/containerd.sock /' /var/lib/kubelet/kubeadm-flags.env`,
			check: func(t *testing.T) { expect(t, l, "kubelet.unknown-flag@node1", dead).shows("--network-plugin") },
		},
		{
			name: "removed gates", kubeletSays: exited,
			fault: `printf 'featureGates:\n  ExpandCSIVolumes: true\n  RotateKubeletServerCertificate: true\n  TTLAfterFinished: true\n' >>` + kubeletFile + `
sed -i 's/^    - kube-apiserver$/&\n    - --feature-gates=TTLAfterFinished=true,ExpandCSIVolumes=true/' /etc/kubernetes/manifests/kube-apiserver.yaml`,
			check: func(t *testing.T) { expect(t, l, "kubelet.bad-config@node1", dead).shows("feature gate") },
		},
		{
			name: "resolv.conf is missing", fault: "echo 'resolvConf: /run/systemd/resolve/resolv.conf' >>" + kubeletFile, kubeletSays: "resolv.conf: no such file",
			check: func(t *testing.T) { expect(t, l, "kubelet.resolv-conf-missing@node1", dead) },
		},
		{
			name: "checkpoint is stale", fault: "sed -i 's/none/static/' /var/lib/kubelet/cpu_manager_state", kubeletSays: exited,
			check: func(t *testing.T) { expect(t, l, "kubelet.stale-checkpoint@node1", dead).shows("cpu_manager_state") },
		},
		{
			name: "kubelet is stopped", fault: "systemctl -q disable kubelet",
			check: func(t *testing.T) { expect(t, l, "kubelet.down@node1", dead) },
		},
	} {
		inTurn(t, c.name, func(t *testing.T) {
			h.WaitFor("the pods to go", `systemctl stop kubelet; crictl ps -q | xargs -r crictl stop -t 0; crictl rmp -fa; [ -z "$(crictl pods -q)" ]`)
			if h.Sh(c.fault); c.kubeletSays != "" {
				waitSaid(h, "systemctl start kubelet", "kubelet", c.kubeletSays)
			}
			c.check(t)
			if c.lift != "" {
				h.Sh(c.lift)
				return
			}
			applied(t, l, 0, "fix")
			h.Kubectl("get", "node", "node1")
		})
	}

	inTurn(t, "the sandbox image is missing while pods still run", func(t *testing.T) {
		during(t, h, "cp "+containerdFile+" /root/", "cp /root/config.toml "+containerdFile+"; systemctl restart containerd")
		h.Sh(`sed -i 's|\(sandbox_image = \).*|\1"k8s.gcr.io/pause:3.2"|' ` + containerdFile + "; systemctl reset-failed; systemctl restart containerd")
		h.WaitFor("containerd to serve", "crictl version")
		h.Sh("! crictl pull k8s.gcr.io/pause:3.2")
		expect(t, l, "image.sandbox@node1").shows("k8s.gcr.io/pause:3.2")
	})
	inTurn(t, "network plugin is gone", func(t *testing.T) {
		waitSaid(h, "rm /etc/cni/net.d/*; sleep 1", "kubelet", "NetworkPluginNotReady")
		time.Sleep(time.Second) // file times and the journal's are whole seconds
		expect(t, l, "net.cni-not-ready@node1")
	})
}

// The runtime's faults before kubeadm has run, and what a repair's undo leaves.
func TestRuntimeBeforeKubeadm(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.InstallKubernetes(lab.Kubernetes{Images: lab.NoImages})
	inTurn(t, "images not pulled yet", func(t *testing.T) { expect(t, l) })

	inTurn(t, "cgroup key as Kubespray spells it", func(t *testing.T) {
		h.Sh("sed -i s/SystemdCgroup/systemdCgroup/ " + containerdFile + "; systemctl restart containerd")
		expect(t, l)
		h.Sh("sed -i s/systemdCgroup/SystemdCgroup/ " + containerdFile + "; systemctl restart containerd")
	})
	inTurn(t, "stopped and not needed yet", func(t *testing.T) {
		h.WaitFor("containerd to serve, since one that is stopped sooner counts as failed", "crictl version")
		h.Sh("mv " + lab.KubeadmConfig + " /root/; systemctl stop containerd")
		expect(t, l, "~ runtime.down@node1")
		h.Sh("mv /root/kubeadm-config.yaml /etc/kubernetes/; systemctl start containerd")
	})
	for _, program := range []string{"crictl", "ctr", "runc"} {
		inTurn(t, program+" hangs before kubeadm is due", func(t *testing.T) {
			during(t, h, "mv "+lab.KubeadmConfig+" /root/", "mv /root/kubeadm-config.yaml /etc/kubernetes/; rm /usr/local/sbin/"+program)
			instead(h, program, "exec sleep 600")
			givesNoAllClear(t, l, "in time")
		})
	}
	inTurn(t, "a library goes while it runs", func(t *testing.T) {
		during(t, h, "mv "+lab.KubeadmConfig+" /root/; cp /usr/bin/containerd /root/",
			"mv /root/kubeadm-config.yaml /etc/kubernetes/; mv /root/containerd /usr/bin/; systemctl restart containerd")
		h.Sh(`cp /lib/x86_64-linux-gnu/lib{c,q}.so.6; sed -i 's/libc\.so\.6/libq.so.6/' /usr/bin/containerd; systemctl reset-failed; systemctl restart containerd`)
		h.WaitFor("containerd to serve", "crictl version")
		h.Sh("rm /lib/x86_64-linux-gnu/libq.so.6")
		expect(t, l, "runtime.library-mismatch@node1").shows("libq.so.6")
	})
	inTurn(t, "suspended", func(t *testing.T) {
		h.WaitFor("containerd to serve", "crictl version")
		h.Sh("systemctl kill -s STOP containerd")
		expect(t, l, "runtime.down@node1").shows("state T")
		mentions(t, said(l.Doctor("cleanup", "-f", l.Inventory)), "so it is not cleaned", "gave no answer: pods")
		h.Sh("systemctl kill -s CONT containerd")
	})
	inTurn(t, "config is not TOML", func(t *testing.T) {
		waitSaid(h, "echo '[plugins' >>"+containerdFile+"; systemctl restart containerd || true", "containerd", "Failed with result")
		expect(t, l, "runtime.bad-config@node1").shows("failed to load TOML")
	})
	inTurn(t, "config from Docker's package and no crictl", func(t *testing.T) {
		const packaged = "disabled_plugins = [\"cri\"]\n\n#root = \"/var/lib/containerd\""
		h.WriteFile(containerdFile, packaged+"\n", 0o644)
		h.Sh("systemctl restart containerd; mv /usr/bin/crictl /root/")
		expect(t, l, "runtime.cri-disabled@node1")
		fix(t, l)
		if info := h.Sh("/root/crictl info"); !strings.Contains(info, `"SystemdCgroup": true`) {
			t.Errorf("containerd runs with:\n%s", info)
		}
		if undo(t, l); h.ReadFile(containerdFile) != packaged {
			t.Errorf("the undo left:\n%s", h.ReadFile(containerdFile))
		}
	})
}

// An installer's pull fails before kubeadm init, for a different reason each time.
func TestPullFails(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.InstallKubernetes()
	pullFrom := func(registry string) {
		h.Sh("sed -i 's|^imageRepository:.*|imageRepository: " + registry + "|' " + lab.KubeadmConfig)
		waitSaid(h, "! kubeadm config images pull --config "+lab.KubeadmConfig, "containerd", registry)
	}

	inTurn(t, "resolver is dead", func(t *testing.T) {
		h.Sh("echo nameserver 127.0.0.53 >/etc/resolv.conf")
		pullFrom("registry.example.com")
		expect(t, l, "net.dns@node1", "> image.pull-failed").shows("127.0.0.53")
	})
	inTurn(t, "resolver has been changed", func(t *testing.T) {
		h.Sh("echo nameserver 127.0.0.1 >/etc/resolv.conf")
		expect(t, l, "~ image.pull-failed@node1")
	})
	inTurn(t, "registry has an unknown CA", func(t *testing.T) {
		h.Sh("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=registry -addext subjectAltName=IP:" + h.Address + " -keyout /root/key -out /root/crt\n" +
			"systemd-run -q openssl s_server -www -accept 5443 -key /root/key -cert /root/crt")
		h.WaitFor("the registry", "ss -ltn | grep -q :5443")
		pullFrom(h.Address + ":5443")
		expect(t, l, "image.registry-tls@node1", "> image.pull-failed").shows("unknown authority", "/usr/local/share/ca-certificates/"+h.Address+"-5443.crt")
	})
	inTurn(t, "registry is stopped", func(t *testing.T) {
		h.WriteFile("/etc/systemd/system/registry.service", "[Service]\nExecStart=/usr/bin/busybox httpd -f -p 5000 -h /srv\n[Install]\nWantedBy=multi-user.target\n", 0o644)
		pullFrom(h.Address + ":5000")
		expect(t, l, "image.registry-down@node1", "> image.pull-failed")
		fix(t, l)
	})
	inTurn(t, "registry lacks the tag", func(t *testing.T) {
		pullFrom("127.0.0.1:5000")
		expect(t, l, "image.pull-failed@node1").shows("lacks that tag")
	})
	inTurn(t, "installer is pointed at images that are there", func(t *testing.T) {
		h.LoadImages()
		expect(t, l)
	})
}

func TestEtcdNeedsDocker(t *testing.T) {
	l, etcd := installed(t, 1, lab.Etcd{Docker: true})
	h := l.Node(1)

	inTurn(t, "stopped behind its socket", func(t *testing.T) {
		etcd.Stop()
		h.Sh("systemctl stop docker.service")
		expect(t, l, "runtime.down@node1")
		if state := h.Sh("systemctl is-active docker.socket docker.service || true"); state != "active\ninactive" {
			t.Fatalf("after a diagnosis, Docker's socket and service are %q", state)
		}
		fix(t, l)
		etcd.WaitHealthy()
	})
	inTurn(t, "image is gone", func(t *testing.T) {
		etcd.Stop()
		waitSaid(h, "docker rm -f $(docker ps -aq); docker rmi -f $(docker images -q); systemctl start --no-block etcd", "etcd", "Failed with result")
		expect(t, l, "image.pull-failed@node1").shows("kubesphere/etcd:v3.3.12")
	})
	inTurn(t, "daemon.json is broken", func(t *testing.T) {
		waitSaid(h, "echo , >>/etc/docker/daemon.json; sed -i 's/\"overlay2\"/overlay2/' /etc/docker/daemon.json; systemctl restart docker || true", "docker", "Failed with result")
		expect(t, l, "runtime.bad-config@node1").shows("daemon.json")
	})
}

// givesNoAllClear requires a diagnosis that exits with 1, and says why in those words.
func givesNoAllClear(t *testing.T, l *lab.Lab, why string) {
	t.Helper()
	result := l.Doctor("-f", l.Inventory)
	if result.Exit != 1 {
		t.Errorf("exit %d:\n%s", result.Exit, result.Stdout)
	}
	mentions(t, said(result), why)
}
