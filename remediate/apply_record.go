package remediate

import (
	"context"
	"path"

	"doctor/internal/facts"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// store writes every host's share of the record, or leaves none.
func (a *application) store(ctx context.Context) error {
	file := recordPath(a.record.Number, "plan.json")
	err := onEach(a.record.Hosts, func(host string) error {
		return a.write(ctx, host, shell.Script(
			"umask 077",
			shell.Format("mkdir -p %s", path.Dir(file)),
			shell.Format(`printf '%%s\n' %s >%s.new`, a.record.share(host), file),
			shell.Format("sync %s.new", file),
			shell.Format("mv %[1]s.new %[1]s", file),
			// An old sync takes no file, and flushes everything.
			shell.Format("sync %s %s", path.Dir(file), facts.RecordDir)))
	})
	if err != nil {
		// The plan then keeps its number, and with it its digest. A share that stays has no step begun, and is passed over.
		_ = onEach(a.record.Hosts, func(host string) error {
			return a.write(ctx, host, shell.Format("rm -f %[1]s %[1]s.new; rmdir %[2]s %[3]s", file, path.Dir(file), facts.RecordDir))
		})
	}
	return err
}

func (a *application) mark(ctx context.Context, e entry, m mark) error {
	if m == (mark{}) {
		return nil
	}
	return a.write(ctx, a.record.keeper(e), m.write(a.record.Number))
}

// close tells every host that the plan is not to be resumed. Any one of them is enough, as is the last step's own mark.
func (a *application) close(ctx context.Context) {
	if a.Kind != KindUndo && a.Steps[0].marks[0].event == started {
		_ = onEach(a.record.Hosts, func(host string) error { return a.write(ctx, host, closed.write(a.record.Number)) })
	}
}

func (a *application) write(ctx context.Context, host, command string) error {
	answer, err := a.ask(ctx, host, command, checkLimit)
	if err == nil && answer.code != 0 {
		return text.Errorf("the record cannot be written on %s: %s", "无法在 %s 上写入记录：%s", host, a.lastLines(answer.output)).WithHint(text.Of(
			"doctor changes nothing that it cannot record. Free some space for %s, then run the same command again.",
			"无法记录的改动，doctor 一律不做。请为 %s 腾出空间，然后再次运行同一命令。", facts.RecordDir))
	}
	return err
}
