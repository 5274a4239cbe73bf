package transport

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"io"
	"maps"
	"net"
	"slices"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"doctor/internal/transport/sshtest"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// closedPort returns a loopback port on which nothing listens.
func closedPort(t *testing.T) *net.TCPAddr {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	must(t, listener.Close())
	address, err := net.ResolveTCPAddr("tcp", listener.Addr().String())
	must(t, err)
	return address
}

func TestUnreachableSaysHowFarItGot(t *testing.T) {
	for fault, mention := range map[sshtest.Fault]string{
		sshtest.NoBanner:        "no SSH banner",
		sshtest.NotSSH:          "HTTP/1.1 400",
		sshtest.StallsExchange:  "key exchange stalled",
		sshtest.HangsOnPassword: "did not answer the login of root",
	} {
		t.Run(mention, func(t *testing.T) {
			t.Parallel()
			d := newDialer(t, Options{Timeout: time.Second})
			d.verdictTime = brief
			connectFails(t, d, sshtest.Start(t, sshtest.Config{Fault: fault}).Host("node1"), snapshot.Unreachable, mention)
		})
	}
	connectFails(t, newDialer(t, Options{}), inventory.Host{Address: "127.0.0.1", Port: closedPort(t).Port}, snapshot.Unreachable, "connection refused")
}

func TestInterruptedLogin(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(brief/10, cancel)
	_, err := newDialer(t, Options{}).Connect(ctx, sshtest.Start(t, sshtest.Config{Fault: sshtest.NoBanner}).Host("node1"))
	wantFailure(t, err, snapshot.Unreachable, "interrupted")
}

func TestDropBeforeTheBannerIsRetried(t *testing.T) {
	server := sshtest.Start(t, sshtest.Config{Fault: sshtest.DropsFirst})
	connect(t, newDialer(t, Options{}), server.Host("node1"))
	if got := server.Passwords(); len(got) != 1 {
		t.Errorf("passwords %q", got)
	}
}

func TestPasswordIsProvenOnce(t *testing.T) {
	for name, questions := range map[string][]string{"password": nil, "keyboard-interactive": {"", "密码：", ""}} {
		t.Run(name, func(t *testing.T) {
			server := sshtest.Start(t, sshtest.Config{Questions: questions})
			d := newDialer(t, Options{})
			got := fanOut(t, d, copies(server, 8, func(h *inventory.Host) { h.Login.Password = "wrong" }))
			if !maps.Equal(got, map[snapshot.FailureKind]int{snapshot.AuthFailed: 1, snapshot.PasswordHeld: 7}) || len(server.Passwords()) != 1 {
				t.Errorf("got %v after sending %q", got, server.Passwords())
			}
			if got := fanOut(t, d, copies(server, 8, func(*inventory.Host) {})); got[""] != 8 {
				t.Errorf("another password was held back too: %v", got)
			}
		})
	}
}

func TestRefusalNamesTheLogin(t *testing.T) {
	server := sshtest.Start(t, sshtest.Config{User: "ops", Password: "other", Adjust: func(config *ssh.ServerConfig) {
		config.KeyboardInteractiveCallback = func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			t.Error("a refused password was offered again by keyboard-interactive")
			return nil, io.EOF
		}
	}})
	_, private := sshtest.NewKey(t)
	keyPath := writeFile(t, t.TempDir()+"/key", keyText(t, private, ""))
	d := newDialer(t, Options{Password: sshtest.DefaultPassword, KeyPath: keyPath})
	connectFails(t, d, server.Host("node1"), snapshot.AuthFailed, "ops@"+server.Addr.String(), "publickey", keyPath+" (ssh-ed25519)", "the password")
	if via := connectFails(t, d, server.Host("node2"), snapshot.PasswordHeld, "node1 refused"); via != "node1" {
		t.Errorf("via %q", via)
	}
}

func TestPasswordRefusedBySSHIsKeptFromSudo(t *testing.T) {
	signer, private := sshtest.NewKey(t)
	server := sshtest.Start(t, sshtest.Config{User: "ops", Password: "x", Keys: keysOf(signer), Sudo: sshtest.Sudo{Password: "x"}})
	home := t.TempDir()
	writeFile(t, home+"/.ssh/id_ed25519", keyText(t, private, ""))
	shell := openShell(t, newDialer(t, Options{Home: home, Password: "wrong"}), server.Host("node1"))
	wantFailure(t, shell.SudoFailure, snapshot.PasswordHeld)
	if got := slices.Concat(server.Passwords(), server.SudoPasswords()); !slices.Equal(got, []string{"wrong"}) {
		t.Errorf("sent %q", got)
	}
}

