package probes

import (
	"context"
	"path"

	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
)

// surveyLeftovers finds what a cleanup would take away, and whose node the host is.
func (v *visit) surveyLeftovers(ctx context.Context, h *facts.Host) {
	if !v.forRepair {
		return
	}
	paths := leftovers.Paths(v.cluster)
	v.askLater(ctx, about(leftovers.KindPods, ""))
	v.askLater(ctx, about(facts.KindUnits, leftovers.CleanupSubject, leftovers.SideUnits...))
	v.askLater(ctx, about(leftovers.KindSizes, "", append([]string{path.Join("/", h.Etcd.DataDir, "member")}, paths...)...))
	inUse := paths
	if m := h.Etcd; m.DataDir != "" {
		inUse = append([]string{m.DataDir, path.Join(m.DataDir, "member"), m.WALDir}, paths...)
	}
	v.askLater(ctx, about(leftovers.KindUsers, "", inUse...))
	v.tasks.Go(func() {
		v.ask(ctx, append(each(facts.KindFile, h.Unread(facts.KindFile, facts.HostsFile)...), about(leftovers.KindLeftovers, "", paths...))...)
		if server := leftovers.Of(v.facts()).Node.Server; server.Host != "" {
			v.dial(ctx, target{address: server.Address()})
		}
	})
}
