//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

// The bastion has the machine's own /etc/ssh, so node1 stands in for it.
func TestLoginByTheMachinesSSHConfig(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 2)
	bastion, target := l.Node(1), l.Node(2)
	bastion.WriteFile("/root/.ssh/id_rsa", l.Bastion.Sh("cat ~/.ssh/id_rsa")+"\n", 0o600)
	bastion.WriteFile("/etc/ssh/ssh_config.d/site.conf", "Port 2222\n", 0o644)
	isReached := func(inventory string) {
		t.Helper()
		bastion.WriteFile("/root/inventory", inventory, 0o600)
		mentions(t, bastion.Doctor("-f", "inventory", "-o", "json").Stdout, `"reachable": true`)
	}

	// KubeKey never reads that file.
	isReached(`apiVersion: kubekey.kubesphere.io/v1alpha2
kind: Cluster
spec:
  hosts: [{name: node2, address: ` + target.Address + `}]
  roleGroups: {etcd: [node2], control-plane: [node2]}
`)
	configureSSHD(target, "Port 2222")
	isReached("[kube_control_plane]\nnode2 ansible_host=" + target.Address + "\n[etcd]\nnode2\n")
}
