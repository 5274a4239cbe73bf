//go:build lab

package scenarios

import (
	"testing"
	"time"

	"doctor/test/internal/lab"
)

func TestStopped(t *testing.T) {
	l, etcd := installed(t, 3)
	h := follower(l, etcd)
	h.Sh("systemctl -q disable etcd")
	t.Run("at the next boot", func(t *testing.T) { expect(t, l, "~ etcd.stopped@node3").shows("systemctl enable etcd") })

	h.Sh("kill -STOP $(pidof etcd)")
	t.Run("suspended", func(t *testing.T) { expect(t, l, "etcd.stopped@node3").shows("suspended") })
	h.Sh("kill -CONT $(pidof etcd)")

	h.Sh("systemctl -q disable --now etcd")
	t.Run("one", func(t *testing.T) { expect(t, l, "etcd.stopped@node3").shows("disabled") })

	etcd.Stop(l.Node(2))
	waitLeaderless(l, etcd, l.Node(1))
	t.Run("two", func(t *testing.T) { expect(t, l, "etcd.stopped@node2,node3", "> etcd.quorum-lost") })

	l.Node(1).Sh("systemctl stop etcd; systemctl -q mask --runtime etcd; mv /etc/systemd/system/etcd.service /lib/systemd/system; systemctl daemon-reload")
	t.Run("all, one masked", func(t *testing.T) { expect(t, l, "etcd.stopped@node1,node2,node3").shows("unmask") })
}

func TestPermissions(t *testing.T) {
	for name, fault := range map[string]string{
		"restored as root": "chown -R root /var/lib/etcd/member",
		"key unreadable":   "chown root " + lab.CertDir + "/member-node1-key.pem; chmod 600 " + lab.CertDir + "/member-node1-key.pem",
	} {
		t.Run(name, func(t *testing.T) {
			l, etcd := installed(t, 1, lab.Etcd{User: "etcd"})
			etcd.Stop()
			l.Node(1).Sh(fault)
			etcd.Start()
			waitExit(l.Node(1), "permission denied")
			expect(t, l, "etcd.permissions@node1", "> etcd.quorum-lost").shows("owner root")
		})
	}
}

func TestBadSetting(t *testing.T) {
	for name, c := range map[string]struct{ version, fault, shows string }{
		"flag and variable": {"3.5", `sed -i 's|^ExecStart=.*|& --snapshot-count=5|' /etc/systemd/system/etcd.service`, "ETCD_SNAPSHOT_COUNT=10000"},
		"unknown flag":      {"3.6", `sed -i 's|^ExecStart=.*|& --enable-v2|' /etc/systemd/system/etcd.service`, "--enable-v2"},
		"name not listed":   {"3.4", `sed -i 's|^ETCD_NAME=.*|ETCD_NAME=etcd9|' /etc/etcd.env`, "ETCD_NAME=etcd9"},
		"URL without port":  {"3.5", `sed -i 's|^\(ETCD_LISTEN_PEER_URLS=.*\):2380|\1|' /etc/etcd.env`, "ETCD_LISTEN_PEER_URLS"},
		"not a number":      {"3.3", `sed -i 's|^ETCD_ELECTION_TIMEOUT=.*|ETCD_ELECTION_TIMEOUT=5s|' /etc/etcd.env`, "ETCD_ELECTION_TIMEOUT=5s"},
	} {
		t.Run(name, func(t *testing.T) {
			l, etcd := prepared(t, 1, lab.Etcd{Version: c.version, Layout: lab.Kubespray})
			l.Node(1).Sh(c.fault + "; systemctl daemon-reload")
			etcd.Start()
			waitExit(l.Node(1), "Main process exited")
			expect(t, l, "etcd.bad-setting@node1").shows(c.shows)
		})
	}
}

func TestSettingCorrectedButNotRestarted(t *testing.T) {
	l, etcd := installed(t, 1)
	h := l.Node(1)
	etcd.SetEnv(h, "ETCD_SNAPSHOT_COUNT", "many")
	etcd.Restart()
	waitExit(h, "invalid value")
	etcd.Stop()
	h.Sh("sleep 1.1") // a journal line tells the time in whole seconds
	etcd.SetEnv(h, "ETCD_SNAPSHOT_COUNT", "10000")
	expect(t, l, "etcd.stopped@node1")
}

func TestListensOnLoopbackOnly(t *testing.T) {
	l, etcd := prepared(t, 1)
	etcd.SetEnv(l.Node(1), "ETCD_LISTEN_CLIENT_URLS", "https://127.0.0.1:2379")
	etcd.Start()
	l.Node(1).WaitLog("etcd", "ready to serve client requests")
	expect(t, l, "etcd.bad-setting@node1").shows("does not listen where it says")
}

