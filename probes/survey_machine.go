package probes

import (
	"context"
	"slices"
	"strings"

	"doctor/internal/facts"
)

// machineQueries ask what the machine offers.
func machineQueries() []query {
	return []query{
		about(facts.KindMachine, "", facts.MachineFiles()...),
		about(facts.KindPrograms, "", facts.SoughtPrograms...),
		about(facts.KindFile, facts.HostResolvConf),
	}
}

// surveyMachine looks closer only at what is amiss.
func (v *visit) surveyMachine(ctx context.Context, h *facts.Host) {
	if idle := h.IdleBinaries(); len(idle) > 0 {
		v.askLater(ctx, about(facts.KindBinaries, "", idle...))
	}
	<-v.machineRead
	h = v.facts()
	machine := h.Machine()
	queries := each(facts.KindDisk, h.StorageDirs()...)
	if len(machine.Swaps) > 0 && h.IsNode() {
		queries = append(queries, about(facts.KindSwap, ""))
	}
	needed := []facts.Sysctl{facts.Forwarding, facts.BridgeFiltering}
	if h.Unit(facts.KubeletUnit).Exists() || v.forRepair { // only a kubelet that was tried can have refused its own
		needed = facts.NeededSysctls
	}
	if h.IsNode() && (h.Prepared() || v.cluster.Kubernetes.SkipsOSSetup) && slices.ContainsFunc(needed, machine.Lacks) {
		var names []string
		for _, s := range facts.NeededSysctls {
			names = append(names, s.Name) // as a pattern, a dot matches the slash that may stand for it
		}
		queries = append(queries, about(facts.KindSysctlFiles, "", strings.Join(names, "|")))
	}
	if h.Prepared() && h.Privileged() && machine.KilledForMemory != facts.No {
		queries = append(queries, about(facts.KindOOMKills, ""))
	}
	if h.Prepared() && machine.Enforcing {
		queries = append(queries, about(facts.KindDenials, "", facts.DenialPattern()))
	}
	if h.Profile.Checks.NoRuntime && !h.KubeletConfigured() {
		queries = append(queries, about(facts.KindShims, ""))
	}
	v.ask(ctx, queries...)
}
