package component

import (
	"path"
	"strconv"
	"strings"
	"time"
)

// Process is a running program.
type Process struct {
	PID     int
	Program string
	State   string // as in ps: T is stopped, D waits for a disk
	Age     time.Duration
	Cgroup  string
	// Ours is set when it runs as the user who looked, which is root unless sudo failed.
	Ours bool
	Args []string
	Env  []string
}

// tick is the unit of a start time in /proc, on every architecture that Kubernetes runs on.
const tick = 10 * time.Millisecond

// ParseProcesses reads the probe of a host's processes.
func ParseProcesses(output string, uptime time.Duration) []*Process {
	var processes []*Process
	p := &Process{}
	for line := range strings.SplitSeq(output, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "pid":
			p = &Process{}
			p.PID, _ = strconv.Atoi(value)
		case "stat":
			open, end := strings.Index(value, "("), strings.LastIndex(value, ")")
			if fields := strings.Fields(value[end+1:]); open >= 0 && end > open && len(fields) > 19 && fields[0] != "Z" {
				started, _ := strconv.ParseInt(fields[19], 10, 64)
				p.Program, p.State, p.Age = value[open+1:end], fields[0], uptime-time.Duration(started)*tick
				processes = append(processes, p)
			}
		case "ours":
			p.Ours = true
		case "cgroup":
			if len(value) > len(p.Cgroup) {
				p.Cgroup = value
			}
		case "arg":
			p.Args = append(p.Args, value)
		case "env":
			p.Env = append(p.Env, value)
		}
	}
	return processes
}

// Unit returns the systemd service that the process runs in, or "".
func (p *Process) Unit() string {
	if unit := path.Base(p.Cgroup); strings.HasSuffix(unit, ".service") {
		return unit
	}
	return ""
}

// InLogin reports whether someone started it by hand, over SSH.
func (p *Process) InLogin() bool { return strings.HasPrefix(p.Unit(), "ssh") }
