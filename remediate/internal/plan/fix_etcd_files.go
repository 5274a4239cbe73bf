package plan

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

var _ = handle(etcdFilePhase, func(f *fixer, r *Repair, intents []propose.GiveBackFiles) text.Text {
	for _, intent := range intents {
		m := f.c.Host(intent.Host).Etcd
		give := func(name string, tree bool) {
			saved := action.RecordPath(f.Record.Number, fmt.Sprintf("owners-%d-%d", f.repairs, len(r.Steps)))
			r.Do(m.Host, action.GiveTo{Path: name, User: cmp.Or(m.User(), "root"), Tree: tree, Saved: saved}, msgGiveToUser.With(name))
		}
		if intent.Data {
			if why := unsafeDataDir(m); !why.IsZero() {
				return why
			}
			makeMissingDataDir(r, m)
			give(m.DataDir, true)
		}
		for _, file := range intent.Files {
			give(file, false)
		}
		r.restarts = append(r.restarts, m)
	}
	return text.Text{}
})

var _ = handle(etcdFilePhase, func(f *fixer, r *Repair, intents []propose.SetEtcdOption) text.Text {
	for _, intent := range intents {
		m := f.c.Host(intent.Host).Etcd
		if m.Kind.NeedsKubelet {
			return msgSetFlagByHand.With(intent.Name, intent.Value, facts.EtcdManifest)
		}
		if why := f.setOptions(r, m, map[string]string{intent.Name: intent.Value}, msgSet.With(intent.Name, intent.Value)); !why.IsZero() {
			return why
		}
		r.restarts = append(r.restarts, m)
	}
	return text.Text{}
})

// setOptions adds a step for the options that do not have those values already. A static pod must be stopped by then.
func (f *fixer) setOptions(r *Repair, m *facts.Member, wanted map[string]string, reason text.Text) (refusal text.Text) {
	if f.options[m] == nil {
		f.options[m] = map[string]string{}
		for name, setting := range m.Configured {
			f.options[m][name] = setting.Value
		}
	}
	file := m.Configured["name"].Source
	step := action.SetOptions{File: file, Backup: f.aside(file), Options: map[string]string{}, Before: map[string]string{}}
	if m.Kind.NeedsKubelet {
		// The kubelet would run a copy that lay among the manifests.
		step.File, step.Backup = facts.ParkedManifest, f.aside("/etc/kubernetes/etcd.yaml")
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if f.options[m][name] == wanted[name] {
			continue
		}
		if source := cmp.Or(m.Configured[name].Source, file); source != file || !slices.Contains(m.SettingsFiles, file) || m.Configured.Value("config-file") != "" {
			return msgOptionElsewhere.With(m.Host.Name, name, wanted[name], source)
		}
		step.Options[name], step.Before[name], f.options[m][name] = wanted[name], f.options[m][name], wanted[name]
	}
	if len(step.Options) > 0 {
		r.Do(m.Host, step, reason)
	}
	return text.Text{}
}

// sharedDirs are never one program's data directory, whatever a damaged file says.
var sharedDirs = []string{"/var/lib", "/var/log", "/var/tmp", "/var/run", "/usr/lib", "/usr/bin", "/usr/local", "/usr/share", "/etc/ssl", "/etc/kubernetes"}

var systemDirs = []string{"/", "/bin", "/boot", "/dev", "/etc", "/home", "/lib", "/lib64", "/mnt", "/opt", "/proc", "/root", "/run", "/sbin", "/srv", "/sys", "/tmp", "/usr", "/var"}

// unsafeDataDir says why the member's data directory must not be acted on, if so.
func unsafeDataDir(m *facts.Member) text.Text {
	configured := m.Configured.Value("data-dir")
	switch {
	case m.Installed() && len(m.Configured) > 0 && !path.IsAbs(configured):
		return msgRelativeDataDir.With(m.Host.Name, configured)
	case m.Data.HasWAL == facts.Unknown || m.Data.Real == "":
		return msgDataDirUnread.With(m.Host.Name)
	case m.Installed() && configured != m.Settings.Value("data-dir"):
		return msgDataDirChanged.With(m.Host.Name, m.DataDir, configured)
	case slices.ContainsFunc(slices.Concat(systemDirs, sharedDirs), func(dir string) bool { return dir == m.DataDir || dir == m.Data.Real }),
		strings.ContainsAny(m.DataDir+m.Data.Real, "\n\r"):
		return msgSharedDataDir.With(m.Host.Name, m.DataDir)
	case m.Data.Dangling != "" || len(m.MissingMounts()) > 0:
		return msgDiskUnmounted.With(m.Host.Name)
	}
	return text.Text{}
}

// dataMoves returns the moves that take a member's data to a sibling of its directory. The
// directory itself stays, so a mount, a link, an owner and an SELinux label stay as they are.
func dataMoves(m *facts.Member, aside string) []action.Move {
	var moves []action.Move
	tree := path.Join(m.Data.Real, "member")
	if m.Host.Path(path.Join(m.DataDir, "member")).Exists == facts.Yes || m.Unit.Exists() && !m.Unit.Idle() || m.Kind.NeedsKubelet {
		moves = append(moves, action.MoveAside(m.Host, tree, path.Join(aside, "member")))
	}
	if !facts.Within(m.WALDir, path.Join(m.DataDir, "member")) && m.Host.Exists(m.WALDir) {
		moves = append(moves, action.MoveAside(m.Host, m.WALDir, path.Join(aside, "wal")))
	}
	for i := range moves {
		moves[i].DB = path.Join(tree, "snap/db")
	}
	return moves
}

// moveData takes the member's data out of the way. quorum, if set, is the cluster that must work meanwhile.
func (f *fixer) moveData(r *Repair, m *facts.Member, reason text.Text, quorum *action.Etcdctl) {
	aside := f.aside(m.Data.Real)
	moves := dataMoves(m, aside)
	tree := path.Join(m.Data.Real, "member")
	if len(moves) == 0 || moves[0].From != tree {
		// A start may yet leave something there, and an undo must clear what the repair does.
		moves = slices.Insert(moves, 0, action.MoveAside(m.Host, tree, path.Join(aside, "member")))
		moves[0].DB = path.Join(tree, "snap/db")
	}
	moves[0].Vacant = !m.Host.Exists(path.Join(m.DataDir, "member"))
	for _, step := range moves {
		step.Quorum = quorum
		r.Do(m.Host, step, reason)
	}
	makeMissingDataDir(r, m)
	if m.Data.HasWAL == facts.Yes {
		r.afterwards = append(r.afterwards, msgOldDataIsIn.With(m.Host.Name, aside))
	}
}

func makeMissingDataDir(r *Repair, m *facts.Member) {
	if m.User() != "" && !m.Host.Exists(m.DataDir) {
		r.Do(m.Host, action.MakeDataDir{Path: m.DataDir, User: m.User()}, msgMakeDataDir)
	}
}
