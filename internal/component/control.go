package component

import "doctor/internal/shell"

// Control makes the shell commands that stop and start a component. Each may be run again.
type Control struct {
	Kind Kind
	// Program names its process, its unit and its pod's container. Container is its name in Docker.
	Program, Container string
	// Argument tells a pod's process from others of that name. Its Manifest waits in Parked while it is stopped.
	Argument, Manifest, Parked string
}

// Stop returns the command that stops it, so that nothing starts it again.
func (c Control) Stop() string {
	stop := shell.Format("systemctl stop %s", c.Program)
	switch {
	case c.Kind.NeedsKubelet:
		return c.stopPod()
	case c.Kind.NeedsDocker: // Docker restarts the container by itself, even after the wrapper has gone
		return shell.Script(stop, shell.Format("docker stop %s >/dev/null 2>&1 || true", c.Container))
	}
	return stop
}

// Start returns the command that starts it, and does not wait until it serves.
func (c Control) Start() string {
	if c.Kind.NeedsKubelet {
		return c.startPod()
	}
	return shell.Format("systemctl reset-failed %[1]s 2>/dev/null || true\nsystemctl start --no-block %[1]s", c.Program)
}

// Moving a static pod's manifest is only a request, which the kubelet can leave unanswered:
//   - While its API server hangs for want of etcd, each try at the mirror pod holds up its main loop for half a minute.
//   - If it has reached no API server since it started, it ends no pod, and starts no other of the same name.
//
// A new kubelet goes by the manifests as they are. It is restarted only when the old one has had its time,
// since it may not come back if its files have gone bad meanwhile.

// staticPods lists what the kubelet keeps until a pod has wholly ended, under any runtime. Only a static pod's UID has no dash.
const staticPods = "pods() { ls -d /var/lib/kubelet/pods/*/containers/%s 2>/dev/null | grep -v -e -; }"

// within defines a shell function: `within SECONDS COMMAND...` fails unless the command passes in that time.
const within = `within() { end=$(($(date +%s) + $1)); shift; until "$@" >/dev/null; do [ "$(date +%s)" -lt $end ] || return 1; sleep 0.5; done; }`

// processes defines a shell function that prints the IDs of the program's processes that have the argument, and fails if there is none.
// Those off the host's network are somebody's workload.
func processes(function, program, argument string) string {
	return function + shell.Format(`() { for pid in $(pgrep -x %s); do [ /proc/$pid/ns/net -ef /proc/self/ns/net ] && tr '\0' '\n' </proc/$pid/cmdline | grep -qxF -e %s && echo $pid; done 2>/dev/null | grep .; }`,
		program, argument)
}

func (c Control) podProcesses() string { return processes("member", c.Program, c.Argument) }

// stopPod ends only when no kubelet can start the member again: one that crashes in a loop holds no lock between its starts.
// It ends the member itself only beside a kubelet that runs, as nothing else could bring it back.
func (c Control) stopPod() string {
	return shell.Script(within, c.podProcesses(),
		shell.Format(staticPods, c.Program),
		"ended() { ! member; }; removed() { ! pods && ended; }",
		"known=$(pods || true)",
		shell.Format("[ ! -e %[1]s ] || mv -T %[1]s %[2]s", c.Manifest, c.Parked),
		`if [ -z "$known" ] || ! within 15 removed; then`,
		"systemctl try-restart kubelet",
		"if ! ended && sleep 3 && systemctl -q is-active kubelet; then",
		"kill $(member) 2>/dev/null || true",
		"within 30 ended || kill -9 $(member) || true",
		"fi", "fi")
}

// PodEnded returns a command that passes once the pod's process is gone.
func (c Control) PodEnded() string { return shell.Script(c.podProcesses(), "! member") }

// startPod also ends an API server that has no etcd but this stopped one, or it would hold up the new kubelet too.
// A member that does not stay up is left for the next step to report.
func (c Control) startPod() string {
	return shell.Script(within, c.podProcesses(), processes("stranded", "kube-apiserver", "--etcd-servers=https://127.0.0.1:2379"),
		shell.Format("[ ! -e %[1]s ] || mv -T -n %[1]s %[2]s", c.Parked, c.Manifest),
		"if systemctl -q is-active kubelet && ! within 10 member; then",
		"systemctl try-restart kubelet",
		"kill -9 $(stranded) 2>/dev/null || true",
		"within 90 member || true",
		"fi")
}
