package plan

import (
	"fmt"
	"regexp"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.StartService) text.Text {
	for _, intent := range list.AppendNew(nil, intents...) {
		h := f.c.Host(intent.Host)
		r.Do(h, action.Starting(h.Unit(intent.Unit)), msgStartService.With(intent.Unit))
		if intent.Unit != facts.KubeletUnit {
			wakeKubelet(r, h)
		}
		if intent.Unit == "docker.service" && h.Etcd.Kind.NeedsDocker && h.Etcd.Process == nil && !h.Etcd.Unit.Masked() {
			r.restarts = append(r.restarts, h.Etcd)
		}
	}
	return text.Text{}
})

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.EnableCRI) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		runtime := node.Of(h).Runtime()
		var edits []action.Edit
		if entry, name := runtime.Config.DisablesCRI(); name != "" {
			item := regexp.MustCompile(`["']` + regexp.QuoteMeta(name) + `["']\s*,?\s*`).FindString(entry.Text)
			edits = append(edits, action.Edit{Old: item, Line: entry.Line})
		}
		// Docker's file says nothing of cgroups, and would lead straight to the next fault.
		if runtime.DriverDiffers() && runtime.CgroupDriver().Value != "systemd" {
			edits = append(edits, SystemdCgroupEdits(runtime.Config)...)
		}
		if why := f.reconfigureContainerd(r, runtime, edits, msgEnableCRI); !why.IsZero() {
			return why
		}
		if runtime.Sandbox().Value == "" {
			r.afterwards = append(r.afterwards, msgDefaultSandbox)
		}
		wakeKubelet(r, h)
	}
	return text.Text{}
})

// reconfigureContainerd adds the edits, if any, and a restart, which containers outlive.
func (f *fixer) reconfigureContainerd(r *Repair, runtime *node.Runtime, edits []action.Edit, reason text.Text) (refusal text.Text) {
	h, unit := runtime.Node.Host, runtime.Daemons[0].Unit
	switch {
	case !unit.Exists() || unit.Masked():
		return msgCannotRestartContainerd.With(h.Name)
	case h.Etcd.Kind.NeedsDocker && h.Etcd.Process != nil:
		return msgEtcdInDocker.With(h.Name)
	}
	if len(edits) > 0 {
		f.edit(r, h, action.EditFile{File: runtime.ConfigPaths()[0], Edits: edits, Readers: []string{unit.Name}}, reason)
	}
	r.Do(h, action.RestartUnit{Unit: unit.Name}, msgRestartContainerd)
	return text.Text{}
}

// SystemdCgroupEdits returns nothing for a file that only a person can put right.
func SystemdCgroupEdits(config node.RuntimeConfig) []action.Edit {
	switch {
	case config.Imports(), config.DropsShortNames && !config.FitsVersion2():
		return nil
	case !config.DropsShortNames:
		return []action.Edit{SystemdCgroupEdit(config)}
	}
	// The version must stand above every table.
	const version = "version = 2"
	raise := action.Edit{New: version}
	if old := config.Find("version", ""); old.Line > 0 {
		raise = action.Edit{Old: strings.TrimSpace(old.Text), New: version, Line: old.Line}
	} else if tables := list.Where(config.Entries, func(e node.ConfigEntry) bool { return e.Table != "" }); len(tables) > 0 {
		raise = action.Edit{Old: tables[0].Text, New: version + "\n" + tables[0].Text, Line: tables[0].Line}
	}
	return []action.Edit{raise, SystemdCgroupEdit(node.RuntimeConfig{Entries: []node.ConfigEntry{{Key: "version", Value: "2"}}})}
}

// SystemdCgroupEdit sets SystemdCgroup in the one table where it counts, and adds whichever tables are missing.
func SystemdCgroupEdit(config node.RuntimeConfig) action.Edit {
	const setting = "SystemdCgroup = true"
	options := config.RuncOptions()
	if entry := config.Find("SystemdCgroup", options); entry.Line > 0 {
		return action.Edit{Old: strings.TrimSpace(entry.Text), New: setting, Line: entry.Line}
	}
	if header := config.Find("", options); header.Line > 0 {
		indent, _, _ := strings.Cut(header.Text, "[")
		return action.Edit{Old: header.Text, New: header.Text + "\n" + indent + "  " + setting, Line: header.Line}
	}
	plugin := `"io.containerd.cri.v1.runtime"`
	switch config.Version() {
	case "1":
		plugin = "cri"
	case "2":
		plugin = `"io.containerd.grpc.v1.cri"`
	}
	added, runc := fmt.Sprintf("[plugins.%s.%s]\n  %s", plugin, options, setting), strings.TrimSuffix(options, ".options")
	if config.Find("", runc).Line == 0 {
		added = fmt.Sprintf("[plugins.%s.%s]\n  runtime_type = \"io.containerd.runc.v2\"\n%s", plugin, runc, added)
	}
	return action.Edit{New: added}
}

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.UseSystemdCgroups) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		runtime, reason := node.Of(h).Runtime(), msgUseSystemdCgroups
		switch {
		case runtime.RunsWorkloads():
			return msgDrainFirst.With(h.Name)
		case runtime.CgroupDriver().Value == "systemd":
			if why := f.setKubeletOption(r, h, "cgroup-driver", "cgroupDriver", "systemd", reason); !why.IsZero() {
				return why
			}
		case runtime.Name != node.Containerd || runtime.Config.Imports():
			return msgDriverByHand.With(h.Name, runtime.Name)
		case SystemdCgroupEdits(runtime.Config) == nil:
			return msgRewriteByHand.With(h.Name, runtime.ConfigPaths()[0])
		default:
			if why := f.reconfigureContainerd(r, runtime, SystemdCgroupEdits(runtime.Config), reason); !why.IsZero() {
				return why
			}
			restartKubelet(r, h)
		}
	}
	return text.Text{}
})

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.ReloadNetworkPlugin) text.Text {
	for _, intent := range intents {
		if why := f.reconfigureContainerd(r, node.Of(f.c.Host(intent.Host)).Runtime(), nil, text.Text{}); !why.IsZero() {
			return why
		}
		restartKubelet(r, f.c.Host(intent.Host))
	}
	return text.Text{}
})

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.TagSandboxImage) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		runtime := node.Of(h).Runtime()
		if runtime.Name == node.CRIO || strings.Contains(intent.Wanted, "@") {
			return msgPauseByHand.With(h.Name, intent.Present)
		}
		r.Do(h, action.TagImage{Docker: runtime.Name == node.Docker, Socket: runtime.Socket, Image: intent.Present, Tag: intent.Wanted},
			msgTagPause)
	}
	return text.Text{}
})
