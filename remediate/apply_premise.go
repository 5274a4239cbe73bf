package remediate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"doctor/internal/facts"
	"doctor/internal/installer"
	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// premisePatience allows a second and third look, since one can fall into an election or miss an answer.
const premisePatience = 4 * time.Second

// observe looks at the hosts again, and fails unless the premises of the steps hold. extra are hosts to look at besides the watched ones.
func (a *application) observe(ctx context.Context, steps []Step, extra []string, patience time.Duration) error {
	hosts := list.AppendNew(facts.Names(watched(a.cluster)), extra...)
	var deadline time.Time
	for {
		now := facts.Read(a.reach.look(ctx, hosts))
		if ctx.Err() != nil {
			return text.Errorf("interrupted", "已中断")
		}
		why := cmp.Or(installerAtWork(now), a.unsafe(now, steps))
		if why.IsZero() {
			return nil
		}
		if deadline = cmp.Or(deadline, time.Now().Add(patience)); time.Now().After(deadline) {
			return &text.Error{Cause: errNotSo, Message: text.Of("refused, because the hosts have changed: %s", "已拒绝，因为主机的状态已经改变：%s", why)}
		}
		for range 3 {
			pause(ctx)
		}
	}
}

// premises judges the first of the steps, and with it the others: it is too late to refuse once etcd has been stopped for them.
func (a *application) premises(ctx context.Context, steps []Step) error {
	step := steps[0]
	if len(step.premises) == 0 {
		return nil
	}
	steps = slices.Clone(steps)
	steps[0].mayHaveRun = false // it has been seen not to be settled
	return withHint(a.observe(ctx, steps, []string{step.Host}, cmp.Or(step.spec.awaits, premisePatience)), a.afterRefusal(true))
}

// afterRefusal gives the command that is right once the hosts have overtaken the plan. begun is set if it has a record by then.
func (p *Plan) afterRefusal(begun bool) text.Text {
	switch {
	case !begun && p.Kind == KindUndo:
		return text.Of("The repair stays as it is. To see how the hosts are now, run:\n  %s", "该修复保持不变。要查看主机现状，请运行：\n  %s", p.command(""))
	case !begun:
		return text.Of("For a plan that fits the hosts as they are now, run:\n  %s", "要得到符合主机现状的计划，请运行：\n  %s", p.command(p.Kind))
	case p.Kind == KindUndo:
		return text.Of("To give up the undo, and start whatever it has stopped, run:\n  %s", "要放弃撤销，并启动它已停止的服务，请运行：\n  %s", p.command(KindFix, "--replan"))
	}
	return text.Of("doctor undo takes back the steps so far. For a plan that fits the hosts as they are now, run:\n  %s",
		"doctor undo 可以撤销已完成的步骤。要得到符合主机现状的计划，请运行：\n  %s", p.command(p.Kind, "--replan"))
}

// command spells a run of doctor on the same file. The flags are shell words already.
func (p *Plan) command(kind Kind, flags ...string) string {
	if kind == KindCleanup && p.choices.Limit != nil { // without it, the advice would take every host
		flags = append([]string{"--limit", shell.Quote(strings.Join(p.choices.Limit, ","))}, flags...)
	}
	line := "doctor"
	for _, word := range slices.Concat([]string{string(kind), shell.Join(installer.Flags(p.cluster.Cluster)...)}, flags) {
		if word != "" {
			line += " " + word
		}
	}
	return line
}
