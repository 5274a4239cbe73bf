package facts

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"doctor/internal/component"
	"doctor/probes/snapshot"
)

// Member is the cluster's etcd on one host. Every host has one, installed or not.
type Member struct {
	Host *Host
	component.Component
	Program string // what the unit starts
	// SettingsFiles are the files that the configuration comes from, the one to edit last.
	SettingsFiles []string
	// Configured is what the next start would use. Settings is what the running
	// process uses, or the same when there is none.
	Configured, Settings component.Settings
	Variables            component.Settings // the whole environment, by variable name

	DataDir, WALDir string // on the host; empty when the settings name no usable one
	Data            Data
	State

	volumes component.Volumes
}

func readMember(h *Host) *Member {
	m := &Member{Host: h, Component: component.Component{Name: "etcd", Logs: h}, Variables: component.Settings{}, Configured: component.Settings{}}
	unit, pod := h.Unit(EtcdUnit), cmp.Or(h.Pod(EtcdManifest), h.Pod(ParkedManifest))
	if unit.Exists() || h.Exists(EtcdEnvFile) {
		m.readUnit(unit)
	}
	if pod != nil && (!m.Installed() || component.KindOf(h.Cluster.Etcd.Deployment).NeedsKubelet) {
		*m = Member{
			Host: h, Component: component.Component{Name: "etcd", Kind: component.StaticPod, Logs: h}, SettingsFiles: []string{pod.File},
			Variables: pod.Variables, Configured: etcdSettings(h, pod.Variables, pod.Flags), volumes: pod.Volumes,
		}
	}
	m.findProcess()
	m.findDirectories()
	m.Data = readData(m)
	m.State = readState(m)
	return m
}

func (m *Member) readUnit(unit component.Unit) {
	h := m.Host
	files := unit.EnvironmentFiles
	// A masked or missing unit names no file, and a Docker wrapper names its own.
	if h.Exists(EtcdEnvFile) && len(files) == 0 {
		files = []string{EtcdEnvFile}
	}
	variables := h.UnitVariables(unit, files)
	settings := etcdSettings(h, variables, component.ParseFlags(unit.File, component.Expand(unit.Args, variables)))
	if file := settings.Value("config-file"); file != "" {
		files = append(slices.Clone(files), file)
	}
	m.SettingsFiles = files
	if m.isPackaged(unit, settings) {
		return
	}
	m.Kind, m.Unit, m.Program, m.Variables, m.Configured = component.Service, unit, unit.Program, variables, settings
	if command := append(component.SplitWords(h.Output(KindScript, unit.Program)), unit.Args...); isDockerRun(command) {
		m.Kind, m.volumes = component.DockerService, dockerVolumes(command)
	}
}

// isPackaged reports whether the unit is the distribution's own etcd, still serving only its own host.
func (m *Member) isPackaged(unit component.Unit, settings component.Settings) bool {
	if !Within(unit.File, "/lib/systemd") && !Within(unit.File, "/usr/lib/systemd") || slices.Contains(unit.EnvironmentFiles, EtcdEnvFile) {
		return false
	}
	return !slices.ContainsFunc(ParseURLs(settings.Value("initial-advertise-peer-urls")), func(u URL) bool { return !IsLoopback(u.Host) })
}

func isDockerRun(command []string) bool {
	i := slices.IndexFunc(command, func(word string) bool { return path.Base(word) == "docker" })
	return i >= 0 && slices.Contains(command[i:], "run")
}

func dockerVolumes(command []string) component.Volumes {
	volumes := component.Volumes{}
	for i, word := range command[:len(command)-1] {
		if parts := strings.Split(command[i+1], ":"); (word == "-v" || word == "--volume") && len(parts) >= 2 {
			volumes[path.Clean(parts[1])] = parts[0]
		}
	}
	return volumes
}

// findProcess picks the member's process from among all that are named etcd.
func (m *Member) findProcess() {
	m.Settings = m.Configured
	if !m.Installed() {
		return
	}
	for _, p := range m.Host.Processes {
		// A wrapper script has its name too, but runs as a shell.
		if p.Program != "etcd" || len(p.Args) > 0 && strings.HasSuffix(p.Args[0], "sh") {
			continue
		}
		source, variables := fmt.Sprintf("/proc/%d", p.PID), component.Settings{}
		for _, assignment := range p.Env {
			variables.AddVariable(source+"/environ", assignment)
		}
		running := etcdSettings(m.Host, variables, component.ParseFlags(source+"/cmdline", p.Args))
		same := func(name string) bool {
			return running.Value(name) != "" && running.Value(name) == m.Configured.Value(name)
		}
		inUnit := m.Unit.Exists() && (p.PID == m.Unit.MainPID || p.Unit() == EtcdUnit)
		hidden := len(running) == 0 && m.Host.Found.SudoFailure != nil // only root can read an environment
		// A container outlives its settings file, and is then known only by the address that it serves.
		orphaned := len(m.Configured) == 0 && m.Unit.Active == "active" && slices.Contains(ParseURLs(running.Value("listen-peer-urls")), m.PeerURL())
		if inUnit || same("listen-peer-urls") || same("name") && same("data-dir") || (hidden || orphaned) && m.Kind.NeedsDocker {
			m.Process = p
			if !hidden && len(running) > 0 {
				m.Settings = m.withFileSources(running)
			}
			return
		}
	}
}

