//go:build lab

package scenarios

import (
	"regexp"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// withWorker is a cluster that works: etcd and the control plane on node1, and the other hosts joined.
func withWorker(t *testing.T, hosts int) *lab.Lab {
	t.Helper()
	l := boot(t, hosts)
	l.KubeKey(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1)})
	l.InstallEtcd()
	l.All().InstallKubernetes()
	mustInit(t, l.Node(1))
	// Scenarios name the hosts' subnets, which nodes that wait for the controller together get in any order.
	l.Node(1).WaitFor("node1 to be given a subnet", "kubectl get node node1 -o 'jsonpath={.spec.podCIDR}' | grep -q /")
	for _, h := range l.All()[1:] {
		mustJoin(t, h, l.Node(1), false)
	}
	return l
}

// comesUp requires that --wait sees the whole cluster work.
func comesUp(t *testing.T, l *lab.Lab) {
	t.Helper()
	if result := l.Doctor(append(l.Source(), "--wait", "6m")...); result.Exit != 0 || !strings.Contains(result.Stdout, "no error found\n") {
		t.Fatalf("--wait: exit %d\n%s%s", result.Exit, result.Stdout, result.Stderr)
	}
}

// hostPod is a pod that needs no network plugin.
func hostPod(namespace, name, image, command string) string {
	return "kubectl -n " + namespace + " run " + name + " --image=" + image +
		` --overrides='{"spec": {"hostNetwork": true, "nodeName": "node2", "automountServiceAccountToken": false}}' --env=DB_LOGIN=hunter2-of-the-shop --command -- ` + command
}

