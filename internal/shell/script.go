package shell

import (
	"fmt"
	"strings"
)

// Format formats a command, quoting each argument as one word.
func Format(format string, words ...string) string {
	quoted := make([]any, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return fmt.Sprintf(format, quoted...)
}

// Script joins commands, leaving out empty ones. Under set -e each must succeed.
func Script(commands ...string) string {
	var kept []string
	for _, command := range commands {
		if command != "" {
			kept = append(kept, command)
		}
	}
	return strings.Join(kept, "\n")
}
