package remediate

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/inventory"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/apply"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// lentTool returns the tool of a static pod's host that has none of its own.
func lentTool(runtime, image string, stored ...string) []string {
	return action.RestoreTool(lender(runtime, image, stored...), "/old.db", "/var/lib/etcd.restored")
}

func lender(runtime, image string, stored ...string) *facts.Member {
	socket := map[string]string{node.Containerd: "/run/containerd/containerd.sock", node.Docker: "/var/run/dockershim.sock", node.CRIO: "/run/crio/crio.sock"}[runtime]
	s := soundWorld(1).snapshot()
	s.Cluster.Etcd.Deployment, s.Cluster.Hosts[0].Roles = inventory.EtcdStaticPod, []inventory.Role{inventory.RoleEtcd, inventory.RoleControlPlane}
	s.Cluster.Etcd.BinDir = "/without/tools"
	const active = ".service\nLoadState=loaded\nActiveState=active\n\n"
	prints(s, 1, facts.KindUnits, "", "Id=containerd"+active+"Id=docker"+active+"Id=crio"+active)
	prints(s, 1, facts.KindFile, facts.EtcdManifest, "spec: {containers: [{image: '"+image+"'}]}")
	prints(s, 1, facts.KindFile, facts.KubeadmConfigFile, "nodeRegistration: {criSocket: "+socket+"}")
	prints(s, 1, node.KindImages, runtime, strings.Join(stored, "\n"))
	return facts.Read(s).Hosts[0].Etcd
}

func TestTheKubeletsRuntimeLendsAStaticPodsImage(t *testing.T) {
	for runtime, program := range map[string]string{node.Containerd: "ctr", node.Docker: "docker", node.CRIO: ""} {
		for tag, inside := range map[string]string{"3.5.1-0": "etcdctl", "3.6.4-0": "etcdutl", "3.6.4-0@sha256:12ab": "etcdutl"} {
			stored, _, _ := strings.Cut("registry.k8s.io/etcd:"+tag, "@")
			command := strings.Join(lentTool(runtime, "registry.k8s.io/etcd:"+tag, stored), " ")
			if first, _, _ := strings.Cut(command, " "); first != program || program != "" && !strings.Contains(command, "/usr/local/bin/"+inside) {
				t.Errorf("%s, %s: the tool is %q", runtime, tag, command)
			}
		}
	}
}

func TestTheImageGoesByTheNameThatTheRuntimeStores(t *testing.T) {
	for _, c := range []struct{ runtime, image, want, other string }{
		{node.Containerd, "registry.k8s.io/etcd:3.5.9-0", "sealos.hub:5000/etcd:3.5.9-0", "registry.k8s.io/etcd:3.5.6-0"},
		{node.Containerd, "kubesphere/etcd:v3.5.13", "docker.io/kubesphere/etcd:v3.5.13", "quay.io/coreos/etcd:v3.5.13"},
		{node.Containerd, "registry.k8s.io/etcd:3.5.9-0@sha256:12ab", "registry.k8s.io/etcd@sha256:12ab", "registry.k8s.io/etcd:3.5.9-0"},
		{node.Docker, "docker.io/kubesphere/etcd:v3.4.13", "kubesphere/etcd:v3.4.13", "<none>:<none>"},
	} {
		if tool := lentTool(c.runtime, c.image, c.other, c.want); !slices.Contains(tool, c.want) {
			t.Errorf("%s: the tool is %q", c.image, tool)
		}
	}
}

func TestAnImageThatWouldBePulledIsNotLent(t *testing.T) {
	if tool := lentTool(node.Docker, "kubesphere/etcd:v3.5.13", "kubesphere/etcd:v3.4.13"); tool != nil {
		t.Errorf("the tool is %q", tool)
	}
}

func TestALeftRestoreContainerIsRemovedFirst(t *testing.T) {
	for first, tool := range map[string][]string{
		"docker -H unix:///var/run/docker.sock rm -f doctor-restore": lentTool(node.Docker, "etcd:3.5.1-0", "etcd:3.5.1-0"),
		// As the first release recorded it.
		"ctr -n k8s.io tasks rm -f doctor-restore": {"ctr", "-n", "k8s.io", "run", "--rm", "etcd:3.5.1-0", "doctor-restore", "/usr/local/bin/etcdctl"},
		"rm -rf /new.partial":                      {"/usr/local/bin/etcdutl"},
	} {
		if command := (action.UnpackBackup{Tool: tool, File: "/old.db", Into: "/new"}).Spec("node1").Command; !strings.HasPrefix(command, first) {
			t.Errorf("%q begins otherwise:\n%s", first, command)
		}
	}
}

func TestALentToolNeedsOnlyItsRuntime(t *testing.T) {
	for runtime, program := range map[string]string{node.Containerd: "ctr", node.Docker: "docker"} {
		unpack := action.UnpackBackup{Tool: lentTool(runtime, "etcd:3.5.1-0", "etcd:3.5.1-0"), File: "/old.db", Into: "/new"}
		needs := apply.Needs((&plan.Plan{Steps: []plan.Step{plan.NewStep(record.Entry{Host: "node1"}, unpack)}}))
		if len(needs) != 2 || needs[0].Command != "command -v "+program {
			t.Errorf("%s: besides room it needs %v", runtime, needs)
		}
	}
}

// Docker 1.13 has no --mount, and --volume cannot hold the colons in the name of a Kubespray backup.
func TestDockerIsGivenMountsThatItCanRead(t *testing.T) {
	m := lender(node.Docker, "etcd:3.5.1-0", "etcd:3.5.1-0")
	for file, want := range map[string]string{
		"/old.db":          "--volume=/var/lib:/var/lib --volume=/old.db:/old.db:ro",
		"/12:00:00/old.db": "--volume=/var/lib:/var/lib --mount=type=bind,src=/12:00:00/old.db,dst=/12:00:00/old.db,readonly",
	} {
		if command := strings.Join(action.RestoreTool(m, file, "/var/lib/etcd.restored"), " "); !strings.Contains(command, want) {
			t.Errorf("for %s, the tool is %q", file, command)
		}
	}
}

// The tool is a stand-in for Docker 1.13.
func TestARefusedFlagIsShown(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("hosts run Linux")
	}
	tool := []string{"sh", "-c", `echo 'unknown flag: --mount'; echo "See 'docker run --help'."; exit 125`}
	command := action.UnpackBackup{Tool: tool, File: "old.db", Into: filepath.Join(t.TempDir(), "new")}.Spec("here").Command
	if said, err := exec.Command("sh", "-ec", command).CombinedOutput(); err == nil || !strings.Contains(string(said), "--mount") {
		t.Errorf("it says %q (%v)", said, err)
	}
}

// The tool is a stand-in for a runtime's client, which frees the container's name only if it runs to its end.
func TestALentToolIsNeverCutShort(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("hosts run Linux")
	}
	dir := t.TempDir()
	tool := []string{"sh", "-ec", `mkdir "$0/name"; echo --bump-revision; sleep 0.2; echo more; rmdir "$0/name"; [ "$3" = --help ] || mkdir "$0/new.partial"`, dir}
	command := action.UnpackBackup{Tool: tool, File: "old.db", Into: filepath.Join(dir, "new")}.Spec("here").Command
	if said, err := exec.Command("sh", "-ec", command).CombinedOutput(); err != nil {
		t.Errorf("it says %q (%v)", said, err)
	}
}
