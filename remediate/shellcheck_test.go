//go:build shellcheck

package remediate

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/lab/shellcheck"
	"doctor/internal/lab/stored"
)

// Every action is rendered once from stored fields, and again as the plans for the recordings have it.
func TestShellcheckOnWhatPlansRender(t *testing.T) {
	scripts, seen := map[string]string{"prelude": defineUnused + prelude, "mark": closed.write(1)}, map[string]bool{}
	add := func(name, command string) {
		if strings.Contains(command, "$input") {
			command = "input=$1\n" + command
		}
		if !seen[command] {
			// A step runs under set -e.
			seen[command], scripts[fmt.Sprint(name, "-", len(scripts))] = true, "set -e\n"+command
		}
	}
	addStep := func(step Step) {
		for _, command := range append(step.Undo, step.Command) {
			add(step.Action, command)
		}
		for _, check := range step.checks() {
			add(step.Action+"-check", check.Command)
		}
	}
	addPlan := func(plan *Plan, err error) {
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range plan.Steps {
			addStep(step)
		}
		for _, check := range plan.needs() {
			add("need", check.Command)
		}
	}
	var r record
	if err := json.Unmarshal(stored.Read(t, "testdata/every-action.json"), &r); err != nil {
		t.Fatal(err)
	}
	for _, e := range r.Entries {
		addStep(newStep(e, decodeWhole(t, e)))
	}
	for _, file := range stored.Snapshots(t, "..") {
		s := openSnapshot(t, file)
		addPlan(Fix(s, diagnose.Diagnose(s), Choices{}))
		plan, err := Cleanup(s, Choices{})
		if err == nil {
			plan, err = Cleanup(s, Choices{DestroyToken: plan.DestroyToken})
		}
		addPlan(plan, err)
	}
	t.Logf("%d scripts", len(scripts))
	shellcheck.Check(t, scripts)
}
