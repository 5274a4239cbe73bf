package remediate

import (
	"maps"
	"strconv"
)

// What each action's command does to a host of the simulation.

// play carries out the step's command under the eyes of the laws. It leaves one that only asks to the shell.
func (w *simWorld) play(h *simHost, step Step) (ok, played bool) {
	effect := w.effect(h, step.action)
	if effect == nil {
		return false, false
	}
	w.judge(h, step.action, func() {
		ok = effect()
		w.settle()
	})
	return ok, true
}

func (w *simWorld) effect(h *simHost, a action) func() bool {
	surely := func(do func()) func() bool { return func() bool { do(); return true } }
	switch a := a.(type) {
	case stopMember:
		return surely(func() { h.halt(); h.enabled = h.enabled && !a.Disable })
	case retireUnits:
		return surely(func() { h.halt(); h.enabled = h.enabled && !a.Units[0].Enabled })
	case startMember:
		return func() bool { h.wanted, h.enabled = h.installed(), h.enabled || a.Enable; return h.wanted }
	case reviveUnits:
		return surely(func() { h.wanted, h.enabled = h.wanted || a.Units[0].Running, h.enabled || a.Units[0].Enabled })
	case setOptions:
		return surely(func() {
			maps.Copy(h.env, a.Options)
			maps.DeleteFunc(h.env, func(_, value string) bool { return value == "" })
		})
	case move:
		return surely(func() { w.moveOn(h, a.From, a.To) })
	case retireData:
		return surely(func() { w.moveOn(h, a.From, a.To) })
	case putBack:
		return surely(func() { w.moveOn(h, a.To, a.From+".since"); w.moveOn(h, a.From, a.To) })
	case setAside:
		return surely(func() {
			for _, it := range a.Items {
				w.moveOn(h, it.From, it.To)
			}
		})
	case bringBack:
		return surely(func() {
			for _, it := range a.Items {
				w.moveOn(h, it.To, it.From)
			}
		})
	case saveSnapshot:
		return func() bool {
			if h.ready {
				h.data[a.File] = h.member().database()
			}
			return h.ready
		}
	case unpackBackup:
		return func() bool {
			from := h.database(a.File)
			if from != nil && !from.corrupt {
				h.data[a.Into+"/member"] = w.restored(h, from, a.Token)
			}
			return h.has(a.Into)
		}
	case noteRevision:
		return surely(func() {
			if h.files[a.File] = ""; h.ready {
				h.files[a.File] = strconv.Itoa(h.member().revision())
			}
		})
	case removeMember:
		return func() bool { return h.entry(a.ID) != nil && w.removePeer(h, *h.entry(a.ID)) }
	case addMember:
		return func() bool { return w.addPeer(h, w.host(a.PeerURL), len(a.Links) == 0) }
	case promoteLearner:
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
