package remediate

import (
	"testing"

	"pgregory.net/rapid"

	"doctor/internal/list"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// The seeded search: drawn faults, drawn runs of doctor, and drawn events between any two steps.

// simDice draws evenly, where rapid's integers favour the small. Each roll still shrinks to 0.
type simDice struct {
	t    *rapid.T
	size int
}

var simRoll = rapid.Custom(func(t *rapid.T) int {
	roll := 0
	for range 10 {
		if roll *= 2; rapid.Bool().Draw(t, "") {
			roll++
		}
	}
	return roll
})

func (d simDice) below(n int) int { return simRoll.Draw(d.t, "") * n >> 10 }

func (d simDice) oneIn(n int) bool { return d.below(n) == n-1 }

func oneOf[T any](d simDice, items ...T) T { return items[d.below(len(items))] }

func (d simDice) all() []int { return []int{1, 2, 3, 4, 5}[:d.size] }

func (d simDice) one() int { return 1 + d.below(d.size) }

// some favours what matters to a quorum: one host, all but one, all, or the last few.
func (d simDice) some() []int {
	one := d.one()
	if others := list.Where(d.all(), func(n int) bool { return n != one }); len(others) > 0 {
		return oneOf(d, []int{one}, []int{one}, others, others, d.all(), d.all()[one-1:])
	}
	return d.all()
}

// faults are what doctor is called for.
func (d simDice) faults() []simEvent {
	one, some := d.one(), d.some()
	others := list.Where(d.all(), func(n int) bool { return n != one })
	lose := oneOf(d, membersDie, hostsGoOff, dataIsWiped, hostsVanish)
	return oneOf(d,
		[]simEvent{membersDie(some...)},
		[]simEvent{dataIsWiped(one)},
		[]simEvent{dataRots(one)},
		[]simEvent{lose(others...)},
		[]simEvent{lose(some...)},
		[]simEvent{membersDie(one), clientWrites(), lose(others...)},
		[]simEvent{membersDie(one), clientWrites(), hostsGoOff(d.one()), oneOf(d, lose, dataIsWiped)(others...)},
		[]simEvent{peersPart(one), clientWrites(), hostsGoOff(others...), networkHeals()},
		[]simEvent{powerFails(d.all()...), lose(oneOf(d, some, others)...)},
		[]simEvent{powerFails(d.all()...), dataIsWiped(d.all()[1:]...)},
		[]simEvent{fileLists(max(1, d.size-1-d.below(2))), lose(d.all()[d.size/2+d.size%2:]...)},
		[]simEvent{membersDie(d.all()...), reinstalled(some...), clientWrites()},
		[]simEvent{oneOf(d, forcedByHand, strangerMovesIn)(one), clientWrites()},
		d.events(),
	)
}

func (d simDice) events() []simEvent {
	events := oneOf(d,
		[]simEvent{clientWrites()},
		[]simEvent{clientWrites()},
		[]simEvent{membersReturn(d.some()...)},
		[]simEvent{membersReturn(d.all()...)},
		[]simEvent{networkHeals(), hostsBoot(d.all()...)},
		[]simEvent{networkHeals(), hostsBoot(d.all()...)},
		[]simEvent{briefReturn(d.some()...)},
		[]simEvent{oneOf(d, membersDie, hostsGoOff, powerFails, leaderDies)(d.some()...)},
		[]simEvent{peersPart(d.some()...)},
		[]simEvent{hostsVanish(d.some()...)},
		[]simEvent{replacedByHand(d.all()...)},
		[]simEvent{replacedByHand(d.all()...)},
		[]simEvent{oneOf(d, forcedByHand, forcedByHand, dataIsWiped, dataRots, logsAreCut)(d.one())},
	)
	if d.oneIn(2) {
		events = append(events, clientWrites())
	}
	return events
}

func (d simDice) cue(events ...simEvent) simCue {
	// The first steps are the ones that stop members and move data.
	roll := d.below(1<<10) >> oneOf(d, 0, 0, 2)
	return simCue{func(steps []plan.Step) int { return roll * len(steps) >> 10 }, events}
}

// simTurn is one run of doctor, and what leads up to it.
type simTurn struct {
	before []simEvent
	// command may depend on the world, as a user's would.
	command func(w *simWorld) simCommand
	cues    []simCue
	killed  bool
}

func (d simDice) turn(earlier []simTurn) simTurn {
	var turn simTurn
	first := len(earlier) == 0
	resumes := !first && earlier[len(earlier)-1].killed && !d.oneIn(8)
	if resumes && d.oneIn(3) {
		turn.before = []simEvent{replacedByHand(d.all()...)}
	} else if !first && !d.oneIn(3) {
		turn.before = d.events()
	}
	if !first && d.oneIn(10) {
		turn.before = append([]simEvent{recordsAge()}, turn.before...)
	}
	if d.oneIn(4) {
		turn.cues = append(turn.cues, whileAsking(d.events()...))
	}
	for range oneOf(d, 0, 0, 0, 1, 1, 2) {
		turn.cues = append(turn.cues, d.cue(d.events()...))
	}
	if turn.killed = d.oneIn(3); turn.killed {
		turn.cues = append(turn.cues, d.cue(oneOf(d, doctorIsKilled, doctorIsDoomed)()))
	}
	turn.command = d.command(first, resumes)
	return turn
}

func (d simDice) command(first, resumes bool) func(*simWorld) simCommand {
	u := simUser{roll: d.below(1 << 10), replans: d.oneIn(8), agrees: !d.oneIn(3)}
	switch {
	case resumes:
		return oneOf(d, u.repeats, u.repeats, u.repeatsWithoutFlags, u.repeatsWithoutFlags, u.undoes, u.followsAdvice)
	case first:
		return oneOf(d, u.followsAdvice, u.followsAdvice, u.followsAdvice, u.followsAdvice, u.followsAdvice, u.keepsData, u.restores, u.cleansUp)
	}
	return oneOf(d, u.undoes, u.undoes, u.undoes, u.undoes, u.fixes, u.fixes, u.followsAdvice, u.followsAdvice, u.repeats, oneOf(d, u.keepsData, u.restores, u.cleansUp))
}

type simScenario struct {
	size     int
	version  string
	registry bool
	past     []simEvent
	turns    []simTurn
}

// GoString keeps rapid from printing functions. A failure tells the whole story.
func (simScenario) GoString() string { return "a scenario" }

var simScenarios = rapid.Custom(func(t *rapid.T) simScenario {
	d := simDice{t: t}
	d.size = oneOf(d, 3, 3, 3, 3, 3, 1, 2, 4, 5, 5)
	s := simScenario{size: d.size, version: oneOf(d, "3.5.24", "3.5.24", "3.3.12"), registry: !d.oneIn(5)}
	if !d.oneIn(8) {
		s.past = append(s.past, clientWrites())
		if !d.oneIn(4) {
			s.past = append(s.past, backupIsMade(d.all()...), clientWrites())
		}
	}
	if d.oneIn(4) {
		s.past = append(s.past, logsAreCut())
	}
	for range oneOf(d, 1, 1, 1, 2) {
		s.past = append(s.past, d.faults()...)
	}
	for range 2 + d.below(3) {
		s.turns = append(s.turns, d.turn(s.turns))
	}
	return s
})

func (s simScenario) play() *simWorld {
	w := newSimWorld(s.size, s.version, s.registry).then(s.past...)
	for _, turn := range s.turns {
		if w.then(turn.before...); len(w.violations) > 0 {
			return w
		}
		w.doctor(turn.command(w), turn.cues...)
	}
	// Some harm shows only when all can meet again.
	return w.then(networkHeals(), hostsBoot(simDice{size: s.size}.all()...))
}

// For a longer hunt: go test ./remediate -run TestTheLawsHold -rapid.checks 20000 -rapid.seed 2
func TestTheLawsHoldWhileTheWorldMoves(t *testing.T) {
	seed(t, 500)
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		scenario := simScenarios.Draw(t, "scenario")
		rapid.SyncTest(t, func(t *rapid.T) {
			w := scenario.play()
			if verdict := w.verdict(); verdict != "" {
				t.Fatal(verdict)
			}
			for what, count := range w.seen {
				seen[what] += count
			}
		})
	})
	t.Log(seen)
	for _, what := range simCoverage() {
		if seen[what] == 0 && !t.Failed() {
			t.Errorf("never seen, so the search says nothing of it: %s", what)
		}
	}
}

