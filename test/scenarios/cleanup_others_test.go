//go:build lab

package scenarios

import (
	"strings"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

// leftNode is a host on which an install has left files, and runs nothing.
func leftNode(t *testing.T) (*lab.Lab, *lab.Host) {
	t.Helper()
	l := boot(t, 1)
	l.KubeKey(lab.Inventory{})
	l.Node(1).Sh(`mkdir -p /srv/kubernetes /etc/ssl/etcd/ssl /var/lib/kubelet /mnt/view; ln -s /srv/kubernetes /etc/kubernetes
echo old | tee /srv/kubernetes/file /etc/ssl/etcd/ssl/ca.pem /var/lib/kubelet/config.yaml`)
	return l, l.Node(1)
}

// startOwn runs a script as own.service, until the script has become the program.
func startOwn(h *lab.Host, program, script string) (pid string) {
	h.WriteFile("/root/own.sh", script, 0o755)
	h.Sh("systemctl stop own || true; systemd-run -q --collect --unit=own sh /root/own.sh")
	const mainPID = "systemctl show --value -p MainPID own"
	h.WaitFor(program+" to run", "grep -qx "+program+" /proc/$("+mainPID+")/comm")
	return h.Sh(mainPID)
}

// goesAhead requires a plan that moves files.
func goesAhead(t *testing.T, l *lab.Lab) {
	t.Helper()
	if plan := planOf(t, l, "cleanup"); len(plan.Refused) > 0 || !strings.Contains(plan.Stdout, "set-aside") {
		t.Fatalf("the cleanup does not go ahead:\n%s", plan.Stdout)
	}
}

func TestCleanupFilesInUse(t *testing.T) {
	l, h := leftNode(t)
	h.Sh("cp /bin/sleep /var/lib/kubelet/sleep")
	for _, use := range [][2]string{
		{"exec sleep infinity >>/etc/kubernetes/file", "/srv/kubernetes/file"},
		{"cd /etc/ssl/etcd/ssl; exec sleep infinity", "/etc/ssl/etcd/ssl"},
		{"exec /var/lib/kubelet/sleep infinity", "/var/lib/kubelet/sleep"},
		{`exec unshare -m sh -c 'mount --bind /srv /mnt/view; exec sleep infinity >>/mnt/view/kubernetes/file'`, "/srv/kubernetes/file"},
		{`exec unshare -m sh -c 'mount --bind /etc/ssl/etcd/ssl /mnt/view; exec sleep infinity'`, "/etc/ssl/etcd/ssl"},
	} {
		pid := startOwn(h, "sleep", use[0])
		mustSay(t, refuses(t, l, "cleanup"), "sleep (PID "+pid+", unit own.service) uses "+use[1]+",", "`doctor cleanup` again")
	}

	// A neighbour's name, the same name in a container, a view of the whole host, and a shell that only stands there.
	startOwn(h, "sleep", `mkdir /srv/kubernetes2; exec unshare -m sh -c 'mount --rbind / /mnt/view; mount -t tmpfs none /var/lib/kubelet; exec sleep infinity >/srv/kubernetes2/file 2>/var/lib/kubelet/own'`)
	h.Sh(`systemd-run -q --unit=login script -qc 'cd /etc/kubernetes; exec tail -f file' /dev/null`)
	h.WaitFor("the pager", "pgrep -x tail")
	cleanup(t, l)
	h.Sh("test -s /srv/kubernetes.doctor-cleanup-1/file; test ! -e /etc/kubernetes/file; systemctl -q is-active own; systemctl stop login")

	// An undo removes its copy, and so yields too.
	startOwn(h, "sleep", "exec sleep infinity >>/srv/kubernetes.doctor-cleanup-1/file")
	mustSay(t, said(applied(t, l, 3, "undo")), "no other program uses", "sleep own.service")
	h.Sh("systemctl stop own")
	undo(t, l)
	h.Sh("test -s /etc/kubernetes/file")
}

func TestCleanupFilesOpenedLate(t *testing.T) {
	l, h := leftNode(t)
	h.WriteFile("/root/open", `#!/bin/sh
systemd-run -q --collect --unit=own sh -c 'exec sleep infinity >>/etc/kubernetes/file'
until ls -l /proc/$(systemctl show --value -p MainPID own)/fd | grep -q kubernetes; do sleep 0.1; done
`, 0o755)

	// After the plan was made. The kubelet's own open file is no obstacle.
	h.Sh(`printf '[Service]\nExecStart=/bin/sh -c "exec sleep infinity >>/var/lib/kubelet/log"\nExecStopPost=/root/open\n' >/etc/systemd/system/kubelet.service; systemctl start kubelet`)
	mustSay(t, said(applied(t, l, 3, "cleanup")), "no other program uses", "sleep own.service /srv/kubernetes/file")
	h.Sh("test -s /etc/kubernetes/file; test -s /var/lib/kubelet/config.yaml; systemctl stop own")

	// After the guard, while the copy is flushed.
	h.WriteFile("/usr/local/bin/sync", "#!/bin/sh\n[ ! -d /srv/kubernetes.doctor-cleanup-2.partial ] || /root/open\n", 0o755)
	mustSay(t, said(applied(t, l, 3, "cleanup")), "in use", "sleep own.service /srv/kubernetes/file")
	h.Sh("echo later >>/etc/kubernetes/file; rm /usr/local/bin/sync; systemctl stop own")
	cleanup(t, l)
	h.Sh("grep -q later /srv/kubernetes.doctor-cleanup-2/file")
}

func TestCleanupDataOpenedLate(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{})
	h.Sh("mkdir -p /var/lib/etcd; mount -t tmpfs none /var/lib/etcd")
	l.InstallEtcd()
	h.WriteFile("/usr/local/bin/sync", `#!/bin/sh
[ -d /var/lib/etcd.doctor-cleanup-1/member.partial ] || exit 0
systemd-run -q --collect --unit=own sh -c 'exec sleep infinity >>/var/lib/etcd/member/snap/db' || true
until ls -l /proc/$(systemctl show --value -p MainPID own)/fd | grep -q member; do sleep 0.1; done
`, 0o755)
	mustSay(t, said(applied(t, l, 3, "cleanup")), "in use", "sleep own.service")
	h.Sh("echo later >/var/lib/etcd/member/later; rm /usr/local/bin/sync; systemctl stop own")
	cleanup(t, l)
	h.Sh("test -s /var/lib/etcd.doctor-cleanup-1/member/later; test ! -e /var/lib/etcd/member")
}

