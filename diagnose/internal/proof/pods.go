package proof

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/objects"
	"doctor/internal/facts/parts"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// longestBackOff is how long a kubelet may wait before it tries a pod again.
const longestBackOff = 6 * time.Minute

// podDown tells a static pod that is on its way from one that is stuck. over is set if what it last died of has passed.
func (ps *Proofs) podDown(p *Proof, over bool) *Proof {
	h, manifest := p.Host, p.Settings[0]
	_, refused := p.KubeletOnPod()
	last, ran := p.LastWords().Last(func(component.Line) bool { return true })
	_, failed := p.LastWords().Last(component.Line.IsFatal)
	since := h.Now().Sub(last.Time)
	switch {
	case h.Path(manifest).Exists == facts.No:
		return p.is(Fails, manifest, msgAbsent)
	case p.Pod != nil && p.Pod.Problem != nil:
		return p.is(Fails, manifest, text.Raw(p.Pod.Problem.Error()))
	case p.Pod != nil && p.Pod.Image == "":
		return p.is(Fails, manifest, msgNoPod)
	case p.Process != nil:
		return p.is(Starting, p.Name, msgJustStarted)
	case refused || !h.KubeletConfigured() && !ps.installing:
	case ran && since < 0 && !failed: // it started between the look for its process and the look at its log
		return p.is(Starting, p.Name, msgJustStarted)
	case ran && since < longestBackOff && (over || p.ChangedSince(last.Time, p.Inputs())):
		return p.is(Starting, p.Name, msgAwaitsRetry)
	case !failed && (ps.installing || ran && since < startUp || young(h.Process("kubelet")) || p.ChangedSince(h.Now().Add(-startUp), p.Settings[:1])):
		return p.is(Starting, p.Name, msgAwaitsKubelet)
	}
	p.is(Fails, p.Name, msgNotRunning)
	if ps.Objects != nil && ps.Objects.NodeOf(h) != nil {
		for _, pod := range list.Where(ps.Objects.Pods, func(pod objects.Pod) bool { return pod.Name == p.Name+"-"+ps.Objects.NodeOf(h).Name && pod.Unready() }) {
			p.saw("kubectl get pods", text.Raw(pod.String()))
		}
	}
	return p
}

func (ps *Proofs) apiServer(p *Proof) *Proof {
	h := p.Host
	answers, failedChecks := apiserver.Answers(h), apiserver.FailedChecks(h)
	dials := list.Map(facts.ParseURLs(h.EtcdClient().Endpoints...), func(url facts.URL) snapshot.Dial { return h.Dial(url.Address()) })
	reachesEtcd := slices.ContainsFunc(dials, func(dial snapshot.Dial) bool { return dial.Handshake == snapshot.Answered })
	cutOff := len(dials) > 0 && list.Every(dials, func(dial snapshot.Dial) bool { return dial.Result != "" && dial.Result != snapshot.Open })
	switch {
	case answers == facts.No && cutOff && ps.c.Leading() != nil:
		return p.is(Fails, rule.DialSource(dials[0]), traffic.DialWords(dials[0]))
	case answers == facts.Unknown && young(p.Process):
		return p.is(Starting, p.Name, msgJustStarted)
	case answers == facts.Unknown:
		p.State = Unknown
	case p.Process == nil || h.Path(p.Settings[0]).Exists == facts.No:
		line, _ := p.LastWords().Last(component.Line.IsFatal)
		_, wasCutOff := p.LastWords().Find("connection refused", "i/o timeout", "no route to host", "operation was canceled")
		return ps.podDown(p, line.Is(signature.EtcdAway) && reachesEtcd && (wasCutOff || ps.apiJustBack))
	case answers == facts.Yes && failedChecks == nil:
	// It has started, and a check of etcd that fails may be a busy moment.
	case young(p.Process) || ps.apiJustBack || reachesEtcd && ps.c.Leading() != nil && list.Every(failedChecks, signature.Phrases("[-]etcd|[-]shutdown").In):
		p.is(Starting, p.Name, msgNotReady)
	default:
		p.is(Fails, p.Name, msgNotReady)
	}
	for _, check := range failedChecks[:min(len(failedChecks), 2)] {
		p.saw("/"+apiserver.Readiness, text.Raw(check))
	}
	return p
}

