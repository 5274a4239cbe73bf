package component

import "doctor/inventory"

// Kind is a way of running a program, told by what follows from it. The zero Kind is for one that is not set up.
type Kind struct {
	// Deployment is how inventories and records name it.
	Deployment inventory.Deployment
	// HasUnit is set if systemd starts it, from settings that the installer writes for all hosts at once.
	HasUnit bool
	// NeedsKubelet is set if the kubelet starts it from a manifest. Whatever stops pods stops it, and kubeadm adds it host by host.
	NeedsKubelet bool
	// NeedsDocker is set if it stops with Docker, and outlives its unit.
	NeedsDocker bool
	// OnHost is set if its program, its tools and its user are the host's, and not an image's.
	OnHost bool
	// Foreign is set if somebody else runs it, on other machines.
	Foreign bool
}

// The kinds.
var (
	Service       = Kind{Deployment: inventory.EtcdSystemd, HasUnit: true, OnHost: true}
	DockerService = Kind{Deployment: inventory.EtcdDocker, HasUnit: true, NeedsDocker: true}
	StaticPod     = Kind{Deployment: inventory.EtcdStaticPod, NeedsKubelet: true}
	External      = Kind{Deployment: inventory.EtcdExternal, Foreign: true}
)

// KindOf returns the kind with that name.
func KindOf(name inventory.Deployment) Kind {
	for _, kind := range []Kind{Service, DockerService, StaticPod, External} {
		if kind.Deployment == name {
			return kind
		}
	}
	return Kind{}
}
