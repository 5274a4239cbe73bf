package transport

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/crypto/ssh"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// A busy sshd drops new connections at random (MaxStartups). Nothing has been
// sent by then, so trying again is safe.
const (
	maxConnects  = 3
	connectPause = 150 * time.Millisecond
)

// keyExchanges has the cheapest first: a fan-out pays for one on every host.
var keyExchanges = []string{
	ssh.KeyExchangeCurve25519, ssh.KeyExchangeECDHP256, ssh.KeyExchangeMLKEM768X25519,
	ssh.KeyExchangeECDHP384, ssh.KeyExchangeECDHP521, ssh.KeyExchangeDH14SHA256,
	ssh.KeyExchangeDH16SHA512, ssh.KeyExchangeDHGEXSHA256, ssh.InsecureKeyExchangeDH14SHA1,
}

// attempt is one connection's way from the dial to a login.
type attempt struct {
	dialer *Dialer
	to     *target
	clock  *clock
	wire   *wire

	keyVerified atomic.Bool
}

func (d *Dialer) login(ctx context.Context, to *target) (*remoteConn, *Failure) {
	var via *remoteConn
	if to.jump != nil {
		var failure *Failure
		if via, failure = d.jumpConn(ctx, to.jump); failure != nil {
			return nil, failure
		}
	}
	keys, hostKey := d.keys.identities(to), d.hostKeyCheck(to)
	ctx, clock := d.startClock(ctx, d.opts.Timeout)
	defer clock.stop()
	for try := 1; ; try++ {
		a := &attempt{dialer: d, to: to, clock: clock}
		if failure := a.dial(ctx, via); failure != nil {
			return nil, failure
		}
		conn, failure := a.handshake(ctx, hostKey, keys)
		if _, isSSH := a.wire.banner(); failure == nil || isSSH || try == maxConnects || to.proxyCommand != "" {
			return conn, failure
		}
		select {
		case <-ctx.Done():
			return nil, failure
		case <-time.After(time.Duration(try) * connectPause):
		}
	}
}

func (a *attempt) dial(ctx context.Context, via *remoteConn) *Failure {
	var conn net.Conn
	var err error
	switch {
	case via != nil:
		conn, err = via.Dial(ctx, a.to.address())
	case a.to.proxyCommand != "":
		conn, err = startProxy(a.to.proxyCommand)
	default:
		conn, err = (&net.Dialer{}).DialContext(ctx, "tcp", a.to.address())
	}
	if err == nil {
		a.wire = &wire{Conn: conn}
		return nil
	}
	detail := a.dialProblem(ctx, err)
	switch {
	case via == nil:
	case errors.Is(err, ErrNoForwarding):
		return jumpFailure(a.to.jump, text.Of("Its sshd does not allow TCP forwarding (AllowTcpForwarding, PermitOpen).",
			"其 sshd 不允许 TCP 转发（AllowTcpForwarding、PermitOpen）。"))
	case via.wire.broken.Load():
		return jumpFailure(a.to.jump, text.Of("The connection to it was lost.", "与它的连接已断开。"))
	default:
		detail = text.Of("From the jump host %s: %s", "从跳板机 %s 发起连接：%s", a.to.jump.name, detail)
	}
	return &Failure{Kind: snapshot.Unreachable, Detail: detail}
}

func (a *attempt) dialProblem(ctx context.Context, err error) text.Text {
	address := a.to.address()
	_, isDNS := errors.AsType[*net.DNSError](err)
	switch {
	case interrupted(ctx):
		return a.interruption()
	case isDNS:
		return text.Of("The name %s could not be resolved.", "无法解析主机名 %s。", a.to.host)
	case errors.Is(err, syscall.ECONNREFUSED):
		return text.Of("%s: connection refused. The port is wrong, sshd is not running, or a firewall rejects it.",
			"%s：连接被拒绝（connection refused）。可能是端口不对、sshd 未运行，或被防火墙拒绝。", address)
	case errors.Is(err, syscall.EHOSTUNREACH):
		return text.Of("%s: no route to host. The host is off, the address is wrong, or a firewall rejects it.",
			"%s：主机不可达（no route to host）。可能是主机已关机、地址不对，或被防火墙拒绝。", address)
	case errors.Is(err, syscall.ENETUNREACH):
		return text.Of("%s: network is unreachable. There is no route to that address.",
			"%s：网络不可达（network is unreachable），没有通往该地址的路由。", address)
	case ctx.Err() != nil || errors.Is(err, syscall.ETIMEDOUT) || errors.Is(err, context.DeadlineExceeded):
		return text.Of("%s: connection timed out after %s. The host is off, a firewall drops the packets, or a jump host is needed.",
			"%s：连接在 %s 后超时。可能是主机已关机、防火墙丢弃了数据包，或需要经过跳板机。", address, a.clock.allowed())
	}
	return text.Of("Cannot connect to %s: %s.", "无法连接 %s：%s。", address, excerpt(err.Error()))
}

func (a *attempt) interruption() text.Text {
	return text.Of("The login to %s was interrupted.", "登录 %s 的过程被中断。", a.to.address())
}

