//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

func TestUpgradeStoppedHalfway(t *testing.T) {
	l := boot(t, 2)
	first, worker := l.Node(1), l.Node(2)
	asking := func(version string) lab.Inventory {
		return lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1), KubernetesVersion: version}
	}
	l.KubeKey(asking(lab.OldKubernetes))
	l.InstallEtcd()
	l.All().Each((*lab.Host).InstallOldKubernetes)
	mustInit(t, first)
	mustJoin(t, worker, first, false)
	settles := func() {
		if result := l.Doctor(append(l.Source(), "--wait", "6m")...); result.Exit != 0 {
			t.Fatalf("--wait: exit %d\n%s%s", result.Exit, result.Stdout, result.Stderr)
		}
	}
	runKubelet := func(h *lab.Host, version string) {
		h.PutProgram(version, "kubelet")
		h.Sh("systemctl restart kubelet")
		first.WaitFor("the node to report "+version, "kubectl get node "+h.Name+" | grep ' Ready.*"+version+"'")
		settles()
	}
	const (
		// kubeadm's test job fails with the lab's pause image, and there are no add-ons, which would be privileged.
		apply      = "kubeadm upgrade apply v1.34.3 -y --skip-phases addon --ignore-preflight-errors SystemVerification,ImagePull,CreateJob,CoreDNSUnsupportedPlugins,CoreDNSMigration"
		unfinished = "~ installer.upgrade-unfinished@"
		kkUpgrade  = `Run: ./kk upgrade -f config-sample.yaml"`
	)
	settles()

	inTurn(t, "a kubelet goes first", func(t *testing.T) {
		runKubelet(worker, lab.NewKubernetes)
		expect(t, l, "~ node.version-skew@node2").shows("Put the kubelet v1.33.4 at /usr/local/bin/kubelet", "(config-sample.yaml, line 22) to v1.34.3", kkUpgrade)
		runKubelet(worker, lab.OldKubernetes)
	})
	inTurn(t, "only the file is changed", func(t *testing.T) {
		l.KubeKey(asking(lab.NewKubernetes))
		expect(t, l, "~ inventory.version-differs@node1").shows("to v1.33.4", kkUpgrade)
	})
	inTurn(t, "killed after the API server", func(t *testing.T) {
		first.PutProgram(lab.NewKubernetes, "kubeadm")
		first.Sh(apply + ` --skip-phases preflight >/root/upgrade.log 2>&1 &
until grep -q v1.34.3 /etc/kubernetes/manifests/kube-apiserver.yaml; do kill -0 $! || { cat /root/upgrade.log; exit 1; }; sleep 0.2; done
kill -9 $!`)
		first.WaitFor("the new API server", "kubectl version | grep 'Server.*v1.34.3'")
		settles()
		expect(t, l, unfinished+"node1,node2").shows("kube-scheduler:v1.33.4", "On node1, run kubeadm upgrade apply v1.34.3 again", kkUpgrade)
		first.Sh(apply)
		// The new kubelet replaces the static pods, but may report its version some seconds before.
		first.Sh("pidof -s kube-apiserver >/root/apiserver.pid")
		runKubelet(first, lab.NewKubernetes)
		first.WaitFor("the API server to be replaced", "test ! -e /proc/$(cat /root/apiserver.pid)")
		settles()
	})
	inTurn(t, "a worker is drained", func(t *testing.T) {
		first.Sh("kubectl cordon node2") // a drain would wait for ever for kubeadm's test pod, which has no network
		l.Kubespray(asking(lab.NewKubernetes))
		expect(t, l, unfinished+"node2").shows("kubectl uncordon node2", `Run: ansible-playbook -i inventory.ini --become upgrade-cluster.yml"`)
		l.KubeKey(asking(lab.NewKubernetes))
	})
	inTurn(t, "by hand", func(t *testing.T) {
		l.NameHosts("root@"+first.Address, "root@"+worker.Address)
		expect(t, l, "~ installer.upgrade-unfinished").shows("install kubeadm v1.34.3, run kubeadm upgrade node")
		worker.PutProgram(lab.NewKubernetes, "kubeadm")
		worker.Sh("kubeadm upgrade node --skip-phases addon")
		l.KubeKey(asking(lab.NewKubernetes))
		runKubelet(worker, lab.NewKubernetes)
	})
	inTurn(t, "left cordoned", func(t *testing.T) {
		expect(t, l, "~ node.cordoned@node2").shows(`Run: kubectl uncordon node2"`)
		first.Sh("kubectl uncordon node2")
	})
	inTurn(t, "the file is behind", func(t *testing.T) {
		expect(t, l).shows(`"findings": []`)
		l.KubeKey(asking(lab.OldKubernetes))
		expect(t, l, "~ inventory.version-differs@node1").shows(`to v1.34.3."`)
	})
}
