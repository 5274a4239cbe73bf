package remediate

import (
	"encoding/json"
	"fmt"
	"time"

	"doctor/internal/text"
)

// action is a typed change to one host. A record stores its name and its fields,
// never a command, so that nothing read back from a host is run as it stands.
// That makes the name and the JSON form of every action part of the record format.
type action interface {
	// spec must put every field that is text through sh or shell.Quote.
	spec(host string) spec
}

// spec is how an action is carried out.
type spec struct {
	// command runs under set -e. It must be safe to run again after it was cut short, or after it finished.
	command string
	risk    Risk
	input   *Check
	guards  []Check
	// copies are what the command needs room for.
	copies []copying
	// awaits is how long the step's premises may take to come true.
	awaits time.Duration
	// verify is polled until it passes or patience runs out.
	verify []Check
	// settled, if it passes, shows that there is nothing left to do; the guards are then not asked.
	settled []Check
	// retry repeats a command that fails, for as long as verify would be polled.
	retry    bool
	patience time.Duration // defaultPatience if zero

	// undo must cope with the command having run in full, in part, or not at all.
	undo []action
	// final is set when the step cannot be taken back, and neither can the rest of its repair once it has begun.
	final bool
	// onBehalf is set when the host only lends its etcdctl or keeps a backup, so that --limit does not apply.
	onBehalf bool
}

var decoders = map[string]func(json.RawMessage) (action, error){}

var actionNames = map[string]string{} // by Go type

// named registers an action under the name that plans and records show.
func named[T action](name string) string {
	var zero T
	actionNames[fmt.Sprintf("%T", zero)] = name
	decoders[name] = func(fields json.RawMessage) (action, error) {
		var decoded T
		err := json.Unmarshal(fields, &decoded)
		return decoded, err
	}
	return name
}

func nameOf(a action) string { return actionNames[fmt.Sprintf("%T", a)] }

func checks(host, command string, that text.Text) []Check {
	return []Check{{Host: host, Command: command, That: that}}
}

// newStep renders an entry of a plan.
func newStep(e entry, a action) Step {
	s := a.spec(e.Host)
	step := Step{
		Host: e.Host, Action: nameOf(a), Cause: e.Cause, Command: s.command, Reason: e.Reason, Risk: s.risk,
		Input: s.input, Guards: append(roomFor(e.Host, s.copies), s.guards...), Verify: s.verify, Reversible: !s.final,
		entry: e, action: a, spec: s, premises: premisesOf(a), marks: [2]mark{{started, e.Index}, {done, e.Index}},
	}
	for _, premise := range step.premises {
		step.Premises = append(step.Premises, premise.that())
	}
	for _, undo := range s.undo {
		step.Undo = append(step.Undo, undo.spec(e.Host).command)
	}
	return step
}
