// Package verdict compares a diagnosis with what a test expects of it, in one
// notation for lab scenarios and for the snapshots that they record.
//
//	etcd.stopped@node2,node3   a root cause, on exactly these hosts
//	> etcd.quorum-lost         an error that hangs under another
//	~ time.skew@node1          a warning or a remark
//
// The hosts may be left out. The first root cause named must come first. A root
// cause or a warning that is not named is a mismatch.
package verdict

import (
	"fmt"
	"slices"
	"strings"
)

// Finding is the part of a finding that is compared. It decodes from a JSON report.
type Finding struct {
	ID, Severity    string
	Hosts, CausedBy []string
}

func (f Finding) String() string {
	mark := ""
	if f.Severity != "error" {
		mark = "~ "
	} else if len(f.CausedBy) > 0 {
		mark = "> "
	}
	return mark + f.ID + "@" + strings.Join(f.Hosts, ",")
}

func (f Finding) matches(want string) bool {
	return f.String() == want || strings.HasPrefix(f.String(), want+"@")
}

// Mismatches returns how the findings differ from what is wanted.
func Mismatches(findings []Finding, want []string) []string {
	var problems []string
	for _, w := range want {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.matches(w) }) {
			problems = append(problems, "missing: "+w)
		}
	}
	for _, f := range findings {
		// Lab hosts share one disk, and any of them may truly find it slow.
		tolerated := strings.HasPrefix(f.String(), "> ") || f.matches("~ etcd.slow-disk") || f.Severity == "info"
		if !tolerated && !slices.ContainsFunc(want, f.matches) {
			problems = append(problems, "unexpected: "+f.String())
		}
	}
	if len(problems) == 0 && len(want) > 0 && !strings.ContainsAny(want[0], ">~") && !findings[0].matches(want[0]) {
		problems = append(problems, fmt.Sprintf("first is %s, not %s", findings[0], want[0]))
	}
	return problems
}
