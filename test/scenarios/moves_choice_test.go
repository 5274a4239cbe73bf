//go:build lab

package scenarios

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

func TestMovesQuorumReturnsAtTheQuestion(t *testing.T) {
	l, e := inUse(t, 3)
	first, others := l.Node(1), l.Nodes(2, 3)
	backup := e.Backup(first)
	e.Kill(others...)
	waitLeaderless(l, e.EtcdCluster, first)

	run := l.StartDoctor(lab.Run{Args: repairArgs(l, "fix", "--apply", "--restore", "node1:"+backup), Terminal: true})
	if !run.Asks() {
		t.Fatalf("doctor did not ask:\n%s", run.Output())
	}
	e.Start(others...)
	e.write(first, 20)
	e.WaitHealthy()
	running := processes(l.All()...)
	run.Answer("y")
	result := run.Wait()

	e.isWhole()
	t.Log(lastLines(result, 12))
	wantSaid(t, result, 3, "quorum")
	if now := processes(l.All()...); now != running {
		t.Errorf("members that served were stopped: their processes were %s, and are %s", running, now)
	}
	e.follow(result)
	e.isWhole()
}

// anotherCluster saves a backup of an etcd that has nothing to do with the lab's.
const anotherCluster = `
systemd-run -q --unit=another /opt/lab/etcd-3.5/etcd --name another --data-dir /run/another \
	--listen-client-urls http://127.0.0.1:3379 --advertise-client-urls http://127.0.0.1:3379 --listen-peer-urls http://127.0.0.1:3380
ctl() { /opt/lab/etcd-3.5/etcdctl --endpoints http://127.0.0.1:3379 "$@"; }
until ctl put /registry/namespaces/kube-system 22222222-2222-2222-2222-222222222222; do sleep 0.1; done
mkdir -p /var/backups/kube_etcd/etcd-stray
ctl snapshot save /var/backups/kube_etcd/etcd-stray/snapshot.db
systemctl stop another; rm -r /run/another
`

// offer returns what the list of copies says of one choice.
func offer(t *testing.T, plan shownPlan, choice string) string {
	t.Helper()
	for _, refusal := range plan.Refused {
		for line := range strings.Lines(refusal.Reason) {
			if strings.Contains(line, choice+" ") {
				return line
			}
		}
	}
	t.Fatalf("%s is not offered:\n%s", choice, plan.Stdout)
	return ""
}

// Of four members, two copies make no quorum, so the user has to choose between them.
func TestMovesCopiesAreToldApart(t *testing.T) {
	l, e := inUse(t, 4)
	ahead, behind := l.Node(1), l.Node(2)
	e.Put(ahead, "/registry/namespaces/kube-system", "11111111-1111-1111-1111-111111111111") // its UID names a cluster
	e.write(ahead, 1)
	e.waitStored(l.All()...)
	own := "node1:" + e.Backup(ahead)
	const stray = "node1:/var/backups/kube_etcd/etcd-stray/snapshot.db"
	ahead.Sh(anotherCluster)
	e.Stop(behind)
	e.write(ahead, 20)
	e.waitStored(ahead)
	e.Kill(ahead)
	e.loseData(l.Nodes(3, 4)...)
	e.Start(behind)
	e.WaitListening(behind)
	behind.Sh("touch /var/lib/etcd/member/snap/db") // as its start does, sooner or later

	plan := planOf(t, l, "fix")
	t.Log(plan.Refused)
	// A write that was repeated after a time-out may have counted twice, so the revisions are only compared.
	position := regexp.MustCompile(`revision (\d+), raft index (\d+)`)
	newer, older := offer(t, plan, "--keep-data node1"), offer(t, plan, "--keep-data node2")
	if a, b := position.FindStringSubmatch(newer), position.FindStringSubmatch(older); a == nil || b == nil ||
		number(t, a[1]) < number(t, b[1])+20 || number(t, a[2]) < number(t, b[2])+20 {
		t.Errorf("node1 has 20 writes more than node2, but the list says:\n%s%s", newer, older)
	}
	mentions(t, newer, "ahead of node2")
	mentions(t, older, "behind node1")
	mentions(t, offer(t, plan, "--restore "+own), "this cluster's")
	mentions(t, offer(t, plan, "--restore "+stray), "ANOTHER cluster's")
	mentions(t, planOf(t, l, "fix", "--restore", own).Stdout, "this cluster's", "gives up")
	mentions(t, planOf(t, l, "fix", "--restore", stray).Stdout, "ANOTHER cluster's", "gives up")

	fix(t, l, "--keep-data", "node1")
	e.isWhole()
}

func number(t *testing.T, digits string) int {
	t.Helper()
	n, err := strconv.Atoi(digits)
	if err != nil {
		t.Fatal(err)
	}
	return n
}
