package facts

import (
	"cmp"
	"strconv"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindRecords is the probe of what earlier plans did on a host.
const KindRecords snapshot.Kind = "records"

// RecordDir holds a folder for each plan that was applied to the host.
const RecordDir = "/var/lib/doctor"

// EmptyChecksum is what cksum prints for no input.
const EmptyChecksum = "4294967295 0"

// Record is the host's share of an applied plan, as it is stored.
type Record struct {
	Number   int
	Plan     string
	Progress []string
}

// KnowsRecords reports whether Records is all there is.
func (h *Host) KnowsRecords() bool {
	status := h.Probe(KindRecords, RecordDir).Status
	return status == snapshot.OK || status == snapshot.Absent
}

// Records returns the last plans, oldest first.
func (h *Host) Records() []Record {
	var records []Record
	for line := range text.Lines(h.Output(KindRecords, RecordDir)) {
		switch key, value, _ := strings.Cut(line, " "); {
		case key == "record":
			number, _ := strconv.Atoi(value)
			records = append(records, Record{Number: number})
		case len(records) == 0:
		case key == "plan":
			records[len(records)-1].Plan += value
		case key == "mark":
			records[len(records)-1].Progress = append(records[len(records)-1].Progress, value)
		}
	}
	return records
}

// RecordsChecksum changes with every step that is applied on the host.
func (h *Host) RecordsChecksum() string {
	first, _, _ := strings.Cut(h.Output(KindRecords, RecordDir), "\n")
	return cmp.Or(strings.TrimPrefix(first, "checksum "), EmptyChecksum)
}
