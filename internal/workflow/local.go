package workflow

import (
	"cmp"
	"context"
	"net"
	"os"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/transport"
	"doctor/inventory"
	"doctor/probes"
)

// OpenLocal is Open for this machine alone, with no file. A first look tells what
// the machine is for. The other etcd members that it names are added as hosts that
// are left out, so that no rule takes one member for the whole cluster.
func OpenLocal(ctx context.Context, login transport.Options) (*Session, error) {
	name, _ := os.Hostname()
	name = cmp.Or(name, "localhost")
	cluster := &inventory.Cluster{
		Name: name, Installer: inventory.NoInstaller, Source: "--local",
		Hosts: []inventory.Host{{Name: name, Address: "127.0.0.1", InternalAddress: "127.0.0.1", Port: 22, Roles: []inventory.Role{}, Login: inventory.Login{Locality: inventory.Local}}},
		Etcd:  inventory.Etcd{Deployment: inventory.EtcdStaticPod, DataDir: "/var/lib/etcd", BinDir: "/usr/local/bin", ClientPort: 2379, PeerPort: 2380},
	}
	session, err := Open(cluster, []string{name}, login)
	if err != nil {
		return nil, err
	}
	cluster = session.cluster
	describe(cluster, facts.Read(probes.Collect(ctx, cluster, session.dialer, probes.Options{})).Hosts[0])
	return session, nil
}

func describe(cluster *inventory.Cluster, h *facts.Host) {
	m, self := h.Etcd, &cluster.Hosts[0]
	self.InternalAddress = cmp.Or(h.DefaultAddress(), self.InternalAddress)
	hasControlPlane := h.Exists(facts.APIServerManifest) || h.Exists(facts.AdminKubeconfig)
	// A machine that shows nothing yet is checked as a cluster of one.
	bare := !m.Installed() && !hasControlPlane && !h.KubeletConfigured()
	if hasControlPlane || bare {
		self.Roles = append(self.Roles, inventory.RoleControlPlane)
	}
	if m.Installed() || bare {
		self.Roles = append(self.Roles, inventory.RoleEtcd)
	}
	if h.Unit(facts.KubeletUnit).Exists() || bare {
		self.Roles = append(self.Roles, inventory.RoleWorker)
	}
	if !m.Installed() {
		return
	}
	cluster.Etcd.Deployment, cluster.Etcd.PeerPort, cluster.Etcd.ClientPort = m.Kind.Deployment, m.PeerURL().Port, m.ClientURL().Port
	if own := m.PeerURL().Host; !facts.IsLoopback(own) {
		self.InternalAddress = own
	}
	self.InternalAddressSet = true
	peers := m.LivePeers()
	if peers == nil {
		peers = m.ConfiguredPeers()
	}
	for _, peer := range peers {
		address, _, _ := net.SplitHostPort(peer)
		known := slices.ContainsFunc(cluster.Hosts, func(other inventory.Host) bool { return other.InternalAddress == address })
		if !known && !facts.IsLoopback(address) {
			cluster.Hosts = append(cluster.Hosts, inventory.Host{
				Name: address, Address: address, InternalAddress: address, InternalAddressSet: true, Port: 22, Roles: []inventory.Role{inventory.RoleEtcd},
			})
		}
	}
}
