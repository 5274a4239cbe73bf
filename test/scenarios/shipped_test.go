//go:build lab

package scenarios

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"doctor/internal/testkit/verdict"
	"doctor/test/internal/lab"
)

// These scenarios build before they boot, while the others wait: a compiler would starve their etcd.

func TestInstalledPackage(t *testing.T) {
	checkout, commit := thisCheckout(t)
	dist, deb := t.TempDir(), "doctor-linux-"+runtime.GOARCH+".deb"
	onMachine(t, checkout, "make", "dist", "DIST="+dist, "PLATFORMS=linux/"+runtime.GOARCH)

	bastion := besideBrokenCluster(t)
	upload(t, bastion, filepath.Join(dist, deb), "/root/"+deb, 0o644)
	upload(t, bastion, filepath.Join(dist, "SHA256SUMS"), "/root/SHA256SUMS", 0o644)
	// The image tells dpkg to leave out documentation.
	bastion.Sh("cd /root; sha256sum -c --ignore-missing SHA256SUMS; dpkg --path-include='/usr/share/*' -i " + deb)
	worksAsShipped(t, bastion, commit)

	for script, want := range map[string]string{
		"command -v doctor":                                                     "/usr/bin/doctor",
		"zcat /usr/share/man/man1/doctor.1.gz":                                  ".SH OPTIONS",
		"zcat /usr/share/man/zh_CN/man1/doctor.1.gz":                            ".SH 选项",
		"cat /usr/share/doc/doctor/copyright":                                   "Apache-2.0",
		"cat /usr/share/doc/doctor/third-party-licences.txt":                    "golang.org/x/crypto",
		`fish -c 'complete -C "doctor fix --keep"'`:                             "--keep-data",
		". /usr/share/bash-completion/completions/doctor && complete -p doctor": "-F __start_doctor",
		"head -n 1 /usr/share/zsh/vendor-completions/_doctor":                   "#compdef doctor", // the image has no zsh
	} {
		if got := bastion.Sh(script); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in:\n%s", script, want, got)
		}
	}

	bastion.Sh("dpkg --purge doctor")
	if left := bastion.Sh("find /usr /etc -xdev -name doctor -o -name 'doctor.*' -o -name _doctor"); left != "" {
		t.Errorf("left after a purge:\n%s", left)
	}
}

// A clone holds only what is committed, so this also notices an embedded file that git ignores.
func TestGoInstallFromAClone(t *testing.T) {
	checkout, commit := thisCheckout(t)
	clone, bin := t.TempDir(), t.TempDir()
	onMachine(t, clone, "git", "clone", "--quiet", "file://"+checkout, ".")
	// auto is Go's default, which this machine's settings may have changed.
	onMachine(t, clone, "env", "GOFLAGS=-buildvcs=auto", "GOBIN="+bin, "go", "install", "./cmd/doctor")

	bastion := besideBrokenCluster(t)
	upload(t, bastion, filepath.Join(bin, "doctor"), "/usr/local/bin/doctor", 0o755)
	worksAsShipped(t, bastion, commit)
}

// besideBrokenCluster returns a host that has the installer's file and key, and neither Go nor the source.
// The lab's own bastion would not do: it has the machine's files.
func besideBrokenCluster(t *testing.T) *lab.Host {
	t.Helper()
	l := boot(t, 2)
	node, bastion := l.Node(1), l.Node(2)
	l.KubeKey(lab.Inventory{Hosts: l.Nodes(1)})
	etcd := l.InstallEtcd()
	etcd.Stop()
	node.Sh("rm -r /var/lib/etcd/*")
	etcd.Start()
	waitExit(node, "cannot fetch cluster info")

	upload(t, bastion, l.Inventory, "/root/config-sample.yaml", 0o600)
	upload(t, bastion, filepath.Join(l.Bastion.Home, ".ssh/id_rsa"), "/root/.ssh/id_rsa", 0o600)
	return bastion
}

// worksAsShipped checks the doctor on the host's PATH.
func worksAsShipped(t *testing.T, bastion *lab.Host, commit string) {
	t.Helper()
	if version := bastion.Sh("doctor version"); !strings.Contains(version, "commit "+commit) {
		t.Errorf("want commit %s, got:\n%s", commit, version)
	}
	bastion.Sh("doctor demo")

	bastion.Sh("cd /root; exit=0; doctor -f config-sample.yaml -o json >report.json || exit=$?; echo exit $exit; [ $exit = 1 ]")
	var report struct{ Findings []verdict.Finding }
	printed := bastion.ReadFile("/root/report.json")
	if err := json.Unmarshal([]byte(printed), &report); err != nil {
		t.Fatalf("%v:\n%s", err, printed)
	}
	if problems := verdict.Mismatches(report.Findings, []string{"etcd.cluster-data-lost@node1"}); problems != nil {
		t.Errorf("%s\n%s", strings.Join(problems, "\n"), printed)
	}
}

func thisCheckout(t *testing.T) (dir, commit string) {
	t.Helper()
	return onMachine(t, ".", "git", "rev-parse", "--show-toplevel"), onMachine(t, ".", "git", "rev-parse", "HEAD")
}

// onMachine runs a program outside the lab.
func onMachine(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, output, &stderr)
	}
	return strings.TrimSpace(string(output))
}

func upload(t *testing.T, h *lab.Host, from, to string, mode os.FileMode) {
	t.Helper()
	content, err := os.ReadFile(from)
	if err != nil {
		t.Fatal(err)
	}
	h.WriteFile(to, string(content), mode)
}
