package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// soundPlane has the control plane on node1 and node2, and the worker node3.
func soundPlane(t *testing.T) *snapshot.Snapshot { return recording(t, "sound-control-plane-external") }

func becoming(output string) func(string) string { return func(string) string { return output } }

// moveEndpoint points every host at an address, and gives each the same dial to it.
func moveEndpoint(s *snapshot.Snapshot, address string, dial snapshot.Dial) {
	s.Cluster.Endpoint.Address, dial.Address = address, address+":6443"
	for i := range s.Hosts {
		edit(s, i+1, facts.KindFile, facts.HostsFile, replacing("192.0.2.11  lb.", address+"  lb."))
		s.Hosts[i].Dials = append(s.Hosts[i].Dials, dial)
	}
}

// The lab has no kube-vip.
func TestKubeVipHasNoRights(t *testing.T) {
	refusal := func(when time.Time) string {
		return "==> /var/log/pods/kube-system_kube-vip-node1_1/kube-vip/0.log\n" + when.Format(time.RFC3339Nano) +
			` stderr F error retrieving resource lock kube-system/plndr-cp-lock: leases.coordination.k8s.io "plndr-cp-lock" is forbidden: User "kubernetes-admin" cannot get resource "leases"`
	}
	s := soundPlane(t)
	moveEndpoint(s, "192.0.2.100", snapshot.Dial{Result: snapshot.HostNotReached})
	edit(s, 1, facts.KindBalancers, "", becoming("/etc/kubernetes/manifests/kube-vip.yaml:      path: /etc/kubernetes/admin.conf"))
	edit(s, 1, facts.KindPodLog, "kube-vip", becoming(refusal(s.Taken)))
	expect(t, s, "net.kube-vip-rbac@node1", "> net.load-balancer-down@node1")

	edit(s, 1, facts.KindPodLog, "kube-vip", becoming(refusal(s.Taken.Add(-24*time.Hour))))
	expect(t, s, "net.load-balancer-down@node1")
}

// The lab has no balancer that speaks TLS.
func TestBalancerEndsTLS(t *testing.T) {
	s := soundPlane(t)
	own := s.Hosts[0].Certificates["/etc/kubernetes/pki/apiserver.crt"][0]
	moveEndpoint(s, "192.0.2.100", snapshot.Dial{Result: snapshot.Open, Handshake: snapshot.Answered, Served: &own})
	expect(t, s)

	own.KeyID, own.SignedBy = "0123456789abcdef", nil
	if f := expect(t, s, "net.load-balancer-down").Findings[0]; !strings.Contains(f.Explanation.EN, "ends TLS") {
		t.Errorf("the explanation is: %s", f.Explanation.EN)
	}
}

// The lab has no IPVS.
func TestSealosWorkerAndItsVirtualAddress(t *testing.T) {
	worker := func(result snapshot.DialResult) *snapshot.Snapshot {
		s := soundPlane(t)
		s.Cluster.Installer, s.Cluster.Endpoint.Balancer = inventory.Sealos, "lvscare"
		edit(s, 3, facts.KindFile, facts.HostsFile, replacing("192.0.2.11  lb.", "10.103.97.2  lb."))
		s.Hosts[2].Dials = append(s.Hosts[2].Dials, snapshot.Dial{Address: "10.103.97.2:6443", Result: result})
		return s
	}
	expect(t, worker(snapshot.Open))
	expect(t, worker(snapshot.NoAnswer), "net.load-balancer-down@node3")
	expect(t, worker(snapshot.NoNetwork), "net.no-route@node3")

	s := worker(snapshot.Open)
	edit(s, 3, facts.KindFile, facts.HostsFile, replacing("10.103.97.2", "#"))
	edit(s, 3, traffic.KindEndpointName, "lb.kubesphere.local", becoming(""))
	edit(s, 3, facts.KindBalancers, "", becoming("/etc/kubernetes/manifests/kube-sealos-lvscare.yaml:    - 10.103.97.2:6443"))
	want := propose.SetHostsEntry{Host: "node3", Name: "lb.kubesphere.local", Address: "10.103.97.2"}
	if intents := propose.Intents(expect(t, s, "net.hosts-entry-missing@node3").Findings[0].Repairs); !slices.Equal(intents, []propose.Intent{want}) {
		t.Errorf("the repair is %+v", intents)
	}
}

