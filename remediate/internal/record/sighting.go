package record

import (
	"fmt"
	"io"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/inventory"
)

// Sighting is a host's etcd as it was when a plan was made. The user's choice holds only for that state.
type Sighting struct {
	Host     string `json:"host"`
	Examined bool   `json:"examined,omitempty"`
	// Cluster is etcd's ID, and Kubernetes the UID of kube-system.
	Cluster    string `json:"cluster,omitempty"`
	Kubernetes string `json:"kubernetes,omitempty"`
	Serving    bool   `json:"serving,omitempty"`
	Revision   int64  `json:"revision,omitempty"`
	// LastWrite is the raft index and term of the last write in its log.
	LastWrite string `json:"lastWrite,omitempty"`
}

type Sightings []Sighting

// Watched returns the hosts on whose state any step may depend.
func Watched(c *facts.Cluster) []*facts.Host {
	return list.Where(c.Hosts, func(h *facts.Host) bool {
		return h.Has(inventory.RoleEtcd) || h.Has(inventory.RoleControlPlane) || h.Etcd.Installed()
	})
}

func Sight(c *facts.Cluster, kind Kind) Sightings {
	var all Sightings
	for _, h := range Watched(c) {
		m := h.Etcd
		// Whoever cleans up a member that runs and cannot be asked gives up what it may be serving.
		unasked := kind == KindCleanup && m.Started && m.HasLeader == facts.Unknown
		all = append(all, Sighting{
			Host: h.Name, Examined: h.Privileged(), Cluster: ClusterOf(m), Kubernetes: m.Data.KubernetesID,
			Serving: facts.HasLeader(m) || unasked, Revision: m.NewestRevision(), LastWrite: lastWriteOf(m),
		})
	}
	return all
}

func lastWriteOf(m *facts.Member) string {
	if m.Data.LastWrite.Index == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", m.Data.LastWrite.Index, m.Data.LastWrite.Term)
}

func ClusterOf(m *facts.Member) string {
	if m.ClusterID == 0 {
		return ""
	}
	return m.ClusterID.String()
}

func (all Sightings) Of(host string) Sighting {
	if i := slices.IndexFunc(all, func(s Sighting) bool { return s.Host == host }); i >= 0 {
		return all[i]
	}
	return Sighting{}
}

// Around returns the sightings of the member's host, and of any other with its cluster ID.
func (all Sightings) Around(m *facts.Member) Sightings {
	return list.Where(all, func(s Sighting) bool { return s.Host == m.Host.Name || s.Cluster != "" && s.Cluster == ClusterOf(m) })
}

func (all Sightings) Serving() bool {
	return slices.ContainsFunc(all, func(s Sighting) bool { return s.Serving })
}

// Lack reports whether the member has a write that none of them had. A revision alone would not tell: that of
// a stopped member is only a bound, and two histories with one cluster ID count theirs apart.
func (all Sightings) Lack(m *facts.Member) bool {
	return !slices.ContainsFunc(all, func(s Sighting) bool {
		return m.NewestRevision() <= max(s.Revision, 1) && (lastWriteOf(m) == "" || lastWriteOf(m) == s.LastWrite)
	})
}

// Changed says how the hosts differ from what the user saw, in any way that bears on giving data up.
func (all Sightings) Changed(now *facts.Cluster) text.Text {
	differ := func(before, after string) bool { return before != "" && after != "" && before != after }
	for _, s := range all {
		h := now.Host(s.Host)
		if h == nil || !h.Privileged() {
			if s.Examined {
				return CannotExamine(s.Host)
			}
			continue
		}
		switch m := h.Etcd; {
		case m.HasKeys() == facts.No || !s.Examined && !m.Installed():
		case !s.Examined:
			return text.Of("%s was away when the choice was made, and is back with data of its own.", "做出选择时 %s 不在线，现在它已恢复，并带有自己的数据。", s.Host)
		case differ(s.Cluster, ClusterOf(m)) || differ(s.Kubernetes, m.Data.KubernetesID):
			return text.Of("%s now holds another cluster's data than when the choice was made.", "%s 上现在的数据与做出选择时不属于同一个集群。", s.Host)
		case all.Around(m).Serving():
		case Sightings{s}.Lack(m):
			return text.Of("etcd on %s has taken writes since the choice was made: its revision was %d, and is %d.",
				"做出选择之后，%s 上的 etcd 又接受了写入：版本号原为 %d，现为 %d。", s.Host, s.Revision, m.NewestRevision())
		case facts.HasLeader(m):
			return text.Of("etcd on %s had no quorum when the choice was made, and has one now.", "做出选择时 %s 上的 etcd 没有法定多数，现在已经恢复。", s.Host)
		}
	}
	return text.Text{}
}

// Digest leaves out the revision of a member that serves, which would differ between a dry run and the next command.
func (all Sightings) Digest(w io.Writer) {
	for _, s := range all {
		if s.LastWrite = ""; s.Serving {
			s.Revision = 0
		}
		fmt.Fprintf(w, "%+v\n", s)
	}
}

func CannotExamine(host string) text.Text {
	return text.Of("%s cannot be examined as root.", "无法以 root 身份检查 %s。", host)
}
