package facts

import (
	"slices"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindCopies is the probe of etcd's backups, and of data that was moved aside.
const KindCopies snapshot.Kind = "copies"

// BackupDirs returns where the installers, kubeadm upgrade and doctor itself keep copies of etcd's data.
func (h *Host) BackupDirs() []string {
	dirs := []string{"/var/backups/kube_etcd", "/var/lib/etcd-backup", "/opt/etcd_back", "/etc/kubernetes/tmp", RecordDir}
	if own := h.Cluster.Etcd.BackupDir; own != "" && !slices.Contains(dirs, own) && own != "/var/backups" {
		dirs = append(dirs, own)
	}
	// A damaged setting may have led etcd away from the installer's directory.
	if own := h.Cluster.Etcd.DataDir; own != "" && own != h.Etcd.DataDir {
		dirs = append(dirs, own)
	}
	return dirs
}

// Copy is an etcd database outside the member's data directory.
type Copy struct {
	Path
	HasObjects Answer
	History
}

// HasKeys reports whether anything was ever stored in the copy, under any prefix.
func (c Copy) HasKeys() Answer {
	if c.Revision > 1 {
		return Yes
	}
	return c.HasObjects
}

// Copies returns the host's backups and moved data, newest first.
func (h *Host) Copies() []Copy {
	var copies []Copy
	for line := range text.Lines(h.Output(KindCopies, "")) {
		objects, rest, _ := strings.Cut(line, " ")
		if file, ok := parsePath(rest); ok {
			copies = append(copies, Copy{Path: file, HasObjects: map[string]Answer{"yes": Yes, "no": No}[objects], History: h.Backup(file.Name)})
		}
	}
	return copies
}
