package remediate

import (
	"path"

	"doctor/internal/facts"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// move renames a file or a directory, and never replaces anything. Where no
// rename can reach To, it copies, compares the copy, and only then removes the original.
type move struct {
	From string `json:"from"`
	To   string `json:"to"`
	Copy bool   `json:"copy,omitempty"`
	// DB is an etcd database below From, which no etcd may have open.
	DB string `json:"db,omitempty"`
	// The data may go only if it holds no Kubernetes object, and while that cluster has a quorum.
	NoObjects bool     `json:"noObjects,omitempty"`
	Quorum    *etcdctl `json:"quorum,omitempty"`
	// Vacant is set when nothing is expected at From, so that an undo leaves nothing there either.
	Vacant bool `json:"vacant,omitempty"`
}

var _ = named[move]("move-aside")

// moveAside is the move of a path on the host to another, by copying if they are on different mounts.
func moveAside(h *facts.Host, from, to string) move {
	return move{From: from, To: to, Copy: mountOf(h, from) != mountOf(h, path.Dir(to))}
}

func mountOf(h *facts.Host, name string) string {
	deepest := "/"
	for _, mount := range h.Mounts() {
		if facts.Within(name, mount.Point) && len(mount.Point) > len(deepest) {
			deepest = mount.Point
		}
	}
	return deepest
}

func exists(name string) string { return shell.Format("{ [ -e %[1]s ] || [ -L %[1]s ]; }", name) }

func absent(name string) string { return "! " + exists(name) }

// noMountAt fails if anything is mounted at or below the path. /proc/mounts writes a space as \040.
func noMountAt(name string) string {
	return shell.Format(`P=%s awk '{ gsub(/\\040/, " ", $2) } $2 == ENVIRON["P"] || index($2, ENVIRON["P"] "/") == 1 { print $2; found = 1 } END { exit found }' /proc/mounts`, name)
}

// notOpen fails while an etcd has the database open, on which it holds a lock.
func notOpen(host, db string) []Check {
	return checks(host, shell.Format("[ ! -e %[1]s ] || flock -n %[1]s true", db), text.Of("no etcd has %s open", "没有 etcd 正在使用 %s", db))
}

// noObjects passes only if the search ran to its end and found nothing.
func noObjects(host, dir string) []Check {
	return checks(host, shell.Format(`[ ! -e %[1]s ] || [ "$(grep -rqF /registry/ %[1]s || echo $?)" = 1 ]`, dir),
		text.Of("%s holds no Kubernetes object", "%s 中没有 Kubernetes 对象", dir))
}

// copyWhole makes the copy under another name first, so that To is either whole or absent.
func copyWhole(from, to string) string {
	return shell.Script(
		shell.Format("rm -rf %s.partial", to),
		shell.Format("cp -a %s %s.partial", from, to),
		"sync",
		shell.Format("diff -r --no-dereference %s %s.partial", from, to),
		shell.Format("mv -T %[1]s.partial %[1]s", to))
}

// removeCopied removes an original unless it is in use, or has changed, since it was copied. It is
// renamed first, so that no program can open it after the check.
func removeCopied(name, same, otherwise string) string {
	gone := name + ".doctor-copied"
	return shell.Script(
		shell.Format("mv -T %s %s", name, gone),
		"if "+unused(gone)+" && "+same+"; then "+shell.Format("rm -rf --one-file-system %s", gone),
		"else "+shell.Format("mv -T %s %s", gone, name), otherwise, "false; fi")
}

// stillSame compares what removeCopied has renamed with its copy.
func stillSame(name, copied string) string {
	return shell.Format("diff -r --no-dereference %s.doctor-copied %s", name, copied)
}

func (a move) spec(host string) spec {
	s := spec{
		risk:    High,
		command: shell.Script(shell.Format("mkdir -p -m 700 %s", path.Dir(a.To)), shell.Format("mv -T -n %s %s", a.From, a.To)),
		guards: append(
			checks(host, absent(a.To), text.Of("%s is not there yet", "%s 尚不存在", a.To)),
			checks(host, noMountAt(a.From), text.Of("nothing is mounted at or below %s", "%s 及其之下没有挂载点", a.From))...),
		settled: checks(host, absent(a.From), text.Of("%s has gone", "%s 已移走", a.From)),
		verify:  checks(host, absent(a.From), text.Of("%s has gone", "%s 已移走", a.From)),
		undo:    []action{putBack{From: a.To, To: a.From, Copy: a.Copy, DB: a.DB, Vacant: a.Vacant}},
	}
	if a.Copy {
		// A run that was cut short may have left a whole copy. The original goes only if it still equals that.
		s.command = shell.Script(
			shell.Format("mkdir -p -m 700 %s", path.Dir(a.To)),
			"if "+absent(a.To)+"; then", copyWhole(a.From, a.To), "else", shell.Format("diff -r --no-dereference %s %s", a.From, a.To), "fi",
			// A copy that may fall behind must not pass for a whole one, with an undo or the next run.
			removeCopied(a.From, stillSame(a.From, a.To), shell.Format("mv -T %[1]s %[1]s.partial", a.To)))
		s.guards, s.copies = s.guards[1:], []copying{{a.From, path.Dir(path.Dir(a.To))}}
	}
	if a.DB != "" {
		s.guards = append(s.guards, notOpen(host, a.DB)...)
	}
	s.guards = append(s.guards, notInUse(host, a.From)...)
	if a.NoObjects {
		s.guards = append(s.guards, noObjects(host, a.From)...)
	}
	if a.Quorum != nil {
		s.guards = append(s.guards, a.Quorum.healthy()...)
	}
	return s
}

// putBack undoes a move. Whatever has come to lie in the old place is moved aside in turn, never replaced.
type putBack struct {
	From   string `json:"From"`
	To     string `json:"To"`
	Copy   bool   `json:"Copy"`
	Vacant bool   `json:"Vacant"`
	DB     string `json:"DB"`
}

var _ = named[putBack]("put-back")

func (a putBack) spec(host string) spec {
	newer := a.From + ".since"
	back := shell.Format("mv -T -n %s %s", a.From, a.To)
	s := spec{
		risk: High,
		guards: append(
			checks(host, noMountAt(a.To), text.Of("nothing is mounted at or below %s", "%s 及其之下没有挂载点", a.To)),
			checks(host, absent(a.To)+" || "+absent(newer), text.Of("%s is not there yet", "%s 尚不存在", newer))...),
		// The move may have found nothing to move.
		settled: checks(host, absent(a.From), text.Of("nothing is left at %s", "%s 处已没有东西", a.From)),
	}
	if a.Vacant {
		s.settled[0].Command += " && { " + absent(a.To) + " || " + exists(newer) + "; }"
	}
	s.verify = s.settled
	if a.Copy {
		back = shell.Script(copyWhole(a.From, a.To), removeCopied(a.From, stillSame(a.From, a.To), ""))
		s.copies = []copying{{a.To, path.Dir(path.Dir(a.From))}}
	}
	if a.DB != "" {
		s.guards = append(s.guards, notOpen(host, a.DB)...)
	}
	s.guards = append(s.guards, notInUse(host, a.From, a.To)...)
	s.command = shell.Script(
		shell.Format("mkdir -p -m 700 %s %s", path.Dir(a.From), path.Dir(a.To)),
		"if "+exists(a.To)+"; then "+shell.Format("mv -T %s %s", a.To, newer)+"; fi",
		"if "+exists(a.From)+"; then", back, "fi")
	return s
}

// keepCopy leaves a copy beside something that is about to be changed in place.
type keepCopy struct {
	From string `json:"from"`
	To   string `json:"to"`
	DB   string `json:"db,omitempty"`
}

var _ = named[keepCopy]("keep-copy")

func (a keepCopy) spec(host string) spec {
	there := checks(host, exists(a.To), text.Of("the copy %s is there", "副本 %s 已存在", a.To))
	s := spec{
		risk:    Low,
		command: shell.Script(shell.Format("mkdir -p -m 700 %s", path.Dir(a.To)), copyWhole(a.From, a.To)),
		copies:  []copying{{a.From, path.Dir(path.Dir(a.To))}},
		settled: there, verify: there,
		undo: []action{putBack{From: a.To, To: a.From, Copy: true, DB: a.DB}},
	}
	if a.DB != "" {
		s.guards = append(s.guards, notOpen(host, a.DB)...)
	}
	return s
}
