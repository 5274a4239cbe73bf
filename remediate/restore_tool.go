package remediate

import (
	"path"
	"strings"

	"doctor/internal/facts"
	"doctor/inventory"
)

// restoreTool returns the command that restores the file into the directory on the member's host, or nil.
// A static pod's host has no tool of its own, so the one in the pod's image is used.
func restoreTool(m *facts.Member, file, into string) []string {
	for _, tool := range []string{"etcdutl", "etcdctl"} {
		if m.Host.Exists(m.ToolPath(tool)) {
			return []string{m.ToolPath(tool)}
		}
	}
	// Docker runs a containerd too, but keeps its images to itself.
	pod, runtime := m.Host.Pod(facts.EtcdManifest), m.Host.Node().Runtime()
	if m.Deployment != inventory.EtcdStaticPod || pod == nil || runtime == nil || runtime.Name != facts.Containerd || !runtime.Runs() || strings.Contains(file+into, ",") {
		return nil
	}
	tool := "etcdctl" // which lost the command in 3.6, when etcdutl had long been in the images
	if facts.ParseVersion(pod.Image[strings.LastIndex(pod.Image, ":")+1:]).AtLeast(3, 6, 0) {
		tool = "etcdutl"
	}
	bind := func(name, mode string) string {
		return "--mount=type=bind,src=" + name + ",dst=" + name + ",options=rbind:" + mode
	}
	return []string{
		"ctr", "-n", "k8s.io", "run", "--rm", "--net-host", "--env=ETCDCTL_API=3", bind(path.Dir(into), "rw"), bind(file, "ro"),
		pod.Image, "doctor-restore", "/usr/local/bin/" + tool,
	}
}
