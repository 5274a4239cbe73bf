//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

// From 2.29 Kubespray writes nothing into /etc/hosts. Here it has prepared only the first host.
func TestPreparedByKubespray(t *testing.T) {
	l := boot(t, 2)
	l.Kubespray(lab.Inventory{Etcd: l.Nodes(1), ControlPlane: l.Nodes(1)})
	l.Node(1).Sh("mkdir -p /etc/kubernetes/ssl /etc/kubernetes/manifests; ln -s /etc/kubernetes/ssl /etc/kubernetes/pki")
	l.Node(2).Sh("mkdir -p /etc/kubernetes/manifests") // as the kubelet's package does
	says(t, said(l.Doctor("--from", expect(t, l).Snapshot)), "node1 done not yet", "node2 not yet not yet")
}
