// Package containers holds the rules for the container runtime, its images, the kubelet and its network plugin.
package containers

import (
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/proof"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/probes/snapshot"
)

// eachRuntime is the check of a cause that lies in one runtime on one host.
func eachRuntime(check func(*facts.Cluster, *rule.Notes, *node.Runtime)) func(*facts.Cluster, *rule.Notes) {
	return func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			for _, r := range node.Of(h).Runtimes {
				check(c, ns, r)
			}
		}
	}
}

// noteRuntime notes a fault that makes the runtime useless, which is a warning until it is needed.
func noteRuntime(ns *rule.Notes, c *facts.Cluster, r *node.Runtime) *rule.Note {
	h := r.Node.Host
	var effects []cause.Effect
	if r.ForKubelet {
		effects = append(effects, cause.ContainerRuntime)
	}
	if r.ForEtcd && h.Etcd.Process == nil {
		effects = append(effects, cause.EtcdMember)
	}
	n := ns.On(h).WarningIf(!proof.RuntimeNeeded(c, r)).Breaking(effects...)
	if r.ForKubelet {
		n.StoppingPods(h)
	}
	return n
}

// runtimeExplained reports whether another rule has found why the host's runtime fails.
func runtimeExplained(ns *rule.Notes, h *facts.Host) bool {
	return slices.ContainsFunc(ns.ByHost[h.Name], func(n *rule.Note) bool { return n.Has(cause.RuntimeBadConfig) || n.Has(cause.RuntimeCRIDisabled) })
}

// quoteRefusal quotes how the runtime turned crictl or the kubelet away.
func quoteRefusal(n *rule.Note, r *node.Runtime) *rule.Note {
	h, k := r.Node.Host, r.Node.Kubelet
	if _, said := k.LastWords().Saying(signature.UnknownService); said {
		return n.Logged(h, k.Log.Source, k.LastWords(), signature.UnknownService)
	}
	if answer := r.CRI(); answer.Status == snapshot.Failed {
		n.Quote(h, "crictl ps", answer.Output[strings.LastIndexByte(answer.Output, '\n')+1:])
	}
	return n
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.RuntimeCRIDisabled,
	Breaks: []cause.Effect{cause.ContainerRuntime},
	Check: eachRuntime(func(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		if r.Name != node.Containerd {
			return
		}
		h := r.Node.Host
		entry, name := r.Config.DisablesCRI()
		listed, _ := r.CRIPlugin()
		switch {
		case name == "" && listed == facts.No:
			n := quoteRefusal(noteRuntime(ns, c, r).Likely(), r).Saw(h, "ctr plugins ls", msgNoCRIPlugin)
			if !r.Config.Imports() {
				n.Repair(propose.EnableCRI{Host: h.Name}).Explain(msgNotRestarted)
			}
		case name == "":
		case r.CRI().Status == snapshot.OK || listed == facts.Yes:
			ns.On(h).Warning().Setting(h, entry.Setting()).Explain(msgUntilRestart)
		case r.Daemons[0].Unit.Exists() || r.Runs():
			quoteRefusal(noteRuntime(ns, c, r).Repair(propose.EnableCRI{Host: h.Name}).Setting(h, entry.Setting()), r)
		}
	}),
})

var _ = rule.Register(rule.Rule{
	Cause:  cause.RuntimeBadConfig,
	Breaks: []cause.Effect{cause.ContainerRuntime},
	Check: eachRuntime(func(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		h := r.Node.Host
		if _, failure := r.CRIPlugin(); failure != "" && r.Name == node.Containerd {
			quoteRefusal(noteRuntime(ns, c, r).Quote(h, "ctr plugins ls -d", failure), r)
			return
		}
		_, disabled := r.Config.DisablesCRI()
		for _, d := range r.Daemons {
			line, said := d.LastWords().Blaming(cause.RuntimeBadConfig)
			fixed := d.Unit.Idle() && r.PullSettingsChanged().After(line.Time)
			if said && !fixed && (disabled == "" || !line.Has("invalid disabled plugin URI")) {
				noteRuntime(ns, c, r).Quote(h, d.Log().Source, line.Gist()).Quote(h, d.Unit.Name, d.Unit.State())
			}
		}
	}),
})

