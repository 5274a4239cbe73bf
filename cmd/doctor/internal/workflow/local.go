package workflow

import (
	"cmp"
	"context"
	"os"
	"slices"

	"doctor/internal/transport"
	"doctor/inventory"
)

// OpenLocal is Open for this machine alone, with no file. A first look tells what
// the machine is for. The other etcd members that it names are added as hosts that
// are left out, so that no rule takes one member for the whole cluster.
func OpenLocal(ctx context.Context, login transport.Options) (*Session, error) {
	name, _ := os.Hostname()
	name = cmp.Or(name, "localhost")
	cluster := withoutFile(name, inventory.NoInstaller, "--local")
	cluster.Hosts = []inventory.Host{{Name: name, Address: "127.0.0.1", InternalAddress: "127.0.0.1", Port: 22, Login: inventory.Login{Locality: inventory.Local}}}
	session, err := Open(cluster, []string{name}, login)
	if err != nil {
		return nil, err
	}
	seen := session.findRoles(ctx, 0)
	for _, peer := range unseenPeers(seen, clusterMembers(seen)) {
		address := peer.PeerURL().Host
		if !slices.ContainsFunc(session.cluster.Hosts, func(other inventory.Host) bool { return other.InternalAddress == address }) {
			session.cluster.Hosts = append(session.cluster.Hosts, inventory.Host{
				Name: address, Address: address, InternalAddress: address, InternalAddressSet: true, Port: 22, Roles: []inventory.Role{inventory.RoleEtcd},
			})
		}
	}
	return session, nil
}
