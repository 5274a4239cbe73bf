package sshtest

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Sudo describes a server's imitation of sudo, which grants no privilege: it
// runs the command with SUDO_USER set. The zero value is NOPASSWD.
type Sudo struct {
	Password   string
	RequireTTY bool
	Forbidden  bool // the user is not in sudoers
	Missing    bool
	Hangs      bool
	Rust       bool // prompts and errors are worded as by sudo-rs
	OneTry     bool // passwd_tries=1
}

const sudoScript = `#!/bin/sh
dir=${0%/*}
has() { [ -e "$dir/sudo.$1" ]; }
fail() { echo "$1" >&2; exit 1; }
has missing && fail '/bin/sh: 1: exec: sudo: not found'
has hangs && read -r _ && exit 1
ask=yes prompt='[sudo] 密码：'
while :; do
	case $1 in
	-n) ask=; shift ;;
	-S) shift ;;
	-p) prompt=$(echo "$2" | sed 's/%%/%/g'); shift 2 ;;
	*) break ;;
	esac
done
required='sudo: a password is required' again='Sorry, try again.'
if has rust; then
	prompt="[sudo: $prompt] Password: "
	required='sudo-rs: interactive authentication is required' again='sudo-rs: Authentication failed, try again.'
fi
has requiretty && [ -z "$SSH_TTY" ] && fail 'sudo: sorry, you must have a tty to run sudo'
while has password; do
	[ "$ask" ] || fail "$required"
	printf %s "$prompt" >&2
	IFS= read -r given || fail 'sudo: no password was provided'
	printf '%s\n' "$given" >>"$dir/sudo.received"
	[ "$given" = "$(cat "$dir/sudo.password")" ] && break
	has onetry && fail 'sudo: 1 incorrect password attempt'
	echo "$again" >&2
done
has forbidden && fail "Sorry, user $USER is not allowed to execute '$*' as root."
SUDO_USER=$USER exec "$@"
`

func (s *Server) installSudo() error {
	sudo := s.config.Sudo
	for name, set := range map[string]bool{
		"password": sudo.Password != "", "requiretty": sudo.RequireTTY, "forbidden": sudo.Forbidden,
		"missing": sudo.Missing, "hangs": sudo.Hangs, "rust": sudo.Rust, "onetry": sudo.OneTry,
	} {
		if !set {
			continue
		}
		if err := os.WriteFile(filepath.Join(s.dir, "sudo."+name), []byte(sudo.Password), 0o600); err != nil {
			return err
		}
	}
	// A process forked while the script is open for writing would make it "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(filepath.Join(s.dir, "sudo"), []byte(sudoScript), 0o700)
}

// SudoPasswords returns every line that sudo has read as a password.
func (s *Server) SudoPasswords() []string {
	received, _ := os.ReadFile(filepath.Join(s.dir, "sudo.received")) // absent until the first
	var lines []string
	for line := range strings.Lines(string(received)) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}
