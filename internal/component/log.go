package component

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"doctor/internal/cause"
	"doctor/internal/signature"
	"doctor/internal/text"
)

const (
	exitNotice = "ain process exited" // its first letter varies with systemd's version
	// moment is how far apart a look at a unit and a look at its log may be.
	moment = 5 * time.Second
)

// Log is the end of a program's log, cut into runs so that what an earlier run
// said is not held against this one.
type Log struct {
	Source string
	// Ended is the last run that has ended; Current is the one after it, if any.
	Ended, Current Lines
	// died is set when only the program's own last words tell that Ended has failed.
	died bool
}

// Lines is part of a log, oldest first.
type Lines []Line

// Line is one entry.
type Line struct {
	Time    time.Time // by the host's clock
	Text    string
	Manager bool // said by systemd about the program
	program string
	process string // the journal's tag, such as "etcd[139]:"
}

// ParseJournal reads what journalctl printed of a unit, at that time by the host's clock.
func ParseJournal(unit, output string, now time.Time) Log {
	log := Log{Source: "journalctl -u " + strings.TrimSuffix(unit, ".service")}
	ended := false
	for raw := range strings.SplitSeq(output, "\n") {
		line, ok := ParseJournalLine(raw)
		if !ok {
			continue
		}
		line.program = strings.TrimSuffix(unit, ".service")
		// A program's last words can be filed after systemd's notice of its exit, so a run lasts until the next start.
		if line.Manager && ended && line.startsRun() {
			log.Ended, log.Current = splitRun(log.Current)
			ended = false
		}
		ended = ended || line.Manager && (line.Has(exitNotice, "Stopped ", "Deactivated successfully", ": Succeeded") || line.Is(signature.UnitFailed))
		log.Current = append(log.Current, line)
	}
	switch {
	case ended && log.awaitsLastWords(now):
		log.Ended, log.Current = slices.Concat(log.Ended, log.Current), nil
	case ended:
		log.Ended, log.Current = log.Current, nil
	}
	log.Ended = withoutSideCommands(log.Ended)
	return log
}

// notExecuted matches the statuses that systemd keeps for its own failures to spawn a command.
var notExecuted = regexp.MustCompile(`status=2[0-4]\d\b`)

// withoutSideCommands drops the failures to spawn from a run that the program itself has ended.
// They are those of an ExecStartPre that may fail, or of an ExecStopPost.
func withoutSideCommands(run Lines) Lines {
	first := slices.IndexFunc(run, func(l Line) bool { return l.Manager && l.Has(" process exited") })
	if first < 0 || !run[first].Has(exitNotice) || notExecuted.MatchString(run[first].Text) {
		return run
	}
	return slices.DeleteFunc(run, Line.beforeExec)
}

// beforeExec reports whether the line is from a process that systemd has forked, and that has yet to become its command.
// That goes by the command's name in parentheses, or in 219 by systemd's own.
func (l Line) beforeExec() bool {
	return strings.HasPrefix(l.process, "(") || !l.Manager && strings.HasPrefix(l.process, "systemd[")
}

// awaitsLastWords reports whether Current is a retry that has just ended as the run before it did, but has yet to say why.
// A busy journald files systemd's notice ahead of a program's own lines, and until those come the earlier run speaks for both.
func (l Log) awaitsLastWords(now time.Time) bool {
	before, _ := l.Ended.Find(exitNotice)
	again, exited := l.Current.Find(exitNotice)
	return exited && again.Text == before.Text && now.Sub(again.Time) < moment && l.retried() &&
		slices.ContainsFunc(l.Ended, Line.IsFatal) && !slices.ContainsFunc(l.Current, Line.IsFatal)
}

// splitRun parts a run from what the next one logged ahead of systemd's notice of its start.
// Once systemd has let a run go, a process that has not spoken yet belongs to the next.
// So does a failure to spawn once the run has failed, since its own would have come first.
func splitRun(lines Lines) (run, next Lines) {
	spoke, failed, over := map[string]bool{}, false, false
	for _, line := range lines {
		if !line.Manager && !spoke[line.process] && (over || failed && line.beforeExec()) {
			next = append(next, line)
			continue
		}
		failed = failed || line.Manager && line.Is(signature.UnitFailed)
		over = over || line.Manager && line.Has("Stopped ", "Scheduled restart")
		spoke[line.process] = true
		run = append(run, line)
	}
	return run, next
}

// A unit that cannot be spawned fails before systemd says "Starting".
func (l Line) startsRun() bool {
	return strings.HasPrefix(l.Text, "Starting ") || strings.HasPrefix(l.Text, "Started ") || l.Is(signature.NoEnvFile)
}

// ParseJournalLine reads `journalctl -o short-iso`: time, host, program, text.
func ParseJournalLine(raw string) (Line, bool) {
	fields := strings.SplitN(raw, " ", 4)
	if len(fields) < 4 {
		return Line{}, false
	}
	when, err := time.Parse("2006-01-02T15:04:05", fields[0][:min(len(fields[0]), 19)])
	return Line{Time: when, Text: fields[3], process: fields[2], Manager: fields[2] == "systemd[1]:" || fields[2] == "systemd:"}, err == nil
}

