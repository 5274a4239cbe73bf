//go:build lab

package scenarios

import (
	"strconv"
	"testing"

	"doctor/test/internal/lab"
)

func TestFirewallOnOneHost(t *testing.T) {
	l, _ := installed(t, 3)
	h := l.Node(2)
	for _, c := range []struct{ name, block, lift, shows string }{
		{"iptables drop", "iptables -A INPUT -p tcp --dport 2380 -j DROP", "iptables -F INPUT", "--dport 2380 -j DROP"},
		{"iptables reject", "iptables -A INPUT -p tcp --dport 2379 ! -i lo -j REJECT", "iptables -F INPUT", "-j REJECT"},
		{"iptables outgoing", "iptables -A OUTPUT -p tcp --dport 2380 ! -o lo -j DROP", "iptables -F OUTPUT", "-A OUTPUT"},
		{"nftables", "nft 'add table inet guard; add chain inet guard in { type filter hook input priority 0; }; " +
			"add rule inet guard in iif != lo tcp dport { 2379, 2380 } ct state new drop'", "nft delete table inet guard", "nftables guard"},
		{"ufw", "ufw allow 22/tcp; ufw --force enable", "ufw disable", "does not allow 2380/tcp"},
	} {
		h.Sh(c.block)
		t.Run(c.name, func(t *testing.T) { expect(t, l, "net.firewall-etcd@node2").shows(c.shows) })
		h.Sh(c.lift)
	}
}

func TestOneHostLosesLargePackets(t *testing.T) {
	l, etcd := prepared(t, 3)
	l.LoseLargePackets(1000, l.Node(3))
	etcd.Start()
	etcd.WaitHealthy(l.Nodes(1, 2)...)
	expect(t, l, "net.mtu@node3").shows("An MTU of 1000")
}

func TestHostsOnDifferentNetworks(t *testing.T) {
	l := boot(t, 2)
	l.Node(2).Sh("ip addr add 198.51.100.12/24 dev eth0")
	l.Node(2).Login.InternalAddress = "198.51.100.12"
	l.Node(1).Sh("ip route del default")
	l.Node(2).Sh("ip route add unreachable 192.0.2.11")
	expect(t, l, "net.no-route")
}

// Failure D.
func TestLoopbackBroken(t *testing.T) {
	l, _ := installed(t, 1)
	l.Node(1).Sh("iptables -A INPUT -p tcp -d 127.0.0.1 -j DROP")
	expect(t, l, "net.loopback-broken@node1").shows("etcd is healthy", "-d 127.0.0.1/32")
}

func TestLoopbackDown(t *testing.T) {
	l, _ := installed(t, 3)
	l.Node(2).Sh("ip link set lo down")
	expect(t, l, "net.loopback-broken@node2").shows("lo is down")
}

func TestAddressNotOnHost(t *testing.T) {
	l := boot(t, 3)
	l.Node(2).Login.InternalAddress = "192.0.2.200" // a floating address
	expect(t, l, "inventory.address-not-on-host@node2").shows("probably 192.0.2.12")

	etcd := l.PrepareEtcd()
	etcd.Start()
	etcd.WaitHealthy(l.Nodes(1, 3)...)
	waitExit(l.Node(2), "cannot assign requested address")
	expect(t, l, "inventory.address-not-on-host@node2")

	// Correcting the file is not enough.
	l.Node(2).Login.InternalAddress = ""
	expect(t, l, "leftover.etcd-state@node2")
}

func TestAddressChanged(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	h.Sh("ip addr add 192.0.2.101/24 dev eth0")
	h.Login.InternalAddress = "192.0.2.101"
	etcd := l.InstallEtcd()
	h.Sh("ip addr del 192.0.2.101/24 dev eth0")
	etcd.Restart()
	waitExit(h, "cannot assign requested address")
	expect(t, l, "host.address-changed@node1", "> etcd.quorum-lost")
}

func TestPortInUse(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	h.Sh("systemd-run -q -u old-proxy socat TCP-LISTEN:2379,fork,reuseaddr EXEC:/bin/true")
	h.WaitFor("socat to listen", "ss -ltn | grep -q :2379")
	expect(t, l, "host.port-in-use@node1").shows("socat, old-proxy.service")

	l.PrepareEtcd().Start()
	waitExit(h, "address already in use")
	expect(t, l, "host.port-in-use@node1", "> etcd.quorum-lost")
}

func TestPackagedEtcdHoldsThePorts(t *testing.T) {
	l := boot(t, 1)
	h := l.Node(1)
	h.WriteFile("/lib/systemd/system/etcd.service", "[Service]\nType=notify\nEnvironment=ETCD_DATA_DIR=/var/lib/etcd/default\nExecStart=/opt/lab/etcd-3.4/etcd\n", 0o644)
	h.Sh("systemctl start etcd")
	expect(t, l, "host.port-in-use@node1").shows("etcd, etcd.service")
}

// The same rule stops the host's own clients, but loopback is not at fault.
func TestClientPortDroppedOnASingleHost(t *testing.T) {
	l, _ := installed(t, 1)
	l.Node(1).Sh("iptables -A INPUT -p tcp --dport 2379 -j DROP")
	t.Run("on every interface", func(t *testing.T) { expect(t, l, "net.firewall-etcd@node1") })
	l.Node(1).Sh("iptables -R INPUT 1 -i lo -p tcp --dport 2379 -j DROP")
	t.Run("on lo", func(t *testing.T) { expect(t, l, "net.loopback-broken@node1") })
}

func TestControlPlaneApartFromEtcd(t *testing.T) {
	l := boot(t, 2)
	l.KubeKey(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(2), Workers: l.Nodes(2)})
	etcd := l.InstallEtcd()
	expect(t, l)
	lift := l.LoseLargePackets(1200)
	t.Run("large packets are lost", func(t *testing.T) { expect(t, l, "net.mtu") })
	lift()

	l.Bastion.WriteFile("external.yaml", `apiVersion: kubekey.kubesphere.io/v1alpha2
kind: Cluster
spec:
  hosts: [{name: node2, address: 192.0.2.12}]
  roleGroups: {control-plane: [node2], worker: [node2]}
  etcd: {type: external, external: {endpoints: ["https://192.0.2.11:2379"]}}
`, 0o600)
	l.Inventory = "external.yaml"
	t.Run("external", func(t *testing.T) { expect(t, l) })
	etcd.Stop()
	t.Run("external and stopped", func(t *testing.T) { expect(t, l, "etcd.stopped@node2").shows("external") })
	l.BlockBetween(2379, lab.Drop)
	t.Run("external and blocked", func(t *testing.T) { expect(t, l, "net.firewall-etcd@node2") })
}

// Over IPv6, firewalld's reject reads "Permission denied".
func TestFirewalldRejectsIPv6(t *testing.T) {
	l := boot(t, 2)
	for i, h := range l.All() {
		h.Login.InternalAddress = "2001:db8::1" + strconv.Itoa(i+1)
		h.Sh("sysctl -qw net.ipv6.conf.eth0.disable_ipv6=0; ip addr add " + h.Login.InternalAddress + "/64 dev eth0 nodad")
		h.Firewalld()
	}
	l.Kubespray()
	etcd := l.PrepareEtcd(lab.Etcd{Layout: lab.Kubespray})
	etcd.Start()
	etcd.WaitListening()
	expect(t, l, "net.firewall-etcd@node1,node2", "> etcd.quorum-lost")
	fix(t, l)
}
