package lab

import (
	"archive/tar"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Host is one server.
type Host struct {
	Name    string
	Address string
	// Login is what the inventory says about the host. It may be changed at any time.
	Login Login

	lab       *Lab
	dir       string
	namespace string
	pid       int // of its systemd

	kubernetes Kubernetes
}

func newHost(l *Lab, n int) *Host {
	name := fmt.Sprintf("node%d", n)
	return &Host{
		Name: name, Address: fmt.Sprintf("192.0.2.%d", 10+n),
		lab: l, dir: filepath.Join(l.dir, name), namespace: l.id + "-" + name,
	}
}

// enter returns the command that runs its arguments as root in the host.
func (h *Host) enter() []string {
	return slices.Concat(
		[]string{"nsenter", "-t", strconv.Itoa(h.pid), "-m", "-u", "-i", "-n", "-p", "-C", "-r", "-w",
			"env", "-i", searchPath, "HOME=/root", "USER=root", "LANG=C"},
		withoutKernelPowers)
}

func (h *Host) run(stdin, script string) (string, error) {
	output, err := run(stdin, append(h.enter(), "bash", "-ec", script)...)
	if err != nil {
		err = fmt.Errorf("on %s: %s: %w", h.Name, strings.TrimSpace(script), err)
	}
	return output, err
}

// Try runs a script as root with `bash -e` and returns both output streams, less the final newline.
// Start what should outlive the script with systemd-run.
func (h *Host) Try(script string) (string, error) { return h.run("", script) }

// Sh is Try for a script that must succeed.
func (h *Host) Sh(script string) string {
	h.lab.t.Helper()
	output, err := h.Try(script)
	h.lab.check(err)
	return output
}

// WriteFile writes a file, and makes its parents.
func (h *Host) WriteFile(name, content string, mode os.FileMode) {
	h.lab.t.Helper()
	_, err := h.run(content, fmt.Sprintf("mkdir -p %s; cat >%[2]s; chmod %o %[2]s", quote(path.Dir(name)), quote(name), mode.Perm()))
	h.lab.check(err)
}

// ReadFile returns a file's content, less the final newline.
func (h *Host) ReadFile(name string) string {
	h.lab.t.Helper()
	return h.Sh("cat " + quote(name))
}

// Exists reports whether there is a file or directory of that name.
func (h *Host) Exists(name string) bool {
	h.lab.t.Helper()
	return h.Sh("if [ -e "+quote(name)+" ]; then echo yes; fi") == "yes"
}

// WaitFor runs a script until it succeeds.
func (h *Host) WaitFor(what, script string) {
	h.lab.t.Helper()
	var err error
	if !poll(waitLimit, func() bool { _, err = h.Try(script); return err == nil }) {
		h.lab.t.Fatalf("waited %s for %s: %v", waitLimit, what, err)
	}
}

// WaitLog waits until a unit's journal holds the text, however long ago it was written.
func (h *Host) WaitLog(unit, substring string) {
	h.lab.t.Helper()
	h.WaitFor(fmt.Sprintf("%s to log %q", unit, substring),
		fmt.Sprintf("journalctl -q -a -o cat -u %s | grep -qF -e %s", quote(unit), quote(substring)))
}

type file struct {
	path, content string
	mode          int64
}

// install writes the files and then runs the script, in one visit.
func (h *Host) install(files []file, script string) {
	h.lab.t.Helper()
	var archive strings.Builder
	writer := tar.NewWriter(&archive)
	for _, f := range files {
		h.lab.check(writer.WriteHeader(&tar.Header{Name: f.path[1:], Mode: f.mode, Size: int64(len(f.content)), ModTime: time.Now()}))
		_, err := writer.Write([]byte(f.content))
		h.lab.check(err)
	}
	h.lab.check(writer.Close())
	_, err := h.run(archive.String(), "tar -xm -C /\n"+script)
	h.lab.check(err)
}
