//go:build lab

package scenarios

import (
	"os"
	"slices"
	"testing"

	"doctor/probes/snapshot"
	"doctor/test/internal/lab"
)

// instead puts a script ahead of a program on the probes' PATH.
func instead(h *lab.Host, program, script string) {
	h.WriteFile("/usr/local/sbin/"+program, "#!/bin/sh\n"+script+"\n", 0o755)
}

// sickLab has a stopped etcd on node1, and a worker that is sick in each way.
func sickLab(t testing.TB) *lab.Lab {
	l := lab.New(t, 9)
	l.KubeKey(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1)})
	l.InstallEtcd().Stop()

	l.Node(2).Sh("iptables -P INPUT DROP") // a black hole
	l.Node(3).Sh("systemctl stop ssh; systemd-run -q socat TCP-LISTEN:22,fork,reuseaddr 'EXEC:sleep 600'")
	l.Node(4).Sh("sed -i '1i cat >/dev/null; exit' /root/.bashrc") // a login script that never hands over
	instead(l.Node(5), "systemctl", "sleep 601")
	instead(l.Node(5), "stat", "sleep 601") // as on a dead NFS mount
	instead(l.Node(6), "ip", "exec yes")
	instead(l.Node(6), "ss", `exec tr "\0" y </dev/zero`) // endless, and all one line
	l.Node(7).Sh(`for dir in /tmp /var/tmp /var/log; do mount -t tmpfs -o size=4k full $dir; cat /dev/zero >$dir/filler 2>/dev/null || true; done`)
	instead(l.Node(8), "ss", `pkill -9 -f '^sshd: root@'`) // the connection drops halfway
	l.Node(9).Sh("mkdir -p /run/containerd; ln -s /opt/lab/crictl/crictl /usr/local/bin/; cp /usr/bin/socat /usr/local/bin/containerd; " +
		"systemd-run -q -u containerd containerd UNIX-LISTEN:/run/containerd/containerd.sock,fork 'EXEC:sleep 600'")
	return l
}

// nothingIsLeft waits until whatever a probe started has ended.
func nothingIsLeft(hosts lab.Group) {
	hosts.WaitFor("the probes' processes to be gone", "! pgrep -x 'sh|awk|head|yes|tr|crictl' && ! pgrep -f '^sleep (601|[0-9]{2})$'")
}

// untilEnded is a run whose shells do not expire within the test, which would hide what it leaves behind.
func untilEnded(l *lab.Lab) lab.Run {
	return lab.Run{Args: []string{"-f", l.Inventory, "--timeout", "1h"}}
}

func TestSickHosts(t *testing.T) {
	t.Parallel()
	l := sickLab(t)
	expect(t, l, "etcd.stopped@node1", "ssh.unreachable@node2,node3", "ssh.unreachable@node4").
		shows("it did not finish in time", "it printed more than the limit", "the connection or the run ended first")
	nothingIsLeft(l.All())

	run := l.StartDoctor(untilEnded(l))
	l.Node(5).WaitFor("a probe to hang", "pgrep -f '^sleep 601'")
	l.Node(1).WaitFor("node1 to be done", "! pgrep -f '^sshd: root'")
	run.Signal(os.Interrupt)
	result := run.Wait()
	if result.Exit != 1 {
		t.Errorf("exit %d", result.Exit)
	}
	mentions(t, result.Stdout+result.Stderr, "Interrupted", "etcd.stopped")
	nothingIsLeft(l.All())
}

// unanswered lists the probes of a host that gave no answer.
func unanswered(h snapshot.Host) []string {
	var keys []string
	for key, probe := range h.Probes {
		if probe.Truncated || probe.Status == snapshot.TimedOut || probe.Status == snapshot.Lost {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Brief probes share a lane. One that hangs or floods must cost no answer but its own, wherever it stands.
func TestSickProbesCostOnlyTheirAnswers(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 7)
	roles := lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1)}
	l.KubeKey(roles)
	l.InstallEtcd().Stop()

	const hang = "exec sleep 601"
	instead(l.Node(2), "date", hang)
	instead(l.Node(3), "ss", hang)
	instead(l.Node(4), "grep", `case "$*" in *_proxy=*) `+hang+`; esac; exec /usr/bin/grep "$@"`)
	instead(l.Node(5), "date", hang)
	instead(l.Node(5), "ip", `[ "$1" = route ] && `+hang+`; exec /usr/bin/ip "$@"`)
	instead(l.Node(6), "stat", `[ "$1" = -f ] && exec yes; exec /usr/bin/stat "$@"`) // asked in a later round
	for _, program := range []string{"date", "ip", "ss", "grep", "awk", "head", "stat", "systemctl", "nproc", "tr", "sed"} {
		instead(l.Node(7), program, `sleep 1.5; exec /usr/bin/`+program+` "$@"`)
	}
	l.Nodes(2, 6).Sh("ln -sf bash /bin/sh")
	l.Node(3).Sh("ln -sf busybox /bin/sh") // which brings its own awk
	l.Node(5).AddUser("ops", loginPassword, lab.SudoWithPassword)
	l.Node(5).Sh("echo 'Defaults requiretty' >/etc/sudoers.d/tty")
	l.KubeKey(roles)

	file, err := os.Open(expect(t, l, "etcd.stopped@node1").Snapshot)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	saved, err := snapshot.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]string{nil, {"clock"}, {"listeners"}, {"proxies"}, {"clock", "routes"}, {"disk /var/lib/containerd", "disk /var/lib/kubelet"}, nil} {
		if got := unanswered(saved.Hosts[i]); !slices.Equal(got, want) {
			t.Errorf("%s did not answer %q; want %q", saved.Hosts[i].Name, got, want)
		}
	}
	nothingIsLeft(l.All())

	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		run := l.StartDoctor(untilEnded(l))
		l.Nodes(2, 3, 4, 5).WaitFor("a probe to hang", "pgrep -f '^sleep 601'")
		run.Signal(signal)
		run.Wait()
		nothingIsLeft(l.All())
	}

	mentions(t, l.Node(2).Doctor("--local").Stdout, "it did not finish in time")
	nothingIsLeft(l.Nodes(2))
}
