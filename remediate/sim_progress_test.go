package remediate

import (
	"fmt"
	"testing"

	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// Refusing everything would keep every other law. In a constructed world that stands still, repairs must work.

type ordinaryRepair struct {
	size    int
	faults  []simEvent
	command simCommand
	// lost is how many acknowledged writes the user gives up.
	lost     int
	undoable bool
}

var ordinaryRepairs = map[string]ordinaryRepair{
	"one is stopped":                   {size: 3, faults: []simEvent{membersDie(3), clientWrites()}, command: plainFix, undoable: true},
	"all are stopped":                  {size: 3, faults: []simEvent{membersDie(1, 2, 3)}, command: plainFix, undoable: true},
	"the power failed":                 {size: 3, faults: []simEvent{powerFails(1, 2, 3)}, command: plainFix},
	"one is wiped":                     {size: 3, faults: []simEvent{dataIsWiped(3), clientWrites()}, command: plainFix},
	"one is damaged":                   {size: 3, faults: []simEvent{dataRots(1), clientWrites()}, command: plainFix},
	"one is damaged, and logs are cut": {size: 3, faults: []simEvent{dataRots(1), clientWrites(), logsAreCut()}, command: plainFix},
	"two of five are lost":             {size: 5, faults: []simEvent{dataIsWiped(2), dataRots(4)}, command: plainFix},
	"one is wiped, the rest stopped":   {size: 3, faults: []simEvent{membersDie(1, 2), dataIsWiped(3)}, command: plainFix},
	"one was installed anew":           {size: 3, faults: []simEvent{dataIsWiped(3), replacedByHand(3), reinstalled(3)}, command: plainFix},
	"two are gone for good":            {size: 5, faults: []simEvent{fileLists(3), hostsGoOff(4, 5)}, command: simCommand{kind: record.KindFix, choices: plan.Choices{RemoveMembers: []string{"192.0.2.14", "192.0.2.15"}}}},
	"one survives":                     {size: 3, faults: []simEvent{dataIsWiped(2, 3)}, command: keepNode1, undoable: true},
	"one survives a power failure":     {size: 3, faults: []simEvent{powerFails(1, 2, 3), dataIsWiped(2, 3)}, command: keepNode1, undoable: true},
	"an older one is chosen":           {size: 3, faults: []simEvent{membersDie(1), clientWrites(), dataRots(2, 3)}, command: keepNode1, lost: 1, undoable: true},
	"one side of a split is chosen":    {size: 3, faults: []simEvent{membersDie(1, 2, 3), reinstalled(2, 3), clientWrites()}, command: keepNode1, lost: 1},
	"only a backup is left":            {size: 3, faults: []simEvent{dataIsWiped(1, 2, 3)}, command: restoreNode1, lost: 1, undoable: true},
	"the only member is damaged":       {size: 1, faults: []simEvent{dataRots(1)}, command: restoreNode1, lost: 1, undoable: true},
	"a backup is chosen over a member": {size: 3, faults: []simEvent{dataIsWiped(2, 3)}, command: restoreNode1, lost: 1, undoable: true},
	"the lost cluster is given up":     {size: 3, faults: []simEvent{dataIsWiped(1, 2, 3)}, command: simCommand{kind: record.KindFix, agrees: true}, lost: 2, undoable: true},
}

func (o ordinaryRepair) mustHaveWorked(s simScript) {
	if !s.healthy() {
		s.violate(lawOfProgress, "the cluster is not whole")
	} else if kept := len(s.acknowledgedIn(s.hosts[0].member())); kept != len(s.acknowledged)-o.lost {
		s.violate(lawOfProgress, "%d of %d writes are left", kept, len(s.acknowledged))
	}
}

func TestOrdinaryRepairsEndHealthy(t *testing.T) {
	for name, o := range ordinaryRepairs {
		for _, version := range []string{"3.5.24", "3.3.12"} {
			t.Run(name+" on "+version, func(t *testing.T) {
				scripted(t, o.size, version, func(s simScript) {
					s.then(o.faults...)
					s.expect("ends", o.command)
					if o.mustHaveWorked(s); o.undoable {
						s.expect("ends", plainUndo)
					}
				})
			})
		}
	}
}

func atStep(index int, events ...simEvent) simCue {
	return simCue{func([]plan.Step) int { return index }, events}
}

// killedEverywhere plays once for each step at which doctor can be killed, before its command and after.
func killedEverywhere(t *testing.T, size int, play func(s simScript, kill simCue) (killed bool)) {
	for _, kill := range []simEvent{doctorIsKilled(), doctorIsDoomed()} {
		for index, killed := 0, true; killed; index++ {
			t.Run(fmt.Sprint(kill.kind, " ", index+1), func(t *testing.T) {
				killed = false
				scripted(t, size, "3.5.24", func(s simScript) { killed = play(s, atStep(index, kill)) })
			})
		}
	}
}

func TestTheSameCommandFinishesARepairThatWasKilled(t *testing.T) {
	for _, name := range []string{"all are stopped", "one is damaged", "one survives", "a backup is chosen over a member", "the lost cluster is given up"} {
		t.Run(name, func(t *testing.T) {
			o := ordinaryRepairs[name]
			killedEverywhere(t, o.size, func(s simScript, kill simCue) bool {
				killed := s.then(o.faults...).doctor(o.command, kill).killed
				if killed {
					s.expect("ends or is resumed to its end", o.command)
				}
				o.mustHaveWorked(s)
				return killed
			})
		})
	}
}

func TestTheSameCommandFinishesAnUndoThatWasKilled(t *testing.T) {
	killedEverywhere(t, 3, func(s simScript, kill simCue) bool {
		before := s.then(dataIsWiped(2, 3)).hosts[0].member().cluster
		s.expect("ends", keepNode1)
		killed := s.doctor(plainUndo, kill).killed
		if killed {
			s.expect("ends", plainUndo)
		}
		if d := s.hosts[0].member(); d == nil || d.cluster != before || len(d.peers()) != 3 {
			s.violate(lawOfProgress, "the old data is not back")
		}
		return killed
	})
}

func TestACleanupThatWasKilledIsFinishedAndUndone(t *testing.T) {
	killedEverywhere(t, 3, func(s simScript, kill simCue) bool {
		killed := s.doctor(tokenCleanup, kill).killed
		if killed {
			s.expect("ends or is resumed to its end", tokenCleanup)
		}
		if len(s.inService(nil)) > 0 {
			s.violate(lawOfProgress, "data is left")
		}
		s.expect("ends", plainUndo)
		ordinaryRepair{}.mustHaveWorked(s)
		return killed
	})
}
