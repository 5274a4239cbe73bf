// Package record is what the hosts keep of an applied plan, and what that tells of its progress.
package record

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// RecordVersion is the format of plan.json and progress that this release writes.
const RecordVersion = 1

// Record is an applied plan. Each host keeps its own share, under facts.RecordDir/Number:
// plan.json, written before the first step, and progress, with a line before and after each.
type Record struct {
	Version int       `json:"version"`
	Number  int       `json:"number"`
	Kind    Kind      `json:"kind"`
	Made    time.Time `json:"made"`
	Digest  string    `json:"digest"` // of the plan as it was first shown
	// Seal is a hash of every host's share. With it each host vouches for the others'.
	Seal  string   `json:"seal"`
	Hosts []string `json:"hosts"` // that keep a share
	Total int      `json:"total"` // steps, on all hosts
	// Survivor is what --keep-data or --restore named.
	Survivor string `json:"survivor,omitempty"`
	// Token is what --destroy-cluster was given, if the plan needed it.
	Token string `json:"token,omitempty"`
	// Seen is the state that the plan, and any choice, was made in.
	Seen Sightings `json:"seen,omitempty"`
	// Clusters are the Kubernetes clusters whose data the plan reckons with.
	Clusters []string `json:"clusters,omitempty"`
	// Afterwards is kept for a fix, so that the run which finishes it can say it.
	Afterwards []text.Text `json:"afterwards,omitempty"`
	Entries    []Entry     `json:"steps"`

	Marks  map[Mark]bool `json:"-"`
	Stored bool          `json:"-"` // it is on the hosts already
}

// AnyCluster stands, in record.Clusters, for data whose cluster could not be told.
const AnyCluster = "*"

// Entry is a step as it is recorded.
type Entry struct {
	Index  int             `json:"index"`
	Host   string          `json:"host"`
	Action string          `json:"action"`
	Fields json.RawMessage `json:"fields"`
	Cause  string          `json:"cause,omitempty"`
	Repair int             `json:"repair"` // steps with the same number stand or fall together
	Reason text.Text       `json:"reason"`
}

// Mark is a line of progress.
type Mark struct {
	Event string
	Index int
}

// These are about one step, and only the host that keeps the step can tell of them.
const (
	Started = "started"
	Done    = "done"
	Undoing = "undoing"
	Undone  = "undone"
)

// These are about the whole plan. Every host gets them, so that the loss of one does not reopen it.
var (
	// Closed says that the plan ran to its end, or that a guard refused it.
	Closed = Mark{Event: "closed"}
	// Abandoned says that the user gave up on the rest of the plan, or of its undo.
	Abandoned = Mark{Event: "abandoned"}
)

func (m Mark) String() string { return fmt.Sprintf("%s %d", m.Event, m.Index) }

// Write returns the command that adds the mark. A full disk can cut a line
// short: the full stop shows a whole one, and the line end comes first.
func (m Mark) Write(number int) string {
	return shell.Format("printf '\\n%%s.' %[1]s >>%[2]s\nsync %[2]s", m.String(), action.RecordPath(number, "progress"))
}

func ParseMark(line string) (m Mark, ok bool) {
	line, whole := strings.CutSuffix(line, ".")
	event, number, _ := strings.Cut(line, " ")
	index, err := strconv.Atoi(number)
	return Mark{event, index}, whole && err == nil
}

// Keeper returns the host that keeps a step's entry.
func (r *Record) Keeper(e Entry) string {
	if e.Host == action.Bastion {
		return r.Hosts[0]
	}
	return e.Host
}

// Share returns the host's plan.json.
func (r *Record) Share(host string) string {
	part := *r
	part.Entries = list.Where(r.Entries, func(e Entry) bool { return r.Keeper(e) == host })
	encoded, _ := json.Marshal(part) // of strings, numbers and JSON that was encoded before
	return string(encoded)
}

// Hash covers all that decides what is run.
func (r *Record) Hash() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%d %q %q %d %q %q\n", r.Number, r.Kind, r.Hosts, r.Total, r.Survivor, r.Clusters)
	if r.Seen != nil {
		fmt.Fprintf(sum, "%q %v\n", r.Token, r.Seen)
	}
	for _, e := range r.Entries {
		fmt.Fprintf(sum, "%d %q %q %d %q\n", e.Index, e.Host, e.Action, e.Repair, []byte(e.Fields))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// add takes in one host's share. A host speaks only for its own steps.
func (r *Record) add(host string, entries []Entry, progress []string) {
	own := map[int]bool{}
	for _, e := range entries {
		if r.Keeper(e) == host {
			r.Entries, own[e.Index] = append(r.Entries, e), true
		}
	}
	slices.SortFunc(r.Entries, func(a, b Entry) int { return cmp.Compare(a.Index, b.Index) })
	for _, line := range progress {
		if m, ok := ParseMark(line); ok && (m == Closed || m == Abandoned || own[m.Index]) {
			r.Marks[m] = true
		}
	}
}

func (r *Record) Has(event string) bool {
	for m := range r.Marks {
		if m.Event == event {
			return true
		}
	}
	return false
}

func (r *Record) Whole() bool { return len(r.Entries) == r.Total && r.Hash() == r.Seal }

func (e Entry) Decode() (action.Action, error) {
	decode, known := action.Decoders[e.Action]
	if !known {
		return nil, text.Errorf("it has a step, %q, that this doctor does not know", "其中的步骤 %q 是当前 doctor 不认识的", e.Action)
	}
	return decode(e.Fields)
}

// Kind says what a plan is for.
type Kind string

// The kinds of plan.
const (
	KindFix     Kind = "fix"
	KindCleanup Kind = "cleanup"
	KindUndo    Kind = "undo"
)
