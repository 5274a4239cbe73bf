//go:build lab

package scenarios

import (
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// The programs of CentOS 7 cannot be installed here. Each stand-in below has one of their ways, as read in their source.

// systemd219 fails, after the unit at hand, at a property that this unit lacks.
const systemd219 = `[ "$1 $2" = 'show -p' ] && [ "$4" = -- ] || exec /usr/bin/systemctl "$@"
asked=$3; shift 4; gap=
for unit; do
	printf "$gap"; gap='\n'
	/usr/bin/systemctl show -p "$asked" -- "$unit" | sed '/^NRestarts=/d; s/^EnvironmentFiles=/EnvironmentFile=/'
	case ,$asked, in *,NRestarts,* | *,EnvironmentFile,*) exit 1 ;; esac
	case $unit:$asked in *.timer:*MainPID* | *.timer:*User* | *.timer:*Exec* | *.timer:*Environment*) exit 1 ;; esac
done`

// iproute310 keeps the address family of link for the rest of a batch.
const iproute310 = `[ "$2" = -batch ] || exec /usr/bin/ip "$@"
while read -r what; do /usr/bin/ip -o ${stuck:-$what}; [ $what = link ] && stuck=link; done; exit 0`

func TestStandInCentOS7(t *testing.T) {
	l, etcd := installed(t, 1, lab.Etcd{Version: "3.4", Layout: lab.Kubespray})
	h := l.Node(1)
	instead(h, "systemctl", systemd219)
	instead(h, "ip", iproute310)
	h.WriteFile("/etc/systemd/system/backup-etcd.service", "[Service]\nType=oneshot\nExecStart=/bin/true\n", 0o644)
	h.WriteFile("/etc/systemd/system/backup-etcd.timer", "[Timer]\nOnCalendar=yearly\n", 0o644)
	h.Sh("systemctl daemon-reload; systemctl start backup-etcd.timer")
	t.Run("sound", func(t *testing.T) { expect(t, l).shows(`"unknown": []`) })

	t.Run("journald cannot tell whose the last words are", func(t *testing.T) {
		etcd.Stop()
		h.WriteFile("/etc/systemd/system/etcd.service.d/log.conf", "[Service]\nStandardOutput=file:/run/said\nStandardError=inherit\nRestart=no\n", 0o644)
		h.Sh(`cp /etc/etcd.env /root; echo ETCD_SNAPSHOT_COUNT=many >>/etc/etcd.env; systemctl daemon-reload; sleep 1.1; ! systemctl start etcd
sed 's/^.* | //' /run/said | while read -r line; do printf 'SYSLOG_IDENTIFIER=etcd\nMESSAGE=%s\n' "$line" | logger --journald; done; journalctl --sync`)
		expect(t, l, "etcd.bad-setting@node1").shows("invalid value")
		// Files and the journal tell the time in whole seconds, and only a later edit answers the last words.
		h.Sh("sleep 1.1; cp /root/etcd.env /etc; rm -r /etc/systemd/system/etcd.service.d; systemctl daemon-reload")
		fix(t, l)
	})

	t.Run("all data is lost", func(t *testing.T) {
		etcd.Stop()
		h.Sh("rm -r /var/lib/etcd/*")
		etcd.Start()
		waitExit(h, "cannot fetch cluster info")
		expect(t, l, "etcd.cluster-data-lost@node1").shows(`"unknown": []`)
	})
	cleanup(t, l)
	h.Sh("! systemctl is-active backup-etcd.timer")
}

func TestStandInProgramsThatFail(t *testing.T) {
	l, etcd := installed(t, 1, lab.Etcd{Layout: lab.Kubespray})
	h := l.Node(1)
	replace := func(t *testing.T, script string, programs ...string) {
		for _, program := range programs {
			instead(h, program, script)
			t.Cleanup(func() { h.Sh("/usr/bin/rm /usr/local/sbin/" + program) })
		}
	}
	const fails, silent = `echo "${0##*/} is broken" >&2; exit 1`, "exit 0"
	broken := func(t *testing.T, programs ...string) { replace(t, fails, programs...) }
	firstLine := func(t *testing.T, exit int) string {
		t.Helper()
		result := l.Doctor("-f", l.Inventory)
		if result.Exit != exit {
			t.Errorf("exit %d, want %d:\n%s", result.Exit, exit, result.Stdout)
		}
		line, _, _ := strings.Cut(result.Stdout, "\n")
		return line
	}
	for script, programs := range map[string]string{
		fails:  "systemctl journalctl date grep awk ls sort",
		silent: "systemctl date head stat sed tr",
	} {
		for program := range strings.FieldsSeq(programs) {
			t.Run("no all-clear where "+program+" does "+script[len(script)-6:], func(t *testing.T) {
				replace(t, script, program)
				mentions(t, firstLine(t, 1), "0 of 1 host examined")
			})
		}
	}
	t.Run("an etcdctl that is an empty file", func(t *testing.T) {
		h.Sh("mv /usr/local/bin/etcdctl /root; install -m 755 /dev/null /usr/local/bin/etcdctl")
		defer h.Sh("mv /root/etcdctl /usr/local/bin")
		expect(t, l)
		h.Sh("systemctl kill -s STOP etcd")
		defer h.Sh("systemctl kill -s CONT etcd")
		firstLine(t, 1)
	})
	t.Run("firewall tools", func(t *testing.T) {
		h.Sh("iptables -A INPUT -p tcp --dport 2379 -j DROP")
		defer h.Sh("iptables -F INPUT")
		broken(t, "nft", "iptables-save")
		mentions(t, said(l.Doctor("-f", l.Inventory)), "iptables-save is broken")
	})
	t.Run("a second way to the network and to etcd", func(t *testing.T) {
		broken(t, "ip")
		replace(t, silent, "ss")
		h.Sh("mv /usr/local/bin/etcdctl /root")
		defer h.Sh("mv /root/etcdctl /usr/local/bin")
		expect(t, l).shows(`"unknown": []`)
		h.Sh("systemd-run -q -u squatter socat TCP-LISTEN:10250,fork,reuseaddr EXEC:true")
		defer h.Sh("systemctl stop squatter")
		h.WaitFor("the port to be taken", "/usr/bin/ss -Hltn 'sport = :10250' | grep -q .")
		expect(t, l, "host.port-in-use@node1").shows("socat, squatter.service")
	})
	t.Run("a second way to the units", func(t *testing.T) {
		etcd.Stop()
		h.Sh("mv /var/lib/etcd/member /root; ln -s etcd.env /etc/etcd.service.env")
		h.WriteFile("/etc/systemd/system/etcd.service.d/env.conf", "[Service]\nEnvironmentFile=\nEnvironmentFile=/etc/%n.env\n", 0o644)
		h.Sh("systemctl daemon-reload")
		broken(t, "systemctl")
		expect(t, l, "etcd.cluster-data-lost@node1").shows(`"incomplete": true`, "systemctl is broken")
		mentions(t, firstLine(t, 1), "0 of 1 host examined", "1 root cause")
		h.Sh("mv /root/member /var/lib/etcd")
		if plan := planOf(t, l, "fix"); len(plan.Steps) > 0 || plan.Exit != 1 {
			t.Errorf("exit %d, steps %q", plan.Exit, plan.actions())
		}
	})

	// With the data gone and no backup, fix starts an empty etcd. Here there is one, which a search must not overlook.
	h.Sh(`mkdir /var/backups/etcd-1; echo /registry/namespaces >/var/backups/etcd-1/snapshot.db; rm -r /var/lib/etcd/member`)
	for name, c := range map[string]struct{ program, script string }{
		"find fails": {"find", fails}, "stat is silent": {"stat", silent},
		"find fails only there": {"find", `[ "$1" = -H ] && exit 1; exec /usr/bin/find "$@"`},
		"sort fails only there": {"sort", `[ "$1" = -rn ] && exit 1; exec /usr/bin/sort "$@"`},
	} {
		t.Run("no empty etcd where "+name, func(t *testing.T) {
			replace(t, c.script, c.program)
			if plan := planOf(t, l, "fix"); len(plan.Steps) > 0 || plan.Exit != 1 {
				t.Errorf("exit %d, steps %q", plan.Exit, plan.actions())
			}
		})
	}
	h.Sh("rm -r /var/backups/etcd-1")
	fix(t, l)
}
