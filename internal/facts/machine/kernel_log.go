package machine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// Probes of what the kernel has done to the cluster's programs.
const (
	KindOOMKills snapshot.Kind = "oom_kills"
	KindDenials  snapshot.Kind = "denials"
)

// ConfinedPrograms are those whose SELinux denials are read.
var ConfinedPrograms = []string{"etcd", "kubelet", "kube-apiserver", "containerd", "dockerd", "crio", "runc"}

// execName is what systemd calls a process until its program runs: the last eight letters of that, in brackets.
func execName(program string) string { return "(" + program[max(0, len(program)-8):] + ")" }

// DenialPattern matches the start of the names under which the ConfinedPrograms are denied.
func DenialPattern() string {
	var names []string
	for _, program := range ConfinedPrograms {
		names = append(names, program, regexp.QuoteMeta(execName(program)))
	}
	return strings.Join(names, "|")
}

// OOMKills returns the kernel's recent lines on processes that it ended for want of memory.
func OOMKills(h *facts.Host) component.Lines {
	var kills component.Lines
	for raw := range text.Lines(h.Output(KindOOMKills, "")) {
		if line, ok := component.ParseJournalLine(raw); ok {
			kills = append(kills, line)
		}
	}
	return kills
}

// Denial is an access that SELinux refused.
type Denial struct {
	Time    time.Time // by the host's clock
	Program string
	// Target is a path, or only its last part; empty for what is no file.
	Target string
	Text   string
}

var (
	auditTime  = regexp.MustCompile(`audit\((\d+)\.`)
	auditField = regexp.MustCompile(` (comm|name|path)="([^"]*)"`)
)

// Denials returns those that were enforced, oldest first.
func Denials(h *facts.Host) []Denial {
	var denials []Denial
	for raw := range text.Lines(h.Output(KindDenials, "")) {
		start := strings.Index(raw, "avc:")
		if start < 0 || strings.Contains(raw, "permissive=1") {
			continue
		}
		d := Denial{Text: strings.Join(strings.Fields(raw[start:]), " ")}
		if stamp := auditTime.FindStringSubmatch(raw); stamp != nil {
			seconds, _ := strconv.ParseInt(stamp[1], 10, 64)
			d.Time = time.Unix(seconds, 0)
		} else if line, ok := component.ParseJournalLine(raw); ok {
			d.Time = line.Time
		}
		for _, field := range auditField.FindAllStringSubmatch(raw, -1) {
			if field[1] == "comm" {
				d.Program, _, _ = strings.Cut(field[2], ":") // runc adds its stage
				if i := slices.IndexFunc(ConfinedPrograms, func(program string) bool { return execName(program) == d.Program }); i >= 0 {
					d.Program = ConfinedPrograms[i]
				}
			} else if !strings.HasPrefix(d.Target, "/") {
				d.Target = field[2]
			}
		}
		denials = append(denials, d)
	}
	return denials
}
