package text

import (
	"iter"
	"strings"
)

// Lines yields the lines of an output that are not blank, trimmed.
func Lines(output string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(output) {
			if line = strings.TrimSpace(line); line != "" && !yield(line) {
				return
			}
		}
	}
}
