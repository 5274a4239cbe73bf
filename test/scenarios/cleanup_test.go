//go:build lab

package scenarios

import (
	"slices"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// bystanders are the user's own things on a node, which a cleanup must leave.
const bystanders = `
echo '198.51.100.7 nas.example' >>/etc/hosts
printf '[Service]\nExecStart=/bin/sleep infinity\n' >/etc/systemd/system/etcd-exporter.service
systemctl start etcd-exporter
iptables -A INPUT -p tcp --dport 9999 -j DROP
ip link add br-own type bridge
mkdir -p /var/openebs /srv/volume/disk
echo kept | tee /var/openebs/file /srv/volume/file
mount --bind /srv/volume /srv/volume; mount --make-shared /srv/volume
mount -t tmpfs none /srv/volume/disk; echo kept >/srv/volume/disk/file
ctr -n own images import /opt/lab/images/pause.tar
ctr -n own run -d --null-io --cgroup '' registry.k8s.io/pause:3.10.1 own
echo '{"cniVersion": "0.4.0", "name": "podman", "plugins": [{"type": "bridge", "bridge": "cni-podman0"}]}' >/etc/cni/net.d/87-podman.conflist
`

const bystandersSurvive = `set -x
grep -q nas.example /etc/hosts
systemctl -q is-active etcd-exporter
systemctl -q is-active containerd
iptables -C INPUT -p tcp --dport 9999 -j DROP
ip link show br-own
for file in /var/openebs/file /srv/volume/file /srv/volume/disk/file /etc/cni/net.d/87-podman.conflist; do test -s $file; done
ctr -n own tasks ls | grep -q RUNNING
crictl images | grep -q pause
`

// podVolume is mounted as the kubelet mounts a local volume, in a directory that it does not take for an orphan's.
const podVolume = `
volume='/var/lib/kubelet/plugins/kubernetes.io/local-volume/mounts/my data'
mkdir -p "$volume"; mount --rbind /srv/volume "$volume"
ip link add cni0 type bridge
`

// allClear holds what the installers' "exists" tests look at.
const allClear = `set -x
for file in /etc/etcd.env /etc/ssl/etcd /var/lib/etcd/member /etc/kubernetes /var/lib/kubelet/config.yaml /root/.kube/config /etc/cni/net.d/10-lab.conflist /sys/class/net/cni0; do
	test ! -e $file
done
test "$(systemctl show -p LoadState etcd)" = LoadState=not-found
test -z "$(pgrep -x 'etcd|kubelet|kube-apiserver')$(grep -E 'kubekey|Ansible' /etc/hosts)$(grep ' /var/lib/kubelet/' /proc/mounts)"
`

func mustSay(t *testing.T, output string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			t.Fatalf("the output lacks %q:\n%s", phrase, output)
		}
	}
}

func nothingToClean(t *testing.T, l *lab.Lab, flags ...string) {
	t.Helper()
	if plan := planOf(t, l, "cleanup", flags...); len(plan.Steps) > 0 || plan.Exit != 0 {
		t.Fatalf("cleanup exits %d:\n%s", plan.Exit, plan.Stdout)
	}
}

// cleanupToken requires that the cleanup has no steps without a token, and returns the flags that give it.
func cleanupToken(t *testing.T, l *lab.Lab, why string, flags ...string) []string {
	t.Helper()
	plan := planOf(t, l, "cleanup", flags...)
	if len(plan.Steps) > 0 || plan.DestroyToken == "" {
		t.Fatalf("no token is asked for:\n%s", plan.Stdout)
	}
	mustSay(t, plan.Stdout, why, "With the token")
	return append(flags, "--destroy-cluster", plan.DestroyToken)
}

func mustInit(t *testing.T, h *lab.Host) {
	t.Helper()
	if _, err := h.KubeadmInit(); err != nil {
		t.Fatal(err)
	}
}

