package transport

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"doctor/inventory"
)

// hangUpGrace lets a shell act on the end of its input before it is signalled:
// a signal at the same moment cuts its EXIT trap short.
const hangUpGrace = time.Second

var localAccount = sync.OnceValue(func() user.User {
	if current, err := user.Current(); err == nil {
		return *current
	}
	return user.User{Username: cmp.Or(os.Getenv("USER"), "root")}
})

var ownAddresses = sync.OnceValue(func() []net.Addr {
	addresses, _ := net.InterfaceAddrs() // without them, the host is reached over SSH
	return addresses
})

// IsLocal reports whether the host is examined directly instead of over SSH.
func IsLocal(host inventory.Host) bool {
	if host.Login.Locality != inventory.LocalIfSelf {
		return host.Login.Locality == inventory.Local
	}
	address := cmp.Or(host.Address, host.Name)
	if ip := net.ParseIP(address); ip != nil {
		// Another port on loopback is a forward to some other machine.
		if ip.IsLoopback() {
			return host.Port == 22 || host.Port == 0
		}
		return slices.ContainsFunc(ownAddresses(), func(own net.Addr) bool {
			network, ok := own.(*net.IPNet)
			return ok && network.IP.Equal(ip)
		})
	}
	name, err := os.Hostname()
	return address == "localhost" || err == nil && strings.EqualFold(address, name)
}

// localConn is a Conn to this machine.
type localConn struct {
	account account
	open    context.Context
	close   context.CancelFunc
}

func (d *Dialer) newLocalConn(host inventory.Host) *localConn {
	c := &localConn{}
	c.open, c.close = context.WithCancel(d.lifetime)
	c.account = account{
		dialer: d, host: host.Name, user: localAccount().Username, isRoot: os.Geteuid() == 0,
		sudoPassword: d.sudoPassword(host.Login), usesSu: host.Login.UsesSu, start: c.start,
	}
	return c
}

func (c *localConn) Shell(ctx context.Context) (*Shell, error) { return c.account.shell(ctx) }

func (c *localConn) Dial(ctx context.Context, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{}).DialContext(ctx, "tcp", address)
	if errors.Is(err, os.ErrDeadlineExceeded) { // the socket's deadline can fire just before ctx's
		return nil, context.DeadlineExceeded
	}
	return conn, err
}

func (c *localConn) Close() error {
	c.close()
	return nil
}

func (c *localConn) start(_ context.Context, command string, _ bool) (*process, error) {
	if c.open.Err() != nil {
		return nil, net.ErrClosed
	}
	p, err := startLocal(command)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(c.open, p.hangUp)
	return p.process, nil
}

type localProcess struct {
	*process
	hangUp func()
}

// startLocal runs a command in a session of its own, where Ctrl-C does not
// reach it and it can signal its whole process group.
func startLocal(command string) (localProcess, error) {
	// exec's own output pipes close when the command exits, and lose what is unread.
	stdout, stdoutEnd, err := os.Pipe()
	if err != nil {
		return localProcess{}, err
	}
	defer stdoutEnd.Close()
	stderr, stderrEnd, err := os.Pipe()
	if err != nil {
		return localProcess{}, errors.Join(err, stdout.Close())
	}
	defer stderrEnd.Close()

	cmd := exec.CommandContext(context.Background(), "/bin/sh", "-c", command)
	cmd.Stdout, cmd.Stderr = stdoutEnd, stderrEnd
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return localProcess{}, errors.Join(err, stdout.Close(), stderr.Close())
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	signal := func(signal syscall.Signal) {
		select {
		case <-ended: // its number may be another process's by now
		default:
			_ = syscall.Kill(-cmd.Process.Pid, signal)
		}
	}
	closePipes := func() { _, _, _ = stdin.Close(), stdout.Close(), stderr.Close() }
	kill := func() {
		signal(syscall.SIGKILL)
		closePipes()
	}
	return localProcess{
		process: &process{stdin: stdin, stdout: pipeOutput{stdout}, stderr: stderr, ended: ended, kill: kill},
		hangUp: func() {
			closePipes()
			time.AfterFunc(hangUpGrace, func() { signal(syscall.SIGHUP) })
		},
	}, nil
}

// pipeOutput ends like an SSH channel when it is closed under its reader.
type pipeOutput struct{ file *os.File }

func (o pipeOutput) Read(p []byte) (int, error) {
	n, err := o.file.Read(p)
	if errors.Is(err, os.ErrClosed) {
		err = io.EOF
	}
	return n, err
}