func TestV2APIOff(t *testing.T) {
	for _, version := range []string{"3.4", "3.5"} {
		t.Run(version, func(t *testing.T) {
			l, etcd := installed(t, 1, lab.Etcd{Version: version, ExtraEnv: map[string]string{"ETCD_ENABLE_V2": ""}})
			if output, ok := etcd.KubeKeyHealthCheck(l.Node(1)); ok {
				t.Fatalf("KubeKey's check passes: %s", output)
			}
			expect(t, l, "etcd.v2-api-off@node1")
		})
	}
}

func TestEtcdTooOldForKubeadm(t *testing.T) {
	l, _ := installed(t, 1, lab.Etcd{Version: "3.4"})
	l.KubeKey(lab.Inventory{KubernetesVersion: "v1.34.3"})
	expect(t, l, "~ etcd.version-unsupported@node1")

	l.Node(1).Sh("ln -s /opt/lab/kubernetes/kubeadm /usr/local/bin/")
	expect(t, l, "etcd.version-unsupported@node1").shows("needs 3.5.24")
}

// Each of these looks like another cause, or like two.
func TestOneMemberDoesNotStart(t *testing.T) {
	l, etcd := installed(t, 3, lab.Etcd{User: "etcd"})
	h := follower(l, etcd)
	etcd.Stop(h)
	h.Sh("mkdir -m 700 /var/lib/etcd/lost+found; cp /etc/etcd.env /run/sound.env")
	t.Run("beside lost+found", func(t *testing.T) { expect(t, l, "etcd.stopped@node3") })

	for _, c := range []struct{ name, fault, says, want string }{
		{"listens on a foreign address", "sed -i '/LISTEN_PEER/s/192.0.2.13/192.0.2.77/' /etc/etcd.env", "192.0.2.77:2380: bind", "etcd.bad-setting@node3"},
		{"has lost its env file", "rm /etc/etcd.env", "Failed to load environment", "etcd.bad-setting@node3"},
		{"has garbage for a key", "echo garbage >" + lab.CertDir + "/member-node3-key.pem", "PEM data", "pki.file-missing@node3"},
	} {
		h.Sh(c.fault + "; systemctl start --no-block etcd")
		waitExit(h, c.says)
		t.Run(c.name, func(t *testing.T) { expect(t, l, c.want) })
		h.Sh("systemctl stop etcd; cp /run/sound.env /etc/etcd.env")
	}

	etcd.Reissue(h, lab.Cert{})
	h.Sh("sed -i '/INITIAL_CLUSTER=/!s/192.0.2.13/192.0.2.78/' /etc/etcd.env; systemctl start --no-block etcd")
	h.Login.InternalAddress = "192.0.2.78"
	waitExit(h, "192.0.2.78:2380: bind")
	t.Run("was given an address that it never had", func(t *testing.T) { expect(t, l, "inventory.address-not-on-host@node3") })
}

// systemd ends a member that has waited too long for a quorum, so for a part of the time none runs.
func TestEndedForWaitingOnABlockedPort(t *testing.T) {
	l, etcd := prepared(t, 2, lab.Etcd{RestartDelay: time.Hour})
	l.BlockBetween(2380, lab.Drop)
	l.Node(2).Sh("echo -e '[Service]\\nTimeoutStartSec=3' >>/etc/systemd/system/etcd.service; systemctl daemon-reload")
	etcd.Start()
	l.Node(2).WaitLog("etcd", "Failed with result 'timeout'")
	expect(t, l, "net.firewall-etcd@node1,node2", "> etcd.quorum-lost")
}

func TestUnitLeftByKubeKeysDelete(t *testing.T) {
	l, etcd := installed(t, 1)
	etcd.Stop()
	l.Node(1).Sh("rm -r /etc/etcd.env /etc/ssl/etcd /var/lib/etcd/* /usr/local/bin/etcd")
	expect(t, l, "~ leftover.etcd-state@node1")
}

// journald is held back, as on a busy host, so that it cannot tell the unit of what systemd says before it runs a command.
func TestCommandsThatCannotBeSpawned(t *testing.T) {
	l, etcd := installed(t, 1)
	h := l.Node(1)
	etcd.Stop()
	startWith := func(settings string) {
		h.WriteFile("/etc/systemd/system/etcd.service.d/own.conf", "[Service]\nRestart=no\n"+settings+"\n", 0o644)
		waitSaid(h, `systemctl daemon-reload; sleep 1.1; pkill -STOP -x systemd-journal; systemctl start etcd || true; pkill -CONT -x systemd-journal
journalctl --sync`, "etcd", "Failed with result")
	}
	startWith("User=ghost")
	startWith("WorkingDirectory=/gone")
	t.Run("the program", func(t *testing.T) { expect(t, l, "etcd.stopped@node1").shows("Failed at step CHDIR") })

	h.Sh("echo ETCD_SNAPSHOT_COUNT=many >>/etc/etcd.env")
	startWith("ExecStartPre=-/opt/before\nExecStopPost=/opt/after")
	t.Run("beside the program", func(t *testing.T) {
		expect(t, l, "etcd.bad-setting@node1").shows("The evidence leads to /etc/etcd.env.")
	})
}
