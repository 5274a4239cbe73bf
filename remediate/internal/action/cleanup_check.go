package action

import (
	"strings"

	"doctor/internal/text"
)

const OnlyChecks = "true # this step only checks"

// HostPaths are paths on one host.
type HostPaths struct {
	Host  string `json:"host"`
	Items []Item `json:"items"`
}

// expectNoObjects is only in records of earlier releases. The premise dataIsSpare covers it.
type expectNoObjects struct {
	Data []HostPaths `json:"data"`
}

var _ = named[expectNoObjects]("check-no-objects")

func (a expectNoObjects) Spec(string) Spec {
	s := Spec{Risk: Low, Command: OnlyChecks}
	for _, data := range a.Data {
		for _, it := range data.Items {
			s.Guards = append(s.Guards, noObjects(data.Host, it.From)...)
		}
	}
	return s
}

// CloseCleanup is the last step, so that its undo is the first: a new install on any host stops it before anything changes.
type CloseCleanup struct {
	Moved []HostPaths `json:"moved"`
}

var _ = named[CloseCleanup]("close-cleanup")

func (a CloseCleanup) Spec(string) Spec {
	s := Spec{Risk: Low, Command: OnlyChecks, Undo: []Action{expectUntouched(a)}}
	for _, moved := range a.Moved {
		var gone []string
		for _, it := range moved.Items {
			gone = append(gone, holdsNothing(it.From))
		}
		s.Verify = append(s.Verify, Checks(moved.Host, strings.Join(gone, " && "), text.Of("nothing that was moved has come back", "移走的内容都没有再出现"))...)
	}
	return s
}

type expectUntouched CloseCleanup

var _ = named[expectUntouched]("check-not-reinstalled")

func (a expectUntouched) Spec(string) Spec {
	s := Spec{Risk: Low, Command: OnlyChecks}
	for _, moved := range a.Moved {
		for _, it := range moved.Items {
			s.Guards = append(s.Guards, it.vacant(moved.Host)...)
			if !it.Optional {
				s.Guards = append(s.Guards, Checks(moved.Host, exists(it.To), text.Of("%s is still there", "%s 仍然存在", it.To))...)
			}
		}
	}
	return s
}
