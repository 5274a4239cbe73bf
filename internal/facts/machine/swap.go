package machine

import (
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindSwap is the probe of the units that turn swap on.
const KindSwap snapshot.Kind = "swap"

// Swap is a device or file that is swapped to.
type Swap struct {
	Path, Priority string
	Used           int64 // bytes
	Text           string
}

// SwapUnits returns the active units that turn swap on and do not come from fstab.
func SwapUnits(h *facts.Host) []string {
	var units []string
	for line := range text.Lines(h.Output(KindSwap, "")) {
		fields := strings.Fields(line)
		// A unit without a file is only systemd's view of a swap that something else turned on.
		if len(fields) > 1 && fields[0] == "unit" && !slices.Contains(fields, "SourcePath="+facts.FstabFile) && !slices.Contains(fields, "FragmentPath=") {
			units = append(units, fields[1])
		}
	}
	return units
}

// SwapAtBoot returns the lines of fstab that turn swap on, as they are written.
func SwapAtBoot(h *facts.Host) []string {
	var entries []string
	for line := range strings.SplitSeq(h.File(facts.FstabFile), "\n") {
		if entry := facts.ParseMounts(line); len(entry) == 1 && entry[0].Type == "swap" && !slices.Contains(strings.Split(entry[0].Options, ","), "noauto") {
			entries = append(entries, line)
		}
	}
	return entries
}
