package containers

import (
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.RuntimeCgroupDriver,
	Breaks: []cause.Effect{cause.PodsStart, cause.KubeletRuns},
	Check: eachRuntime(func(_ *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		h, k := r.Node.Host, r.Node.Kubelet
		if _, disabled := r.Config.DisablesCRI(); !r.ForKubelet || !r.Runs() || disabled != "" || !r.DriverDiffers() {
			return
		}
		line, said := slices.Concat(k.LastWords(), k.Lately(5*time.Minute)).Blaming(cause.RuntimeCgroupDriver)
		if !said && !driverMatters(r) {
			return
		}
		// With cgroup v1, containerd on cgroupfs puts up with a kubelet on systemd.
		harmful := r.Node.CgroupV2 || r.CgroupDriver().Value == "systemd" || r.Name != node.Containerd
		n := ns.On(h).WarningIf(!said && (!harmful || !h.KubeadmTried())).LikelyIf(!said).Repair(propose.UseSystemdCgroups{Host: h.Name}).
			Setting(h, k.CgroupDriver()).Setting(h, r.CgroupDriver()).Quote(h, k.Log.Source, line.Gist())
		if !line.Has("is different from") {
			n.Breaking(cause.PodsStart)
		}
		if n.StoppingPods(h); r.CgroupDriver().Text == "" && r.Name == node.CRIO {
			n.Saw(h, r.CgroupDriver().Source, text.Of("does not set cgroup_manager, which means systemd", "没有设置 cgroup_manager，即使用 systemd"))
		} else if r.CgroupDriver().Text == "" {
			n.Saw(h, r.CgroupDriver().Source, text.Of("does not set SystemdCgroup under %s, which means cgroupfs", "没有在 %s 下设置 SystemdCgroup，即使用 cgroupfs", r.Config.RuncOptions()))
		}
		switch r.Name {
		case node.Docker:
			n.Advise(text.Of(`For Docker, that is "exec-opts": ["native.cgroupdriver=systemd"] in /etc/docker/daemon.json.`, `对于 Docker，请在 /etc/docker/daemon.json 中设置 "exec-opts": ["native.cgroupdriver=systemd"]。`))
		case node.Containerd:
			quoteIgnoredTables(n.Advise(text.Of("For containerd, that is SystemdCgroup = true in the table %s, and in no other.", "对于 containerd，请在 %s 这张表中设置 SystemdCgroup = true，写在别处无效。", r.Config.RuncOptions())), r)
		}
	}),
})

// quoteIgnoredTables says why a setting that stands in containerd's file has no effect, if that is so.
func quoteIgnoredTables(n *rule.Note, r *node.Runtime) {
	if table := r.Config.ShortTable(); r.Config.DropsShortNames && table.Line > 0 {
		n.Setting(r.Node.Host, table.Setting()).Advise(text.Of(`containerd 2.0 to 2.2 ignores [plugins.cri]. Begin its file with version = 2, and give every plugin its full name, as in [plugins."io.containerd.grpc.v1.cri"].`,
			`containerd 2.0 至 2.2 会忽略 [plugins.cri]。请在配置文件开头写上 version = 2，并使用各插件的全名，如 [plugins."io.containerd.grpc.v1.cri"]。`))
	}
}

// driverMatters is false where the kubelet may ignore its own setting: from 1.31 on it asks the runtime, if that can say.
func driverMatters(r *node.Runtime) bool {
	n := r.Node
	version, kubernetes := n.VersionOf(r.Daemons[0].Binary()), n.KubernetesVersion()
	cannotSay := r.Name == node.Containerd && version != facts.Version{} && !version.AtLeast(2, 0, 0)
	return cannotSay || kubernetes != facts.Version{} && !kubernetes.AtLeast(1, 31, 0)
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.RuntimeVersionUnsupported,
	Breaks: []cause.Effect{cause.ContainerRuntime},
	Check: eachRuntime(func(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		h, k := r.Node.Host, r.Node.Kubelet
		// Docker 25 has dropped the field from which an old client reads an image's size. The kubelet stays up.
		line, oldClient := k.Lately(5 * time.Minute).Saying(signature.NoImageSize)
		if !r.ForKubelet || k.Up() && (!oldClient || r.Name != node.Docker) {
			return
		}
		d := r.Daemons[len(r.Daemons)-1]
		version, kubernetes := r.Node.VersionOf(d.Binary()), r.Node.KubernetesVersion()
		needsV1 := kubernetes.AtLeast(1, 26, 0) && r.CRI().Status != snapshot.OK
		if !oldClient {
			line, oldClient = slices.Concat(k.LastWords(), d.LastWords()).Saying(signature.ClientTooOld)
		}
		switch {
		case oldClient && r.Name == node.Docker:
			noteRuntime(ns, c, r).Quote(h, k.Log.Source, line.Gist()).Advise(text.Of("This Docker is too new for its client: install an older one, or a newer cri-dockerd.", "这个 Docker 对它的客户端来说太新了：请安装较旧的 Docker，或更新 cri-dockerd。"))
		case version == facts.Version{} || kubernetes == facts.Version{}:
		case d.Name == "containerd" && (needsV1 && !version.AtLeast(1, 6, 0) || version.AtLeast(2, 0, 0) && !kubernetes.AtLeast(1, 23, 0)),
			d.Name == "cri-dockerd" && needsV1 && !version.AtLeast(0, 3, 0):
			quoteRefusal(noteRuntime(ns, c, r).Quote(h, d.Name+" --version", strings.TrimSpace(h.Output(node.KindVersion, d.Binary()))).
				Saw(h, "Kubernetes", text.Of("version %d.%d", "版本 %d.%d", kubernetes[0], kubernetes[1])), r)
		}
	}),
})

var _ = rule.Register(rule.Rule{
	Cause:  cause.RuntimeLibraryMismatch,
	Breaks: []cause.Effect{cause.ContainerRuntime},
	Check: eachRuntime(func(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		h, k := r.Node.Host, r.Node.Kubelet
		for _, program := range r.Programs() {
			if complaint := r.Node.LoaderError(program); complaint != "" {
				noteRuntime(ns, c, r).Quote(h, program+" --version", complaint)
				return
			}
		}
		line, said := slices.Concat(k.LastWords(), k.Lately(5*time.Minute)).Find("executable file not found in $PATH")
		if said && line.Has("runc") && h.Probe(node.KindVersion, r.Runc()).Status == snapshot.Absent {
			noteRuntime(ns, c, r).As(runcAbsent).Saw(h, r.Runc(), text.Of("does not exist", "不存在")).Quote(h, k.Log.Source, line.Gist())
		}
	}),
})

var runcAbsent = cause.Wording{
	Title:       text.Of("runc is not installed", "没有安装 runc"),
	Explanation: text.Of("The container runtime needs it to start any container.", "容器运行时启动任何容器都要用到它。"),
	Advice:      text.Of("Install runc, from the distribution or as its maker's static build.", "请安装 runc，可以用发行版的软件包，也可以用官方的静态编译版本。"),
}
