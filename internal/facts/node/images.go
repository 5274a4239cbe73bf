package node

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// Image is an image that a host needs, and what says so.
type Image struct{ Name, Source string }

// FullImageName spells an image's name as a runtime stores it.
func FullImageName(name string) string {
	first, _, nested := strings.Cut(name, "/")
	if !nested || !strings.ContainsAny(first, ".:") && first != "localhost" {
		name = "docker.io/" + name
	}
	if rest, hub := strings.CutPrefix(name, "docker.io/"); hub && !strings.Contains(rest, "/") {
		name = "docker.io/library/" + rest
	}
	if !strings.ContainsAny(path.Base(name), ":@") {
		name += ":latest"
	}
	return name
}

// RegistryOf returns the registry that an image's name points to.
func RegistryOf(image string) string {
	registry, _, _ := strings.Cut(FullImageName(image), "/")
	return registry
}

// ComponentOf returns an image's name without its repository and tag.
func ComponentOf(image string) string {
	name := path.Base(image)
	return name[:strings.IndexAny(name+":", ":@")]
}

// Images returns the names of the images that the runtime has for Kubernetes.
func (r *Runtime) Images() []string {
	return slices.DeleteFunc(slices.Collect(text.Lines(r.Node.Host.Output(KindImages, r.Name))), func(name string) bool {
		return strings.HasPrefix(name, "sha256:") || strings.Contains(name, " ")
	})
}

// Lacks reports whether the image is known to be absent.
func (r *Runtime) Lacks(image string) bool {
	if image == "" || r.Listing().Status != snapshot.OK {
		return false
	}
	return !slices.ContainsFunc(r.Images(), func(present string) bool {
		switch {
		case strings.Contains(image, "@"): // not every tool lists digests
			return ComponentOf(present) == ComponentOf(image)
		case r.Node.Host.Profile.RedirectsImages && ComponentOf(image) != "pause":
			return path.Base(present) == path.Base(image)
		}
		return FullImageName(present) == FullImageName(image)
	})
}

var controlPlaneImages = []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler"}

// StaticPodImages returns the images that the host's manifests name; without those, kubeadm's
// configuration; and without that, the ones that the installer has tried to pull for them.
func (r *Runtime) StaticPodImages() []Image {
	n := r.Node
	if len(n.podImages) > 0 || n.Host.KubeletConfigured() || !n.Host.Has(inventory.RoleControlPlane) {
		return n.podImages
	}
	var images []Image
	if config := n.kubeadm; config.ImageRepository != "" && config.KubernetesVersion != "" {
		for _, component := range controlPlaneImages {
			images = append(images, Image{config.ImageRepository + "/" + component + ":v" + strings.TrimPrefix(config.KubernetesVersion, "v"), facts.KubeadmConfigFile})
		}
		if etcd := config.Etcd.Local; etcd.ImageTag != "" {
			images = append(images, Image{cmp.Or(etcd.ImageRepository, config.ImageRepository) + "/etcd:" + etcd.ImageTag, facts.KubeadmConfigFile})
		}
		return images
	}
	for _, failure := range r.PullFailures() {
		component := ComponentOf(failure.Image)
		// One that has since come from another registry is needed no more.
		replaced := slices.ContainsFunc(r.Images(), func(present string) bool { return ComponentOf(present) == component })
		if image := (Image{failure.Image, failure.Source}); (component == "etcd" || slices.Contains(controlPlaneImages, component)) && !replaced &&
			!slices.ContainsFunc(images, func(other Image) bool { return other.Name == image.Name }) {
			images = append(images, image)
		}
	}
	return images
}
