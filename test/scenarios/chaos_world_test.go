//go:build lab

package scenarios

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"doctor/test/internal/lab"
)

// world is three members and what has befallen them. None of its doings destroys the last copy of a key that is owed.
type world struct {
	*account
	pods     bool
	backup   string
	off      map[*lab.Host]bool // to doctor
	unlisted *lab.Host
	lift     func() // the partition, if there is one
}

// happening is a fault or an event. It gets the hosts in an order that was drawn for it.
type happening struct {
	name string
	do   func(w *world, a, b, c *lab.Host)
}

// Each fault befalls a healthy cluster.
var faults = []happening{
	{"a loses its data", func(w *world, a, _, _ *lab.Host) { w.empty(a) }},
	{"b and c lose their data", func(w *world, _, b, c *lab.Host) { w.empty(b, c) }},
	{"b dies, and later c", func(w *world, _, b, c *lab.Host) {
		w.Kill(b)
		w.waitForWrites()
		w.Kill(c)
	}},
	{"b and c go off", func(w *world, _, b, c *lab.Host) { w.goOff(b, c) }},
	{"a falls behind, b dies and c goes off", func(w *world, a, b, c *lab.Host) {
		w.Kill(a)
		w.waitForWrites()
		w.goOff(c)
		w.Kill(b)
		w.Start(a)
		w.WaitListening(a)
	}},
	{"a and the bastion are cut off", func(w *world, a, b, c *lab.Host) {
		w.cut(a, b, c)
		lab.Group{b, c}.Sh("systemctl stop ssh")
		w.off[b], w.off[c] = true, true
		waitLeaderless(w.l, w.EtcdCluster, a)
	}},
	{"all die", func(w *world, _, _, _ *lab.Host) { w.Kill() }},
}

// Events may come at the question and between any two steps.
var events = []happening{
	{"nothing happens", func(*world, *lab.Host, *lab.Host, *lab.Host) {}},
	{"a returns", func(w *world, a, _, _ *lab.Host) { w.comeBack(a) }},
	{"all return, and the partition heals", func(w *world, _, _, _ *lab.Host) { w.heal() }},
	{"all return, and the partition heals", func(w *world, _, _, _ *lab.Host) { w.heal() }},
	{"a dies", func(w *world, a, _, _ *lab.Host) { w.Kill(a) }},
	{"a is cut off, or the partition heals", func(w *world, a, b, c *lab.Host) {
		if w.lift == nil {
			w.cut(a, b, c)
		} else {
			w.join()
		}
	}},
	{"someone replaces a failed member", func(w *world, a, b, c *lab.Host) { w.replaceFailed(a, b, c) }},
}

// These come only between runs: doctor reads the file once, and a forced start takes longer than a step may wait.
var interludes = append([]happening{
	{"the file loses c", func(w *world, _, _, c *lab.Host) { w.list(c) }},
	{"someone forces a new cluster on a", func(w *world, a, _, _ *lab.Host) { w.force(a) }},
	events[0], events[0], events[0], events[0],
}, events...)

func (w *world) inSight() lab.Group {
	return slices.DeleteFunc(slices.Clone(w.Members), func(h *lab.Host) bool { return w.off[h] || h == w.unlisted })
}

// list writes the file without the host, or with all.
func (w *world) list(without *lab.Host) {
	w.unlisted = without
	inventory := lab.Inventory{Hosts: slices.DeleteFunc(w.l.All(), func(h *lab.Host) bool { return h == without })}
	if w.pods {
		inventory.EtcdType = "kubeadm"
	}
	w.l.KubeKey(inventory)
}

// empty waits until every member has every key, since an emptied member that votes could elect one that is behind.
func (w *world) empty(hosts ...*lab.Host) {
	w.quietly(func() {
		for _, h := range w.Members {
			w.l.Eventually(h.Name+" to have every key", func() bool { return len(w.owed().less(w.keysIn(h, "/var/lib/etcd/member/snap/db"))) == 0 })
		}
		w.loseData(hosts...)
	})
	for _, h := range hosts {
		w.SetOption(h, "initial-cluster-state", "existing")
	}
	// Two that were started could be filled by the third, and leave nothing to repair.
	if len(hosts) == 1 || w.pods {
		w.Start(hosts...)
	}
}

func (w *world) goOff(hosts ...*lab.Host) {
	w.switchOff(hosts...)
	for _, h := range hosts {
		w.off[h] = true
	}
}

// comeBack starts no unit that has lost its data. A kubelet is started all the same: doctor stops a pod by its manifest.
func (w *world) comeBack(h *lab.Host) {
	h.Sh("systemctl reset-failed; systemctl start ssh")
	delete(w.off, h)
	if w.pods || h.Exists("/var/lib/etcd/member/wal") {
		w.Start(h)
	}
}

func (w *world) cut(h *lab.Host, others ...*lab.Host) { w.lift = w.l.CutEtcd(h, others...) }

func (w *world) join() {
	if w.lift != nil {
		w.lift()
		w.lift = nil
	}
}

func (w *world) heal() {
	w.join()
	for _, h := range w.Members {
		w.comeBack(h)
	}
}

// within polls for something that may well never come about.
func within(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (w *world) hasQuorum(h *lab.Host) bool {
	_, err := w.clients[h].Keys()
	return err == nil
}

var toJoinWith = regexp.MustCompile(`ETCD_INITIAL_CLUSTER="(.*)"`)

// replaceFailed is a careful administrator, who empties a member only if a quorum serves all that it has,
// and gives up where etcd refuses.
func (w *world) replaceFailed(hosts ...*lab.Host) {
	working := slices.DeleteFunc(slices.Clone(hosts), func(h *lab.Host) bool { return !w.hasQuorum(h) })
	failed := slices.IndexFunc(hosts, func(h *lab.Host) bool { return !slices.Contains(working, h) })
	if len(working) == 0 || failed < 0 || w.lift != nil {
		return
	}
	via, h := working[0], hosts[failed]
	if w.pods && !h.Exists("/etc/kubernetes/manifests/etcd.yaml") {
		return
	}
	w.Kill(h)
	_, possible := w.holdings(h)
	served, err := w.clients[via].Keys()
	if err != nil || len(possible.less(setOf(served))) > 0 || !within(6*time.Second, func() bool { return w.removeByHand(via, h) == nil }) {
		return
	}
	w.loseData(h)
	w.SetOption(h, "initial-cluster-state", "existing")
	var settings []string
	if within(6*time.Second, func() bool {
		output, _ := w.TryCtl(via, "member", "add", w.MemberName(h), "--peer-urls="+w.PeerURL(h))
		settings = toJoinWith.FindStringSubmatch(output)
		return settings != nil
	}) {
		w.SetOption(h, "initial-cluster", settings[1])
		w.Start(h)
		w.t.Logf("    %s is replaced", h.Name)
	}
}

// force is done only where etcd can bear it: to a voter that runs without a quorum, and can be stopped gently.
func (w *world) force(h *lab.Host) {
	list, err := w.clients[h].Membership()
	if w.pods || err != nil || len(list.Members) != len(w.Members) || w.hasQuorum(h) {
		return
	}
	if members, err := w.TryCtl(h, "member", "list"); err == nil && !strings.Contains(members, "true") {
		w.forceByHand(h)
		w.t.Logf("    %s is forced", h.Name)
	}
}
