package apply

import (
	"context"
	"time"

	"doctor/internal/facts"
	"doctor/internal/transport"
	"doctor/probes"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
)

// Reach is all that a plan can do to the hosts, or learn of them, while it is applied.
type Reach interface {
	Shell(ctx context.Context, host string) (Commander, error)
	// Look examines the named hosts anew.
	Look(ctx context.Context, hosts []string) *snapshot.Snapshot
}

// Commander is a root shell on one host.
type Commander interface {
	Run(ctx context.Context, command string, limit time.Duration) (Result, error)
	Hold(ctx context.Context, file string) (Result, error)
	Close()
}

// network reaches real hosts.
type network struct {
	cluster   *facts.Cluster
	connector transport.Connector
}

// Network returns the way to the cluster's real hosts.
func Network(c *facts.Cluster, connector transport.Connector) Reach { return network{c, connector} }

func (n network) Shell(ctx context.Context, host string) (Commander, error) {
	if host == action.Bastion {
		return StartBastion()
	}
	return connect(ctx, n.connector, n.cluster.Host(host).Host)
}

func (n network) Look(ctx context.Context, hosts []string) *snapshot.Snapshot {
	return probes.Collect(ctx, n.cluster.Cluster, n.connector, probes.Options{Limit: hosts, ForRepair: true, OnlyEtcd: true})
}
