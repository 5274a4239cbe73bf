package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"doctor/diagnose/internal/rules/containers"
	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
	"doctor/internal/facts/node"
	"doctor/probes/snapshot"
)

// The snapshots here are constructed. The lab has one containerd (1.6), one kubelet (1.34) and
// cgroup v1, and neither cri-dockerd, CRI-O nor sealos; those programs' lines are not recorded.

const (
	soundNode    = "fix-after-kubeadm-reset"
	preparedNode = "runtime-before-kubeadm-images-not-pulled-yet"
)

func saying(output string) func(string) string { return func(string) string { return output } }

func withUnit(s *snapshot.Snapshot, name, properties string) {
	edit(s, 1, facts.KindUnits, "", adding(fmt.Sprintf("\nId=%s\nLoadState=loaded\nUnitFileState=enabled\n%s", name, properties)))
}

func withContainerd(s *snapshot.Snapshot, version string) {
	edit(s, 1, node.KindVersion, node.Of(facts.Read(s).Hosts[0]).Runtime().Daemons[0].Binary(), saying("containerd github.com/containerd/containerd v"+version))
}

func useSocket(s *snapshot.Snapshot, socket string) {
	edit(s, 1, facts.KindFile, facts.KubeadmConfigFile, replacing("/run/containerd/containerd.sock", socket))
}

func TestContainerdTooOld(t *testing.T) {
	s := recording(t, preparedNode)
	s.Hosts[0].Probes[snapshot.Key(facts.KindContainers, "")] = snapshot.Probe{Status: snapshot.Failed, Output: "rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService"}
	expect(t, s) // only crictl is out of step
	withContainerd(s, "1.4.9")
	expect(t, s, "runtime.version-unsupported@node1")
	edit(s, 1, facts.KindFile, facts.KubeadmConfigFile, replacing("v1.34.3", "v1.25.3"))
	expect(t, s)
}

func TestContainerdOnCgroupfs(t *testing.T) {
	s := recording(t, soundNode)
	withContainerd(s, "1.7.13")
	edit(s, 1, node.KindRuntimeState, node.Containerd, saying(""))
	edit(s, 1, node.KindRuntimeConfig, node.Containerd, replacing("runtimes.runc.options]", "runtimes.runc.option]"))
	expect(t, s, "~ runtime.cgroup-driver@node1")
	edit(s, 1, node.KindNode, "", adding("cgroup 2"))
	expect(t, s, "runtime.cgroup-driver@node1")
	withContainerd(s, "2.1.4") // which tells the kubelet its driver
	expect(t, s)
}

func TestDockerBehindCRIDockerd(t *testing.T) {
	s := recording(t, preparedNode)
	useSocket(s, "/var/run/cri-dockerd.sock")
	withUnit(s, "docker.service", "ActiveState=active")
	edit(s, 1, node.KindRuntimeConfig, node.Containerd, adding(`2 disabled_plugins = ["cri"]`))
	withUnit(s, "cri-docker.service", "ActiveState=failed")
	expect(t, s, "runtime.down@node1")

	withUnit(s, "cri-docker.service", "ActiveState=active\nExecStart={ path=/usr/bin/cri-dockerd ; argv[]=/usr/bin/cri-dockerd --pod-infra-container-image kubesphere/pause:3.9 }")
	edit(s, 1, node.KindImages, node.Docker, saying("registry.k8s.io/kube-apiserver:v1.34.3\nregistry.k8s.io/kube-controller-manager:v1.34.3\nregistry.k8s.io/kube-scheduler:v1.34.3\nregistry.k8s.io/etcd:3.5.33-0"))
	expect(t, s)
	edit(s, 1, node.KindPulls, facts.KubeletUnit, saying(journalLine(s.Taken,
		`"RunPodSandbox from runtime service failed" err="rpc error: code = Unknown desc = failed pulling image \"kubesphere/pause:3.9\": Error response from daemon: Get \"https://registry-1.docker.io/v2/\": dial tcp 198.51.100.7:443: i/o timeout"`)))
	if f := expect(t, s, "image.sandbox@node1").Findings[0]; !strings.Contains(f.Explanation.EN, "cannot reach registry-1.docker.io") {
		t.Errorf("the explanation is: %s", f.Explanation.EN)
	}
	edit(s, 1, node.KindImages, node.Docker, adding("kubesphere/pause:3.9"))
	expect(t, s)
}

func TestCRIOPullsNothing(t *testing.T) {
	s := recording(t, preparedNode)
	useSocket(s, "/var/run/crio/crio.sock")
	withUnit(s, "crio.service", "ActiveState=active")
	edit(s, 1, node.KindImages, node.CRIO, saying(""))
	edit(s, 1, node.KindPulls, facts.KubeletUnit, saying(journalLine(s.Taken,
		`err="rpc error: creating pod sandbox with name \"k8s_etcd\": initializing source docker://registry.k8s.io/pause:3.9: pinging container registry registry.k8s.io: Get \"https://registry.k8s.io/v2/\": dial tcp 198.51.100.7:443: i/o timeout"`)))
	if f := expect(t, s, "image.pull-failed@node1").Findings[0]; !strings.Contains(fmt.Sprint(f.Evidence), "lacks: registry.k8s.io/pause:3.9") {
		t.Errorf("the evidence is: %v", f.Evidence)
	}
}