func TestCleanupSparesAnotherEtcd(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{})
	l.InstallEtcd()
	h.Sh(`cp -r /etc/ssl/etcd/ssl /srv/own; ln -s /etc/ssl/etcd/ssl /srv/link
printf 'data-dir: /srv/data\nlisten-client-urls: http://127.0.0.1:3379\nlisten-peer-urls: http://127.0.0.1:3380\nclient-transport-security:\n  trusted-ca-file: "/etc/ssl/etcd/ssl/ca.pem" # ours\n' >/srv/etcd.yaml`)
	const etcd = "/usr/local/bin/etcd --data-dir /srv/data --listen-client-urls http://127.0.0.1:3379 --advertise-client-urls http://127.0.0.1:3379 --listen-peer-urls http://127.0.0.1:3380"
	for _, script := range []string{
		"exec " + etcd + " --trusted-ca-file /etc/ssl/etcd/ssl/ca.pem",
		"ETCD_TRUSTED_CA_FILE=/srv/link/ca.pem exec " + etcd,
		"exec /usr/local/bin/etcd --config-file=/srv/etcd.yaml",
		"exec unshare -m sh -c 'mount --bind /etc/ssl /mnt; exec " + etcd + " --trusted-ca-file=/mnt/etcd/ssl/ca.pem'",
	} {
		pid := startOwn(h, "etcd", script)
		mustSay(t, said(applied(t, l, 3, "cleanup")), "etcd (PID "+pid+", unit own.service) uses /etc/ssl/etcd/ssl/ca.pem")
	}
	startOwn(h, "etcd", "exec "+etcd+" --trusted-ca-file /srv/own/ca.pem")

	h.Sh(`printf '[Service]\nEnvironmentFile=-/srv/env\nExecStart=/usr/local/bin/etcd\n' >/etc/systemd/system/store.service; echo ETCD_CONFIG_FILE=/srv/etcd.yaml >/srv/env`)
	mustSay(t, said(applied(t, l, 3, "cleanup")), "store.service is not the installer's etcd")
	h.Sh("sed -i 's/^/#/' /srv/env")
	cleanup(t, l)
	h.Sh("test ! -e /etc/ssl/etcd; systemctl -q is-active own")

	// A stopped one under the installer's name for the unit.
	h.Sh(`cp -r /etc/ssl/etcd.doctor-cleanup-1 /etc/ssl/etcd
printf '[Service]\nExecStart=/usr/local/bin/etcd --name own --trusted-ca-file=/etc/ssl/etcd/ssl/ca.pem\n' >/lib/systemd/system/etcd.service; systemctl daemon-reload`)
	mustSay(t, said(applied(t, l, 3, "cleanup")), "not the installer's", "/etc/ssl/etcd/ssl/ca.pem")
	h.Sh("mv /lib/systemd/system/etcd.service /etc/systemd/system; systemctl daemon-reload")
	mustSay(t, said(applied(t, l, 3, "cleanup")), "not the installer's", "/etc/ssl/etcd/ssl/ca.pem")
}

