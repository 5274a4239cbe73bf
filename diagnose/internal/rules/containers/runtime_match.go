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
			n.Saw(h, r.CgroupDriver().Source, msgCRIODefault)
		} else if r.CgroupDriver().Text == "" {
			n.Saw(h, r.CgroupDriver().Source, msgContainerdDefault.With(r.Config.RuncOptions()))
		}
		switch r.Name {
		case node.Docker:
			n.Advise(msgDriverOfDocker)
		case node.Containerd:
			quoteIgnoredTables(n.Advise(msgDriverOfContainerd.With(r.Config.RuncOptions())), r)
		}
	}),
})

// quoteIgnoredTables says why a setting that stands in containerd's file has no effect, if that is so.
func quoteIgnoredTables(n *rule.Note, r *node.Runtime) {
	if table := r.Config.ShortTable(); r.Config.DropsShortNames && table.Line > 0 {
		n.Setting(r.Node.Host, table.Setting()).Advise(msgShortTableIgnored)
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
			noteRuntime(ns, c, r).Quote(h, k.Log.Source, line.Gist()).Advise(msgDockerTooNew)
		case version == facts.Version{} || kubernetes == facts.Version{}:
		case d.Name == "containerd" && (needsV1 && !version.AtLeast(1, 6, 0) || version.AtLeast(2, 0, 0) && !kubernetes.AtLeast(1, 23, 0)),
			d.Name == "cri-dockerd" && needsV1 && !version.AtLeast(0, 3, 0):
			quoteRefusal(noteRuntime(ns, c, r).Quote(h, d.Name+" --version", strings.TrimSpace(h.Output(node.KindVersion, d.Binary()))).
				Saw(h, "Kubernetes", msgVersion.With(kubernetes[0], kubernetes[1])), r)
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
			noteRuntime(ns, c, r).As(runcAbsent).Saw(h, r.Runc(), msgAbsent).Quote(h, k.Log.Source, line.Gist())
		}
	}),
})
