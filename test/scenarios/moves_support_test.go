//go:build lab

package scenarios

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// ledger is an etcd together with the keys that it has acknowledged.
type ledger struct {
	*lab.EtcdCluster
	t       *testing.T
	l       *lab.Lab
	clients map[*lab.Host]*lab.Client
	prefix  string
	written int
	keys    []string // those that must be there at the end
}

func newLedger(t *testing.T, l *lab.Lab, etcd *lab.EtcdCluster) *ledger {
	t.Helper()
	e := &ledger{EtcdCluster: etcd, t: t, l: l, clients: map[*lab.Host]*lab.Client{}, prefix: "/registry/orders/"}
	for _, h := range etcd.Members {
		e.clients[h] = etcd.Client(h)
	}
	return e
}

// inUse is installed, with keys that every member has. Its etcd does not wait 5 s between changes of members,
// nor refuse a change that would cost the quorum: that is left to doctor.
func inUse(t *testing.T, hosts int, options ...lab.Etcd) (*lab.Lab, *ledger) {
	t.Helper()
	settings := append(options, lab.Etcd{})[0]
	if settings.ExtraEnv == nil {
		settings.ExtraEnv = map[string]string{}
	}
	settings.ExtraEnv["ETCD_STRICT_RECONFIG_CHECK"] = "false"
	l, etcd := installed(t, hosts, settings)
	e := newLedger(t, l, etcd)
	e.write(l.Node(1), 5)
	e.waitStored(l.All()...)
	return l, e
}

// writeAside writes new keys through the member, each until it is acknowledged, and leaves it to the caller to count them.
func (e *ledger) writeAside(h *lab.Host, count int) []string {
	e.t.Helper()
	var keys []string
	for range count {
		e.written++
		key := fmt.Sprintf("%skey-%06d", e.prefix, e.written)
		e.l.Eventually(h.Name+" to take a write", func() bool { return e.clients[h].Put(key) == nil })
		keys = append(keys, key)
	}
	return keys
}

// write is writeAside for keys that must last.
func (e *ledger) write(h *lab.Host, count int) {
	e.t.Helper()
	e.keys = append(e.keys, e.writeAside(h, count)...)
}

// waitStored waits until the last key is in the members' database files.
func (e *ledger) waitStored(hosts ...*lab.Host) {
	lab.Group(hosts).WaitFor("the keys to reach the disk", "grep -qF "+e.keys[len(e.keys)-1]+" /var/lib/etcd/member/snap/db")
}

// missing returns those of the keys that the member does not serve, once it has a quorum.
func (e *ledger) missing(h *lab.Host, keys []string) []string {
	e.t.Helper()
	var served []string
	e.l.Eventually(h.Name+" to serve", func() bool {
		var err error
		served, err = e.clients[h].Keys()
		return err == nil
	})
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(served, key) })
}

func (e *ledger) serves(h *lab.Host, keys []string) {
	e.t.Helper()
	if lost := e.missing(h, keys); len(lost) > 0 {
		e.t.Fatalf("%s has lost %d of %d acknowledged keys: %s to %s", h.Name, len(lost), len(keys), lost[0], lost[len(lost)-1])
	}
}

// united reports whether the hosts are the started, voting members of one cluster, and its only ones.
func (e *ledger) united(hosts lab.Group) bool {
	clusters := map[string]bool{}
	for _, h := range hosts {
		list, err := e.clients[h].Membership()
		if err != nil || len(list.Members) != len(hosts) {
			return false
		}
		for _, m := range list.Members {
			if m.Name == "" || m.IsLearner {
				return false
			}
		}
		clusters[list.Header.ClusterID] = true
	}
	return len(clusters) == 1
}

// isWhole requires that the hosts, by default all, make one cluster, and that each serves every key.
func (e *ledger) isWhole(hosts ...*lab.Host) {
	e.t.Helper()
	if hosts == nil {
		hosts = e.Members
	}
	for _, h := range hosts {
		e.serves(h, e.keys)
	}
	e.l.Eventually("the members to make one cluster", func() bool { return e.united(hosts) })
}

// switchOff makes the hosts answer neither doctor nor their peers. A lab host cannot really be powered off.
func (e *ledger) switchOff(hosts ...*lab.Host) {
	lab.Group(hosts).Sh("systemctl stop ssh")
	e.Kill(hosts...)
}

func (e *ledger) switchOn(hosts ...*lab.Host) {
	lab.Group(hosts).Sh("systemctl reset-failed; systemctl start ssh")
	e.Start(hosts...)
}

// loseData leaves the members stopped and empty.
func (e *ledger) loseData(hosts ...*lab.Host) {
	e.Kill(hosts...)
	lab.Group(hosts).Sh("rm -rf /var/lib/etcd/member")
}

// leaveOnlyTheFirst costs the cluster its quorum for good.
func (e *ledger) leaveOnlyTheFirst() {
	e.waitStored(e.Members[0])
	e.loseData(e.Members[1:]...)
	waitLeaderless(e.l, e.EtcdCluster, e.Members[0])
}

// removeByHand takes the host off the list of another member's cluster, if it is on it.
func (e *ledger) removeByHand(via, h *lab.Host) error {
	list, err := e.clients[via].Membership()
	for _, m := range list.Members {
		if slices.Contains(m.PeerURLs, e.PeerURL(h)) {
			_, err = e.TryCtl(via, "member", "remove", fmt.Sprintf("%x", m.ID))
		}
	}
	return err
}

