package action

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/shell"
)

// restoreContainer is the name of the container that lends its tool.
const restoreContainer = "doctor-restore"

// RestoreTool returns the command that restores the file into the directory on the member's host, or nil.
// A static pod's host has no tool of its own, so the one in the pod's image is used.
func RestoreTool(m *facts.Member, file, into string) []string {
	for _, tool := range []string{"etcdutl", "etcdctl"} {
		if m.Host.Exists(m.ToolPath(tool)) {
			return []string{m.ToolPath(tool)}
		}
	}
	// Both runtimes read a mount as a line of CSV.
	pod, runtime := cmp.Or(m.Host.Pod(facts.EtcdManifest), m.Host.Pod(facts.ParkedManifest)), node.Of(m.Host).Runtime()
	if !m.Kind.NeedsKubelet || pod == nil || runtime == nil || !runtime.Runs() || strings.ContainsAny(file+into, `,"`) {
		return nil
	}
	image := storedImage(runtime, pod.Image)
	if image == "" {
		return nil
	}
	tool := "/usr/local/bin/etcdctl" // which lost the command in 3.6, when etcdutl had long been in the images
	if tagged, _, _ := strings.Cut(pod.Image, "@"); facts.ParseVersion(tagged[strings.LastIndex(tagged, ":")+1:]).AtLeast(3, 6, 0) {
		tool = "/usr/local/bin/etcdutl"
	}
	bind := func(name, options string) string { return "--mount=type=bind,src=" + name + ",dst=" + name + options }
	switch runtime.Name {
	case node.Containerd:
		return []string{
			"ctr", "-a", runtime.Socket, "-n", "k8s.io", "run", "--rm", "--net-host", "--env=ETCDCTL_API=3",
			bind(path.Dir(into), ",options=rbind:rw"), bind(file, ",options=rbind:ro"), image, restoreContainer, tool,
		}
	case node.Docker:
		// Docker 1.13 has no --mount, so that is only for a path that --volume cannot hold.
		volume := func(name, short, long string) string {
			if strings.Contains(name, ":") {
				return bind(name, long)
			}
			return "--volume=" + name + ":" + name + short
		}
		// --pull=never would fail before Docker 20.10. An image that is listed is not pulled.
		return []string{
			"docker", "-H", "unix://" + runtime.Socket, "run", "--rm", "--name=" + restoreContainer, "--network=none", "--env=ETCDCTL_API=3",
			"--user=0", "--security-opt=label=disable", volume(path.Dir(into), "", ""), volume(file, ":ro", ",readonly"), "--entrypoint=" + tool, image,
		}
	}
	return nil
}

// storedImage returns the runtime's own name for a manifest's image, or "" if it lists none: ctr looks a name up literally.
func storedImage(runtime *node.Runtime, image string) string {
	tagged, digest, pinned := strings.Cut(image, "@")
	stored := runtime.Images()
	for _, same := range []func(string) bool{
		func(name string) bool { return pinned && strings.HasSuffix(name, "@"+digest) },
		func(name string) bool { return node.FullImageName(name) == node.FullImageName(tagged) },
		// sealos's shim redirects to its own registry.
		func(name string) bool { return path.Base(name) == path.Base(tagged) },
	} {
		if i := slices.IndexFunc(stored, same); i >= 0 {
			return stored[i]
		}
	}
	return ""
}

// dropRestoreContainer returns the command that removes what an interrupted run of the tool has left, if it runs in a container.
// That container would hold the name, and may still be writing.
func dropRestoreContainer(tool []string) string {
	run := slices.Index(tool, "run")
	if run < 0 {
		return ""
	}
	quietly := func(words ...string) string {
		return shell.Join(slices.Concat(tool[:run], words, []string{restoreContainer})...) + " >/dev/null 2>&1 || true"
	}
	if tool[0] == "docker" {
		return quietly("rm", "-f")
	}
	return shell.Script(quietly("tasks", "rm", "-f"), quietly("containers", "rm"), quietly("snapshots", "rm"))
}