func (ps *Proofs) controller(p *Proof) *Proof {
	h := p.Host
	switch status := h.Probe(facts.KindProcesses, parts.ControllerSubject).Status; {
	case status == "":
		p.State = Unasked
		return p
	case status != snapshot.OK || p.Listens() == facts.Unknown:
		p.State = Unknown
		return p
	case p.Process == nil || h.Path(p.Settings[0]).Exists == facts.No:
		line, _ := p.LastWords().Decisive()
		return ps.podDown(p, line.Is(signature.LeaseLost) || line.Is(signature.APIAway) && line.Time.Before(ps.apiStarted(h).Add(startUp)))
	}
	settling := young(p.Process) || ps.apiJustBack
	lease, late, lapsed := ps.lease(objects.SystemLeases, leaseName(p))
	// One that waits for its turn tries every few seconds, and says so only when it cannot.
	justNow := h.Now().Add(-6 * time.Second)
	complaints := list.Where(p.Complaints(), func(l component.Line) bool { return l.Is(signature.LeaseNotHeld) })
	complaint, complains := complaints.Since(justNow).Saying(signature.LeaseNotHeld)
	complains = complains && (len(complaints) > 1 || young(p.Process))
	standsBy := lease.Holder != h.Identity.Hostname
	switch {
	case p.Process.State == "T":
		return p.is(Fails, p.Name, msgSuspended)
	case p.Listens() == facts.No:
		return p.is(stuckUnless(ps.apiJustBack || settling && !failsAgain(p)), p.Name, msgNotListening)
	case complains && (standsBy || complaint.Time.After(lease.Renewed)) && (lapsed || !complaint.Is(signature.Slow)):
		return p.is(stuckUnless(settling), p.Name, msgCannotUseAPI)
	case ps.Objects == nil:
	case leaseName(p) != "" && lease.Renewed.IsZero() && settling, late:
		// A lease that has run out is taken over within seconds.
		return p.is(stuckUnless(settling || !lapsed || ps.pausesBeforeListing(p)), "lease "+leaseName(p), ps.renewed(lease))
	case standsBy && keepsTimingOut(p, complaints):
		return p.is(stuckUnless(settling), p.Name, msgCannotUseAPI)
	case (standsBy || young(p.Process)) && lacksItsLists(p):
		// If it is quiet, the fault may have passed during its pause.
		return p.is(stuckUnless(settling || !p.Complaints().Since(justNow).Say(signature.NotListed)), p.Name, msgCannotUseAPI)
	case standsBy && p.Name == "kube-scheduler" && leaseName(p) != "" && p.Process.Age < longestListPause && len(p.Log().Current) > 0 && !cameToItsLease(p):
		// It lists before it asks for its lease. Where packets are lost, it waits in silence for that.
		return p.is(Starting, p.Name, msgJustStarted)
	}
	return p
}

// keepsTimingOut tells a standby whose every try for its lease runs out of time from one that met a busy moment.
// Such a try and the pause after it take less than 10 s.
func keepsTimingOut(p *Proof, complaints component.Lines) bool {
	slow := list.Where(complaints, func(l component.Line) bool { return l.Is(signature.Slow) })
	return len(slow.Since(p.Host.Now().Add(-10*time.Second))) > 0 && (len(slow) >= 3 || young(p.Process))
}

func cameToItsLease(p *Proof) bool {
	return p.Log().Current.Say(signature.LeaseWanted + "|" + signature.LeaseNotHeld)
}

