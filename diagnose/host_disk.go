package diagnose

import (
	"slices"
	"time"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/signature"
	"doctor/internal/text"
)

var _ = register(rule{
	cause:  cause.HostDataDiskUnmounted,
	breaks: []cause.Effect{cause.EtcdMember},
	check: func(c *facts.Cluster, ns *notes) {
		for _, m := range c.Members() {
			missing := m.MissingMounts()
			if len(missing) == 0 && m.Data.Dangling == "" {
				continue
			}
			// A member that works is at fault only if it is empty under a Kubernetes that has run.
			inService := m.HasLeader == facts.Yes && (m.Data.HasObjects == facts.Yes || !c.KubeadmTried() && !slices.ContainsFunc(missing, facts.MissingMount.AtBoot))
			n := ns.on(m.Host).warningIf(!m.Installed() || inService).dataState(m)
			for _, mount := range missing {
				n.quote(m.Host, mount.Source, mount.Text).saw(m.Host, "/proc/mounts", text.Of("nothing is mounted on %s", "%s 上没有挂载任何东西", mount.Point))
			}
			if m.Data.Dangling != "" {
				n.saw(m.Host, m.DataDir, text.Of("the link %s leads nowhere", "链接 %s 的目标不存在", m.Data.Dangling))
			}
		}
	},
})

// walFileSize is what etcd claims in one piece for each WAL file.
const walFileSize = 64_000_000

var _ = register(rule{
	cause:  cause.HostDiskFull,
	breaks: []cause.Effect{cause.EtcdMember},
	check: func(c *facts.Cluster, ns *notes) {
		for _, m := range c.Members() {
			disk, known := m.Host.Disk(m.DataDir)
			// A start takes two WAL files, and a failed one gives them back.
			if known && (usedUp(disk) || m.LastWords().Say(signature.NoSpace) && disk.FreeBytes < 3*walFileSize) {
				ns.on(m.Host).warningIf(m.HasLeader == facts.Yes).diskState(m.Host, m.DataDir, disk).lastWords(m, signature.NoSpace)
			}
		}
		for _, h := range c.Examined() {
			for _, dir := range machine.StorageDirs(h) {
				checkStorage(ns, h, dir)
			}
		}
	},
})

func usedUp(disk facts.Disk) bool {
	return disk.FreeBytes < walFileSize || disk.Inodes > 0 && disk.FreeInodes < 10
}

// ampleSpace is enough for a cluster's images, however small a share of the disk it is.
const ampleSpace = 10 << 30

// checkStorage looks at a file system of the kubelet or the runtime.
func checkStorage(ns *notes, h *facts.Host, dir string) {
	disk, known := h.Disk(dir)
	// The kubelet's default thresholds for eviction are a tenth of its own bytes, 15% of the images', and 5% of the inodes.
	low := func(percent int64) bool {
		return disk.FreeBytes*100 < disk.Bytes*percent || disk.FreeInodes*20 < disk.Inodes
	}
	if !known || disk.Bytes == 0 || !usedUp(disk) && !low(15) {
		return
	}
	log := h.Journal(facts.KubeletUnit)
	recent := slices.Concat(log.Ended, log.Current).Since(h.Now().Add(-2 * time.Minute))
	line, suffers := recent.Saying(signature.NoSpace + "|" + signature.Evicting)
	stopped := usedUp(disk) && !nodeServes(h)
	if !suffers && !usedUp(disk) && (!low(10) || disk.FreeBytes > ampleSpace && disk.FreeInodes*20 >= disk.Inodes) {
		return
	}
	// One host's full disks are one finding.
	i := slices.IndexFunc(ns.byHost[h.Name], func(n *note) bool { return n.cause == cause.HostDiskFull })
	var n *note
	if i >= 0 {
		n = ns.byHost[h.Name][i]
	} else {
		n = ns.on(h).warning().breaking()
	}
	n.diskState(h, dir, disk).kubeletSaid(h, line)
	if stopped {
		n.severity, n.breaks = Error, slices.Concat(n.breaks, []cause.Effect{cause.ContainerRuntime, cause.ImagePulls, cause.KubeletRuns, cause.PodsStart})
	} else if suffers {
		n.severity, n.breaks = Error, slices.Concat(n.breaks, []cause.Effect{cause.PodsStart})
	}
}

func (n *note) diskState(h *facts.Host, path string, disk facts.Disk) *note {
	return n.saw(h, "df "+path, text.Of("%s free of %s; %d inodes free", "剩余 %s，共 %s；剩余 inode %d 个", mebibytes(disk.FreeBytes), mebibytes(disk.Bytes), disk.FreeInodes))
}
