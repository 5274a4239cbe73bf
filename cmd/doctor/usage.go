package main

import (
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"doctor/cmd/doctor/internal/workflow"
	"doctor/internal/text"
)

// unexpectedArgument is a word that a command has no place for.
type unexpectedArgument string

func (word unexpectedArgument) Error() string { return "unexpected argument " + string(word) }

// atMost refuses further arguments.
func atMost(n int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > n {
			return unexpectedArgument(args[n])
		}
		return nil
	}
}

// worded turns whatever ended cmd into a message in every language, with a hint.
func (a *app) worded(cmd *cobra.Command, err error) *text.Error {
	worded := a.parserError(cmd, err)
	if worded != nil {
		if name := a.longFlagWithOneDash(cmd); name != "" {
			worded = text.Errorf("`-%s` has only one dash", "`-%s` 只有一个短横线", name).WithHint(didYouMean("--" + name))
		}
	} else if own, ok := errors.AsType[*text.Error](err); ok {
		worded = &text.Error{Message: own.Message, Hint: own.Hint}
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Op == "write" {
		worded = text.Errorf("cannot write the result: %s", "无法写出结果：%s", workflow.FileProblem(err)).
			WithHint(text.Of("Send it to another file, or to the terminal.", "请改为输出到其他文件或终端。"))
	} else {
		worded = &text.Error{Message: text.FromError(err)}
	}
	if worded.Hint.IsZero() {
		worded.Hint = text.Of("See `%s --help`.", "请参阅 `%s --help`。", cmd.CommandPath())
	}
	return worded
}

// parserError words an error in the command line itself, and returns nil for any other.
func (a *app) parserError(cmd *cobra.Command, err error) *text.Error {
	if word, ok := errors.AsType[unexpectedArgument](err); ok {
		return a.argumentError(cmd, string(word))
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return unknownFlag(cmd, unknown.GetSpecifiedName(), unknown.GetSpecifiedShortnames() != "")
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return text.Errorf("--%s needs a value", "--%s 需要一个值", bare.GetFlag().Name).WithHint(flagUsage(bare.GetFlag()))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		name := invalid.GetFlag().Name
		if invalid.GetFlag().Value.Type() == "bool" { // not echoed: after --ask-pass= it is a password
			return text.Errorf("`--%s` takes no value", "`--%s` 不接受值", name).WithHint(flagUsage(invalid.GetFlag()))
		}
		if _, isList := errors.AsType[*csv.ParseError](err); isList {
			return text.Errorf("--%s %q: a quote is not closed, or out of place", "--%s %q：引号未闭合或位置不对", name, invalid.GetValue())
		}
		return text.Errorf("--%s %q: %s", "--%s %q：%s", name, invalid.GetValue(), invalid.Unwrap())
	}
	if malformed, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return text.Errorf("%q is not a flag", "%q 不是有效的选项", malformed.GetSpecifiedFlag())
	}
	return nil
}

func flagUsage(flag *pflag.Flag) text.Text {
	value, usage := pflag.UnquoteUsage(flag)
	return text.Of("`%s`: %s", "`%s`：%s", strings.TrimSpace("--"+flag.Name+" "+value), usage)
}

// longFlagWithOneDash finds a slip such as -from, which the parser reads as -f rom.
func (a *app) longFlagWithOneDash(cmd *cobra.Command) string {
	for _, arg := range a.args {
		if name, ok := strings.CutPrefix(arg, "-"); ok && cmd.Flags().Lookup(name) != nil {
			return name
		}
	}
	return ""
}

var passwordsAreAsked = text.Of("Passwords never go on the command line. To be asked for one, give `--ask-pass` or `--ask-sudo-pass`.", "请勿把密码写在命令行中。如需输入密码，请使用 `--ask-pass` 或 `--ask-sudo-pass`。")

// ansibleFlags has doctor's flag for each of Ansible's that those who ran Kubespray type by habit.
var ansibleFlags = map[string]string{
	"-k": "--ask-pass", "-K": "--ask-sudo-pass", "--ask-become-pass": "--ask-sudo-pass",
	"--private-key": "--key", "--key-file": "--key", "-l": "--limit", "-T": "--timeout",
}

