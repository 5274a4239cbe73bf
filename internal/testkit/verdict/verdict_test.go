package verdict

import "testing"

func TestMismatches(t *testing.T) {
	findings := []Finding{
		{ID: "a.one", Severity: "error", Hosts: []string{"n1", "n2"}},
		{ID: "a.two", Severity: "error", Hosts: []string{"n3"}},
		{ID: "a.three", Severity: "error", CausedBy: []string{"key"}},
		{ID: "a.four", Severity: "warning", Hosts: []string{"n1"}},
	}
	for name, c := range map[string]struct {
		want     []string
		problems int
	}{
		"exact":                  {[]string{"a.one@n1,n2", "a.two", "> a.three", "~ a.four@n1"}, 0},
		"wrong order":            {[]string{"a.two", "a.one", "~ a.four"}, 1},
		"too few hosts":          {[]string{"a.one@n1", "a.two", "~ a.four"}, 2},
		"consequence as a root":  {[]string{"a.one", "a.two", "a.three", "~ a.four"}, 1},
		"nothing expected":       {nil, 3},
		"an ID that is a prefix": {[]string{"a.one", "a.tw", "~ a.four"}, 2},
	} {
		if got := Mismatches(findings, c.want); len(got) != c.problems {
			t.Errorf("%s: %q, want %d", name, got, c.problems)
		}
	}
}
