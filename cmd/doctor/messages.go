package main

import (
	"strings"

	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/render"
	"doctor/internal/text"
)

// language reads --lang ahead of the parser, whose own help and errors need it.
func (a *app) language() text.Lang {
	chosen := ""
	for _, name := range []string{"LANG", "LC_MESSAGES", "LC_ALL"} { // weakest first
		if locale := a.getenv(name); locale != "" {
			chosen = locale
		}
	}
	for i, arg := range a.args {
		value, ok := strings.CutPrefix(arg, "--lang=")
		ok = ok || i > 0 && a.args[i-1] == "--lang"
		if ok && (strings.HasPrefix(value, "en") || strings.HasPrefix(value, "zh")) { // any other is refused, in the locale's language
			chosen = value
		}
	}
	if strings.HasPrefix(strings.ToLower(chosen), "zh") {
		return text.Chinese
	}
	return text.English
}

func (a *app) say(t text.Text) string { return t.In(a.lang) }

func (a *app) note(message text.Text) {
	render.Note(a.stderr, a.disguisedText(message), a.style(a.stderr))
}

func (a *app) warn(messages ...text.Text) {
	for _, message := range messages {
		render.Warning(a.stderr, a.disguisedText(message), a.style(a.stderr))
	}
}

func (a *app) fail(cmd *cobra.Command, err error) {
	worded := a.worded(cmd, err)
	render.Error(a.stderr, &text.Error{Message: a.disguisedText(worded.Message), Hint: a.disguisedText(worded.Hint)}, a.style(a.stderr))
}
