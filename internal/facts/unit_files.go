package facts

import (
	"strings"

	"doctor/internal/component"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindUnitFiles is the probe of the units of which systemd has told nothing.
const KindUnitFiles snapshot.Kind = "unit_files"

// readUnits takes what systemd told, even if it then failed. For the other units, their files and processes must do.
func (h *Host) readUnits() map[string]component.Unit {
	probe := h.Probe(KindUnits, "")
	if probe.Status != snapshot.OK && (probe.Status != snapshot.Failed || probe.Truncated) {
		probe.Output = probe.Output[:max(0, strings.LastIndex(probe.Output, "\n\n"))] // the last unit may be cut short
	}
	units := component.ParseUnits(probe.Output)
	if probe.Status == snapshot.OK {
		return units
	}
	written := parseUnitFiles(h.Output(KindUnitFiles, ""), h.Identity)
	for _, name := range Units {
		if units[name].Active != "" {
			continue
		}
		u := written[name]
		for _, p := range h.Processes {
			if p.Unit() == name && u.MainPID == 0 {
				u.Name, u.Load, u.Active, u.Sub, u.MainPID = name, "loaded", "active", "running", p.PID
			}
		}
		units[name] = u
	}
	return units
}

// parseUnitFiles reads settings as a unit's files have them, where an empty value clears the list before it.
func parseUnitFiles(output string, host Identity) map[string]component.Unit {
	units := map[string]component.Unit{}
	for block := range strings.SplitSeq(output, "\n\n") {
		var u component.Unit
		for line := range text.Lines(block) {
			key, value, _ := strings.Cut(line, "=")
			stem := strings.TrimSuffix(u.Name, ".service")
			specifiers := strings.NewReplacer("%%", "%", "%n", u.Name, "%N", stem, "%p", stem, "%H", host.Hostname, "%m", host.MachineID,
				"%S", "/var/lib", "%E", "/etc", "%t", "/run")
			switch key, value = strings.TrimSpace(key), specifiers.Replace(strings.TrimSpace(value)); {
			case key == "ExecStart":
				if u.Program, u.Args = "", component.SplitWords(strings.TrimLeft(value, "-+!:")); len(u.Args) > 0 {
					u.Program = u.Args[0]
				}
			case key == "Environment" && value == "":
				u.Environment = nil
			case key == "EnvironmentFile" && value == "":
				u.EnvironmentFiles = nil
			default:
				u.Set(key, strings.TrimPrefix(value, "-"))
			}
		}
		units[u.Name] = u
	}
	return units
}
