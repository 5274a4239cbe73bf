package leftovers

import (
	"strconv"
	"strings"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/machine"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// Probes of the installer's own files on the bastion.
const (
	KindSavedRun  snapshot.Kind = "saved_run"
	KindDownloads snapshot.Kind = "downloads"
)

// SavedRun is what sealos has saved about a cluster of this name. Its File is empty if there is none.
type SavedRun struct {
	File, Phase string
	Addresses   []string
}

// LastRun reads the bastion's answer.
func LastRun(c *facts.Cluster) SavedRun {
	var run SavedRun
	for line := range text.Lines(c.Bastion.Probes[snapshot.Key(KindSavedRun, "")].Output) {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "file":
			run.File = value
		case "phase":
			run.Phase = value
		case "host":
			run.Addresses = append(run.Addresses, value)
		}
	}
	return run
}

// Downloads returns the flawed files in KubeKey's folder, and the complaint about a download with which its log ends, if any.
func Downloads(c *facts.Cluster) (flawed []machine.Binary, complaint component.Setting) {
	for line := range text.Lines(c.Bastion.Probes[snapshot.Key(KindDownloads, "")].Output) {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "log":
			complaint.Source = value
		case "said":
			complaint.Text = value
		default:
			number, name, _ := strings.Cut(value, " ")
			size, _ := strconv.ParseInt(number, 10, 64)
			flawed = append(flawed, machine.Binary{Path: name, Size: size, Flaw: machine.Flaw(key)})
		}
	}
	return flawed, complaint
}

// BastionState returns the installer's saved state on the bastion, and what earlier cleanups have put beside it.
func BastionState(c *facts.Cluster) (state, kept []string, inventoryFile string) {
	for line := range text.Lines(c.Bastion.Probes[snapshot.Key(KindLeftovers, "")].Output) {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "state":
			state = append(state, value)
		case "kept":
			kept = append(kept, value)
		case "inventory":
			inventoryFile = value
		}
	}
	return state, kept, inventoryFile
}
