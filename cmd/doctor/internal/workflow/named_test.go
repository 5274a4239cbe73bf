package workflow

import (
	"strings"
	"testing"

	"doctor/internal/installer"
)

func TestNamedHostsAreSpelledAgainAsTheyWereMeant(t *testing.T) {
	for given, want := range map[string]string{
		"cp1, cp2,ops@w1:2222":        "cp1,cp2,ops@w1:2222",
		"a@corp.example@192.0.2.1:22": "a@corp.example@192.0.2.1",
		"2001:db8::1,[2001:db8::2]:7": "2001:db8::1,[2001:db8::2]:7",
		"gate:2201,gate:2202":         "gate:2201,gate:2202",
	} {
		cluster, err := Named(strings.Split(given, ","))
		if err != nil {
			t.Fatalf("%s: %v", given, err)
		}
		if got := installer.Flags(cluster); got[0] != "--hosts" || got[1] != want || len(cluster.Hosts) > 1 && cluster.Hosts[0].Name == cluster.Hosts[1].Name {
			t.Errorf("%s: got %q for %v", given, got, cluster.Hosts)
		}
	}
}

func TestBadHostsAreRefusedAndNotShown(t *testing.T) {
	for _, given := range []string{"", "a,,b", "a,a:22", "-oProxyCommand=x", "a:0", "a:70000", "a b", "$(id)", "root:hunter2@a", "@a"} {
		if _, err := Named(strings.Split(given, ",")); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", given, err)
		}
	}
}