// None of these is caught by a rule that knows the fault, but for the name and the network plugin.
func TestProofOfEveryStage(t *testing.T) {
	l := withWorker(t, 2)
	first, worker := l.Node(1), l.Node(2)
	const pause = "registry.k8s.io/pause:3.10.1"

	inTurn(t, "right after the install", func(t *testing.T) {
		if result := l.Doctor(l.Source()...); strings.Contains(result.Stdout, "✗") {
			t.Fatal(result.Stdout)
		}
		comesUp(t, l)
		expect(t, l).shows(`"verdict": "healthy"`)
	})
	inTurn(t, "cordoned, with users' crashing pods and a host that differs", func(t *testing.T) {
		worker.WriteFile("/etc/systemd/system/kubelet.service.d/20-verbose.conf", "[Service]\nEnvironment=GOGC=90\n", 0o644)
		worker.Sh("echo 'maxPods: 50' >>" + kubeletFile + "; systemctl daemon-reload; systemctl restart kubelet")
		first.Sh("kubectl cordon node2; " + hostPod("default", "shop", pause, "busybox false") + "; " + hostPod("kube-system", "own-agent", pause, "busybox false"))
		first.WaitFor("the pods to crash", "[ $(kubectl get pods -A | grep -cE '(CrashLoopBackOff|Error) +[2-9]') = 2 ]")
		d := expect(t, l, "~ pod.failing@node2").shows(`"verdict": "healthy"`)
		if saved := l.Bastion.Sh("zcat " + d.Snapshot); strings.Contains(saved, "hunter2") || !strings.Contains(saved, "own-agent") {
			t.Error("the snapshot holds a pod's environment, or not its state")
		}
		first.Sh("kubectl uncordon node2; kubectl delete pod shop --force; kubectl -n kube-system delete pod own-agent --force")
	})
	inTurn(t, "with other means", func(t *testing.T) {
		const pair = "/etc/kubernetes/pki/apiserver-kubelet-client"
		defer first.Sh("mv /root/curl /usr/bin/; mv /root/client.crt " + pair + ".crt; mv /root/kubectl /usr/local/bin/")
		first.Sh("cp -p " + pair + ".crt /root/client.crt; mv /usr/local/bin/kubectl /root/")
		signAgain(first, pair+".crt", pair+".key", "/CN=may-list-nothing", "extendedKeyUsage=clientAuth", 400*day)
		if d := expect(t, l).shows(`"verdict": "healthy"`); strings.Contains(l.Bastion.Sh("zcat "+d.Snapshot), "PRIVATE") {
			t.Error("a key has left the host")
		}
		first.Sh("mv /usr/bin/curl /root/")
		expect(t, l).shows(`"verdict": "healthy"`)
	})
	inTurn(t, "a system pod crashes", func(t *testing.T) {
		defer first.Sh("kubectl -n kube-flannel delete pod kube-flannel-ds-x7k2p --force")
		first.Sh("kubectl create namespace kube-flannel")
		first.WaitFor("the pod to be accepted", hostPod("kube-flannel", "kube-flannel-ds-x7k2p", pause, "busybox false"))
		first.WaitFor("it to be restarted twice", "kubectl -n kube-flannel get pods | grep -qE '(Error|BackOff) +[2-9]'")
		expect(t, l, "pod.failing@node2").shows("kube-flannel-ds-x7k2p", "Back-off restarting")
	})
	inTurn(t, "a node that the file lacks", func(t *testing.T) {
		defer first.Sh("kubectl delete node gone")
		first.Sh(`echo '{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "gone"}}' | kubectl create -f -`)
		expect(t, l, "node.unlisted@node1").shows("gone")
	})
	inTurn(t, "bad flags", func(t *testing.T) {
		const both = "/etc/kubernetes/manifests/kube-{scheduler,controller-manager}.yaml"
		first.Sh("cp " + both + " /root/; sed -i 's/^    - --leader-elect=true/&\\n    - --leader-elected=true/' " + both)
		first.WaitFor("both to exit", "[ $(grep -ls 'unknown flag' /var/log/pods/*/*/*.log | cut -d / -f 5 | sort -u | wc -l) = 2 ] && ! pgrep 'kube-(sched|contr)'")
		expect(t, l, "component.failed@node1").shows("unknown flag: --leader-elected", "kube-scheduler.yaml:", "kube-controller-manager.yaml:", `"control-plane": "failed"`)
		if plan := planOf(t, l, "fix"); len(plan.Steps) > 0 || plan.Exit != 1 {
			t.Errorf("fix exits %d, with the steps %v", plan.Exit, plan.actions())
		}
		first.Sh("cp /root/kube-{scheduler,controller-manager}.yaml /etc/kubernetes/manifests/")
		comesUp(t, l)
	})
	inTurn(t, "a node under pressure", func(t *testing.T) {
		worker.Sh("cp " + kubeletFile + " /root/; sed -i 's/^evictionHard:/&\\n  pid.available: \"100000000\"/' " + kubeletFile + "; systemctl restart kubelet")
		first.Kubectl("wait", "--for=condition=PIDPressure", "--timeout=90s", "node/node2")
		expect(t, l, "node.not-ready@node2").shows("PIDPressure=True", "evictionHard.pid.available")
		worker.Sh("cp /root/config.yaml " + kubeletFile + "; systemctl restart kubelet")
		first.Kubectl("wait", "--for=condition=PIDPressure=False", "--timeout=90s", "node/node2")
	})
	inTurn(t, "a drop-in names a missing program", func(t *testing.T) {
		const dropIn = "/etc/systemd/system/kubelet.service.d/90-old.conf"
		worker.WriteFile(dropIn, "[Service]\nExecStart=\nExecStart=/usr/bin/kubelet $KUBELET_KUBECONFIG_ARGS $KUBELET_CONFIG_ARGS\n", 0o644)
		// journald cannot tell the unit of a process that is gone when it reads its words. Holding it back makes that certain.
		waitSaid(worker, `systemctl daemon-reload; pkill -STOP -x systemd-journal; systemctl restart kubelet
until [ "$(systemctl show -P SubState kubelet)" = auto-restart ]; do sleep 0.1; done; pkill -CONT -x systemd-journal`, "kubelet", "Failed with result")
		expect(t, l, "kubelet.down@node2").shows(dropIn+":3", "/usr/bin/kubelet", "No such file or directory")
		worker.Sh("rm " + dropIn + "; systemctl daemon-reload; systemctl restart kubelet")
	})
	inTurn(t, "a damaged database", func(t *testing.T) {
		const database = "/var/lib/containerd/io.containerd.metadata.v1.bolt/meta.db"
		// Its first two pages are whole, so containerd opens it, and then crashes.
		waitSaid(worker, "systemctl stop containerd; cp "+database+" /root/; yes | head -c $(($(stat -c %s "+database+") - 8192)) | dd of="+database+
			" bs=4096 seek=2 conv=notrunc iflag=fullblock; systemctl start --no-block containerd", "containerd", "Failed with result")
		if d := expect(t, l, "runtime.down@node2").shows(database); !regexp.MustCompile(`panic: |unexpected fault address`).MatchString(d.Stdout) {
			t.Errorf("the crash is not quoted:\n%s", d.Stdout)
		}
		worker.Sh("systemctl stop containerd; cp /root/meta.db " + database + "; systemctl restart containerd kubelet")
		comesUp(t, l)
	})
	inTurn(t, "another host name", func(t *testing.T) {
		const dropIn = "/etc/systemd/system/kubelet.service.d/10-kubeadm.conf"
		waitSaid(worker, "sed -i 's/ --hostname-override=node2//' "+dropIn+"; hostname shop-7; systemctl daemon-reload; systemctl restart kubelet", "kubelet", "can only access node lease with the same name")
		expect(t, l, "node.renamed@node2", "~ host.name-unresolved@node2").shows("shop-7", `"joined": "failed"`)
		worker.Sh("hostname node2; systemctl restart kubelet")
	})
	inTurn(t, "no pod network", func(t *testing.T) {
		l.All().Sh("rm /etc/cni/net.d/*; touch -d '-12 min' /etc/cni/net.d; touch -d '-11 min' /etc/kubernetes/kubelet.conf; systemctl restart containerd kubelet")
		first.WaitFor("both nodes to be not ready", "[ $(kubectl get nodes | grep -c NotReady) = 2 ]")
		l.All().WaitFor("both kubelets to have had their time", "[ $(ps -o etimes= -C kubelet) -gt 16 ]")
		expect(t, l, "net.cni-not-ready@node1,node2").shows("/etc/cni/net.d", `"joined": "failed"`)
	})
	inTurn(t, "a worker that was reset", func(t *testing.T) {
		worker.KubeadmReset()
		expect(t, l, "node.not-ready@node2", "net.cni-not-ready@node1").shows("delete node node2")
	})
}

// KubeKey leaves the settings of a containerd that runs alone, and pulls through it before it brings kubeadm.
func TestProofOfTheRuntimeBeforeTheInstall(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{})
	h.InstallContainerd()
	expect(t, l).shows(`"verdict": "unfinished"`)
	if result := l.Doctor("-f", l.Inventory, "--wait", "1s"); result.Exit != 1 || !strings.Contains(result.Stdout, "does not work yet") {
		t.Errorf("--wait exits %d before the install:\n%s", result.Exit, result.Stdout)
	}
	h.Sh(`cat >>` + containerdFile + ` <<'END'
  [plugins."io.containerd.grpc.v1.cri".registry]
    config_path = "/etc/containerd/certs.d"
    [plugins."io.containerd.grpc.v1.cri".registry.mirrors."docker.io"]
      endpoint = ["https://mirror.invalid"]
END
systemctl restart containerd`)
	expect(t, l, "runtime.bad-config@node1").shows("mirrors", containerdFile+":", "config_path = ")
}
