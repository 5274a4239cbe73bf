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
			r.Do(h, action.SwapOff{Path: swap.Path, Priority: swap.Priority}, text.Of("Stop swapping to %s.", "停止使用 swap %s。", swap.Path))
		}
		if used > 0 && state.Available < used+action.SwapMargin {
			return text.Of("%s has %d MB in swap and %d MB of free memory, so turning swap off could make the kernel kill programs. Stop some, or add memory, first.",
				"%s 的 swap 中有 %d MB 数据，而可用内存只有 %d MB，关闭 swap 可能导致内核杀掉进程。请先停止一些程序或增加内存。", h.Name, used>>20, state.Available>>20)
		}
		if edits := editLines(h.File(facts.FstabFile), machine.SwapAtBoot(h), commentOut); len(edits) > 0 {
			f.edit(r, h, action.EditFile{File: facts.FstabFile, Edits: edits}, text.Of("Keep swap off after a reboot.", "让 swap 在重启后保持关闭。"))
		}
		for _, unit := range machine.SwapUnits(h) {
			r.Do(h, action.KeepUnitOff{Unit: unit}, text.Of("Keep %s from turning swap on at boot.", "不让 %s 在开机时开启 swap。", unit))
		}
		f.retryKubelet(r, h)
	}
	r.afterwards = append(r.afterwards, text.Of("systemd can find a swap partition without fstab. If swap is back after a reboot, run: systemctl mask swap.target",
		"即使没有 fstab，systemd 也可能自动发现 swap 分区。如果重启后 swap 又开启了，请执行：systemctl mask swap.target"))
	return text.Text{}
})

func sharesItsKernel(h *facts.Host) text.Text {
	return text.Of("%s is a container, and this would change the kernel of the machine that it runs on. Make the change there.",
		"%s 是一个容器，这项修改会影响它所在宿主机的内核。请到宿主机上修改。", h.Name)
}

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
	r.Do(h, action.RestartUnit{Unit: facts.KubeletUnit, Unverified: hindered}, text.Of("Have the kubelet try again.", "让 kubelet 重新启动。"))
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
			f.edit(r, h, action.EditFile{File: "/etc/modules-load.d/doctor-br_netfilter.conf", Edits: []action.Edit{{New: step.Module}}}, text.Of("Load %s at boot.", "开机时加载 %s。", step.Module))
		}
		r.Do(h, step, text.Of("Set %s to %s.", "把 %s 设为 %s。", s.Name, s.Value))
		f.edit(r, h, action.EditFile{File: own, Edits: []action.Edit{{New: s.Name + " = " + s.Value}}}, text.Of("Keep that value after a reboot.", "让该值在重启后保持不变。"))
		for _, line := range machine.SysctlLines(h, s) {
			if line.Source != "/etc/sysctl.conf" && path.Base(line.Source) <= path.Base(own) {
				continue
			}
			if !facts.Within(line.Source, "/etc") {
				r.afterwards = append(r.afterwards, text.Of("%s on %s sets %s back at boot.", "%[2]s 上的 %[1]s 会在开机时把 %[3]s 改回去。", line.Source, h.Name, s.Name))
				continue
			}
			f.edit(r, h, action.EditFile{File: line.Source, Edits: []action.Edit{{Old: line.Text, New: commentOut(line.Text)}}}, text.Of("%s is read later, and would set it back.", "%s 在其后读取，会把该值改回去。", line.Source))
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
		f.edit(r, h, action.EditFile{File: facts.HostsFile, Edits: edits}, text.Of("Make localhost the host itself.", "让 localhost 指向本机。"))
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
			return text.Of("%s has no restorecon. Install policycoreutils.", "%s 上没有 restorecon。请安装 policycoreutils。", h.Name)
		}
		if intent.Path == h.Etcd.DataDir {
			if why := unsafeDataDir(h.Etcd); !why.IsZero() {
				return why
			}
		}
		r.Do(h, action.RestoreLabels{Path: intent.Path, Saved: action.RecordPath(f.Record.Number, fmt.Sprintf("labels-%d-%d", f.repairs, len(r.Steps)))},
			text.Of("Give %s the SELinux labels that the policy has for it.", "把 %s 的 SELinux 标签恢复为策略规定的值。", intent.Path))
		switch intent.Program {
		case "etcd":
			r.restarts = append(r.restarts, h.Etcd)
		case "kubelet":
			f.retryKubelet(r, h)
		default:
			r.Do(h, action.RestartUnit{Unit: intent.Program + ".service"}, text.Of("Have %s try again.", "让 %s 重新启动。", intent.Program))
		}
	}
	return text.Text{}
})

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.RaiseLoopback) text.Text {
	for _, intent := range intents {
		r.Do(f.c.Host(intent.Host), action.SetLoopback{Up: true}, text.Of("Bring the loopback device up.", "启用回环网卡。"))
	}
	r.afterwards = append(r.afterwards, text.Of("A host brings lo up when it boots. If it goes down again, look for the script or network setting that takes it down.",
		"主机启动时会自动启用 lo。如果它再次被关闭，请查找关闭它的脚本或网络配置。"))
	return text.Text{}
})
