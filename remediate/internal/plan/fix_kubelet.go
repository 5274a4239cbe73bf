package plan

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"doctor/diagnose"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// restartKubelet does not insist that it stays up: a kubelet shows one fault at a time, and the next diagnosis names the next.
func restartKubelet(r *Repair, h *facts.Host) {
	if unit := h.Unit(facts.KubeletUnit); h.KubeletConfigured() && unit.Exists() && !unit.Idle() {
		r.Do(h, action.RestartUnit{Unit: unit.Name, Unverified: true}, msgRestartKubelet)
	}
}

// wakeKubelet spares a kubelet that keeps exiting the wait for its next try.
func wakeKubelet(r *Repair, h *facts.Host) {
	if node.Of(h).Kubelet.Down() {
		restartKubelet(r, h)
	}
}

// fileEdits gathers edits by file.
type fileEdits map[string][]action.Edit

// replace rewrites the part of each line that the pattern finds. It skips a line whose match was masked as a secret.
func (e fileEdits) replace(lines []facts.Mention, pattern *regexp.Regexp, with string) {
	for _, line := range lines {
		if old := pattern.FindString(line.Text); old != "" && !strings.Contains(old, "***") {
			e[line.File] = list.AppendNew(e[line.File], action.Edit{Old: old, New: pattern.ReplaceAllString(old, with), Line: line.Line})
		}
	}
}

// editKubelet adds the edits and a restart.
func (f *fixer) editKubelet(r *Repair, h *facts.Host, edits fileEdits, reason text.Text) (refusal text.Text) {
	if len(edits) == 0 {
		return msgCannotEdit.With(h.Name)
	}
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		f.edit(r, h, action.EditFile{File: file, Edits: edits[file], Readers: []string{facts.KubeletUnit}}, reason)
	}
	restartKubelet(r, h)
	r.afterwards = append(r.afterwards, msgInstallerRewrites)
	return text.Text{}
}

// setKubeletOption changes a setting wherever it is given, as a flag or as a key.
func (f *fixer) setKubeletOption(r *Repair, h *facts.Host, flag, key, value string, reason text.Text) (refusal text.Text) {
	k, edits := node.Of(h).Kubelet, fileEdits{}
	edits.replace(h.Mentions("--"+flag, k.FlagFiles()...), regexp.MustCompile(`--`+flag+`[= ][^\s"']+`), "--"+flag+"="+value)
	edits.replace(h.Mentions(key+":", k.ConfigFiles()...), regexp.MustCompile(`^`+key+`:.*`), key+": "+value)
	return f.editKubelet(r, h, edits, reason)
}

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.DropKubeletFlags) text.Text {
	for _, intent := range intents {
		h, edits := f.c.Host(intent.Host), fileEdits{}
		k := node.Of(h).Kubelet
		for _, flag := range intent.Flags {
			for _, line := range h.Mentions("--"+flag, k.FlagFiles()...) {
				// Taking out a flag must not also take the start of a longer one.
				if given := k.Flags[flag].Text; strings.Count(line.Text, given) == 1 && regexp.MustCompile(regexp.QuoteMeta(given)+`($|[\s"'])`).MatchString(line.Text) {
					edits[line.File] = append(edits[line.File], action.Edit{Old: given, Line: line.Line})
				}
			}
		}
		if why := f.editKubelet(r, h, edits, msgDropFlags.With(text.List(intent.Flags))); !why.IsZero() {
			return why
		}
	}
	return text.Text{}
})

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.DropFeatureGates) text.Text {
	for _, intent := range intents {
		h, edits := f.c.Host(intent.Host), fileEdits{}
		k := node.Of(h).Kubelet
		for _, line := range h.Mentions("", slices.Concat(k.ConfigFiles(), k.FlagFiles(), node.ControlPlaneManifests)...) {
			if kept := WithoutGates(line.Text, intent.Gates); kept != line.Text && !strings.Contains(line.Text, "***") {
				edits[line.File] = append(edits[line.File], action.Edit{Old: line.Text, New: kept, Line: line.Line})
			}
		}
		if why := f.editKubelet(r, h, edits, msgDropGates.With(text.List(intent.Gates))); !why.IsZero() {
			return why
		}
	}
	return text.Text{}
})

// WithoutGates takes gates out of a line of a YAML map, or of a list such as A=true,B=false.
func WithoutGates(line string, gates []string) string {
	gate := `\b(?:` + strings.Join(gates, "|") + `)(?:=|: *)(?:true|false)`
	return regexp.MustCompile(`, *`+gate+`|`+gate).ReplaceAllString(regexp.MustCompile(gate+`, *`).ReplaceAllString(line, ""), "")
}

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.FixResolvConf) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		self, resolved := node.Of(h), h.Unit(facts.ResolvedUnit)
		switch {
		case self.OutsideResolver() || len(self.Nameservers) == 0 && h.Exists(node.HostResolvConf):
			reason := msgUseHostResolvConf
			if why := f.setKubeletOption(r, h, "resolv-conf", "resolvConf", node.HostResolvConf, reason); !why.IsZero() {
				return why
			}
		case facts.Within(self.Kubelet.ResolvConf().Value, "/run/systemd/resolve") && resolved.Exists() && resolved.Idle() && !resolved.Masked():
			r.Do(h, action.Starting(resolved), msgStartResolved)
		default:
			return msgNoUsableResolvConf.With(h.Name)
		}
	}
	return text.Text{}
})

var _ = handle(runtimePhase, func(f *fixer, r *Repair, intents []propose.SetCheckpointAside) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		if node := node.Of(h); node.Kubelet.Option("cpu-manager-policy", "cpuManagerPolicy").Value == "static" && node.Runtime() != nil && node.Runtime().RunsWorkloads() {
			r.notes = append(r.notes, msgExclusiveCPUs.With(h.Name))
		}
		r.Do(h, action.MoveAside(h, intent.File, f.aside(intent.File)), msgMoveCheckpoint)
		restartKubelet(r, h)
	}
	return text.Text{}
})

// awaitNodes belongs to clusterPhase: a node's repair is done only once its pods are back,
// and they may need the repairs of etcd that come after it.
func (f *fixer) awaitNodes(finding diagnose.Finding) {
	unfixed := slices.ContainsFunc(f.report.Findings, func(other diagnose.Finding) bool { return other.IsRoot() && !f.fixed[other.Key] })
	if !nodeCause(finding.ID) || !f.fixed[finding.Key] || unfixed {
		return
	}
	for _, name := range finding.Hosts {
		h, r := f.c.Host(name), &Repair{Cause: finding.ID}
		if !h.KubeletConfigured() || slices.ContainsFunc(f.Steps, func(s Step) bool { return s.Host == name && s.Action == action.NameOf(action.AwaitNode{}) }) {
			continue
		}
		var await action.AwaitNode
		if h.Exists(facts.APIServerManifest) {
			await.APIServer = apiserver.URL(h).Address()
		}
		r.Do(h, await, msgAwaitPods)
		f.Commit(r)
	}
}

// nodeCause reports whether a cause's repair ends with the kubelet starting the host's pods.
func nodeCause(id string) bool {
	return slices.Contains([]cause.Family{cause.Runtime, cause.Image, cause.Kubelet}, cause.FamilyOf(id))
}
