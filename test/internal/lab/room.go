package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"time"
)

const defaultSlots = 3

// What a lab weighs, in shares of the machine. The default slots make seven shares: room for three plain labs,
// for two with Kubernetes, or for one with several control-plane hosts and a plain one.
const (
	plainLab      = 2
	kubernetesLab = 3
	severalPlanes = 5
)

// holdings has a holding for each test. A second lab in one test shares it, since waiting for more could deadlock.
var holdings sync.Map

// holding is some shares of the machine. Each is a locked file, so that they count over all test processes.
type holding struct {
	sync.Mutex
	shares []*os.File
}

// weighKubernetes waits until the machine has room for the lab's API servers, and has the kernel divide the CPU likewise.
func (l *Lab) weighKubernetes() {
	l.t.Helper()
	weight := kubernetesLab
	if len(l.intended().ControlPlane) > 1 {
		weight = severalPlanes
	}
	l.weigh(weight)
	const defaultCPUShares = 1024
	for _, cgroup := range l.cgroups {
		file := filepath.Join(cgroup, "cpu.shares")
		if _, err := os.Stat(file); err == nil {
			l.check(os.WriteFile(file, []byte(strconv.Itoa(defaultCPUShares*weight/plainLab)), 0o644))
		}
	}
}

// weigh waits until the test holds that many shares.
func (l *Lab) weigh(weight int) {
	l.t.Helper()
	slots := defaultSlots
	if setting := os.Getenv("DOCTOR_LAB_SLOTS"); setting != "" {
		var err error
		if slots, err = strconv.Atoi(setting); err != nil || slots < 1 {
			l.t.Fatalf("DOCTOR_LAB_SLOTS is %q, not a positive number", setting)
		}
	}
	stored, known := holdings.LoadOrStore(l.t, &holding{})
	held := stored.(*holding)
	if !known {
		l.t.Cleanup(func() {
			held.giveBack()
			holdings.Delete(l.t)
		})
	}
	l.check(held.grow(cacheDir(), weight, slots*plainLab+1))
}

// grow gives back what it has before it waits, and only one holding collects at a time.
// So no two wait for each other, and light ones cannot keep a heavy one waiting for ever.
func (h *holding) grow(dir string, weight, total int) error {
	h.Lock()
	defer h.Unlock()
	if weight = min(weight, total); len(h.shares) >= weight {
		return nil
	}
	h.giveBack()
	turn, err := lockFile(filepath.Join(dir, "shares.lock"), syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer release(turn)
	if !poll(time.Hour, func() bool {
		for n := 0; n < total && len(h.shares) < weight; n++ {
			if share, err := lockFile(filepath.Join(dir, fmt.Sprintf("share-%d.lock", n)), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
				h.shares = append(h.shares, share)
			}
		}
		return len(h.shares) == weight
	}) {
		return fmt.Errorf("other labs left no room for an hour: this one has %d of the %d shares that it needs", len(h.shares), weight)
	}
	return nil
}

func (h *holding) giveBack() {
	for _, share := range h.shares {
		release(share)
	}
	h.shares = nil
}
