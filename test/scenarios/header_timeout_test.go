//go:build lab

package scenarios

import (
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// Failure B: the installer prints the same line for every one of these faults.
func TestHeaderTimeout(t *testing.T) {
	const all = "@node1,node2,node3"
	for name, c := range map[string]struct {
		fault       func(*lab.Lab, *lab.EtcdCluster)
		want, shows string
	}{
		"firewalld": {
			fault: func(l *lab.Lab, _ *lab.EtcdCluster) { l.All().Each(func(h *lab.Host) { h.Firewalld("2379/tcp") }) },
			want:  "net.firewall-etcd" + all, shows: "zone public does not open 2380/tcp",
		},
		"security group drops": {
			fault: func(l *lab.Lab, _ *lab.EtcdCluster) { l.BlockBetween(2380, lab.Drop) },
			want:  "net.firewall-etcd" + all, shows: "security group",
		},
		"security group rejects": {
			fault: func(l *lab.Lab, _ *lab.EtcdCluster) { l.BlockBetween(2380, lab.Reject) },
			want:  "net.firewall-etcd" + all, shows: "refused",
		},
		"blocked, and sshd forwards nothing": {
			fault: func(l *lab.Lab, _ *lab.EtcdCluster) { l.BlockBetween(2380, lab.Drop); forbidForwarding(l.All()) },
			want:  "net.firewall-etcd" + all, shows: "timeout",
		},
		"different CAs": {
			fault: func(l *lab.Lab, etcd *lab.EtcdCluster) { etcd.ReplaceCA(l.Node(2)); etcd.ReplaceCA(l.Node(3)) },
			want:  "pki.etcd-ca-mismatch" + all, shows: "signed by the CA with key",
		},
		"missing SAN": {
			fault: func(l *lab.Lab, etcd *lab.EtcdCluster) {
				l.Nodes(2, 3).Each(func(h *lab.Host) { etcd.Reissue(h, lab.Cert{SANs: etcd.SANs(l.Nodes(2, 3)...)}) })
			},
			want: "pki.etcd-san-missing@node2,node3", shows: "not for 192.0.2.12",
		},
		"lost large packets": {
			fault: func(l *lab.Lab, _ *lab.EtcdCluster) { l.LoseLargePackets(1300) },
			want:  "net.mtu" + all, shows: "packets of 1280 bytes pass, those of 1350 are lost",
		},
		"lost large packets, and sshd forwards nothing": {
			fault: func(l *lab.Lab, _ *lab.EtcdCluster) { l.LoseLargePackets(1000); forbidForwarding(l.All()) },
			want:  "net.mtu" + all, shows: "TLS hangs",
		},
	} {
		t.Run(name, func(t *testing.T) {
			l, etcd := prepared(t, 3)
			c.fault(l, etcd)
			etcd.Start()
			etcd.WaitListening()
			if output, _ := etcd.KubeKeyHealthCheck(l.Node(1)); !strings.Contains(output, "exceeded header timeout") {
				t.Fatalf("KubeKey's check says: %s", output)
			}
			expect(t, l, c.want, "> etcd.quorum-lost").shows(c.shows)
		})
	}
}
