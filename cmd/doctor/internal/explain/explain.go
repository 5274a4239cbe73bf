// Package explain reads the log of an installer, of kubeadm or of a service,
// and ranks the causes that can be behind its failure. It follows the log from step
// to step; what a message means is in package signature.
package explain

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"doctor/diagnose"
	"doctor/internal/cause"
	"doctor/internal/list"
	"doctor/internal/redact"
	"doctor/internal/runlog"
)

const (
	maxEvidence = 3
	maxQuotes   = 6
)

// Log is a log that has been read to its end.
type Log struct {
	*reader
	name  string
	lines int
}

// Read streams a log. It fails only on what is unreadable, empty or not text.
func Read(name string, in io.Reader) (*Log, error) {
	r := newReader()
	records := unwrapper{emit: r.read}
	lines, err := eachLine(in, records.add)
	if err != nil {
		return nil, err
	}
	records.flush()
	return &Log{r, name, lines}, nil
}

// Report says where the run failed and what can be behind it, best first.
// Whatever it takes from the log goes through secrets.
func (l *Log) Report(secrets *redact.Redactor) *diagnose.Report {
	summary := &runlog.Log{Outcome: runlog.Failed, Tool: l.tool, Lines: l.lines}
	report := &diagnose.Report{Cluster: l.name, Log: summary}
	clues := l.clues()
	candidates := rank(clues, l.hints)
	failures := l.failures(candidates)
	if len(candidates) == 0 && len(failures) == 0 && l.succeeded {
		summary.Outcome = runlog.Succeeded
		return report
	}
	summary.Step = secrets.Text(l.stepOf(failures))
	if len(failures) > 0 && failures[0].kind == journal {
		summary.Tool = secrets.Text(failures[0].step)
	}
	failing := l.hostsOf(failures, secrets)
	for _, host := range failing {
		report.Hosts = append(report.Hosts, diagnose.HostSummary{Name: host, Reachable: true})
	}

	var quotes []quote
	for _, c := range candidates {
		finding := l.finding(c, failing, secrets)
		report.Findings = append(report.Findings, finding)
		for _, clue := range c.clues[:min(len(c.clues), maxEvidence)] {
			quotes = append(quotes, clue.quote)
			summary.TellApart = cmp.Or(summary.TellApart, clue.rule.Apart)
		}
		for i := range report.Hosts {
			if c.id == cause.SSHUnreachable && c.confidence != diagnose.Possible && slices.Contains(finding.Hosts, report.Hosts[i].Name) {
				report.Hosts[i].Reachable = false
			}
		}
	}
	// Where a journal gave the cause, the installer's own complaint is worth showing too.
	if len(candidates) > 0 && candidates[0].clues[0].episode.kind != task {
		if own := heaviestSymptoms(list.Where(clues, func(c clue) bool { return c.episode.kind == task })); len(own) > 0 {
			quotes = append(quotes, own[0].quote)
		}
	}
	if len(candidates) == 0 {
		summary.Outcome, quotes = runlog.Unrecognised, l.lastErrors()
	} else if candidates[0].clues[0].rule.LastResort { // the error that is not known may tell the reader more
		quotes = append(quotes, l.lastErrors()...)
	}
	summary.Failing, summary.Quotes = failing, l.excerpts(quotes, secrets)
	return report
}

func (l *Log) finding(c candidate, failing []string, secrets *redact.Redactor) diagnose.Finding {
	finding := diagnose.Finding{Key: c.id.ID, ID: c.id.ID, Severity: diagnose.Error, Confidence: c.confidence}
	finding.Title, finding.Explanation, finding.Advice = c.id.Title, c.id.Explanation, c.id.Advice
	var episodes []*episode
	for i, clue := range c.clues {
		episodes = append(episodes, clue.episode)
		if i < maxEvidence {
			finding.Evidence = append(finding.Evidence, diagnose.Evidence{
				Host: secrets.Text(l.hostOf(clue.episode)), Source: fmt.Sprintf("%s:%d", l.name, clue.line), Text: l.excerpt(clue.quote, secrets),
			})
		}
	}
	// A journal may be that of another host than the one on which the installer failed.
	finding.Hosts = l.hostsOf(episodes, secrets)
	if !slices.ContainsFunc(finding.Hosts, func(host string) bool { return slices.Contains(failing, host) }) && (len(finding.Hosts) == 0 || episodes[0].kind == journal) {
		finding.Hosts = slices.Concat(failing, finding.Hosts)
	}
	if len(finding.Hosts) > 0 {
		finding.Key += "@" + strings.Join(finding.Hosts, ",")
	}
	return finding
}

// failures returns the episodes that show where the run stopped: the installer's word first, then the clues'.
func (l *Log) failures(candidates []candidate) []*episode {
	if failed := list.Where(l.episodes, func(e *episode) bool { return e.kind == task && e.failed }); len(failed) > 0 {
		return failed
	}
	if retried := list.Where(l.episodes, func(e *episode) bool { return e.retried }); len(retried) > 0 {
		return retried
	}
	failed := list.Where(l.episodes, func(e *episode) bool { return e.kind == loose && l.phase != "" })
	if len(candidates) > 0 {
		for _, c := range candidates[0].clues {
			failed = append(failed, c.episode)
		}
		if slices.ContainsFunc(failed, func(e *episode) bool { return l.hostOf(e) != "" }) {
			return failed
		}
	}
	return append(failed, list.Where(l.episodes, func(e *episode) bool { return e.failed || e.kind == retrying })...)
}

// nextStamp is the time of the following line, where lines were joined.
var nextStamp = regexp.MustCompile(`\s+\d\d:\d\d:\d\d.*`)

func (l *Log) stepOf(failures []*episode) string {
	for _, e := range failures {
		switch {
		case e.kind == journal:
			return ""
		case e.kind == loose:
			return l.phase
		case e.step != "":
			return tidy(nextStamp.ReplaceAllString(e.step, ""))
		}
	}
	return l.phase
}

func (l *Log) hostOf(e *episode) string {
	host := e.host
	if host == "" && e.kind == loose && l.tool == kubeadm {
		host = cmp.Or(l.terminal, l.machine)
	} else if host == "" && e.kind == loose && l.tool == "" {
		host = l.terminal
	}
	return cmp.Or(l.names[host], host)
}

func (l *Log) hostsOf(episodes []*episode, secrets *redact.Redactor) []string {
	var hosts []string
	add := func(host string) {
		if host = secrets.Text(host); host != "" && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	for _, e := range episodes {
		add(l.hostOf(e))
	}
	// sealos may fail without naming a host: it is the one that printed an error, or else the one it runs kubeadm init on.
	if len(hosts) == 0 && l.tool == sealos && slices.ContainsFunc(episodes, func(e *episode) bool { return e.kind == task }) {
		for _, e := range l.episodes {
			if e.kind == task && (len(e.sightings) > 0 || e.failed) {
				add(e.host)
			}
		}
		if len(hosts) == 0 && (l.alone || l.step == "Init") {
			add(l.machine)
		}
	}
	return hosts
}

func (l *Log) lastErrors() []quote {
	var quotes []quote
	for _, e := range l.episodes {
		quotes = append(quotes, e.errorLines...)
	}
	slices.SortFunc(quotes, func(a, b quote) int { return cmp.Compare(b.order, a.order) })
	return quotes[:min(len(quotes), maxErrorLines)]
}
