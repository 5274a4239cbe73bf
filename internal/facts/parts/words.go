package parts

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/internal/signature"
)

// lately is how far back the errors of a program that runs on are of the present.
const lately, burst = 30 * time.Second, 3 * time.Second

// Error is a line that tells why a part fails.
type Error struct {
	component.Line
	Source string
	// Times is how often a program that runs on has said so lately. It is 0 for last words.
	Times int
	// Crashed is set if a database's code was at work when the program gave up.
	Crashed bool
}

// Complaints returns the errors that its present run has logged lately.
func (p *Part) Complaints() component.Lines {
	return list.Where(p.log.Current.Since(p.Host.Now().Add(-lately)), component.Line.IsError)
}

// KubeletOnPod returns the kubelet's last word on why it does not run a static pod, other than that the pod has failed before.
func (p *Part) KubeletOnPod() (component.Line, bool) {
	return node.Of(p.Host).Kubelet.Log.Current.Since(p.Host.Now().Add(-5 * time.Minute)).Last(func(l component.Line) bool {
		about := l.Has("/"+p.Name+"-") && l.Is(signature.PodNotStarted) || l.Has(p.Settings[0]) && l.IsError()
		return about && !l.Has("CrashLoopBackOff") && !p.ChangedSince(l.Time, p.Settings[:1]) && (p.log.Ended == nil || len(p.log.Ended.Since(l.Time.Add(time.Second))) == 0)
	})
}

// Error returns the line that best tells why the part fails. Errors of the shapes that are harmless do not count.
func (p *Part) Error(harmless map[string]bool) (Error, bool) {
	if p.Kind.NeedsKubelet && !p.Up {
		if line, said := p.KubeletOnPod(); said {
			return Error{Line: line, Source: node.Of(p.Host).Kubelet.Log.Source}, true
		}
	}
	if line, said := p.lastWords.Decisive(); said {
		return Error{Line: line, Source: p.log.Source, Crashed: p.lastWords.Say(signature.CrashedInStorage + "|" + signature.BadDatabase)}, true
	}
	if p.Runtime != nil {
		if _, failure := p.Runtime.CRIPlugin(); failure != "" {
			return Error{Line: component.Line{Text: failure}, Source: "ctr plugins ls -d"}, true
		}
	}
	worst, times, first := Error{Source: p.log.Source}, map[string]int{}, map[string]time.Time{}
	for _, line := range p.Complaints() {
		shape := line.Shape()
		times[shape], first[shape] = times[shape]+1, cmp.Or(first[shape], line.Time)
		// Every start brings a burst of errors that mean nothing.
		if !harmless[shape] && line.Time.Sub(first[shape]) >= burst && times[shape] >= worst.Times {
			worst.Line, worst.Times = line, times[shape]
		}
	}
	if line, said := p.log.Ended.Last(component.Line.IsFatal); said && worst.Times == 0 && p.Process != nil && p.Process.Age < lately {
		return Error{Line: line, Source: p.log.Source}, true // it was caught between two exits
	}
	return worst, worst.Times > 0
}

// Names are the things that an error speaks of.
type Names struct {
	// Paths are as the program sees them. Words are flags, keys and values that may stand in its settings.
	Paths, Addresses, Words []string
}

var (
	namedPath    = regexp.MustCompile(`(?:^|[\s"'=(\[]|unix://)((?:/[\w.@+-]+){2,})`)
	notAFile     = regexp.MustCompile(`^/(proc|sys|dev|apis?|registry|kubepods|system\.slice)\b|\.go$`)
	namedAddress = regexp.MustCompile(`(?:tcp6? |://|lookup |Addr: \\?")((?:\[[\da-f:]+\]|[\w.-]+)(?::\d+)?)`)
	namedWord    = regexp.MustCompile(`(--[a-z][\w-]+)|defined: (-[\w-]+)|\b([A-Z]+_[A-Z_]+)\b|["'` + "`" + `]([\w.:=-]{3,60})\\*["'` + "`" + `]|[ .(]([a-z]+[A-Z][a-zA-Z]+)\b|feature gate: (\w+)`)
)

// Named returns what the line speaks of, less the names of the part and its host.
func (p *Part) Named(line component.Line) Names {
	found := func(pattern *regexp.Regexp) (all []string) {
		for _, match := range pattern.FindAllStringSubmatch(line.Gist(), 12) {
			all = list.AppendNew(all, strings.TrimRight(strings.Join(match[1:], ""), "."))
		}
		return all
	}
	return Names{
		Paths:     slices.DeleteFunc(found(namedPath), notAFile.MatchString),
		Addresses: found(namedAddress),
		Words: slices.DeleteFunc(found(namedWord), func(word string) bool {
			return strings.HasPrefix(word, p.Name) || strings.HasPrefix(word, "kube-") || word == p.Host.Name || word == p.Host.Identity.Hostname || word == path.Base(p.Unit.Program)
		}),
	}
}

// All returns every name.
func (n Names) All() []string { return slices.Concat(n.Paths, n.Addresses, n.Words) }

// Suspect reports whether the part is worth a closer look, by what its own host shows.
func (p *Part) Suspect() bool {
	young := p.Process != nil && p.Process.Age < lately
	switch p.Role {
	case Runtime:
		return (p.Unit.Exists() && !p.Unit.Dormant() || p.Host.KubeletConfigured()) && p.Runtime.Failing()
	case Etcd:
		return p.Host.Etcd.HasLeader != facts.Yes
	default:
		return !p.Up || young || len(p.Complaints()) > 0
	}
}
