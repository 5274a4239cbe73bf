package remediate

import (
	"fmt"
	"path"

	"doctor/internal/facts"
	"doctor/internal/text"
)

// Moving a static pod's manifest is only a request, which the kubelet can leave unanswered:
//   - While its API server hangs for want of etcd, each try at the mirror pod holds up its main loop for half a minute.
//   - If it has reached no API server since it started, it ends no pod, and starts no other of the same name.
//
// A new kubelet goes by the manifests as they are. It is restarted only when the old one has had its time,
// since it may not come back if its files have gone bad meanwhile.

// staticEtcdPods lists what the kubelet keeps until a pod has wholly ended, under any runtime. Only a static pod's UID has no dash.
const staticEtcdPods = "ls -d /var/lib/kubelet/pods/*/containers/etcd 2>/dev/null | grep -v -e -"

// within defines a shell function: `within SECONDS COMMAND...` fails unless the command passes in that time.
const within = `within() { end=$(($(date +%s) + $1)); shift; until "$@" >/dev/null; do [ "$(date +%s)" -lt $end ] || return 1; sleep 0.5; done; }`

// processes defines a shell function that prints the IDs of the program's processes that have the argument, and fails if there is none.
// Those off the host's network are somebody's workload.
func processes(function, program, argument string) string {
	return function + sh(`() { for pid in $(pgrep -x %s); do [ /proc/$pid/ns/net -ef /proc/self/ns/net ] && tr '\0' '\n' </proc/$pid/cmdline | grep -qxF -e %s && echo $pid; done 2>/dev/null | grep .; }`,
		program, argument)
}

func (s service) podProcesses() string {
	return processes("member", "etcd", "--data-dir="+path.Dir(path.Dir(path.Dir(s.DB))))
}

// stopPod ends only when no kubelet can start the member again: one that crashes in a loop holds no lock between its starts.
// It ends the member itself only beside a kubelet that runs, as nothing else could bring it back.
func (s service) stopPod() string {
	return script(within, s.podProcesses(),
		fmt.Sprintf("pods() { %s; }", staticEtcdPods),
		"ended() { ! member; }; removed() { ! pods && ended; }",
		"known=$(pods || true)",
		sh("[ ! -e %[1]s ] || mv -T %[1]s %[2]s", facts.EtcdManifest, facts.ParkedManifest),
		`if [ -z "$known" ] || ! within 15 removed; then`,
		"systemctl try-restart kubelet",
		"if ! ended && sleep 3 && systemctl -q is-active kubelet; then",
		"kill $(member) 2>/dev/null || true",
		"within 30 ended || kill -9 $(member) || true",
		"fi", "fi")
}

func (s service) podEnded(host string) []Check {
	return checks(host, script(s.podProcesses(), "! member"), text.Of("etcd's pod has ended", "etcd 的 Pod 已结束"))
}

// startPod also ends an API server that has no etcd but this stopped one, or it would hold up the new kubelet too.
// A member that does not stay up is left for the next step to report.
func (s service) startPod() string {
	return script(within, s.podProcesses(), processes("stranded", "kube-apiserver", "--etcd-servers=https://127.0.0.1:2379"),
		sh("[ ! -e %[1]s ] || mv -T -n %[1]s %[2]s", facts.ParkedManifest, facts.EtcdManifest),
		"if systemctl -q is-active kubelet && ! within 10 member; then",
		"systemctl try-restart kubelet",
		"kill -9 $(stranded) 2>/dev/null || true",
		"within 90 member || true",
		"fi")
}
