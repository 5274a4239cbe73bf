//go:build lab

package scenarios

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

// A seed fixes the story, but not its timing: every outcome of a race must keep the keys.
func TestChaosUnits(t *testing.T) { forSeeds(t, "1-2,22", false) }

func TestChaosStaticPods(t *testing.T) { forSeeds(t, "3", true) }

// forSeeds runs the seeds in LAB_SEEDS, such as 1-30 or 4,7.
func forSeeds(t *testing.T, fallback string, pods bool) {
	t.Parallel()
	for span := range strings.SplitSeq(cmp.Or(os.Getenv("LAB_SEEDS"), fallback), ",") {
		first, last, _ := strings.Cut(span, "-")
		for seed := number(t, first); seed <= number(t, cmp.Or(last, first)); seed++ {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { chaos(t, uint64(seed), pods) })
		}
	}
}

const (
	// stallLimit is how long the user watches one step wait for a member that an event has taken away.
	stallLimit = 10 * time.Second
	// A story ends after so many runs, or once so many of them have come as far as the question.
	maxRuns, maxApplied = 6, 2
	maxAdvice           = 8
)

func chaos(t *testing.T, seed uint64, pods bool) {
	random := rand.New(rand.NewPCG(seed, 0))
	l := boot(t, 3)
	var etcd *lab.EtcdCluster
	if pods {
		etcd = l.InstallEtcdPods()
	} else {
		etcd = l.InstallEtcd()
	}
	w := &world{account: &account{ledger: newLedger(t, l, etcd), acked: map[string]*lab.Host{}}, pods: pods, off: map[*lab.Host]bool{}}
	w.prefix = pick(random, "/registry/orders/", "/registry/orders/", "/shop/")
	stopWriting := w.keepWriting()
	defer stopWriting()

	hosts := shuffled(random, l.All())
	w.waitForWrites()
	w.backup = hosts[0].Name + ":" + w.Backup(hosts[0])
	w.waitForWrites()
	w.play("fault", drawn{faults[seed%uint64(len(faults))], hosts})

	var last []string
	for run, applied := 0, 0; run < maxRuns && applied < maxApplied; run++ {
		r := drawRound(random, hosts, w.backup, last, applied > 0)
		if run > 0 {
			w.play("then", r.before)
		}
		if asked, _ := w.run(r); asked {
			applied, last = applied+1, r.args
		}
	}

	t.Log("the world heals")
	w.list(nil)
	w.heal()
	w.followAdvice(stopWriting)
	stopWriting()
	w.keys = w.owed().sorted()
	t.Logf("%d keys were acknowledged, and %d of them given up by choice", len(w.acked), len(w.acked)-len(w.keys))
	w.isWhole()
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func shuffled(random *rand.Rand, hosts lab.Group) lab.Group {
	hosts = slices.Clone(hosts)
	random.Shuffle(len(hosts), func(i, j int) { hosts[i], hosts[j] = hosts[j], hosts[i] })
	return hosts
}

type drawn struct {
	happening
	hosts lab.Group
}

func (w *world) play(when string, d drawn) {
	if d.do == nil || d.name == events[0].name {
		return
	}
	w.t.Logf("%s: %s (a, b, c are %s)", when, d.name, d.hosts.Names())
	before := len(w.acknowledged())
	d.do(w, d.hosts[0], d.hosts[1], d.hosts[2])
	// An event is at its worst once the clients have made use of it, if they can.
	within(3*time.Second, func() bool { return len(w.acknowledged()) > before+3 })
}

// round is a run of doctor, with all that happens around it.
type round struct {
	args                        []string // the command and its choice
	before, atQuestion, between drawn
	// The run is held after so many steps on the host, for the event between, and may be killed there.
	gate  *lab.Host
	steps int
	kill  bool
}

// drawRound takes the same number of draws whatever has happened, so that timing changes little of a seed's story.
func drawRound(random *rand.Rand, hosts lab.Group, backup string, last []string, applied bool) round {
	keep, restore := []string{"fix", "--keep-data", hosts[0].Name}, []string{"fix", "--restore", backup}
	keepAny := []string{"fix", "--keep-data", pick(random, hosts...).Name}
	opening := pick(random, []string{"fix"}, []string{"fix"}, keep, keep, keep, keepAny, restore, restore, []string{"cleanup"})
	sequel := pick(random, []string{"fix"}, []string{"fix"}, []string{"undo"}, []string{"undo"}, last, last, keepAny, restore, []string{"cleanup"})
	r := round{
		args:       opening,
		before:     drawn{pick(random, interludes...), shuffled(random, hosts)},
		atQuestion: drawn{pick(random, events...), shuffled(random, hosts)},
		between:    drawn{pick(random, events...), shuffled(random, hosts)},
		gate:       pick(random, hosts[0], hosts[0], hosts[1], hosts[2]),
		steps:      1 + random.IntN(6),
		kill:       random.IntN(3) == 0,
	}
	// An event at the question mostly ends the run, and no step would ever be reached.
	if random.IntN(3) > 0 {
		r.atQuestion = drawn{}
	}
	if applied {
		r.args = sequel
	}
	return r
}

var stepBegins = regexp.MustCompile(`\[\d+/\d+\]`)

// run plays a round, and reports whether doctor came as far as its question.
func (w *world) run(r round) (asked bool, result lab.Result) {
	w.t.Logf("doctor %s", strings.Join(r.args, " "))
	if r.gate != nil {
		setStepGate(r.gate, r.steps)
		defer r.gate.Sh("rm -f /run/gate")
	}
	process := w.l.StartDoctor(lab.Run{Args: append(repairArgs(w.l, r.args[0], r.args[1:]...), "--apply"), Terminal: true})
	var chosen choice
	if asked = process.Asks(); asked {
		if r.args[0] == "cleanup" {
			w.t.Fatalf("a cleanup of data in use needs no token:\n%s", process.Output())
		}
		if i := slices.IndexFunc(r.args, func(arg string) bool { return arg == "--keep-data" || arg == "--restore" }); i >= 0 {
			chosen = w.choose(r.args[i:i+2], w.inSight(), process.Output())
		}
		w.play("  at the question", r.atQuestion)
		process.Answer("y")
		if r.gate != nil {
			w.disturb(process, r)
		}
	}
	result = process.Wait()
	w.t.Logf("  exit %d after %d steps, %d keys acknowledged\n%s", result.Exit, len(stepBegins.FindAllString(result.Stdout, -1)), len(w.acknowledged()), lastLines(result, 8))
	if result.Exit == 2 && w.unlisted == nil || strings.Contains(result.Stdout, "goroutine ") {
		w.t.Errorf("doctor itself has failed:\n%s", result.Stdout)
	}
	if asked {
		waitUnlocked(w.l)
		w.settle(chosen, result.Exit <= 1)
	}
	return asked, result
}

// disturb sees a run to its end.
func (w *world) disturb(process *lab.Process, r round) {
	held, steps, since := false, 0, time.Now()
	for !within(300*time.Millisecond, process.Ended) {
		if begun := len(stepBegins.FindAllString(process.Output(), -1)); begun > steps {
			steps, since = begun, time.Now()
		}
		switch {
		case !held && r.gate.Exists("/run/gate.reached"):
			if r.kill {
				w.t.Logf("  doctor is killed after step %d", steps)
				process.Signal(syscall.SIGKILL)
			}
			w.play(fmt.Sprint("  after step ", steps), r.between)
			r.gate.Sh("rm /run/gate")
			held, since = true, time.Now()
		case time.Since(since) > stallLimit:
			w.t.Logf("  doctor is killed while it waits in step %d", steps)
			process.Signal(syscall.SIGKILL)
			r.gate.Sh("rm -f /run/gate")
			process.Wait()
		}
	}
}

var (
	offered = regexp.MustCompile(`(--keep-data) (node\d)|(--restore) (node\d:[\w./-]*\w)`)
	removal = regexp.MustCompile(`--remove-member ([0-9a-f.:]*[0-9a-f])\b`)
)

// followAdvice does what doctor says, and nothing else, until the cluster is whole. The clients write on
// until there is a choice to make, which would lapse with every write.
func (w *world) followAdvice(stopWriting func()) {
	w.waitSettled()
	var plan shownPlan
	for range maxAdvice {
		plan = planOf(w.t, w.l, "fix")
		// Without an API server, a static pod's host always has some other error.
		if len(plan.Steps) == 0 && (plan.Exit == 0 || w.pods && !strings.Contains(plan.Stdout, "unfinished")) && w.isUp() {
			return
		}
		args := []string{"fix"}
		if len(plan.Steps) == 0 {
			args = w.advised(plan, stopWriting)
		}
		if args == nil {
			w.t.Logf("no advice yet: %v", plan.Refused)
			within(10*time.Second, w.isUp)
			continue
		}
		if asked, result := w.run(round{args: args}); !asked && strings.Contains(said(result), "--replan") {
			w.run(round{args: append(args, "--replan")})
		}
	}
	w.t.Fatalf("doctor's advice leads to no healthy cluster; its last plan:\n%s\n%s", plan.Stdout, w.l.Doctor("-f", w.l.Inventory).Stdout)
}

// waitSettled gives members that have just been started the time to open their ports, or to fail.
func (w *world) waitSettled() { within(4*time.Second, w.isUp) }

func (w *world) isUp() bool {
	return w.united(w.Members) && !slices.ContainsFunc(w.Members, func(h *lab.Host) bool { return !w.hasQuorum(h) })
}

// advised returns the command that the refusals call for. Of the copies on offer it takes the one with the most keys.
func (w *world) advised(plan shownPlan, stopWriting func()) []string {
	var reasons string
	for _, refusal := range plan.Refused {
		reasons += refusal.Reason + "\n"
	}
	var best []string
	most := -1
	for _, match := range offered.FindAllString(reasons, -1) {
		stopWriting()
		flags := strings.Fields(match)
		kept := w.keptBy(flags)
		if slices.Equal(flags, w.begun.flags) {
			kept = kept.with(w.begun.keeps)
		}
		if count := len(w.owed()) - len(w.owed().less(kept)); count > most {
			best, most = flags, count
		}
	}
	switch member := removal.FindStringSubmatch(reasons); {
	case best != nil:
		return append([]string{"fix"}, best...)
	case member != nil:
		return []string{"fix", "--remove-member", member[1]}
	case strings.Contains(reasons, "--replan"):
		return []string{"fix", "--replan"}
	}
	return nil
}
