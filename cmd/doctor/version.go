package main

import (
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/render"
	"doctor/internal/text"
)

// build says what this program was made from. What Go did not record is empty.
type build struct {
	SchemaVersion int    `json:"schemaVersion"`
	Version       string `json:"version"`
	Commit        string `json:"commit"`
	CommitTime    string `json:"commitTime"`
	Modified      bool   `json:"modified"`
	Go            string `json:"go"`
	Platform      string `json:"platform"`
}

// addVersion adds both `doctor version` and `doctor --version`.
func (a *app) addVersion(root *cobra.Command) {
	show := func(*cobra.Command, []string) error {
		info, _ := debug.ReadBuildInfo()
		return a.showBuild(newBuild(info))
	}
	root.AddCommand(&cobra.Command{
		Use:     "version",
		Short:   a.say(text.Of("Show the version, and the commit that it was built from.", "显示版本及构建所用的提交。")),
		Example: "  doctor version\n  doctor version -o json",
		Args:    atMost(0),
		RunE:    show,
	})
	asked := root.Flags().Bool("version", false, a.say(text.Of("show the version", "显示版本")))
	diagnose := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if *asked {
			return show(cmd, args)
		}
		return diagnose(cmd, args)
	}
}

// newBuild reads the stamp that Go puts on whatever it builds in a git clone, so a
// release and a plain `go install` need no linker flags and cannot disagree.
func newBuild(info *debug.BuildInfo) build {
	b := build{SchemaVersion: 1, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if info == nil {
		return b
	}
	if info.Main.Version != "(devel)" {
		b.Version = info.Main.Version
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			b.Commit = setting.Value
		case "vcs.time":
			b.CommitTime = setting.Value
		case "vcs.modified":
			b.Modified = setting.Value == "true"
		}
	}
	return b
}

func (b build) lines() []text.Text {
	version := text.Raw("doctor " + b.Version)
	if b.Version == "" {
		version = text.Of("doctor, version unknown", "doctor，版本未知")
	}
	commit := text.Of("commit %s, of %s", "提交 %s，时间 %s", b.Commit, b.CommitTime)
	switch {
	case b.Commit == "":
		commit = text.Of("commit unknown: built outside a git clone, by `go run`, or with -buildvcs=false", "提交未知：构建时不在 git 克隆中，或使用了 `go run` 或 -buildvcs=false")
	case b.Modified:
		commit = text.Of("%s, with uncommitted changes", "%s，含未提交的改动", commit)
	}
	return []text.Text{version, commit, text.Of("built with %s for %s", "由 %s 构建，适用于 %s", b.Go, b.Platform)}
}

func (a *app) showBuild(b build) error {
	switch {
	case a.format == formatJSON:
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(b)
	case a.isDocument():
		return a.document(func(d *render.Document) { d.Paragraphs(b.lines()...) })
	}
	for _, line := range b.lines() { // never wrapped: it gets pasted and searched
		if _, err := fmt.Fprintln(a.stdout, a.say(line)); err != nil {
			return err
		}
	}
	return nil
}
