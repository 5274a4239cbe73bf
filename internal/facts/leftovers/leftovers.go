// Package leftovers reads what an install has left on the hosts and on the bastion.
package leftovers

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/installer"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// Probes that a cleanup needs.
const (
	KindLeftovers snapshot.Kind = "leftovers"
	KindSizes     snapshot.Kind = "sizes"
	KindPods      snapshot.Kind = "pods"
	KindUsers     snapshot.Kind = "users"
	// CleanupSubject is the subject under which the SideUnits are read.
	CleanupSubject = "cleanup"
)

// Where installers and kubeadm leave their state.
const (
	UnitDir        = "/etc/systemd/system"
	KubernetesDir  = "/etc/kubernetes"
	KubeletDir     = "/var/lib/kubelet"
	CNIConfigDir   = "/etc/cni/net.d"
	CNIStateDir    = "/var/lib/cni"
	RootKubeconfig = "/root/.kube/config"
	EventsEnvFile  = "/etc/etcd-events.env"
	EventsDataDir  = "/var/lib/etcd-events"
)

// The units that installers set up beside etcd's own and beside the kubelet's. A timer comes before the service that it starts.
var (
	EtcdSideUnits = []string{facts.BackupTimer, facts.BackupService, "etcd-events.service"}
	NodeSideUnits = []string{"k8s-certs-renew.timer", "k8s-certs-renew.service"}
	SideUnits     = slices.Concat(EtcdSideUnits, NodeSideUnits)
)

// NodeState is what kubeadm, the kubelet and the network plugins keep, apart from CNI's own directories.
var NodeState = []string{KubernetesDir, KubeletDir, "/etc/kubekey/haproxy", "/etc/calico/certs", "/var/lib/calico", "/var/lib/dockershim", "/var/lib/cri-dockerd/sandbox"}

// EtcdCertDirs returns the directories that hold etcd's certificates and nothing else.
func EtcdCertDirs(c *inventory.Cluster) []string {
	dirs := []string{"/etc/ssl/etcd"}
	if own := path.Clean(c.Etcd.CertDir); path.IsAbs(own) && strings.Contains(own, "etcd") && !facts.Within(own, dirs[0]) && !facts.Within(own, KubernetesDir) && !facts.Within(c.Etcd.DataDir, own) {
		dirs = append(dirs, own)
	}
	return dirs
}

// Paths are all that a cleanup asks about, besides the files in CNIConfigDir.
func Paths(c *inventory.Cluster) []string {
	paths := slices.Concat(NodeState, EtcdCertDirs(c), facts.OtherDistributions, []string{CNIStateDir, RootKubeconfig, facts.EtcdEnvFile, EventsEnvFile, EventsDataDir})
	for _, unit := range append([]string{facts.EtcdUnit, "kubelet.service"}, SideUnits...) {
		paths = append(paths, path.Join(UnitDir, unit), path.Join(UnitDir, unit+".d"))
	}
	if installer.Of(c).TrustsUnits {
		paths = append(paths, KubeletProgram)
	}
	return paths
}

// KubeletProgram is where an installer that trusts units puts the kubelet. It writes the unit only along with it.
const KubeletProgram = "/usr/local/bin/kubelet"

// Leftover is a file, or a directory with something in it.
type Leftover struct {
	Name, Real string // Real has all links followed
	IsDir      bool
}

// Kubeconfig is whom a kubeconfig trusts and talks to.
type Kubeconfig struct {
	CA     string    // a checksum; empty if the file embeds no CA
	Server facts.URL // zero unless the file names exactly one
}

// PodRuntime is a container runtime that answered, and the tool that it answered to.
type PodRuntime struct {
	Tool, Socket  string
	Pods, Running int
}

// PodUnit stands for the unit of any process in a kubelet's pod.
const PodUnit = "kubepods"

// User is a program that uses a file among the leftovers. Without a PID, it is a unit that would start an etcd.
type User struct {
	PID                 int
	Program, Unit, File string
}

