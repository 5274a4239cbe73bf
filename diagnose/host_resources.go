package diagnose

import (
	"slices"
	"strings"
	"time"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/facts/node"
	"doctor/internal/installer"
	"doctor/internal/propose"
	"doctor/internal/text"
)

var _ = register(rule{
	cause:  cause.HostSwapOn,
	breaks: []cause.Effect{cause.KubeletRuns},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range examinedNodes(c) {
			n := noteSwap(c, ns, h)
			if n == nil {
				continue
			}
			n.repair(propose.TurnSwapOff{Host: h.Name})
			for _, swap := range machine.Of(h).Swaps {
				n.quote(h, machine.SwapsFile, swap.Text)
			}
			for _, line := range machine.SwapAtBoot(h) {
				n.quote(h, facts.FstabFile, strings.Join(strings.Fields(line), " "))
			}
			for _, unit := range machine.SwapUnits(h) {
				n.advise(text.Of("%s turns it on too: mask that unit.", "%s 也会开启它：请 mask 该单元。", unit))
			}
		}
	},
})

func noteSwap(c *facts.Cluster, ns *notes, h *facts.Host) *note {
	if len(machine.Of(h).Swaps) == 0 {
		if h.Knows(machine.KindMachine) && c.Profile.Hosts.Swap == installer.EditsFstab && h.KubeletConfigured() && len(machine.SwapAtBoot(h)) > 0 {
			return ns.on(h).warning().as(swapReturns)
		}
		return nil
	}
	line, refused := kubeletRefusal(h, cause.HostSwapOn)
	switch tolerates := node.ToleratesSwap(h); {
	case refused && tolerates != facts.Yes:
		return ns.on(h).kubeletSaid(h, line)
	case tolerates != facts.No, c.Profile.Hosts.Swap == installer.OffAtEveryStart:
		return nil
	case h.KubeletConfigured() && !node.Of(h).Kubelet.Down():
		return ns.on(h).warning().explain(text.Of("The kubelet runs now, but will not survive a restart.", "kubelet 现在还在运行，但重启后就起不来了。"))
	case h.KubeletConfigured() || awaitsKubeadm(h):
		return ns.on(h)
	case c.Kubernetes.SkipsOSSetup:
		return ns.on(h).explain(installerSkipsSetup)
	case c.Profile.Hosts.Swap == installer.EditsFstab && h.Prepared():
		return ns.on(h).warning().explain(text.Of("KubeKey has turned it off once, so something turns it on again.", "KubeKey 已经关闭过它，说明有别的东西又把它打开了。"))
	}
	return nil
}

var (
	swapReturns = cause.Wording{
		Title:  text.Of("Swap will be on again after a reboot", "重启后 swap 会再次开启"),
		Advice: text.Of("Comment out the swap lines in /etc/fstab.", "请注释掉 /etc/fstab 中的 swap 行。"),
	}
	installerSkipsSetup = text.Of("The file sets skipConfigureOS, so the installer leaves this to you.", "文件中设置了 skipConfigureOS，安装工具不会替你处理这一项。")
)

// kubeadmMemory is what kubeadm asks of a control-plane host, in MiB.
const kubeadmMemory = 1700

var _ = register(rule{
	cause: cause.HostMemoryLow,
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined() {
			memory := machine.Of(h).Memory >> 20
			n := noteOOMKills(ns, h)
			if n == nil && memory > 0 {
				n = noteSmallMemory(c, ns, h, memory)
			}
			if n != nil && memory > 0 {
				n.saw(h, "/proc/meminfo", text.Of("%d MB in all", "共 %d MB", memory))
			}
		}
	},
})

func noteSmallMemory(c *facts.Cluster, ns *notes, h *facts.Host, memory int64) *note {
	short := h.Has(controlPlaneRole) && memory < kubeadmMemory
	// kubeadm has checked it since 1.20.
	refused := short && (h.IntendedVersion() == facts.Version{} || h.IntendedVersion().AtLeast(1, 20, 0))
	if checks := c.Profile.Checks; checks.IgnoresPreflight {
		refused = h.Has(controlPlaneRole) && memory < checks.ControlPlaneMemory || h.IsNode() && memory < checks.NodeMemory
	}
	if !short && !refused {
		return nil
	}
	n := ns.on(h).warningIf(!refused || h.KubeadmTried())
	if !short {
		n.explain(text.Of("Kubespray asks for 1024 MB on a worker.", "Kubespray 要求工作节点至少有 1024 MB 内存。"))
	}
	return n
}

// recentKill is how long ago a kill may be to explain a program that is down, or has only just come back.
const recentKill = 10 * time.Minute

// programEffects says what stops when each program does.
var programEffects = map[string]cause.Effect{
	"etcd": cause.EtcdMember, "kube-apiserver": cause.OwnAPIServer, "kubelet": cause.KubeletRuns, "kubeadm": cause.KubeletRuns,
	"containerd": cause.ContainerRuntime, "dockerd": cause.ContainerRuntime, "crio": cause.ContainerRuntime, "runc": cause.PodsStart,
}

func noteOOMKills(ns *notes, h *facts.Host) *note {
	var n *note
	for _, program := range facts.Programs {
		since := h.Now().Add(-recentKill)
		source, kills := "journalctl -k", machine.OOMKills(h).Since(since).Matching("("+program+")")
		if log := h.Journal(program + ".service"); len(kills) == 0 {
			source, kills = log.Source, slices.Concat(log.Ended, log.Current).Since(since).Matching("Failed with result 'oom-kill'")
		}
		if len(kills) == 0 {
			continue
		}
		if n == nil {
			n = ns.on(h).as(killedForMemory).warning()
		}
		n.quote(h, source, kills[len(kills)-1].Text)
		if p := h.Process(program); p == nil || len(kills) > 1 && p.Age < time.Minute {
			n.severity, n.breaks = Error, append(n.breaks, programEffects[program])
		}
	}
	return n
}

var killedForMemory = cause.Wording{
	Title:       text.Of("The kernel kills the cluster's programs for want of memory", "内核因内存不足而杀掉集群的进程"),
	Explanation: text.Of("They exit with code 137 and log nothing about it, so they seem to come and go.", "它们以退出码 137 结束，自己的日志中却没有任何说明，看起来时好时坏。"),
	Advice:      text.Of("Give the host more memory, or stop what else uses it. If the program has a memory limit of its own, raise that.", "请给主机增加内存，或停止其他占用内存的程序。如果该进程自己有内存上限，请调高它。"),
}

var _ = register(rule{
	cause: cause.HostCPULow,
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined(controlPlaneRole) {
			if machine.Of(h).CPUs == 1 {
				ns.on(h).warningIf(h.KubeadmTried() || c.Profile.Checks.IgnoresPreflight).quote(h, "nproc", "1")
			}
		}
	},
})
