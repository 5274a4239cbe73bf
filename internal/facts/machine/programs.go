package machine

import (
	"strings"

	"doctor/internal/facts"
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
	Found facts.Answer
	Path  string
	// Hidden is set when sudo's PATH does not lead to it.
	Hidden bool
}

// Find finds one of the SoughtPrograms.
func Find(h *facts.Host, program string) Lookup {
	var found Lookup
	for line := range text.Lines(h.Output(KindPrograms, "")) {
		switch name, place, _ := strings.Cut(line, " "); {
		case name != program:
		case place == "hidden":
			found.Hidden = true
		default:
			found.Found, found.Path = facts.AnswerOf(place != ""), place
		}
	}
	return found
}