// withFileSources credits the files for whatever the process took from them, since those are what a person can edit.
func (m *Member) withFileSources(running component.Settings) component.Settings {
	for name, setting := range running {
		if configured := m.Configured[name]; configured.Value == setting.Value {
			running[name] = configured
		}
	}
	return running
}

func (m *Member) findDirectories() {
	switch dir := m.Settings.Value("data-dir"); {
	case dir != "":
		m.DataDir = m.onHost(dir)
	case m.Kind.OnHost && m.Settings.Value("name") != "":
		m.DataDir = m.onHost(m.Name() + ".etcd") // etcd's own default
	default:
		m.DataDir = m.Host.Cluster.Etcd.DataDir
	}
	if m.DataDir != "" {
		m.DataDir = path.Join("/", m.DataDir)
		m.WALDir = cmp.Or(m.onHost(m.Settings.Value("wal-dir")), path.Join(m.DataDir, "member", "wal"))
	}
}

// onHost turns a path in etcd's settings into one on the host.
func (m *Member) onHost(name string) string {
	if name == "" {
		return ""
	}
	if !path.IsAbs(name) {
		name = path.Join("/", m.Unit.WorkingDirectory, name)
	}
	name, _ = m.volumes.OnHost(path.Clean(name))
	return name
}

// Installed reports whether the host has a unit, an env file or a manifest for etcd.
func (m *Member) Installed() bool { return m.Kind != component.Kind{} }

// Parked reports whether a repair has stopped the member's static pod, and not started it again.
func (m *Member) Parked() bool { return slices.Contains(m.SettingsFiles, ParkedManifest) }

// NotInstalled reports whether it is known that the host has none of them.
func (m *Member) NotInstalled() bool {
	h := m.Host
	return !m.Installed() && h.Unit(EtcdUnit).Load != "" && h.Path(EtcdEnvFile).Exists == No && h.Path(EtcdManifest).Exists == No
}

// Startable reports whether something on the host is set up to run the member.
func (m *Member) Startable() bool {
	return m.Kind.NeedsKubelet || m.Unit.Exists() && len(m.Configured) > 0
}

// Name returns the member's name.
func (m *Member) Name() string { return cmp.Or(m.Settings.Value("name"), m.Host.EtcdName) }

// User returns whom the unit runs as, or "" for root.
func (m *Member) User() string {
	if !m.Kind.OnHost || m.Unit.User == "root" || m.Unit.User == "0" {
		return ""
	}
	return m.Unit.User
}

// ExpectsCluster reports whether a start without data would look for a cluster instead of founding one.
func (m *Member) ExpectsCluster() bool {
	return m.Configured.Value("initial-cluster-state") == "existing"
}

// Owns reports whether a socket is the member's. An etcd that was not among the
// processes is taken to be: one that crash-loops comes and goes between probes.
// So is any, while the settings that would tell them apart are unread.
func (m *Member) Owns(l Listener) bool {
	if l.Program != "etcd" || !m.Installed() {
		return l.Program == "etcd" && !m.NotInstalled()
	}
	unread := m.Process == nil && slices.ContainsFunc(m.SettingsFiles, func(file string) bool {
		return m.Host.Path(file).Exists != No && m.Host.Probe(KindFile, file).Status != snapshot.OK
	})
	return unread || m.Process != nil && m.Process.PID == l.PID || !slices.ContainsFunc(m.Host.Processes, func(p *component.Process) bool { return p.PID == l.PID })
}

// ToolPath returns where the installer puts etcdctl or etcdutl on the host.
func (m *Member) ToolPath(tool string) string {
	if m.Program != "" {
		return path.Join(path.Dir(m.Program), tool)
	}
	return path.Join(binDirs(m.Host.Cluster)[0], tool)
}

// ContainerToolPath returns the tool in the member's running container, which root can run from outside; or "".
func (m *Member) ContainerToolPath(tool string) string {
	// Any user can start a process that looks like the member, in a file system of their own making.
	if m.Process == nil || !m.Process.Ours || m.Kind.OnHost {
		return ""
	}
	return fmt.Sprintf("/proc/%d/root/usr/local/bin/%s", m.Process.PID, tool)
}

// InstallerChecksV2 reports whether the installer will ask this member through the v2 API.
func (m *Member) InstallerChecksV2() bool {
	return m.Host.Profile.Etcd.ChecksV2 && !m.Kind.NeedsKubelet
}

// LastWords returns the complaints of the run that failed, for a member that does not
// get as far as serving. A log from before the settings were last edited is
// no evidence against them, unless systemd is still retrying.
func (m *Member) LastWords() component.Lines {
	if !m.Down() {
		return nil
	}
	words := m.Log().Ended
	_, askedToStop := words.Find("received signal", "received terminated signal", "received interrupt signal")
	if _, timedOut := words.Find("operation timed out"); askedToStop && !timedOut {
		return nil
	}
	words = slices.DeleteFunc(slices.Clone(words), func(l component.Line) bool { return l.Has(`"level":"info"`, " I | ", " N | ") })
	if len(words) > 0 && m.Unit.Idle() {
		for _, file := range m.SettingsFiles {
			if m.Host.Path(file).Modified.After(words[len(words)-1].Time) {
				return nil
			}
		}
	}
	return words
}

// WaitedForQuorum reports whether systemd ended the last run for not reporting ready, which etcd does only with a quorum.
func (m *Member) WaitedForQuorum() bool {
	_, timedOut := m.LastWords().Find("operation timed out")
	return m.Unit.Result == "timeout" || timedOut
}
