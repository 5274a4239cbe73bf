package apply

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// Run carries out the first of the steps that are left.
func (a *application) Run(ctx context.Context, steps []plan.Step) error {
	step, settled := steps[0], false
	if len(step.Spec.Settled) > 0 {
		err := a.require(ctx, step.Spec.Settled, 0)
		if settled = err == nil; !settled && !errors.Is(err, errNotSo) {
			return err
		}
	}
	if !settled {
		if err := a.guard(ctx, step); err != nil {
			return err
		}
		if err := a.premises(ctx, steps); err != nil {
			return err
		}
	}
	if err := a.mark(ctx, step.Entry, step.Marks[0]); err != nil {
		return err
	}
	patience := cmp.Or(step.Spec.Patience, action.DefaultPatience)
	if !settled {
		if err := a.execute(ctx, step, patience); err != nil {
			return err
		}
	}
	if err := a.require(ctx, step.Verify, patience); err != nil {
		return err
	}
	return a.mark(ctx, step.Entry, step.Marks[1])
}

func (a *application) guard(ctx context.Context, step plan.Step) error {
	err := a.require(ctx, step.Guards, action.GuardPatience)
	if !errors.Is(err, errNotSo) {
		return err
	}
	// Left open, the plan would offer the same step again, and the guard would refuse again.
	a.Close(ctx)
	return text.Errorf("refused by its guard, and not run: %v", "被前置检查拒绝，未执行：%v", err).WithHint(a.AfterRefusal(true))
}

func (a *application) execute(ctx context.Context, step plan.Step, patience time.Duration) error {
	command := step.Command
	if step.Input != nil {
		input, err := a.output(ctx, step.Input.Host, step.Input.Command)
		if err != nil {
			return err
		}
		command = shell.Script("input="+shell.Quote(input), command)
	}
	deadline := time.Now().Add(patience)
	for {
		_, err := a.output(ctx, step.Host, command)
		if !errors.Is(err, errNotSo) || !step.Spec.Retry || time.Now().After(deadline) {
			return err
		}
		// A request that timed out may have gone through all the same.
		if len(step.Spec.Settled) > 0 && a.require(ctx, step.Spec.Settled, 0) == nil {
			return nil
		}
		pause(ctx)
	}
}

// errNotSo is behind every error that a host's own answer caused, as opposed to the lack of one.
var errNotSo = errors.New("the host says no")

func (a *application) output(ctx context.Context, host, command string) (string, error) {
	answer, err := a.ask(ctx, host, command, action.CommandLimit)
	if err == nil && answer.Code != 0 {
		err = &text.Error{Cause: errNotSo, Message: text.Of("exit status %d on %s: %s", "在 %[2]s 上的退出码为 %[1]d：%[3]s", answer.Code, host, a.lastLines(answer.Output))}
	}
	return answer.Output, err
}

func (a *application) ask(ctx context.Context, host, command string, limit time.Duration) (Result, error) {
	r := a.runners[host]
	if r == nil {
		return Result{}, text.Errorf("%s is not in the file", "文件中没有 %s", host)
	}
	answer, err := r.Run(ctx, command, limit)
	if err != nil {
		return answer, a.lost(ctx, host)
	}
	return answer, nil
}

// require polls until all the checks pass in one go.
func (a *application) require(ctx context.Context, wanted []action.Check, patience time.Duration) error {
	deadline := time.Now().Add(patience)
	for i := 0; i < len(wanted); i++ {
		check := wanted[i]
		answer, err := a.ask(ctx, check.Host, check.Command, action.CheckLimit)
		switch {
		case err != nil:
			return err
		case answer.Code == 0:
		case time.Now().After(deadline):
			return &text.Error{Cause: errNotSo, Message: text.Sentences(
				text.Of("on %s this is not true: %s.", "在 %s 上，“%s”不成立。", check.Host, check.That), text.Raw(a.lastLines(answer.Output)))}
		default:
			pause(ctx)
			i = -1
		}
	}
	return nil
}

func pause(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(action.PollInterval):
	}
}

func (a *application) lastLines(output string) string {
	const shown = 600
	output = a.redactor.Text(output)
	return strings.ToValidUTF8(output[max(0, len(output)-shown):], "")
}

// lost never guesses at what became of a command whose answer did not come.
func (a *application) lost(ctx context.Context, host string) error {
	if ctx.Err() != nil {
		return text.Errorf("interrupted; a command that had begun on %s runs to its end", "已中断；%s 上已经开始的命令会继续执行完", host)
	}
	return text.Errorf("%s stopped answering, so the outcome is unknown", "%s 不再响应，因此结果未知", host)
}
