//go:build lab

package scenarios

import (
	"regexp"
	"testing"

	"doctor/test/internal/lab"
)

const clusterPlaybook = "ansible-playbook -i inventory.ini --become cluster.yml"

// withKubespray boots that many nodes, of which the inventory lists the first, and a host for Kubespray itself.
func withKubespray(t *testing.T, nodes int, variables string) (*lab.Lab, *lab.RealKubespray) {
	t.Helper()
	lab.SkipWithout(t, "LAB_KUBESPRAY")
	l := boot(t, nodes+1)
	return l, l.RealKubespray(lab.Inventory{Hosts: l.Nodes(1)}, variables)
}

// named returns the first group of the pattern's match in what doctor printed.
func named(t *testing.T, pattern, output string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(output)
	if found == nil {
		t.Fatalf("nothing matches %s in:\n%s", pattern, output)
	}
	return found[1]
}

// playbookIn returns the command of Kubespray's with which doctor ends.
func playbookIn(t *testing.T, result lab.Result) string {
	t.Helper()
	return named(t, `(?ms).*^ *(ansible-playbook [^\n]*)`, result.Stdout)
}

// An install takes minutes, so one cluster meets three faults in turn.
func TestRealKubesprayCluster(t *testing.T) {
	l, spray := withKubespray(t, 2, "")
	first := l.Node(1)

	first.Login.InternalAddress = "192.0.2.99"
	fails(t, spray.Run(clusterPlaybook), "do not contain '192.0.2.99'")
	advice := expectAt(t, l, "wrong ip", "inventory.address-not-on-host@node1")
	first.Login.InternalAddress = named(t, `that is probably ([\d.]+\d)`, advice.Stdout)
	expectAt(t, l, "fresh")
	passes(t, spray.Run(clusterPlaybook))
	expectAt(t, l, "installed")

	backup := named(t, `--restore (\S+)`, l.Doctor(append([]string{"backup"}, l.Source()...)...).Stdout)
	first.Sh("systemctl stop etcd; dd if=/dev/urandom of=/var/lib/etcd/member/snap/db bs=4096 count=4 conv=notrunc; systemctl start --no-block etcd")
	fails(t, spray.Run(clusterPlaybook), "Wait for etcd cluster to be healthy (1 retries left)")
	expectAt(t, l, "damaged etcd", "etcd.data-corrupt@node1", "> etcd.quorum-lost")
	passes(t, spray.Run(playbookIn(t, fix(t, l, "--restore", backup))))

	first.Firewalld()
	spray.Configure(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1)}, "")
	expectAt(t, l, "new node", "net.firewall-apiserver@node1")
	fails(t, spray.Run(clusterPlaybook+" -e kubeadm_join_timeout=15s"), `"stdout": "[preflight] Running pre-flight checks",`)
	expectAt(t, l, "firewalld", "net.firewall-apiserver@node1")
	passes(t, spray.Run(playbookIn(t, fix(t, l))))
	expectAt(t, l, "grown")
}

// The failed init leaves /var/lib/kubelet/config.yaml, for which the next run would skip it.
func TestRealKubesprayFailedInit(t *testing.T) {
	l, spray := withKubespray(t, 1, "kube_kubeadm_apiserver_extra_args: {no-such-flag: 'on'}\nkubeadm_init_timeout: 20s\n")
	fails(t, spray.Run(clusterPlaybook), "Initialize first control plane node (retry)")
	expectAt(t, l, "bad flag", "apiserver.bad-config@node1", "leftover.kubernetes-state@node1").shows("no-such-flag")
	spray.Configure(lab.Inventory{}, "")
	passes(t, spray.Run(playbookIn(t, cleanup(t, l))))
	expect(t, l)
}

func TestRealKubesprayNoNameserver(t *testing.T) {
	l, spray := withKubespray(t, 1, "")
	l.Node(1).Sh(": >/etc/resolv.conf")
	fails(t, spray.Run(clusterPlaybook), "nameserver should not be empty")
	expect(t, l, "net.dns@node1").shows("upstream_dns_servers")
	spray.Configure(lab.Inventory{}, "upstream_dns_servers: ["+l.Bastion.Address+"]\n")
	expect(t, l)
	passes(t, spray.Run(clusterPlaybook))
}