func (a *attempt) handshake(ctx context.Context, hostKey *hostKeyCheck, keys identities) (*remoteConn, *Failure) {
	auth := newAuthenticator(a, keys)
	weak := ssh.InsecureAlgorithms()
	config := &ssh.ClientConfig{
		Config: ssh.Config{
			KeyExchanges: a.withRequested(keyExchanges, weak.KeyExchanges, "kexalgorithms"),
			Ciphers:      a.withRequested(ssh.SupportedAlgorithms().Ciphers, weak.Ciphers, "ciphers"),
		},
		User:              a.to.user,
		HostKeyAlgorithms: hostKey.algorithms(),
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			a.dialer.stepped()
			if failure := hostKey.verify(key); failure != nil {
				return failure
			}
			if !a.keyVerified.Swap(true) { // keys are exchanged again on a long connection
				a.clock.restart(a.dialer.patience)
			}
			return nil
		},
		AuthCallback: func(state *ssh.ClientAuthContext) (ssh.AuthMethod, error) { return auth.next(ctx, state) },
	}

	// Closing is the only deadline that works on every kind of stream.
	disarm := context.AfterFunc(ctx, func() { _ = a.wire.Close() })
	conn, channels, requests, err := ssh.NewClientConn(a.wire, a.to.address(), config)
	auth.finish(err)
	if inTime := disarm(); err == nil {
		client := ssh.NewClient(conn, channels, requests)
		if inTime {
			a.dialer.stepped()
			return a.dialer.newRemoteConn(a.to, client, a.wire, auth.passwordAccepted), nil
		}
		err = context.Cause(ctx)
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return nil, failure
	}
	if ctx.Err() == nil && auth.wasRefused(err) {
		return nil, auth.failure(err)
	}
	if proxy, ok := a.wire.Conn.(*proxyConn); ok && a.wire.received.Load() == 0 && ctx.Err() == nil {
		return nil, proxy.failure()
	}
	return nil, &Failure{Kind: snapshot.Unreachable, Detail: a.handshakeProblem(ctx, err)}
}

// withRequested adds the weak algorithms that a setting asks for by name.
func (a *attempt) withRequested(sound, weak []string, name string) []string {
	algorithms := slices.Clone(sound)
	for requested := range strings.SplitSeq(strings.TrimLeft(a.to.settings.value(name), "+^"), ",") {
		if strings.HasPrefix(requested, "-") {
			break // a list to remove
		}
		if slices.Contains(weak, requested) {
			algorithms = append(algorithms, requested)
		}
	}
	return algorithms
}

func (a *attempt) handshakeProblem(ctx context.Context, err error) text.Text {
	address, waited := a.to.address(), a.clock.allowed()
	banner, isSSH := a.wire.banner()
	timedOut := ctx.Err() != nil
	if mismatch, ok := errors.AsType[*ssh.AlgorithmNegotiationError](err); ok {
		return text.Of("%s (%s) and doctor have no %s algorithm in common. It offers %s; doctor offers %s.",
			"%s（%s）与 doctor 没有共同的 %s 算法。对方支持 %s；doctor 支持 %s。", address, banner, mismatch.What,
			excerpt(strings.Join(mismatch.RequestedAlgorithms, ", ")), text.List(mismatch.SupportedAlgorithms))
	}
	reason := excerpt(strings.TrimPrefix(cmp.Or(errors.Unwrap(err), err).Error(), "ssh: "))
	switch {
	case interrupted(ctx):
		return a.interruption()
	case !isSSH && banner != "":
		return text.Of("%s answered %q instead of an SSH banner.", "%s 返回的是 %q，而不是 SSH 标识。", address, banner)
	case !isSSH && timedOut:
		return text.Of("%s accepted the connection but sent no SSH banner in %s. sshd is stuck or overloaded, or something else listens there.",
			"%s 接受了连接，但 %s 内未发来 SSH 标识。可能是 sshd 卡住或过载，或该端口上运行的是其他程序。", address, waited)
	case !isSSH:
		return text.Of("%s closed the connection before the SSH banner. sshd is overloaded (MaxStartups) or blocks this address (hosts.deny, PerSourcePenalties).",
			"%s 在发送 SSH 标识前关闭了连接。可能是 sshd 过载（MaxStartups），或屏蔽了本机地址（hosts.deny、PerSourcePenalties）。", address)
	case !a.keyVerified.Load() && timedOut:
		return text.Of("%s (%s) sent its banner, but the key exchange stalled for %s. Large packets may be getting lost (MTU).",
			"%s（%s）已发来 SSH 标识，但密钥交换停滞了 %s。可能是大数据包丢失（MTU 问题）。", address, banner, waited)
	case !a.keyVerified.Load():
		return text.Of("The key exchange with %s (%s) failed: %s.", "与 %s（%s）的密钥交换失败：%s。", address, banner, reason)
	case timedOut:
		return text.Of("%s did not answer the login of %s in %s. sshd may be waiting for DNS (UseDNS), a directory server or a home directory; a longer time-out may help.",
			"%s 对用户 %s 的登录请求在 %s 内没有应答。sshd 可能在等待 DNS（UseDNS）、目录服务或家目录；可尝试延长超时时间。", address, a.to.user, waited)
	}
	return text.Of("%s closed the connection during the login of %s.", "%s 在用户 %s 登录的过程中关闭了连接。", address, a.to.user)
}
