package remediate

import (
	"context"
	"time"

	"doctor/internal/facts"
	"doctor/internal/transport"
	"doctor/probes"
	"doctor/probes/snapshot"
)

// reach is all that a plan can do to the hosts, or learn of them, while it is applied.
type reach interface {
	shell(ctx context.Context, host string) (commander, error)
	// look examines the named hosts anew.
	look(ctx context.Context, hosts []string) *snapshot.Snapshot
}

// commander is a root shell on one host.
type commander interface {
	run(ctx context.Context, command string, limit time.Duration) (result, error)
	hold(ctx context.Context, file string) (result, error)
	close()
}

// network reaches real hosts.
type network struct {
	cluster   *facts.Cluster
	connector transport.Connector
}

func (n network) shell(ctx context.Context, host string) (commander, error) {
	if host == Bastion {
		return startBastion()
	}
	return connect(ctx, n.connector, n.cluster.Host(host).Host)
}

func (n network) look(ctx context.Context, hosts []string) *snapshot.Snapshot {
	return probes.Collect(ctx, n.cluster.Cluster, n.connector, probes.Options{Limit: hosts, ForRepair: true, OnlyEtcd: true})
}
