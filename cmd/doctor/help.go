package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"doctor/cmd/doctor/internal/render"
	"doctor/internal/text"
)

// example is the arguments of one run, and what it is for.
type example struct {
	args    string
	purpose text.Text
}

// examples lays them out as in a script, so that a block can be pasted whole.
func (a *app) examples(all ...example) string {
	var lines strings.Builder
	style := a.style(a.stdout)
	for _, e := range all {
		lines.WriteString(render.Comment(a.say(e.purpose), style) + "  doctor " + e.args + "\n")
	}
	return lines.String()
}

// addHelp replaces cobra's own help and errors, which are English only.
func (a *app) addHelp(root *cobra.Command) {
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = typoDistance
	root.PersistentFlags().BoolP("help", "h", false, a.say(text.Of("show this help", "显示本帮助")))
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { a.help(cmd) })
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Use, help.Short = "help [COMMAND]", a.say(text.Of("Show a command's help.", "显示某个命令的帮助。"))
	help.Long, help.Example = "", a.examples(example{"help fix", text.Of("The same as doctor fix --help", "与 doctor fix --help 相同")})
	help.RunE = func(_ *cobra.Command, args []string) error {
		cmd, rest, _ := root.Find(args)
		if len(rest) > 0 {
			return a.worded(cmd, unexpectedArgument(rest[0]))
		}
		a.help(cmd)
		return nil
	}
}

func (a *app) help(cmd *cobra.Command) {
	style := a.style(a.stdout)
	fmt.Fprint(a.stdout, render.Entry("", cmd.Short, style))
	if cmd.Long != "" {
		fmt.Fprint(a.stdout, "\n"+render.Entry("", cmd.Long, style))
	}
	section := func(title text.Text, body string) {
		if body != "" {
			fmt.Fprintf(a.stdout, "\n%s\n%s\n", a.say(title), strings.TrimRight(body, "\n"))
		}
	}
	var commands, own, login, common strings.Builder
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			commands.WriteString(render.Entry(fmt.Sprintf("  %-14s", sub.Use), sub.Short, style))
		}
	}
	cmd.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		list := &own
		if _, ok := flag.Annotations[loginGroup]; ok {
			list = &login
		}
		list.WriteString(flagEntry(flag, style))
	})
	cmd.Root().PersistentFlags().VisitAll(func(flag *pflag.Flag) { common.WriteString(flagEntry(flag, style)) })
	section(text.Of("Examples:", "示例："), cmd.Example)
	section(text.Of("Commands:", "命令："), commands.String())
	section(text.Of("Flags:", "选项："), own.String())
	section(text.Of("Flags for logging in:", "登录选项："), login.String())
	section(text.Of("Flags of every command:", "通用选项："), common.String())
}

func flagEntry(flag *pflag.Flag, style render.Style) string {
	short := ""
	if flag.Shorthand != "" {
		short = "-" + flag.Shorthand + ","
	}
	value, usage := pflag.UnquoteUsage(flag)
	return render.Entry(fmt.Sprintf("  %-4s%-28s", short, "--"+flag.Name+" "+value), usage, style)
}
