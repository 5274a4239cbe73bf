package component

import "regexp"

var (
	// startsDump is the first line of a list of flags, or of a goroutine's stack.
	startsDump = regexp.MustCompile(`^(Usage:|goroutine \d+ \[)`)
	// StartsMessage is the head of a line that the kubelet logs.
	StartsMessage = regexp.MustCompile(`^([IWEF]\d{4} |Error: |\{")`)
)

// WithoutDumps drops the hundreds of lines that a kubelet before 1.25 prints around its last words.
func WithoutDumps(run Lines) Lines {
	var kept Lines
	dumping := false
	for _, line := range run {
		dumping = startsDump.MatchString(line.Text) || dumping && !StartsMessage.MatchString(line.Text)
		if !dumping || line.Manager {
			kept = append(kept, line)
		}
	}
	return kept
}

// EndAtLastWords ends a run at its fatal message. The journal can be seconds behind, and lack systemd's notice of the exit.
func EndAtLastWords(log Log) Log {
	if said := WithoutDumps(log.Current); len(said) > 0 && !said[len(said)-1].Manager && said[len(said)-1].IsFatal() {
		log.Ended, log.Current, log.died = log.Current, nil, true
	}
	return log
}
