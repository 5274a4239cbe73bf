// Package remediate turns findings into a plan, and applies, resumes and undoes
// plans. Making a plan is pure. Applying one is the only way in which doctor
// changes a host, and it never deletes data: it moves it aside.
package remediate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/text"
)

// Kind says what a plan is for.
type Kind string

// The kinds of plan.
const (
	KindFix     Kind = "fix"
	KindCleanup Kind = "cleanup"
	KindUndo    Kind = "undo"
)

// Bastion is the host of a step that acts on the machine that runs doctor.
const Bastion = "(bastion)"

// Plan is what would be done, in order, and what would not.
type Plan struct {
	Kind    Kind
	Cluster string
	// Digest changes with any host, guard or command of the steps, and with the data that they give up.
	Digest  string
	Steps   []Step
	Refused []Refusal
	// Resumed is set when the steps are the rest of a plan that did not finish.
	Resumed bool
	// DestroyToken is set when Choices.DestroyToken must repeat it before more can be done.
	DestroyToken string
	// Notes are for before the plan is applied; Afterwards, for once it has been.
	Notes, Afterwards []text.Text

	cluster *facts.Cluster
	record  *record
	// chosen is set if the user has, in this run, chosen to give up data as it was in record.Seen.
	chosen bool
	// choices are this run's, never those of the run that made the record.
	choices Choices
}

// Risk says what is at stake in a step.
type Risk string

// The risks.
const (
	Low    Risk = "low"    // nothing stops
	Medium Risk = "medium" // a service stops or restarts, or a security rule changes
	High   Risk = "high"   // data moves, or etcd's membership changes
)

// Step is one command on one host.
type Step struct {
	Host    string
	Action  string
	Cause   string // the ID of the finding that it repairs, if any
	Command string
	Reason  text.Text
	Risk    Risk
	// Input, if set, runs first. What it prints is the command's $input.
	Input *Check
	// Guards must pass just before the command runs, and Verify after it.
	Guards, Verify []Check
	// Premises are what must still be true of the cluster, on a fresh look just before the command.
	Premises []text.Text
	// Undo holds the commands that take the step back. A step that is Reversible
	// and has none leaves nothing that needs taking back.
	Reversible bool
	Undo       []string

	entry    entry
	action   action
	spec     spec
	premises []premise
	// mayHaveRun is set if a run broke off at this step, so that only its host can tell whether it is still to do.
	mayHaveRun bool
	// marks are the record's entries for the start and the end of the step. A zero one is not written.
	marks [2]mark
}

// Check is a read-only command that must succeed.
type Check struct {
	Host    string
	Command string
	That    text.Text // what its success shows
}

// Refusal is a repair that is not in the plan, and why.
type Refusal struct {
	ID     string
	Reason text.Text
	// Advice is set when doctor has no such repair, as opposed to one that it withholds as unsafe.
	Advice bool
}

// Is reports whether this is the plan that was shown with the digest, or the rest of it.
func (p *Plan) Is(digest string) bool {
	return digest == p.Digest || p.Resumed && digest == p.record.Digest
}

func (p *Plan) refuseAll(id string, why text.Text) *Plan {
	p.Steps, p.Resumed, p.Refused = nil, false, []Refusal{{ID: id, Reason: why}}
	return p.seal()
}

// seal computes the digest, once the steps are all there. Every plan passes here, so here it yields to an installer.
func (p *Plan) seal() *Plan {
	if why := installerAtWork(p.cluster); !why.IsZero() && (len(p.Steps) > 0 || p.DestroyToken != "") {
		p.DestroyToken, p.Notes, p.Afterwards = "", nil, nil
		return p.refuseAll(installerID, why)
	}
	digest := sha256.New()
	fmt.Fprintf(digest, "%s %d\n", p.Kind, p.record.Number)
	if p.chosen {
		p.record.Seen.digest(digest)
	}
	for _, step := range p.Steps {
		fmt.Fprintf(digest, "%q %q\n", step.Host, step.Command)
		for _, check := range step.checks() {
			fmt.Fprintf(digest, "%q %q\n", check.Host, check.Command)
		}
	}
	p.Digest = hex.EncodeToString(digest.Sum(nil)[:6])
	return p
}

func (s Step) checks() []Check {
	checks := slices.Concat(s.Guards, s.Verify, s.spec.settled)
	if s.Input != nil {
		checks = append(checks, *s.Input)
	}
	return checks
}
