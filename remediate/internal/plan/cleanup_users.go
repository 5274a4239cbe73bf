package plan

import (
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
	"doctor/internal/text"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
)

// runtimeUnits run the network plugins, which hold their files for a moment. The step's guard waits for those.
var runtimeUnits = []string{"containerd.service", "crio.service", "cri-docker.service", "cri-dockerd.service"}

// inUse says which programs that the cleanup would leave running use what it would move.
func (s *Sweep) inUse(c *facts.Cluster) text.Text {
	var taken []string
	for _, it := range s.Items {
		taken = append(taken, it.From)
	}
	for _, step := range s.data {
		taken = append(taken, step.From)
	}
	// A snapshot from before this probe can still show a plan, and is never applied.
	if status := s.Probe(leftovers.KindUsers, "").Status; len(taken) > 0 && status != "" && status != snapshot.OK {
		return msgUsersUnknown.With(s.Name)
	}
	var told []text.Text
	var named []string
	for _, user := range s.Left.Users {
		who := user.Unit + " " + user.Program
		if s.stops(c, user) || slices.Contains(named, who) || !slices.ContainsFunc(taken, func(dir string) bool { return facts.Within(user.File, dir) }) {
			continue
		}
		named = append(named, who)
		switch {
		case user.PID != 0:
			told = append(told, msgUsedByProcess.With(s.Name, user.Program, user.PID, user.Unit, user.File))
		case !slices.ContainsFunc(s.Left.Users, func(u leftovers.User) bool { return u.PID != 0 && u.Unit == user.Unit && u.File == user.File }):
			told = append(told, msgUsedByUnit.With(s.Name, user.Unit, user.File))
		default:
			named = named[:len(named)-1] // its process is named instead
		}
	}
	if len(told) == 0 {
		return text.Text{}
	}
	return text.Sentences(append(told, freeTheFiles)...)
}

// stops reports whether the program is one that the cleanup itself ends.
func (s *Sweep) stops(c *facts.Cluster, user leftovers.User) bool {
	switch {
	case user.Unit == leftovers.PodUnit:
		return len(s.pods) > 0
	case user.Unit == facts.EtcdUnit:
		return ownsEtcd(c, s.Host) && !strangersUnit(s.Host)
	case s.Etcd.Kind.NeedsDocker && len(s.etcd.Containers) > 0 && user.Program == "etcd" && !strings.HasSuffix(user.Unit, ".service"):
		// A container is in no unit of its own, so its data tells whose it is.
		return slices.ContainsFunc(s.Left.Users, func(u leftovers.User) bool {
			return u.PID == user.PID && (facts.Within(u.File, s.Etcd.DataDir) || facts.Within(u.File, leftovers.EventsDataDir))
		})
	}
	return slices.Contains(runtimeUnits, user.Unit) ||
		slices.ContainsFunc(slices.Concat(s.renewal.Units, s.kubelet.Units, s.etcd.Units), func(u action.UnitState) bool { return u.Name == user.Unit })
}
