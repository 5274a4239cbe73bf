package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/probes/snapshot"
)

// The snapshots here are constructed from the source of CRI-O, which the lab does not have.

func onCRIO(t *testing.T, name string) *snapshot.Snapshot {
	s := recording(t, name)
	images := facts.Read(s).Hosts[0].Output(node.KindImages, node.Containerd)
	edit(s, 1, facts.KindFile, facts.KubeletConfigFile, replacing("/run/containerd/containerd.sock", "/run/crio/crio.sock"))
	edit(s, 1, facts.KindFile, "/var/lib/kubelet/kubeadm-flags.env", replacing("/run/containerd/containerd.sock", "/run/crio/crio.sock"))
	useSocket(s, "/run/crio/crio.sock")
	withUnit(s, "crio.service", "ActiveState=active")
	edit(s, 1, node.KindImages, node.CRIO, saying(images))
	edit(s, 1, node.KindRuntimeConfig, node.CRIO, saying(""))
	if r := node.Of(facts.Read(s).Hosts[0]).Runtime(); r.Name != node.CRIO {
		t.Fatalf("the runtime is %s", r.Name)
	}
	return s
}

func TestCRIOsCgroupDriver(t *testing.T) {
	const (
		cgroupfs, found = "==> /etc/crio/crio.conf\n1 [crio.runtime]\n2 cgroup_manager = \"cgroupfs\"", "runtime.cgroup-driver@node1"
		gotPath         = "cri-o configured with systemd cgroup manager, but did not receive slice as parent: /kubepods/burstable"
		gotSlice        = "cri-o configured with cgroupfs cgroup manager, but received systemd slice as parent: kubepods.slice"
	)
	for name, c := range map[string]struct {
		config, flag, kubelet, version, logged string
		want                                   []string
	}{
		"default, and cgroupfs":   {kubelet: "cgroupfs", version: "1.34.3", logged: gotPath, want: []string{found}},
		"cgroupfs, and systemd":   {config: cgroupfs, kubelet: "systemd", version: "1.34.3", logged: gotSlice, want: []string{found}},
		"the same, with no log":   {config: cgroupfs, kubelet: "systemd", version: "1.28.8", want: []string{found}},
		"default, and systemd":    {kubelet: "systemd", version: "1.28.8"},
		"cgroupfs by a flag, too": {flag: "--cgroup-manager=cgroupfs", kubelet: "cgroupfs", version: "1.28.8"},
	} {
		t.Run(name, func(t *testing.T) {
			s := onCRIO(t, soundNode)
			edit(s, 1, facts.KindProcesses, "", adding("pid 77\nstat 77 (crio) S"+strings.Repeat(" 0", 20)+"\narg /usr/bin/crio\narg "+c.flag))
			edit(s, 1, node.KindRuntimeConfig, node.CRIO, saying(c.config))
			edit(s, 1, facts.KindFile, facts.KubeletConfigFile, replacing("cgroupDriver: systemd", "cgroupDriver: "+c.kubelet))
			edit(s, 1, node.KindVersion, node.Of(facts.Read(s).Hosts[0]).Kubelet.Unit.Program, saying("Kubernetes v"+c.version))
			edit(s, 1, facts.KindJournal, facts.KubeletUnit, adding(journalLine(s.Taken, c.logged)))
			if said := fmt.Sprint(expect(t, s, c.want...).Findings); strings.Contains(said, "SystemdCgroup") {
				t.Errorf("containerd's setting is named: %s", said)
			}
		})
	}
}

func TestCRIOLogsOnlyThatAPullBegan(t *testing.T) {
	const image, found = "registry.k8s.io/kube-apiserver:v1.34.3", "image.pull-failed@node1"
	said := func(message, id string) string {
		return `time="2026-01-01T00:00:00Z" level=info msg="` + message + `" id=` + id + " name=/runtime.v1.ImageService/PullImage"
	}
	first, second, done := said("Pulling image: "+image, "1a"), said("Pulling image: "+image, "2b"), said("Pulled image: registry.k8s.io/kube-apiserver@sha256:12ab", "1a")
	for name, c := range map[string]struct {
		lines   []string
		age     time.Duration
		present string
		want    []string
	}{
		"long ago":               {lines: []string{first}, age: time.Hour, want: []string{found}},
		"begun again":            {lines: []string{first, second}, age: time.Minute, want: []string{found}},
		"still at work":          {lines: []string{first}, age: time.Minute},
		"pulled, then removed":   {lines: []string{first, done}, age: time.Hour},
		"imported in the end":    {lines: []string{first}, age: time.Hour, present: image},
		"a user's, and no fault": {lines: []string{said("Pulling image: shop.example/app:1", "1a")}, age: time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			s := onCRIO(t, preparedNode)
			edit(s, 1, node.KindImages, node.CRIO, saying(c.present))
			for _, line := range c.lines {
				edit(s, 1, node.KindPulls, "crio.service", adding(journalLine(s.Taken.Add(-c.age), line)))
			}
			for _, f := range expect(t, s, c.want...).Findings {
				if f.Confidence != Likely || !strings.Contains(f.Explanation.EN, "crictl pull "+image) {
					t.Errorf("it is %s: %s", f.Confidence, f.Explanation.EN)
				}
			}
		})
	}
}
