package culprit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"doctor/diagnose/internal/proof"
	"doctor/diagnose/internal/rule"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/parts"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/text"
)

// trail follows one failure from its error to what is at fault, and writes what it finds into a note.
type trail struct {
	*proof.Proof
	note  *rule.Note
	peers []*proof.Proof // the same component on the hosts where it works
	named parts.Names
	// leads are the files and settings that are seen to be wrong, or that the error speaks of.
	leads []string
}

// trace adds to the note what bears on the failure. Unless it is the deepest, that is only the component's error.
func trace(ps *proof.Proofs, p *proof.Proof, n *rule.Note, deepest bool) {
	t := &trail{Proof: p, note: n}
	harmless := map[string]bool{}
	for _, other := range ps.All {
		if other.Name == p.Name && other.OfNode == p.OfNode && other.State == proof.Works && len(t.peers) < maxPeers {
			t.peers = append(t.peers, other)
			for _, line := range other.Complaints() {
				harmless[line.Shape()] = true
			}
		}
	}
	failure, said := p.Error(harmless)
	if said {
		t.quote(failure)
	}
	if !deepest {
		return
	}
	t.findDamage()
	t.followNames(failure)
	t.findLastChange()
	t.compareWithPeers(ps)
	t.compareWithSettings(ps)
	t.findReboot()
	if len(t.leads) > 0 {
		n.Explain(msgLeadsTo.With(text.List(t.leads[:min(len(t.leads), 3)])))
		n.Confidence = min(n.Confidence, rule.Likely)
	}
}

func (t *trail) lead(name string) { t.leads = list.AppendNew(t.leads, name) }

func (t *trail) saw(source string, what text.Text) { t.note.Saw(t.Host, source, what) }

// quotes reports whether the note shows those words already.
func (t *trail) quotes(words string) bool {
	return slices.ContainsFunc(t.note.Evidence, func(e rule.Evidence) bool { return e.Text.EN == words })
}

func (t *trail) quote(failure parts.Error) {
	if failure.Times > 1 {
		t.saw(failure.Source, msgRepeats.With(failure.Times, failure.Gist()))
	} else if !t.quotes(failure.Gist()) {
		t.note.Quote(t.Host, failure.Source, failure.Gist())
	}
}

var lineNumber = regexp.MustCompile(`\bline:? (\d+)`)

// followNames says what is true now of each thing that the error names, and which line has set it.
func (t *trail) followNames(failure parts.Error) {
	h := t.Host
	t.named = t.Named(failure.Line)
	// Beside damage, another path is only what the program fell back on.
	if t.damaged() {
		t.named.Paths = list.Where(t.named.Paths, func(name string) bool { return slices.Contains(t.leads, t.OnHost(name)) })
	}
	if failure.Crashed {
		databases := list.Where(t.Written, func(file string) bool { return strings.HasSuffix(file, "db") })
		if len(databases) > 0 && !slices.ContainsFunc(databases, func(file string) bool { return failure.Has(file) }) {
			// Of several, the log names the owner of the one that failed, or else it is the first to be opened.
			failed := databases[0]
			if len(databases) > 1 && failure.Has("snapshotter") {
				failed = databases[1]
			}
			t.saw(failed, msgDatabaseFails)
			t.lead(failed)
		}
	}
	for _, name := range t.named.Paths {
		file := parts.Inspected(h, t.OnHost(name))
		if !slices.Contains(t.leads, file.Name) && (t.describe(file) || file.Regular && file.Name != t.Unit.Program) {
			t.lead(file.Name)
		}
		if number := lineNumber.FindStringSubmatch(failure.Text); number != nil && slices.Contains(t.Settings, name) {
			lines := strings.Split(h.File(name), "\n")
			if n, _ := strconv.Atoi(number[1]); n > 0 && n <= len(lines) {
				t.note.Quote(h, name+":"+number[1], strings.TrimSpace(lines[n-1]))
			}
		}
	}
	for _, address := range t.named.Addresses {
		if dial := h.Dial(address); dial.Result != "" {
			t.saw(rule.DialSource(dial), traffic.DialWords(dial))
		}
	}
	for _, name := range t.named.All() {
		// A file that is there is at fault itself, and not the line that names it. A word that stands everywhere tells nothing.
		if mentions := t.Mentions(name); len(mentions) <= 3 && !parts.Inspected(h, t.OnHost(name)).Regular && !h.Exists(t.OnHost(name)) {
			t.setAt(mentions)
		}
	}
}

