package main

import (
	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/workflow"
	"doctor/internal/text"
)

func (a *app) openSession(cmd *cobra.Command, opts diagnoseFlags) (*workflow.Session, error) {
	if opts.local {
		return a.openLocal(cmd, opts)
	}
	cluster, err := a.load(cmd, opts.file)
	if err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("limit") && len(opts.limit) == 0 {
		opts.limit = []string{""} // an empty $HOSTS must not mean every host
	}
	limit, err := workflow.SelectHosts(cluster, opts.limit)
	if err != nil {
		return nil, err
	}
	login, err := a.loginOptions(cmd.Context(), opts.login)
	if err != nil {
		return nil, err
	}
	return workflow.Open(cluster, limit, login)
}

func (a *app) openLocal(cmd *cobra.Command, opts diagnoseFlags) (*workflow.Session, error) {
	if namesHosts(cmd, opts.file) || cmd.Flags().Changed("limit") {
		return nil, text.Errorf("--local takes neither a file nor --limit", "--local 不能与文件或 --limit 同时使用").
			WithHint(text.Of("It examines this machine alone. Leave it out to examine the file's hosts.", "它只检查本机。要检查文件中的主机，请去掉它。"))
	}
	login, err := a.loginOptions(cmd.Context(), opts.login)
	if err != nil {
		return nil, err
	}
	return workflow.OpenLocal(cmd.Context(), login)
}
