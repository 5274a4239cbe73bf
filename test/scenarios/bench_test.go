//go:build lab

package scenarios

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

// These report the median of b.N runs: `make bench` sets -benchtime=5x. Each checks that the run did its job.

func median(b *testing.B, run func()) float64 {
	var seconds []float64
	for range b.N {
		start := time.Now()
		run()
		seconds = append(seconds, time.Since(start).Seconds())
	}
	slices.Sort(seconds)
	return seconds[len(seconds)/2]
}

// diagnoses times doctor, and requires that its report has the text.
func diagnoses(b *testing.B, l *lab.Lab, want string) float64 {
	return median(b, func() {
		if result := l.Doctor("-f", l.Inventory); !strings.Contains(result.Stdout, want) {
			b.Fatalf("the report lacks %q:\n%s%s", want, result.Stdout, result.Stderr)
		}
	})
}

// soundCluster has etcd on three hosts; the others are workers.
func soundCluster(b *testing.B, hosts int) *lab.Lab {
	l := lab.New(b, hosts)
	l.KubeKey(lab.Inventory{Etcd: l.Nodes(1, 2, 3), ControlPlane: l.Nodes(1, 2, 3)})
	l.InstallEtcd(lab.Etcd{RealTiming: true})
	l.Doctor("-f", l.Inventory) // builds the program, and fills known_hosts for all three tools
	return l
}

// The lab is made in the outer benchmark, which runs once.
func BenchmarkSoundCluster(b *testing.B) {
	for _, hosts := range []int{3, 30, 100} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			l := soundCluster(b, hosts)
			l.Bastion.WriteFile("addresses", strings.Join(l.All().Addresses(), "\n")+"\n", 0o600)
			options := "-o IdentityFile=$HOME/.ssh/id_rsa -o UserKnownHostsFile=$HOME/.ssh/known_hosts"
			allExamined := fmt.Sprintf("sample: %d hosts examined", hosts)
			b.Run("side-by-side", func(b *testing.B) {
				doctor := diagnoses(b, l, allExamined)
				pssh := median(b, func() { l.Bastion.Sh(`parallel-ssh -h addresses -x "` + options + `" true`) })
				b.ReportMetric(doctor, "doctor-s")
				b.ReportMetric(pssh, "pssh-s")
				b.ReportMetric(pssh/doctor, "x-pssh")
				// Once is enough for what takes a minute, and a second run would reuse its connections.
				if b.N > 1 {
					start := time.Now()
					l.Bastion.Sh(`LANG=C.UTF-8 ANSIBLE_HOME=$HOME/ansible ANSIBLE_SSH_CONTROL_PATH_DIR=$HOME/cp ANSIBLE_PIPELINING=1 ` +
						`ansible all -i addresses -f 50 -m setup --ssh-common-args="` + options + `" >/dev/null </dev/null`)
					ansible := time.Since(start).Seconds()
					b.ReportMetric(ansible, "ansible-s")
					b.ReportMetric(ansible/doctor, "x-ansible")
				}
			})
		})
	}
}

// timed reports one figure from a lab that is made once.
func timed(b *testing.B, name string, l *lab.Lab, want string) {
	b.Run(name, func(b *testing.B) { b.ReportMetric(diagnoses(b, l, want), "doctor-s") })
}

func BenchmarkBehindAJumpHost(b *testing.B) {
	l := lab.New(b, 101)
	l.KubeKey(lab.Inventory{Hosts: l.All()[:100], Etcd: l.Nodes(1, 2, 3), ControlPlane: l.Nodes(1, 2, 3)})
	l.All()[:100].Sh("iptables -A INPUT -s " + l.Bastion.Address + " -j DROP")
	configureSSH(l, "Host * !"+l.Node(101).Address, " ProxyJump root@"+l.Node(101).Address)
	timed(b, "100", l, "sample: 100 hosts examined")
}

func BenchmarkThreeHosts(b *testing.B) {
	l := lab.New(b, 3)
	etcd := l.InstallEtcd(lab.Etcd{RealTiming: true})
	timed(b, "sound", l, "no error found")

	for name, fault := range map[string]func() func(){
		"net.firewall-etcd": func() func() { return l.BlockBetween(2380, lab.Drop) },
		"net.mtu":           func() func() { return l.LoseLargePackets(1300) },
	} {
		lift := fault()
		etcd.Restart()
		etcd.WaitListening()
		timed(b, name, l, name)
		lift()
	}

	etcd.Restart()
	etcd.WaitHealthy()
	l.DelayBastion(200 * time.Millisecond)
	timed(b, "200ms", l, "no error found")
	l.All().Each(func(h *lab.Host) { h.AddUser("ops", "Maple-41", lab.SudoWithPassword) })
	timed(b, "200ms-with-passwords", l, "no error found")
}

func BenchmarkSickHosts(b *testing.B) {
	l := sickLab(b)
	l.Node(1).Sh(`mkdir -p /var/log/journal /etc/systemd/journald.conf.d
printf '[Journal]\nRateLimitBurst=0\nCompress=no\nSystemMaxUse=2G\n' >/etc/systemd/journald.conf.d/big.conf
systemctl restart systemd-journald; journalctl --flush
systemd-run -q --wait -u noise -p LogExtraFields=UNIT=etcd.service sh -c 'head -c 800M /dev/urandom | base64 -w 40000'
[ "$(du -sm /var/log/journal | cut -f 1)" -ge 1000 ]`)
	timed(b, "one-of-each", l, "etcd.stopped")
}
