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
	"doctor/remediate/internal/apply"
)

func localRunner(t *testing.T) *apply.Runner {
	t.Helper()
	r, err := apply.StartBastion()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRunnerAnswersEachCommand(t *testing.T) {
	r := localRunner(t)
	defer r.Close()
	long := strings.Repeat("x", 10_000)
	for _, c := range []struct {
		command string
		want    apply.Result
	}{
		{"echo out; echo err >&2", apply.Result{Output: "out\nerr", Code: 0}},
		{"echo one\nfalse\necho two", apply.Result{Output: "one", Code: 1}},
		{"exit 7", apply.Result{Output: "", Code: 7}},
		{"cat; cd /dev; name=set", apply.Result{Output: "", Code: 0}},
		{`echo "$PWD $name"`, apply.Result{Output: "/", Code: 0}},
		{"printf " + long, apply.Result{Output: long, Code: 0}},
	} {
		if got, err := r.Run(t.Context(), c.command, time.Minute); err != nil || got != c.want {
			t.Errorf("%.40q: %.80v, %v", c.command, got, err)
		}
	}
	if got, err := r.Run(t.Context(), "echo 'unclosed", time.Minute); err != nil || got.Code == 0 {
		t.Errorf("a syntax error gave %v, %v", got, err)
	}
}

func TestRunnerDropsWhatALoginHasSet(t *testing.T) {
	t.Setenv("LANGUAGE", "zh_CN:zh")
	t.Setenv("TMOUT", "600")
	r := localRunner(t)
	defer r.Close()
	if got, err := r.Run(t.Context(), `echo "[$LANGUAGE$TMOUT]"`, time.Minute); err != nil || got.Output != "[]" {
		t.Errorf("%v, %v", got, err)
	}
}

func TestLateAnswerIsNotTakenForTheNext(t *testing.T) {
	r := localRunner(t)
	defer r.Close()
	for _, limit := range []time.Duration{0, time.Minute} {
		if got, err := r.Run(t.Context(), "sleep 0.2", limit); !errors.Is(err, apply.ErrOutcomeUnknown) {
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
	defer second.Close()
	if got, err := first.Hold(t.Context(), lock); err != nil || got.Code != 0 {
		t.Fatal(got, err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for _, err := os.Stat(running); err != nil && ctx.Err() == nil; _, err = os.Stat(running) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	if _, err := first.Run(ctx, shell.Format("touch %[1]s; while [ -e %[1]s ]; do sleep 0.05; done", running), time.Minute); err == nil {
		t.Fatal("the command was not interrupted")
	}
	first.Close()
	if got, _ := second.Run(t.Context(), shell.Format("flock -n %s true || echo held; rm %s", lock, running), time.Minute); got.Output != "held" {
		t.Errorf("the lock went before the command did: %v", got)
	}
	if got, err := second.Hold(t.Context(), lock); err != nil || got.Code != 0 {
		t.Errorf("the lock outlived the command: %v, %v", got, err)
	}
}
