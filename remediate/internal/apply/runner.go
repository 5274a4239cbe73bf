package apply

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"doctor/internal/shell"
	"doctor/internal/transport"
	"doctor/inventory"
	"doctor/remediate/internal/action"
)

// Prelude makes a command run to its end even if the link does not last. Its
// output goes to a variable, never to the link, so a hang-up cannot cut it short.
//
// A shell that has heard nothing for half a minute ends, and so lets go of the lock: after
// a link has died in silence, TCP may take hours to notice. A command does not inherit the lock.
const Prelude = `trap '' HUP INT
exec 2>/dev/null
PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/bin:$PATH LC_ALL=C
export PATH LC_ALL
unset LANGUAGE TMOUT http_proxy https_proxy all_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY
unset ETCDCTL_API ETCDCTL_ENDPOINTS ETCDCTL_CACERT ETCDCTL_CERT ETCDCTL_KEY
umask 022
cd /
idle() {
	(for _ in 1 2 3 4 5 6 7 8 9 10; do sleep 3 && kill -0 $$ || exit; done; kill -9 $$) </dev/null >/dev/null 9>&- &
	watcher=$!
}
busy() { kill "$watcher"; wait "$watcher"; }
answer() {
	printf '\n%s begin\n%s\n%s end %s\n' "$1" "$output" "$1" "$2"
	idle
}
step() {
	busy
	output=$( (set -e; eval "$2") </dev/null 2>&1 9>&-; exit $?)
	answer "$1" $?
}
hold() {
	busy
	umask 077
	command exec 9>>"$2"
	umask 022
	output=$(flock -w 5 9 2>&1)
	answer "$1" $?
}
idle
`

// signOfLife is how often an idle shell is told that doctor is still there.
const signOfLife = 5 * time.Second

// maxOutput bounds what is kept of a command's output. A certificate fits.
const maxOutput = 64 << 10

var ErrOutcomeUnknown = errors.New("no answer")

// Runner runs commands on one host, one at a time.
type Runner struct {
	input   io.Writer
	nonce   string
	results chan Result
	hangUp  func()
	// turn is held while a request is under way, and writing while one is sent.
	turn, writing sync.Mutex
	// spent is set once an answer has not come: a late one would be taken for the next request's.
	spent bool
}

type Result struct {
	Output string
	Code   int
}

func connect(ctx context.Context, connector transport.Connector, host inventory.Host) (*Runner, error) {
	conn, err := connector.Connect(ctx, host)
	if err != nil {
		return nil, err
	}
	sh, err := conn.Shell(ctx)
	if err == nil && sh.SudoFailure != nil {
		err = sh.SudoFailure
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return newRunner(sh.Input, sh.Output, func() { _ = conn.Close() }), nil
}

// StartBastion runs commands as the user who runs doctor, whose files they are.
func StartBastion() (*Runner, error) {
	cmd := exec.Command("/bin/sh", "-s")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return newRunner(input, output, func() {
		_ = input.Close()
		go func() { _ = cmd.Wait() }()
	}), nil
}

func newRunner(input io.Writer, output io.Reader, hangUp func()) *Runner {
	r := &Runner{input: input, nonce: rand.Text(), results: make(chan Result, 1)}
	ended := make(chan struct{})
	r.hangUp = func() {
		close(ended)
		hangUp()
	}
	go r.listen(output)
	r.send(shell.Busybox + action.DefineUnused + Prelude)
	go r.keepAlive(ended)
	return r
}

func (r *Runner) Close() { r.hangUp() }

// send ignores a failed write: the output ends too, and run reports that.
func (r *Runner) send(commands string) {
	r.writing.Lock()
	defer r.writing.Unlock()
	_, _ = io.WriteString(r.input, commands)
}

func (r *Runner) keepAlive(ended <-chan struct{}) {
	for {
		select {
		case <-ended:
			return
		case <-time.After(signOfLife):
		}
		if r.turn.TryLock() {
			go r.send("busy; idle\n")
			r.turn.Unlock()
		}
	}
}

func (r *Runner) listen(output io.Reader) {
	defer close(r.results)
	lines := bufio.NewReader(output)
	var kept strings.Builder
	for {
		line, goesOn, err := lines.ReadLine()
		if err != nil {
			return
		}
		switch code, ended := strings.CutPrefix(string(line), r.nonce+" end "); {
		case ended:
			number, err := strconv.Atoi(code)
			if err != nil {
				return
			}
			r.results <- Result{strings.TrimSpace(kept.String()), number}
		case string(line) == r.nonce+" begin":
			kept.Reset()
		case kept.Len() < maxOutput:
			kept.Write(line)
			if !goesOn {
				kept.WriteByte('\n')
			}
		}
	}
}

// Run returns ErrOutcomeUnknown if the answer does not come. The runner is then of no further use.
func (r *Runner) Run(ctx context.Context, command string, limit time.Duration) (Result, error) {
	return r.request(ctx, "step", command, limit)
}

// Hold locks the file in the shell itself. The kernel then frees the lock when
// the shell and the command that it runs have both ended, however they end.
func (r *Runner) Hold(ctx context.Context, file string) (Result, error) {
	return r.request(ctx, "hold", file, time.Minute)
}

func (r *Runner) request(ctx context.Context, function, argument string, limit time.Duration) (Result, error) {
	r.turn.Lock()
	defer r.turn.Unlock()
	if ctx.Err() != nil || r.spent {
		return Result{}, ErrOutcomeUnknown
	}
	// In braces, so that a request that arrives in part does not run at all.
	go r.send(fmt.Sprintf("{ %s %s %s; }\n", function, r.nonce, shell.Quote(argument)))
	select {
	case answer, ok := <-r.results:
		if ok {
			return answer, nil
		}
	case <-ctx.Done():
	case <-time.After(limit):
	}
	r.spent = true
	return Result{}, ErrOutcomeUnknown
}
