package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/list"
)

// stopped returns the components that are set up on the host and have no process that lasts, told without the proofs.
func stopped(h *facts.Host) (names []string) {
	lasts := func(program string) bool { return rule.Survives(h, program) && h.Process(program).State != "T" }
	if !h.Privileged() {
		return nil
	}
	for _, r := range node.Of(h).Runtimes {
		if d := r.Daemons[0]; !d.Runs() && (h.KubeletConfigured() || r.ForEtcd || d.Log().Failed()) {
			names = append(names, d.Name)
		}
	}
	if h.KubeletConfigured() && node.Of(h).Kubelet.Down() {
		names = append(names, "kubelet")
	}
	if m := h.Etcd; m.Startable() && m.Down() && rule.HasBeenStarted(m) {
		names = append(names, "etcd")
	}
	if h.Exists(facts.APIServerManifest) && !lasts("kube-apiserver") && h.Listens("*", h.APIServerPort()) != facts.Yes {
		names = append(names, "kube-apiserver")
	}
	return names
}

// blamed returns the component that a dedicated rule's note stops: of those that are stopped, the first that it can.
func blamed(n *rule.Note, stopped []string) string {
	effects := map[string]cause.Effect{"containerd": cause.ContainerRuntime, "dockerd": cause.ContainerRuntime, "kubelet": cause.KubeletRuns, "etcd": cause.EtcdMember}
	if i := slices.IndexFunc(stopped, func(name string) bool { return effects[name] != nil && n.Has(effects[name]) }); i >= 0 {
		return stopped[i]
	}
	return stopped[0]
}

func logLines(evidence []rule.Evidence) []string {
	logged := list.Where(evidence, func(e rule.Evidence) bool {
		return strings.HasPrefix(e.Source, "journalctl") || strings.HasPrefix(e.Source, "/var/log/pods") || strings.HasPrefix(e.Source, "docker logs")
	})
	return list.Map(logged, func(e rule.Evidence) string { return e.Text.EN })
}

// The dedicated rules are the judge: of the host, of the component, and of the line, where they quote one.
func TestFailuresAreFoundWithoutTheirRules(t *testing.T) {
	general := list.Where(rule.Catalogue, func(r *rule.Rule) bool { return r.Last })
	dedicated := list.Where(rule.Catalogue, func(r *rule.Rule) bool { return !r.Last })
	failures, right := 0, 0
	for name := range recordings(t) {
		c := facts.Read(recording(t, name))
		down := list.Where(c.Hosts, func(h *facts.Host) bool { return len(stopped(h)) > 0 })
		roots := list.Where(rule.Run(c, dedicated).All, func(n *rule.Note) bool { return n.Severity == rule.Error && len(n.Parents) == 0 })
		if len(down) == 0 || len(roots) == 0 {
			continue
		}
		failures++
		report := diagnose(c, general)
		if len(report.Findings) == 0 || report.Findings[0].Severity != Error {
			t.Errorf("%s: %s is stopped on %s, and there is no error", name, stopped(down[0]), down[0].Name)
			continue
		}
		first := report.Findings[0]
		if slices.ContainsFunc(roots, func(n *rule.Note) bool {
			return slices.ContainsFunc(down, func(h *facts.Host) bool {
				lines := logLines(n.Evidence)
				return slices.Contains(n.Hosts, h.Name) && slices.Contains(first.Hosts, h.Name) && strings.HasPrefix(first.Title.EN, blamed(n, stopped(h))+" ") &&
					(lines == nil || slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(fmt.Sprint(first.Evidence), line) }))
			})
		}) {
			right++
		} else {
			t.Logf("%s: %s on %v, with %.200q", name, first.Title, first.Hosts, logLines(list.Map(first.Evidence, func(e Evidence) rule.Evidence { return rule.Evidence(e) })))
		}
	}
	if t.Logf("%d of %d name the component and the host, and quote the line", right, failures); failures == 0 || right*10 < failures*8 {
		t.Fail()
	}
}
