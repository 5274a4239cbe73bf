//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

// leaveTheLastWritesOnTheThird ends with node1 behind and without a quorum, node2 empty and node3 off.
// It returns the keys that only node3 has.
func leaveTheLastWritesOnTheThird(l *lab.Lab, e *ledger) []string {
	e.waitStored(l.Node(1))
	e.Stop(l.Node(1))
	last := e.writeAside(l.Node(3), 20)
	l.Node(3).WaitFor("the keys to reach the disk", "grep -qF "+last[len(last)-1]+" /var/lib/etcd/member/snap/db")
	e.switchOff(l.Node(3))
	e.loseData(l.Node(2))
	e.Start(l.Node(1))
	e.WaitListening(l.Node(1))
	return last
}

// waitTurnedAway waits until a member that has come back has been told that it does not belong.
func waitTurnedAway(h *lab.Host, since string) {
	h.WaitFor("its peers to turn it away", "journalctl -q -a -o cat -u etcd --since=@"+since+" | grep -qE 'cluster ID mismatch|permanently removed'")
}

func now(h *lab.Host) string { return h.Sh("date +%s.%6N") }

func TestMovesNewerCopyReturnsAfterARebuild(t *testing.T) {
	l, e := inUse(t, 3)
	last := leaveTheLastWritesOnTheThird(l, e)
	applied(t, l, 1, "fix", "--keep-data", "node1")
	e.isWhole(l.Nodes(1, 2)...)

	since := now(l.Node(3))
	e.switchOn(l.Node(3))
	waitTurnedAway(l.Node(3), since)
	e.refused(repairArgs(l, "fix"), "--keep-data node3", "--keep-data node1")

	e.keys = append(e.keys, last...)
	fix(t, l, "--keep-data", "node3")
	e.isWhole()
}

// Both times node3 has the cluster's ID, is off its list and has a lower revision. Only its history tells the two apart.
func TestMovesNewerCopyReturnsAfterAForcedStart(t *testing.T) {
	l, e := inUse(t, 3)
	first, third := l.Node(1), l.Node(3)

	t.Log("a member that was removed, and is merely behind")
	e.Stop(third)
	l.Eventually("node3 to be removed", func() bool { return e.removeByHand(first, third) == nil })
	e.write(first, 20)
	since := now(third)
	e.Start(third)
	waitTurnedAway(third, since)
	fix(t, l)
	e.isWhole()

	t.Log("a member whose last writes a forced start has left out")
	last := leaveTheLastWritesOnTheThird(l, e)
	e.forceByHand(first)
	e.replaceByHand(first, l.Node(2), l.Nodes(1, 2)...)
	e.write(first, 2*len(last))
	since = now(third)
	e.switchOn(third)
	waitTurnedAway(third, since)
	e.refused(repairArgs(l, "fix"), "--keep-data node3", "--keep-data node1")
	third.Sh("grep -qF " + last[len(last)-1] + " /var/lib/etcd/member/snap/db")

	fix(t, l, "--keep-data", "node1")
	e.isWhole()
}

func TestMovesRebuildBesideAServingMajority(t *testing.T) {
	l, e := inUse(t, 3)
	first, majority := l.Node(1), l.Nodes(2, 3)
	heal := l.CutEtcd(first, majority...)
	majority.Sh("systemctl stop ssh")
	waitLeaderless(l, e.EtcdCluster, first)
	running := processes(majority...)
	applied(t, l, 1, "fix", "--keep-data", "node1")
	e.write(majority[0], 20)
	apart := e.writeAside(first, 5)

	since := now(first)
	heal()
	majority.Sh("systemctl start ssh")
	majority.Each(func(h *lab.Host) { waitTurnedAway(h, since) })
	if output := majority.Sh("journalctl -q -a -o cat -u etcd | grep 'permanently removed' || true"); output[0]+output[1] != "" {
		t.Fatalf("the majority was told that it is removed: %s", output)
	}
	e.write(majority[1], 20)
	if now := processes(majority...); now != running {
		t.Fatalf("the majority's processes were %s, and are %s", running, now)
	}

	e.refused(repairArgs(l, "fix"), "--keep-data node1", "--keep-data node2")
	e.serves(first, apart)
	fix(t, l, "--keep-data", "node2")
	e.isWhole()
}

func TestMovesHostNowRunsAnotherEtcd(t *testing.T) {
	l, e := inUse(t, 3)
	h := l.Node(3)
	e.loseData(h)
	l.Eventually("node3 to be removed", func() bool { return e.removeByHand(l.Node(1), h) == nil })
	e.SetOption(h, "initial-cluster", e.InitialCluster(h))
	e.SetOption(h, "initial-cluster-state", "new")
	e.SetOption(h, "initial-cluster-token", "patroni")
	e.Start(h)
	e.prefix = "/service/postgres/"
	theirs := e.writeAside(h, 20)
	running := processes(l.All()...)

	e.refused(repairArgs(l, "fix"), "node3", "--keep-data node1")
	e.serves(h, theirs)
	e.isWhole(l.Nodes(1, 2)...)
	if now := processes(l.All()...); now != running {
		t.Fatalf("the processes were %s, and are %s", running, now)
	}
}
