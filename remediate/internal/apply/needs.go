package apply

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// program finds, in a command, a tool that a bare server may lack. An etcdctl in a container is there only while that runs.
var program = regexp.MustCompile(`(?:^|[\s(])(?:ETCDCTL_API=3 ('[^']*'|[^\s"']+)|(diff|flock|sha256sum) )`)

// gnuOption finds, in a command, a tool with an option that busybox lacks and shell.Busybox does not make up for.
var gnuOption = regexp.MustCompile(`\b(find) [^\n;]* -(?:printf|lname) |-exec (rm) -rf --one-file-system |\b(cp) -ax |\b(chown) --reference|\b(date) -u -d |\b(stat) -L -c '%C`)

// NeedsGNU also reads the step's undo, so that no change is made that could not be taken back.
func NeedsGNU(step plan.Step) []action.Check {
	var all []action.Check
	for _, used := range append(step.Checks(), action.Check{Host: step.Host, Command: shell.Script(step.Command, shell.Script(step.Undo...))}) {
		for _, match := range gnuOption.FindAllStringSubmatch(used.Command, -1) {
			tool := strings.Join(match[1:], "")
			all = list.AppendNew(all, action.Checks(used.Host, "! is_busybox "+tool, text.Of("%s is GNU's, not busybox's", "%s 是 GNU 版本，而不是 busybox 版本", tool))...)
		}
	}
	return all
}

// Needs returns the checks that the plan must pass before its first change, so that it does not stop halfway for want of a tool or of room.
func Needs(p *plan.Plan) []action.Check {
	var all []action.Check
	copies := map[string][]action.Copying{}
	for _, step := range p.Steps {
		for _, used := range append(step.Checks(), action.Check{Host: step.Host, Command: step.Command}) {
			for _, match := range program.FindAllStringSubmatch(used.Command, -1) {
				tool := match[1] + match[2] // a shell word already
				all = list.AppendNew(all, action.Checks(used.Host, "command -v "+tool, text.Of("%s is installed", "已安装 %s", tool))...)
			}
		}
		all = list.AppendNew(all, NeedsGNU(step)...)
		if !step.MayHaveRun {
			copies[step.Host] = append(copies[step.Host], step.Spec.Copies...)
		}
	}
	for _, host := range slices.Sorted(maps.Keys(copies)) {
		all = append(all, action.RoomFor(host, copies[host])...)
	}
	return all
}

func (a *application) checkNeeds(ctx context.Context) error {
	return withHint(a.require(ctx, Needs(a.Plan), 0), text.Of("Provide that, then run the same command again.", "请先满足该条件，再次运行同一命令。"))
}
