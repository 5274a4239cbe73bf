// Package parts lists the components that a host is set up to run, all in one shape: what each reads, what it
// last said, and what those words name. So a failure of any can be traced without a rule of its own.
package parts

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/node"
	"doctor/internal/list"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// Role is what a part is for. Each needs only roles before it.
type Role int

// The roles.
const (
	Runtime Role = iota
	Kubelet
	Etcd
	APIServer
	Controller
	Balancer
)

// Controllers are the static pods that work through the API server.
var Controllers = []string{"kube-controller-manager", "kube-scheduler"}

// ControllerSubject sets the probe of the Controllers' processes apart, so that a snapshot without it tells nothing of them.
const ControllerSubject = "controllers"

// BalancerPods are the static pods that installers put before the API servers.
var BalancerPods = []string{"haproxy", "nginx-proxy", "kube-vip"}

// Part is one component on one host.
type Part struct {
	component.Component
	Host *facts.Host
	Role Role
	// Up is set if it runs, and is not just between two exits.
	Up bool
	// Flags are what its next start would get. Pod is nil unless it is a static pod whose manifest was read.
	Flags component.Settings
	Pod   *component.Pod
	// Settings are the files that a person edits to change it. Written are those that it writes itself, and reads when it starts.
	Settings, Written []string
	// Runtime is set for a runtime's daemon.
	Runtime *node.Runtime

	log       component.Log
	lastWords component.Lines
}

// Log returns its log.
func (p *Part) Log() component.Log { return p.log }

// LastWords returns the log of its last run, if that failed and it is not up.
func (p *Part) LastWords() component.Lines { return p.lastWords }

// Manifest returns where the manifest of a static pod belongs.
func Manifest(pod string) string { return "/etc/kubernetes/manifests/" + pod + ".yaml" }

// ProcessName returns as much of a program's name as the kernel keeps.
func ProcessName(program string) string { return program[:min(len(program), 15)] }

// Of returns the host's parts, by role.
func Of(h *facts.Host) []*Part { return facts.Cached(h, read) }

func read(h *facts.Host) []*Part {
	var all []*Part
	for _, r := range node.Of(h).Runtimes {
		for _, d := range r.Daemons {
			all = append(all, daemon(r, d))
		}
	}
	if h.IsNode() && h.KubeletConfigured() {
		all = append(all, kubelet(node.Of(h).Kubelet))
	}
	if m := h.Etcd; m.Installed() {
		p := service(h, Etcd, m.Component)
		p.Up, p.lastWords, p.Flags, p.Settings = !m.Down(), m.LastWords(), m.Configured, list.AppendNew(p.Settings, m.SettingsFiles...)
		if m.Kind.NeedsKubelet {
			p.Pod = h.Pod(m.SettingsFiles[0])
		}
		if m.DataDir != "" && m.Data.HasWAL == facts.Yes {
			p.Written = []string{path.Join(m.DataDir, "member/snap/db")}
		}
		all = append(all, p)
	}
	if hasControlPlane(h) {
		all = append(all, staticPod(h, APIServer, apiserver.Program, h.Processes))
		running := component.ParseProcesses(h.Output(facts.KindProcesses, ControllerSubject), h.Identity.Uptime)
		for _, name := range Controllers {
			all = append(all, staticPod(h, Controller, name, running))
		}
	}
	return append(all, balancers(h)...)
}

// hasControlPlane reports whether kubeadm has written the host's control plane, whatever is left of it.
func hasControlPlane(h *facts.Host) bool {
	written := func(pod string) bool { return h.Exists(Manifest(pod)) }
	return h.Has(inventory.RoleControlPlane) && (written(apiserver.Program) || slices.ContainsFunc(Controllers, written) || h.Joined())
}

