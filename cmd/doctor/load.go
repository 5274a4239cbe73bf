package main

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/workflow"
	"doctor/internal/charset"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/inventory"
)

// addFileFlags adds KubeKey's -f and Ansible's -i, which mean the same here.
func (a *app) addFileFlags(cmd *cobra.Command, file *string) {
	cmd.Flags().VarP(onePath{file}, "file", "f", a.say(text.Of("the file that the installer read; without it, doctor looks for one", "安装工具所用的文件；不指定则自动查找")))
	cmd.Flags().VarP(onePath{file}, "inventory", "i", a.say(text.Of("the same as -f", "与 -f 相同")))
	cmd.Flags().StringSliceVar(&a.hosts, "hosts", nil,
		a.say(text.Of("for plain kubeadm, in place of a file: a `LIST` of [USER@]HOST[:PORT]", "用于直接使用 kubeadm 的集群，代替文件：`LIST` 的每一项为 [用户@]主机[:端口]")))
}

// namesHosts reports whether the command was told which hosts to go to.
func namesHosts(cmd *cobra.Command, file string) bool {
	return file != "" || cmd.Flags().Changed("hosts")
}

// load reads --hosts or the named inventory, or else the only one in the usual places.
func (a *app) load(cmd *cobra.Command, file string) (*inventory.Cluster, error) {
	if cmd.Flags().Changed("hosts") {
		if file != "" {
			return nil, text.Errorf("--hosts cannot be used with a file", "--hosts 不能与文件同时使用").
				WithHint(text.Of("To choose among the file's hosts, use --limit.", "要从文件的主机中挑选，请使用 --limit。"))
		}
		cluster, err := workflow.Named(a.hosts)
		if err == nil {
			a.anonymizer.LearnCluster(cluster)
		}
		return cluster, err
	}
	if file == "" {
		found, err := a.findInventory(cmd)
		if err != nil {
			return nil, err
		}
		file = found
		a.anonymizer.LearnFile(file)
		a.note(text.Of("Using %s", "使用文件 %s", file))
	}
	a.anonymizer.LearnFile(a.expand(file))
	var opts inventory.Options
	switch {
	case a.vaultPasswordFile != "":
		opts.VaultPassword = a.readVaultPassword
	case a.canAsk():
		opts.VaultPassword = func() (string, error) { return a.askSecret(cmd.Context(), text.Of("Vault password", "Vault 密码")) }
	}
	cluster, err := inventory.Load(a.expand(file), opts)
	if err != nil {
		return nil, a.mixedUp(cmd, file, inventoryFile, err)
	}
	a.anonymizer.LearnCluster(cluster)
	a.warn(cluster.Warnings...)
	return cluster, nil
}

func (a *app) findInventory(cmd *cobra.Command) (string, error) {
	found, err := inventory.Find(".", a.getenv("HOME"))
	switch {
	case err != nil:
		return "", err
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0:
		return "", text.Errorf("no installer's file was named, and none was found here", "未指定安装工具的文件，当前目录下也没有找到").
			WithHint(text.Of("Name it with `%s -f config-sample.yaml`, name the hosts of plain kubeadm with --hosts, or try `doctor demo`.",
				"请用 `%s -f config-sample.yaml` 指定；直接使用 kubeadm 时可用 --hosts 指定主机；也可以先试试 `doctor demo`。", cmd.CommandPath()))
	}
	commands := make([]string, len(found))
	for i, path := range found {
		commands[i] = cmd.CommandPath() + " -f " + shell.Quote(path)
	}
	return "", text.Errorf("%d files could be the installer's", "有 %d 个文件可能是安装工具所用的文件", len(found)).
		WithHint(text.Of("Name the one that it read:\n%s", "请指定它实际使用的那一个：\n%s", strings.Join(commands, "\n")))
}

// readVaultPassword only reads the file; Ansible would run it if it were executable.
func (a *app) readVaultPassword() (string, error) {
	const maxBytes = 64 << 10
	unreadable := func(err error) error {
		return text.Errorf("cannot read the vault password from %s: %s", "无法从 %s 读取 vault 密码：%s", a.vaultPasswordFile, workflow.FileProblem(err)).
			WithHint(text.Of("Name a file that holds the password, or leave the flag out and be asked.", "请指定存有密码的文件，或去掉该选项，改为在终端中输入。"))
	}
	file, err := os.Open(a.expand(a.vaultPasswordFile))
	if err != nil {
		return "", unreadable(err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxBytes))
	if err != nil {
		return "", unreadable(err)
	}
	return strings.TrimSpace(charset.Decode(content)), nil
}
