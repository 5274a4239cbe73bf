//go:build lab

package scenarios

import (
	"slices"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

func TestMovesMembersOutsideTheFile(t *testing.T) {
	l, e := inUse(t, 5)
	first, listed, unlisted := l.Node(1), l.Nodes(1, 2, 3), l.Nodes(4, 5)
	l.KubeKey(lab.Inventory{Hosts: listed})
	id := e.MemberID(unlisted[1])
	removesNobody := func() {
		t.Helper()
		result := l.Doctor(applyArgs(l, "fix")...)
		t.Log(result.Exit, lastLines(result, 20))
		var list lab.Membership
		l.Eventually("the list of members", func() bool {
			var err error
			list, err = e.clients[l.Node(2)].Membership()
			return err == nil
		})
		if len(list.Members) != 5 {
			t.Fatalf("%d of 5 members are left:\n%s", len(list.Members), said(result))
		}
	}

	t.Log("they serve, but node1 cannot reach them")
	l.Eventually("node2 to lead", func() bool {
		next := e.MemberID(l.Node(2))
		return slices.ContainsFunc(l.All(), func(h *lab.Host) bool {
			_, err := e.TryCtl(h, "move-leader", next) // only the leader can
			return err == nil
		})
	})
	heal := l.CutEtcd(first, unlisted...)
	removesNobody()
	heal()

	t.Log("they are down for a while")
	e.Kill(unlisted...)
	e.write(first, 5)
	removesNobody()
	mentions(t, planOf(t, l, "fix").Stdout, "--remove-member")
	e.Start(unlisted...)
	e.isWhole()

	t.Log("they are gone, and named")
	e.Kill(unlisted...)
	e.write(first, 5)
	fix(t, l, "--remove-member", unlisted[0].Address, "--remove-member", id)
	e.isWhole(listed...)
}

func TestMovesReplacementIsFinishedByHand(t *testing.T) {
	l, e := inUse(t, 3)
	h := wipeFollower(l, e.EtcdCluster)
	holdAfter(t, l, lab.Run{Args: repairArgs(l, "fix")}, "stop-etcd").interrupt(l)
	e.replaceByHand(l.Node(1), h)
	e.write(h, 20)
	e.isWhole()
	running := processes(l.All()...)

	if plan := planOf(t, l, "fix"); plan.Exit != 0 || len(plan.Steps) > 0 {
		t.Errorf("fix exits %d, and would still do %s", plan.Exit, plan.actions())
	}
	applied(t, l, 0, "fix")
	if now := processes(l.All()...); now != running {
		t.Fatalf("the processes were %s, and are %s", running, now)
	}
	e.isWhole()
}

// Its log ends in a request that no other member has, and that no client was told of.
func TestMovesDeadLeaderIsCleanedUp(t *testing.T) {
	l, e := inUse(t, 3, lab.Etcd{ElectionTimeout: 3 * time.Second})
	third, others := l.Node(3), l.Nodes(1, 2)
	for _, h := range others {
		_, _ = e.TryCtl(h, "move-leader", e.MemberID(third)) // only the leader can
	}
	e.write(third, 2)
	heal := l.CutEtcd(third, others...)
	l.Eventually("the request to reach the log", func() bool {
		_, _ = e.TryCtl(third, "--command-timeout=1s", "put", "/registry/unanswered", "x")
		_, err := third.Try("grep -q unanswered /var/lib/etcd/member/wal/*.wal")
		return err == nil
	})
	e.Kill(third)
	heal()
	e.write(others[0], 5)

	whole, most := planOf(t, l, "cleanup").DestroyToken, planOf(t, l, "cleanup", "--limit", "node2,node3").DestroyToken
	if whole == most || most == "" {
		t.Errorf("the token for all hosts is %q, and that for two %q", whole, most)
	}
	cleanup(t, l, "--limit", "node3")
	e.isWhole(others...)
}
