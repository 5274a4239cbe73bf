package probes

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:embed scripts/*.sh
var scriptFiles embed.FS

const historyScript = "scripts/history.sh"

// library is the scripts that every look needs, in name order. historyLibrary is the one that only a plan needs.
var (
	library = sync.OnceValue(func() string {
		names, _ := fs.Glob(scriptFiles, "scripts/*.sh")
		return withoutComments(slices.DeleteFunc(names, func(name string) bool { return name == historyScript })...)
	})
	historyLibrary = sync.OnceValue(func() string { return withoutComments(historyScript) })
)

// withoutComments spares a shell what it would read byte by byte.
func withoutComments(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		script, _ := scriptFiles.ReadFile(name)
		for line := range strings.Lines(string(script)) {
			if line = strings.TrimLeft(line, "\t"); line != "\n" && !strings.HasPrefix(line, "#") {
				all.WriteString(line)
			}
		}
	}
	return all.String()
}
