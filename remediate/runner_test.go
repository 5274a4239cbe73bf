package remediate

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"doctor/internal/shell"
)

func localRunner(t *testing.T) *runner {
	t.Helper()
	r, err := startBastion()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRunnerAnswersEachCommand(t *testing.T) {
	r := localRunner(t)
	defer r.close()
	long := strings.Repeat("x", 10_000)
	for _, c := range []struct {
		command string
		want    result
	}{
		{"echo out; echo err >&2", result{"out\nerr", 0}},
		{"echo one\nfalse\necho two", result{"one", 1}},
		{"exit 7", result{"", 7}},
		{"cat; cd /dev; name=set", result{"", 0}},
		{`echo "$PWD $name"`, result{"/", 0}},
		{"printf " + long, result{long, 0}},
	} {
		if got, err := r.run(t.Context(), c.command, time.Minute); err != nil || got != c.want {
			t.Errorf("%.40q: %.80v, %v", c.command, got, err)
		}
	}
	if got, err := r.run(t.Context(), "echo 'unclosed", time.Minute); err != nil || got.code == 0 {
		t.Errorf("a syntax error gave %v, %v", got, err)
	}
}

func TestRunnerDropsWhatALoginHasSet(t *testing.T) {
	t.Setenv("LANGUAGE", "zh_CN:zh")
	t.Setenv("TMOUT", "600")
	r := localRunner(t)
	defer r.close()
	if got, err := r.run(t.Context(), `echo "[$LANGUAGE$TMOUT]"`, time.Minute); err != nil || got.output != "[]" {
		t.Errorf("%v, %v", got, err)
	}
}

func TestLateAnswerIsNotTakenForTheNext(t *testing.T) {
	r := localRunner(t)
	defer r.close()
	for _, limit := range []time.Duration{0, time.Minute} {
		if got, err := r.run(t.Context(), "sleep 0.2", limit); !errors.Is(err, errOutcomeUnknown) {
			t.Errorf("within %s: %v, %v", limit, got, err)
		}
	}
}

func TestLockLastsUntilTheCommandHasEnded(t *testing.T) {
	if _, err := exec.LookPath("flock"); err != nil {
		t.Skip("hosts have flock, and this machine has not")
	}
	dir := t.TempDir()
	lock, running := filepath.Join(dir, "lock"), filepath.Join(dir, "running")
	first, second := localRunner(t), localRunner(t)
	defer second.close()
	if got, err := first.hold(t.Context(), lock); err != nil || got.code != 0 {
		t.Fatal(got, err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for _, err := os.Stat(running); err != nil && ctx.Err() == nil; _, err = os.Stat(running) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	if _, err := first.run(ctx, shell.Format("touch %[1]s; while [ -e %[1]s ]; do sleep 0.05; done", running), time.Minute); err == nil {
		t.Fatal("the command was not interrupted")
	}
	first.close()
	if got, _ := second.run(t.Context(), shell.Format("flock -n %s true || echo held; rm %s", lock, running), time.Minute); got.output != "held" {
		t.Errorf("the lock went before the command did: %v", got)
	}
	if got, err := second.hold(t.Context(), lock); err != nil || got.code != 0 {
		t.Errorf("the lock outlived the command: %v, %v", got, err)
	}
}
