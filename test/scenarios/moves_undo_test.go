//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

func TestMovesWriteDuringARebuildBarsItsUndo(t *testing.T) {
	l, e := inUse(t, 3)
	e.leaveOnlyTheFirst()
	run := holdAfter(t, l, lab.Run{Args: repairArgs(l, "fix", "--keep-data", "node1")}, "start-etcd")
	e.write(l.Node(1), 20)
	run.host.Sh("rm /run/gate")
	wantSaid(t, run.Wait(), 0, "No error remains")

	refusal := e.refused(repairArgs(l, "undo"), "written")
	e.isWhole()
	e.follow(refusal)
}

func TestMovesWriteDuringAnUndoBarsItsRest(t *testing.T) {
	l, e := inUse(t, 3)
	e.leaveOnlyTheFirst()
	applied(t, l, 0, "fix", "--keep-data", "node1")
	holdAfter(t, l, lab.Run{Args: repairArgs(l, "undo")}, "").interrupt(l)
	e.write(l.Node(1), 20)

	refusal := e.refused(repairArgs(l, "undo"), "written")
	e.serves(l.Node(1), e.keys)
	e.follow(refusal)
	e.isWhole()
}

func TestMovesWriteBehindAPartitionBarsAnUndo(t *testing.T) {
	l, e := inUse(t, 3)
	e.leaveOnlyTheFirst()
	applied(t, l, 0, "fix", "--keep-data", "node1")
	heal := l.CutEtcd(l.Node(1), l.Nodes(2, 3)...)
	waitLeaderless(l, e.EtcdCluster, l.Node(1))
	e.write(l.Node(2), 20)

	refusal := e.refused(repairArgs(l, "undo"), "written")
	e.serves(l.Node(2), e.keys)
	heal()
	e.isWhole()
	e.follow(refusal)
}

func TestMovesWriteAfterAStartBarsItsUndo(t *testing.T) {
	l, e := inUse(t, 3)
	e.Kill()
	applied(t, l, 0, "fix")
	e.write(l.Node(1), 20)
	running := processes(l.All()...)

	refusal := e.refused(repairArgs(l, "undo"), "written")
	if now := processes(l.All()...); now != running {
		t.Fatalf("the processes were %s, and are %s", running, now)
	}
	e.follow(refusal)
	e.isWhole()
}

// The undo of this repair starts the member again, but only to fail as before.
func TestMovesWriteAfterARestartBarsItsUndo(t *testing.T) {
	l, e := inUse(t, 1, lab.Etcd{User: "etcd"})
	h := l.Node(1)
	e.Stop(h)
	h.Sh("chown -R root /var/lib/etcd/member")
	e.Start(h)
	waitExit(h, "permission denied")
	fix(t, l)
	e.write(h, 5)

	e.refused(repairArgs(l, "undo"), "written")
	e.isWhole()
}
