package probes

import (
	"context"

	"doctor/internal/facts"
)

// surveyRepairTools asks what the host has for a repair: a time service, openssl, the key of a CA.
func (v *visit) surveyRepairTools(ctx context.Context, h *facts.Host) {
	if !v.forRepair {
		return
	}
	queries := []query{about(facts.KindUnits, facts.TimeSubject, facts.TimeUnits...)}
	for _, file := range h.EtcdTLSFiles() {
		if file.IsCA {
			queries = append(queries, about(facts.KindSigning, file.Path, facts.KeysBeside(file.Path)...))
		}
	}
	v.askLater(ctx, queries...)
}
