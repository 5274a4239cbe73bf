package remediate

import (
	"slices"
	"testing"

	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

func TestANameIsTakenOffItsLinesOnly(t *testing.T) {
	hosts := "127.0.0.1 localhost\n# 10.0.0.9 lb.local\n10.0.0.1\tLB.local  other # note\r\n10.0.0.2 lb.local\n10.0.0.3 lb.local.example\n"
	want := []action.Edit{{Line: 3, Old: "10.0.0.1\tLB.local  other", New: "10.0.0.1 other"}, {Line: 4, Old: "10.0.0.2 lb.local"}}
	if got := plan.WithoutName(hosts, "lb.local"); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
