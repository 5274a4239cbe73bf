// Package component is one model of a program on a host, whether a unit, a container or a static pod: how it is run,
// its settings, its state, its log, and how to stop and start it. Nothing else asks how etcd is deployed.
package component

import (
	"cmp"
	"path"
)

// Component is one of the cluster's programs on a host.
type Component struct {
	Name    string // of its process
	Kind    Kind
	Unit    Unit
	Process *Process
	Logs    Logs
}

// Logs are a host's.
type Logs interface {
	Journal(unit string) Log
	PodLog(pod string, running bool) Log
}

// Runs reports whether it is up: as its unit, or started in another way.
func (c Component) Runs() bool {
	return c.Unit.Active == "active" || c.Process != nil && (!c.Unit.Exists() || c.Unit.Idle())
}

// Binary returns its program, by its path if its unit starts it directly.
func (c Component) Binary() string {
	if path.Base(c.Unit.Program) == c.Name {
		return c.Unit.Program
	}
	return c.Name
}

// Log returns its log, wherever that is kept.
func (c Component) Log() Log {
	if c.Kind.NeedsKubelet {
		return c.Logs.PodLog(c.Name, c.Process != nil)
	}
	return c.Logs.Journal(cmp.Or(c.Unit.Name, c.Name+".service"))
}

// LastWords returns the log of the run that failed, for a service that does not run.
func (c Component) LastWords() Lines {
	if log := c.Log(); !c.Runs() && log.Failed() {
		return log.Ended
	}
	return nil
}
