package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"doctor/cmd/doctor/internal/render"
	"doctor/cmd/doctor/internal/workflow"
	"doctor/diagnose"
	"doctor/internal/text"
	"doctor/remediate"
)

// carryOut shows the plan, asks, applies it, and looks at the hosts again.
func (r *repair) carryOut(plan *remediate.Plan, diagnosis workflow.Diagnosis) error {
	if r.format == formatText {
		if err := render.Plan(r.stdout, plan, render.Run{}, r.style(r.stdout)); err != nil {
			return err
		}
	}
	// A pager that is closed must not end a repair halfway.
	signal.Ignore(syscall.SIGPIPE)
	outcome := render.Outcome{Failure: r.permit(plan)}
	if outcome.Failure == nil && len(plan.Steps) > 0 {
		fmt.Fprintln(r.stderr)
		outcome.Done, outcome.Failure = r.session.Apply(r.cmd.Context(), plan, func(step int) {
			render.StepBegins(r.stderr, plan, step, r.style(r.stderr))
		})
	}
	if outcome.Failure == nil && (len(plan.Steps) > 0 || r.kind == remediate.KindFix && diagnosis.Report.Verdict() == diagnose.NotReady) {
		diagnosis = workflow.Await(r.cmd.Context(), r.examine, workflow.AfterRepair(plan, cmp.Or(time.Duration(r.wait), workflow.RepairWait)), r.waiting)
		outcome.Report, outcome.Next = diagnosis.Report, slices.Clone(plan.Afterwards)
	}
	withheld := workflow.Withheld(plan, outcome.Report)
	cutShort := r.cmd.Context().Err() != nil // then a look without errors proves nothing
	diagnosis.Report.Interrupted = cutShort
	switch {
	case outcome.Failure != nil || len(withheld) > 0:
		r.exit = exitRefused
	case r.kind == remediate.KindFix && diagnosis.Report.HasErrors():
		r.exit = exitFault
	}
	if outcome.Failure == nil && len(withheld) > 0 {
		outcome.Failure = refusedError(withheld, outcome.Done)
	}
	if r.kind == remediate.KindFix && outcome.Report == nil && len(plan.Steps) == 0 {
		outcome.Report = diagnosis.Report
	}
	if next := diagnosis.WhatNext(r.kind); outcome.Report != nil && !next.IsZero() && (len(withheld) == 0 || diagnosis.Report.HasErrors()) {
		if cutShort {
			next = text.Of("The last look at the hosts was interrupted. Diagnose them again before you run the installer.",
				"对主机的最后一次检查被中断。请先重新诊断，再运行安装工具。")
		}
		outcome.Next = append(outcome.Next, next)
	}
	// The hosts have been changed by now, so the exit code must tell of them, and not of the output.
	if err := r.showOutcome(plan, outcome, diagnosis); err != nil && !errors.Is(err, syscall.EPIPE) {
		r.fail(r.cmd, err)
	}
	if outcome.Failure != nil {
		r.fail(r.cmd, outcome.Failure)
	}
	return nil
}

func refusedError(withheld []remediate.Refusal, done int) error {
	var ids []string
	for _, refusal := range withheld {
		if !slices.Contains(ids, refusal.ID) {
			ids = append(ids, refusal.ID)
		}
	}
	hint := text.Of("The plan gives the reason for each refusal, and what to do about it.", "每一项被拒绝的原因和处理办法，见计划中的说明。")
	if done == 0 {
		return text.Errorf("refused, and nothing was changed: %s", "已拒绝，没有做任何改动：%s", text.List(ids)).WithHint(hint)
	}
	return text.Errorf("the plan's steps are done, but this was refused: %s", "计划中的步骤已完成，但以下各项被拒绝：%s", text.List(ids)).WithHint(hint)
}

// permit returns why the plan must not be applied, if it must not.
func (r *repair) permit(plan *remediate.Plan) error {
	switch token := r.choices.DestroyToken; {
	case r.digest != "" && !plan.Is(r.digest):
		return text.Errorf("nothing was changed: the plan is now %s, and no longer %s", "没有做任何改动：现在的计划是 %s，已不是 %s", plan.Digest, r.digest).
			WithHint(text.Of("The hosts or the flags have changed. Read the new plan before you apply it.", "主机的状态或命令选项已经变化。请先阅读新的计划再执行。"))
	case token != "" && plan.DestroyToken != "" && token != plan.DestroyToken:
		return text.Errorf("nothing was changed: %q is not the token of these hosts as they are now", "没有做任何改动：%q 不是这些主机当前的令牌", token).
			WithHint(text.Of("Make sure that the file names the cluster that you mean.", "请确认该文件对应的正是你要操作的集群。"))
	case len(plan.Steps) == 0 || r.yes:
		return nil
	case !r.canAsk():
		return text.Errorf("nothing was changed: there is no terminal on which to ask", "没有做任何改动：没有可用于确认的终端").
			WithHint(text.Of("Read the plan, then add --yes --plan %s.", "请阅读计划，然后加上 --yes --plan %s。", plan.Digest))
	}
	// Nobody is asked about a plan that went into a file.
	if _, seen := terminal(r.stdout); !seen || r.format != formatText {
		if err := render.Plan(r.stderr, plan, render.Run{}, r.style(r.stderr)); err != nil {
			return err
		}
	}
	render.Question(r.stderr, plan, r.style(r.stderr))
	if !r.agrees(r.cmd.Context()) {
		return text.Errorf("nothing was changed: the plan was not confirmed", "没有做任何改动：计划未得到确认").
			WithHint(text.Of("To apply it, run the command again and answer y.", "如要执行，请重新运行该命令并回答 y。"))
	}
	return nil
}

func (r *repair) showOutcome(plan *remediate.Plan, outcome render.Outcome, diagnosis workflow.Diagnosis) error {
	if r.format == formatJSON {
		return render.PlanJSON(r.stdout, plan, &outcome, r.lang)
	}
	run := render.Run{Took: diagnosis.Snapshot.Took, Interrupted: diagnosis.Report.Interrupted}
	if r.isDocument() {
		return r.document(func(d *render.Document) {
			d.Outcome(plan, outcome, run)
			d.Plan(plan)
		})
	}
	style := r.style(r.stdout)
	if outcome.Report != nil && outcome.Done > 0 {
		if err := render.Paragraphs(r.stdout, []text.Text{text.Of("Every step is done and verified. The hosts now:", "所有步骤均已完成并通过验证。主机现状如下：")}, style); err != nil {
			return err
		}
	}
	// Without steps, the plan's refusals have said what is wrong, if it has any.
	if outcome.Report != nil && (outcome.Done > 0 || len(plan.Refused) == 0) {
		fmt.Fprintln(r.stdout)
		if err := render.Report(r.stdout, outcome.Report, run, style); err != nil {
			return err
		}
	}
	return render.Paragraphs(r.stdout, outcome.Next, style)
}
