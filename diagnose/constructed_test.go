package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/propose"
	"doctor/probes/snapshot"
)

// The snapshots here are constructed: each is a recording, edited to show what the lab cannot make.

// edit rewrites what a probe printed on a host, counted from 1.
func edit(s *snapshot.Snapshot, host int, kind snapshot.Kind, subject string, change func(string) string) {
	key := snapshot.Key(kind, subject)
	probe := s.Hosts[host-1].Probes[key]
	probe.Status, probe.Output = snapshot.OK, change(probe.Output)
	s.Hosts[host-1].Probes[key] = probe
}

func adding(lines string) func(string) string {
	return func(output string) string { return output + "\n" + lines }
}

func replacing(old, with string) func(string) string {
	return func(output string) string { return strings.ReplaceAll(output, old, with) }
}

func journalLine(when time.Time, line string) string {
	return fmt.Sprintf("%s node1 etcd[7]: %s", when.Format("2006-01-02T15:04:05-0700"), line)
}

// The lab has no WSL.
func TestMirroredNetworkingUnderWSL(t *testing.T) {
	s := recording(t, "loopback-broken")
	edit(s, 1, traffic.KindFirewall, "iptables", func(string) string { return "" })
	edit(s, 1, traffic.KindFirewall, "nft", func(string) string { return "" })
	edit(s, 1, facts.KindIdentity, "", adding("osrelease=5.15.167.4-microsoft-standard-WSL2"))
	edit(s, 1, facts.KindAddresses, "", adding("3: loopback0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 qdisc mq state UP"))
	if advice := expect(t, s, "net.loopback-broken@node1").Findings[0].Advice.EN; !strings.Contains(advice, "networkingMode=nat") {
		t.Errorf("the advice is: %s", advice)
	}
}

// etcd reads its certificate anew for each connection, so only an older etcd, or another program, can serve a stale one.
func TestRenewedCertificateIsNotLoaded(t *testing.T) {
	s := recording(t, "sound-cluster-3.5")
	for _, dial := range s.Hosts[0].Dials {
		if dial.Address == "192.0.2.11:2379" {
			dial.Served.NotAfter = s.Taken.Add(-time.Hour)
		}
	}
	expect(t, s, "pki.expired@node1")
}

// The lab's journals cannot be made a week old.
func TestOldLinesInTheJournalAreNoFault(t *testing.T) {
	lines := func(when time.Time) string { return strings.Repeat(journalLine(when, "slow fdatasync")+"\n", 5) }
	s := recording(t, "sound-cluster-3.5")
	edit(s, 1, facts.KindJournal, facts.EtcdUnit, adding(lines(s.Taken.Add(-7*24*time.Hour))))
	expect(t, s)
	edit(s, 1, facts.KindJournal, facts.EtcdUnit, adding(lines(s.Taken)))
	expect(t, s, "etcd.slow-disk@node1")
}

// No real fault is unknown for long: once the lab can make it, it gets a rule.
func TestAnUnknownExitIsShownAndNotGuessedAt(t *testing.T) {
	s := recording(t, "permissions-key-unreadable")
	edit(s, 1, facts.KindEtcdAccess, "etcd", func(string) string { return "" })
	edit(s, 1, facts.KindJournal, facts.EtcdUnit, replacing("permission denied", "something new"))
	f := expect(t, s, "etcd.stopped@node1").Findings[0]
	if f.Confidence != Possible || len(propose.Intents(f.Repairs)) > 0 || !strings.Contains(fmt.Sprint(f.Evidence), "something new") {
		t.Errorf("found %+v", f)
	}
}

// diesSaying is a member of etcd 3.4 with data, whose run ends with those lines and then with systemd's.
func diesSaying(t *testing.T, said ...string) *snapshot.Snapshot {
	t.Helper()
	s := recording(t, "permissions-key-unreadable")
	edit(s, 1, facts.KindEtcdAccess, "etcd", saying(""))
	var journal []string
	for _, line := range said {
		journal = append(journal, journalLine(s.Taken, line))
	}
	// As systemd 219 words it.
	for _, line := range []string{
		"etcd.service: main process exited, code=exited, status=1/FAILURE", "Failed to start etcd.", "Unit etcd.service entered failed state.",
		"etcd.service failed.", "etcd.service holdoff time over, scheduling restart.", "Stopped etcd.",
	} {
		journal = append(journal, strings.Replace(journalLine(s.Taken, line), "etcd[7]", "systemd[1]", 1))
	}
	edit(s, 1, facts.KindJournal, facts.EtcdUnit, saying(strings.Join(journal, "\n")))
	return s
}

// The lines are from etcd's source. The lab cannot make it say them.
func TestDamageIsToldFromItsLookAlikes(t *testing.T) {
	const corrupt, unknown = "etcd.data-corrupt@node1", "etcd.stopped@node1"
	for line, want := range map[string]string{
		"WAL error (unexpected EOF) cannot be repaired":                                                 corrupt,
		"panic: recovered store from snapshot error: unexpected end of JSON input":                      corrupt,
		`{"level":"fatal","msg":"failed to unmarshal mvccpb.KeyValue","error":"unexpected EOF"}`:        corrupt,
		"panic: cannot open database at /var/lib/etcd/member/snap/db (cannot allocate memory)":          unknown,
		"open wal error: fileutil: file already locked":                                                 unknown,
		"failed to unmarshal the response body got from the peerURL(https://192.0.2.12:2380) of member": unknown,
	} {
		t.Run(line, func(t *testing.T) {
			wanted := []string{want}
			if want == corrupt {
				wanted = append(wanted, "> etcd.quorum-lost")
			}
			if f := expect(t, diesSaying(t, line), wanted...).Findings[0]; want == unknown && !strings.Contains(fmt.Sprint(f.Evidence), line) {
				t.Errorf("etcd's own words are not shown: %v", f.Evidence)
			}
		})
	}
}

// The lab has one processor.
func TestEtcdRefusesTheProcessor(t *testing.T) {
	const either = `"msg":"running etcd on unsupported architecture since ETCD_UNSUPPORTED_ARCH is set","arch":"loong64"}`
	expect(t, diesSaying(t, `{"level":"error",`+either), "host.wrong-architecture@node1")
	expect(t, diesSaying(t, `{"level":"info",`+either), "etcd.stopped@node1")
	expect(t, diesSaying(t, `running etcd on unsupported architecture "arm64" since ETCD_UNSUPPORTED_ARCH is set`), "etcd.stopped@node1")
}

// The lab has no systemd 219, which tells of a missing user only by a status.
func TestTheUnitsUserIsMissing(t *testing.T) {
	s := diesSaying(t)
	edit(s, 1, facts.KindJournal, facts.EtcdUnit, replacing("status=1/FAILURE", "status=217/USER"))
	expect(t, s, "etcd.bad-setting@node1")
}
