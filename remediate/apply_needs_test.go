package remediate

import (
	"strings"
	"testing"
)

func TestStepsThatNeedGNUTools(t *testing.T) {
	copied := move{From: "/a/from", To: "/b/to", Copy: true}
	for _, c := range []struct {
		action action
		tools  string
	}{
		{copied, ""},
		{retireData{copied}, "find"}, // for its undo
		{setAside{Items: []item{{From: "/a/from", To: "/a/to"}}}, ""},
		{setAside{Items: []item{{From: "/a/from", To: "/a/to", Contents: true}}}, "cp find rm"},
		{giveTo{Path: "/a/data", User: "etcd", Saved: "/a/saved"}, "find"},
	} {
		var tools []string
		for _, check := range needsGNU(newStep(entry{Host: "node1"}, c.action)) {
			tools = append(tools, strings.TrimPrefix(check.Command, "! is_busybox "))
		}
		if got := strings.Join(tools, " "); got != c.tools {
			t.Errorf("%+v needs %q, want %q", c.action, got, c.tools)
		}
	}
}
