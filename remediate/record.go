package remediate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// recordVersion is the format of plan.json and progress that this release writes.
const recordVersion = 1

// record is an applied plan. Each host keeps its own share, under facts.RecordDir/Number:
// plan.json, written before the first step, and progress, with a line before and after each.
type record struct {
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
	Seen sightings `json:"seen,omitempty"`
	// Clusters are the Kubernetes clusters whose data the plan reckons with.
	Clusters []string `json:"clusters,omitempty"`
	// Afterwards is kept for a fix, so that the run which finishes it can say it.
	Afterwards []text.Text `json:"afterwards,omitempty"`
	Entries    []entry     `json:"steps"`

	marks  map[mark]bool
	stored bool // it is on the hosts already
}

// anyCluster stands, in record.Clusters, for data whose cluster could not be told.
const anyCluster = "*"

// entry is a step as it is recorded.
type entry struct {
	Index  int             `json:"index"`
	Host   string          `json:"host"`
	Action string          `json:"action"`
	Fields json.RawMessage `json:"fields"`
	Cause  string          `json:"cause,omitempty"`
	Repair int             `json:"repair"` // steps with the same number stand or fall together
	Reason text.Text       `json:"reason"`
}

// mark is a line of progress.
type mark struct {
	event string
	index int
}

// These are about one step, and only the host that keeps the step can tell of them.
const (
	started = "started"
	done    = "done"
	undoing = "undoing"
	undone  = "undone"
)

// These are about the whole plan. Every host gets them, so that the loss of one does not reopen it.
var (
	// closed says that the plan ran to its end, or that a guard refused it.
	closed = mark{event: "closed"}
	// abandoned says that the user gave up on the rest of the plan, or of its undo.
	abandoned = mark{event: "abandoned"}
)

func (m mark) String() string { return fmt.Sprintf("%s %d", m.event, m.index) }

// write returns the command that adds the mark. A full disk can cut a line
// short: the full stop shows a whole one, and the line end comes first.
func (m mark) write(number int) string {
	return shell.Format("printf '\\n%%s.' %[1]s >>%[2]s\nsync %[2]s", m.String(), recordPath(number, "progress"))
}

func parseMark(line string) (m mark, ok bool) {
	line, whole := strings.CutSuffix(line, ".")
	event, number, _ := strings.Cut(line, " ")
	index, err := strconv.Atoi(number)
	return mark{event, index}, whole && err == nil
}

func recordPath(number int, name string) string {
	return path.Join(facts.RecordDir, strconv.Itoa(number), name)
}

// keeper returns the host that keeps a step's entry.
func (r *record) keeper(e entry) string {
	if e.Host == Bastion {
		return r.Hosts[0]
	}
	return e.Host
}

// share returns the host's plan.json.
func (r *record) share(host string) string {
	part := *r
	part.Entries = list.Where(r.Entries, func(e entry) bool { return r.keeper(e) == host })
	encoded, _ := json.Marshal(part) // of strings, numbers and JSON that was encoded before
	return string(encoded)
}

// hash covers all that decides what is run.
func (r *record) hash() string {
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
func (r *record) add(host string, entries []entry, progress []string) {
	own := map[int]bool{}
	for _, e := range entries {
		if r.keeper(e) == host {
			r.Entries, own[e.Index] = append(r.Entries, e), true
		}
	}
	slices.SortFunc(r.Entries, func(a, b entry) int { return cmp.Compare(a.Index, b.Index) })
	for _, line := range progress {
		if m, ok := parseMark(line); ok && (m == closed || m == abandoned || own[m.index]) {
			r.marks[m] = true
		}
	}
}

func (r *record) has(event string) bool {
	for m := range r.marks {
		if m.event == event {
			return true
		}
	}
	return false
}

func (r *record) whole() bool { return len(r.Entries) == r.Total && r.hash() == r.Seal }

func (e entry) action() (action, error) {
	decode, known := decoders[e.Action]
	if !known {
		return nil, text.Errorf("it has a step, %q, that this doctor does not know", "其中的步骤 %q 是当前 doctor 不认识的", e.Action)
	}
	return decode(e.Fields)
}
