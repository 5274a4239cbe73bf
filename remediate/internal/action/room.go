package action

import (
	"strings"

	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// Copying is a path, and a directory on the file system that its copy goes to.
type Copying struct{ name, dir string }

// AddUpRoom reads lines of the KiB to be copied, the KiB that are free and the file system.
const AddUpRoom = `awk '{ free[$3] = $2; need[$3] += $1 * 1.1 } END { for (at in need) if (need[at] >= free[at]) { printf "%s has %d of %d KiB\n", at, free[at], need[at]; exit 1 } }'`

// RoomFor fails unless each file system has the space that its copies take together, and a tenth more.
func RoomFor(host string, copies []Copying) []Check {
	if len(copies) == 0 {
		return nil
	}
	var measures, names []string
	for _, c := range copies {
		names = list.AppendNew(names, c.name)
		measures = append(measures, shell.Format(`[ ! -e %[1]s ] || echo "$(du -sk %[1]s | cut -f 1) $(df -Pk %[2]s | awk 'END { print $4, $6 }')"`, c.name, c.dir))
	}
	return Checks(host, "{ "+strings.Join(measures, "; ")+"; } | "+AddUpRoom, text.Of("there is room to copy %s", "有足够空间复制 %s", text.List(names)))
}