var _ = rule.Register(rule.Rule{
	Cause:   cause.RuntimeDown,
	Breaks:  []cause.Effect{cause.ContainerRuntime},
	Follows: []rule.Need{rule.OnSameHost(cause.RuntimeLibraryMismatch), rule.OnSameHost(cause.HostDiskFull)},
	After:   []*cause.Cause{cause.RuntimeBadConfig, cause.RuntimeCRIDisabled},
	Check: eachRuntime(func(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
		h := r.Node.Host
		if !h.Knows(facts.KindUnits) || !h.Knows(facts.KindProcesses) || !h.Prepared() || runtimeExplained(ns, h) {
			return
		}
		if r.Runs() {
			checkRuntimeSocket(c, ns, r)
		}
		for _, d := range list.Where(r.Daemons, func(d component.Component) bool { return !d.Runs() }) {
			noteDaemonDown(c, ns, r, d)
		}
	}),
})

func noteDaemonDown(c *facts.Cluster, ns *rule.Notes, r *node.Runtime, d component.Component) {
	h, words := r.Node.Host, d.LastWords()
	// cri-dockerd waits for Docker, and its socket starts it on demand.
	secondary := d.Name != r.Daemons[0].Name
	fixed := len(words) > 0 && r.PullSettingsChanged().After(words[len(words)-1].Time)
	switch {
	case secondary && (!r.Daemons[0].Runs() || d.Unit.Active == "inactive" && h.Exists("/run/cri-dockerd.sock") && !r.Node.Kubelet.Log.Failed()):
	case d.Unit.Load == "" || d.Unit.Dormant() && !d.Unit.Masked() && !h.KubeletInUse() && !proof.RuntimeNeeded(c, r):
	case !d.Unit.Exists():
		if proof.RuntimeNeeded(c, r) {
			noteRuntime(ns, c, r).As(runtimeAbsent).Saw(h, d.Name, msgNoService).Quote(h, "CRI socket", r.CRISocket)
		}
	case d.Unit.Masked():
		noteRuntime(ns, c, r).Quote(h, d.Unit.Name, d.Unit.State()).
			Advise(msgMasked.With(d.Unit.Name))
	case d.Unit.Idle() && (d.Unit.Active == "inactive" || words == nil || fixed || killed(words)):
		noteRuntime(ns, c, r).Repair(propose.StartService{Host: h.Name, Unit: d.Unit.Name}).Quote(h, d.Unit.Name, d.Unit.State())
	case words == nil:
		ns.CouldNotTell(h, msgStillStarting.With(d.Name))
	default:
		noteRuntime(ns, c, r).As(runtimeExits).Quote(h, d.Unit.Name, d.Unit.State())
	}
}

func killed(run component.Lines) bool {
	_, was := run.Find("code=killed, status=9", "code=killed, status=15")
	return was
}

// checkRuntimeSocket finds a runtime that runs and does not serve. A busy host is slow too, so a late answer alone is not enough.
func checkRuntimeSocket(c *facts.Cluster, ns *rule.Notes, r *node.Runtime) {
	h, k := r.Node.Host, r.Node.Kubelet
	for _, d := range r.Daemons {
		if d.Process != nil && d.Process.State == "T" {
			noteRuntime(ns, c, r).As(runtimeStuck).Saw(h, "/proc", msgSuspended.With(d.Name, d.Process.PID))
			return
		}
	}
	complaint, complains := slices.Concat(k.LastWords(), k.Lately(5*time.Minute)).Saying(signature.RuntimeSilent)
	switch {
	case r.CRI().Status == snapshot.Absent && proof.RuntimeNeeded(c, r), r.Name != node.Docker && r.Listing().Status == snapshot.Absent && proof.RuntimeNeeded(c, r):
		noteRuntime(ns, c, r).As(runtimeElsewhere).Saw(h, r.CRISocket, msgAbsent).Setting(h, k.Option("container-runtime-endpoint", "containerRuntimeEndpoint"))
	case r.Silent() && complains:
		noteRuntime(ns, c, r).Likely().As(runtimeStuck).Saw(h, r.Socket, msgNoAnswer).Quote(h, k.Log.Source, complaint.Gist())
	case r.Silent() && r.Listing().Status != snapshot.TimedOut:
		ns.CouldNotTell(h, msgLateAnswer.With(r.Name))
	}
}
