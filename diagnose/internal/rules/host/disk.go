package host

import (
	"slices"
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/signature"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.HostDataDiskUnmounted,
	Breaks: []cause.Effect{cause.EtcdMember},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range c.Members() {
			missing := m.MissingMounts()
			if len(missing) == 0 && m.Data.Dangling == "" {
				continue
			}
			// A member that works is at fault only if it is empty under a Kubernetes that has run.
			inService := m.HasLeader == facts.Yes && (m.Data.HasObjects == facts.Yes || !c.KubeadmTried() && !slices.ContainsFunc(missing, facts.MissingMount.AtBoot))
			n := ns.On(m.Host).WarningIf(!m.Installed() || inService).DataState(m)
			for _, mount := range missing {
				n.Quote(m.Host, mount.Source, mount.Text).Saw(m.Host, "/proc/mounts", msgNotMounted.With(mount.Point))
			}
			if m.Data.Dangling != "" {
				n.Saw(m.Host, m.DataDir, msgDanglingLink.With(m.Data.Dangling))
			}
		}
	},
})

// walFileSize is what etcd claims in one piece for each WAL file.
const walFileSize = 64_000_000

var _ = rule.Register(rule.Rule{
	Cause:  cause.HostDiskFull,
	Breaks: []cause.Effect{cause.EtcdMember},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range c.Members() {
			disk, known := m.Host.Disk(m.DataDir)
			// A start takes two WAL files, and a failed one gives them back.
			if known && (usedUp(disk) || m.LastWords().Say(signature.NoSpace) && disk.FreeBytes < 3*walFileSize) {
				describeDisk(ns.On(m.Host).WarningIf(m.HasLeader == facts.Yes), m.Host, m.DataDir, disk).LastWords(m, signature.NoSpace)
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
func checkStorage(ns *rule.Notes, h *facts.Host, dir string) {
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
	stopped := usedUp(disk) && !rule.NodeServes(h)
	if !suffers && !usedUp(disk) && (!low(10) || disk.FreeBytes > ampleSpace && disk.FreeInodes*20 >= disk.Inodes) {
		return
	}
	// One host's full disks are one finding.
	i := slices.IndexFunc(ns.ByHost[h.Name], func(n *rule.Note) bool { return n.Cause == cause.HostDiskFull })
	var n *rule.Note
	if i >= 0 {
		n = ns.ByHost[h.Name][i]
	} else {
		n = ns.On(h).Warning().Breaking()
	}
	describeDisk(n, h, dir, disk).KubeletSaid(h, line)
	if stopped {
		n.Severity, n.Breaks = rule.Error, slices.Concat(n.Breaks, []cause.Effect{cause.ContainerRuntime, cause.ImagePulls, cause.KubeletRuns, cause.PodsStart})
	} else if suffers {
		n.Severity, n.Breaks = rule.Error, slices.Concat(n.Breaks, []cause.Effect{cause.PodsStart})
	}
}

func describeDisk(n *rule.Note, h *facts.Host, path string, disk facts.Disk) *rule.Note {
	return n.Saw(h, "df "+path, msgDiskSpace.With(rule.Mebibytes(disk.FreeBytes), rule.Mebibytes(disk.Bytes), disk.FreeInodes))
}