// lacksItsLists reports whether a controller has never come as far as its lease, because it cannot list the nodes or pods.
// While another holds the lease, or it uses none, nothing else shows that. Other lists may fail for ever and do no harm.
func lacksItsLists(p *Proof) bool {
	return p.Log().Current.Since(p.Host.Now().Add(-longestListPause)).Say(signature.CoreNotListed) && !cameToItsLease(p)
}

// longestListPause is how long a controller may wait before it asks for a list again, and then take to reach for its lease.
const longestListPause = time.Minute + 10*time.Second

// pausesBeforeListing reports whether a controller has yet to repeat a request that failed while the API server was away.
// The scheduler reaches for its lease only once it has every list.
func (ps *Proofs) pausesBeforeListing(p *Proof) bool {
	line, failed := p.Log().Current.Since(p.Host.Now().Add(-longestListPause)).Saying(signature.NotListed)
	return failed && line.Is(signature.APIAway) && line.Time.Before(ps.apiStarted(p.Host).Add(startUp))
}

// failsAgain reports whether a controller that has just started is the latest try of a crash loop: its last try failed by itself, and nothing has changed.
func failsAgain(p *Proof) bool {
	line, failed := slices.Concat(p.Log().Ended, p.Log().Current).Last(component.Line.IsFatal)
	looked := parts.Inspected(p.Host, p.Settings[0]).Regular
	return failed && looked && !line.Is(signature.APIAway) && !p.ChangedSince(line.Time.Add(-time.Second), p.Inputs())
}

// leaseName returns the lease in kube-system by which a controller's leader is chosen, or "" if it is known to use none, or a file may say so.
func leaseName(p *Proof) string {
	elects := p.Flags.IsOn("leader-elect") || p.Flags.Value("leader-elect")+p.Flags.Value("config") == ""
	if !elects || cmp.Or(p.Flags.Value("leader-elect-resource-namespace"), "kube-system") != "kube-system" ||
		!strings.HasSuffix(cmp.Or(p.Flags.Value("leader-elect-resource-lock"), "leases"), "leases") {
		return ""
	}
	return cmp.Or(p.Flags.Value("leader-elect-resource-name"), p.Name)
}

// APISettled returns from when on nobody on the host can still be missing an API server that was being started.
func (ps *Proofs) APISettled() time.Time { return ps.apiStarted(ps.Objects.Host).Add(startUp) }

// apiStarted returns when the host's API server last had to start anew, by itself or with an etcd.
func (ps *Proofs) apiStarted(h *facts.Host) time.Time {
	var started time.Time
	for _, process := range append(list.Map(ps.c.Members(), func(m *facts.Member) *component.Process { return m.Process }), h.Process(apiserver.Program)) {
		if process != nil && h.Now().Add(-process.Age).After(started) {
			started = h.Now().Add(-process.Age)
		}
	}
	return started
}

func stuckUnless(onItsWay bool) State {
	if onItsWay {
		return Starting
	}
	return Fails
}

// judgeBalancers fails whatever should serve an endpoint that is no API server's own, while an API server answers.
func (ps *Proofs) judgeBalancers() {
	if !ps.apiAnswers {
		return
	}
	judged := map[*facts.Host]bool{}
	for _, w := range reach.APIRoutes(ps.c) {
		h := w.Holder
		if h == nil || !h.Examined() || judged[h] || w.Server != nil || !w.Failed() || !w.From.KubeletConfigured() {
			continue
		}
		judged[h] = true
		for _, part := range list.Where(parts.Of(h), func(part *parts.Part) bool { return part.Role == parts.Balancer }) {
			ps.add(&Proof{Part: part, State: stuckUnless(ps.AwaitsBackEnd(w)), Seen: []rule.Evidence{{Host: w.From.Name, Source: rule.DialSource(w.Dial), Text: traffic.DialWords(w.Dial)}}})
		}
	}
}
