package action

import "doctor/internal/shell"

// TLSFile is a file that a step replaces. If it is a link, the link stays and its target is replaced.
type TLSFile struct {
	Path string `json:"path"`
	// Suffix names the copy of the old file, beside it.
	Suffix string `json:"suffix"`
	// Owner is for a file that is not there; one that is keeps its owner and mode.
	Owner string `json:"owner"`
	// Memo is the stem of the step's files in the record.
	Memo string `json:"memo"`
}

func (f TLSFile) locate() string {
	return shell.Format(`file=$(readlink -m %s); old=${file}%s; new=$old.new`, f.Path, f.Suffix)
}

// replace has write make "$new", and puts that in the file's place in one rename.
func (f TLSFile) replace(mode string, write ...string) string {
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

// RestoreTLSFile puts back the old file, or its absence. What lay there is kept in the record.
type RestoreTLSFile struct{ TLSFile }

var _ = named[RestoreTLSFile]("restore-tls-file")

func (a RestoreTLSFile) Spec(string) Spec {
	keep := shell.Format(`[ ! -e "$file" ] || cp -p "$file" %s.undone`, a.Memo)
	return Spec{Risk: Medium, Command: shell.Script(
		a.locate(),
		`if [ "$old" -ef "$file" ]; then rm "$old"`,
		`elif [ -e "$old" ]; then `+keep+`; mv -T "$old" "$file"`,
		shell.Format(`elif [ -e %s.absent ]; then `, a.Memo)+keep+shell.Format(`; rm -f "$file" %s.absent; fi`, a.Memo))}
}

// keepCopy is for a file that another program is about to write in place.
func (f TLSFile) keepCopy() string {
	return shell.Script(f.locate(), `[ -e "$old" ] || { cp -p "$file" "$new"; sync; mv -T "$new" "$old"; }`)
}

func (f TLSFile) Replaced() string { return f.Path }
