//go:build lab

package scenarios

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

// These tests prove the lab itself: that its hosts, installers and faults are what they claim to be.

func TestSmokeFreshHosts(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 2)
	for _, h := range l.All() {
		if got := l.Bastion.SSH("root", h, "hostname; systemctl is-system-running"); got != h.Name+"\nrunning" {
			t.Errorf("over SSH, %s says %q", h.Name, got)
		}
	}
	h := l.Node(1)
	if found, _ := h.Try("command -v etcd etcdctl containerd docker runc kubeadm crictl"); found != "" {
		t.Errorf("a fresh host has %s", found)
	}

	h.AddUser("ops", "pass word", lab.SudoWithPassword)
	before := h.Files()
	l.Bastion.SSH("ops", h, "echo pass word | sudo -S true")
	h.Sh("touch /tmp/new; chmod 600 /etc/issue; rm /etc/motd; echo >>/etc/hosts")
	if got, want := h.ChangedFiles(before), []string{"/etc/hosts", "/etc/issue", "/etc/motd", "/tmp/new"}; !slices.Equal(got, want) {
		t.Errorf("changed files are %q, want %q", got, want)
	}
}

func TestSmokeEtcd(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]lab.Etcd{
		"3.3":    {Version: "3.3"},
		"3.4":    {Version: "3.4", Layout: lab.Kubespray, User: "etcd"},
		"3.5":    {Version: "3.5", DataDir: "/data/etcd", ClientPort: 12379, PeerPort: 12380},
		"3.6":    {Version: "3.6", Layout: lab.Kubespray},
		"docker": {Docker: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, 3)
			etcd := l.InstallEtcd(options)
			etcd.Put(l.Node(1), "greeting", "hello")
			if got := etcd.Get(l.Node(3), "greeting"); got != "hello" {
				t.Errorf("node3 reads %q", got)
			}
			if status := etcd.Ctl(l.Node(2), "endpoint", "status"); !strings.Contains(status, etcd.MemberID(l.Node(2))+", "+etcd.Version+".") {
				t.Errorf("not etcd %s: %s", etcd.Version, status)
			}
			l.Node(1).Sh("grep -q greeting " + etcd.Backup(l.Node(1)))
			if output, ok := etcd.KubeKeyHealthCheck(l.Node(1)); ok != (etcd.Version != "3.6") {
				t.Errorf("KubeKey's check says: %s", output)
			}
		})
	}
}

func TestSmokeForeignCA(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 2)
	etcd := l.PrepareEtcd()
	etcd.ReplaceCA(l.Node(2))
	etcd.Start()
	l.All().WaitLog("etcd", "certificate signed by unknown authority")
	if output, ok := etcd.KubeKeyHealthCheck(l.Node(1)); ok || !strings.Contains(output, "exceeded header timeout") {
		t.Errorf("KubeKey's check says: %s", output)
	}

	etcd.ReplaceCA(l.Node(2), etcd.CA)
	etcd.Reissue(l.Node(2), lab.Cert{NotAfter: time.Now().Add(-time.Hour)})
	etcd.Restart()
	l.Node(1).WaitLog("etcd", "certificate has expired")
}

func TestSmokeNetworkFaults(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 2)
	server, client := l.Node(1), l.Node(2)
	server.Sh("systemd-run socat TCP-LISTEN:2380,fork,reuseaddr 'SYSTEM:head -c 3000 /dev/zero'")
	const fetch = "socat -T 2 -u TCP:192.0.2.11:2380,connect-timeout=2 - | wc -c"

	for _, fault := range []struct {
		name, symptom string
		make          func() (lift func())
	}{
		{"drop", "timed out", func() func() { return l.BlockBetween(2380, lab.Drop) }},
		{"reject", "refused", func() func() { return l.BlockBetween(2380, lab.Reject, server) }},
		{"large packets", "0", func() func() { return l.LoseLargePackets(1000) }},
		{"firewalld", "No route to host", func() func() { return server.Firewalld("2379/tcp") }},
		{"ufw", "timed out", func() func() { return server.Ufw("2379/tcp") }},
	} {
		client.WaitFor("a clear path before "+fault.name, fetch+" | grep -x 3000")
		lift := fault.make()
		if got := client.Sh(fetch); strings.HasSuffix(got, "3000") || !strings.Contains(got, fault.symptom) {
			t.Errorf("with %s the client gets %q, want %q", fault.name, got, fault.symptom)
		}
		l.Bastion.SSH("root", server, "true")
		lift()
	}
	client.WaitFor("a clear path", fetch+" | grep -x 3000")
}

func TestSmokeClock(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 1)
	h := l.Node(1)
	h.AddUser("ops", "", lab.SudoWithoutPassword)
	for _, offset := range []time.Duration{157 * time.Minute, -48 * time.Hour, 0} {
		h.SetClock(offset)
		for _, command := range []string{"date +%s", "sudo timeout 5 sh -c 'sleep 0.1; date +%s'"} {
			output := l.Bastion.SSH("ops", h, command)
			seconds, err := strconv.ParseInt(output, 10, 64)
			if err != nil || (time.Until(time.Unix(seconds, 0))-offset).Abs() > time.Minute {
				t.Errorf("%s off, %q prints %q", offset, command, output)
			}
		}
	}
}
