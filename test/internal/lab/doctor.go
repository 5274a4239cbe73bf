package lab

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Result is what a run of doctor did. Exit is -1 if a signal ended it.
type Result struct {
	Stdout, Stderr string
	Exit           int
	Took           time.Duration
}

// Run is a run of doctor that needs more than arguments.
type Run struct {
	Args  []string
	Stdin string
	// Env holds NAME=value pairs, set on top of HOME, PATH, USER and LANG=C.
	Env []string
	// Terminal gives the program a pseudo-terminal, on which Process.Answer types. All its output is then in Stdout.
	Terminal bool
	// Released runs the last release instead of the program under test.
	Released bool
}

// Process is a doctor that is still running.
type Process struct {
	cmd    *exec.Cmd
	lab    *Lab
	done   chan struct{}
	result Result
	err    error

	stdout   sharedBuffer
	keyboard io.Writer // nil without a terminal
}

// sharedBuffer can be read while a program writes to it.
type sharedBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *sharedBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(data)
}

func (b *sharedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

// doctorBinary builds the program once, into a directory that belongs to this checkout.
var doctorBinary = sync.OnceValues(func() (string, error) {
	if binary := os.Getenv("DOCTOR_BINARY"); binary != "" {
		return filepath.Abs(binary)
	}
	goMod, err := run("", "go", "env", "GOMOD")
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(goMod))
	dir := filepath.Join(cacheDir(), "bin", fmt.Sprintf("%x", digest[:6]))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	building, err := lockFile(filepath.Join(dir, "lock"), syscall.LOCK_EX)
	if err != nil {
		return "", err
	}
	defer release(building)
	binary := filepath.Join(dir, "doctor")
	_, err = run("", "env", "CGO_ENABLED=0", "go", "build", "-C", filepath.Dir(goMod), "-o", binary, "./cmd/doctor")
	return binary, err
})

// releasedCommit is the last release, whose records may still lie on users' hosts.
const releasedCommit = "4c6f4ab"

const buildRelease = `set -o pipefail
cd "$1"
rm -rf source; mkdir source
git -C "$2" archive "$3" | tar -x -C source
CGO_ENABLED=0 go build -C source -buildvcs=false -o ../doctor.partial ./cmd/doctor
mv doctor.partial doctor
rm -r source`

// releasedBinary builds the last release from the clone's history, once for all checkouts.
var releasedBinary = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(cacheDir(), "bin", "released-"+releasedCommit)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	building, err := lockFile(filepath.Join(dir, "lock"), syscall.LOCK_EX)
	if err != nil {
		return "", err
	}
	defer release(building)
	binary := filepath.Join(dir, "doctor")
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	goMod, err := run("", "go", "env", "GOMOD")
	if err != nil {
		return "", err
	}
	if _, err := run("", "bash", "-ec", buildRelease, "build", dir, filepath.Dir(goMod), releasedCommit); err != nil {
		return "", fmt.Errorf("building release %s, which a shallow clone lacks: %w", releasedCommit, err)
	}
	return binary, nil
})

// Doctor runs the built program on the bastion, in the inventory's folder, with these arguments. Plans are shown --verbose.
func (l *Lab) Doctor(args ...string) Result {
	l.t.Helper()
	return l.RunDoctor(Run{Args: args})
}

// RunDoctor is Doctor with input or an environment.
func (l *Lab) RunDoctor(r Run) Result {
	l.t.Helper()
	return l.StartDoctor(r).Wait()
}

// StartDoctor is RunDoctor that does not wait.
func (l *Lab) StartDoctor(r Run) *Process {
	l.t.Helper()
	if slices.Contains(r.Args, "--local") {
		l.t.Fatal("on the bastion, --local would act on the machine itself: use Host.Doctor")
	}
	build := doctorBinary
	if r.Released {
		build = releasedBinary
	}
	binary, err := build()
	l.check(err)
	l.writeInventory()
	return l.start(l.Bastion.enter(), binary, r)
}

// Doctor runs the built program in the host, as root, in /root.
func (h *Host) Doctor(args ...string) Result {
	h.lab.t.Helper()
	return h.RunDoctor(Run{Args: args})
}

