package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"
	"time"

	"golang.org/x/crypto/ssh"
)

// missedKeepalives is how many time-outs of silence end a connection.
const missedKeepalives = 3

var errAbandoned = errors.New("abandoned")

// remoteConn is a Conn over SSH.
type remoteConn struct {
	account account
	client  *ssh.Client
	wire    *wire
}

func (d *Dialer) newRemoteConn(to *target, client *ssh.Client, w *wire, passwordAccepted bool) *remoteConn {
	c := &remoteConn{client: client, wire: w}
	c.account = account{
		dialer: d, host: to.name, user: to.user, isRoot: to.user == "root",
		sudoPassword: to.sudoPassword, usesSu: to.usesSu, start: c.start, hasTerminal: true,
	}
	if to.sudoPassword == "" && passwordAccepted && !to.usesSu {
		c.account.sudoPassword = to.password // sudo asks for the user's own
	}
	alive, lost := context.WithCancel(d.lifetime)
	go func() {
		_ = client.Wait()
		lost()
	}()
	go c.keepAlive(alive, d.opts.Timeout, d.patience)
	return c
}

// keepAlive closes the connection when ctx ends, or the host has gone silent.
// It is patient at first, since sshd answers nothing while PAM opens the session.
func (c *remoteConn) keepAlive(ctx context.Context, interval, patience time.Duration) {
	defer c.Close()
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	heard := c.wire.received.Load()
	for missed := -int(patience / interval); missed <= missedKeepalives; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if now := c.wire.received.Load(); now != heard {
			heard, missed = now, 0
			continue
		}
		if missed++; missed == 1 {
			// Any reply will do, a refusal too. The call returns at the latest with the connection.
			go func() { _, _, _ = c.client.SendRequest("keepalive@openssh.com", true, nil) }()
		}
	}
}

func (c *remoteConn) Shell(ctx context.Context) (*Shell, error) { return c.account.shell(ctx) }

// Close cuts the stream itself, which waits for nothing that is pending on it.
func (c *remoteConn) Close() error {
	if err := c.wire.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

func (c *remoteConn) Dial(ctx context.Context, address string) (net.Conn, error) {
	conn, err := c.client.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("dial %s: %w", address, forwardingError(err))
	}
	return detach(conn), nil
}

// errnoTexts holds what strerror says in glibc and musl, in lower case.
var errnoTexts = map[string]syscall.Errno{
	"connection refused":     syscall.ECONNREFUSED,
	"no route to host":       syscall.EHOSTUNREACH,
	"host is unreachable":    syscall.EHOSTUNREACH,
	"network is unreachable": syscall.ENETUNREACH,
	"network unreachable":    syscall.ENETUNREACH,
	"timed out":              syscall.ETIMEDOUT,
}

func forwardingError(err error) error {
	refusal, ok := errors.AsType[*ssh.OpenChannelError](err)
	if !ok {
		return err
	}
	message := strings.ToLower(refusal.Message)
	for wording, errno := range errnoTexts {
		if strings.Contains(message, wording) {
			return errno
		}
	}
	if refusal.Reason == ssh.Prohibited || refusal.Reason == ssh.UnknownChannelType || strings.Contains(message, "administratively prohibited") {
		return ErrNoForwarding
	}
	return err
}

func (c *remoteConn) start(ctx context.Context, command string, terminal bool) (*process, error) {
	return await(ctx.Done(), func() (*process, error) { return c.exec(command, terminal) }, func(p *process) { p.kill() })
}

func (c *remoteConn) exec(command string, terminal bool) (*process, error) {
	channel, requests, err := c.client.OpenChannel("session", nil)
	if _, rejected := errors.AsType[*ssh.OpenChannelError](err); rejected {
		// With MaxSessions 1, sshd may not have freed the session that just closed.
		channel, requests, err = c.client.OpenChannel("session", nil)
	}
	if err != nil {
		return nil, err
	}
	ended := make(chan struct{})
	go func() {
		ssh.DiscardRequests(requests)
		close(ended)
	}()
	// Waiting for the replies would cost a round trip; the output tells as much.
	if terminal {
		_, err = channel.SendRequest("pty-req", false, rawTerminal())
	}
	if err == nil {
		_, err = channel.SendRequest("exec", false, ssh.Marshal(struct{ Command string }{command}))
	}
	if err != nil {
		return nil, err
	}
	return &process{
		stdin:  channelInput{channel, terminal},
		stdout: channel,
		stderr: channel.Stderr(),
		ended:  ended,
		kill: func() {
			_, _ = channel.SendRequest("signal", false, ssh.Marshal(struct{ Signal string }{"KILL"}))
			_ = channel.Close()
		},
	}, nil
}

// rawTerminal asks for a terminal that passes bytes through unchanged.
func rawTerminal() []byte {
	var modes []byte
	for _, mode := range []byte{ssh.ECHO, ssh.ICANON, ssh.ISIG, ssh.IEXTEN, ssh.ICRNL, ssh.IXON, ssh.OPOST} {
		modes = append(modes, mode, 0, 0, 0, 0)
	}
	return ssh.Marshal(struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        []byte
	}{Term: "dumb", Columns: 200, Rows: 50, Modes: append(modes, 0)})
}

type channelInput struct {
	ssh.Channel
	terminal bool
}

func (in channelInput) Close() error {
	if in.terminal { // a raw terminal has no end of file
		if _, err := io.WriteString(in, "\nexit\n"); err != nil {
			return ignoreEOF(err)
		}
	}
	return ignoreEOF(in.CloseWrite())
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// await runs a call that cannot be cancelled, and returns early when done is
// closed. A result that comes too late goes to discard.
func await[T any](done <-chan struct{}, call func() (T, error), discard func(T)) (T, error) {
	type result struct {
		value T
		err   error
	}
	results := make(chan result)
	go func() {
		value, err := call()
		select {
		case results <- result{value, err}:
		case <-done:
			if err == nil {
				discard(value)
			}
		}
	}()
	select {
	case r := <-results:
		return r.value, r.err
	case <-done:
		var none T
		return none, errAbandoned
	}
}
