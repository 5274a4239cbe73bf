package component

import (
	"path"
	"strings"

	"gopkg.in/yaml.v3"
)

// Pod is the first container of a static pod's manifest.
type Pod struct {
	File      string
	Image     string
	Flags     Settings
	Variables Settings
	Volumes   Volumes
	// Problem is set when the manifest is not valid YAML.
	Problem error
}

// Volumes maps directories in a container to the host's.
type Volumes map[string]string

// OnHost returns where a path in the container lies on the host, and whether a volume covers it.
func (v Volumes) OnHost(name string) (string, bool) {
	best := ""
	for inside := range v {
		if strings.HasPrefix(name+"/", strings.TrimSuffix(inside, "/")+"/") && len(inside) > len(best) {
			best = inside
		}
	}
	if best == "" {
		return name, false
	}
	return path.Join(v[best], strings.TrimPrefix(name, best)), true
}

type podManifest struct {
	Spec struct {
		Containers []struct {
			Image         string
			Command, Args []string
			Env           []struct{ Name, Value string }
			VolumeMounts  []struct {
				Name      string
				MountPath string `yaml:"mountPath"`
			} `yaml:"volumeMounts"`
		}
		Volumes []struct {
			Name     string
			HostPath struct{ Path string } `yaml:"hostPath"`
		}
	}
}

// ParsePod returns nil for no content.
func ParsePod(file, content string) *Pod {
	if content == "" {
		return nil
	}
	pod := &Pod{File: file, Flags: Settings{}, Variables: Settings{}, Volumes: Volumes{}}
	var manifest podManifest
	if pod.Problem = yaml.Unmarshal([]byte(content), &manifest); len(manifest.Spec.Containers) == 0 {
		return pod
	}
	container := manifest.Spec.Containers[0]
	pod.Image, pod.Flags = container.Image, ParseFlags(file, append(container.Command, container.Args...))
	for _, variable := range container.Env {
		pod.Variables.AddVariable(file, variable.Name+"="+variable.Value)
	}
	for _, mount := range container.VolumeMounts {
		for _, volume := range manifest.Spec.Volumes {
			if volume.Name == mount.Name && volume.HostPath.Path != "" {
				pod.Volumes[path.Clean(mount.MountPath)] = volume.HostPath.Path
			}
		}
	}
	return pod
}
