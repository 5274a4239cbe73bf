package remediate

import (
	"context"
	"regexp"
	"slices"

	"doctor/internal/text"
)

// program finds, in a command, a tool that a bare server may lack. An etcdctl in a container is there only while that runs.
var program = regexp.MustCompile(`ETCDCTL_API=3 ('[^']*'|[^\s"']+)|(?:^|[\s(])(diff|flock|sha256sum) `)

// needs returns the checks that the plan must pass before its first change, so that it does not stop halfway for want of a tool or of room.
func (p *Plan) needs() []Check {
	var all []Check
	for _, step := range p.Steps {
		for _, used := range append(step.checks(), Check{Host: step.Host, Command: step.Command}) {
			for _, match := range program.FindAllStringSubmatch(used.Command, -1) {
				tool := match[1] + match[2] // a shell word already
				all = appendNew(all, checks(used.Host, "command -v "+tool, text.Of("%s is installed", "已安装 %s", tool))...)
			}
		}
		if !step.mayHaveRun {
			all = appendNew(all, step.spec.needs...)
		}
	}
	return slices.Clip(all)
}

func (a *application) checkNeeds(ctx context.Context) error {
	return withHint(a.require(ctx, a.needs(), 0), text.Of("Provide that, then run the same command again.", "请先满足该条件，再次运行同一命令。"))
}