// Leftovers is what a cleanup could take off a host.
type Leftovers struct {
	Known bool
	Paths []Leftover
	// KubeletMounts are the mount points below the kubelet's directory.
	KubeletMounts []string
	// Links are the network interfaces, less the bridges that another container engine has configured.
	Links       []string
	CronScripts []string // KubeKey's backup scripts that root's crontab runs
	Node, Root  Kubeconfig
	Runtimes    []PodRuntime
	Users       []User
	Units       map[string]component.Unit // the SideUnits
	Bytes       map[string]int64          // by path, where it could be measured
}

// Needed are the probes without which no host is cleaned.
var Needed = []snapshot.Kind{KindLeftovers, KindPods, facts.KindMounts, facts.KindUnits, facts.KindProcesses}

// Of reads the probes of a cleanup.
func Of(h *facts.Host) Leftovers {
	left := parseLeftovers(h.Output(KindLeftovers, ""))
	left.Known = h.Privileged() && list.Every(Needed, h.Knows) &&
		h.Probe(facts.KindUnits, CleanupSubject).Status == snapshot.OK && h.Path(facts.HostsFile).Exists != facts.Unknown
	left.Units = component.ParseUnits(h.Output(facts.KindUnits, CleanupSubject))
	for line := range text.Lines(h.Output(KindPods, "")) {
		if fields := strings.Fields(line); len(fields) == 4 {
			pods, _ := strconv.Atoi(fields[2])
			running, _ := strconv.Atoi(fields[3])
			left.Runtimes = append(left.Runtimes, PodRuntime{Tool: fields[0], Socket: fields[1], Pods: pods, Running: running})
		}
	}
	for line := range text.Lines(h.Output(KindUsers, "")) {
		if fields := strings.SplitN(line, "\t", 4); len(fields) == 4 {
			pid, _ := strconv.Atoi(strings.TrimPrefix(fields[0], "PID "))
			left.Users = append(left.Users, User{PID: pid, Program: fields[1], Unit: fields[2], File: fields[3]})
		}
	}
	for line := range text.Lines(h.Output(KindSizes, "")) {
		number, name, _ := strings.Cut(line, "\t")
		if kib, err := strconv.ParseInt(number, 10, 64); err == nil {
			left.Bytes[name] = kib << 10
		}
	}
	return left
}

func parseLeftovers(output string) Leftovers {
	left := Leftovers{Bytes: map[string]int64{}}
	var taken []string
	for line := range text.Lines(output) {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "file", "directory":
			left.Paths = append(left.Paths, Leftover{Name: value, Real: value, IsDir: key == "directory"})
		case "real":
			if len(left.Paths) > 0 {
				left.Paths[len(left.Paths)-1].Real = value
			}
		case "mount":
			left.KubeletMounts = append(left.KubeletMounts, facts.MountEscapes.Replace(value))
		case "taken":
			taken = append(taken, value)
		case "link":
			left.Links = append(left.Links, value)
		case "cron":
			left.CronScripts = append(left.CronScripts, value)
		case "kubeconfig":
			left.readKubeconfig(strings.Fields(value))
		}
	}
	left.Links = slices.DeleteFunc(left.Links, func(link string) bool { return slices.Contains(taken, link) })
	return left
}

// readKubeconfig takes a file's name, its CA's checksum and its servers.
func (l *Leftovers) readKubeconfig(fields []string) {
	if len(fields) != 3 {
		return
	}
	var config Kubeconfig
	if fields[1] != strings.ReplaceAll(facts.EmptyChecksum, " ", "-") {
		config.CA = fields[1]
	}
	if urls := facts.ParseURLs(fields[2]); len(urls) == 1 {
		config.Server = urls[0]
	}
	if fields[0] == RootKubeconfig {
		l.Root = config
	} else {
		l.Node = cmp.Or(l.Node, config)
	}
}

// Path returns the leftover of that name, if it is there.
func (l Leftovers) Path(name string) (Leftover, bool) {
	if i := slices.IndexFunc(l.Paths, func(p Leftover) bool { return p.Name == name }); i >= 0 {
		return l.Paths[i], true
	}
	return Leftover{}, false
}

// Has reports whether the path is there.
func (l Leftovers) Has(name string) bool {
	_, found := l.Path(name)
	return found
}
