//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

func TestLoginThroughJumpHost(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 4)
	nodes, jump, outer := l.Nodes(1, 2), l.Node(3), l.Node(4)
	jump.AddUser("gate", "gate pass", lab.NoSudo)
	jump.Sh("rm -r /home/gate/.ssh")
	nodes.Each(func(h *lab.Host) { configureSSHD(h, "DenyUsers *@"+l.Bastion.Address) })
	throughOneLogin := func(t *testing.T, hops ...*lab.Host) {
		t.Helper()
		before := journalCount(hops, "Accepted ")
		getsIn(t, l)
		if logins := journalCount(hops, "Accepted ") - before; logins != len(hops) {
			t.Errorf("%d logins to %d jump hosts", logins, len(hops))
		}
	}

	l.KubeKey(lab.Inventory{Hosts: nodes})
	t.Run("not without it", func(t *testing.T) { isKeptOut(t, l, "ssh.auth-failed@node1,node2") })
	t.Run("ProxyJump chain", func(t *testing.T) {
		configureSSH(l, "Host 192.0.2.11 192.0.2.12", " ProxyJump root@"+outer.Address+",root@"+jump.Address+":22")
		throughOneLogin(t, outer, jump)
	})
	t.Run("own ProxyCommand", func(t *testing.T) {
		configureSSH(l, "ProxyCommand ssh -F /dev/null -i ~/.ssh/id_rsa -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null "+
			jump.Address+" socat - TCP:%h:%p")
		getsIn(t, l)
	})
	t.Run("ssh -W behind sshpass", func(t *testing.T) {
		configureSSH(l, "ProxyCommand sshpass -p 'gate pass' ssh -W %h:%p gate@"+jump.Address)
		throughOneLogin(t, jump)
	})
	configureSSH(l)
	t.Run("Kuboard-Spray's ProxyCommand", func(t *testing.T) {
		l.Kubespray(lab.Inventory{Hosts: nodes, Extra: `ansible_ssh_common_args=-o ProxyCommand="sshpass -p 'gate pass' ` +
			`ssh -F /dev/null -o StrictHostKeyChecking=no -W %h:%p -p 22 gate@` + jump.Address + "\"\n"})
		throughOneLogin(t, jump)
	})
	t.Run("Kubespray's bastion", func(t *testing.T) {
		l.Kubespray(lab.Inventory{Hosts: nodes, Extra: "[bastion]\nbastion ansible_host=" + jump.Address + " ansible_user=root\n"})
		throughOneLogin(t, jump)
	})
	t.Run("forwarding is off", func(t *testing.T) {
		l.KubeKey(lab.Inventory{Hosts: nodes})
		configureSSH(l, "ProxyJump root@"+jump.Address)
		configureSSHD(jump, "AllowTcpForwarding no")
		isKeptOut(t, l, "ssh.unreachable@node1,node2", "does not allow TCP forwarding")
	})
}
