package remediate

import (
	"strings"

	"doctor/internal/text"
)

const onlyChecks = "true # this step only checks"

// hostPaths are paths on one host.
type hostPaths struct {
	Host  string `json:"host"`
	Items []item `json:"items"`
}

// expectNoObjects is only in records of earlier releases. The premise dataIsSpare covers it.
type expectNoObjects struct {
	Data []hostPaths `json:"data"`
}

var _ = named[expectNoObjects]("check-no-objects")

func (a expectNoObjects) spec(string) spec {
	s := spec{risk: Low, command: onlyChecks}
	for _, data := range a.Data {
		for _, it := range data.Items {
			s.guards = append(s.guards, noObjects(data.Host, it.From)...)
		}
	}
	return s
}

// closeCleanup is the last step, so that its undo is the first: a new install on any host stops it before anything changes.
type closeCleanup struct {
	Moved []hostPaths `json:"moved"`
}

var _ = named[closeCleanup]("close-cleanup")

func (a closeCleanup) spec(string) spec {
	s := spec{risk: Low, command: onlyChecks, undo: []action{expectUntouched(a)}}
	for _, moved := range a.Moved {
		var gone []string
		for _, it := range moved.Items {
			gone = append(gone, holdsNothing(it.From))
		}
		s.verify = append(s.verify, checks(moved.Host, strings.Join(gone, " && "), text.Of("nothing that was moved has come back", "移走的内容都没有再出现"))...)
	}
	return s
}

type expectUntouched closeCleanup

var _ = named[expectUntouched]("check-not-reinstalled")

func (a expectUntouched) spec(string) spec {
	s := spec{risk: Low, command: onlyChecks}
	for _, moved := range a.Moved {
		for _, it := range moved.Items {
			s.guards = append(s.guards, it.vacant(moved.Host)...)
			if !it.Optional {
				s.guards = append(s.guards, checks(moved.Host, exists(it.To), text.Of("%s is still there", "%s 仍然存在", it.To))...)
			}
		}
	}
	return s
}
