package remediate

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// run carries out the first of the steps that are left.
func (a *application) run(ctx context.Context, steps []Step) error {
	step, settled := steps[0], false
	if len(step.spec.settled) > 0 {
		err := a.require(ctx, step.spec.settled, 0)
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
	if err := a.mark(ctx, step.entry, step.marks[0]); err != nil {
		return err
	}
	patience := cmp.Or(step.spec.patience, defaultPatience)
	if !settled {
		if err := a.execute(ctx, step, patience); err != nil {
			return err
		}
	}
	if err := a.require(ctx, step.Verify, patience); err != nil {
		return err
	}
	return a.mark(ctx, step.entry, step.marks[1])
}

func (a *application) guard(ctx context.Context, step Step) error {
	err := a.require(ctx, step.Guards, guardPatience)
	if !errors.Is(err, errNotSo) {
		return err
	}
	// Left open, the plan would offer the same step again, and the guard would refuse again.
	a.close(ctx)
	return text.Errorf("refused by its guard, and not run: %v", "被前置检查拒绝，未执行：%v", err).WithHint(a.afterRefusal(true))
}

func (a *application) execute(ctx context.Context, step Step, patience time.Duration) error {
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
		if !errors.Is(err, errNotSo) || !step.spec.retry || time.Now().After(deadline) {
			return err
		}
		// A request that timed out may have gone through all the same.
		if len(step.spec.settled) > 0 && a.require(ctx, step.spec.settled, 0) == nil {
			return nil
		}
		pause(ctx)
	}
}

// errNotSo is behind every error that a host's own answer caused, as opposed to the lack of one.
var errNotSo = errors.New("the host says no")

func (a *application) output(ctx context.Context, host, command string) (string, error) {
	answer, err := a.ask(ctx, host, command, commandLimit)
	if err == nil && answer.code != 0 {
		err = &text.Error{Cause: errNotSo, Message: text.Of("exit status %d on %s: %s", "在 %[2]s 上的退出码为 %[1]d：%[3]s", answer.code, host, a.lastLines(answer.output))}
	}
	return answer.output, err
}

func (a *application) ask(ctx context.Context, host, command string, limit time.Duration) (result, error) {
	r := a.runners[host]
	if r == nil {
		return result{}, text.Errorf("%s is not in the file", "文件中没有 %s", host)
	}
	answer, err := r.run(ctx, command, limit)
	if err != nil {
		return answer, a.lost(ctx, host)
	}
	return answer, nil
}

// require polls until all the checks pass in one go.
func (a *application) require(ctx context.Context, wanted []Check, patience time.Duration) error {
	deadline := time.Now().Add(patience)
	for i := 0; i < len(wanted); i++ {
		check := wanted[i]
		answer, err := a.ask(ctx, check.Host, check.Command, checkLimit)
		switch {
		case err != nil:
			return err
		case answer.code == 0:
		case time.Now().After(deadline):
			return &text.Error{Cause: errNotSo, Message: text.Sentences(
				text.Of("on %s this is not true: %s.", "在 %s 上，“%s”不成立。", check.Host, check.That), text.Raw(a.lastLines(answer.output)))}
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
	case <-time.After(pollInterval):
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
