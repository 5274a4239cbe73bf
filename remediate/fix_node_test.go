package remediate

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/inventory"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

func TestWithoutGates(t *testing.T) {
	for line, want := range map[string]string{
		"  TTLAfterFinished: true":                               "  ",
		"  MyTTLAfterFinished: true":                             "  MyTTLAfterFinished: true",
		"featureGates: {A: true, TTLAfterFinished: true}":        "featureGates: {A: true}",
		"- --feature-gates=TTLAfterFinished=true,A=false":        "- --feature-gates=A=false",
		"gates: A=true,CSIMigration=true,TTLAfterFinished=false": "gates: A=true",
	} {
		if got := plan.WithoutGates(line, []string{"TTLAfterFinished", "CSIMigration"}); got != want {
			t.Errorf("%q became %q, want %q", line, got, want)
		}
	}
}

func TestSystemdCgroupGoesInTheTableThatCounts(t *testing.T) {
	const runc = `[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]`
	const options = `[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]`
	for file, want := range map[string]action.Edit{
		"version = 2\n" + options + "\n  SystemdCgroup = false": {Old: "SystemdCgroup = false", New: "SystemdCgroup = true", Line: 3},
		"version = 2\n" + options:                               {Old: options, New: options + "\n  SystemdCgroup = true", Line: 2},
		"version = 2\n" + runc + "\nSystemdCgroup = true":       {New: options + "\n  SystemdCgroup = true"},
		"version = 3": {New: `[plugins."io.containerd.cri.v1.runtime".containerd.runtimes.runc]
  runtime_type = "io.containerd.runc.v2"
[plugins."io.containerd.cri.v1.runtime".containerd.runtimes.runc.options]
  SystemdCgroup = true`},
	} {
		numbered := "==> /etc/containerd/config.toml"
		for i, line := range strings.Split(file, "\n") {
			numbered += fmt.Sprintf("\n%d %s", i+1, line)
		}
		found := &snapshot.Host{Probes: map[string]snapshot.Probe{
			snapshot.Key(facts.KindUnits, ""):                     {Status: snapshot.OK, Output: "Id=containerd.service\nLoadState=loaded"},
			snapshot.Key(node.KindRuntimeConfig, node.Containerd): {Status: snapshot.OK, Output: numbered},
		}}
		h := facts.ReadHost(&inventory.Cluster{}, inventory.Host{Roles: []inventory.Role{inventory.RoleWorker}}, found, time.Time{})
		if got := plan.SystemdCgroupEdit(node.Of(h).Runtime().Config); got != want {
			t.Errorf("for\n%s\nthe edit is %+v, want %+v", file, got, want)
		}
	}
}
