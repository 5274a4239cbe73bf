//go:build lab

package scenarios

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"doctor/test/internal/lab"
)

type keySet map[string]bool

func (s keySet) with(other keySet) keySet {
	sum := keySet{}
	maps.Copy(sum, s)
	maps.Copy(sum, other)
	return sum
}

func (s keySet) less(other keySet) keySet {
	rest := keySet{}
	for key := range s {
		if !other[key] {
			rest[key] = true
		}
	}
	return rest
}

func (s keySet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

func setOf(keys []string) keySet {
	set := keySet{}
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// account knows which keys are owed to the clients: all that were acknowledged, less those that a choice gave up.
// It reads the members' files itself, and believes nothing that doctor says about them.
type account struct {
	*ledger
	writing sync.RWMutex // held for reading by each write, from its request to its entry in acked

	mutex sync.Mutex
	acked map[string]*lab.Host // by which member

	givenUp keySet
	// begun is the choice of a plan that has not finished. What it keeps may be in no member's data directory for now.
	begun choice
}

// choice is a --keep-data or --restore, in the state in which it was made.
type choice struct {
	flags        []string
	keeps, drops keySet
	// serving are the hosts whose later writes go too, as the plan has said.
	serving []string
}

// keepWriting runs a client on every host until the function that it returns is called.
func (a *account) keepWriting() (stop func()) {
	done := make(chan struct{})
	var clients sync.WaitGroup
	for h, client := range a.clients {
		clients.Go(func() {
			for n := 0; ; n++ {
				key, pause := fmt.Sprintf("%s%s-%06d", a.prefix, h.Name, n), 150*time.Millisecond
				a.writing.RLock()
				if client.Put(key) == nil {
					a.mutex.Lock()
					a.acked[key] = h
					a.mutex.Unlock()
				} else {
					pause = 400 * time.Millisecond
				}
				a.writing.RUnlock()
				select {
				case <-done:
					return
				case <-time.After(pause):
				}
			}
		})
	}
	return sync.OnceFunc(func() {
		close(done)
		clients.Wait()
	})
}

// quietly runs act while no write is under way.
func (a *account) quietly(act func()) {
	a.writing.Lock()
	defer a.writing.Unlock()
	act()
}

func (a *account) acknowledged() map[string]*lab.Host {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return maps.Clone(a.acked)
}

func (a *account) owed() keySet {
	return setOf(slices.Collect(maps.Keys(a.acknowledged()))).less(a.givenUp)
}

// waitForWrites waits until some more keys have been acknowledged.
func (a *account) waitForWrites() {
	before := len(a.acknowledged())
	a.l.Eventually("more writes", func() bool { return len(a.acknowledged()) >= before+6 })
}

// keysIn searches files for keys. None is ever deleted, so a database holds no stale one.
func (a *account) keysIn(h *lab.Host, files string) keySet { return a.searchKeys(h, files, "sort -u") }

func (a *account) searchKeys(h *lab.Host, files, filter string) keySet {
	return setOf(strings.Fields(h.Sh(fmt.Sprintf(`cat %s 2>/dev/null | tr -d '\0' | grep -aoE '%snode[0-9]-[0-9]{6}' | %s`, files, a.prefix, filter))))
}

// holdings returns the keys that the member has certainly applied, and those that it may have.
// They differ by entries in its WAL that it may not know to be committed.
func (a *account) holdings(h *lab.Host) (certain, possible keySet) {
	acked := a.acknowledged()
	certain = a.keysIn(h, "/var/lib/etcd/member/snap/db")
	logged := a.keysIn(h, "/var/lib/etcd/member/wal/*.wal")
	for key := range logged {
		if acked[key] == h {
			certain[key] = true
		}
	}
	return certain, certain.with(logged)
}

// keptBy returns the keys in the copy that the flags name.
func (a *account) keptBy(flags []string) keySet {
	name, file, _ := strings.Cut(flags[1], ":")
	h := a.Members[slices.Index(a.Members.Names(), name)]
	if file != "" {
		return a.keysIn(h, file)
	}
	certain, _ := a.holdings(h)
	return certain
}

var (
	unconfirmed  = regexp.MustCompile(`the last (\d+) requests`)
	stillServing = regexp.MustCompile(`etcd on ([\w, ]+) is serving`)
)

// choose is called while doctor asks. The choice drops what the hosts in sight have now and the chosen copy lacks:
// neither a later write, nor one that only a host out of sight has. It also drops as many of the last
// keys in the survivor's log as the plan owns up to.
func (a *account) choose(flags []string, inSight lab.Group, plan string) choice {
	c, plan := choice{flags: flags}, strings.Join(strings.Fields(plan), " ")
	if told := stillServing.FindStringSubmatch(plan); told != nil {
		c.serving = strings.Split(told[1], ", ")
	}
	a.quietly(func() {
		c.keeps, c.drops = a.keptBy(flags), a.begun.keeps
		if told := unconfirmed.FindStringSubmatch(plan); told != nil {
			survivor := a.Members[slices.Index(a.Members.Names(), flags[1])]
			c.keeps = c.keeps.less(a.searchKeys(survivor, "/var/lib/etcd/member/wal/*.wal", "tail -n "+told[1]))
		}
		if slices.Equal(flags, a.begun.flags) {
			c.keeps = c.keeps.with(a.begun.keeps)
		}
		for _, h := range inSight {
			_, possible := a.holdings(h)
			c.drops = c.drops.with(possible)
		}
		c.drops = c.drops.less(c.keeps)
	})
	return c
}

// settle is called after every run. A choice lapses with its run, so a key that a member still has, or has again
// after an undo, is owed as before.
func (a *account) settle(c choice, finished bool) {
	for _, h := range a.Members {
		if slices.Contains(c.serving, h.Name) {
			c.drops = c.drops.with(a.keysIn(h, "/var/lib/etcd.doctor-*/member/wal/*.wal").less(c.keeps))
		}
	}
	a.givenUp = a.givenUp.with(c.drops)
	switch {
	case finished:
		a.begun = choice{}
	case c.flags != nil:
		a.begun = c
	}
	if len(a.givenUp) == 0 {
		return
	}
	for _, h := range a.Members {
		certain, _ := a.holdings(h)
		a.givenUp = a.givenUp.less(certain)
	}
}
