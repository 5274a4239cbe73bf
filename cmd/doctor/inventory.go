package main

import (
	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/render"
	"doctor/internal/text"
)

func (a *app) inventoryCommand() *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "inventory",
		Short: a.say(text.Of("Show how the installer's file was understood. Connects to nothing.", "显示对安装工具文件的解析结果，不连接任何主机。")),
		Example: a.examples(
			example{"inventory -f config-sample.yaml", text.Of("See the hosts, logins and roles", "查看主机、登录方式和角色")},
			example{"inventory -i inventory/mycluster -o json", text.Of("Read Kubespray's, for a program", "读取 Kubespray 的清单，供程序使用")},
		),
		SuggestFor: []string{"hosts", "config"},
		Args:       atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			cluster, err := a.load(cmd, file)
			if err != nil {
				return err
			}
			if a.anonymize {
				cluster = a.anonymizer.Cluster(cluster)
			}
			if a.isDocument() {
				return a.document(func(d *render.Document) { d.Inventory(cluster) })
			}
			if a.format == formatJSON {
				return render.InventoryJSON(a.stdout, cluster)
			}
			return render.Inventory(a.stdout, cluster, a.style(a.stdout))
		},
	}
	a.addFileFlags(cmd, &file)
	return cmd
}