func TestCleanupKubernetes(t *testing.T) {
	l := boot(t, 2)
	first, worker := l.Node(1), l.Node(2)
	l.KubeKey(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1)})
	l.InstallEtcd()
	l.All().InstallKubernetes()
	mustInit(t, first)
	if _, err := worker.KubeadmJoin(first, false); err != nil {
		t.Fatal(err)
	}
	first.Kubectl("create", "secret", "generic", "precious", "--from-literal=key=value")
	first.WaitFor("a service account", "kubectl get serviceaccount default")
	first.Kubectl("run", "app", "--image=registry.k8s.io/pause:3.10.1", `--overrides={"spec": {"nodeName": "node2", "hostNetwork": true}}`)
	worker.WaitFor("the pod and its volume", "crictl ps -q | grep -q . && grep -q /var/lib/kubelet/pods /proc/mounts")
	l.All().Sh(bystanders + podVolume)

	l.KubeKey(lab.Inventory{Hosts: l.Nodes(2), Etcd: l.Nodes(2), ControlPlane: l.Nodes(2)})
	mustSay(t, said(applied(t, l, 3, "cleanup")), "node2 is a node of a live cluster at "+first.Address)
	l.KubeKey(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1)})

	// A worker needs no token. While its volume is busy, nothing is moved.
	worker.Sh(`systemd-run -q --unit=busy -p WorkingDirectory='/var/lib/kubelet/plugins/kubernetes.io/local-volume/mounts/my data' sleep infinity`)
	stuck := applied(t, l, 3, "cleanup", "--limit", "node2")
	mustSay(t, said(stuck), "unmount-volumes", "busy")
	worker.Sh("test -s /var/lib/kubelet/config.yaml; test -s /srv/volume/file; systemctl stop busy")
	cleanup(t, l, "--limit", "node2")
	worker.Sh(allClear + bystandersSurvive + `test -z "$(crictl pods -q)"`)
	first.Kubectl("get", "secret", "precious")
	l.Bastion.Sh("test -s kubekey/pki/etcd/ca.pem")

	cleanupToken(t, l, "No working control plane", "--limit", "node1")
	mustSay(t, said(applied(t, l, 3, "cleanup", "--destroy-cluster", "destroy-00000000")), "not the one", "holds Kubernetes objects")
	hosts := first.ReadFile("/etc/hosts")
	result := cleanup(t, l, cleanupToken(t, l, "holds Kubernetes objects")...)
	mustSay(t, said(result), "rm -rf", " /var/lib/etcd.doctor-cleanup-2 ", "MiB", "snapshot.db")
	first.Sh(allClear + bystandersSurvive + "test -s /etc/kubernetes.doctor-cleanup-2/pki/sa.key; test -s /var/lib/kubelet.doctor-cleanup-2/config.yaml")
	l.Bastion.Sh("test ! -e kubekey/pki; test -s kubekey/pki.doctor-cleanup-2/etcd/ca-key.pem")
	nothingToClean(t, l)

	undo(t, l)
	first.WaitFor("the cluster to be back", "kubectl get secret precious")
	if now := first.ReadFile("/etc/hosts"); now != hosts {
		t.Errorf("/etc/hosts is now:\n%s", now)
	}

	cleanup(t, l, cleanupToken(t, l, "holds Kubernetes objects")...)
	l.InstallEtcd()
	first.InstallKubernetes()
	mustInit(t, first)
	mustSay(t, said(applied(t, l, 3, "undo")), "never displaces")
	if secrets := first.Kubectl("get", "secrets"); strings.Contains(secrets, "precious") {
		t.Errorf("the new cluster has the old one's data:\n%s", secrets)
	}
}

func TestCleanupStaticPod(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.InstallKubernetes()
	mustInit(t, h)
	h.Kubectl("create", "secret", "generic", "precious", "--from-literal=key=value")
	h.Sh(`printf '[Service]\nType=oneshot\nExecStart=/bin/true\n' >/etc/systemd/system/k8s-certs-renew.service
printf '[Timer]\nOnCalendar=yearly\n[Install]\nWantedBy=multi-user.target\n' >/etc/systemd/system/k8s-certs-renew.timer
systemctl -q enable --now k8s-certs-renew.timer`)
	if result := said(cleanup(t, l, cleanupToken(t, l, "holds Kubernetes objects")...)); strings.Contains(result, "FAILED") {
		t.Errorf("a stage of a cleaned host has failed:\n%s", result)
	}
	h.Sh(allClear + `test -s /var/lib/etcd.doctor-cleanup-1/snapshot.db; test -z "$(systemctl list-timers --all | grep k8s-certs)"`)
	nothingToClean(t, l)
	undo(t, l)
	h.WaitFor("the cluster to be back", "kubectl get secret precious")
	h.Sh("systemctl -q is-active k8s-certs-renew.timer; systemctl -q is-enabled k8s-certs-renew.timer")

	// A kubeconfig that has since been pointed at another cluster is the user's.
	h.Sh(`sed -i 's|server: .*|server: https://other.example:6443|; s|authority-data: .*|authority-data: b3RoZXIK|' /root/.kube/config`)
	cleanup(t, l, cleanupToken(t, l, "holds Kubernetes objects")...)
	h.Sh("grep -q other.example /root/.kube/config")
	h.InstallKubernetes()
	mustInit(t, h)
}

func TestCleanupMembers(t *testing.T) {
	l := boot(t, 3)
	l.KubeKey(lab.Inventory{Etcd: l.All(), ControlPlane: l.Nodes(1)})
	nothingToClean(t, l)
	etcd := l.InstallEtcd()
	first := l.Node(1)
	etcd.Put(first, "/registry/pods/default/app", "precious")
	cleanupToken(t, l, "Most of etcd's members", "--limit", "node2,node3")

	etcd.Stop(l.Node(3))
	cleanupToken(t, l, "would have no quorum", "--limit", "node2")
	for _, h := range []*lab.Host{l.Node(3), l.Node(2)} { // one that is down, then one of two
		cleanup(t, l, "--limit", h.Name)
		h.Sh(allClear)
		etcd.WaitHealthy(first)
		if list := etcd.Ctl(first, "member", "list"); strings.Contains(list, h.Address) || etcd.Get(first, "/registry/pods/default/app") != "precious" {
			t.Fatalf("after %s has left, the members are:\n%s", h.Name, list)
		}
	}
	mustSay(t, refuses(t, l, "undo"), "cannot be taken back")

	etcd.Stop(first)
	cleanupToken(t, l, "holds Kubernetes objects", "--limit", "node1")
	mustSay(t, refuses(t, l, "cleanup"), "holds Kubernetes objects", "--destroy-cluster")
}

