package probes

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// The programs and files here are stand-ins, written from the source of runtimes that the lab does not have.

// amongStandIns runs a command after the probes' scripts, whose paths are moved below a directory
// that holds only those files. A name that ends in .sock becomes a socket.
func amongStandIns(t *testing.T, files map[string]string, command string) (string, error) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the scripts are for Linux hosts")
	}
	root, err := os.MkdirTemp("", "host") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	for name, content := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if filepath.Ext(name) != ".sock" {
			err = os.WriteFile(name, []byte(content), 0o700)
		} else if socket, failure := net.Listen("unix", name); failure == nil {
			defer socket.Close()
		} else {
			err = failure
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	var moves []string
	for _, dir := range []string{"/etc/", "/proc/", "/root/", "/run/", "/var/"} {
		moves = append(moves, " "+dir, " "+root+dir, "//"+dir, "//"+root+dir, "="+dir, "="+root+dir)
	}
	scripts, _ := filepath.Glob("scripts/[a-z]*.sh")
	moved := strings.NewReplacer(moves...).Replace(compacted(scripts...) + "\n" + command)
	// The real frame would put this machine's programs before the stand-ins.
	const frame = "ABSENT=200 DENIED=201 NO_TOOL=127; is_root() { :; }; readable() { :; }; have() { command -v \"$1\" >/dev/null; }\n"
	sh := exec.Command("sh", "-s")
	sh.Stdin, sh.Env = strings.NewReader(frame+moved), []string{"PATH=" + root + "/bin:" + os.Getenv("PATH")}
	output, err := sh.Output()
	return strings.TrimSpace(strings.ReplaceAll(string(output), root, "")), err
}

func printing(lines ...string) string {
	return "#!/bin/sh\ncat <<'END'\n" + strings.Join(lines, "\n") + "\nEND\n"
}

func TestCRIOsPullsAreKept(t *testing.T) {
	kept := []string{`level=info msg="Pulling image: registry.k8s.io/pause:3.9" id=1a`, `level=info msg="Pulled image: registry.k8s.io/pause@sha256:12ab" id=1a`}
	journal := printing(append(kept, `level=info msg="Checking image status: registry.k8s.io/pause:3.9" id=2b`)...)
	if got, err := amongStandIns(t, map[string]string{"bin/journalctl": journal}, "probe_pulls crio.service"); err != nil || got != strings.Join(kept, "\n") {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestPluginsThatContainerdRequiresAreKept(t *testing.T) {
	files := map[string]string{"etc/config.toml": "required_plugins = [\n'cri',\n]\noom_score = 0\n"}
	if got, err := amongStandIns(t, files, "probe_runtime_config containerd /etc/config.toml"); err != nil || got != "==> /etc/config.toml\n1 required_plugins = [\n2 'cri',\n3 ]" {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestAPodOfCRIORunsOnlyWhileAContainerDoes(t *testing.T) {
	const crictl = `#!/bin/sh
case $5 in
pods) printf 'ID: %s\nStatus: SANDBOX_READY\n\tkubernetes.io/config.source -> api\n' 1a 2b ;;
ps) printf 'ID: 3c\nPodID: 2b\nState: CONTAINER_RUNNING\n\tkubernetes.io/config.source -> api\n' ;;
esac`
	files := map[string]string{"bin/crictl": crictl, "run/crio/crio.sock": "", "run/containerd/containerd.sock": ""}
	if got, err := amongStandIns(t, files, "probe_pods"); err != nil || got != "crictl /run/containerd/containerd.sock 2 2\ncrictl /run/crio/crio.sock 2 1" {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestADisabledNetworkTakesNoBridge(t *testing.T) {
	got, _ := amongStandIns(t, map[string]string{
		"etc/cni/net.d/10-crio-bridge.conflist.disabled": `"bridge": "cni0",` + "\n", "etc/cni/net.d/87-podman.conflist": `"bridge": "cni-podman0",` + "\n",
		"bin/crontab": printing(),
	}, "probe_leftovers '' | grep ^taken")
	if got != "taken cni-podman0" {
		t.Errorf("got %q", got)
	}
}

// The kernel cuts the names of Docker 1.13's containerd and of its shims to the same 15 letters.
func TestShimsOfDocker113AreCounted(t *testing.T) {
	for names, want := range map[string]string{
		"docker-containe docker-containe docker-containe": "2", "dockerd-current docker-containe": "0", "containerd containerd-shim conmon": "2",
	} {
		files := map[string]string{}
		for i, name := range strings.Fields(names) {
			files["proc/"+strings.Repeat("1", i+1)+"/comm"] = name + "\n"
		}
		if got, err := amongStandIns(t, files, "probe_shims"); err != nil || got != want {
			t.Errorf("%s: got %q (%v)", names, got, err)
		}
	}
}

func TestAJournalThatFailsIsNotOneWithoutPulls(t *testing.T) {
	for journalctl, fails := range map[string]bool{"#!/bin/sh\nexit 1\n": true, printing("nothing about images"): false} {
		if got, err := amongStandIns(t, map[string]string{"bin/journalctl": journalctl}, "probe_pulls crio.service"); got != "" || (err != nil) != fails {
			t.Errorf("%q gives %q (%v)", journalctl, got, err)
		}
	}
}