func TestSickFirstHostDoesNotFailTheOthers(t *testing.T) {
	hanging, sound := sshtest.Start(t, sshtest.Config{Fault: sshtest.HangsOnPassword}), sshtest.Start(t, sshtest.Config{})
	d := newDialer(t, Options{Timeout: time.Second})
	d.verdictTime = 2 * time.Second // longer than the others' own time-out
	go func() { _, _ = d.Connect(t.Context(), hanging.Host("sick")) }()
	eventually(t, func() bool { return len(hanging.Passwords()) == 1 })
	if got := fanOut(t, d, copies(sound, 4, func(*inventory.Host) {})); got[""] != 4 {
		t.Errorf("got %v", got)
	}
}

func TestUnansweredPasswordIsHeldAfterThreeHosts(t *testing.T) {
	server := sshtest.Start(t, sshtest.Config{Fault: sshtest.HangsOnPassword})
	d := newDialer(t, Options{Timeout: time.Second})
	d.verdictTime = brief
	got := fanOut(t, d, copies(server, 8, func(*inventory.Host) {}))
	if !maps.Equal(got, map[snapshot.FailureKind]int{snapshot.Unreachable: 3, snapshot.PasswordHeld: 5}) {
		t.Errorf("got %v", got)
	}
}

func TestQuestionsThatAreNotGuessedAt(t *testing.T) {
	for _, test := range []struct {
		questions []string
		sent      int
	}{
		{[]string{"Verification code: "}, 0},
		{[]string{"Password: ", "OTP: "}, 1},
		{[]string{"Password: ", "(current) UNIX password: "}, 1},
		{[]string{"Password: ", "Password: "}, 1},
	} {
		server := sshtest.Start(t, sshtest.Config{Questions: test.questions})
		connectFails(t, newDialer(t, Options{}), server.Host("node1"), snapshot.AuthFailed)
		if got := server.Passwords(); len(got) != test.sent {
			t.Errorf("%q: sent %q", test.questions, got)
		}
	}
	server := sshtest.Start(t, sshtest.Config{User: "new", Questions: []string{"Password for new@code: "}})
	connect(t, newDialer(t, Options{}), server.Host("node1"))
}

func TestKeyThenPasswordBothRequired(t *testing.T) {
	signer, private := sshtest.NewKey(t)
	server := sshtest.Start(t, sshtest.Config{Adjust: func(config *ssh.ServerConfig) {
		second := ssh.ServerAuthCallbacks{PasswordCallback: config.PasswordCallback}
		config.PasswordCallback = nil
		config.PublicKeyCallback = func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			if !sameKey(key, signer.PublicKey()) {
				return nil, io.EOF
			}
			return nil, &ssh.PartialSuccessError{Next: second}
		}
	}})
	host := server.Host("node1")
	host.Login.Key = inventory.Secret(keyText(t, private, ""))
	connect(t, newDialer(t, Options{}), host)
	host.Login.Password = ""
	connectFails(t, newDialer(t, Options{}), host, snapshot.AuthFailed, "requires another")
}

