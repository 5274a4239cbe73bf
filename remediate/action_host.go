package remediate

import (
	"strconv"
	"strings"
	"time"

	"doctor/internal/facts/machine"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// swapOff reads one swap device or file back into memory.
type swapOff struct {
	Path     string `json:"path"`
	Priority string `json:"priority"`
}

var _ = named[swapOff]("swap-off")

func (a swapOff) inUse() string {
	return shell.Format("cut -d ' ' -f 1 /proc/swaps | cut -f 1 | grep -qxF -e %s", strings.ReplaceAll(a.Path, " ", `\040`))
}

// swapFits is an awk program over /proc/meminfo and /proc/swaps, in KiB.
const swapFits = `$1 == "MemAvailable:" { free = $2 } /^\// { used += $4 } END { exit used > 0 && free < used + margin }`

func (a swapOff) spec(host string) spec {
	return spec{
		risk: Medium, command: "if " + a.inUse() + shell.Format("; then swapoff -- %s; fi", a.Path), undo: []action{swapOn(a)}, patience: 5 * time.Second,
		guards: checks(host, shell.Format("awk -v margin=%s %s /proc/meminfo /proc/swaps", strconv.Itoa(swapMargin>>10), swapFits), text.Of("free memory covers what is in swap", "可用内存足以容纳 swap 中的数据")),
		verify: checks(host, "! "+a.inUse(), text.Of("%s is no longer swapped to", "%s 已不再用作 swap", a.Path)),
	}
}

type swapOn swapOff

var _ = named[swapOn]("swap-on")

func (a swapOn) spec(string) spec {
	command := shell.Format("swapon -- %s", a.Path)
	// The kernel hands out the negative priorities itself.
	if priority, err := strconv.Atoi(a.Priority); err == nil && priority >= 0 {
		command = shell.Format("swapon -p %s -- %s", a.Priority, a.Path)
	}
	return spec{risk: Medium, command: swapOff(a).inUse() + " || " + command}
}

// keepUnitOff keeps a unit from starting at boot, and leaves it running.
type keepUnitOff struct {
	Unit string `json:"unit"`
	// Lift takes that back.
	Lift bool `json:"lift,omitempty"`
}

var _ = named[keepUnitOff]("keep-unit-off")

func (a keepUnitOff) spec(host string) spec {
	// A mask is a link in /etc, so a unit whose own file is there can only be disabled.
	either := func(own, other string) string {
		return shell.Format("if [ -f %s ]; then systemctl -q %[3]s -- %[2]s; else systemctl -q %[4]s -- %[2]s; fi", "/etc/systemd/system/"+a.Unit, a.Unit, own, other)
	}
	if a.Lift {
		return spec{risk: Low, command: either("enable", "unmask")}
	}
	return spec{
		risk: Low, command: either("disable", "mask"), undo: []action{keepUnitOff{Unit: a.Unit, Lift: true}},
		verify: checks(host, shell.Format("systemctl is-enabled -- %s | grep -qxE 'masked|disabled|static'", a.Unit), text.Of("%s does not start at boot", "%s 不会开机启动", a.Unit)),
	}
}

// setSysctl changes a value in the running kernel. An undo leaves Module loaded, since others may use it by then.
type setSysctl struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Before string `json:"before,omitempty"`
	Module string `json:"module,omitempty"`
}

var _ = named[setSysctl]("set-sysctl")

func (a setSysctl) spec(host string) spec {
	file := machine.Sysctl{Name: a.Name}.File()
	s := spec{
		risk: Medium, command: shell.Format("echo %s >%s", a.Value, file),
		verify: checks(host, shell.Format(`[ "$(cat %s)" = %s ]`, file, a.Value), text.Of("%s is %s", "%s 的值为 %s", a.Name, a.Value)),
	}
	if a.Module != "" {
		s.command = shell.Script(exists(file)+shell.Format(" || modprobe -- %s", a.Module), s.command)
	}
	if a.Before != "" {
		s.undo = []action{setSysctl{Name: a.Name, Value: a.Before}}
	}
	return s
}

// restoreLabels runs restorecon on a file or a tree. Saved lists the labels from before.
type restoreLabels struct {
	Path  string `json:"path"`
	Saved string `json:"saved"`
}

var _ = named[restoreLabels]("restore-labels")

func (a restoreLabels) spec(host string) spec {
	mislabelled := shell.Format("restorecon -Rnv -- %s | grep -q .", a.Path)
	return spec{
		risk: Medium, undo: []action{putLabelsBack(a)},
		guards: checks(host, exists(a.Saved)+" || "+mislabelled, text.Of("%s has labels that differ from the policy's", "%s 的标签与策略不符", a.Path)),
		command: shell.Script(
			exists(a.Saved)+shell.Format(" || { find -H %s -xdev ! -type l -exec stat -L -c '%%C %%n' -- {} + >%[2]s.draft; mv %[2]s.draft %[2]s; }", a.Path, a.Saved),
			shell.Format("restorecon -R -- %s", a.Path)),
		verify: checks(host, "! "+mislabelled, text.Of("%s has the policy's labels", "%s 的标签符合策略", a.Path)),
	}
}

type putLabelsBack restoreLabels

var _ = named[putLabelsBack]("put-labels-back")

func (a putLabelsBack) spec(string) spec {
	return spec{risk: Medium, command: absent(a.Saved) + shell.Format(` || while read -r label name; do [ ! -e "$name" ] || chcon -- "$label" "$name"; done <%s`, a.Saved)}
}

type setLoopback struct {
	Up bool `json:"up"`
}

var _ = named[setLoopback]("set-loopback")

func (a setLoopback) spec(host string) spec {
	if !a.Up {
		return spec{risk: Medium, command: "ip link set lo down"}
	}
	return spec{
		risk: Low, command: "ip link set lo up", undo: []action{setLoopback{}},
		verify: checks(host, "ip -o link show lo | grep -q '[<,]UP[,>]'", text.Of("lo is up", "lo 已启用")),
	}
}

type startTimeService struct {
	Unit   string `json:"unit"`
	Enable bool   `json:"enable,omitempty"`
}

var _ = named[startTimeService]("start-time-service")

func (a startTimeService) spec(host string) spec {
	s := spec{
		risk: Medium, command: shell.Format("systemctl start -- %s", a.Unit), undo: []action{stopTimeService(a)}, patience: 15 * time.Second,
		verify: checks(host, shell.Format("systemctl is-active -- %s", a.Unit), text.Of("%s runs", "%s 正在运行", a.Unit)),
	}
	if a.Enable {
		s.command = shell.Script(shell.Format("systemctl -q enable -- %s", a.Unit), s.command)
	}
	return s
}

type stopTimeService startTimeService

var _ = named[stopTimeService]("stop-time-service")

func (a stopTimeService) spec(string) spec {
	s := spec{risk: Medium, command: shell.Format("systemctl stop -- %s", a.Unit)}
	if a.Enable {
		s.command = shell.Script(s.command, shell.Format("systemctl -q disable -- %s", a.Unit))
	}
	return s
}
