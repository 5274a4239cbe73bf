package remediate

import (
	"strings"
	"testing"

	"doctor/remediate/internal/action"
	"doctor/remediate/internal/apply"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

func TestStepsThatNeedGNUTools(t *testing.T) {
	copied := action.Move{From: "/a/from", To: "/b/to", Copy: true}
	for _, c := range []struct {
		action action.Action
		tools  string
	}{
		{copied, ""},
		{action.RetireData{Move: copied}, "find"}, // for its undo
		{action.SetAside{Items: []action.Item{{From: "/a/from", To: "/a/to"}}}, ""},
		{action.SetAside{Items: []action.Item{{From: "/a/from", To: "/a/to", Contents: true}}}, "cp find rm"},
		{action.GiveTo{Path: "/a/data", User: "etcd", Saved: "/a/saved"}, "find"},
	} {
		var tools []string
		for _, check := range apply.NeedsGNU(plan.NewStep(record.Entry{Host: "node1"}, c.action)) {
			tools = append(tools, strings.TrimPrefix(check.Command, "! is_busybox "))
		}
		if got := strings.Join(tools, " "); got != c.tools {
			t.Errorf("%+v needs %q, want %q", c.action, got, c.tools)
		}
	}
}
