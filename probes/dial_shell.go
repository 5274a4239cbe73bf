package probes

import (
	"context"
	"errors"
	"net"
	"strings"
	"syscall"

	"doctor/probes/snapshot"
)

// These probes stand in for dials on hosts whose sshd forwards nothing. They are recorded as dials.
const (
	kindConnect   snapshot.Kind = "connect"
	kindHandshake snapshot.Kind = "handshake"
)

func (v *visit) connectByShell(ctx context.Context, address string, onSlow func()) error {
	host, port, _ := net.SplitHostPort(address)
	l := v.session.ask(about(kindConnect, address, host, port))
	if err := v.waitOut(ctx, l.done, onSlow); err != nil {
		return err
	}
	answer := l.answers(snapshot.Lost)[0]
	for words, errno := range map[string]syscall.Errno{
		"refused": syscall.ECONNREFUSED, "No route": syscall.EHOSTUNREACH, "Network is unreachable": syscall.ENETUNREACH,
		"connect: Invalid argument": syscall.ENETUNREACH, // a blackhole route
		// Over IPv6, firewalld's reject. sshd's own "Permission denied" does not count: that may be SELinux.
		"connect: Permission denied": syscall.EHOSTUNREACH, "failed: Permission denied": syscall.EHOSTUNREACH,
	} {
		if strings.Contains(answer.Output, words) {
			return errno
		}
	}
	switch answer.Status {
	case snapshot.OK:
		return nil
	case snapshot.NoTool:
		return errors.New("sshd did not open the connection, and the host has neither bash nor curl")
	}
	return errors.New(string(answer.Status) + ": " + answer.Output)
}

func (v *visit) handshakeByShell(ctx context.Context, dial *snapshot.Dial) {
	l := v.session.ask(about(kindHandshake, dial.Address))
	// Here the client too is a process that a busy host may keep waiting, so it gets twice the time.
	_ = v.waitOut(ctx, l.done, func() {})
	if errors.Is(v.waitOut(ctx, l.done, func() {}), syscall.ETIMEDOUT) {
		dial.Handshake = snapshot.Hung
	} else if answer := l.answers(snapshot.Lost)[0]; answer.Status == snapshot.OK {
		dial.Handshake = snapshot.Answered
		if served := v.chains.parse([]byte(answer.Output)); len(served) > 0 {
			dial.Served = &served[0]
		}
	}
}