// replaceByHand does what etcd's manual says for a failed member. The hosts are the cluster as it is to be.
func (e *ledger) replaceByHand(via, h *lab.Host, hosts ...*lab.Host) {
	e.t.Helper()
	e.loseData(h)
	e.l.Eventually(h.Name+" to be removed", func() bool { return e.removeByHand(via, h) == nil })
	e.l.Eventually(h.Name+" to be added", func() bool {
		output, err := e.TryCtl(via, "member", "add", e.MemberName(h), "--peer-urls="+e.PeerURL(h))
		return err == nil || strings.Contains(output, "already exists")
	})
	e.SetOption(h, "initial-cluster", e.InitialCluster(hosts...))
	e.Start(h)
	e.WaitHealthy(h)
}

// forceByHand makes a cluster of one that keeps its cluster ID, as most guides advise.
func (e *ledger) forceByHand(h *lab.Host) {
	e.t.Helper()
	for _, force := range []string{"true", ""} {
		e.Stop(h)
		e.SetOption(h, "force-new-cluster", force)
		e.Start(h)
		e.WaitHealthy(h)
	}
}

// processes names the running etcd on each host, to show that none was stopped.
func processes(hosts ...*lab.Host) string {
	return strings.Join(lab.Group(hosts).Sh("pgrep -x etcd || echo none"), " ")
}

// stepGate holds a run once as many steps as /run/gate says have ended on the host, before the next one's checks.
const stepGate = `#!/bin/sh
[ -f "$1" ] && [ -e /run/gate ] && tail -n 1 "$1" | grep -qE '^(done|undone) ' || exit 0
echo >>/run/gate.count
[ "$(wc -l </run/gate.count)" = "$(cat /run/gate)" ] || exit 0
echo "$1" >/run/gate.reached
while [ -e /run/gate ]; do sleep 0.1; done
`

func setStepGate(h *lab.Host, steps int) {
	h.WriteFile("/usr/local/sbin/sync", stepGate, 0o755)
	h.Sh(fmt.Sprintf("rm -f /run/gate.*; echo %d >/run/gate", steps))
}

// holdAfter applies a plan, which may be an undo or the release's, and returns once its first step with the action has ended.
// With no action, that is its very first step.
func holdAfter(t *testing.T, l *lab.Lab, run lab.Run, action string) heldRun {
	t.Helper()
	dry := run
	dry.Args = slices.Concat(run.Args, []string{"-o", "json"})
	plan := shownPlan{Result: l.RunDoctor(dry)}
	if err := json.Unmarshal([]byte(plan.Stdout), &plan); err != nil || len(plan.Steps) == 0 {
		t.Fatalf("no plan: %v\n%s%s", err, plan.Stdout, plan.Stderr)
	}
	last := 0
	if action != "" {
		last = stepIndex(t, plan, action)
	}
	h := hostOfStep(l, plan.Steps[last])
	setStepGate(h, len(slices.DeleteFunc(plan.Steps[:last+1], func(s shownStep) bool { return s.Host != h.Name })))
	run.Args = slices.Concat(run.Args, []string{"--apply", "--yes"})
	process := l.StartDoctor(run)
	l.Eventually("doctor to reach the gate", func() bool { return process.Ended() || h.Exists("/run/gate.reached") })
	if process.Ended() {
		t.Fatalf("doctor ended before the gate: %s", said(process.Wait()))
	}
	return heldRun{process, h}
}

// interrupt presses Ctrl-C, and waits until the run has let go of every host.
func (r heldRun) interrupt(l *lab.Lab) {
	r.Signal(os.Interrupt)
	r.Wait()
	r.release()
	waitUnlocked(l)
}

func waitUnlocked(l *lab.Lab) {
	l.All().WaitFor("the lock to be free", "test ! -e /run/doctor.lock || flock -n /run/doctor.lock true")
}

// refused requires that the command, with --apply --yes, exits 3 and says each of the phrases.
func (e *ledger) refused(args []string, phrases ...string) lab.Result {
	e.t.Helper()
	result := e.l.Doctor(slices.Concat(args, []string{"--apply", "--yes"})...)
	wantSaid(e.t, result, 3, phrases...)
	if !adviceCommand.MatchString(lastLines(result, 25)) {
		e.t.Errorf("the refusal gives no command:\n%s", lastLines(result, 25))
	}
	e.t.Logf("refused: %s", lastLines(result, 12))
	return result
}

func lastLines(result lab.Result, count int) string {
	lines := strings.Split(strings.TrimSpace(result.Stdout+result.Stderr), "\n")
	return strings.Join(lines[max(0, len(lines)-count):], "\n")
}

var adviceCommand = regexp.MustCompile(`\bdoctor (fix|undo|cleanup|-f \S+)((?: (?:-f|--keep-data|--restore|--destroy-cluster|--remove-member|--limit|--plan) [\w./:,-]*\w| --replan| --apply)*)`)

// follow runs the last command that a refusal gives, and requires that it leaves nothing to repair.
func (e *ledger) follow(refusal lab.Result) {
	e.t.Helper()
	commands := adviceCommand.FindAllString(said(refusal), -1)
	if commands == nil {
		e.t.Fatalf("no command is given:\n%s%s", refusal.Stdout, refusal.Stderr)
	}
	args := strings.Fields(strings.TrimRight(commands[len(commands)-1], ".,;`"))[1:]
	if !slices.Contains(args, "-f") {
		args = append(args, "-f", e.l.Inventory)
	}
	if args[0] != "-f" {
		args = append(args, "--apply", "--yes")
	}
	if result := e.l.Doctor(args...); result.Exit != 0 {
		e.t.Fatalf("the advice, doctor %s, exits %d:\n%s%s", strings.Join(args, " "), result.Exit, result.Stdout, result.Stderr)
	}
}
