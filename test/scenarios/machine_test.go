//go:build lab

package scenarios

import (
	"strings"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

// forArm rewrites the machine type in a program's header.
func forArm(program string) string {
	return `printf '\267' | dd of=` + program + " bs=1 seek=18 conv=notrunc status=none"
}

// withCopyOf runs a fault on a program, and puts the program back when the test ends.
func withCopyOf(t *testing.T, h *lab.Host, program, fault string) {
	during(t, h, "mv "+program+" /root/sound; cp /root/sound "+program+"; "+fault, "mv /root/sound "+program)
}

func TestEtcdAsInstalled(t *testing.T) {
	l, etcd := prepared(t, 1)
	h := l.Node(1)
	const program = "/usr/local/bin/etcd"
	failsOnce := func() {
		h.Sh("systemctl stop etcd; journalctl -q --rotate --vacuum-time=1ms")
		etcd.Start()
		h.WaitLog("etcd", "Failed with result")
	}

	t.Run("built for arm64", func(t *testing.T) {
		withCopyOf(t, h, program, forArm(program))
		failsOnce()
		expect(t, l, "host.wrong-architecture@node1").shows("is built for arm64")
		h.Sh("systemctl stop etcd")
	})
	t.Run("cut short", func(t *testing.T) {
		withCopyOf(t, h, program, "truncate -s 1M "+program)
		failsOnce()
		expect(t, l, "installer.download-failed@node1").shows("cut short")
		h.Sh("systemctl stop etcd")
	})
	t.Run("a doubled port", func(t *testing.T) {
		etcd.SetEnv(h, "ETCD_INITIAL_CLUSTER", etcd.InitialCluster()+":2380")
		failsOnce()
		expect(t, l, "installer.bug@node1").shows(":2380:2380")
	})
}

// The hosts share the machine's kernel, so these stand in for the programs that would change its swap.
const swapStandIns = `rm -f /usr/sbin/swapon /usr/sbin/swapoff
cp /run/stand-in-swaps /run/swaps-on
printf '#!/bin/sh\nhead -n 1 /run/swaps-on >/run/stand-in-swaps\n' >/usr/sbin/swapoff
printf '#!/bin/sh\ncat /run/swaps-on >/run/stand-in-swaps\n' >/usr/sbin/swapon
chmod +x /usr/sbin/swapon /usr/sbin/swapoff`

func TestNodeOnItsMachine(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.InstallKubernetes()

	t.Run("forwarding off", func(t *testing.T) {
		h.Sh("sysctl -q net.ipv4.ip_forward=0; echo 'net.ipv4.ip_forward=0' >>/etc/sysctl.conf")
		if output, err := h.KubeadmInit(); err == nil || !strings.Contains(output, "ip_forward") {
			t.Fatalf("kubeadm init says:\n%s", output)
		}
		expect(t, l, "host.kernel-setting@node1").shows("/etc/sysctl.conf")
		fix(t, l)
		undo(t, l)
		h.Sh("grep -x 0 /proc/sys/net/ipv4/ip_forward; grep -x net.ipv4.ip_forward=0 /etc/sysctl.conf; ! ls /etc/sysctl.d/zz-*")
		fix(t, l)
		h.Sh("grep -h ^net.ipv4.ip_forward /etc/sysctl.d/*.conf /etc/sysctl.conf | tail -n 1 | grep '1$'; grep -x 1 /proc/sys/net/ipv4/ip_forward")
	})
	t.Run("no losetup", func(t *testing.T) {
		during(t, h, "mv /usr/sbin/losetup /root/", "mv /root/losetup /usr/sbin/")
		if output, err := h.KubeadmInit(); err == nil || !strings.Contains(output, "losetup not found") {
			t.Fatalf("kubeadm init says:\n%s", output)
		}
		expect(t, l, "host.missing-program@node1")
	})

	if output, err := h.KubeadmInit(); err != nil {
		t.Fatal(output)
	}
	// kubeadm restarts the kubelet as its last step.
	h.WaitFor("the kubelet to serve", "curl -sf http://127.0.0.1:10248/healthz")
	const config = "/var/lib/kubelet/config.yaml"
	refuses := func(words string) {
		h.Sh("systemctl restart kubelet")
		h.WaitLog("kubelet", words)
		h.WaitFor("the kubelet to exit", "! pgrep -x kubelet")
	}
	withSetting := func(t *testing.T, line string) {
		during(t, h, "cp "+config+" /root/config; echo '"+line+"' >>"+config, "cp /root/config "+config)
	}

	t.Run("swap", func(t *testing.T) {
		showsInstead(t, h, "/proc/swaps", swapsInUse)
		during(t, h, swapStandIns+"\necho '/swap.img none swap sw 0 0' >>/etc/fstab", "sed -i /swap.img/d /etc/fstab")
		h.WriteFile("/lib/systemd/system/zramswap.service", "[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=/bin/true\n", 0o644)
		h.Sh("systemctl start zramswap")
		expect(t, l, "~ host.swap-on@node1").shows("zramswap.service")
		refuses("running with swap on")
		expect(t, l, "host.swap-on@node1").shows("running with swap on", "/etc/fstab")
		mentions(t, applied(t, l, 3, "fix").Stdout, "is a container")
		h.Sh("rm /run/systemd/container") // with the stand-ins, it can pass for a machine
		fix(t, l)
		h.Sh("grep '^#/swap.img' /etc/fstab; pgrep -x kubelet; test -L /etc/systemd/system/zramswap.service")
		undo(t, l)
		h.Sh("grep ^/swap.img /etc/fstab; grep ^/swap.img /proc/swaps; test ! -L /etc/systemd/system/zramswap.service")
		withSetting(t, "failSwapOn: false")
		expect(t, l)
	})
	t.Run("protected defaults", func(t *testing.T) {
		withSetting(t, "protectKernelDefaults: true")
		// The lab has bound this file over the machine's setting.
		during(t, h, "echo 0 >/run/lab/kernel/panic", "echo 10 >/run/lab/kernel/panic")
		refuses("invalid kernel flag")
		expect(t, l, "host.kernel-setting@node1").shows("kernel.panic is 0, and must be 10")
	})
	t.Run("cgroup v1 refused", func(t *testing.T) {
		if h.Exists("/sys/fs/cgroup/cgroup.controllers") {
			t.Log("this machine has cgroup v2, which the kubelet accepts")
			return
		}
		withSetting(t, "failCgroupV1: true")
		refuses("to not run on a host using cgroup v1")
		expect(t, l, "host.cgroup-unsupported@node1")
	})
	t.Run("kubelet built for arm64", func(t *testing.T) {
		withCopyOf(t, h, "/usr/local/bin/kubelet", forArm("/usr/local/bin/kubelet"))
		refuses("Exec format error")
		expect(t, l, "host.wrong-architecture@node1")
	})
}

func TestEtcdOnTheWrongInterface(t *testing.T) {
	for name, addresses := range map[string][]string{
		"the same everywhere": {"198.51.100.15", "198.51.100.15", "198.51.100.15"},
		"on one host":         {"", "198.51.100.15", ""},
	} {
		t.Run(name, func(t *testing.T) {
			l := boot(t, 3)
			var misled lab.Group
			for i, address := range addresses {
				if h := l.Node(i + 1); address != "" {
					h.Sh(natInterface(address))
					h.Login.InternalAddress, misled = address, append(misled, h)
				}
			}
			l.Kubespray()
			etcd := l.PrepareEtcd()
			etcd.Start()
			if len(misled) == 1 {
				etcd.WaitHealthy(l.Nodes(1, 3)...)
			} else {
				misled.WaitLog("etcd", "Failed with result")
				expect(t, l, "inventory.duplicate-host@node1,node2,node3")
			}
			readsEdited(t, l, " ip=198.51.100.15", "")
			expect(t, l, "inventory.wrong-interface@"+strings.Join(misled.Names(), ","))
		})
	}
}

func TestInitTimesOutForSwap(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	l.KubeKey(lab.Inventory{EtcdType: "kubeadm"})
	h.InstallKubernetes(lab.Kubernetes{Timeout: 3 * time.Second})
	showsInstead(t, h, "/proc/swaps", swapsInUse)
	if output, err := h.KubeadmInit(); err == nil || !strings.Contains(output, "wait-control-plane") {
		t.Fatalf("kubeadm init says:\n%s", output)
	}
	h.WaitLog("kubelet", "running with swap on")
	expect(t, l, "host.swap-on@node1", "leftover.kubernetes-state@node1", "> kubelet.down@node1", "> apiserver.down@node1")
	h.KubeadmReset()
	expect(t, l, "host.swap-on@node1")
}
