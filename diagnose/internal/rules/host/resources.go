package host

import (
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/facts/node"
	"doctor/internal/installer"
	"doctor/internal/propose"
	"doctor/internal/text"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.HostSwapOn,
	Breaks: []cause.Effect{cause.KubeletRuns},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range rule.ExaminedNodes(c) {
			n := noteSwap(c, ns, h)
			if n == nil {
				continue
			}
			n.Repair(propose.TurnSwapOff{Host: h.Name})
			for _, swap := range machine.Of(h).Swaps {
				n.Quote(h, machine.SwapsFile, swap.Text)
			}
			for _, line := range machine.SwapAtBoot(h) {
				n.Quote(h, facts.FstabFile, strings.Join(strings.Fields(line), " "))
			}
			for _, unit := range machine.SwapUnits(h) {
				n.Advise(text.Of("%s turns it on too: mask that unit.", "%s 也会开启它：请 mask 该单元。", unit))
			}
		}
	},
})

func noteSwap(c *facts.Cluster, ns *rule.Notes, h *facts.Host) *rule.Note {
	if len(machine.Of(h).Swaps) == 0 {
		if h.Knows(machine.KindMachine) && c.Profile.Hosts.Swap == installer.EditsFstab && h.KubeletConfigured() && len(machine.SwapAtBoot(h)) > 0 {
			return ns.On(h).Warning().As(swapReturns)
		}
		return nil
	}
	line, refused := rule.KubeletRefusal(h, cause.HostSwapOn)
	switch tolerates := node.ToleratesSwap(h); {
	case refused && tolerates != facts.Yes:
		return ns.On(h).KubeletSaid(h, line)
	case tolerates != facts.No, c.Profile.Hosts.Swap == installer.OffAtEveryStart:
		return nil
	case h.KubeletConfigured() && !node.Of(h).Kubelet.Down():
		return ns.On(h).Warning().Explain(text.Of("The kubelet runs now, but will not survive a restart.", "kubelet 现在还在运行，但重启后就起不来了。"))
	case h.KubeletConfigured() || rule.AwaitsKubeadm(h):
		return ns.On(h)
	case c.Kubernetes.SkipsOSSetup:
		return ns.On(h).Explain(installerSkipsSetup)
	case c.Profile.Hosts.Swap == installer.EditsFstab && h.Prepared():
		return ns.On(h).Warning().Explain(text.Of("KubeKey has turned it off once, so something turns it on again.", "KubeKey 已经关闭过它，说明有别的东西又把它打开了。"))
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

var _ = rule.Register(rule.Rule{
	Cause: cause.HostMemoryLow,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			memory := machine.Of(h).Memory >> 20
			n := noteOOMKills(ns, h)
			if n == nil && memory > 0 {
				n = noteSmallMemory(c, ns, h, memory)
			}
			if n != nil && memory > 0 {
				n.Saw(h, "/proc/meminfo", text.Of("%d MB in all", "共 %d MB", memory))
			}
		}
	},
})

func noteSmallMemory(c *facts.Cluster, ns *rule.Notes, h *facts.Host, memory int64) *rule.Note {
	short := h.Has(rule.ControlPlaneRole) && memory < kubeadmMemory
	// kubeadm has checked it since 1.20.
	refused := short && (h.IntendedVersion() == facts.Version{} || h.IntendedVersion().AtLeast(1, 20, 0))
	if checks := c.Profile.Checks; checks.IgnoresPreflight {
		refused = h.Has(rule.ControlPlaneRole) && memory < checks.ControlPlaneMemory || h.IsNode() && memory < checks.NodeMemory
	}
	if !short && !refused {
		return nil
	}
	n := ns.On(h).WarningIf(!refused || h.KubeadmTried())
	if !short {
		n.Explain(text.Of("Kubespray asks for 1024 MB on a worker.", "Kubespray 要求工作节点至少有 1024 MB 内存。"))
	}
	return n
}

// recentKill is how long ago a kill may be to explain a program that is down, or has only just come back.
const recentKill = 10 * time.Minute

func noteOOMKills(ns *rule.Notes, h *facts.Host) *rule.Note {
	var n *rule.Note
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
			n = ns.On(h).As(killedForMemory).Warning()
		}
		n.Quote(h, source, kills[len(kills)-1].Text)
		if p := h.Process(program); p == nil || len(kills) > 1 && p.Age < time.Minute {
			n.Severity, n.Breaks = rule.Error, append(n.Breaks, rule.ProgramEffects[program])
		}
	}
	return n
}

var killedForMemory = cause.Wording{
	Title:       text.Of("The kernel kills the cluster's programs for want of memory", "内核因内存不足而杀掉集群的进程"),
	Explanation: text.Of("They exit with code 137 and log nothing about it, so they seem to come and go.", "它们以退出码 137 结束，自己的日志中却没有任何说明，看起来时好时坏。"),
	Advice:      text.Of("Give the host more memory, or stop what else uses it. If the program has a memory limit of its own, raise that.", "请给主机增加内存，或停止其他占用内存的程序。如果该进程自己有内存上限，请调高它。"),
}

var _ = rule.Register(rule.Rule{
	Cause: cause.HostCPULow,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined(rule.ControlPlaneRole) {
			if machine.Of(h).CPUs == 1 {
				ns.On(h).WarningIf(h.KubeadmTried() || c.Profile.Checks.IgnoresPreflight).Quote(h, "nproc", "1")
			}
		}
	},
})
