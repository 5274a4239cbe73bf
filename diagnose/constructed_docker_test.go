package diagnose

import (
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
)

// The snapshots here are constructed from the source of Docker 25 and 29, which the lab does not have.

func TestDockerOmitsTheSizeThatAnOldClientReads(t *testing.T) {
	const said = `ImageInspectError: Failed to inspect image "k8s.gcr.io/kube-proxy:v1.17.12": `
	for _, c := range []struct {
		reason string
		age    time.Duration
		want   []string
	}{
		{`Id or size of image "k8s.gcr.io/kube-proxy:v1.17.12" is not set`, 0, []string{"runtime.version-unsupported@node1"}},
		{`Id or size of image "k8s.gcr.io/kube-proxy:v1.17.12" is not set`, time.Hour, nil},
		{"context canceled", 0, nil},
	} {
		s := recording(t, soundNode)
		edit(s, 1, facts.KindFile, facts.KubeletConfigFile, replacing("/run/containerd/containerd.sock", "/run/cri-dockerd.sock"))
		edit(s, 1, facts.KindFile, "/var/lib/kubelet/kubeadm-flags.env", replacing("/run/containerd/containerd.sock", "/run/cri-dockerd.sock"))
		useSocket(s, "/run/cri-dockerd.sock")
		withUnit(s, "docker.service", "ActiveState=active")
		withUnit(s, "cri-docker.service", "ActiveState=active")
		edit(s, 1, facts.KindJournal, facts.KubeletUnit, adding(journalLine(s.Taken.Add(-c.age), said+c.reason)))
		expect(t, s, c.want...)
	}
}

func TestDocker29KeepsImagesInContainerdsDirectory(t *testing.T) {
	s := recording(t, soundNode)
	s.Cluster.Kubernetes.Runtime = node.Docker
	withUnit(s, "docker.service", "ActiveState=active")
	expect(t, s)
	edit(s, 1, facts.KindDisk, "/var/lib/containerd", saying("4096 66053021 0 16777216 16108247"))
	expect(t, s, "~ host.disk-full@node1")
}
