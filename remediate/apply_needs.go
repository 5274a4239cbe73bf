package remediate

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// program finds, in a command, a tool that a bare server may lack. An etcdctl in a container is there only while that runs.
var program = regexp.MustCompile(`(?:^|[\s(])(?:ETCDCTL_API=3 ('[^']*'|[^\s"']+)|(diff|flock|sha256sum) )`)

// gnuOption finds, in a command, a tool with an option that busybox lacks and shell.Busybox does not make up for.
var gnuOption = regexp.MustCompile(`\b(find) [^\n;]* -(?:printf|lname) |-exec (rm) -rf --one-file-system |\b(cp) -ax |\b(chown) --reference|\b(date) -u -d |\b(stat) -L -c '%C`)

// needsGNU also reads the step's undo, so that no change is made that could not be taken back.
func needsGNU(step Step) []Check {
	var all []Check
	for _, used := range append(step.checks(), Check{Host: step.Host, Command: shell.Script(step.Command, shell.Script(step.Undo...))}) {
		for _, match := range gnuOption.FindAllStringSubmatch(used.Command, -1) {
			tool := strings.Join(match[1:], "")
			all = list.AppendNew(all, checks(used.Host, "! is_busybox "+tool, text.Of("%s is GNU's, not busybox's", "%s 是 GNU 版本，而不是 busybox 版本", tool))...)
		}
	}
	return all
}

// needs returns the checks that the plan must pass before its first change, so that it does not stop halfway for want of a tool or of room.
func (p *Plan) needs() []Check {
	var all []Check
	copies := map[string][]copying{}
	for _, step := range p.Steps {
		for _, used := range append(step.checks(), Check{Host: step.Host, Command: step.Command}) {
			for _, match := range program.FindAllStringSubmatch(used.Command, -1) {
				tool := match[1] + match[2] // a shell word already
				all = list.AppendNew(all, checks(used.Host, "command -v "+tool, text.Of("%s is installed", "已安装 %s", tool))...)
			}
		}
		all = list.AppendNew(all, needsGNU(step)...)
		if !step.mayHaveRun {
			copies[step.Host] = append(copies[step.Host], step.spec.copies...)
		}
	}
	for _, host := range slices.Sorted(maps.Keys(copies)) {
		all = append(all, roomFor(host, copies[host])...)
	}
	return all
}

// copying is a path, and a directory on the file system that its copy goes to.
type copying struct{ name, dir string }

// addUpRoom reads lines of the KiB to be copied, the KiB that are free and the file system.
const addUpRoom = `awk '{ free[$3] = $2; need[$3] += $1 * 1.1 } END { for (at in need) if (need[at] >= free[at]) { printf "%s has %d of %d KiB\n", at, free[at], need[at]; exit 1 } }'`

// roomFor fails unless each file system has the space that its copies take together, and a tenth more.
func roomFor(host string, copies []copying) []Check {
	if len(copies) == 0 {
		return nil
	}
	var measures, names []string
	for _, c := range copies {
		names = list.AppendNew(names, c.name)
		measures = append(measures, shell.Format(`[ ! -e %[1]s ] || echo "$(du -sk %[1]s | cut -f 1) $(df -Pk %[2]s | awk 'END { print $4, $6 }')"`, c.name, c.dir))
	}
	return checks(host, "{ "+strings.Join(measures, "; ")+"; } | "+addUpRoom, text.Of("there is room to copy %s", "有足够空间复制 %s", text.List(names)))
}

func (a *application) checkNeeds(ctx context.Context) error {
	return withHint(a.require(ctx, a.needs(), 0), text.Of("Provide that, then run the same command again.", "请先满足该条件，再次运行同一命令。"))
}
