package facts_test

import (
	"testing"

	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/probes/snapshot"
)

func TestProxyDivertsAsGoDoes(t *testing.T) {
	for _, c := range []struct {
		exempt, host string
		diverted     bool
	}{
		{"", "10.0.0.5", true}, {"", "127.0.0.1", false}, {"", "localhost", false}, {"*", "10.0.0.5", false},
		{"localhost, 10.0.0.5", "10.0.0.5", false}, {"10.0.0.0/24", "10.0.0.5", false}, {"10.0.1.0/24", "10.0.0.5", true},
		{"10.0.0.*", "10.0.0.5", true}, {".0.5", "10.0.0.5", true}, {"10.0.0.5:6443", "10.0.0.5", false}, {"10.0.0.5:443", "10.0.0.5", true},
		{"fd00::/64", "fd00::5", false}, {"fd00::5", "fd00::5", false}, {"10.0.0.0/8", "lb.example", true},
		{"EXAMPLE", "lb.example", false}, {".example", "lb.example", false}, {"*.example", "lb.example", false},
		{".lb.example", "lb.example", true}, {"b.example", "lb.example", true},
	} {
		if got := (traffic.Proxy{Address: "proxy:3128", Exempt: c.exempt}).Diverts(facts.URL{TLS: true, Host: c.host, Port: 6443}); got != c.diverted {
			t.Errorf("NO_PROXY=%s, %s: diverted is %v", c.exempt, c.host, got)
		}
	}
}

func TestLoginProxy(t *testing.T) {
	for output, want := range map[string]traffic.Proxy{
		`/etc/profile:export https_proxy="http://u:REDACTED@p:1" no_proxy='a,b'`:       {Source: "/etc/profile", Address: "p:1", Exempt: "a,b"},
		"/etc/environment:https_proxy=p:1\n/etc/profile:export no_proxy=$(seq 9),a":    {Source: "/etc/environment", Address: "p:1", Exempt: "*"},
		"/etc/environment:https_proxy=p:1\n/etc/profile:export https_proxy=":           {Source: "/etc/profile", Address: "", Exempt: ""},
		`/etc/systemd/system.conf:DefaultEnvironment="HTTPS_PROXY=p:1" "NO_PROXY=a,b"`: {},
	} {
		h := &facts.Host{Found: &snapshot.Host{Probes: map[string]snapshot.Probe{string(traffic.KindProxies): {Status: snapshot.OK, Output: output}}}}
		if got := traffic.LoginProxy(h); got != want {
			t.Errorf("%s: got %+v", output, got)
		}
	}
}
