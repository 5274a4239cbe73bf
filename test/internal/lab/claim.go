package lab

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

//go:embed teardown.sh
var teardownScript string

// claim waits for room, makes the lab's directory and arranges for its removal.
// A lock on the directory marks it as alive: the kernel drops it when the owner dies.
func (l *Lab) claim() {
	l.t.Helper()
	labs := filepath.Join(cacheDir(), "running")
	l.check(os.MkdirAll(labs, 0o700))
	l.weigh(plainLab)

	guard, err := lockFile(labs+".lock", syscall.LOCK_EX)
	l.check(err)
	defer release(guard)
	l.sweep(labs)
	l.id = fmt.Sprintf("lab%d-%s", os.Getpid(), strings.ToLower(rand.Text()[:5]))
	l.dir = filepath.Join(labs, l.id)
	l.check(os.Mkdir(l.dir, 0o755))
	owner, err := lockDir(l.dir)
	l.check(err)
	l.t.Cleanup(func() { release(owner) })

	var complaints bytes.Buffer
	teardown := exec.Command("bash", "-c", teardownScript, "teardown.sh", l.dir)
	teardown.Stderr = &complaints
	teardown.ExtraFiles = []*os.File{owner}
	teardown.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	alive, err := teardown.StdinPipe()
	l.check(err)
	l.check(teardown.Start())
	l.t.Cleanup(func() {
		_ = alive.Close()
		if err := teardown.Wait(); err != nil {
			l.t.Errorf("removing lab %s: %v\n%s", l.id, err, &complaints)
		}
	})
}

// sweep removes the labs whose owners are dead.
func (l *Lab) sweep(labs string) {
	dirs, _ := filepath.Glob(filepath.Join(labs, "lab*"))
	for _, dir := range dirs {
		owner, err := lockDir(dir)
		if err != nil {
			continue
		}
		if _, err := run("", "bash", "-c", teardownScript, "teardown.sh", dir); err != nil {
			l.t.Logf("an earlier run left %s: %v", dir, err)
		}
		release(owner)
	}
}

func lockFile(path string, how int) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	return lock(file, how)
}

// lockDir fails at once if the directory is locked.
func lockDir(path string) (*os.File, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return lock(dir, syscall.LOCK_EX|syscall.LOCK_NB)
}

func lock(file *os.File, how int) (*os.File, error) {
	if err := syscall.Flock(int(file.Fd()), how); err != nil {
		release(file)
		return nil, err
	}
	return file, nil
}

func release(locked *os.File) { _ = locked.Close() }
