package diagnose

import (
	"fmt"
	"time"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

const (
	etcdRole         = inventory.RoleEtcd
	controlPlaneRole = inventory.RoleControlPlane
)

var nodeRoles = []inventory.Role{controlPlaneRole, inventory.RoleWorker}

// justNow is how old a line of a running program's log may be to count as a fault of the present.
const justNow = 15 * time.Second

// lastWords quotes the line of that class from the member's failed run.
func (n *note) lastWords(m *facts.Member, class signature.Phrases) *note {
	return n.logged(m.Host, m.Log().Source, m.LastWords(), class)
}

// blamedBy quotes the line of the member's failed run that points to the cause.
func (n *note) blamedBy(m *facts.Member, c *cause.Cause) *note {
	line, _ := m.LastWords().Blaming(c)
	return n.quote(m.Host, m.Log().Source, line.Gist())
}

// diedOf reports whether the member is down, and its failed run points to the cause.
func diedOf(m *facts.Member, c *cause.Cause) bool {
	_, said := m.LastWords().Blaming(c)
	return said
}

// lately returns what the member's present run has logged in that time.
func lately(m *facts.Member, within time.Duration) component.Lines {
	return m.Log().Current.Since(m.Host.Now().Add(-within))
}

func (n *note) unitState(m *facts.Member) *note {
	if !m.Unit.Exists() {
		return n
	}
	return n.quote(m.Host, m.Unit.Name, m.Unit.State())
}

func (n *note) dataState(m *facts.Member) *note {
	switch {
	case m.Data.OpenButDeleted && len(m.Data.WALs) > 0:
		return n.saw(m.Host, m.Data.DB.Name, text.Of("is gone; etcd still runs on the deleted file", "已不存在；etcd 仍在使用已被删除的文件"))
	case m.Data.OpenButDeleted:
		return n.saw(m.Host, m.WALDir, text.Of("no WAL file; etcd still runs on the deleted ones", "没有 WAL 文件；etcd 仍在使用已被删除的文件"))
	case m.Data.HasWAL == facts.No:
		return n.saw(m.Host, m.WALDir, text.Of("no WAL file", "没有 WAL 文件"))
	case m.Data.HasWAL == facts.Yes:
		return n.saw(m.Host, m.WALDir, text.Of("data of member %s in cluster %s", "成员 %s 的数据，属于集群 %s", m.ID, m.ClusterID))
	}
	return n
}

func (n *note) listedBy(by *facts.Member, entry facts.ListedMember) *note {
	state := "started"
	if !entry.Joined {
		state = "unstarted"
	}
	return n.quote(by.Host, "etcd member list", fmt.Sprintf("%s, %s, %s, %s", entry.ID, state, entry.Name, entry.PeerURL()))
}

func dialSource(dial snapshot.Dial) string { return "dial " + dial.Address }
