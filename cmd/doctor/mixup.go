package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/workflow"
	"doctor/internal/charset"
	"doctor/internal/runlog"
	"doctor/internal/text"
	"doctor/inventory"
)

// fileKind is one of the three things that doctor reads, which are easily mixed up.
type fileKind int

const (
	otherFile fileKind = iota
	inventoryFile
	snapshotFile
	logFile
)

var kindWording = map[fileKind]text.Text{
	inventoryFile: text.Of("an installer's file", "安装工具的配置文件"),
	snapshotFile:  text.Of("a snapshot", "快照"),
	logFile:       text.Of("a log", "日志"),
}

// isAtRest reports whether reading path is quick and takes nothing from a later reader, as it would from a pipe.
func isAtRest(path string) bool {
	const maxBytes = 4 << 20
	if strings.HasPrefix(path, "/dev/") { // on macOS, /dev/stdin shares its position even when it is a file
		return false
	}
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().IsRegular() && info.Size() <= maxBytes)
}

var snapshotStart = regexp.MustCompile(`^\s*\{\s*"version":\s*\d+,\s*"taken":`)

// startsAsSnapshot tells one that was cut short, or is of a later version. The journals in it would pass for a log.
func startsAsSnapshot(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 256))
	return err == nil && snapshotStart.MatchString(charset.Decode(start))
}

// provenKind tells a snapshot or an installer's file by reading it as one. It never asks for a password.
func provenKind(path string) fileKind {
	if !isAtRest(path) {
		return otherFile
	}
	if startsAsSnapshot(path) {
		return snapshotFile
	}
	if _, err := workflow.Replay(path); err == nil {
		return snapshotFile
	}
	// Any list of addresses is an Ansible inventory, but only a real one gives a host a role.
	cluster, err := inventory.Load(path, inventory.Options{})
	if err == nil && slices.ContainsFunc(cluster.Hosts, func(host inventory.Host) bool { return len(host.Roles) > 0 }) {
		return inventoryFile
	}
	return otherFile
}

// likelyKind also guesses at a log, which any text may be.
func likelyKind(path string) fileKind {
	if kind := provenKind(path); kind != otherFile || !isAtRest(path) {
		return kind
	}
	log, err := workflow.ReadLog(path, strings.NewReader(""))
	if err != nil {
		return otherFile
	}
	if seen := workflow.Explain(log).Report.Log; seen.Outcome != runlog.Unrecognised || seen.Tool != "" || filepath.Ext(path) == ".log" {
		return logFile
	}
	return otherFile
}

// mixedUp returns a better error than failure if path holds another kind of file than the one wanted.
func (a *app) mixedUp(cmd *cobra.Command, path string, wanted fileKind, failure error) error {
	tell := likelyKind
	if wanted == logFile {
		tell = provenKind
	}
	kind := tell(a.expand(path))
	if kind == otherFile || kind == wanted {
		return failure
	}
	hint := didYouMean(a.commandFor(cmd, path, kind))
	if kind != logFile {
		return text.Errorf("%s is %s, not %s", "%s 是%s，不是%s", path, kindWording[kind], kindWording[wanted]).WithHint(hint)
	}
	// It is only a guess, so the reader's own words stay.
	if own, ok := errors.AsType[*text.Error](failure); ok && !own.Hint.IsZero() {
		hint = text.Of("%s If it is %s after all: %s", "%s如果它确实是%s：%s", hint, kindWording[wanted], own.Hint)
	}
	return text.Errorf("%s reads like a log, not like %s (%s)", "%s 看起来是日志，而不是%s（%s）", path, kindWording[wanted], failure).WithHint(hint)
}

// commandFor words the command that takes a file of this kind: cmd itself if it can.
func (a *app) commandFor(cmd *cobra.Command, path string, kind fileKind) string {
	flag, typed := "file", "-f"
	switch kind {
	case logFile:
		return a.command("explain", path)
	case snapshotFile:
		flag, typed = "from", "--from"
	default:
	}
	if !cmd.HasParent() || cmd.Name() == "explain" || cmd.Flags().Lookup(flag) == nil {
		return a.command(typed, path)
	}
	return a.command(cmd.Name(), typed, path)
}
