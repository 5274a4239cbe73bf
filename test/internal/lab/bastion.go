package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

const bastionAddress = "192.0.2.1"

// Bastion is the network namespace from which the hosts are reached. It has the machine's
// own files, so a scenario writes only below Home and Dir.
type Bastion struct {
	Address string
	// Home is $HOME. Its .ssh/id_rsa opens every host.
	Home string
	// Dir is the working directory, which holds the inventory.
	Dir string
	// PublicKey is the authorized_keys line of .ssh/id_rsa.
	PublicKey string

	lab       *Lab
	namespace string
}

func newBastion(l *Lab) *Bastion {
	l.t.Helper()
	key, home := rsaKey("bastion"), filepath.Join(l.dir, "home")
	b := &Bastion{
		Address: bastionAddress, Home: home, Dir: filepath.Join(home, "install"), PublicKey: sshPublicKey(key),
		lab: l, namespace: l.id + "-bastion",
	}
	l.check(os.MkdirAll(b.Dir, 0o755))
	l.check(os.MkdirAll(home+"/.ssh", 0o700))
	l.write(home+"/.ssh/id_rsa", sshPrivateKey(key), 0o600)
	l.write(home+"/.ssh/id_rsa.pub", b.PublicKey, 0o644)
	return b
}

// enter returns the command that runs its arguments in the bastion.
func (b *Bastion) enter() []string {
	return slices.Concat(
		[]string{"ip", "netns", "exec", b.namespace, "env", "-i", "-C", b.Dir, searchPath, "HOME=" + b.Home, "USER=root", "LANG=C"},
		withoutKernelPowers)
}

// Try runs a script in Dir with `bash -e` and returns both output streams, less the final newline.
func (b *Bastion) Try(script string) (string, error) {
	output, err := run("", append(b.enter(), "bash", "-ec", script)...)
	if err != nil {
		err = fmt.Errorf("on the bastion: %s: %w", script, err)
	}
	return output, err
}

// Sh is Try for a script that must succeed.
func (b *Bastion) Sh(script string) string {
	b.lab.t.Helper()
	output, err := b.Try(script)
	b.lab.check(err)
	return output
}

// WriteFile writes a file, named relative to Dir, and returns its full path.
func (b *Bastion) WriteFile(name, content string, mode os.FileMode) string {
	b.lab.t.Helper()
	path := filepath.Join(b.Dir, name)
	b.lab.write(path, content, mode)
	return path
}

// SSH runs a command that must succeed through OpenSSH's client, by key. It leaves known_hosts alone.
func (b *Bastion) SSH(user string, h *Host, command string) string {
	b.lab.t.Helper()
	return b.Sh(quoteAll([]string{
		"ssh", "-F", "/dev/null", "-i", b.Home + "/.ssh/id_rsa", "-o", "IdentitiesOnly=yes", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR",
		"-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null", user + "@" + h.Address, command,
	}))
}
