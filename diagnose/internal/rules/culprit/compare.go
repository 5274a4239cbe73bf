package culprit

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"doctor/diagnose/internal/proof"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/facts/parts"
	"doctor/internal/installer"
	"doctor/internal/list"
	"doctor/internal/text"
)

const (
	// maxPeers are enough to tell what is usual.
	maxPeers       = 8
	maxDifferences = 3
	// apart is more than lies between the files that an installer writes in one step.
	apart      = 2 * time.Second
	recentBoot = time.Hour
)

// traits are what should be alike on every host that runs a component, by name.
type traits map[string]component.Setting

// ownToEachHost are the settings whose values tell of the order in which the hosts were installed.
var ownToEachHost = []string{"initial-cluster", "initial-cluster-state", "name"}

func traitsOf(_ *proof.Proofs, p *proof.Proof) traits {
	h, all := p.Host, traits{}
	for name, flag := range p.Flags {
		if !slices.Contains(ownToEachHost, name) {
			all["--"+name] = flag
		}
	}
	for _, file := range p.Unit.DropIns {
		all["drop-in "+path.Base(file)] = component.Setting{Value: file, Source: file}
	}
	if p.Unit.File != "" {
		all["unit file"] = component.Setting{Value: p.Unit.File, Source: p.Unit.File}
	}
	if p.Unit.Program != "" {
		all["ExecStart"] = component.Setting{Value: p.Unit.Program, Source: p.Unit.Name}
	}
	if p.Pod != nil {
		all["image"] = component.Setting{Value: p.Pod.Image, Source: p.Pod.File}
	}
	if p.Role == parts.Kubelet {
		file := node.Of(h).Kubelet.ConfigFile
		var document yaml.Node
		if yaml.Unmarshal([]byte(h.File(file)), &document) == nil && len(document.Content) > 0 {
			all.addYAML(file, "", document.Content[0])
		}
	}
	if p.Runtime != nil {
		for _, entry := range list.Where(p.Runtime.Config.Entries, func(e node.ConfigEntry) bool { return e.Key != "" }) {
			all[entry.Key] = entry.Setting()
		}
	}
	return all
}

func (all traits) addYAML(file, key string, n *yaml.Node) {
	if n.Kind == yaml.ScalarNode {
		all[key] = component.Setting{Value: n.Value, Source: file}
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		all.addYAML(file, strings.TrimPrefix(key+"."+n.Content[i].Value, "."), n.Content[i+1])
	}
}

// observed are the traits that a host shows only if it was asked, so that their absence is no difference.
func observed(ps *proof.Proofs, p *proof.Proof) traits {
	all := traits{}
	if version, _ := ps.Version(p); version != (facts.Version{}) {
		all["version"] = component.Setting{Value: version.String(), Source: p.Name}
	}
	for _, file := range slices.Concat(p.Inputs(), p.Written) {
		switch c := p.Host.Certificate(file); {
		case c == nil:
		case c.IsCA:
			all["key of "+unnamed(p.Host, file)] = component.Setting{Value: c.KeyID, Source: file}
		default:
			all["issuer of "+unnamed(p.Host, file)] = component.Setting{Value: c.Issuer + " " + strings.Join(c.SignedBy, ","), Source: file}
			// Each has its own host's names, and maybe those of the hosts before it.
			for _, name := range list.Where(slices.Concat(c.DNSNames, c.Addresses), func(name string) bool { return ps.Cluster().HostAt(name) == nil }) {
				names := all["names in "+unnamed(p.Host, file)]
				all["names in "+unnamed(p.Host, file)] = component.Setting{Value: strings.TrimSpace(names.Value + " " + name), Source: file}
			}
		}
	}
	return all
}

// unnamed takes the host's own name and address out of a value, so that hosts can be compared.
func unnamed(h *facts.Host, value string) string {
	for _, own := range list.Where([]string{h.ClusterAddress(), h.Address, h.Identity.Hostname, h.Name}, func(own string) bool { return own != "" }) {
		value = strings.ReplaceAll(value, own, "HOST")
	}
	return strings.ReplaceAll(value, "/var/run/", "/run/")
}