// unknownFlag names the commands that have the flag, or else the flag that was probably meant.
func unknownFlag(cmd *cobra.Command, name string, isShort bool) *text.Error {
	typed, lookUp := "--"+name, (*pflag.FlagSet).Lookup
	if isShort {
		typed, lookUp = "-"+name, (*pflag.FlagSet).ShorthandLookup
	}
	unknown := text.Errorf("unknown flag %s", "未知选项 %s", typed)
	var owners, own []string
	for _, other := range append([]*cobra.Command{cmd.Root()}, cmd.Root().Commands()...) {
		if (!isShort || len(name) == 1) && lookUp(other.Flags(), name) != nil {
			owners = append(owners, "`"+other.CommandPath()+"`")
		}
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { own = append(own, "--"+flag.Name) })
	switch near := similar(typed, own); {
	case len(owners) > 0:
		return unknown.WithHint(text.Of("It belongs to %s.", "该选项属于 %s。", text.List(owners)))
	case slices.Contains(own, ansibleFlags[typed]):
		return unknown.WithHint(didYouMean(ansibleFlags[typed]))
	case strings.Contains(name, "password") && !strings.Contains(name, "vault") && slices.Contains(own, "--ask-pass"):
		return unknown.WithHint(passwordsAreAsked)
	case len(near) > 0 && !isShort:
		return unknown.WithHint(didYouMean(near[0]))
	}
	return unknown
}

// argumentError guesses what a stray word was meant to be.
func (a *app) argumentError(cmd *cobra.Command, word string) *text.Error {
	if cmd.Flags().Changed("ask-pass") || cmd.Flags().Changed("ask-sudo-pass") {
		return text.Errorf("unexpected argument", "多余的参数").WithHint(passwordsAreAsked)
	}
	stray := text.Errorf("unexpected argument %q", "多余的参数 %q", word)
	if cmd.HasSubCommands() {
		stray = text.Errorf("unknown command %q", "未知命令 %q", word)
	}
	_, missing := os.Stat(a.expand(word))
	_, noCause := findCause(word)
	switch near := cmd.SuggestionsFor(word); {
	case cmd.Name() == "explain":
		return stray.WithHint(text.Of("It reads one log at a time. The installer's file goes after -f.", "一次只能读取一份日志；安装工具的文件请用 -f 指定。"))
	case cmd.Flags().Lookup("file") != nil && (missing == nil || len(near) == 0 && noCause != nil && strings.ContainsAny(word, "./")):
		return stray.WithHint(didYouMean(a.commandFor(cmd, word, likelyKind(a.expand(word)))))
	case len(near) > 0:
		return stray.WithHint(didYouMean(cmd.CommandPath() + " " + near[0]))
	case noCause == nil && cmd.Flags().Lookup("only") != nil:
		return stray.WithHint(didYouMean("--only " + word))
	case noCause == nil && !cmd.HasParent():
		return stray.WithHint(didYouMean(a.command("checks", word)))
	case !cmd.HasParent():
		return stray.WithHint(text.Of("To diagnose, give no command: `doctor -f FILE`. `doctor --help` lists the commands.", "诊断不需要子命令：`doctor -f 文件`。全部命令见 `doctor --help`。"))
	}
	return stray
}

func didYouMean(words string) text.Text {
	return text.Of("Did you mean `%s`?", "是否是指 `%s`？", words)
}

// similar returns a few of the known words: those that word misspells or begins, then those that hold it.
func similar(word string, known []string) []string {
	const most = 5
	// cobra measures the distance between words only for commands.
	speller := &cobra.Command{SuggestionsMinimumDistance: typoDistance}
	for _, candidate := range known {
		speller.AddCommand(&cobra.Command{Use: candidate, Run: func(*cobra.Command, []string) {}})
	}
	near := speller.SuggestionsFor(word)
	for _, candidate := range known {
		if strings.Contains(candidate, strings.ToLower(word)) && !slices.Contains(near, candidate) {
			near = append(near, candidate)
		}
	}
	return near[:min(len(near), most)]
}

// typoDistance is how many letters may be wrong in a word that is still guessed.
const typoDistance = 2
