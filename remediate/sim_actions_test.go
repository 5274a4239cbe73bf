package remediate

import (
	"maps"
	"strconv"

	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
)

// What each action's command does to a host of the simulation.

// play carries out the step's command under the eyes of the laws. It leaves one that only asks to the shell.
func (w *simWorld) play(h *simHost, step plan.Step) (ok, played bool) {
	effect := w.effect(h, step.Typed)
	if effect == nil {
		return false, false
	}
	w.judge(h, step.Typed, func() {
		ok = effect()
		w.settle()
	})
	return ok, true
}

func (w *simWorld) effect(h *simHost, a action.Action) func() bool {
	surely := func(do func()) func() bool { return func() bool { do(); return true } }
	switch a := a.(type) {
	case action.StopMember:
		return surely(func() { h.halt(); h.enabled = h.enabled && !a.Disable })
	case action.RetireUnits:
		return surely(func() { h.halt(); h.enabled = h.enabled && !a.Units[0].Enabled })
	case action.StartMember:
		return func() bool { h.wanted, h.enabled = h.installed(), h.enabled || a.Enable; return h.wanted }
	case action.ReviveUnits:
		return surely(func() { h.wanted, h.enabled = h.wanted || a.Units[0].Running, h.enabled || a.Units[0].Enabled })
	case action.SetOptions:
		return surely(func() {
			maps.Copy(h.env, a.Options)
			maps.DeleteFunc(h.env, func(_, value string) bool { return value == "" })
		})
	case action.Move:
		return surely(func() { w.moveOn(h, a.From, a.To) })
	case action.RetireData:
		return surely(func() { w.moveOn(h, a.From, a.To) })
	case action.PutBack:
		return surely(func() { w.moveOn(h, a.To, a.From+".since"); w.moveOn(h, a.From, a.To) })
	case action.SetAside:
		return surely(func() {
			for _, it := range a.Items {
				w.moveOn(h, it.From, it.To)
			}
		})
	case action.BringBack:
		return surely(func() {
			for _, it := range a.Items {
				w.moveOn(h, it.To, it.From)
			}
		})
	case action.SaveSnapshot:
		return func() bool {
			if h.ready {
				h.data[a.File] = h.member().database()
			}
			return h.ready
		}
	case action.UnpackBackup:
		return func() bool {
			from := h.database(a.File)
			if from != nil && !from.corrupt {
				h.data[a.Into+"/member"] = w.restored(h, from, a.Token)
			}
			return h.has(a.Into)
		}
	case action.NoteRevision:
		return surely(func() {
			if h.files[a.File] = ""; h.ready {
				h.files[a.File] = strconv.Itoa(h.member().revision())
			}
		})
	case action.RemoveMember:
		return func() bool { return h.entry(a.ID) != nil && w.removePeer(h, *h.entry(a.ID)) }
	case action.AddMember:
		return func() bool { return w.addPeer(h, w.host(a.PeerURL), len(a.Links) == 0) }
	case action.PromoteLearner:
		return func() bool { return w.promotePeer(h, w.host(a.PeerURL)) }
	}
	return nil
}

// moveOn never replaces anything, like mv -n.
func (w *simWorld) moveOn(h *simHost, from, to string) {
	switch {
	case h.has(to):
	case from == simTree && h.running:
		w.violate(lawOfHealth, "the data of %s is moved while etcd runs on it", h)
	default:
		h.rename(from, to)
	}
}
