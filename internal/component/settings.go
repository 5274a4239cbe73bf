package component

import (
	"os"
	"strconv"
	"strings"

	"doctor/internal/text"
)

// Setting is one option of a program, and where it was given.
type Setting struct {
	Value  string
	Source string // a file, a unit or a process
	Text   string // as it is written there
}

// Settings maps a flag's name, without its dashes, to its value.
type Settings map[string]Setting

// Value returns a setting's value, or "".
func (s Settings) Value(name string) string { return s[name].Value }

// IsOn reports whether a switch is set, in any of the spellings that Go's programs take.
func (s Settings) IsOn(name string) bool {
	on, _ := strconv.ParseBool(s.Value(name))
	return on
}

// ParseEnvFile reads a file as systemd's EnvironmentFile does. Keys are the variables' names.
func ParseEnvFile(source, content string) Settings {
	variables := Settings{}
	for line := range text.Lines(strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(content)) {
		if line[0] != '#' && line[0] != ';' {
			variables.AddVariable(source, line)
		}
	}
	return variables
}

// AddVariable takes NAME=value, with or without quotes.
func (s Settings) AddVariable(source, assignment string) {
	name, value, ok := strings.Cut(assignment, "=")
	if !ok {
		return
	}
	value = strings.TrimSpace(value)
	if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') && value[len(value)-1] == value[0] {
		value = value[1 : len(value)-1]
	}
	s[strings.TrimSpace(name)] = Setting{Value: value, Source: source, Text: assignment}
}

// ParseFlags reads --name=value, --name value and --name.
func ParseFlags(source string, args []string) Settings {
	flags := Settings{}
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name, value, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case joined:
		case i+1 < len(args) && !strings.HasPrefix(args[i+1], "-"):
			value, arg = args[i+1], arg+" "+args[i+1]
		default:
			value = "true"
		}
		flags[name] = Setting{Value: value, Source: source, Text: arg}
	}
	return flags
}

// Expand fills in a command's variables as systemd does: $NAME alone is split into words.
func Expand(args []string, variables Settings) []string {
	var expanded []string
	for _, arg := range args {
		if value := os.Expand(arg, variables.Value); strings.HasPrefix(arg, "$") && !strings.HasPrefix(arg, "${") {
			expanded = append(expanded, SplitWords(value)...)
		} else {
			expanded = append(expanded, value)
		}
	}
	return expanded
}
