package facts

import (
	"slices"

	"doctor/internal/component"
)

// LogIsCutShort reports whether the kubelet's last words may lie further back than its log was read.
func (k *Kubelet) LogIsCutShort() bool {
	if len(k.Log.Ended) > 0 {
		return k.Down() && !k.Log.Ended[0].Manager
	}
	// Nothing but the rest of a dump.
	return len(k.Log.Current) > 0 && !slices.ContainsFunc(k.Log.Current, func(l component.Line) bool { return l.Manager || component.StartsMessage.MatchString(l.Text) })
}
