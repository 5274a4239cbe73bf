//go:build lab

package scenarios

import (
	"strconv"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

const (
	podEtcdctl = "/opt/lab/etcd-3.5/etcdctl --cacert /etc/kubernetes/pki/etcd/ca.crt --cert /etc/kubernetes/pki/etcd/peer.crt --key /etc/kubernetes/pki/etcd/peer.key "
	podBackup  = "/var/backups/kube_etcd/snapshot.db"
	backUpPod  = "mkdir -p /var/backups/kube_etcd; " + podEtcdctl + "snapshot save " + podBackup
)

// crashPods leaves the manifests where they are, so doctor meets pods that crash in a loop.
func crashPods(hosts lab.Group, damage, says string) {
	hosts.Sh("pid=$(pgrep -x etcd); kill -STOP $pid; " + damage + "; kill -9 $pid")
	hosts.WaitFor("etcd to give up", "grep -qF '"+says+"' /var/log/pods/kube-system_etcd*/etcd/*.log")
}

// garbleDatabases is a loss that lasts: an emptied member may join again by itself, but one that cannot read its database never starts.
func garbleDatabases(hosts lab.Group) {
	crashPods(hosts, "yes | head -c 16384 | dd of=/var/lib/etcd/member/snap/db conv=notrunc", "invalid database")
}

// fixPods judges only etcd, since the API servers come back in their own time.
func fixPods(t *testing.T, l *lab.Lab, flags ...string) {
	t.Helper()
	result := l.Doctor(applyArgs(l, "fix", append(flags, "--wait", "1s")...)...)
	if result.Exit > 1 || !strings.Contains(said(result), "Every step is done and verified") {
		t.Fatalf("exit %d\n%s%s", result.Exit, result.Stdout, result.Stderr)
	}
	t.Logf("fix took %.1f s", result.Took.Seconds())
	l.All().Sh(podEtcdctl + "get --keys-only /registry/namespaces/shop | grep -q shop; " +
		podEtcdctl + "member list | grep -c 'started.*false$' | grep -qx " + strconv.Itoa(len(l.All())))
}

// The hosts have no etcdctl: the only one is in the pod's image.
func TestFixStackedEtcd(t *testing.T) {
	l := boot(t, 3)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	l.All().InstallKubernetes(lab.Kubernetes{SteadyEtcd: true})
	first := l.Node(1)
	// As with kubesphere/etcd, the manifests will name the image without the docker.io/ that containerd stores.
	l.All().Sh("ctr -n k8s.io images tag registry.k8s.io/etcd:3.5.33-0 docker.io/kubesphere/etcd:3.5.33-0; ctr -n k8s.io images rm registry.k8s.io/etcd:3.5.33-0")
	first.Sh(`sed -i 's|^    imageTag: .*|&\n    imageRepository: kubesphere|' ` + lab.KubeadmConfig)
	mustInit(t, first)
	for _, h := range l.Nodes(2, 3) {
		mustJoin(t, h, first, true)
	}
	first.Kubectl("create", "namespace", "shop")

	// The joins end before the API servers have started. And without its mirror pod, a kubelet is slow to restart etcd.
	l.All().WaitFor("the control plane to settle", "curl -fsk -m 5 https://127.0.0.1:6443/readyz && kubectl -n kube-system get pod etcd-$HOSTNAME")
	// node2's manifest lists two members. node3's lists all three, so it could come back under its old ID at an election.
	crashPods(l.Nodes(2), "rm -r /var/lib/etcd/member", "member count is unequal")
	mentions(t, l.Doctor("-f", l.Inventory).Stdout, "etcd.member-data-lost")
	fixPods(t, l)

	first.Sh(backUpPod)
	garbleDatabases(l.Nodes(2, 3))
	first.WaitFor("node1 to lose its leader", podEtcdctl+`endpoint status -w fields | grep -qx '"Leader" : 0'`)
	// A kubelet that has reached no API server, as after a reboot, ends no pod when its manifest goes.
	first.Sh("systemctl stop kubelet; kill -9 $(pgrep -x kube-apiserver); systemctl start kubelet")
	// What an interrupted restore leaves.
	first.Sh("ctr -n k8s.io run -d --net-host registry.k8s.io/pause:3.10.1 doctor-restore")
	fixPods(t, l, "--restore", "node1:"+podBackup)
}

func TestFixStaticPodOnDocker(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	inventory := lab.OnDocker
	inventory.EtcdType = "kubeadm"
	l.KubeKey(inventory)
	h.InstallKubernetesOnDocker()
	h.Sh("docker load -qi /opt/lab/images/etcd.tar; docker tag registry.k8s.io/etcd:3.5.33-0 kubesphere/etcd:3.5.33-0")
	mustInit(t, h)
	h.Kubectl("create", "namespace", "shop")
	h.Sh(backUpPod)
	h.WaitFor("the mirror pod", "kubectl -n kube-system get pod etcd-node1")
	garbleDatabases(l.All())
	h.Sh("docker run -d --network=none --name=doctor-restore kubesphere/pause:3.6")
	fixPods(t, l, "--restore", "node1:"+podBackup)
}