func TestImageShimIsStopped(t *testing.T) {
	s := recording(t, soundNode)
	withUnit(s, facts.ImageShimUnit, "ActiveState=inactive")
	expect(t, s)
	edit(s, 1, facts.KindFile, facts.KubeletConfigFile, adding("imageServiceEndpoint: unix:///var/run/image-cri-shim.sock"))
	expect(t, s, "image.registry-down@node1")
}

func TestAResolverThatAnswersIsNotBlamed(t *testing.T) {
	s := recording(t, "pull-fails-resolver-is-dead")
	edit(s, 1, node.KindPulls, "containerd.service", saying(journalLine(s.Taken,
		`level=error msg="PullImage \"registry.example.com/kube-apiserver:v1.34.3\" failed" error="dial tcp: lookup registry.example.com on 127.0.0.53:53: no such host"`)))
	expect(t, s, "image.pull-failed@node1")
}

// A lab's node cannot be made an hour old.
func TestNoNetworkPluginIsNormalAtFirst(t *testing.T) {
	s := recording(t, "control-plane-did-not-come-up-network-plugin-is-gone")
	since := func(age time.Duration) {
		for key := range s.Hosts[0].Probes {
			if kind, subject, _ := strings.Cut(key, " "); kind == string(facts.KindPaths) {
				edit(s, 1, facts.KindPaths, subject, adding(fmt.Sprintf("regular file|1|600|root|root|%[1]d|%[2]s\ndirectory|1|700|root|root|%[1]d|%[3]s",
					s.Taken.Add(-age).Unix(), facts.KubeletKubeconfig, leftovers.CNIConfigDir)))
			}
		}
	}
	since(time.Minute)
	expect(t, s)
	since(time.Hour)
	expect(t, s, "net.cni-not-ready@node1")
}

// A pull that the installer has since got past, or skipped, stopped nothing.
func TestAPullThatTheInstallerGotPast(t *testing.T) {
	for age, want := range map[time.Duration][]string{time.Hour: {"image.pull-failed@node1"}, -time.Minute: nil} {
		s := recording(t, "installers-pull-stops-at-an-add-on")
		for _, subject := range []string{"install", "node"} {
			edit(s, 1, facts.KindPaths, subject, adding(fmt.Sprintf("regular file|1|644|root|root|%d|%s", s.Taken.Add(-age).Unix(), facts.KubeadmConfigFile)))
		}
		expect(t, s, want...)
	}
}

func TestTheClustersImagesAreToldFromAUsers(t *testing.T) {
	c := facts.Read(recording(t, preparedNode))
	for image, want := range map[string]bool{
		"calico/node:v3.27.4": true, "registry.example.com/mirror/coredns:1.9.3": true, "node:22": false, "library/haproxy:2.9": false, "shop/app:1": false,
	} {
		if containers.IsClusterImage(c, image) != want {
			t.Errorf("%s: want %t", image, want)
		}
	}
	if c.Endpoint.Balancer = "haproxy"; !containers.IsClusterImage(c, "library/haproxy:2.9") {
		t.Error("the balancer's image is taken for a user's")
	}
}

func TestDockerStopsAtAnImageThatItDoesNotName(t *testing.T) {
	s := recording(t, "installers-pull-with-docker-stops-at-the-first-image")
	edit(s, 1, node.KindPulls, "docker.service", saying(journalLine(s.Taken, `level=error msg="Handler for POST /v1.43/images/create returned error: unexpected EOF"`)))
	edit(s, 1, node.KindImages, node.Docker, saying("kubesphere/pause:3.6"))
	if f := expect(t, s, "image.pull-failed@node1").Findings[0]; !strings.HasSuffix(f.Explanation.EN, "cannot get.") {
		t.Errorf("the explanation is: %q", f.Explanation.EN)
	}
	edit(s, 1, node.KindImages, node.Docker, adding("coredns/coredns:1.8.6"))
	expect(t, s, "~ image.pull-failed@node1")
}

func TestAUsersOwnPullStoppedNoInstaller(t *testing.T) {
	const prepared, today, lastWeek = "# kubekey hosts BEGIN", time.Hour, 7 * 24 * time.Hour
	for _, c := range []struct {
		hostsFile string
		age       time.Duration
		want      []string
	}{{prepared, today, []string{"image.pull-failed@node1"}}, {prepared, lastWeek, nil}, {"", today, nil}} {
		s := recording(t, "installers-pull-of-the-user-s-own-image")
		edit(s, 1, facts.KindFile, facts.HostsFile, adding(c.hostsFile))
		edit(s, 1, node.KindChanged, node.Containerd, saying("1"))
		edit(s, 1, node.KindPulls, "containerd.service", saying(journalLine(s.Taken.Add(-c.age), `level=error msg="PullImage \"docker.io/shop/node:9\" failed" error="not found"`)))
		expect(t, s, c.want...)
	}
}

func TestOnlyTheSameTagStandsInForAnImage(t *testing.T) {
	for present, want := range map[string][]string{"docker.io/calico/cni:v3.27.4": nil, "docker.io/calico/cni:v3.26.1": {"image.pull-failed@node1"}} {
		s := recording(t, "installers-pull-stops-at-an-add-on")
		edit(s, 1, node.KindImages, node.Containerd, adding(present))
		expect(t, s, want...)
	}
}
