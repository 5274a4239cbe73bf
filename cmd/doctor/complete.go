package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"doctor/cmd/doctor/internal/workflow"
	"doctor/diagnose"
	"doctor/internal/text"
	"doctor/inventory"
)

// addCompletion adds `doctor completion`, and tells the shell what each flag and argument takes.
func (a *app) addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	cmd, _, _ := root.Find([]string{"completion"})
	cmd.Short = a.say(text.Of("Print a shell's completion script.", "输出 shell 的补全脚本。"))
	cmd.Long = a.say(text.Of(
		"The Tab key then completes commands, flags, cause IDs, and the hosts of the file after -f. It never connects to a host. In bash it needs the package bash-completion.",
		"之后按 Tab 键即可补全命令、选项、故障原因的 ID，以及 -f 所指文件中的主机。补全不会连接任何主机。bash 需要安装 bash-completion 软件包。"))
	cmd.Args, cmd.SuggestionsMinimumDistance = atMost(0), typoDistance
	cmd.Run = func(cmd *cobra.Command, _ []string) { a.help(cmd) } // or cobra would not check the arguments
	for _, sub := range cmd.Commands() {
		sub.Short, sub.Long, sub.Args = a.say(text.Of("Print the completion script for %s.", "输出 %s 的补全脚本。", sub.Name())), "", atMost(0)
		sub.Example = a.examples(example{"completion " + sub.Name() + " " + loadScript[sub.Name()], text.Of("Set it up for %s", "为 %s 启用补全", sub.Name())})
		sub.Flags().Lookup("no-descriptions").Usage = a.say(text.Of("complete without descriptions", "补全时不显示说明"))
		cmd.Example += sub.Example
	}
	for _, cmd := range append(root.Commands(), root) {
		if cmd.ValidArgsFunction == nil {
			cmd.ValidArgsFunction = cobra.NoFileCompletions
		}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if complete := a.completionOf(flag); complete != nil {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // the flag exists, and is visited once
			}
		})
	}
}

var loadScript = map[string]string{
	"bash":       ">/etc/bash_completion.d/doctor",
	"zsh":        `>"${fpath[1]}/_doctor"`,
	"fish":       ">~/.config/fish/completions/doctor.fish",
	"powershell": ">>$PROFILE",
}

// completionOf returns nil for a flag that takes a file, or nothing.
func (a *app) completionOf(flag *pflag.Flag) cobra.CompletionFunc {
	if choice, ok := flag.Value.(interface{ words() []string }); ok {
		return cobra.FixedCompletions(choice.words(), cobra.ShellCompDirectiveNoFileComp)
	}
	switch value, _ := pflag.UnquoteUsage(flag); value {
	case "", "FILE":
		return nil
	case "ID":
		return inList(a.completeCauses)
	case "HOSTS":
		return inList(a.completeHosts)
	case "HOST":
		return a.completeMembers("", 0)
	case "HOST:FILE":
		return a.completeMembers(":", cobra.ShellCompDirectiveNoSpace)
	}
	return cobra.NoFileCompletions
}

func firstArgument(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}

// inList completes the last item of a list with commas between.
func inList(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		before := typed[:strings.LastIndexByte(typed, ',')+1]
		items, directive := complete(cmd, args, typed[len(before):])
		var lists []cobra.Completion
		for _, item := range items {
			if word, _, _ := strings.Cut(item, "\t"); !slices.Contains(strings.Split(before, ","), word) {
				lists = append(lists, before+item)
			}
		}
		return lists, directive
	}
}

func (a *app) completeCauses(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, cause := range diagnose.Causes() {
		if strings.HasPrefix(cause.ID, typed) {
			ids = append(ids, cobra.CompletionWithDesc(cause.ID, a.say(cause.Title)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// completeHosts offers names and roles.
func (a *app) completeHosts(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names, roles []string
	for _, host := range a.hostsToComplete(cmd) {
		names = append(names, host.Name)
		for _, role := range host.Roles {
			roles = append(roles, string(role))
		}
	}
	slices.Sort(roles)
	return plainWords(append(names, slices.Compact(roles)...), typed), cobra.ShellCompDirectiveNoFileComp
}

// completeMembers offers the etcd hosts.
func (a *app) completeMembers(suffix string, directive cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var names []string
		for _, host := range a.hostsToComplete(cmd) {
			if host.Has(inventory.RoleEtcd) {
				names = append(names, host.Name+suffix)
			}
		}
		return plainWords(names, typed), directive | cobra.ShellCompDirectiveNoFileComp
	}
}

// hostsToComplete reads the file that cmd would read, without a prompt or a message. One that it cannot read has no hosts.
func (a *app) hostsToComplete(cmd *cobra.Command) []inventory.Host {
	if from := cmd.Flags().Lookup("from"); from != nil && from.Changed {
		if path := a.expand(from.Value.String()); isAtRest(path) {
			if diagnosis, err := workflow.Replay(path); err == nil {
				return diagnosis.Snapshot.Cluster.Hosts
			}
		}
		return nil
	}
	path := a.expand(cmd.Flags().Lookup("file").Value.String())
	if path == "" {
		path, _ = a.findInventory(cmd)
	}
	var opts inventory.Options
	if isAtRest(a.expand(a.vaultPasswordFile)) {
		opts.VaultPassword = a.readVaultPassword
	}
	if isAtRest(path) {
		if cluster, err := inventory.Load(path, opts); err == nil {
			return cluster.Hosts
		}
	}
	return nil
}

var plainWord = regexp.MustCompile(`^\w[\w.:-]*$`)

// plainWords keeps the words that begin as typed, and that no shell could take for more than a word.
func plainWords(words []string, typed string) []cobra.Completion {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) || !plainWord.MatchString(word) })
}
