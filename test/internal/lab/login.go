package lab

import "fmt"

// Login is a host's entry in the inventory. The zero value is root, by the bastion's key, at the host's address.
type Login struct {
	User string
	// Password is also given for sudo. With no KeyPath, it is the only way in that the inventory names.
	Password        string
	KeyPath         string
	Port            int
	Address         string
	InternalAddress string
}

// Sudo is what sudo asks of a user.
type Sudo int

// The ways in which a user may be given root.
const (
	NoSudo Sudo = iota
	SudoWithPassword
	SudoWithoutPassword
)

// AddUser makes a user who can log in with the bastion's key and, unless it is empty,
// the password. That user becomes the host's Login: by password if there is one.
func (h *Host) AddUser(name, password string, sudo Sudo) {
	h.lab.t.Helper()
	h.Sh(fmt.Sprintf(`useradd -m -s /bin/bash %[1]s
cp -r /root/.ssh /home/%[1]s/
chown -R %[1]s: /home/%[1]s/.ssh`, quote(name)))
	if password != "" {
		h.SetPassword(name, password)
	}
	switch sudo {
	case SudoWithPassword:
		h.WriteFile("/etc/sudoers.d/"+name, name+" ALL=(ALL:ALL) ALL\n", 0o440)
	case SudoWithoutPassword:
		h.WriteFile("/etc/sudoers.d/"+name, name+" ALL=(ALL:ALL) NOPASSWD: ALL\n", 0o440)
	case NoSudo:
	}
	h.Login.User, h.Login.Password = name, password
}

// SetPassword changes a password on the host, and not in the inventory.
func (h *Host) SetPassword(user, password string) {
	h.lab.t.Helper()
	_, err := h.run(user+":"+password+"\n", "chpasswd")
	h.lab.check(err)
}
