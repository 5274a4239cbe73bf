package remediate

import (
	"cmp"
	"fmt"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/shell"
)

// tlsFile is a file that a step replaces. If it is a link, the link stays and its target is replaced.
type tlsFile struct {
	Path string `json:"path"`
	// Suffix names the copy of the old file, beside it.
	Suffix string `json:"suffix"`
	// Owner is for a file that is not there; one that is keeps its owner and mode.
	Owner string `json:"owner"`
	// Memo is the stem of the step's files in the record.
	Memo string `json:"memo"`
}

func (f tlsFile) locate() string {
	return shell.Format(`file=$(readlink -m %s); old=${file}%s; new=$old.new`, f.Path, f.Suffix)
}

// replace has write make "$new", and puts that in the file's place in one rename.
func (f tlsFile) replace(mode string, write ...string) string {
	return shell.Script(
		f.locate(),
		`mkdir -p "${file%/*}"; rm -f "$new"; trap 'rm -f "$new"' EXIT; umask 077`,
		shell.Script(write...),
		`if [ -e "$file" ]; then`,
		`chown --reference="$file" "$new"; chmod --reference="$file" "$new"`,
		shell.Format(`[ -e "$old" ] || [ -e %s.absent ] || ln "$file" "$old"`, f.Memo),
		"else",
		shell.Format(`chown -- %s "$new"; chmod %s "$new"; : >%s.absent`, f.Owner, mode, f.Memo),
		"fi",
		`sync; mv -T "$new" "$file"`)
}

// restoreTLSFile puts back the old file, or its absence. What lay there is kept in the record.
type restoreTLSFile struct{ tlsFile }

var _ = named[restoreTLSFile]("restore-tls-file")

func (a restoreTLSFile) spec(string) spec {
	keep := shell.Format(`[ ! -e "$file" ] || cp -p "$file" %s.undone`, a.Memo)
	return spec{risk: Medium, command: shell.Script(
		a.locate(),
		`if [ "$old" -ef "$file" ]; then rm "$old"`,
		`elif [ -e "$old" ]; then `+keep+`; mv -T "$old" "$file"`,
		shell.Format(`elif [ -e %s.absent ]; then `, a.Memo)+keep+shell.Format(`; rm -f "$file" %s.absent; fi`, a.Memo))}
}

// keepCopy is for a file that another program is about to write in place.
func (f tlsFile) keepCopy() string {
	return shell.Script(f.locate(), `[ -e "$old" ] || { cp -p "$file" "$new"; sync; mv -T "$new" "$old"; }`)
}

func (f tlsFile) replaced() string { return f.Path }

func (f *fixer) tlsFile(r *repair, h *facts.Host, name string) tlsFile {
	owner := "root"
	if slices.ContainsFunc(h.Etcd.OwnTLSFiles(), func(file facts.TLSFile) bool { return file.Path == name }) {
		owner = cmp.Or(h.Etcd.User(), owner)
	}
	return tlsFile{Path: name, Suffix: asideSuffix(f.record.Number), Owner: owner, Memo: f.memo(r)}
}

func (f *fixer) memo(r *repair) string {
	return recordPath(f.record.Number, fmt.Sprintf("tls-%d", len(f.Steps)+len(r.steps)+1))
}
