package remediate

import (
	"slices"
	"strings"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// unitState is a unit as a cleanup found it.
type unitState struct {
	Name    string `json:"name"`
	Running bool   `json:"running,omitempty"`
	Enabled bool   `json:"enabled,omitempty"`
}

// retireUnits stops units for good.
type retireUnits struct {
	Units []unitState `json:"units"`
	// Containers are those of Docker wrappers, which outlive their units. A unit makes its own anew.
	Containers []string `json:"containers,omitempty"`
	// Others are members that must be healthy, so that a working quorum outlasts the stop.
	Others []etcdctl `json:"others,omitempty"`
}

var _ = named[retireUnits]("retire-units")

func (a retireUnits) spec(host string) spec {
	s := spec{risk: Medium, undo: []action{reviveUnits{a.Units}}}
	var commands []string
	for _, unit := range a.Units {
		if unit.Enabled {
			commands = append(commands, shell.Format("systemctl -q disable -- %s", unit.Name))
		}
		commands = append(commands, shell.Format("systemctl stop -- %[1]s; systemctl reset-failed -- %[1]s 2>/dev/null || true", unit.Name))
		s.verify = append(s.verify, checks(host, shell.Format("systemctl show -p ActiveState -- %s | grep -qE '=(inactive|failed)'", unit.Name), text.Of("%s has stopped", "%s 已停止", unit.Name))...)
	}
	for _, name := range a.Containers {
		commands = append(commands, shell.Format("! systemctl -q is-active docker || docker rm -f -- %s >/dev/null 2>&1 || true", name))
	}
	for _, other := range a.Others {
		s.guards = append(s.guards, other.healthy()...)
	}
	s.command = shell.Script(commands...)
	return s
}

type reviveUnits struct {
	Units []unitState `json:"Units"`
}

var _ = named[reviveUnits]("revive-units")

func (a reviveUnits) spec(host string) spec {
	s := spec{risk: Medium}
	commands := []string{"systemctl daemon-reload"}
	for _, unit := range slices.Backward(a.Units) {
		if unit.Enabled {
			commands = append(commands, shell.Format("systemctl -q enable -- %s", unit.Name))
		}
		// A job that was cut short is its timer's to repeat.
		if unit.Running && unit.Name != "backup-etcd.service" && unit.Name != "k8s-certs-renew.service" {
			commands = append(commands, shell.Format("systemctl start --no-block -- %s", unit.Name))
			s.verify = append(s.verify, checks(host, shell.Format("systemctl show -p ActiveState -- %s | grep -q =activ", unit.Name), text.Of("systemd is starting %s", "systemd 正在启动 %s", unit.Name))...)
		}
	}
	s.command = shell.Script(commands...)
	return s
}

// removePods removes what a kubelet has made in one runtime. It needs no undo: the kubelet makes its pods again.
type removePods struct {
	Tool   string `json:"tool"`
	Socket string `json:"socket"`
}

var _ = named[removePods]("remove-pods")

func (a removePods) spec(host string) spec {
	ctr := shell.Format("ctr -a %s -n k8s.io", a.Socket)
	var command, left string
	switch a.Tool {
	case "docker":
		docker := shell.Format("docker -H unix://%s", a.Socket)
		left = "left=$(" + docker + " ps -aq --filter label=io.kubernetes.docker.type)"
		command = shell.Script(left, `[ -z "$left" ] || `+docker+" rm -f $left")
	case "ctr":
		left = "left=$(" + ctr + ` containers ls -q 'labels."io.kubernetes.pod.uid"')`
		command = shell.Script(left, "for id in $left; do "+ctr+" tasks rm -f $id || true; "+ctr+" containers rm $id; done")
	default:
		crictl := shell.Format("crictl --runtime-endpoint unix://%s --timeout 20s", a.Socket)
		// Only a kubelet gives a pod that annotation.
		list := func(filter string) string {
			return "pods=$(" + crictl + " pods -v" + filter + " 2>/dev/null)\n" +
				`left=$(printf '%s\n' "$pods" | awk '$1 == "ID:" { id = $2 } $1 == "kubernetes.io/config.source" { print id }')`
		}
		// A network plugin that cannot reach its API server fails the removal, after the pod's containers have stopped.
		left, command = list(" --state ready"), shell.Script(list(""), "for id in $left; do "+crictl+" rmp -f $id || "+ctr+" tasks rm -f $id || true; done")
		if strings.HasSuffix(a.Socket, "crio.sock") {
			// CRI-O takes the network down first, and stops nothing if that fails. From 1.34 a second try gets past it; before, the pod stays ready.
			running, remove := crictl+" ps -q --pod $id", crictl+" rmp -f $id"
			command = shell.Script(list(""), "for id in $left; do", "for container in $("+running+"); do "+crictl+" stop -t 0 $container || true; done", remove+" || "+remove+" || true", "done")
			left = shell.Script(list(""), "left=$(for id in $left; do "+running+" || exit; done)")
		}
	}
	return spec{risk: Medium, command: command, retry: true, verify: checks(host, shell.Script(left, `[ -z "$left" ]`), text.Of("no pod is running", "没有 Pod 在运行"))}
}

// unmountVolumes detaches the pods' volumes, never lazily and never by force. The kubelet mounts them again.
type unmountVolumes struct {
	KubeletDir string `json:"kubeletDir"`
}

var _ = named[unmountVolumes]("unmount-volumes")

// volumeMounts prints the mounts among the pods and plugins of the directory P. Where that is a bind
// mount, each volume is mounted below its source too, and would keep its mount point busy from there.
const volumeMounts = `function plain(name) { gsub(/\\040/, " ", name); return name == "/" ? "" : name }
{ disk[NR] = $3; root[NR] = plain($4); at[NR] = plain($5) }
index(ENVIRON["P"] "/", at[NR] "/") == 1 && length(at[NR]) >= length(at[own]) { own = NR }
END { dir = root[own] substr(ENVIRON["P"], length(at[own]) + 1)
for (i = 1; i <= NR; i++) if (disk[i] == disk[own] && index(dir "/", root[i] "/") == 1) { same = at[i] substr(dir, length(root[i]) + 1)
for (j = 1; j <= NR; j++) if ((index(at[j], same "/pods/") == 1 || index(at[j], same "/plugins/") == 1) && !seen[j]++) print at[j] } }`

func (a unmountVolumes) spec(host string) spec {
	list := shell.Format(`P=%s awk %s /proc/self/mountinfo`, a.KubeletDir, volumeMounts)
	return spec{
		risk: Medium,
		command: shell.Script(
			"volumes() { "+list+"; }",
			// An unmount inside a shared volume would spread to the user's own mount of the same disk.
			`volumes | while IFS= read -r point; do mount --make-rprivate "$point" || true; done`,
			`volumes | sort -r | while IFS= read -r point; do ! volumes | grep -qxF "$point" || timeout 60 umount "$point" || true; done`,
			`[ -z "$(volumes)" ]`),
		verify: checks(host, `[ -z "$(`+list+`)" ]`, text.Of("no pod volume is mounted", "没有仍在挂载的 Pod 卷")),
	}
}

// deleteLinks needs no undo: the network plugin and kube-proxy make their links when they start.
type deleteLinks struct {
	Links []string `json:"links"`
}

var _ = named[deleteLinks]("delete-links")

func (a deleteLinks) spec(host string) spec {
	each := "for link in " + shell.Join(a.Links...) + `; do ! ip link show dev "$link" >/dev/null 2>&1 || `
	return spec{
		risk: Medium, command: each + `ip link delete dev "$link"; done`,
		verify: checks(host, each+"false; done", text.Of("the links have gone", "这些网络接口已删除")),
	}
}

// trimHosts takes the installer's entries out of /etc/hosts, in place, since the file may be a bind mount.
type trimHosts struct {
	// Blocks are markers without their BEGIN and END. A line goes too if it has only Names.
	Blocks []string `json:"blocks,omitempty"`
	Names  []string `json:"names,omitempty"`
	Saved  string   `json:"saved"`
}

var _ = named[trimHosts]("trim-hosts")

// hostsFilter prints the installer's lines if want is 1, and the others if it is 0. A block with no end is not the installer's.
const hostsFilter = `function flush(ours) { if (ours == want) printf "%s", held; held = ""; block = "" }
{ line = $0; sub(/[ \t\r]+$/, "", line); marker = line }
sub(/ BEGIN$/, "", marker) && index(ENVIRON["B"], "|" marker "|") { flush(0); block = marker }
{ held = held $0 "\n" }
block != "" { if (line == block " END") flush(1); next }
{ sub(/#.*/, "", line); n = split(line, word); ours = n > 1; for (i = 2; i <= n; i++) if (!index(ENVIRON["N"], "|" word[i] "|")) ours = 0; flush(ours) }
END { flush(0) }`

// filter defines a shell function: lines WANT FILE.
func (a trimHosts) filter() string {
	return shell.Format(`lines() { B=%s N=%s awk -v want="$1" %s "$2"; }`, "|"+strings.Join(a.Blocks, "|")+"|", "|"+strings.Join(a.Names, "|")+"|", hostsFilter)
}

func (a trimHosts) spec(host string) spec {
	gone := checks(host, shell.Script(a.filter(), `[ -z "$(lines 1 /etc/hosts)" ]`), text.Of("/etc/hosts has none of the installer's entries", "/etc/hosts 中没有安装工具的条目"))
	return spec{
		risk: Low, settled: gone, verify: gone, undo: []action{restoreHosts(a)},
		command: shell.Script(a.filter(),
			shell.Format("[ -e %[1]s ] || { cp -pL /etc/hosts %[1]s.new; mv %[1]s.new %[1]s; }", a.Saved),
			// Writing over the old text needs no space, so a full disk cannot leave the file empty.
			shell.Format("lines 0 /etc/hosts >%[1]s.new; cat %[1]s.new 1<>/etc/hosts; truncate -r %[1]s.new /etc/hosts; rm %[1]s.new", a.Saved)),
	}
}

// restoreHosts keeps whatever has been edited since.
type restoreHosts trimHosts

var _ = named[restoreHosts]("restore-hosts")

func (a restoreHosts) spec(string) spec {
	return spec{risk: Low, command: shell.Script(trimHosts(a).filter(), shell.Format(`if [ -e %[1]s ] && [ -z "$(lines 1 /etc/hosts)" ]; then
if [ "$(lines 0 %[1]s)" = "$(cat /etc/hosts)" ]; then cat %[1]s 1<>/etc/hosts; else { echo; lines 1 %[1]s; } >>/etc/hosts; fi
rm %[1]s
fi`, a.Saved))}
}

// trimCron takes the lines that run a script out of root's crontab.
type trimCron struct {
	Script string `json:"script"`
	Saved  string `json:"saved"`
}

var _ = named[trimCron]("trim-crontab")

func (a trimCron) spec(host string) spec {
	gone := checks(host, shell.Format("! crontab -u root -l | grep -qF -e %s", a.Script), text.Of("root's crontab does not run %s", "root 的 crontab 不再运行 %s", a.Script))
	return spec{
		risk: Low, settled: gone, verify: gone, undo: []action{restoreCron(a)},
		command: shell.Script("umask 077", shell.Format("crontab -u root -l >%s", a.Saved), shell.Format("grep -vF -e %s %s | crontab -u root -", a.Script, a.Saved)),
	}
}

type restoreCron trimCron

var _ = named[restoreCron]("restore-crontab")

func (a restoreCron) spec(string) spec {
	return spec{risk: Low, command: shell.Format(`now=$(crontab -u root -l 2>/dev/null || true)
if [ -s %[2]s ] && ! printf '%%s' "$now" | grep -qF -e %[1]s; then { [ -z "$now" ] || printf '%%s\n' "$now"; grep -F -e %[1]s %[2]s; } | crontab -u root -; fi`, a.Script, a.Saved)}
}
