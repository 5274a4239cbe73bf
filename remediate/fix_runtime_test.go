package remediate

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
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

// The hosts here are constructed from the source of containerd 2, which the lab does not have.

func containerdWith(version, file string, more map[string]snapshot.Probe) *node.Runtime {
	numbered := "==> /etc/containerd/config.toml"
	for i, line := range strings.Split(file, "\n") {
		numbered += fmt.Sprintf("\n%d %s", i+1, line)
	}
	found := &snapshot.Host{Probes: map[string]snapshot.Probe{
		snapshot.Key(facts.KindUnits, ""):                     {Status: snapshot.OK, Output: "Id=containerd.service\nLoadState=loaded"},
		snapshot.Key(node.KindVersion, node.Containerd):       {Status: snapshot.OK, Output: "containerd github.com/containerd/containerd/v2 v" + version},
		snapshot.Key(node.KindRuntimeConfig, node.Containerd): {Status: snapshot.OK, Output: numbered},
	}}
	for key, probe := range more {
		found.Probes[key] = probe
	}
	return node.Of(facts.ReadHost(&inventory.Cluster{}, inventory.Host{Roles: []inventory.Role{inventory.RoleWorker}}, found, time.Time{})).Runtime()
}

func TestSystemdCgroupIsWrittenWhereContainerd2ReadsIt(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("hosts run Linux")
	}
	tables := func(plugin string) string {
		return fmt.Sprintf("[plugins.%[1]s.containerd.runtimes.runc]\n  runtime_type = \"io.containerd.runc.v2\"\n[plugins.%[1]s.containerd.runtimes.runc.options]\n  SystemdCgroup = true\n", plugin)
	}
	const advice = ""
	long := tables(`"io.containerd.grpc.v1.cri"`)
	for _, c := range []struct{ version, before, after string }{
		{"2.1.4", "disabled_plugins = []\n", "disabled_plugins = []\nversion = 2\n" + long},
		{"2.2.0", "[grpc]\n[debug]\n", "version = 2\n[grpc]\n[debug]\n" + long},
		{"2.0.0", "version = 1\n[grpc]\n", "version = 2\n[grpc]\n" + long},
		// Version 2 would reject these short names.
		{"2.1.4", "[plugins.cri]\n", advice},
		{"2.1.4", "disabled_plugins = [\"zfs\"]\n", advice},
		{"2.1.4", "required_plugins = [\"cri\"]\n", advice},
		{"1.7.27", "[grpc]\n", "[grpc]\n" + tables("cri")},
		{"2.3.0", "[grpc]\n", "[grpc]\n" + tables("cri")},
	} {
		edits := plan.SystemdCgroupEdits(containerdWith(c.version, c.before, nil).Config)
		var after []byte
		if edits != nil {
			dir := t.TempDir()
			a := action.EditFile{File: filepath.Join(dir, "config.toml"), Saved: filepath.Join(dir, "saved"), Edits: edits}
			if err := os.WriteFile(a.File, []byte(c.before), 0o600); err != nil || !succeedsHere(a) {
				t.Fatalf("%q cannot be edited: %v", c.before, err)
			}
			after, _ = os.ReadFile(a.File)
		}
		if string(after) != c.after {
			t.Errorf("on %s, %q became %q, want %q", c.version, c.before, after, c.after)
		}
	}
	// The same repair takes that name out.
	if plan.SystemdCgroupEdits(containerdWith("2.1.4", `disabled_plugins = ["cri"]`, nil).Config) == nil {
		t.Error("Docker's file is not edited")
	}
}

func TestImportsOfAnEmptyDirectoryPreventNoEdit(t *testing.T) {
	const stock, dir = "imports = ['/etc/containerd/conf.d/*.toml']", "/etc/containerd/conf.d"
	for name, c := range map[string]struct {
		imports string
		dropIns snapshot.Probe
		edited  bool
	}{
		"empty":           {stock, snapshot.Probe{Status: snapshot.OK}, true},
		"only a backup":   {stock, snapshot.Probe{Status: snapshot.OK, Output: "==> " + dir + "/gpu.toml.bak"}, true},
		"a drop-in":       {stock, snapshot.Probe{Status: snapshot.OK, Output: "==> " + dir + "/gpu.toml"}, false},
		"unreadable":      {stock, snapshot.Probe{Status: snapshot.Denied}, false},
		"not asked":       {stock, snapshot.Probe{}, false},
		"another pattern": {"imports = [\n'/etc/containerd/conf.d/*.toml',\n'/opt/*.toml',\n]", snapshot.Probe{Status: snapshot.OK}, false},
	} {
		r := containerdWith("2.2.0", "version = 3\n"+c.imports, map[string]snapshot.Probe{snapshot.Key(node.KindRuntimeConfig, dir): c.dropIns})
		if edited, known := plan.SystemdCgroupEdits(r.Config) != nil, r.CgroupDriver().Value != ""; edited != c.edited || known != c.edited {
			t.Errorf("%s: edited %t, driver known %t", name, edited, known)
		}
	}
}
