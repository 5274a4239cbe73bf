package probes

import (
	"context"
	"path"

	"doctor/internal/facts"
)

// surveyLeftovers finds what a cleanup would take away, and whose node the host is.
func (v *visit) surveyLeftovers(ctx context.Context, h *facts.Host) {
	if !v.forRepair {
		return
	}
	paths := facts.LeftoverPaths(v.cluster)
	v.askLater(ctx, about(facts.KindPods, ""))
	v.askLater(ctx, about(facts.KindUnits, facts.CleanupSubject, facts.SideUnits...))
	v.askLater(ctx, about(facts.KindSizes, "", append([]string{path.Join("/", h.Etcd.DataDir, "member")}, paths...)...))
	inUse := paths
	if m := h.Etcd; m.DataDir != "" {
		inUse = append([]string{m.DataDir, path.Join(m.DataDir, "member"), m.WALDir}, paths...)
	}
	v.askLater(ctx, about(facts.KindUsers, "", inUse...))
	v.tasks.Go(func() {
		v.ask(ctx, append(each(facts.KindFile, h.Unread(facts.KindFile, facts.HostsFile)...), about(facts.KindLeftovers, "", paths...))...)
		if server := v.facts().Leftovers().Node.Server; server.Host != "" {
			v.dial(ctx, target{address: server.Address()})
		}
	})
}
