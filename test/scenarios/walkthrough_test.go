//go:build lab

package scenarios

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// A repair cannot be replayed from a recording, as the walkthrough's other commands are.
func TestWalkthroughShowsARealRepair(t *testing.T) {
	shown := regexp.MustCompile("(?s)```sh\ndoctor ([^\n]* --apply)\n```\n[^`]*```text\n(.*?)```")
	unwrapped := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for _, name := range []string{"walkthrough.md", "walkthrough.zh.md"} {
		t.Run(name, func(t *testing.T) {
			page, err := os.ReadFile("../../docs/" + name)
			repair := shown.FindStringSubmatch(string(page))
			if repair == nil {
				t.Fatalf("the page shows no repair: %v", err)
			}
			l := boot(t, 1)
			r := stocked(l, "kubesphere")
			l.Node(1).InstallContainerd()
			l.KubeKey(lab.Inventory{Registry: r.Address, InsecureRegistries: []string{r.Address}})
			run := l.StartDoctor(lab.Run{Args: append(strings.Fields(repair[1]), "--verbose=false"), Terminal: true})
			if run.Asks() {
				run.Answer("y")
			}
			result := run.Wait()
			rest, found := unwrapped(result.Stdout), false
			for part := range strings.SplitSeq(repair[2], "…") {
				if _, rest, found = strings.Cut(rest, unwrapped(part)); !found || result.Exit != 0 {
					t.Fatalf("the page shows:\n%s\nbut doctor exits %d, and prints:\n%s", part, result.Exit, result.Stdout)
				}
			}
		})
	}
}