// RunDoctor is Doctor with input or an environment.
func (h *Host) RunDoctor(r Run) Result {
	h.lab.t.Helper()
	return h.lab.start(append(h.enter(), "env", "-C", "/root"), h.DoctorPath(), r).Wait()
}

// DoctorPath copies the built program to the host, where ChangedFiles does not look, and returns its path there.
func (h *Host) DoctorPath() string {
	h.lab.t.Helper()
	const path = "/dev/lab/doctor" // /run and /dev/shm may forbid running it
	if !h.Exists(path) {
		binary, err := doctorBinary()
		h.lab.check(err)
		h.Sh("mkdir -p /dev/lab; mount -t tmpfs tmpfs /dev/lab") // /dev itself is too small
		_, err = run("", "install", "-D", binary, fmt.Sprintf("/proc/%d/root%s", h.pid, path))
		h.lab.check(err)
	}
	return path
}

func (l *Lab) start(enter []string, binary string, r Run) *Process {
	l.t.Helper()
	argv := append([]string{binary}, r.Args...)
	// A scenario that fails is easier to follow with the plan's commands.
	if len(r.Args) > 0 && slices.Contains([]string{"fix", "cleanup", "undo"}, r.Args[0]) && !r.Released {
		argv = slices.Insert(argv, 2, "--verbose")
	}
	if r.Terminal {
		argv = []string{"NO_COLOR=1", "script", "-qec", "stty cols 200 rows 50; exec " + quoteAll(argv), "/dev/null"}
	}
	argv = slices.Concat(enter, []string{"env"}, r.Env, argv)
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	l.t.Cleanup(cancel)
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	p := &Process{cmd: cmd, lab: l, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &p.stdout, &stderr, 5*time.Second
	if r.Terminal {
		var err error
		p.keyboard, err = cmd.StdinPipe()
		l.check(err)
	} else if r.Stdin != "" {
		cmd.Stdin = strings.NewReader(r.Stdin)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // no terminal to prompt on
	started := time.Now()
	l.check(cmd.Start())
	go func() {
		defer close(p.done)
		err := cmd.Wait()
		p.result = Result{Stdout: p.stdout.String(), Stderr: stderr.String(), Exit: cmd.ProcessState.ExitCode(), Took: time.Since(started)}
		if _, exited := errors.AsType[*exec.ExitError](err); ctx.Err() != nil || err != nil && !exited {
			p.err = fmt.Errorf("doctor %s: %w\n%s", strings.Join(r.Args, " "), errors.Join(err, ctx.Err()), &stderr)
		}
	}()
	return p
}

// Signal sends the program a signal, unless it has ended.
func (p *Process) Signal(signal os.Signal) {
	p.lab.t.Helper()
	process := p.cmd.Process
	if p.keyboard != nil && !p.Ended() {
		// The program is the only child of script.
		children, _ := os.ReadFile(fmt.Sprintf("/proc/%[1]d/task/%[1]d/children", process.Pid))
		if pid, err := strconv.Atoi(strings.TrimSpace(string(children))); err == nil {
			process, err = os.FindProcess(pid)
			p.lab.check(err)
		}
	}
	if err := process.Signal(signal); !errors.Is(err, os.ErrProcessDone) {
		p.lab.check(err)
	}
}

// Ended reports whether the program has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Output returns what the program has written to standard output so far.
func (p *Process) Output() string { return p.stdout.String() }

// Asks waits until the program asks whether to apply its plan, or ends without asking.
func (p *Process) Asks() bool {
	p.lab.t.Helper()
	p.lab.Eventually("doctor to ask or to end", func() bool { return p.Ended() || strings.Contains(p.Output(), "[y/N]") })
	return !p.Ended()
}

// Answer types a line on the program's terminal.
func (p *Process) Answer(line string) {
	p.lab.t.Helper()
	_, err := io.WriteString(p.keyboard, line+"\n")
	p.lab.check(err)
}

// Wait waits for the program to end.
func (p *Process) Wait() Result {
	p.lab.t.Helper()
	<-p.done
	p.lab.check(p.err)
	return p.result
}