func TestOldServers(t *testing.T) {
	private, err := rsa.GenerateKey(rand.Reader, 1024)
	must(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	must(t, err)
	algorithmSigner, _ := signer.(ssh.AlgorithmSigner)
	sha1Only, err := ssh.NewSignerWithAlgorithms(algorithmSigner, []string{ssh.KeyAlgoRSA})
	must(t, err)
	start := func(cipher string) inventory.Host {
		host := sshtest.Start(t, sshtest.Config{Keys: keysOf(signer), HostKeys: []ssh.Signer{sha1Only}, Adjust: func(c *ssh.ServerConfig) {
			c.KeyExchanges, c.MACs, c.Ciphers = []string{ssh.InsecureKeyExchangeDH14SHA1}, []string{ssh.HMACSHA1}, []string{cipher}
			c.PublicKeyAuthAlgorithms = []string{ssh.KeyAlgoRSA}
		}}).Host("old")
		host.Login.Key = inventory.Secret(keyText(t, private, ""))
		return host
	}
	d := newDialer(t, Options{})
	connect(t, d, start(ssh.CipherAES128CTR))
	ancient := start(ssh.InsecureCipherAES128CBC)
	connectFails(t, d, ancient, snapshot.Unreachable, "It offers aes128-cbc", "doctor offers aes128-gcm")
	ancient.Login.SSHArgs = "-o Ciphers=+aes128-cbc"
	connect(t, d, ancient)
}

func TestDial(t *testing.T) {
	server := sshtest.Start(t, sshtest.Config{DialError: func(address string) string {
		return map[string]string{"127.0.0.1:1": "No route to host", "127.0.0.1:2": "Network is unreachable", "127.0.0.1:3": "Connection timed out"}[address]
	}})
	d := newDialer(t, Options{})
	conn := connect(t, d, server.Host("node1"))
	local := connect(t, d, inventory.Host{Login: inventory.Login{Locality: inventory.Local}})
	for _, test := range []struct {
		from    Conn
		address string
		want    error
	}{
		{conn, "127.0.0.1:1", syscall.EHOSTUNREACH},
		{conn, "127.0.0.1:2", syscall.ENETUNREACH},
		{conn, "127.0.0.1:3", syscall.ETIMEDOUT},
		{conn, closedPort(t).String(), syscall.ECONNREFUSED},
		{local, closedPort(t).String(), syscall.ECONNREFUSED},
		{connect(t, d, sshtest.Start(t, sshtest.Config{Fault: sshtest.NoForwarding}).Host("node2")), server.Addr.String(), ErrNoForwarding},
	} {
		if _, err := test.from.Dial(t.Context(), test.address); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", test.address, err, test.want)
		}
	}
	tunnel, err := conn.Dial(t.Context(), server.Addr.String())
	must(t, err)
	banner := make([]byte, 4)
	if _, err := io.ReadFull(tunnel, banner); string(banner) != "SSH-" {
		t.Errorf("read %q, %v", banner, err)
	}
	time.AfterFunc(brief/10, func() { _ = tunnel.Close() })
	if _, err := io.ReadAll(tunnel); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a read ended with %v when its connection was closed", err)
	}
}

func TestPendingDialsBlockNothing(t *testing.T) {
	server := sshtest.Start(t, sshtest.Config{Fault: sshtest.HangsOnDial})
	conn := connect(t, newDialer(t, Options{}), server.Host("node1"))
	const dials = 100
	results := make(chan error, dials)
	for range dials {
		go func() {
			_, err := conn.Dial(t.Context(), server.Addr.String())
			results <- err
		}()
	}
	ctx, cancel := context.WithTimeout(t.Context(), brief/10)
	defer cancel()
	if _, err := conn.Dial(ctx, server.Addr.String()); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an abandoned dial returned %v", err)
	}
	shell, err := conn.Shell(t.Context())
	must(t, err)
	if got := runScript(t, shell, "echo ok"); got != "ok\n" {
		t.Errorf("output %q", got)
	}
	must(t, conn.Close())
	for range dials {
		if <-results == nil {
			t.Fatal("a dial that was never answered succeeded")
		}
	}
}

func TestKeepalive(t *testing.T) {
	const interval = 100 * time.Millisecond
	start := func(fault sshtest.Fault) *Shell {
		conn := connect(t, newDialer(t, Options{}), sshtest.Start(t, sshtest.Config{Fault: fault}).Host("node1"))
		shell, err := conn.Shell(t.Context())
		must(t, err)
		if remote, ok := conn.(*remoteConn); ok {
			go remote.keepAlive(t.Context(), interval, 0)
		}
		return shell
	}
	quiet, dead := start(sshtest.Sound), start(sshtest.IgnoresKeepalive)
	_, err := io.ReadAll(dead.Output)
	must(t, err)
	time.Sleep(2 * interval)
	if got := runScript(t, quiet, "echo alive"); got != "alive\n" {
		t.Errorf("a quiet host that answers keepalives was dropped: %q", got)
	}
}

func TestOptionsAreChecked(t *testing.T) {
	for _, opts := range []Options{{HostKeyPolicy: "yes"}, {Timeout: -1}} {
		if _, err := New(opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
	if err := newDialer(t, Options{KeyPath: "~/absent"}).Prepare(nil); err == nil {
		t.Error("a key flag that names no file was accepted")
	}
}
