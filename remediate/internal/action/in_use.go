package action

import (
	"doctor/internal/shell"
	"doctor/internal/text"
)

// DefineUnused defines "unused MORE PATH...", which fails, naming them, if programs use the paths.
// Every runner is given it: written into a step, it would bury the commands that the user is to read.
var DefineUnused = shell.UsersOf + shell.EtcdFiles +
	`unused() { found=$(users_of "$@") && [ -z "$found" ] || { printf 'in use: %s\n' "$found"; false; }; }` + "\n"

// unused goes between a copy and the removal of its original.
func unused(name string) string { return shell.Format("unused : %s", name) }

// notInUse guards a move. The cleanup or repair has stopped its own programs by then, so whichever is left is another's.
func notInUse(host string, names ...string) []Check {
	if host == Bastion || len(names) == 0 {
		return nil // it may have no /proc, and only the installer's own state is renamed there
	}
	return Checks(host, "unused running_etcds "+shell.Join(names...),
		text.Of("no other program uses %s (one that does must be stopped first)", "没有其他程序在使用 %s（如果有，必须先将其停止）", text.List(names)))
}
