package apply

import (
	"context"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// lockFile is in /run, so that a full disk cannot keep the lock from being taken.
const lockFile = "/run/doctor.lock"

// usedHosts are those on which the plan runs anything, the bastion included.
func usedHosts(p *plan.Plan) []string {
	used := slices.Clone(p.Record.Hosts)
	for _, step := range p.Steps {
		used = list.AppendNew(used, step.Host)
		for _, check := range step.Checks() {
			used = list.AppendNew(used, check.Host)
		}
	}
	return used
}

// lockedHosts are those that the plan uses, and every etcd host within reach, so that two plans always meet on one.
func lockedHosts(p *plan.Plan) []*facts.Host {
	used := usedHosts(p)
	return list.Where(p.Facts.Hosts, func(h *facts.Host) bool {
		return slices.Contains(used, h.Name) || h.Has(inventory.RoleEtcd) && h.Privileged()
	})
}

// lock takes the host's lock, and makes sure that it is the machine that was diagnosed, with no plan applied since.
func (a *application) lock(ctx context.Context, h *facts.Host) error {
	const heldByAnother = 1
	switch answer, err := a.runners[h.Name].Hold(ctx, lockFile); {
	case err != nil:
		return a.lost(ctx, h.Name)
	case answer.Code == heldByAnother && answer.Output == "":
		return text.Errorf("another doctor is applying a plan on %s", "另一个 doctor 正在 %s 上执行计划", h.Name).WithHint(text.Of(
			"Wait for it to end, then run the same command again. A run that was cut off lets go half a minute after its last command ends.",
			"请等它结束后再次运行同一命令。被中断的运行会在其最后一条命令结束半分钟后释放锁。"))
	case answer.Code != 0:
		return text.Errorf("%s cannot be locked on %s: %s", "无法在 %[2]s 上锁定 %[1]s：%[3]s", lockFile, h.Name, a.lastLines(answer.Output))
	}
	err := a.require(ctx, slices.Concat(
		action.Checks(h.Name, shell.Format(`[ "$(cat /etc/machine-id 2>/dev/null)" = %s ]`, h.Identity.MachineID), text.Of("it is the machine that was examined", "它就是刚才检查过的那台机器")),
		action.Checks(h.Name, shell.Format(`[ "$(cat %s/*/progress 2>/dev/null | cksum)" = %s ]`, facts.RecordDir, h.RecordsChecksum()),
			text.Of("no other plan has been applied since this one was made", "制定本计划之后没有执行过其他计划")),
	), 0)
	return withHint(err, text.Of("Run the same command again for a new plan.", "请再次运行同一命令以生成新的计划。"))
}
