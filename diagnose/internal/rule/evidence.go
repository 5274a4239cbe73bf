package rule

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

const (
	EtcdRole         = inventory.RoleEtcd
	ControlPlaneRole = inventory.RoleControlPlane
)

var NodeRoles = []inventory.Role{ControlPlaneRole, inventory.RoleWorker}

// JustNow is how old a line of a running program's log may be to count as a fault of the present.
const JustNow = 15 * time.Second

// LastWords quotes the line of that class from the member's failed run.
func (n *Note) LastWords(m *facts.Member, class signature.Phrases) *Note {
	return n.Logged(m.Host, m.Log().Source, m.LastWords(), class)
}

// BlamedBy quotes the line of the member's failed run that points to the cause.
func (n *Note) BlamedBy(m *facts.Member, c *cause.Cause) *Note {
	line, _ := m.LastWords().Blaming(c)
	return n.Quote(m.Host, m.Log().Source, line.Gist())
}

// LogBlames reports whether the member is down, and its failed run points to the cause.
func LogBlames(m *facts.Member, c *cause.Cause) bool {
	_, said := m.LastWords().Blaming(c)
	return said
}

// Lately returns what the member's present run has logged in that time.
func Lately(m *facts.Member, within time.Duration) component.Lines {
	return m.Log().Current.Since(m.Host.Now().Add(-within))
}

func (n *Note) UnitState(m *facts.Member) *Note {
	if !m.Unit.Exists() {
		return n
	}
	return n.Quote(m.Host, m.Unit.Name, m.Unit.State())
}

func (n *Note) DataState(m *facts.Member) *Note {
	switch {
	case m.Data.OpenButDeleted && len(m.Data.WALs) > 0:
		return n.Saw(m.Host, m.Data.DB.Name, msgDatabaseDeleted)
	case m.Data.OpenButDeleted:
		return n.Saw(m.Host, m.WALDir, msgWALDeleted)
	case m.Data.HasWAL == facts.No:
		return n.Saw(m.Host, m.WALDir, msgNoWAL)
	case m.Data.HasWAL == facts.Yes:
		return n.Saw(m.Host, m.WALDir, msgDataOfMember.With(m.ID, m.ClusterID))
	}
	return n
}

func (n *Note) ListedBy(by *facts.Member, entry facts.ListedMember) *Note {
	state := "started"
	if !entry.Joined {
		state = "unstarted"
	}
	return n.Quote(by.Host, "etcd member list", fmt.Sprintf("%s, %s, %s, %s", entry.ID, state, entry.Name, entry.PeerURL()))
}

func DialSource(dial snapshot.Dial) string { return "dial " + dial.Address }

func (n *Note) OwnAddresses(h *facts.Host) *Note {
	return n.Quote(h, "ip addr", Commas(h.OwnAddresses()))
}

func BinaryEffect(h *facts.Host, b machine.Binary) cause.Effect {
	if b.Path == h.Etcd.Program {
		return cause.EtcdMember
	}
	if e, known := ProgramEffects[path.Base(b.Path)]; known {
		return e
	}
	return cause.KubeletRuns
}

// ProgramEffects says what stops when each program does.
var ProgramEffects = map[string]cause.Effect{
	"etcd": cause.EtcdMember, "kube-apiserver": cause.OwnAPIServer, "kubelet": cause.KubeletRuns, "kubeadm": cause.KubeletRuns,
	"containerd": cause.ContainerRuntime, "dockerd": cause.ContainerRuntime, "crio": cause.ContainerRuntime, "runc": cause.PodsStart,
}

// Service quotes a unit's state, and proposes to start it if it is only stopped.
func (n *Note) Service(h *facts.Host, name string) *Note {
	unit := h.Unit(name)
	if unit.Exists() && unit.Idle() && !unit.Masked() {
		n.Repair(propose.StartService{Host: h.Name, Unit: name})
	}
	if unit.Exists() {
		n.Quote(h, name, unit.State())
	}
	return n
}

func (n *Note) Mentions(h *facts.Host, lines []facts.Mention) *Note {
	for _, line := range lines {
		n.Quote(h, line.File, strings.TrimSpace(line.Text))
	}
	return n
}

// StoppingPods adds etcd to the note's effects where it is a static pod that does not run.
func (n *Note) StoppingPods(h *facts.Host) *Note {
	if h.Etcd.Kind.NeedsKubelet && h.Etcd.Process == nil {
		n.Breaks = append(slices.Clone(n.Breaks), cause.EtcdMember)
	}
	return n
}
