package plan

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.TurnSwapOff) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		if h.Exists(facts.ContainerMark) {
			return sharesItsKernel(h)
		}
		state := machine.Of(h)
		var used int64
		for _, swap := range state.Swaps {
			used += swap.Used
			r.Do(h, action.SwapOff{Path: swap.Path, Priority: swap.Priority}, msgSwapOff.With(swap.Path))
		}
		if used > 0 && state.Available < used+action.SwapMargin {
			return msgSwapWouldNotFit.With(h.Name, used>>20, state.Available>>20)
		}
		if edits := editLines(h.File(facts.FstabFile), machine.SwapAtBoot(h), commentOut); len(edits) > 0 {
			f.edit(r, h, action.EditFile{File: facts.FstabFile, Edits: edits}, msgKeepSwapOff)
		}
		for _, unit := range machine.SwapUnits(h) {
			r.Do(h, action.KeepUnitOff{Unit: unit}, msgKeepSwapUnitOff.With(unit))
		}
		f.retryKubelet(r, h)
	}
	r.afterwards = append(r.afterwards, msgSwapPartition)
	return text.Text{}
})

func commentOut(line string) string { return "#" + line }

// editLines changes each line of the content that is among those given.
func editLines(content string, lines []string, change func(string) string) []action.Edit {
	var edits []action.Edit
	for i, line := range strings.Split(content, "\n") {
		if slices.Contains(lines, line) {
			edits = append(edits, action.Edit{Line: i + 1, Old: line, New: change(line)})
		}
	}
	return edits
}

// retryKubelet restarts a kubelet that keeps exiting, so that the repair is seen to work.
func (f *fixer) retryKubelet(r *Repair, h *facts.Host) {
	if unit := h.Unit(facts.KubeletUnit); !h.KubeletConfigured() || unit.Masked() || unit.Active != "activating" && unit.Active != "failed" {
		return
	}
	hindered := slices.ContainsFunc(f.report.Findings, func(other diagnose.Finding) bool {
		return other.IsRoot() && other.ID != r.Cause && slices.Contains(other.Hosts, h.Name)
	})
	r.Do(h, action.RestartUnit{Unit: facts.KubeletUnit, Unverified: hindered}, msgRetryKubelet)
}

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.SetKernelSetting) text.Text {
	var retry []*facts.Host
	for _, intent := range intents {
		h, s := f.c.Host(intent.Host), intent.Setting
		if h.Exists(facts.ContainerMark) && (!strings.HasPrefix(s.Name, "net.") || s == machine.BridgeFiltering && machine.Of(h).Sysctl(s) == "") {
			return sharesItsKernel(h)
		}
		// The name sorts after those of the usual files, and the last file to be read wins.
		own := "/etc/sysctl.d/zz-doctor-" + s.Name + ".conf"
		step := action.SetSysctl{Name: s.Name, Value: s.Value, Before: machine.Of(h).Sysctl(s)}
		if s == machine.BridgeFiltering {
			step.Module = "br_netfilter"
			f.edit(r, h, action.EditFile{File: "/etc/modules-load.d/doctor-br_netfilter.conf", Edits: []action.Edit{{New: step.Module}}}, msgLoadModule.With(step.Module))
		}
		r.Do(h, step, msgSet.With(s.Name, s.Value))
		f.edit(r, h, action.EditFile{File: own, Edits: []action.Edit{{New: s.Name + " = " + s.Value}}}, msgKeepSysctl)
		for _, line := range machine.SysctlLines(h, s) {
			if line.Source != "/etc/sysctl.conf" && path.Base(line.Source) <= path.Base(own) {
				continue
			}
			if !facts.Within(line.Source, "/etc") {
				r.afterwards = append(r.afterwards, msgSetBackAtBoot.With(line.Source, h.Name, s.Name))
				continue
			}
			f.edit(r, h, action.EditFile{File: line.Source, Edits: []action.Edit{{Old: line.Text, New: commentOut(line.Text)}}}, msgReadLater.With(line.Source))
		}
		if slices.Contains(machine.KubeletSysctls, s) {
			retry = list.AppendNew(retry, h)
		}
	}
	for _, h := range retry {
		f.retryKubelet(r, h)
	}
	return text.Text{}
})

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.NameLocalhost) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		right, wrong := traffic.LocalhostLines(h)
		edits := editLines(h.File(facts.HostsFile), wrong, WithoutLocalhost)
		if len(right) == 0 {
			edits = append(edits, action.Edit{New: "127.0.0.1 localhost"})
		}
		f.edit(r, h, action.EditFile{File: facts.HostsFile, Edits: edits}, msgNameLocalhost)
	}
	return text.Text{}
})

// WithoutLocalhost keeps the other names on a line of /etc/hosts.
func WithoutLocalhost(line string) string {
	entry, comment, commented := strings.Cut(line, "#")
	kept := list.Where(strings.Fields(entry), func(name string) bool { return !strings.EqualFold(name, "localhost") })
	if len(kept) < 2 {
		return commentOut(line)
	}
	if commented {
		kept = append(kept, "#"+comment)
	}
	return strings.Join(kept, " ")
}

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.RestoreLabels) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		if machine.Find(h, "restorecon").Found != facts.Yes {
			return msgNoRestorecon.With(h.Name)
		}
		if intent.Path == h.Etcd.DataDir {
			if why := unsafeDataDir(h.Etcd); !why.IsZero() {
				return why
			}
		}
		r.Do(h, action.RestoreLabels{Path: intent.Path, Saved: action.RecordPath(f.Record.Number, fmt.Sprintf("labels-%d-%d", f.repairs, len(r.Steps)))},
			msgRestoreLabels.With(intent.Path))
		switch intent.Program {
		case "etcd":
			r.restarts = append(r.restarts, h.Etcd)
		case "kubelet":
			f.retryKubelet(r, h)
		default:
			r.Do(h, action.RestartUnit{Unit: intent.Program + ".service"}, msgRetry.With(intent.Program))
		}
	}
	return text.Text{}
})

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.RaiseLoopback) text.Text {
	for _, intent := range intents {
		r.Do(f.c.Host(intent.Host), action.SetLoopback{Up: true}, msgRaiseLoopback)
	}
	r.afterwards = append(r.afterwards, msgLoopbackAtBoot)
	return text.Text{}
})
