//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

func TestHostCannotBeExamined(t *testing.T) {
	l, _ := installed(t, 3)
	h := l.Node(2)
	expect(t, l)

	h.Login.Port = 2222
	t.Run("wrong port", func(t *testing.T) { expect(t, l, "ssh.unreachable@node2") })

	h.AddUser("ops", "right-Password", lab.NoSudo)
	h.Login.Port = 0
	t.Run("no sudo", func(t *testing.T) { expect(t, l, "ssh.sudo-failed@node2").shows("it takes root") })

	h.Login.Password = "wrong-Password"
	h.Sh("rm ~ops/.ssh/authorized_keys")
	t.Run("wrong password", func(t *testing.T) { expect(t, l, "ssh.auth-failed@node2") })

	h.Login = lab.Login{}
	h.Sh("rm /etc/ssh/ssh_host_*; ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key; systemctl restart ssh")
	t.Run("rebuilt", func(t *testing.T) { expect(t, l, "ssh.host-key-changed@node2").shows("SHA256:") })
}
