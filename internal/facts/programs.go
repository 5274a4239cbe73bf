package facts

import (
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindPrograms is the probe of where the SoughtPrograms are.
const KindPrograms snapshot.Kind = "programs"

// SoughtPrograms are looked for on every host: what installers and kubeadm need, runtimes, and package managers.
var SoughtPrograms = []string{
	"conntrack", "socat", "sudo", "tar", "ip", "iptables", "mount", "nsenter", "losetup",
	"containerd", "docker", "dockerd", "restorecon", "apt-get", "dnf", "yum", "zypper",
}

// Lookup is where one of the SoughtPrograms is.
type Lookup struct {
	Found Answer
	Path  string
	// Hidden is set when sudo's PATH does not lead to it.
	Hidden bool
}

// Lookup finds one of the SoughtPrograms.
func (h *Host) Lookup(program string) Lookup {
	var found Lookup
	for line := range text.Lines(h.Output(KindPrograms, "")) {
		switch name, place, _ := strings.Cut(line, " "); {
		case name != program:
		case place == "hidden":
			found.Hidden = true
		default:
			found.Found, found.Path = AnswerOf(place != ""), place
		}
	}
	return found
}
