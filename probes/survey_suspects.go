package probes

import (
	"context"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/facts/gaps"
	"doctor/internal/facts/parts"
	"doctor/internal/list"
)

// surveySuspects looks at the files of each component that may be failing, and at whatever its error names.
func (v *visit) surveySuspects(ctx context.Context, h *facts.Host) {
	suspects := list.Where(parts.Of(h), (*parts.Part).Suspect)
	if len(suspects) == 0 || !h.Privileged() || len(gaps.Blind(h)) > 0 {
		return
	}
	var paths []string
	words := map[string][]string{}
	for _, p := range suspects {
		paths = slices.Concat(paths, p.Inputs(), p.Written)
		// Only the other hosts can tell which of its errors are harmless, so each is followed up.
		lines := p.Complaints()
		if failure, said := p.Error(nil); said {
			lines = append(lines, failure.Line)
		}
		for _, line := range lines {
			named := p.Named(line)
			paths = append(paths, list.Map(named.Paths, p.OnHost)...)
			for _, file := range h.Unread(facts.KindFile, p.Settings...) {
				words[file] = list.AppendNew(words[file], named.All()...)
			}
		}
	}
	const most = 16
	queries := []query{about(parts.KindInspect, "", list.Unique(paths)...), about(parts.KindPackages, "")}
	for file, sought := range words {
		if len(sought) > 0 {
			queries = append(queries, about(parts.KindLines, file, sought[max(0, len(sought)-most):]...))
		}
	}
	if !v.forRepair {
		queries = append(queries, about(facts.KindInstallers, ""))
	}
	v.ask(ctx, queries...)
}
