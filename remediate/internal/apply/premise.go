package apply

import (
	"cmp"
	"context"
	"slices"
	"time"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// premisePatience allows a second and third look, since one can fall into an election or miss an answer.
const premisePatience = 4 * time.Second

// observe looks at the hosts again, and fails unless the premises of the steps hold. extra are hosts to look at besides the watched ones.
func (a *application) observe(ctx context.Context, steps []plan.Step, extra []string, patience time.Duration) error {
	hosts := list.AppendNew(facts.Names(record.Watched(a.Facts)), extra...)
	var deadline time.Time
	for {
		now := facts.Read(a.reach.Look(ctx, hosts))
		if ctx.Err() != nil {
			return text.Errorf("interrupted", "已中断")
		}
		why := cmp.Or(plan.InstallerAtWork(now), a.Unsafe(now, steps))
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
func (a *application) premises(ctx context.Context, steps []plan.Step) error {
	step := steps[0]
	if len(step.Conditions) == 0 {
		return nil
	}
	steps = slices.Clone(steps)
	steps[0].MayHaveRun = false // it has been seen not to be settled
	return withHint(a.observe(ctx, steps, []string{step.Host}, cmp.Or(step.Spec.Awaits, premisePatience)), a.AfterRefusal(true))
}
