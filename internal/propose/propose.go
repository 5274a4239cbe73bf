// Package propose holds the repairs that a rule can ask for. Rules only propose:
// package remediate decides whether a repair is safe, and how it is done.
package propose

// Intent is one repair. Hosts go by their inventory names.
type Intent interface{ intent() }

// proposal makes a type an Intent.
type proposal struct{}

func (proposal) intent() {}

// Repairs is what a finding tells the planner. It is a field of a public type, so it has
// no method and no exported field: those would be promised to other programs.
type Repairs struct {
	intents     []Intent
	hindersEtcd bool
}

// NewRepairs wraps what Intents and HindersEtcd return.
func NewRepairs(intents []Intent, hindersEtcd bool) Repairs { return Repairs{intents, hindersEtcd} }

// Intents returns the repairs that would fix the fault.
func Intents(r Repairs) []Intent { return r.intents }

// HindersEtcd reports whether the fault, unfixed, keeps a member from running or from reaching the others.
func HindersEtcd(r Repairs) bool { return r.hindersEtcd }