// bears reports whether the failure has shown the setting to matter: its error speaks of it, or its file has been changed or is named.
func (t *trail) bears(name string, setting component.Setting) bool {
	key := strings.TrimLeft(name[strings.LastIndex(name, ".")+1:], "-")
	return slices.Contains(t.leads, setting.Source) || slices.ContainsFunc(t.named.All(), func(word string) bool {
		return strings.TrimLeft(word, "-") == key || word == setting.Value
	})
}

// compareWithPeers shows where the healthy hosts agree, and this one does not. While there is a lead, it shows only what bears on it.
func (t *trail) compareWithPeers(ps *proof.Proofs) {
	if len(t.peers) == 0 {
		return
	}
	focused, shown, shownFile := len(t.leads) > 0, 0, false
	unreadable := t.Kind.NeedsKubelet && (t.Pod == nil || t.Pod.Image == "")
	for i, read := range []func(*proof.Proofs, *proof.Proof) traits{traitsOf, observed} {
		own, theirs := read(ps, t.Proof), list.Map(t.peers, func(peer *proof.Proof) traits { return read(ps, peer) })
		// A unit's files come first: one that is missing or added changes many flags.
		names := list.Unique(slices.Concat(slices.Sorted(maps.Keys(own)), slices.Sorted(maps.Keys(theirs[0]))))
		names = list.Unique(append(list.Where(names, isUnitFile), names...))
		for _, name := range names {
			ours, usual := own[name], theirs[0][name]
			value := unnamed(t.peers[0].Host, usual.Value)
			agree := true
			for j, peer := range t.peers {
				agree = agree && unnamed(peer.Host, theirs[j][name].Value) == value
			}
			lost := ours.Value == "" && !isUnitFile(name) && (unreadable || t.damaged() || shownFile)
			alike := ours.Value == usual.Value || unnamed(t.Host, ours.Value) == value
			if !agree || lost || alike || i > 0 && (ours.Value == "" || value == "") || shown == maxDifferences ||
				focused && !t.bears(name, cmp.Or(ours, usual)) && (!isUnitFile(name) || ours.Value != "") {
				continue
			}
			shown, shownFile = shown+1, shownFile || isUnitFile(name)
			t.saw(name, msgDiffers.With(orUnset(ours.Value), orUnset(usual.Value), text.List(list.Map(t.peers[:min(len(t.peers), 3)], func(p *proof.Proof) string { return p.Host.Name }))))
			if source := cmp.Or(ours, usual).Source; path.IsAbs(source) && (!focused || isUnitFile(name)) {
				t.lead(source)
			}
		}
	}
}

func isUnitFile(trait string) bool {
	return trait == "unit file" || strings.HasPrefix(trait, "drop-in ")
}

func orUnset(value string) text.Text {
	if value == "" {
		return msgUnset
	}
	return text.Raw(value)
}

// compareWithSettings shows how what runs differs from its files, and from what the inventory asks for.
func (t *trail) compareWithSettings(ps *proof.Proofs) {
	if t.Process != nil && len(t.Flags) > 0 {
		running, shown := component.ParseFlags("", t.Process.Args), 0
		if t.Role == parts.Etcd {
			running = t.Host.Etcd.Settings
		}
		for _, name := range list.Unique(slices.Concat(slices.Sorted(maps.Keys(running)), slices.Sorted(maps.Keys(t.Flags)))) {
			if running.Value(name) != t.Flags.Value(name) && len(running) > 0 && shown < maxDifferences {
				shown++
				t.saw("--"+name, msgRunsWithOther.With(orUnset(running.Value(name)), orUnset(t.Flags.Value(name))))
			}
		}
	}
	wanted := facts.ParseVersion(t.Host.Cluster.Kubernetes.Version)
	version, _ := ps.Version(t.Proof)
	ofKubernetes := t.Role == parts.Kubelet || t.Role == parts.APIServer || t.Role == parts.Controller
	if ofKubernetes && version != (facts.Version{}) && wanted != (facts.Version{}) && version != wanted && !t.damaged() {
		t.saw(t.Name, msgOtherVersion.With(version, installer.Cite(t.Host.Cluster, t.Host.Profile.Settings.Version), wanted))
	}
}
