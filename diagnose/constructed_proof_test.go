package diagnose

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/objects"
	"doctor/internal/facts/parts"
	"doctor/probes/snapshot"
)

// These are moments that pass too quickly to be recorded at will, and what the lab lacks: a reboot, packages, a network plugin.

const healthy = "proof-of-every-stage-with-other-means"

// settled returns a recording in which every program has run for ten minutes longer.
func settled(t *testing.T, name string) *snapshot.Snapshot {
	s := recording(t, name)
	for i, h := range facts.Read(s).Hosts {
		edit(s, i+1, facts.KindIdentity, "", adding(fmt.Sprintf("uptime=%.2f", h.Identity.Uptime.Seconds()+600)))
	}
	return s
}

func renewedAgo(s *snapshot.Snapshot, list, name string, ago time.Duration) {
	edit(s, 1, objects.Kind, list, func(rows string) string {
		return regexp.MustCompile(`(lease `+name+` \d+) \S+`).ReplaceAllString(rows, "$1 "+s.Taken.Add(-ago).Format(time.RFC3339Nano))
	})
}

func wantVerdict(t *testing.T, report *Report, want Verdict) {
	t.Helper()
	if report.Verdict() != want {
		t.Errorf("the verdict is %s, not %s: %+v", report.Verdict(), want, report)
	}
}

func TestAReadyNodeCountsOnlyWhileItsLeaseIsRenewed(t *testing.T) {
	s := settled(t, healthy)
	wantVerdict(t, expect(t, s), Healthy)
	renewedAgo(s, objects.NodeLeases, "node2", 30*time.Second)
	wantVerdict(t, expect(t, s, "~ component.starting@node2"), NotReady)
	renewedAgo(s, objects.NodeLeases, "node2", time.Minute)
	wantVerdict(t, expect(t, s, "node.not-ready@node2"), Broken)
}

func TestARenewalJustBeforeAKubeletsStartDoesNotVouchForIt(t *testing.T) {
	s := recording(t, healthy)
	h := facts.Read(s).Host("node2")
	edit(s, 2, facts.KindIdentity, "", adding(fmt.Sprintf("uptime=%.2f", (h.Identity.Uptime-h.Process("kubelet").Age+5*time.Second).Seconds())))
	renewedAgo(s, objects.NodeLeases, "node2", facts.Read(s).Host("node2").Process("kubelet").Age+100*time.Millisecond)
	wantVerdict(t, expect(t, s), NotReady)
}

func TestAControllerThatRunsCountsOnlyWhileSomebodyLeads(t *testing.T) {
	s := settled(t, healthy)
	renewedAgo(s, objects.SystemLeases, "kube-scheduler", time.Minute)
	if title := expect(t, s, "component.failed@node1").Findings[0].Title.EN; !strings.HasPrefix(title, "kube-scheduler ") {
		t.Errorf("the title is %q", title)
	}
	manifest := parts.Manifest("kube-scheduler")
	edit(s, 1, facts.KindFile, manifest, replacing("--leader-elect=true", "--v=0"))
	expect(t, s, "component.failed@node1")
	edit(s, 1, facts.KindFile, manifest, replacing("--v=0", "--leader-elect-resource-name=kube-controller-manager"))
	expect(t, s)
}

func TestCalicosControllersAreNotTheControllerManager(t *testing.T) {
	s := settled(t, healthy)
	edit(s, 1, facts.KindProcesses, parts.ControllerSubject, replacing("arg kube-controller-manager", "arg /usr/bin/kube-controllers"))
	if verdict := Diagnose(s).Verdict(); verdict == Healthy {
		t.Error("another program passes for the controller manager")
	}
}

func TestASystemPodThatIsNotReadyIsNoPass(t *testing.T) {
	coreDNS := func(status, age, node string) *snapshot.Snapshot {
		s := settled(t, healthy)
		edit(s, 1, objects.Kind, objects.SystemPods, adding(fmt.Sprintf(`pod ["coredns-7c9d-x2","0/1",%q,"0",%q,"<none>",%q]`, status, age, node)))
		return s
	}
	wantVerdict(t, expect(t, coreDNS("ContainerCreating", "24s", "node2")), NotReady)
	expect(t, coreDNS("ContainerCreating", "3d4h", "node2"), "pod.failing@node2")
	wantVerdict(t, expect(t, coreDNS("Pending", "3m", "<none>")), NotReady) // no event of it was read
	expect(t, coreDNS("Pending", "20m", "<none>"), "~ pod.unschedulable")
}

