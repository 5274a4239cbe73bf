//go:build lab

package scenarios

import (
	"encoding/json"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

func byTheRelease(l *lab.Lab, command string, flags ...string) lab.Run {
	return lab.Run{Args: repairArgs(l, command, flags...), Released: true}
}

func releaseFixes(t *testing.T, l *lab.Lab, flags ...string) {
	t.Helper()
	wantSaid(t, l.RunDoctor(lab.Run{Args: applyArgs(l, "fix", flags...), Released: true}), 0, "No error remains")
}

func resumes(t *testing.T, l *lab.Lab, command string, flags ...string) {
	t.Helper()
	if plan := planOf(t, l, command, flags...); !plan.Resumed || len(plan.Steps) == 0 {
		t.Fatalf("the release's plan is not resumed:\n%s", plan.Stdout)
	}
	applied(t, l, 0, command, flags...)
}

func TestReleasedRecordsOfAReplacement(t *testing.T) {
	l, e := inUse(t, 3)
	wipeFollower(l, e.EtcdCluster)
	holdAfter(t, l, byTheRelease(l, "fix"), "stop-etcd").interrupt(l)
	e.write(l.Node(1), 20)
	resumes(t, l, "fix")
	e.isWhole()
}

func TestReleasedRecordsOfAnInterruptedRebuild(t *testing.T) {
	l, e := inUse(t, 3)
	first := l.Node(1)
	isNotForced := func() {
		t.Helper()
		if strings.Contains(first.ReadFile(lab.EnvFile), "FORCE_NEW") {
			t.Fatal("the next restart would drop the other members")
		}
	}
	e.leaveOnlyTheFirst()

	t.Log("undone before the forced start")
	holdAfter(t, l, byTheRelease(l, "fix", "--keep-data", "node1"), "set-etcd-options").interrupt(l)
	undo(t, l)
	isNotForced()
	e.WaitListening(first)

	t.Log("written to after the forced start, so only resumed")
	holdAfter(t, l, byTheRelease(l, "fix", "--keep-data", "node1", "--replan"), "await-etcd").interrupt(l)
	e.write(first, 20)
	e.refused(repairArgs(l, "undo"), "written")
	resumes(t, l, "fix", "--keep-data", "node1")
	isNotForced()
	e.isWhole()
}

func TestReleasedRecordsOfAFinishedRebuild(t *testing.T) {
	l, e := inUse(t, 3)
	e.leaveOnlyTheFirst()
	releaseFixes(t, l, "--keep-data", "node1")
	undo(t, l)
	l.Nodes(2, 3).Sh("test ! -e /var/lib/etcd/member")
	e.WaitListening(l.Node(1))

	releaseFixes(t, l, "--keep-data", "node1")
	e.write(l.Node(2), 20)
	e.refused(repairArgs(l, "undo"), "written")
	e.isWhole()
}

func TestReleasedRecordsOfAStart(t *testing.T) {
	l, e := inUse(t, 3)
	e.Kill()
	releaseFixes(t, l)
	undo(t, l)
	l.All().Sh("! systemctl is-active etcd")

	releaseFixes(t, l)
	e.write(l.Node(1), 20)
	e.refused(repairArgs(l, "undo"), "written")
	e.isWhole()
}

func TestReleasedRecordsOfACleanup(t *testing.T) {
	l, e := inUse(t, 1)
	h := l.Node(1)
	breakOff := func(action string) {
		t.Helper()
		var plan shownPlan
		if err := json.Unmarshal([]byte(l.RunDoctor(byTheRelease(l, "cleanup", "-o", "json")).Stdout), &plan); err != nil {
			t.Fatal(err)
		}
		holdAfter(t, l, byTheRelease(l, "cleanup", "--destroy-cluster", plan.DestroyToken), action).interrupt(l)
	}

	t.Log("undone once the data has moved")
	breakOff("retire-data")
	undo(t, l)
	e.isWhole()

	t.Log("resumed, but only with a token")
	breakOff("")
	e.write(h, 20)
	e.refused(repairArgs(l, "cleanup"), "--destroy-cluster")
	e.isWhole()
	cleanup(t, l, "--destroy-cluster", planOf(t, l, "cleanup").DestroyToken)
	h.Sh(allClear + "grep -qF " + e.keys[len(e.keys)-1] + " /var/lib/etcd.doctor-cleanup-*/member/snap/db")
}
