package diagnose

import (
	"slices"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
)

// Stage is a step of an install.
type Stage string

// The stages, in the order in which an installer passes them.
const (
	StagePrepared     Stage = "prepared"
	StageRuntime      Stage = "runtime"
	StageEtcd         Stage = "etcd"
	StageControlPlane Stage = "control-plane"
	StageJoined       Stage = "joined"
)

// Stages returns every stage, in order.
func Stages() []Stage {
	return []Stage{StagePrepared, StageRuntime, StageEtcd, StageControlPlane, StageJoined}
}

// Progress is how a stage stands on a host.
type Progress string

// The ways in which a stage can stand.
const (
	Done      Progress = "done"
	Failed    Progress = "failed"
	Pending   Progress = "pending"
	NotNeeded Progress = "not-needed"
	NotKnown  Progress = "unknown"
)

// StoppedAt returns the first stage that has failed on the host, or else the first that is pending, or "".
func (h HostSummary) StoppedAt() Stage {
	for _, progress := range []Progress{Failed, Pending} {
		if i := slices.IndexFunc(Stages(), func(s Stage) bool { return h.Stages[s] == progress }); i >= 0 {
			return Stages()[i]
		}
	}
	return ""
}

func stagesOf(h *facts.Host, ns *rule.Notes) map[Stage]Progress {
	stand := func(needed, works, tried bool) Progress {
		switch {
		case !needed:
			return NotNeeded
		case works:
			return Done
		case !h.Privileged() || !h.Knows(facts.KindUnits):
			return NotKnown
		case tried:
			return Failed
		}
		return Pending
	}
	active := func(units ...string) bool {
		return slices.ContainsFunc(units, func(unit string) bool { return h.Unit(unit).Active == "active" })
	}
	m, runtimeFails, kubeadmTried := h.Etcd, ns.Found(h, cause.ContainerRuntime), h.KubeadmTried()
	stages := map[Stage]Progress{
		StagePrepared:     stand(true, h.Prepared(), false),
		StageRuntime:      stand(h.RunsContainers(), active("containerd.service", "docker.service", "crio.service") && !runtimeFails, runtimeFails),
		StageEtcd:         stand(h.Has(rule.EtcdRole), m.HasLeader == facts.Yes && !ns.Found(h, cause.EtcdMember), m.Installed() && rule.HasBeenStarted(m)),
		StageControlPlane: stand(h.Has(rule.ControlPlaneRole), apiserver.Answers(h) == facts.Yes, kubeadmTried),
	}
	if m.Process != nil && m.HasLeader == facts.Unknown && !m.Down() && h.Has(rule.EtcdRole) {
		stages[StageEtcd] = NotKnown
	}
	// A node whose own control plane never came up has not got as far as joining.
	stages[StageJoined] = stand(h.IsNode(), h.Joined() && active(facts.KubeletUnit), h.Joined() || kubeadmTried && stages[StageControlPlane] != Failed)
	return stages
}
