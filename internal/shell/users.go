package shell

import (
	_ "embed"
	"strings"
)

var (
	//go:embed users.sh
	users string
	//go:embed etcd_files.sh
	etcdFiles string
)

// Functions that a probe and a step's guard share, so that both find the same programs.
var (
	// UsersOf defines users_of, which lists the programs that use a path.
	UsersOf = Compact(users)
	// EtcdFiles defines running_etcds, with which users_of also counts the files that an etcd's settings name.
	EtcdFiles = Compact(etcdFiles)
)

// Compact drops a script's comments and indentation, which a shell would read byte by byte.
func Compact(script string) string {
	var kept strings.Builder
	for line := range strings.Lines(script) {
		if line = strings.TrimLeft(line, "\t"); line != "\n" && !strings.HasPrefix(line, "#") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
