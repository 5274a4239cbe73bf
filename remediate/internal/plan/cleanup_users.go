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
		return text.Of("It could not be told which programs on %s use the files that would move. Run this command again.", "无法判断 %s 上有哪些程序在使用将被移走的文件。请重新运行本命令。", s.Name)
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
			told = append(told, text.Of("On %s, %s (PID %d, unit %s) uses %s, which a cleanup would move.", "%s 上的 %s（PID %d，单元 %s）正在使用 %s，而清理会把它移走。", s.Name, user.Program, user.PID, user.Unit, user.File))
		case !slices.ContainsFunc(s.Left.Users, func(u leftovers.User) bool { return u.PID != 0 && u.Unit == user.Unit && u.File == user.File }):
			told = append(told, text.Of("On %s, %s is not the installer's etcd and is set to use %s, which a cleanup would move.", "%s 上的 %s 不是安装工具的 etcd，但配置为使用 %s，而清理会把它移走。", s.Name, user.Unit, user.File))
		default:
			named = named[:len(named)-1] // its process is named instead
		}
	}
	if len(told) == 0 {
		return text.Text{}
	}
	return text.Sentences(append(told, freeTheFiles)...)
}

var freeTheFiles = text.Of("Give it files elsewhere, or stop it (and remove an etcd's unit) if it is no longer needed. Then run this `doctor cleanup` again.",
	"请让它改用别处的文件；如果不再需要它，请将其停止（etcd 还需删除其单元）。然后重新运行这条 `doctor cleanup` 命令。")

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
