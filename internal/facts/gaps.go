package facts

import (
	"maps"
	"slices"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindTools is the probe of the base programs on which other probes rest.
const KindTools snapshot.Kind = "tools"

// Tools are tried on every host.
var Tools = []string{"awk", "cat", "cut", "grep", "head", "ls", "od", "readlink", "sed", "sort", "stat", "tail", "tr"}

// Gap is a probe that gave no usable answer. Its Status is OK if it succeeded, but printed none.
type Gap struct {
	Kind    snapshot.Kind
	Subject string
	snapshot.Probe
	// Essential is set if the rules may misread the host without it, so that the host counts as not examined.
	Essential bool
}

// basics are asked of every host in every look.
var basics = []snapshot.Kind{KindClock, KindIdentity, KindAddresses, KindListeners, KindProcesses, KindUnits}

// essential are the probes of what a host is set up to run, and of where its data lies.
var essential = append([]snapshot.Kind{
	KindTools, KindFile, KindPaths, KindScript, KindCertificate, KindMounts, KindMountUnits, KindEtcdData, KindEtcdObjects, KindEtcdOpenFiles,
}, basics...)

// details only add to a fault that other probes show, or serve a plan, which checks them itself.
// Any kind that is not listed here can hide a fault.
var details = []snapshot.Kind{
	KindOwner, KindRoute, KindFirewall, KindSwap, KindSysctlFiles, KindOOMKills, KindDenials, KindShims, KindBinaries,
	KindContainers, KindVersion, KindChanged, KindBalancers, KindAPIHealth, KindEtcdAccess, KindEtcdMetrics,
	KindRecords, KindCopies, KindSigning, KindInstallers, KindLeftovers, KindSizes, KindPods, KindUsers, KindEtcdHistory, KindEtcdEntries, KindEtcdBackup,
}

// questions are put to one of the cluster's programs.
var questions = []snapshot.Kind{
	KindEtcdctl, KindEtcdPeer, KindEtcdMetrics, KindAPIHealth, KindClusterInfo, KindContainers, KindImages, KindCRIPlugins, KindKubeadmVersion,
}

// MayHideFault reports whether the host cannot be called sound without the answer.
func (g Gap) MayHideFault() bool { return !slices.Contains(details, g.Kind) }

// IsRefusal reports whether a program was asked and said no, which a fault of that program explains.
func (g Gap) IsRefusal() bool {
	return g.Status == snapshot.Failed && !g.Truncated && slices.Contains(questions, g.Kind)
}

// Gaps returns what could not be found out on a host that gave a shell, in any way.
func (h *Host) Gaps() []Gap {
	var gaps []Gap
	keys := slices.Collect(maps.Keys(h.Found.Probes))
	for _, kind := range basics {
		keys = append(keys, string(kind))
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		name, subject, _ := strings.Cut(key, " ")
		g := Gap{Kind: snapshot.Kind(name), Subject: subject, Probe: h.Found.Probes[key]}
		if h.answered(g) {
			continue
		}
		g.Essential = slices.Contains(essential, g.Kind) && (g.Kind != KindUnits || subject == "")
		gaps = append(gaps, g)
	}
	for line := range text.Lines(h.Output(KindTools, "")) {
		broken := Gap{Kind: KindTools, Subject: line, Probe: snapshot.Probe{Status: snapshot.Failed}, Essential: true}
		if !strings.Contains(line, " ") && !slices.Contains(gaps, broken) {
			gaps = append(gaps, broken)
		}
	}
	return gaps
}

// answered judges by the facts where it can: a command may succeed and print nothing, or fail and have a stand-in.
func (h *Host) answered(g Gap) bool {
	succeeded := g.Status == snapshot.OK || g.Status == snapshot.Absent
	switch {
	case g.Kind == KindClock:
		_, known := h.ClockOffset()
		return known
	case g.Kind == KindAddresses:
		return h.Interfaces != nil
	case g.Kind == KindMachine:
		return h.Machine().Memory > 0
	case g.Kind == KindEtcdPeer && g.Subject == "members":
		return h.Etcd.Members != nil
	case g.Kind == KindEtcdPeer && g.Subject == "version":
		return succeeded || h.Etcd.Version != ""
	case g.Kind == KindEtcdctl && g.Subject == "cluster-health": // its failure is the finding, and KubeKey brings its own etcdctl
		return succeeded || g.Status == snapshot.Failed || g.Status == snapshot.NoTool
	case g.Kind == KindEtcdctl && g.Subject == "status":
		return h.Etcd.ToldStatus || h.etcdSaysHealthy()
	case g.Kind == KindFirewall:
		return succeeded || h.KnowsFirewall()
	case g.Kind == KindEtcdctl:
		return succeeded || h.etcdSaysHealthy()
	}
	return succeeded
}

// Blind returns the names of the essential probes that gave no answer.
func (h *Host) Blind() []string {
	var keys []string
	for _, g := range h.Gaps() {
		if g.Essential {
			keys = append(keys, snapshot.Key(g.Kind, g.Subject))
		}
	}
	return keys
}