func TestCleanupWaitsForInstallers(t *testing.T) {
	l, h := leftNode(t)
	// Stand-ins that have a program's name and arguments, and wait.
	h.Sh("mkfifo /run/never; for name in kubeadm kk sealos python3; do cp /bin/dash /root/$name; done")
	standIn := func(program, args string) string {
		return startOwn(h, program, "exec /root/"+program+" -c 'read x </run/never' "+args)
	}
	for _, command := range []string{"kubeadm join", "kk create", "sealos run"} {
		program, verb, _ := strings.Cut(command, " ")
		pid := standIn(program, verb+" --token hush.hush")
		mustSay(t, refuses(t, l, "cleanup"), command+" (PID "+pid+") is running on node1", "run this command again")
	}
	h.Sh("echo 'read x </run/never' | tee /root/AnsiballZ_command.py /root/ansible-playbook")
	for script, name := range map[string]string{"AnsiballZ_command.py": "ansible", "ansible-playbook": "ansible-playbook"} {
		pid := startOwn(h, "python3", "exec /root/python3 /root/"+script)
		mustSay(t, refuses(t, l, "cleanup"), name+" (PID "+pid+")")
	}
	standIn("kubeadm", "certs check-expiration")
	goesAhead(t, l)

	kk := func(file string) (stop func()) {
		pid := l.Bastion.Sh(`cp /bin/dash kk; [ -p never ] || mkfifo never; timeout 120 ./kk -c 'read x <never' create cluster -f ` + file + ` >/dev/null 2>&1 &
until pgrep -P $! -x kk; do sleep 0.1; done`)
		return func() { l.Bastion.Sh("kill " + pid + "; while [ -e /proc/" + pid + " ]; do sleep 0.1; done") }
	}
	stop := kk(l.Inventory)
	result := l.Doctor(applyArgs(l, "cleanup")...)
	stop()
	mustSay(t, said(result), "kk create", "is running on (bastion)")
	stop = kk("another.yaml")
	defer stop()
	cleanup(t, l)

	standIn("kubeadm", "reset")
	mustSay(t, refuses(t, l, "undo"), "kubeadm reset")
}

func TestCleanupWaitsForKubeadm(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.InstallKubernetes(lab.Kubernetes{Images: lab.NoImages, Timeout: 5 * time.Minute})
	pid := startOwn(h, "kubeadm", "exec kubeadm init --config="+lab.KubeadmConfig+" --skip-phases=addon,preflight")
	h.WaitLog("own", "wait-control-plane")
	mustSay(t, said(applied(t, l, 3, "cleanup")), "kubeadm init (PID "+pid+") is running on node1")
	h.Sh("test -s /etc/kubernetes/admin.conf; systemctl stop own")
	cleanup(t, l)
	h.Sh("test ! -e /etc/kubernetes")
}
