package remediate

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"doctor/internal/list"
	"doctor/remediate/internal/action"
)

// standInCrictl is a stand-in for crictl in front of CRI-O, which tears a pod's network down before it stops anything.
// A file POD.running is that pod's container. rmp fails until it has been called $FAILURES times for a pod.
const standInCrictl = `#!/bin/sh
cd "${0%/*}" && shift 4
case $1 in
pods) for pod in *.pod; do
	[ -e "$pod" ] && printf 'ID: %s\nStatus: SANDBOX_READY\n' "${pod%.pod}" && cat "$pod"
done ;;
ps) [ "$BROKEN" != ps ] || exit 1; [ ! -e "$4.running" ] || echo "$4.running" ;;
stop) [ "$BROKEN" != stop ] || exit 1; shift 3; rm -- "$@" ;;
rmp) echo >>"$3.tries"
	[ "$(wc -l <"$3.tries")" -gt "$FAILURES" ] || { echo "failed to destroy network for pod sandbox $3" >&2; exit 1; }
	rm -f -- "$3.pod" "$3.running" ;;
esac
exit 0
`

func TestCRIOsPodsStopThoughTheirNetworkFails(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("hosts run Linux")
	}
	for name, c := range map[string]struct {
		failures, broken string
		succeeds         bool
		left             []string
	}{
		"the network works":        {"0", "", true, nil},
		"a second call gets past":  {"1", "", true, nil},
		"no call gets past":        {"99", "", true, []string{"kube.pod"}},
		"a container goes on":      {"99", "stop", false, []string{"kube.pod", "kube.running"}},
		"containers are not known": {"99", "ps", false, []string{"kube.pod", "kube.running"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, content := range map[string]string{
				"crictl": standInCrictl, "ctr": "#!/bin/sh\nexit 1\n",
				"kube.pod": "\tkubernetes.io/config.source -> api\n", "kube.running": "", "own.pod": "", "own.running": "",
			} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o700); err != nil {
					t.Fatal(err)
				}
			}
			t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
			t.Setenv("FAILURES", c.failures)
			t.Setenv("BROKEN", c.broken)
			succeeded := succeedsHere(action.RemovePods{Tool: "crictl", Socket: filepath.Join(dir, "crio.sock")})
			left := list.Where([]string{"kube.pod", "kube.running", "own.pod", "own.running"}, func(file string) bool {
				_, err := os.Stat(filepath.Join(dir, file))
				return err == nil
			})
			if succeeded != c.succeeds || !slices.Equal(left, append(c.left, "own.pod", "own.running")) {
				t.Errorf("succeeded %t, and left %q", succeeded, left)
			}
		})
	}
}