func TestCleanupEmptyEtcd(t *testing.T) {
	l := boot(t, 2)
	h, other := l.Node(1), l.Node(2)
	l.KubeKey(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1), DataDir: "/data/my etcd"})
	h.Sh(`mkdir -p '/data/my etcd' /var/spool/cron/crontabs; mount -t tmpfs none '/data/my etcd'
ln -s "$(command -v busybox)" /usr/local/bin/crontab
printf '0 1 * * * /root/own.sh\n*/30 * * * * sh /usr/local/bin/kube-scripts/etcd-backup.sh\n' | crontab -
printf '[Service]\nType=oneshot\nExecStart=/bin/true\n' >/etc/systemd/system/backup-etcd.service
printf '[Timer]\nOnCalendar=yearly\n[Install]\nWantedBy=multi-user.target\n' >/etc/systemd/system/backup-etcd.timer
systemctl -q enable --now backup-etcd.timer`)
	other.Sh(`printf '[Service]\nExecStart=/bin/sleep infinity\n' >/lib/systemd/system/etcd.service; systemctl start etcd; mkdir -p /var/lib/etcd/member; echo kept >/var/lib/etcd/member/file`)
	etcd := l.InstallEtcd()
	h.Sh("echo '198.51.100.7 nas.example' >>/etc/hosts; cp /etc/hosts /srv/hosts; mount --bind /srv/hosts /etc/hosts")

	var plan shownPlan
	unchanged(t, l, func() { plan = planOf(t, l, "cleanup") })
	if !slices.Contains(plan.actions(), "retire-data@node1") {
		t.Fatalf("an etcd without keys needs no token:\n%s", plan.Stdout)
	}
	cleanup(t, l)
	h.Sh(allClear + `test -z "$(ls '/data/my etcd')"; test -s '/data/my etcd.doctor-cleanup-1/member/snap/db'
test "$(crontab -l)" = '0 1 * * * /root/own.sh'; test ! -e /etc/systemd/system/backup-etcd.timer
mountpoint -q /etc/hosts; grep -q nas.example /srv/hosts; echo '198.51.100.8 later.example' >>/etc/hosts`)
	other.Sh("systemctl -q is-active etcd; test -s /var/lib/etcd/member/file")
	nothingToClean(t, l)

	undo(t, l)
	etcd.WaitHealthy()
	h.Sh("crontab -l | grep -q etcd-backup; systemctl -q is-active backup-etcd.timer; systemctl -q is-enabled etcd; grep -q later.example /etc/hosts; grep -q 'kubekey hosts END' /etc/hosts")

	// A key that is written while etcd stops is found, and the data stays.
	h.WriteFile("/usr/local/bin/late", "#!/bin/sh\nenv -i "+etcd.CtlCommand(h, "put", "plain", "late")+"\n", 0o755)
	h.Sh(`mkdir /etc/systemd/system/etcd.service.d
printf '[Service]\nExecStop=/usr/local/bin/late\n' >/etc/systemd/system/etcd.service.d/late.conf; systemctl daemon-reload`)
	mustSay(t, said(applied(t, l, 3, "cleanup")), "the hosts have changed", "--replan")
	h.Sh("test -s '/data/my etcd/member/snap/db'; test -s /etc/etcd.env")
	undo(t, l)
	etcd.WaitHealthy()
	if value := etcd.Get(h, "plain"); value != "late" {
		t.Errorf("after the undo the key is %q", value)
	}

	etcd.Stop()
	etcd.SetEnv(h, "ETCD_DATA_DIR", "/")
	mustSay(t, refuses(t, l, "cleanup"), "cannot be etcd's own")
	etcd.SetEnv(h, "ETCD_DATA_DIR", "/data/my etcd")

	other.Sh("systemctl stop ssh")
	cleanupToken(t, l, "node2 cannot be examined")
}

func TestCleanupDocker(t *testing.T) {
	l, etcd := installed(t, 1, lab.Etcd{Docker: true})
	h := l.Node(1)
	etcd.Put(h, "plain", "kept")
	h.Sh(`image=$(docker images -q | head -n 1)
docker create --name own "$image" /usr/local/bin/etcd
docker run -d --net=none --name k8s_POD_app --label io.kubernetes.docker.type=podsandbox "$image" /usr/local/bin/etcd --listen-client-urls http://127.0.0.1:1 --advertise-client-urls http://127.0.0.1:1 --listen-peer-urls http://127.0.0.1:2`)
	cleanup(t, l, cleanupToken(t, l, "holds keys outside /registry")...)
	h.Sh(allClear + `test "$(docker ps -a --format '{{.Names}}')" = own`)
	nothingToClean(t, l)
	undo(t, l)
	etcd.WaitHealthy()
	if value := etcd.Get(h, "plain"); value != "kept" {
		t.Errorf("after the undo the key is %q", value)
	}
}
