package main

import (
	"slices"

	"github.com/spf13/cobra"

	"doctor/cmd/doctor/internal/workflow"
	"doctor/internal/facts/leftovers"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// loadSnapshot diagnoses the file that --from names.
func (a *app) loadSnapshot(cmd *cobra.Command, path string) (workflow.Diagnosis, error) {
	diagnosis, err := workflow.Replay(a.expand(path))
	if err != nil {
		err = a.mixedUp(cmd, path, snapshotFile, err)
	}
	return diagnosis, err
}

// checkSave tells, before any login, whether save would refuse the path that --save names.
func (a *app) checkSave(path string) error {
	if path == "" {
		return nil
	}
	return workflow.CheckSave(a.expand(path))
}

func (a *app) save(path string, diagnosis workflow.Diagnosis) error {
	if path == "" {
		return nil
	}
	err := workflow.Save(a.expand(path), diagnosis.Snapshot)
	if err == nil {
		a.note(text.Of("Saved the snapshot to %s", "快照已保存到 %s", path))
	}
	return err
}

// lacksRepairProbes reports whether a diagnosis saved the snapshot, rather than fix or cleanup.
func lacksRepairProbes(s *snapshot.Snapshot) bool {
	return !slices.ContainsFunc(s.Hosts, func(h snapshot.Host) bool {
		_, asked := h.Probes[snapshot.Key(leftovers.KindLeftovers, "")]
		return asked
	})
}