// ParsePodLog reads the files of a static pod's last runs.
func ParsePodLog(pod, output string, running bool) Log {
	log := Log{Source: "/var/log/pods"}
	for raw := range text.Lines(output) {
		if file, ok := strings.CutPrefix(raw, "==> "); ok {
			log.Source, log.Ended, log.Current = file, log.Current, nil
		} else {
			line := parseContainerLine(raw)
			line.program = pod
			log.Current = append(log.Current, line)
		}
	}
	if !running && log.Current != nil {
		log.Ended, log.Current = log.Current, nil
	}
	return log
}

// parseContainerLine reads a line as the CRI or Docker stores it.
func parseContainerLine(raw string) Line {
	var docker struct {
		Log  string
		Time time.Time
	}
	if strings.HasPrefix(raw, `{"log":`) && json.Unmarshal([]byte(raw), &docker) == nil {
		return Line{Time: docker.Time, Text: strings.TrimSpace(docker.Log)}
	}
	if fields := strings.SplitN(raw, " ", 4); len(fields) == 4 {
		if when, err := time.Parse(time.RFC3339Nano, fields[0]); err == nil {
			return Line{Time: when, Text: fields[3]}
		}
	}
	return Line{Text: raw}
}

// Has reports whether the line holds any of the phrases.
func (l Line) Has(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(l.Text, phrase) })
}

// Is reports whether the line is of that class.
func (l Line) Is(class signature.Phrases) bool { return class.In(l.Text) }

// IsFatal reports whether the program exits after the line.
func (l Line) IsFatal() bool { return signature.IsFatal(l.Text) }

// Blames reports whether the line, as a program's last words, makes the cause at least likely.
func (l Line) Blames(c *cause.Cause) bool { return signature.Blames(l.program, l.Text, c) }

// Gist returns the line without the bookkeeping of a JSON log.
func (l Line) Gist() string {
	var entry struct{ Msg, Error string }
	if json.Unmarshal([]byte(l.Text), &entry) != nil {
		// The probe cuts long lines, so the fields are looked for one by one.
		entry.Msg, entry.Error = JSONField(l.Text, "msg"), JSONField(l.Text, "error")
	}
	if entry.Msg != "" && entry.Error != "" {
		return entry.Msg + ": " + entry.Error
	}
	return cmp.Or(entry.Msg, l.Text)
}

// JSONField returns a string field of a JSON line that may be cut short, or "".
func JSONField(line, key string) string {
	var value string
	if _, rest, ok := strings.Cut(line, `"`+key+`":`); ok {
		_ = json.NewDecoder(strings.NewReader(rest)).Decode(&value) // a cut value stays empty
	}
	return value
}

// Last returns the last line that passes the test.
func (ls Lines) Last(test func(Line) bool) (Line, bool) {
	for _, line := range slices.Backward(ls) {
		if test(line) {
			return line, true
		}
	}
	return Line{}, false
}

// Find returns the last line that holds any of the phrases.
func (ls Lines) Find(phrases ...string) (Line, bool) {
	return ls.Last(func(l Line) bool { return l.Has(phrases...) })
}

// Saying returns the last line of that class.
func (ls Lines) Saying(class signature.Phrases) (Line, bool) {
	return ls.Last(func(l Line) bool { return l.Is(class) })
}

// Say reports whether a line is of that class.
func (ls Lines) Say(class signature.Phrases) bool {
	return slices.ContainsFunc(ls, func(l Line) bool { return l.Is(class) })
}

// Blaming returns the last line that Blames the cause.
func (ls Lines) Blaming(c *cause.Cause) (Line, bool) {
	return ls.Last(func(l Line) bool { return l.Blames(c) })
}

// Matching returns the lines that hold any of the phrases.
func (ls Lines) Matching(phrases ...string) Lines {
	return slices.DeleteFunc(slices.Clone(ls), func(l Line) bool { return !l.Has(phrases...) })
}

// Since returns the lines from that time on.
func (ls Lines) Since(when time.Time) Lines {
	return slices.DeleteFunc(slices.Clone(ls), func(l Line) bool { return l.Time.Before(when) })
}

// Failed reports whether the last run that ended did so by itself, and was not stopped.
func (l Log) Failed() bool {
	own := slices.DeleteFunc(slices.Clone(l.Ended), func(line Line) bool { return !line.Manager })
	_, failed := own.Saying(signature.UnitFailed)
	_, stopped := own.Find("Stopping ")
	return (failed || l.died) && !stopped
}

// EndedSince reports whether the last run ended after that time, and none has begun.
func (l Log) EndedSince(when time.Time) bool { return l.Current == nil && len(l.Ended.Since(when)) > 0 }

// Exited reports whether a unit that was seen active had failed by the time that its log was read.
func (l Log) Exited(now time.Time) bool { return l.Failed() && l.EndedSince(now.Add(-moment)) }

// Retrying reports whether the present run is systemd's own retry after a failure, and too young to have failed in turn.
func (l Log) Retrying(now time.Time) bool {
	return l.retried() && len(l.Current) > 0 && now.Sub(l.Current[0].Time) < moment
}

// retried reports whether systemd itself has followed the failure of Ended with another run.
func (l Log) retried() bool {
	_, automatic := l.Ended.Find("Scheduled restart job", "scheduling restart")
	return automatic && l.Failed()
}