// The lab has no DNS server.
func TestEndpointNameFromDNS(t *testing.T) {
	s := soundPlane(t)
	edit(s, 3, facts.KindFile, facts.HostsFile, replacing("192.0.2.11  lb.", "# "))
	edit(s, 3, traffic.KindEndpointName, "lb.kubesphere.local", becoming("192.0.2.11"))
	expect(t, s)

	s.Cluster.Endpoint.ExternalDNS = true
	edit(s, 3, traffic.KindEndpointName, "lb.kubesphere.local", becoming(""))
	if intents := propose.Intents(expect(t, s, "net.hosts-entry-missing@node3").Findings[0].Repairs); len(intents) > 0 {
		t.Errorf("with external DNS, the repair is %+v", intents)
	}
}

// The lab has no proxy that works.
func TestProxyOfAService(t *testing.T) {
	const proxy = "http://bob:hunter2@proxy.example:3128"
	s := soundPlane(t)
	giveKubelet := func(variable string) {
		const program = "arg /usr/local/bin/kubelet\n"
		edit(s, 3, facts.KindProcesses, "", replacing(program, program+"env "+variable+"\n"))
	}
	edit(s, 3, facts.KindJournal, facts.KubeletUnit, becoming("")) // it had only just joined, and may still have complained
	giveKubelet("HTTPS_PROXY=" + proxy)
	if f := expect(t, s, "~ net.proxy@node3").Findings[0]; strings.Contains(fmt.Sprint(f), "hunter2") {
		t.Errorf("the password is shown: %v", f)
	}
	edit(s, 3, facts.KindJournal, facts.KubeletUnit, adding(journalLine(s.Taken, "proxyconnect tcp: dial tcp: i/o timeout")))
	expect(t, s, "net.proxy@node3")
	giveKubelet("NO_PROXY=kubesphere.local")
	expect(t, s)

	edit(s, 1, facts.KindFile, facts.APIServerManifest, replacing("    image:", "    env:\n    - name: https_proxy\n      value: "+proxy+"\n    image:"))
	expect(t, s, "~ net.proxy@node1")
	edit(s, 1, facts.KindClusterInfo, "", becoming(""))
	edit(s, 1, apiserver.KindAPIHealth, "", becoming("HTTP/2 500\n\n[-]etcd failed: reason withheld"))
	expect(t, s, "net.proxy@node1", "> apiserver.down@node1")
}

// A join needs only the API server's certificate to be valid by the node's clock, and Go programs in the lab see the true time.
func TestWorkerClockIsBehind(t *testing.T) {
	s := soundPlane(t)
	edit(s, 3, facts.KindClock, "", becoming(fmt.Sprint(s.Taken.Add(-3*time.Hour).Unix())))
	expect(t, s, "time.skew@node3", "> pki.not-yet-valid@node3")
}

// It would take a second cluster to make such a worker.
func TestWorkerOfAnEarlierCluster(t *testing.T) {
	s := soundPlane(t)
	s.Hosts[2].Certificates[facts.KubeletClientCert][0].SignedBy = nil
	expect(t, s, "leftover.kubernetes-state@node3")
}

// A token stays signed once it is, so the lab would have to stop the controller manager in the middle of kubeadm init.
func TestNobodySignsTheToken(t *testing.T) {
	s := recording(t, "api-unreachable-token-then")
	edit(s, 1, facts.KindListeners, "", replacing(":10257", ":1"))
	if f := expect(t, s, "join.token-invalid@node1").Findings[0]; !strings.Contains(f.Explanation.EN, "controller manager") {
		t.Errorf("the explanation is: %s", f.Explanation.EN)
	}
}

// The lab runs no installer, so what each takes as proof of a finished init is tried on one recording.
func TestWhatMakesAnInstallerSkipInit(t *testing.T) {
	for installer, proof := range map[inventory.Installer]string{
		inventory.KuboardSpray: facts.KubeletConfigFile, inventory.KubeKey3: facts.AdminKubeconfig, inventory.KubeKey4: facts.KubeletUnit, inventory.Sealos: "",
	} {
		s := recording(t, "failure-e")
		s.Cluster.Installer = installer
		found := list.Where(Diagnose(s).Findings, func(f Finding) bool { return f.ID == "leftover.kubernetes-state" })
		if len(found) != 1 || found[0].IsRoot() != (proof != "") || proof != "" && found[0].Evidence[0].Source != proof {
			t.Errorf("%s: %+v", installer, found)
		}
	}
}

// The lab's certificates cannot be made a year old.
func TestAnOldClusterThatIsDownIsNoLeftover(t *testing.T) {
	s := recording(t, "failure-d")
	s.Hosts[0].Certificates["/etc/kubernetes/pki/ca.crt"][0].NotBefore = s.Taken.AddDate(-1, 0, 0)
	edit(s, 1, facts.KindEtcdObjects, "/var/lib/etcd", becoming("found "))
	expect(t, s, "net.loopback-broken", "> apiserver.down")
}
