package facts

import (
	"encoding/hex"
	"path"
	"strconv"
	"strings"
	"time"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// Probes of a member's files.
const (
	KindEtcdData      snapshot.Kind = "etcd_data"
	KindEtcdObjects   snapshot.Kind = "etcd_objects"
	KindEtcdOpenFiles snapshot.Kind = "etcd_open_files"
	KindEtcdAccess    snapshot.Kind = "etcd_access"
)

// ID names a member or a cluster. Zero is unknown.
type ID uint64

func (id ID) String() string { return strconv.FormatUint(uint64(id), 16) }

// Data is what lies in a member's data directory.
type Data struct {
	// HasWAL is the test for data: etcd makes the rest of the tree before it looks for any.
	HasWAL Answer
	WALs   []Path
	DB     Path
	// Link is where the directory points, if it is a symbolic link; Real is its path with all links followed.
	Link, Real string
	// Dangling is a link on the way to the data whose target is not there.
	Dangling string
	// OpenButDeleted is set when etcd still runs on a WAL or a database that is gone from the disk. What is left counts as no WAL.
	OpenButDeleted bool
	// HasObjects is whether the files hold any key under /registry/.
	HasObjects Answer
	// KubernetesID is the UID of the kube-system namespace in them, if one was found.
	KubernetesID string
	// NamedIDs are the members that a database with objects names anywhere, even a damaged one, for a member that has no leader.
	NamedIDs []ID
	History

	memberID, clusterID ID
}

func readData(m *Member) Data {
	h := m.Host
	data := Data{DB: h.Path(path.Join(m.DataDir, "member/snap/db")), History: parseHistory(h.Output(KindEtcdHistory, m.DataDir))}
	var header []byte
	for line := range strings.SplitSeq(h.Output(KindEtcdData, m.DataDir), "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "link":
			data.Link = value
		case "dangling":
			data.Dangling = value
		case "real":
			data.Real = value
		case "header":
			chunk, _ := hex.DecodeString(strings.ReplaceAll(value, " ", ""))
			header = append(header, chunk...)
		default:
			if file, ok := parsePath(line); ok && strings.HasSuffix(file.Name, ".wal") && !file.IsDir {
				data.WALs = append(data.WALs, file)
			}
		}
	}
	if h.Probe(KindEtcdData, m.DataDir).Status == snapshot.OK {
		data.HasWAL = AnswerOf(len(data.WALs) > 0)
	}
	data.memberID, data.clusterID = parseWALHeader(header)
	if objects := h.Output(KindEtcdObjects, m.DataDir); objects != "" {
		first, members, _ := strings.Cut(objects, "\n")
		for member := range text.Lines(members) {
			if id, err := strconv.ParseUint(member, 10, 64); err == nil {
				data.NamedIDs = append(data.NamedIDs, ID(id))
			}
		}
		id, found := strings.CutPrefix(first, "found")
		if data.HasObjects = AnswerOf(found); found {
			data.KubernetesID = strings.TrimSpace(id)
		}
	}
	if m.Process != nil && data.HasWAL == No {
		data.readOpenFiles(h.Output(KindEtcdOpenFiles, strconv.Itoa(m.Process.PID)))
	} else if m.Process != nil && m.Process.Age > 2*time.Second && data.HasWAL == Yes && data.DB.Exists != Yes {
		// etcd opens its database first of all, and cannot start from the WAL alone.
		data.HasWAL, data.HasObjects, data.OpenButDeleted = No, Unknown, true
	}
	return data
}

// readOpenFiles corrects an empty directory by what the process has open.
func (d *Data) readOpenFiles(output string) {
	for line := range text.Lines(output) {
		d.HasObjects = Unknown
		if !strings.HasSuffix(line, "(deleted)") {
			// It runs on files that are not where its settings say: moved, or hidden by a mount.
			d.HasWAL, d.OpenButDeleted = Unknown, false
			return
		}
		d.OpenButDeleted = true
	}
}

// Forbidden returns the paths that the unit's user cannot use: those in the data
// directory that it cannot write, and the TLS files that it cannot read.
func (m *Member) Forbidden() (data, files []string) {
	for line := range text.Lines(m.Host.Probe(KindEtcdAccess, m.User()).Output) {
		switch key, name, _ := strings.Cut(line, " "); key {
		case "data":
			data = append(data, name)
		case "file":
			files = append(files, name)
		}
	}
	return data, files
}

// MissingMounts returns the disks that are meant to hold the member's data and are not mounted.
func (m *Member) MissingMounts() []MissingMount {
	return m.Host.MissingMounts(m.DataDir, m.WALDir, m.Data.Real)
}

// HoldsWhatItLacks reports whether the member has Kubernetes objects that the
// other cannot have, since it has none, or another cluster's.
func (m *Member) HoldsWhatItLacks(other *Member) bool {
	ours, theirs := m.Data, other.Data
	// A working member's database is whole, so one with no kube-system has none.
	theirsIsKnown := theirs.KubernetesID != "" || other.HasLeader == Yes && theirs.HasObjects == Yes
	return ours.HasObjects == Yes && (theirs.HasObjects == No || ours.KubernetesID != "" && theirsIsKnown && ours.KubernetesID != theirs.KubernetesID)
}
