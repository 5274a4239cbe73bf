package workflow

import (
	"cmp"
	"fmt"

	"doctor/diagnose"
	"doctor/internal/installer"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/remediate"
)

// WhatNext says whether to run the installer now that a plan of this kind has ended in d, and how.
func (d Diagnosis) WhatNext(kind remediate.Kind) text.Text {
	switch {
	case kind == remediate.KindUndo:
		return text.Text{}
	case d.Report.Verdict() == diagnose.NotReady:
		return text.Of("Something is still starting. Before you run the installer again, see that it comes up: doctor --wait 6m does, with the same file.",
			"还有组件正在启动。重新运行安装工具之前，请先确认它能启动：对同一个文件运行 doctor --wait 6m 即可。")
	case d.Report.HasErrors():
		return text.Of("Do not run the installer again yet: an error remains, and a failed install can reset the hosts. Deal with it first.",
			"暂时不要重新运行安装工具：仍有错误未解决，而安装失败可能会重置主机。请先处理上述错误。")
	}
	again := rerun(&d.Snapshot.Cluster)
	if kind == remediate.KindCleanup {
		return text.Of("To install afresh, %s", "要重新安装，%s", again)
	}
	return text.Of("No error remains. If the install had not finished, %s", "已没有错误。如果安装尚未完成，%s", again)
}

func rerun(c *inventory.Cluster) text.Text {
	p := installer.Of(c)
	if p.Command != "" {
		return text.Of("run:\n  %s", "请运行：\n  %s", fmt.Sprintf(p.Command, shell.Quote(c.Source)))
	}
	return cmp.Or(p.Again, text.Of("run the installer.", "请重新运行安装工具。"))
}

// Flags returns those that name the same hosts to doctor again.
func (d Diagnosis) Flags() []string { return installer.Flags(&d.Snapshot.Cluster) }
