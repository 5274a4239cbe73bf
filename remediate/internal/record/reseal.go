package record

import (
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/probes/snapshot"
)

// Reseal fixes the records in rewritten, a copy of original with names or secrets
// replaced, so that those which were as they had been written still read so.
// The copy is for reading offline: no plan is ever applied from it.
func Reseal(original, rewritten *snapshot.Snapshot) {
	key := snapshot.Key(facts.KindRecords, facts.RecordDir)
	if !slices.ContainsFunc(original.Hosts, func(h snapshot.Host) bool { return h.Probes[key].Output != "" }) {
		return
	}
	whole := map[string]bool{}
	for _, r := range Read(facts.Read(original)).Records {
		whole[r.Seal] = r.Whole()
	}
	for _, r := range Read(facts.Read(rewritten)).Records {
		for _, host := range rewritten.Hosts {
			if probe, ok := host.Probes[key]; ok && whole[r.Seal] {
				probe.Output = strings.ReplaceAll(probe.Output, r.Seal, r.Hash())
				host.Probes[key] = probe
			}
		}
	}
}
