//go:build shellcheck

package remediate

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/testkit/shellcheck"
	"doctor/internal/testkit/stored"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/apply"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// Every action is rendered once from stored fields, and again as the plans for the recordings have it.
func TestShellcheckOnWhatPlansRender(t *testing.T) {
	scripts, seen := map[string]string{"prelude": action.DefineUnused + apply.Prelude, "mark": record.Closed.Write(1)}, map[string]bool{}
	add := func(name, command string) {
		if strings.Contains(command, "$input") {
			command = "input=$1\n" + command
		}
		if !seen[command] {
			// A step runs under set -e.
			seen[command], scripts[fmt.Sprint(name, "-", len(scripts))] = true, "set -e\n"+command
		}
	}
	addStep := func(step plan.Step) {
		for _, command := range append(step.Undo, step.Command) {
			add(step.Action, command)
		}
		for _, check := range step.Checks() {
			add(step.Action+"-check", check.Command)
		}
	}
	addPlan := func(plan *plan.Plan, err error) {
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range plan.Steps {
			addStep(step)
		}
		for _, check := range apply.Needs(plan) {
			add("need", check.Command)
		}
	}
	var r record.Record
	if err := json.Unmarshal(stored.Read(t, "testdata/every-action.json"), &r); err != nil {
		t.Fatal(err)
	}
	for _, e := range r.Entries {
		addStep(plan.NewStep(e, decodeWhole(t, e)))
	}
	for _, file := range stored.Snapshots(t, "..") {
		s := stored.Snapshot(t, file)
		addPlan(plan.Fix(s, diagnose.Diagnose(s), plan.Choices{}))
		made, err := plan.Cleanup(s, plan.Choices{})
		if err == nil {
			made, err = plan.Cleanup(s, plan.Choices{DestroyToken: made.DestroyToken})
		}
		addPlan(made, err)
	}
	t.Logf("%d scripts", len(scripts))
	shellcheck.Check(t, scripts)
}