func simCoverage() []string {
	wanted := []string{fileLists(1).kind, "fix is resumed to its end", "cleanup is resumed to its end", "fix has nothing to do"}
	for _, event := range []func(...int) simEvent{
		clientWrites, membersDie, hostsGoOff, membersReturn, hostsBoot, briefReturn, peersPart, hostsVanish, networkHeals, powerFails, leaderDies,
		dataIsWiped, dataRots, logsAreCut, backupIsMade, replacedByHand, forcedByHand, reinstalled, strangerMovesIn, recordsAge, doctorIsKilled, doctorIsDoomed,
	} {
		wanted = append(wanted, event().kind)
	}
	for _, kind := range []record.Kind{record.KindFix, record.KindCleanup, record.KindUndo} {
		for _, outcome := range []string{"ends", "is refused", "is killed", "stops"} {
			wanted = append(wanted, string(kind)+" "+outcome)
		}
	}
	for _, a := range []action.Action{
		action.StopMember{}, action.StartMember{}, action.SetOptions{}, action.Move{}, action.PutBack{}, action.SaveSnapshot{}, action.UnpackBackup{}, action.NoteRevision{}, action.AwaitReplay{},
		action.RemoveMember{}, action.AddMember{}, action.PromoteLearner{}, action.RetireUnits{}, action.ReviveUnits{}, action.RetireData{}, action.SetAside{}, action.BringBack{},
	} {
		wanted = append(wanted, action.NameOf(a))
	}
	return wanted
}
