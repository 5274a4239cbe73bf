package main

import (
	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/render"
	"doctor/diagnose"
	"doctor/internal/text"
)

func (a *app) checksCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "checks [ID]",
		Short: a.say(text.Of("List the causes that doctor knows, or describe one.", "列出 doctor 能识别的故障原因，或查看其中一项。")),
		Example: a.examples(
			example{"checks", text.Of("List every cause", "列出全部原因")},
			example{"checks etcd.cluster-data-lost", text.Of("Read what one means, and what to do", "查看某个原因的说明和处理建议")},
		),
		ValidArgsFunction: firstArgument(a.completeCauses),
		SuggestFor:        []string{"causes", "list"},
		Args:              atMost(1),
		RunE: func(_ *cobra.Command, args []string) error {
			causes := diagnose.Causes()
			if len(args) > 0 {
				cause, err := findCause(args[0])
				if err != nil {
					return err
				}
				causes = []diagnose.Description{cause}
			}
			switch {
			case a.format == formatJSON:
				return render.CausesJSON(a.stdout, causes, a.lang)
			case a.isDocument() && len(args) > 0:
				return a.document(func(d *render.Document) { d.Cause(causes[0]) })
			case a.isDocument():
				return a.document(func(d *render.Document) { d.Causes(causes) })
			case len(args) > 0:
				return render.Cause(a.stdout, causes[0], a.style(a.stdout))
			}
			return render.Causes(a.stdout, causes, a.style(a.stdout))
		},
	}
}

func findCause(id string) (diagnose.Description, error) {
	causes := diagnose.Causes()
	ids := make([]string, len(causes))
	for i, cause := range causes {
		if ids[i] = cause.ID; cause.ID == id {
			return cause, nil
		}
	}
	hint := text.Of("`doctor checks` lists them all.", "`doctor checks` 可列出全部原因。")
	if near := similar(id, ids); len(near) > 0 {
		hint = text.Of("Did you mean %s? %s", "是否是指 %s？%s", text.List(near), hint)
	}
	return diagnose.Description{}, text.Errorf("no cause has the ID %q", "没有 ID 为 %q 的故障原因", id).WithHint(hint)
}
