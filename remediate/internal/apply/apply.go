// Package apply carries out a plan. It is the only code that changes a host.
package apply

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"doctor/internal/facts"
	"doctor/internal/redact"
	"doctor/internal/text"
	"doctor/internal/transport"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// application is one run of a plan.
type application struct {
	*plan.Plan
	reach    Reach
	runners  map[string]Commander
	redactor *redact.Redactor
}

// Through carries the plan out on the hosts.
func Through(ctx context.Context, p *plan.Plan, hosts Reach, progress func(step int, finished bool)) error {
	if len(p.Steps) == 0 {
		return nil
	}
	a := &application{Plan: p, reach: hosts, runners: map[string]Commander{}, redactor: redact.New()}
	defer func() {
		for _, r := range a.runners {
			r.Close()
		}
	}()
	if err := a.open(ctx); err != nil {
		return reworded(err, text.Of("nothing was changed: %v", "没有做任何改动：%v", err))
	}
	for i, step := range p.Steps {
		progress(i, false)
		if err := a.Run(ctx, p.Steps[i:]); err != nil {
			return reworded(withHint(err, a.wayOn()), text.Of("step %d of %d (%s on %s): %v", "第 %[1]d 步（共 %[2]d 步，在 %[4]s 上执行 %[3]s）：%[5]v", i+1, len(p.Steps), step.Action, step.Host, err))
		}
		progress(i, true)
	}
	a.Close(ctx)
	return nil
}

// reworded keeps err's hint.
func reworded(err error, message text.Text) error {
	failure := &text.Error{Message: message, Cause: err}
	if worded, ok := errors.AsType[*text.Error](err); ok {
		failure.Hint = worded.Hint
	}
	return failure
}

// withHint gives err the hint, unless it has one.
func withHint(err error, hint text.Text) error {
	if worded, ok := errors.AsType[*text.Error](err); ok && worded.Hint.IsZero() {
		worded.Hint = hint
	}
	return err
}

// open logs in, locks, looks again and writes the record, on every host, before anything is changed on any.
func (a *application) open(ctx context.Context) error {
	if len(a.Record.Hosts) == 0 {
		return text.Errorf("there is no host on which to keep the record", "没有可以保存记录的主机")
	}
	hosts := lockedHosts(a.Plan)
	var mu sync.Mutex
	if err := onEach(hosts, func(h *facts.Host) error {
		r, err := a.reach.Shell(ctx, h.Name)
		if err != nil {
			return text.Errorf("%s cannot be reached as root: %v", "无法以 root 身份连接 %s：%v", h.Name, detail(err))
		}
		mu.Lock()
		defer mu.Unlock()
		a.runners[h.Name] = r
		return nil
	}); err != nil {
		return err
	}
	if slices.Contains(usedHosts(a.Plan), action.Bastion) {
		r, err := a.reach.Shell(ctx, action.Bastion)
		if err != nil {
			return err
		}
		a.runners[action.Bastion] = r
	}
	// The first host goes first, so that of two runs that start together one wins.
	lock := func(h *facts.Host) error { return a.lock(ctx, h) }
	for _, some := range [][]*facts.Host{hosts[:min(1, len(hosts))], hosts[min(1, len(hosts)):]} {
		if err := onEach(some, lock); err != nil {
			return err
		}
	}
	if err := a.checkNeeds(ctx); err != nil {
		return err
	}
	// The question may have been open for hours.
	if err := a.observe(ctx, a.Steps, usedHosts(a.Plan), premisePatience); err != nil {
		return withHint(err, a.AfterRefusal(a.Resumed || a.Record.Has(record.Undoing)))
	}
	if a.Record.Stored {
		return nil
	}
	return a.store(ctx)
}

func detail(err error) text.Text {
	if failure, ok := errors.AsType[*transport.Failure](err); ok {
		return failure.Detail
	}
	return text.FromError(err)
}

// onEach runs side by side, and returns the first error in the items' order.
func onEach[T any](items []T, do func(T) error) error {
	failures := make([]error, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() { failures[i] = do(item) })
	}
	running.Wait()
	return cmp.Or(failures...)
}

func (a *application) wayOn() text.Text {
	if a.Kind == record.KindUndo {
		return text.Of("Run the same command again to go on from this step.", "再次运行同一命令即可从这一步继续。")
	}
	return text.Of("Run the same command again to go on from this step, or doctor undo to take back what was done.", "再次运行同一命令即可从这一步继续；或用 doctor undo 撤销已完成的步骤。")
}
