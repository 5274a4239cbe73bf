// Package shellcheck lets a test run that program on the scripts that doctor sends to hosts.
package shellcheck

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// beyondPOSIX are the two extensions that the scripts use, and that bash, dash and busybox all have.
var beyondPOSIX = regexp.MustCompile(`In POSIX sh, (ulimit -v|-ef) is undefined`)

// harmless are the warnings that come of rendering: a shared preamble sets a variable that one script does not use (2034),
// a list has one item (2041, 2043), and mkdir -p gives its mode to the last directory alone, as is meant (2174).
const harmless = "SC2034,SC2041,SC2043,SC2174"

// Check fails the test at each warning on the scripts, which are given by name and read as POSIX sh.
func Check(t *testing.T, scripts map[string]string) {
	t.Helper()
	dir := t.TempDir()
	// The last script is a control: a shellcheck that finds nothing there has not looked.
	const control = "control"
	scripts[control] = "[[ $1 ]]"
	args := []string{"--norc", "--shell=sh", "--severity=warning", "--exclude=" + harmless, "--format=gcc", "--"}
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, name)
	}
	cmd := exec.CommandContext(t.Context(), "shellcheck", args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if !strings.Contains(string(output), control+":1:") {
		t.Fatalf("shellcheck: %v\n%s", err, output)
	}
	for warning := range strings.Lines(string(output)) {
		name, rest, _ := strings.Cut(warning, ":")
		number, _, _ := strings.Cut(rest, ":")
		if line, _ := strconv.Atoi(number); name != control && !beyondPOSIX.MatchString(warning) {
			t.Errorf("%s\t%s", warning, strings.Split("\n"+scripts[name], "\n")[line])
		}
	}
}
