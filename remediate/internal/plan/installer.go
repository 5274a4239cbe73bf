package plan

import (
	"cmp"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// installerID is the ID of the refusal that InstallerAtWork words.
const installerID = "installer-at-work"

// InstallerAtWork says which installers are running, if any. Whatever --limit says, one on any host may reach the others.
func InstallerAtWork(c *facts.Cluster) text.Text {
	var told []text.Text
	// Ansible forks a process for each host.
	for _, found := range slices.CompactFunc(c.InstallersAtWork(), func(a, b facts.Installing) bool { return a.Host == b.Host && a.Command == b.Command }) {
		told = append(told, msgInstallerRuns.With(found.Command, found.PID, cmp.Or(found.Host, action.Bastion)))
	}
	if len(told) == 0 {
		return text.Text{}
	}
	return text.Sentences(append(told, msgWaitForInstaller)...)
}