func (t *trail) setAt(mentions []facts.Mention) {
	for _, m := range mentions {
		line := strings.TrimSpace(m.Text)
		t.note.Evidence = slices.DeleteFunc(t.note.Evidence, func(e rule.Evidence) bool { return e.Source == m.File && strings.Contains(line, e.Text.EN) })
		t.note.Quote(t.Host, fmt.Sprintf("%s:%d", m.File, m.Line), line)
		t.lead(m.File)
	}
}

// describe says what is plainly wrong with a file, and reports whether anything is.
func (t *trail) describe(file parts.File) bool {
	switch {
	case file.Exists == facts.No:
		t.saw(file.Name, msgAbsent)
	case file.Empty():
		t.saw(file.Name, msgEmpty)
	case file.NotPEM:
		t.saw(file.Name, msgNotPEM)
	default:
		return false
	}
	return true
}

// findDamage looks at every file that the component reads, since many errors do not say which they mean.
func (t *trail) findDamage() {
	if t.Unit.Unloadable() {
		line, _ := slices.Concat(t.Log().Ended, t.Log().Current).Last(func(l component.Line) bool { return l.Manager })
		t.note.Saw(t.Host, t.Unit.File, msgUnloadable.With(t.Unit.Load)).Quote(t.Host, t.Log().Source, line.Gist())
		t.lead(t.Unit.File)
	}
	for _, name := range t.Inputs() {
		// A unit's files of variables may be left out, and kubeadm writes only some.
		optional := slices.Contains(t.Unit.EnvironmentFiles, name) && !slices.ContainsFunc(t.peers, func(peer *proof.Proof) bool { return peer.Host.File(name) != "" })
		if file := parts.Inspected(t.Host, name); !optional && !slices.Contains(t.leads, name) && t.describe(file) {
			if t.lead(name); file.Exists == facts.No {
				t.setAt(t.Mentions(name))
			}
		}
	}
}

// findLastChange tells of the file that was changed after all the others, which were written when the host was set up.
func (t *trail) findLastChange() {
	files := list.Where(list.Map(t.Inputs(), func(name string) parts.File { return parts.Inspected(t.Host, name) }), func(f parts.File) bool {
		rotated := slices.Contains(t.Written, f.Name) && t.Host.Certificate(f.Name) != nil
		return f.Regular && !rotated
	})
	slices.SortStableFunc(files, func(a, b parts.File) int { return b.Changed.Compare(a.Changed) })
	if t.Reports || len(files) < 2 || files[0].Changed.Sub(files[1].Changed) < apart {
		return
	}
	last := files[0]
	if !slices.Contains(t.leads, last.Name) && t.damaged() {
		return
	}
	t.saw(last.Name, msgChangedLast.With(rule.Span(t.Host.Now().Sub(last.Changed))))
	t.lead(last.Name)
	if packaged := !facts.Within(last.Name, "/etc") && !facts.Within(last.Name, "/var"); packaged {
		name := " " + strings.TrimSuffix(cmp.Or(t.Unit.Name, t.Name), ".service")
		changes := list.Where(strings.Split(t.Host.Output(parts.KindPackages, ""), "\n"), func(line string) bool { return strings.Contains(line, name) })
		if len(changes) > 0 {
			t.note.Quote(t.Host, "package log", changes[len(changes)-1])
		}
	}
}

// damaged reports whether a lead is plainly wrong, so that there is no need to look for more.
func (t *trail) damaged() bool {
	return slices.ContainsFunc(t.leads, func(name string) bool {
		file := parts.Inspected(t.Host, name)
		return file.Exists == facts.No || file.Empty() || file.NotPEM
	})
}

// findReboot tells of a recent boot that came after every change to the component's files.
func (t *trail) findReboot() {
	up := t.Host.Identity.Uptime
	if len(t.Settings) > 0 && parts.Inspected(t.Host, t.Settings[0]).Regular && up > 0 && up < recentBoot && !t.ChangedSince(t.Host.Now().Add(-up), t.Inputs()) {
		t.saw("uptime", msgRebooted.With(rule.Span(up)))
	}
}
