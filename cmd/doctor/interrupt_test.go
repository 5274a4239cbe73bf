package main

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/workflow"
	"doctor/internal/text"
	"doctor/remediate"
)

// ctrlC is a standard input at which the user presses Ctrl-C, and types nothing.
type ctrlC struct {
	interrupt func()
	testEnded <-chan struct{}
}

func (c ctrlC) Read([]byte) (int, error) {
	c.interrupt()
	<-c.testEnded
	return 0, io.EOF
}

func TestInterruptWhileReadingIsNoWrongUsage(t *testing.T) {
	file, _ := refusingCluster(t, 1)
	for _, c := range []struct {
		args []string
		exit int
	}{
		{[]string{"explain", "-"}, exitFault},
		{[]string{"-f", file, "--ask-pass"}, exitFault},
		{[]string{"fix", "-f", file, "--ask-sudo-pass"}, exitFault},
		{[]string{"fix", "-f", file, "--ask-pass", "--apply"}, exitRefused},
		{[]string{"undo", "-f", file, "--ask-pass", "--apply"}, exitRefused},
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		var stderr strings.Builder
		a := &app{args: c.args, stdin: ctrlC{interrupt, t.Context().Done()}, stdout: io.Discard, stderr: &stderr, getenv: func(string) string { return "" }}
		exit := a.run(ctx)
		result{stderr: stderr.String(), exit: exit}.want(t, c.exit, "", "interrupted")
	}
}

// A look that is cut short finds no error either, and a failed install can reset the hosts.
func TestOnlyAWholeLookSendsTheUserToTheInstaller(t *testing.T) {
	diagnosis, err := workflow.Replay(recorded + "/sound-cluster-3.5.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	conclude := func(ctx context.Context) result {
		var stdout strings.Builder
		a := &app{stdout: &stdout, stderr: io.Discard, lang: text.English, format: formatJSON, getenv: func(string) string { return "" }}
		r := &repair{app: a, kind: remediate.KindFix, cmd: &cobra.Command{}}
		r.cmd.SetContext(ctx)
		if err := r.carryOut(&remediate.Plan{Kind: r.kind}, diagnosis); err != nil {
			t.Fatal(err)
		}
		return result{stdout: stdout.String(), exit: a.exit}
	}
	const allClear = "No error remains"
	ctx, interrupt := context.WithCancel(t.Context())
	conclude(ctx).want(t, exitOK, allClear, "")
	interrupt()
	got := conclude(ctx)
	if got.want(t, exitFault, "Diagnose them again", ""); strings.Contains(got.stdout, allClear) {
		t.Errorf("an all-clear after Ctrl-C: %s", got.stdout)
	}
}
