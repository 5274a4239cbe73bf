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
		r.Do(h, action.Starting(h.Unit(intent.Unit)), text.Of("Start %s, now and at every boot.", "启动 %s，并设为开机启动。", intent.Unit))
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
		if why := f.reconfigureContainerd(r, runtime, edits, text.Of("Let containerd load its CRI plugin, with the kubelet's cgroup driver.", "让 containerd 加载 CRI 插件，并使用与 kubelet 相同的 cgroup 驱动。")); !why.IsZero() {
			return why
		}
		if runtime.Sandbox().Value == "" {
			r.afterwards = append(r.afterwards, text.Of("containerd's file names no sandbox image, so it uses its built-in one from registry.k8s.io. If the host cannot reach that, set sandbox_image.",
				"containerd 的配置文件没有指定 sandbox 镜像，它会使用内置的、来自 registry.k8s.io 的镜像。如果主机访问不了，请设置 sandbox_image。"))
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
		return text.Of("containerd on %s is not a service that doctor can restart.", "%s 上的 containerd 不是 doctor 能重启的服务。", h.Name)
	case h.Etcd.Kind.NeedsDocker && h.Etcd.Process != nil:
		return text.Of("On %s etcd runs in Docker, which may restart with containerd. Make the change by hand, one host at a time.",
			"%s 上的 etcd 运行在 Docker 中，而 Docker 可能随 containerd 一起重启。请手动修改，每次只改一台主机。", h.Name)
	}
	if len(edits) > 0 {
		f.edit(r, h, action.EditFile{File: runtime.ConfigPaths()[0], Edits: edits, Readers: []string{unit.Name}}, reason)
	}
	r.Do(h, action.RestartUnit{Unit: unit.Name}, text.Of("Restart containerd. Running containers go on.", "重启 containerd。正在运行的容器不受影响。"))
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
		runtime, reason := node.Of(h).Runtime(), text.Of("Use the systemd cgroup driver.", "改用 systemd cgroup 驱动。")
		switch {
		case runtime.RunsWorkloads():
			return text.Of("%s may hold workloads, which would have to restart. Drain it and change the driver by hand, one node at a time.", "%s 上可能有业务负载，修改后它们都要重启。请先排空节点再手动修改驱动，每次只改一个节点。", h.Name)
		case runtime.CgroupDriver().Value == "systemd":
			if why := f.setKubeletOption(r, h, "cgroup-driver", "cgroupDriver", "systemd", reason); !why.IsZero() {
				return why
			}
		case runtime.Name != node.Containerd || runtime.Config.Imports():
			return text.Of("On %s, set the cgroup driver of %s to systemd by hand and restart it: doctor edits only a containerd that has one file, since restarting Docker stops its containers.",
				"请手动把 %s 上 %s 的 cgroup 驱动设为 systemd 并重启它：doctor 只会修改仅有一个配置文件的 containerd，因为重启 Docker 会停止其中的容器。", h.Name, runtime.Name)
		case SystemdCgroupEdits(runtime.Config) == nil:
			return text.Of("On %s, rewrite %s in version 2 of its format by hand, with SystemdCgroup = true, and restart containerd: it ignores the CRI plugin's tables in version 1.",
				"请手动把 %s 上的 %s 改写为第 2 版格式，设置 SystemdCgroup = true，然后重启 containerd：它会忽略第 1 版格式中 CRI 插件的表。", h.Name, runtime.ConfigPaths()[0])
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
			return text.Of("On %s, set the runtime's pause image to %s by hand and restart it.", "请手动把 %s 上容器运行时的 pause 镜像设为 %s，然后重启它。", h.Name, intent.Present)
		}
		r.Do(h, action.TagImage{Docker: runtime.Name == node.Docker, Socket: runtime.Socket, Image: intent.Present, Tag: intent.Wanted},
			text.Of("Give the pause image that the host has the name that the runtime wants.", "给主机上已有的 pause 镜像打上容器运行时所需的名字。"))
	}
	return text.Text{}
})
