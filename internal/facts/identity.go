package facts

import (
	"strings"
	"time"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindIdentity is the probe of who a host is.
const KindIdentity snapshot.Kind = "identity"

// Identity is what a host calls itself.
type Identity struct {
	Hostname, Kernel, MachineID, Machine string
	Uptime                               time.Duration
}

func parseIdentity(output string) Identity {
	var id Identity
	for line := range text.Lines(output) {
		switch key, value, _ := strings.Cut(line, "="); key {
		case "hostname":
			id.Hostname = value
		case "osrelease":
			id.Kernel = value
		case "machine-id":
			id.MachineID = value
		case "machine":
			id.Machine = value
		case "uptime":
			whole, _, _ := strings.Cut(value, " ")
			id.Uptime, _ = time.ParseDuration(whole + "s")
		}
	}
	return id
}
