package component

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"doctor/internal/text"
)

// Unit is a systemd unit. The zero Unit is one that could not be read.
type Unit struct {
	Name                   string
	Load, Active, Sub      string
	FileState, Result      string
	File                   string
	DropIns                []string
	MainPID, ExitStatus    int
	User, WorkingDirectory string
	Program                string
	Args                   []string // with their variables unexpanded
	Environment            []string
	EnvironmentFiles       []string
	// HidesVariables is set when systemd has left some out of Environment.
	HidesVariables bool
}

// Absent reports whether it is known that there is no such unit.
func (u Unit) Absent() bool { return u.Load == "not-found" }

// Exists reports whether there is a unit file, masked or not.
func (u Unit) Exists() bool { return u.Load != "" && u.Load != "not-found" }

// Unloadable reports whether systemd has refused the unit's files, so that it cannot be started.
func (u Unit) Unloadable() bool { return u.Load == "error" || u.Load == "bad-setting" }

// Masked reports whether someone has forbidden the unit to start.
func (u Unit) Masked() bool { return u.Load == "masked" || strings.HasPrefix(u.FileState, "masked") }

// Idle reports whether systemd is neither running the unit nor about to try again.
func (u Unit) Idle() bool { return u.Active == "inactive" || u.Active == "failed" }

// Dormant reports whether the unit is neither running, nor failed, nor set to start at boot.
func (u Unit) Dormant() bool {
	return u.Active == "inactive" && !strings.HasPrefix(u.FileState, "enabled")
}

// State is the unit's state in systemd's own words.
func (u Unit) State() string {
	if u.Active == "" && u.Exists() {
		return strings.TrimSuffix("no process, "+u.FileState, ", ")
	}
	return strings.TrimSuffix(fmt.Sprintf("%s (%s), %s", u.Active, u.Sub, u.FileState), ", ")
}

// ParseUnits reads what systemctl show printed, by unit.
func ParseUnits(output string) map[string]Unit {
	units := map[string]Unit{}
	for block := range strings.SplitSeq(output, "\n\n") {
		var u Unit
		for line := range text.Lines(block) {
			key, value, _ := strings.Cut(line, "=")
			u.Set(key, value)
		}
		if u.Result == "start-limit" && u.ExitStatus != 0 { // systemd 219 forgets why the unit kept failing
			u.Result = "exit-code"
		}
		units[u.Name] = u
	}
	return units
}

// Set takes one of systemd's properties.
func (u *Unit) Set(key, value string) {
	switch key {
	case "Id":
		u.Name = value
	case "LoadState":
		u.Load = value
	case "ActiveState":
		u.Active = value
	case "SubState":
		u.Sub = value
	case "UnitFileState":
		u.FileState = value
	case "Result":
		u.Result = value
	case "FragmentPath":
		u.File = value
	case "DropInPaths":
		u.DropIns = strings.Fields(value)
	case "MainPID":
		u.MainPID, _ = strconv.Atoi(value)
	case "ExecMainStatus":
		u.ExitStatus, _ = strconv.Atoi(value)
	case "User":
		u.User = value
	case "WorkingDirectory":
		u.WorkingDirectory = strings.TrimLeft(value, "!-")
	case "Environment":
		u.setEnvironment(value)
	case "EnvironmentFiles", "EnvironmentFile": // singular before systemd 240
		if file, _, _ := strings.Cut(value, " (ignore_errors="); file != "" {
			u.EnvironmentFiles = append(u.EnvironmentFiles, file)
		}
	case "ExecStart":
		for part := range strings.SplitSeq(strings.Trim(value, "{} "), " ; ") {
			if program, ok := strings.CutPrefix(part, "path="); ok {
				u.Program = program
			} else if argv, ok := strings.CutPrefix(part, "argv[]="); ok {
				u.Args = SplitWords(argv)
			}
		}
	}
}

var startsAssignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)

// setEnvironment reads the three ways in which systemd shows a value with a space in it:
// in quotes, bare (219, as on CentOS 7), or not at all (239, as on RHEL 8).
func (u *Unit) setEnvironment(shown string) {
	for _, word := range SplitWords(shown) {
		switch last := len(u.Environment) - 1; {
		case word == "[unprintable]":
			u.HidesVariables = true
		case startsAssignment.MatchString(word):
			u.Environment = append(u.Environment, word)
		case last >= 0:
			u.Environment[last] += " " + word
		}
	}
}

// SplitWords splits at white space outside quotes, and drops the quotes and line continuations.
func SplitWords(s string) []string {
	var words []string
	var word strings.Builder
	var quote rune
	for _, r := range strings.ReplaceAll(s, "\\\n", " ") + " " {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 || !strings.ContainsRune(" \t\r\n", r):
			word.WriteRune(r)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
	}
	return words
}
