package remediate

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"doctor/internal/list"
	"doctor/remediate/internal/action"
)

// succeedsHere runs an action as a host would, and reports whether its guards, command and checks all passed.
func succeedsHere(a action.Action) bool {
	s := a.Spec("here")
	run := func(command string) bool { return exec.Command("sh", "-ec", command).Run() == nil }
	pass := func(checks []action.Check) bool {
		return len(list.Where(checks, func(c action.Check) bool { return !run(c.Command) })) == 0
	}
	return pass(s.Guards) && run(s.Command) && pass(s.Verify)
}

func TestEditFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("hosts run Linux")
	}
	const none = "(no file)"
	for name, c := range map[string]struct {
		before, after string
		edits         []action.Edit
		refused       bool
	}{
		"text is not a pattern": {before: "a.* b\nab\n", after: "$(x) & \\1 b\nab\n", edits: []action.Edit{{Old: "a.*", New: `$(x) & \1`}}},
		"emptied line goes":     {before: "a\n\n  b: true\nc\n", after: "a\n\nc\n", edits: []action.Edit{{Old: "b: true"}}},
		"numbered lines":        {before: "x\nx\nx\n", after: "x\ny\nz\n", edits: []action.Edit{{Old: "x", Line: 1}, {Old: "x", New: "y\nz", Line: 3}}},
		"no final newline":      {before: "a", after: "a\nb\n", edits: []action.Edit{{New: "b"}}},
		"new file":              {before: none, after: "b\n", edits: []action.Edit{{New: "b"}}},
		"changed since":         {before: "a\n", after: "a\n", edits: []action.Edit{{Old: "b", New: "c"}}, refused: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			a := action.EditFile{File: filepath.Join(dir, "it's a file"), Saved: filepath.Join(dir, "saved"), Edits: c.edits}
			write := func(content string) {
				if err := os.WriteFile(a.File, []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			expect := func(step action.Action, succeeds bool, want string) {
				t.Helper()
				succeeded := succeedsHere(step)
				got, err := os.ReadFile(a.File)
				if err != nil {
					got = []byte(none)
				}
				if succeeded != succeeds || string(got) != want {
					t.Fatalf("%s: succeeded %t with %q, want %t with %q", action.NameOf(step), succeeded, got, succeeds, want)
				}
			}
			if c.before != none {
				write(c.before)
			}
			expect(a, !c.refused, c.after)
			expect(a, !c.refused, c.after)
			undo := a.Spec("here").Undo[0]
			if !c.refused {
				write("the user's own")
				expect(undo, false, "the user's own")
				write(c.after)
			}
			expect(undo, true, c.before)
		})
	}
}