func TestAJoinedHostNeedsItsNode(t *testing.T) {
	s := settled(t, healthy)
	edit(s, 1, objects.Kind, objects.Nodes, func(rows string) string { return strings.Split(rows, "\n")[0] })
	expect(t, s, "node.not-ready@node2")
}

func TestOnlyAnOldSnapshotPassesWithoutTheClustersWord(t *testing.T) {
	wantVerdict(t, expect(t, recording(t, "api-unreachable-proxy-then")), Unproven)
	for _, list := range []string{objects.Nodes, objects.NodeLeases, objects.SystemLeases, objects.SystemPods} {
		s := recording(t, healthy)
		delete(s.Hosts[0].Probes, snapshot.Key(objects.Kind, list))
		wantVerdict(t, expect(t, s), Incomplete)
	}
}

func TestAMissingPodNetworkIsNoErrorWhileSomethingBringsIt(t *testing.T) {
	const name = "proof-of-every-stage-no-pod-network"
	s := recording(t, name)
	s.Bastion.Probes[string(facts.KindInstallers)] = snapshot.Probe{Status: snapshot.OK, Output: "77 kk create"}
	wantVerdict(t, expect(t, s), NotReady)

	calico := func(status, restarts string) *snapshot.Snapshot {
		s := recording(t, name)
		for _, node := range []string{"node1", "node2"} {
			edit(s, 1, objects.Kind, objects.SystemPods, adding(fmt.Sprintf(`pod ["calico-node-%s","0/1",%q,%q,"4m2s","192.0.2.1",%[1]q]`, node, status, restarts)))
		}
		return s
	}
	wantVerdict(t, expect(t, calico("Init:0/3", "0")), NotReady)
	expect(t, calico("Init:CrashLoopBackOff", "5 (20s ago)"), "pod.failing@node1,node2", "> net.cni-not-ready@node1,node2")
}

func wantEvidence(t *testing.T, report *Report, shown map[string]bool) {
	t.Helper()
	for words, wanted := range shown {
		if evidence := fmt.Sprint(report.Findings[0].Evidence); strings.Contains(evidence, words) != wanted {
			t.Errorf("%q is wanted: %t, in %s", words, wanted, evidence)
		}
	}
}

func TestWhatChangedBeforeAFailureIsShown(t *testing.T) {
	const name = "proof-of-every-stage-a-damaged-database"
	changed := func(when func(file string) time.Duration) *snapshot.Snapshot {
		s := recording(t, name)
		edit(s, 2, parts.KindInspect, "", func(files string) string {
			return regexp.MustCompile(`file \d+ .*`).ReplaceAllStringFunc(files, func(line string) string {
				return fmt.Sprint("file ", s.Taken.Add(-when(line)).Unix(), " ", strings.SplitN(line, " ", 3)[2])
			})
		})
		edit(s, 2, facts.KindIdentity, "", adding("uptime=3000"))
		edit(s, 2, parts.KindPackages, "", adding("2027-01-02 03:00:00 upgrade containerd:amd64 1.6.20 1.7.24\n2027-01-02 03:00:01 install haproxy:amd64 <none> 2.6"))
		return s
	}
	upgraded := changed(func(file string) time.Duration {
		if strings.HasSuffix(file, "/usr/bin/containerd") {
			return 10 * time.Minute
		}
		return 48 * time.Hour
	})
	wantEvidence(t, Diagnose(upgraded), map[string]bool{"/usr/bin/containerd was changed 10 min ago": true, "1.6.20 1.7.24": true, "haproxy": false, "was started": false})
	rebooted := changed(func(string) time.Duration { return 48 * time.Hour })
	wantEvidence(t, Diagnose(rebooted), map[string]bool{"the host was started 50 min ago": true, "was changed": false, "1.7.24": false})
}

