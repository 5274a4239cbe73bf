package lab

import (
	"slices"
	"sync"
	"sync/atomic"
)

// parallelHosts bounds the work done at once, so that in a large lab no host starves past a deadline.
const parallelHosts = 16

// Group is some hosts. Its methods act on them in parallel.
type Group []*Host

// Each calls do for every host, and ends the test if any call did.
func (g Group) Each(do func(*Host)) {
	if len(g) == 0 {
		return
	}
	t := g[0].lab.t
	t.Helper()
	var running sync.WaitGroup
	var returned atomic.Int32
	turns := make(chan struct{}, parallelHosts)
	for _, h := range g {
		turns <- struct{}{}
		running.Go(func() {
			defer func() { <-turns }()
			do(h)
			returned.Add(1)
		})
	}
	running.Wait()
	if int(returned.Load()) < len(g) {
		t.Fatalf("failed on %d of %d hosts", len(g)-int(returned.Load()), len(g))
	}
}

// Sh runs a script that must succeed, and returns the outputs in the group's order.
func (g Group) Sh(script string) []string {
	outputs := make([]string, len(g))
	g.Each(func(h *Host) { outputs[slices.Index(g, h)] = h.Sh(script) })
	return outputs
}

// WaitFor runs a script on every host until it succeeds there.
func (g Group) WaitFor(what, script string) { g.Each(func(h *Host) { h.WaitFor(what, script) }) }

// WaitLog waits until a unit's journal holds the text on every host.
func (g Group) WaitLog(unit, substring string) { g.Each(func(h *Host) { h.WaitLog(unit, substring) }) }

// Names returns the hosts' names.
func (g Group) Names() []string { return g.words(func(h *Host) string { return h.Name }) }

// Addresses returns the hosts' addresses.
func (g Group) Addresses() []string { return g.words(func(h *Host) string { return h.Address }) }

func (g Group) words(of func(*Host) string) []string {
	words := make([]string, len(g))
	for i, h := range g {
		words[i] = of(h)
	}
	return words
}

// or returns fallback for a group that was left out. An empty group stays empty.
func (g Group) or(fallback Group) Group {
	if g == nil {
		return fallback
	}
	return g
}
