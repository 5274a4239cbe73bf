package workflow

import (
	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/probes/snapshot"
)

// PeerLinks returns each etcd member's dial to the others' peer ports, whether or not a finding rests on it.
func (d Diagnosis) PeerLinks() []diagnose.Link {
	var links []diagnose.Link
	members := facts.Read(d.Snapshot).InstalledMembers()
	for _, from := range members {
		for _, to := range members {
			url := to.PeerURL()
			if dial := from.Host.Dial(url.Address()); from != to && dial.Result != "" {
				links = append(links, diagnose.Link{
					From: from.Host.Name, To: to.Host.Name, Port: url.Port,
					OK: dial.Result == snapshot.Open && dial.Handshake != snapshot.Hung, Result: traffic.DialWords(dial),
				})
			}
		}
	}
	return links
}
