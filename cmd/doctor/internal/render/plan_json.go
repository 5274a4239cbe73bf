package render

import (
	"io"

	"doctor/diagnose"
	"doctor/internal/redact"
	"doctor/internal/text"
	"doctor/remediate"
)

// Outcome is what came of --apply.
type Outcome struct {
	Done int // steps, counted from the first
	// Failure says why the rest were not done.
	Failure error
	// Report is the diagnosis made afterwards, if one was.
	Report *diagnose.Report
	// Next is what the user should do now.
	Next []text.Text
}

type planJSON struct {
	SchemaVersion int            `json:"schemaVersion"`
	Kind          remediate.Kind `json:"kind"`
	Cluster       string         `json:"cluster"`
	Digest        string         `json:"digest"`
	Resumed       bool           `json:"resumed"`
	Steps         []stepJSON     `json:"steps"`
	Refused       []refusalJSON  `json:"refused"`
	DestroyToken  string         `json:"destroyToken,omitempty"`
	Notes         []string       `json:"notes"`
	Afterwards    []string       `json:"afterwards"`
	Applied       *appliedJSON   `json:"applied,omitempty"`
	Report        *reportJSON    `json:"report,omitempty"`
}

type stepJSON struct {
	Host       string         `json:"host"`
	Action     string         `json:"action"`
	Command    string         `json:"command"`
	Reason     string         `json:"reason"`
	Reversible bool           `json:"reversible"`
	Risk       remediate.Risk `json:"risk"`
	Cause      string         `json:"cause,omitempty"`
	Input      *checkJSON     `json:"input,omitempty"`
	Guards     []checkJSON    `json:"guards"`
	Premises   []string       `json:"premises"`
	Verify     []checkJSON    `json:"verify"`
	Undo       []string       `json:"undo"`
}

type checkJSON struct {
	Host    string `json:"host"`
	Command string `json:"command"`
	That    string `json:"that"`
}

type refusalJSON struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
	Advice bool   `json:"advice"`
}

type appliedJSON struct {
	Steps int      `json:"steps"`
	Error string   `json:"error,omitempty"`
	Next  []string `json:"next"`
}

// PlanJSON writes a plan for a program, and what came of it unless outcome is nil.
func PlanJSON(w io.Writer, plan *remediate.Plan, outcome *Outcome, lang text.Lang) error {
	plan = redact.All(plan)
	say := func(t text.Text) string { return redact.All(t.In(lang)) }
	document := planJSON{
		SchemaVersion: schemaVersion, Kind: plan.Kind, Cluster: plan.Cluster, Digest: plan.Digest, Resumed: plan.Resumed,
		Steps:        each(plan.Steps, func(s remediate.Step) stepJSON { return newStepJSON(s, lang) }),
		Refused:      each(plan.Refused, func(r remediate.Refusal) refusalJSON { return refusalJSON{r.ID, say(r.Reason), r.Advice} }),
		DestroyToken: plan.DestroyToken, Notes: each(plan.Notes, say), Afterwards: each(plan.Afterwards, say),
	}
	if outcome != nil {
		document.Applied = &appliedJSON{Steps: outcome.Done, Next: each(outcome.Next, say)}
		if outcome.Failure != nil {
			document.Applied.Error = say(text.FromError(outcome.Failure))
		}
		if outcome.Report != nil {
			document.Report = new(newReportJSON(outcome.Report, lang))
		}
	}
	return writeJSON(w, document)
}

func newStepJSON(s remediate.Step, lang text.Lang) stepJSON {
	check := func(c remediate.Check) checkJSON { return checkJSON{c.Host, c.Command, c.That.In(lang)} }
	step := stepJSON{
		Host: s.Host, Action: s.Action, Command: s.Command, Reason: s.Reason.In(lang), Reversible: s.Reversible,
		Risk: s.Risk, Cause: s.Cause, Guards: each(s.Guards, check), Verify: each(s.Verify, check), Undo: append([]string{}, s.Undo...),
	}
	step.Premises = each(s.Premises, func(t text.Text) string { return t.In(lang) })
	if s.Input != nil {
		step.Input = new(check(*s.Input))
	}
	return step
}