func TestDifferencesAreShownOnlyOfAHostThatFails(t *testing.T) {
	s := settled(t, healthy)
	edit(s, 2, facts.KindFile, facts.KubeletConfigFile, replacing("clusterDomain: cluster.local", "clusterDomain: shop.local"))
	edit(s, 2, facts.KindUnits, "", replacing(" /etc/systemd/system/kubelet.service.d/20-verbose.conf", ""))
	edit(s, 2, facts.KindFile, facts.KubeletConfigFile, replacing("maxPods: 50", ""))
	edit(s, 2, parts.KindInspect, "", saying(""))
	edit(s, 2, facts.KindJournal, facts.KubeletUnit, saying(""))
	edit(s, 2, facts.KindFile, facts.KubeletFlagsFile, replacing(`="`, `="--max-pods=9 `))
	edit(s, 1, objects.Kind, objects.Nodes, replacing(`"v1.34.3","192.0.2.12"`, `"v1.31.4","192.0.2.12"`))
	expect(t, s, "~ installer.upgrade-unfinished")
	renewedAgo(s, objects.NodeLeases, "node2", time.Minute)
	wantEvidence(t, expect(t, s, "node.not-ready@node2", "~ installer.upgrade-unfinished"), map[string]bool{
		"clusterDomain shop.local here, but cluster.local where it works (node1)": true,
		"1.31.4 here, but 1.34.3":                                      true,
		"--max-pods it runs with not set, but its files now say 9":     true,
		"is version 1.31.4, but spec.kubernetes.version asks for 1.34": true,
		"containerd.sock": false,
		"--node-ip":       false,
	})
}

// This one is recorded as it was: the controller manager has died of an API server that was being restarted.
func TestAControllerIsNotBlamedForItsAPIServersRestart(t *testing.T) {
	wantVerdict(t, Diagnose(recording(t, "controller-dies-of-a-restarted-api-server")), NotReady)
}

// The lab has no two patches of one release, and no kubelet that is far behind.
func TestVersionsThatDiffer(t *testing.T) {
	kubelet := func(s *snapshot.Snapshot, version string) *snapshot.Snapshot {
		edit(s, 1, objects.Kind, objects.Nodes, replacing(`"v1.34.3","192.0.2.12"`, `"`+version+`","192.0.2.12"`))
		return s
	}
	expect(t, kubelet(settled(t, healthy), "v1.34.0"))
	expect(t, kubelet(settled(t, healthy), "v1.34.9"))
	expect(t, kubelet(settled(t, healthy), "v1.35.0"), "~ node.version-skew@node2")
	expect(t, kubelet(settled(t, healthy), "v1.30.3"), "~ node.version-skew@node2", "~ installer.upgrade-unfinished@node2")
	wantShown(t, expect(t, kubelet(settled(t, healthy), "v1.33.4"), "~ installer.upgrade-unfinished@node2"), "./kk upgrade -f", "v1.33.4")

	s := settled(t, healthy)
	s.Cluster.Kubernetes.Version = "v1.34.0"
	edit(s, 1, objects.Kind, objects.Nodes, replacing(`"node2","Ready"`, `"node2","Ready,SchedulingDisabled"`))
	wantShown(t, expect(t, s, "~ inventory.version-differs@node1", "~ node.cordoned@node2"), "to v1.34.3")

	s = settled(t, healthy)
	edit(s, 1, facts.KindFile, parts.Manifest("kube-scheduler"), replacing("v1.34.3", "v1.33.4"))
	wantShown(t, expect(t, s, "~ installer.upgrade-unfinished@node1"), "On node1, run kubeadm upgrade apply v1.34.3 again")
}

// An API server that rejects a flag lives for a moment at each try.
func TestConstructedCrashLoopCaughtRunningIsTracedToo(t *testing.T) {
	for _, caught := range []bool{false, true} {
		s := recording(t, "second-api-server-rejects-a-flag")
		if caught {
			started := facts.Read(s).Hosts[1].Identity.Uptime / (10 * time.Millisecond)
			edit(s, 2, facts.KindProcesses, "", adding(fmt.Sprintf("pid 9999\nstat 9999 (kube-apiserver) R%s %d 0\nours\n", strings.Repeat(" 0", 18), started)))
			edit(s, 2, facts.KindPodLog, "kube-apiserver", func(log string) string {
				return log + "\n" + strings.Replace(log[strings.LastIndex(log, "==> "):], "1.log", "2.log", 1)
			})
		}
		wantEvidence(t, expect(t, s, "apiserver.bad-config@node2"), map[string]bool{
			"maybe here, but true where it works (node1)": true,
			"node-node1.pem here":                         false, // both hosts name that file
		})
	}
}
