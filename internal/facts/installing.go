package facts

import (
	"strconv"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindInstallers is the probe of installers that are running, on a host or on the bastion.
const KindInstallers snapshot.Kind = "installers"

// Installing is a running installer.
type Installing struct {
	Host    string // empty for the bastion
	Command string // the program and its subcommand, such as "kubeadm init"
	PID     int
}

// InstallersAtWork returns those that were seen. A diagnosis asks only the bastion, and hosts on which something may be failing.
func (c *Cluster) InstallersAtWork() []Installing {
	var found []Installing
	read := func(host, output string) {
		for line := range text.Lines(output) {
			number, command, _ := strings.Cut(line, " ")
			if pid, err := strconv.Atoi(number); err == nil {
				found = append(found, Installing{Host: host, Command: command, PID: pid})
			}
		}
	}
	read("", c.Bastion.Probes[snapshot.Key(KindInstallers, "")].Output)
	for _, h := range c.Hosts {
		read(h.Name, h.Probe(KindInstallers, "").Output) // what a probe printed before it stalled counts too
	}
	return found
}
