package plan

import (
	"slices"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.SynchroniseClock) text.Text {
	mayHoldData := slices.ContainsFunc(f.c.Members(), func(m *facts.Member) bool {
		return m.Data.HasWAL != facts.No && m.HasKeys() != facts.No
	}) || apiserver.AnyAnswers(f.c)
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		services, known := h.TimeServices()
		running := list.Where(services, func(u component.Unit) bool { return !u.Idle() })
		usable := list.Where(services, func(u component.Unit) bool { return !u.Masked() })
		switch {
		case mayHoldData && !intent.Behind:
			return msgClockGoesBack.With(h.Name)
		case !known:
			return msgTimeServiceUnknown.With(h.Name)
		case len(running) > 0:
			return msgTimeServiceFails.With(running[0].Name, h.Name)
		case len(usable) == 0:
			return msgNoTimeService.With(h.Name)
		}
		r.Do(h, action.StartTimeService{Unit: usable[0].Name, Enable: usable[0].FileState == "disabled"},
			msgStartTimeService.With(usable[0].Name))
	}
	r.afterwards = append(r.afterwards, msgClockTakesTime)
	return text.Text{}
})
