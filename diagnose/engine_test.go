package diagnose

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"doctor/internal/facts"
)

func TestTheOrderOfTheRulesChangesNoReport(t *testing.T) {
	reversed, shuffled := slices.Clone(catalogue), slices.Clone(catalogue)
	slices.Reverse(reversed)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(shuffled), reflect.Swapper(shuffled))
	for name := range recordings(t) {
		c := facts.Read(recording(t, name))
		want := diagnose(c, catalogue)
		for _, order := range [][]*rule{reversed, shuffled} {
			if got := diagnose(c, order); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v\nwant %+v", name, got.Findings, want.Findings)
			}
		}
	}
}

func TestPrerequisitesFormNoCircle(t *testing.T) {
	var follow func(path []*rule)
	checked := map[*rule]bool{}
	follow = func(path []*rule) {
		last := path[len(path)-1]
		for _, next := range last.prerequisites() {
			if slices.Contains(path, next) {
				t.Fatalf("%s and %s wait for each other", last.cause, next.cause)
			}
			if !checked[next] {
				follow(append(path, next))
			}
		}
		checked[last] = true
	}
	for _, c := range catalogue {
		follow([]*rule{c})
	}
}
