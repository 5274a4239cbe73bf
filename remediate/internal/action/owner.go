package action

import (
	"doctor/internal/shell"
	"doctor/internal/text"
)

// GiveTo makes a path a user's. The owners that it had are saved, for the undo.
type GiveTo struct {
	Path string `json:"path"`
	User string `json:"user"`
	// Tree is for a data directory: its member tree changes hands too, and its mode becomes 0700.
	Tree  bool   `json:"tree,omitempty"`
	Saved string `json:"saved"`
}

var _ = named[GiveTo]("set-owner")

func (a GiveTo) Spec(host string) Spec {
	paths, mode := shell.Format(`"$(readlink -f %s)" -maxdepth 0`, a.Path), shell.Format("chmod u+r %s", a.Path)
	if a.Tree {
		paths = shell.Format(`"$(readlink -f %s)" -xdev ! -type l ! -path '*/lost+found*'`, a.Path)
		mode = shell.Script("find "+paths+" -exec chmod u+rwX {} +", shell.Format("chmod 700 %s", a.Path))
	}
	return Spec{
		Risk: Low,
		Command: shell.Script(
			"if "+absent(a.Saved)+"; then find "+paths+shell.Format(` -printf '%%U %%m %%p\n' >%[1]s.partial; mv %[1]s.partial %[1]s; fi`, a.Saved),
			"find "+paths+shell.Format(" -exec chown -h -- %s {} +", a.User),
			mode),
		Verify: Checks(host, `[ -z "$(find `+paths+shell.Format(` ! -user %s)" ]`, a.User), text.Of("%s belongs to %s", "%s 的属主是 %s", a.Path, a.User)),
		Undo:   []Action{restoreOwners{Saved: a.Saved}},
	}
}

// MakeDataDir is for a user who may not make the directory itself.
type MakeDataDir struct {
	Path string `json:"path"`
	User string `json:"user"`
}

var _ = named[MakeDataDir]("make-data-directory")

func (a MakeDataDir) Spec(host string) Spec {
	there := Checks(host, shell.Format("[ -d %s ]", a.Path), text.Of("%s is there", "%s 已存在", a.Path))
	return Spec{Risk: Low, Command: shell.Format("install -d -m 700 -o %s %s", a.User, a.Path), Settled: there, Verify: there}
}

type restoreOwners struct {
	Saved string `json:"Saved"`
}

var _ = named[restoreOwners]("restore-owners")

func (a restoreOwners) Spec(string) Spec {
	return Spec{Risk: Low, Command: shell.Format(`[ ! -e %[1]s ] || while read -r owner mode path; do [ -L "$path" ] || [ ! -e "$path" ] || { chown "$owner" "$path"; chmod "$mode" "$path"; }; done <%[1]s`, a.Saved)}
}
