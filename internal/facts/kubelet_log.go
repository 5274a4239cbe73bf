package facts

import (
	"regexp"
	"slices"
)

var (
	// startsDump is the first line of a list of flags, or of a goroutine's stack.
	startsDump = regexp.MustCompile(`^(Usage:|goroutine \d+ \[)`)
	// startsMessage is the head of a line that the kubelet logs.
	startsMessage = regexp.MustCompile(`^([IWEF]\d{4} |Error: |\{")`)
)

// withoutDumps drops the hundreds of lines that a kubelet before 1.25 prints around its last words.
func withoutDumps(run Lines) Lines {
	var kept Lines
	dumping := false
	for _, line := range run {
		dumping = startsDump.MatchString(line.Text) || dumping && !startsMessage.MatchString(line.Text)
		if !dumping || line.Manager {
			kept = append(kept, line)
		}
	}
	return kept
}

// endAtLastWords ends a run at its fatal message. The journal can be seconds behind, and lack systemd's notice of the exit.
func endAtLastWords(log Log) Log {
	if said := withoutDumps(log.Current); len(said) > 0 && !said[len(said)-1].Manager && said[len(said)-1].IsFatal() {
		log.Ended, log.Current, log.died = log.Current, nil, true
	}
	return log
}

// LogIsCutShort reports whether the kubelet's last words may lie further back than its log was read.
func (k *Kubelet) LogIsCutShort() bool {
	if len(k.Log.Ended) > 0 {
		return k.Down() && !k.Log.Ended[0].Manager
	}
	// Nothing but the rest of a dump.
	return len(k.Log.Current) > 0 && !slices.ContainsFunc(k.Log.Current, func(l Line) bool { return l.Manager || startsMessage.MatchString(l.Text) })
}
