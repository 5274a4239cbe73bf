package remediate

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// Fixed scripts on the simulation's constructed world: ways in which a repair once did harm.

var (
	plainFix     = simCommand{kind: record.KindFix}
	plainUndo    = simCommand{kind: record.KindUndo}
	plainCleanup = simCommand{kind: record.KindCleanup}
	tokenCleanup = simCommand{kind: record.KindCleanup, agrees: true}
	keepNode1    = simCommand{kind: record.KindFix, choices: plan.Choices{KeepData: "node1"}}
	restoreNode1 = simCommand{kind: record.KindFix, choices: plan.Choices{Restore: "node1:" + simBackup}}
)

// simScript is a world in a test.
type simScript struct {
	*simWorld
	t *testing.T
}

// scripted plays on a cluster with a backup and a later write, and fails if a law is broken.
func scripted(t *testing.T, size int, version string, play func(s simScript)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := simScript{newSimWorld(size, version, true).then(clientWrites(), backupIsMade(1), clientWrites()), t}
		if play(s); s.verdict() != "" {
			t.Fatal(s.verdict())
		}
	})
}

// expect runs doctor, and requires one of the outcomes, which are joined by "or".
func (s simScript) expect(outcomes string, c simCommand, cues ...simCue) {
	s.t.Helper()
	if got := s.doctor(c, cues...).outcome(); !slices.Contains(strings.Split(outcomes, " or "), got) {
		s.violate("the script", "doctor %s %s; want: %s", c.kind, got, outcomes)
		s.t.Fatal(s.verdict())
	}
}

func TestWhatOnceDidHarm(t *testing.T) {
	const declines = "is refused or stops"
	rebuilt := func(s simScript, cues ...simCue) {
		s.then(dataIsWiped(2, 3))
		s.expect("ends", keepNode1, cues...)
	}
	for name, play := range map[string]func(s simScript){
		"the cluster returns while a restore is being confirmed": func(s simScript) {
			s.then(membersDie(2, 3))
			s.expect("stops", restoreNode1, whileAsking(membersReturn(2, 3), clientWrites()))
		},
		"the only newer copy returns after a rebuild": func(s simScript) {
			s.then(membersDie(1), clientWrites(), dataIsWiped(2), hostsGoOff(3))
			s.expect("ends", keepNode1)
			s.then(hostsBoot(3))
			s.expect(declines, plainFix)
		},
		"a client writes before the revision is noted": func(s simScript) {
			rebuilt(s, beforeStep("note-revision", clientWrites()))
			s.expect(declines, plainUndo)
		},
		"a client writes while an undo is interrupted": func(s simScript) {
			rebuilt(s)
			s.expect("is killed", plainUndo, beforeStep("stop-etcd@node2", doctorIsKilled()))
			s.then(clientWrites())
			s.expect(declines, plainUndo)
		},
		"the member that an undo asks is cut off from the writes": func(s simScript) {
			rebuilt(s)
			s.then(peersPart(1), clientWrites())
			s.expect(declines, plainUndo)
		},
		"a cleanup is resumed without its token": func(s simScript) {
			s.expect("is killed", tokenCleanup, beforeStep("retire-units", doctorIsKilled()))
			s.then(clientWrites())
			s.expect("is refused", plainCleanup)
		},
		"a majority beyond a partition outlives a rebuild": func(s simScript) {
			s.then(hostsVanish(2, 3), clientWrites())
			s.expect("ends", keepNode1)
			s.then(networkHeals())
		},
		"a replacement is finished by hand": func(s simScript) {
			s.then(dataRots(3))
			s.expect("is killed", plainFix, beforeStep("stop-etcd", doctorIsKilled()))
			s.then(replacedByHand(3))
			if s.doctor(plainFix); !s.healthy() {
				s.violate(lawOfProgress, "the cluster was sound")
			}
		},
		"another application's etcd runs on a listed host": func(s simScript) {
			s.then(strangerMovesIn(3))
			s.expect(declines, plainFix)
		},
		"a start is undone after new writes": func(s simScript) {
			s.then(membersDie(1, 2, 3))
			s.expect("ends", plainFix)
			s.then(clientWrites())
			s.expect(declines, plainUndo)
		},
	} {
		t.Run(name, func(t *testing.T) { scripted(t, 3, "3.5.24", play) })
	}
	for _, away := range []simEvent{hostsGoOff(4, 5), membersDie(4, 5), peersPart(4, 5)} {
		t.Run("the file lacks two members, and "+away.kind, func(t *testing.T) {
			scripted(t, 5, "3.5.24", func(s simScript) {
				s.then(fileLists(3), away)
				s.expect("is refused or has nothing to do", plainFix)
			})
		})
	}
}
