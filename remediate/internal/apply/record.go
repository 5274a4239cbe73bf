package apply

import (
	"context"
	"path"

	"doctor/internal/facts"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

// store writes every host's share of the record, or leaves none.
func (a *application) store(ctx context.Context) error {
	file := action.RecordPath(a.Record.Number, "plan.json")
	err := onEach(a.Record.Hosts, func(host string) error {
		return a.write(ctx, host, shell.Script(
			"umask 077",
			shell.Format("mkdir -p %s", path.Dir(file)),
			shell.Format(`printf '%%s\n' %s >%s.new`, a.Record.Share(host), file),
			shell.Format("sync %s.new", file),
			shell.Format("mv %[1]s.new %[1]s", file),
			// An old sync takes no file, and flushes everything.
			shell.Format("sync %s %s", path.Dir(file), facts.RecordDir)))
	})
	if err != nil {
		// The plan then keeps its number, and with it its digest. A share that stays has no step begun, and is passed over.
		_ = onEach(a.Record.Hosts, func(host string) error {
			return a.write(ctx, host, shell.Format("rm -f %[1]s %[1]s.new; rmdir %[2]s %[3]s", file, path.Dir(file), facts.RecordDir))
		})
	}
	return err
}

func (a *application) mark(ctx context.Context, e record.Entry, m record.Mark) error {
	if m == (record.Mark{}) {
		return nil
	}
	return a.write(ctx, a.Record.Keeper(e), m.Write(a.Record.Number))
}

// Close tells every host that the plan is not to be resumed. Any one of them is enough, as is the last step's own mark.
func (a *application) Close(ctx context.Context) {
	if a.Kind != record.KindUndo && a.Steps[0].Marks[0].Event == record.Started {
		_ = onEach(a.Record.Hosts, func(host string) error { return a.write(ctx, host, record.Closed.Write(a.Record.Number)) })
	}
}

func (a *application) write(ctx context.Context, host, command string) error {
	answer, err := a.ask(ctx, host, command, action.CheckLimit)
	if err == nil && answer.Code != 0 {
		return text.Errorf("the record cannot be written on %s: %s", "无法在 %s 上写入记录：%s", host, a.lastLines(answer.Output)).WithHint(text.Of(
			"doctor changes nothing that it cannot record. Free some space for %s, then run the same command again.",
			"无法记录的改动，doctor 一律不做。请为 %s 腾出空间，然后再次运行同一命令。", facts.RecordDir))
	}
	return err
}
