package component

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// The journals are constructed. A busy journald in the lab has filed lines ahead of their start, and after their end.
func TestALineBelongsToTheRunOfItsProcess(t *testing.T) {
	const (
		starting   = "systemd[1]: Starting etcd.service - etcd..."
		exited     = "systemd[1]: etcd.service: Main process exited, code=exited, status=2/INVALIDARGUMENT"
		unspawned  = "systemd[1]: etcd.service: Main process exited, code=exited, status=203/EXEC"
		sideExited = "systemd[1]: etcd.service: Control process exited, code=exited, status=203/EXEC"
		failed     = "systemd[1]: etcd.service: Failed with result 'exit-code'."
		scheduled  = "systemd[1]: etcd.service: Scheduled restart job, restart counter is at 1."
		stopped    = "systemd[1]: Stopped etcd.service - etcd."
	)
	for name, c := range map[string]struct{ journal, ended, current []string }{
		"in order": {
			[]string{starting, "etcd[7]: old", stopped, starting, "etcd[9]: new", exited}, []string{"new"}, nil,
		},
		"ahead of its start": {
			[]string{starting, "etcd[7]: old", stopped, "etcd[9]: new", starting, exited}, []string{"new"}, nil,
		},
		"after its end": {
			[]string{starting, exited, "etcd[7]: old", scheduled, stopped, starting}, []string{"old"}, nil,
		},
		"two runs mixed": {
			[]string{starting, "etcd[7]: old", exited, scheduled, "etcd[9]: new", "etcd[7]: late", stopped, starting}, []string{"old", "late"}, []string{"new"},
		},
		"a failure to spawn, with no stop before it": {
			[]string{starting, "etcd[7]: old", exited, failed, "(etcd)[9]: No such user", "(etcd)[9]: Failed at step USER", starting, unspawned},
			[]string{"No such user", "Failed at step USER"}, nil,
		},
		"a command before it that may fail": {
			[]string{starting, "(rm)[6]: Failed at step EXEC", "etcd[7]: old", exited}, []string{"old"}, nil,
		},
		"a command after its end, under systemd 219": {
			[]string{starting, "etcd[7]: old", exited, "systemd[8]: Failed at step EXEC", sideExited, failed}, []string{"old"}, nil,
		},
		"a command that ends it": {
			[]string{starting, "etcd[7]: old", "(check)[8]: Failed at step EXEC", sideExited, exited, failed}, []string{"old", "Failed at step EXEC"}, nil,
		},
		"last words after the failure": {
			[]string{starting, exited, failed, "etcd[7]: old", starting}, []string{"old"}, nil,
		},
		"a failure to spawn": {
			[]string{starting, "etcd[7]: old", stopped, "(etcd)[9]: Failed at step EXEC", starting, unspawned}, []string{"Failed at step EXEC"}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			const prefix = "\n2027-01-04T10:00:00+0000 node1 "
			log := ParseJournal("etcd.service", prefix+strings.Join(c.journal, prefix), time.Date(2027, 1, 4, 10, 0, 1, 0, time.UTC))
			if ended, current := ownWords(log.Ended), ownWords(log.Current); !slices.Equal(ended, c.ended) || !slices.Equal(current, c.current) {
				t.Errorf("the run that ended said %q, and the present one %q", ended, current)
			}
		})
	}
}

func ownWords(lines Lines) (words []string) {
	for _, line := range lines {
		if !line.Manager {
			words = append(words, line.Text)
		}
	}
	return words
}