func service(h *facts.Host, role Role, c component.Component) *Part {
	u := c.Unit
	return &Part{
		Component: c, Host: h, Role: role, Up: c.Runs(), log: c.Log(), lastWords: c.LastWords(),
		Flags:    component.ParseFlags(u.Name, component.Expand(u.Args, h.UnitVariables(u, u.EnvironmentFiles))),
		Settings: list.Where(slices.Concat([]string{u.File}, u.DropIns, u.EnvironmentFiles), path.IsAbs),
	}
}

func daemon(r *node.Runtime, d component.Component) *Part {
	p := service(r.Node.Host, Runtime, d)
	if p.Runtime = r; d.Name == r.Daemons[0].Name {
		p.Settings, p.Written = append(p.Settings, r.SettingsFiles()...), r.Databases()
	}
	return p
}

func kubelet(k *node.Kubelet) *Part {
	h := k.Host
	p := service(h, Kubelet, component.Component{Name: "kubelet", Kind: component.Service, Unit: k.Unit, Process: h.Process("kubelet"), Logs: h})
	p.Up, p.Flags, p.log, p.lastWords, p.Written = k.Up(), k.Flags, k.Log, k.LastWords(), append(k.Checkpoints(), facts.KubeletClientCert)
	p.Settings = append(p.Settings, k.ConfigFile, cmp.Or(k.Flags.Value("kubeconfig"), facts.KubeletKubeconfig))
	return p
}

func staticPod(h *facts.Host, role Role, name string, running []*component.Process) *Part {
	p := &Part{Component: component.Component{Name: name, Kind: component.StaticPod, Logs: h}, Host: h, Role: role, Pod: h.Pod(Manifest(name)), Settings: []string{Manifest(name)}}
	// That of a cluster which runs inside this one's pods has a cgroup below such a pod's, and so a longer one.
	for _, process := range running {
		// The kernel gives Calico's kube-controllers the controller manager's name.
		same := process.Program == ProcessName(name) && (len(process.Args) == 0 || path.Base(process.Args[0]) == name)
		if same && (p.Process == nil || len(process.Cgroup) < len(p.Process.Cgroup)) {
			p.Process = process
		}
	}
	if p.Up, p.log = p.Process != nil, p.Component.Log(); !p.Up {
		p.lastWords = p.log.Ended
	}
	if p.Pod != nil {
		p.Flags = p.Pod.Flags
		if kubeconfig := p.OnHost(p.Flags.Value("kubeconfig")); kubeconfig != "" {
			p.Settings = append(p.Settings, kubeconfig)
		}
	}
	return p
}

// balancers are known only once an endpoint has failed.
func balancers(h *facts.Host) []*Part {
	var all []*Part
	for _, u := range apiserver.Balancers(h) {
		name := strings.TrimSuffix(u.Name, ".service")
		p := service(h, Balancer, component.Component{Name: name, Kind: component.Service, Unit: u, Logs: h})
		p.Settings = append(p.Settings, list.Where(strings.Split(h.Output(facts.KindBalancers, ""), "\n"), func(file string) bool { return facts.Within(file, "/etc/"+name) })...)
		all = append(all, p)
	}
	for _, name := range BalancerPods {
		if h.Probe(facts.KindPodLog, name).Status == snapshot.OK {
			all = append(all, staticPod(h, Balancer, name, nil))
		}
	}
	return all
}

// OnHost returns where a path that the part uses lies on the host.
func (p *Part) OnHost(name string) string {
	if p.Pod != nil && name != "" {
		name, _ = p.Pod.Volumes.OnHost(name)
	}
	return name
}

// Listens reports whether a controller holds its port: the one in its flags, the usual one, or that of old releases.
func (p *Part) Listens() facts.Answer {
	usual := map[string][]int{Controllers[0]: {facts.ControllerManagerPort, 10252}, Controllers[1]: {facts.SchedulerPort, 10251}}[p.Name]
	if port, err := strconv.Atoi(p.Flags.Value("secure-port")); err == nil {
		usual[0] = port
	}
	if usual[0] == 0 || p.Host.Listens("*", usual[1]) == facts.Yes {
		return facts.Yes
	}
	return p.Host.Listens("*", usual[0])
}
