package diagnose

import (
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/parts"
)

// These recordings caught a moment that no scenario can make at will. The look-alikes are constructed from them.

// journald was suspended in short bursts, while a member that had lost its data failed again and again.
func TestAnEarlierRunSpeaksOnlyForARetryThatHasJustEndedAlike(t *testing.T) {
	const name = "member-data-lost-journal-lags"
	expect(t, recording(t, name), "etcd.member-data-lost@node3")

	for what, change := range map[string]func(string) string{
		"started by hand": replacing("Scheduled restart job", "Reloaded"),
		"another status": func(log string) string {
			last := strings.LastIndex(log, "status=2")
			return log[:last] + strings.Replace(log[last:], "status=2", "status=1", 1)
		},
		"long ago": replacing("2027-01-04T10:", "2027-01-04T09:"),
	} {
		t.Run(what, func(t *testing.T) {
			s := recording(t, name)
			edit(s, 3, facts.KindJournal, facts.EtcdUnit, change)
			expect(t, s, "etcd.stopped@node3")
		})
	}
}

// etcd had been down for two minutes, and the API server back for 40 s.
func TestASchedulerIsWaitedForOnlyWhileItPausesAfterAnOutage(t *testing.T) {
	const name = "api-server-back-scheduler-pauses"
	wantVerdict(t, expect(t, recording(t, name), "~ component.starting@node1"), NotReady)

	t.Run("still denied", func(t *testing.T) {
		s := recording(t, name)
		now := facts.Read(s).Host("node1").Now().Format(time.RFC3339Nano)
		edit(s, 1, facts.KindPodLog, "kube-scheduler", adding(now+` stderr F E0104 10:02:07.000000 1 reflector.go:205] "Failed to watch" err="nodes is forbidden"`))
		expect(t, s, "component.failed@node1")
	})
	t.Run("silent for longer than any pause", func(t *testing.T) {
		s := recording(t, name)
		edit(s, 1, facts.KindPodLog, "kube-scheduler", strings.NewReplacer("T10:00:", "T09:59:", "T10:01:", "T10:00:").Replace)
		expect(t, s, "component.failed@node1")
	})
}

// The scheduler's kubeconfig names a wrong port, while another host's scheduler holds the lease.
func TestAStandbyThatCannotListDoesNotWork(t *testing.T) {
	const name, justStarted = "sound-control-plane-external-scheduler-cut-off", "standby-scheduler-starts-cut-off"
	expect(t, recording(t, name), "component.failed@node2")
	wantVerdict(t, expect(t, recording(t, justStarted), "~ component.starting@node2"), NotReady)

	const stamp = "2027-01-04T13:21:09.000000000Z stderr F I0104 13:21:09.000000 1 "
	for what, change := range map[string]func(string) string{
		"it has since reached for its lease": adding(stamp + "leaderelection.go:257] attempting to acquire leader lease kube-system/kube-scheduler..."),
		"only other lists fail":              strings.NewReplacer("*v1.Node:", "*v1.ConfigMap:", "*v1.Pod:", "*v1.ConfigMap:").Replace,
		"longer ago than any pause":          strings.NewReplacer("T13:20:", "T13:18:", "T13:21:", "T13:19:").Replace,
	} {
		t.Run(what, func(t *testing.T) {
			s := settled(t, name)
			edit(s, 2, facts.KindPodLog, "kube-scheduler", change)
			wantVerdict(t, expect(t, s), Healthy)
		})
	}

	t.Run("it elects no leader", func(t *testing.T) {
		s := recording(t, name)
		edit(s, 2, facts.KindFile, parts.Manifest("kube-scheduler"), replacing("--leader-elect=true", "--leader-elect=false"))
		expect(t, s, "component.failed@node2")
	})
	t.Run("quiet, so the fault may have passed", func(t *testing.T) {
		s := recording(t, name)
		edit(s, 2, facts.KindPodLog, "kube-scheduler", replacing("T13:21:0", "T13:20:5"))
		wantVerdict(t, expect(t, s, "~ component.starting@node2"), NotReady)
	})
	t.Run("a start that is denied its lease for the first time", func(t *testing.T) {
		s := recording(t, justStarted)
		edit(s, 2, facts.KindPodLog, "kube-scheduler", func(log string) string {
			return strings.Replace(log, `"Failed to watch" err="failed to list *v1.Node:`, `error retrieving resource lock kube-system/kube-scheduler:`, 1)
		})
		wantVerdict(t, expect(t, s, "~ component.starting@node2"), NotReady)
	})
}

// The kubeconfig of a standby names a port that refuses, or one that drops packets.
func TestAStandbyThatCannotReachItsLeaseDoesNotWork(t *testing.T) {
	const timesOut, silent = "standby-manager-times-out", "standby-scheduler-waits-in-silence"
	expect(t, recording(t, "standby-manager-is-refused"), "component.failed@node2")
	expect(t, recording(t, timesOut), "component.failed@node2")
	wantVerdict(t, expect(t, recording(t, silent), "~ component.starting@node2"), NotReady)

	for what, change := range map[string]func(string) string{
		"a busy moment":        strings.NewReplacer("T16:33:", "T16:32:", "T16:34:0", "T16:32:5").Replace,
		"it has since stopped": strings.NewReplacer("T16:34:12", "T16:34:05", "T16:34:19", "T16:34:07").Replace,
	} {
		t.Run(what, func(t *testing.T) {
			s := recording(t, timesOut)
			edit(s, 2, facts.KindPodLog, "kube-controller-manager", change)
			wantVerdict(t, expect(t, s), Healthy)
		})
	}
	t.Run("a scheduler that logs its lease elsewhere is not waited for without end", func(t *testing.T) {
		wantVerdict(t, expect(t, settled(t, silent)), Healthy)
	})
}
