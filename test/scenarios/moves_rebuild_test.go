//go:build lab

package scenarios

import (
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

func TestMovesRebuildChecksItsNeedsFirst(t *testing.T) {
	l, e := inUse(t, 3)
	first := l.Node(1)
	backup := e.Backup(first)
	e.leaveOnlyTheFirst()
	running := processes(first)

	t.Log("a truncated backup")
	first.Sh("truncate -s 9000 " + backup)
	var result lab.Result
	unchanged(t, l, func() {
		result = l.Doctor(applyArgs(l, "fix", "--restore", "node1:"+backup)...)
		t.Log(lastLines(result, 12))
		if output := said(result); strings.Contains(output, "goroutine ") || strings.Contains(output, ".go:") {
			t.Errorf("a stack trace is shown")
		}
	})
	wantSaid(t, result, 3, backup, "doctor fix")

	t.Log("no etcdctl")
	l.All().Sh("mkdir /root/tools; mv /usr/local/bin/etcd?tl /root/tools")
	unchanged(t, l, func() { e.refused(repairArgs(l, "fix", "--keep-data", "node1"), "etcdctl") })
	if now := processes(first); now != running {
		t.Fatalf("node1's process was %s, and is %s", running, now)
	}

	l.All().Sh("mv /root/tools/* /usr/local/bin")
	fix(t, l, "--keep-data", "node1")
	e.isWhole()
}

// etcd acknowledges a write that is in its WAL, and puts it into the database later.
func TestMovesRebuildKeepsWhatOnlyTheWALHas(t *testing.T) {
	l, e := inUse(t, 3)
	first := l.Node(1)
	e.Stop(first)
	e.SetOption(first, "backend-batch-interval", "1h")
	e.Start(first)
	e.write(first, 20)
	lease := strings.Fields(e.Ctl(first, "lease", "grant", "3000"))[1]
	// The WAL tells that a write is committed only with the next one, and the plan must own up to that last.
	last := e.writeAside(first, 1)
	e.Kill(first)
	e.loseData(l.Nodes(2, 3)...)
	e.SetOption(first, "backend-batch-interval", "")
	first.Sh("! grep -qF " + e.keys[len(e.keys)-1] + " /var/lib/etcd/member/snap/db")

	result := fix(t, l, "--keep-data", "node1")
	e.isWhole()
	mentions(t, e.Ctl(first, "lease", "list"), lease)
	if len(e.missing(first, last)) > 0 {
		mentions(t, result.Stdout, "the last 1 requests in its log")
	}
}

// The last requests change no key, so etcd 3.4 leaves no mark of them in its database.
func TestMovesRebuildAfterRequestsThatWriteNoKey(t *testing.T) {
	l, e := inUse(t, 2, lab.Etcd{Version: "3.4"})
	first := l.Node(1)
	lease := strings.Fields(e.Ctl(first, "lease", "grant", "3000"))[1]
	e.Ctl(first, "del", "/registry/not-there")
	e.Ctl(first, "del", "/registry/not-there")
	e.leaveOnlyTheFirst()

	fix(t, l, "--keep-data", "node1")
	e.isWhole()
	mentions(t, e.Ctl(l.Node(2), "lease", "list"), lease)
}

// The v2 API is off, which calls for a restart.
func TestMovesNoRestartOfAMemberThatCannotReturn(t *testing.T) {
	l, e := inUse(t, 1, lab.Etcd{ExtraEnv: map[string]string{"ETCD_ENABLE_V2": ""}})
	h := l.Node(1)
	running := processes(h)
	declines := func(phrase string) {
		t.Helper()
		wantSaid(t, l.Doctor(applyArgs(l, "fix")...), 3, phrase)
		if now := processes(h); now != running {
			t.Fatalf("the process was %s, and is %s", running, now)
		}
	}
	e.SetOption(h, "data-dir", "/var/lib/elsewhere")
	declines("/var/lib/elsewhere")
	e.SetOption(h, "data-dir", "/var/lib/etcd")

	h.Sh("sleep 2; rm /var/lib/etcd/member/snap/db")
	declines("--keep-data node1")
	fix(t, l, "--keep-data", "node1")
	e.isWhole()
}

// KubeKey 4 gives a member a second peer URL when its host has an IPv6 address too.
func TestMovesRebuildWithTwoPeerURLs(t *testing.T) {
	l, etcd := prepared(t, 3, lab.Etcd{ExtraEnv: map[string]string{"ETCD_STRICT_RECONFIG_CHECK": "false"}})
	second := func(h *lab.Host) string { return "https://" + h.Address + ":2390" }
	cluster := etcd.InitialCluster()
	for _, h := range l.All() {
		cluster += "," + etcd.MemberName(h) + "=" + second(h)
	}
	l.All().Each(func(h *lab.Host) {
		etcd.SetOption(h, "listen-peer-urls", etcd.PeerURL(h)+","+second(h))
		etcd.SetOption(h, "initial-advertise-peer-urls", etcd.PeerURL(h)+","+second(h))
		etcd.SetOption(h, "initial-cluster", cluster)
	})
	etcd.Start()
	etcd.WaitHealthy()
	etcd.MarkExisting()
	e := newLedger(t, l, etcd)
	e.write(l.Node(1), 20)
	e.leaveOnlyTheFirst()

	fix(t, l, "--keep-data", "node1")
	e.isWhole()
	mentions(t, etcd.Ctl(l.Node(1), "member", "list"), second(l.Node(1)), second(l.Node(2)), second(l.Node(3)))
}

// A failed join leaves a learner. Once it is in a raft snapshot, a forced start of etcd 3.4 keeps it, and allows no other.
func TestMovesRebuildWithALeftoverLearner(t *testing.T) {
	l, e := inUse(t, 2, lab.Etcd{Version: "3.4", ExtraEnv: map[string]string{"ETCD_SNAPSHOT_COUNT": "5"}})
	first := l.Node(1)
	whenAllowed(l, e.EtcdCluster, first, "member", "add", "failed", "--learner", "--peer-urls=https://"+l.Node(2).Address+":2390")
	e.write(first, 20)
	first.WaitFor("a raft snapshot with the learner", "grep -q isLearner /var/lib/etcd/member/snap/*.snap")
	e.leaveOnlyTheFirst()

	fix(t, l, "--keep-data", "node1")
	e.isWhole()
}
