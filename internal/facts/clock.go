package facts

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"doctor/internal/component"
	"doctor/internal/list"
	"doctor/probes/snapshot"
)

// KindClock is the probe of what time a host has.
const KindClock snapshot.Kind = "clock"

// ClockOffset returns how far the host's clock is ahead of the bastion's. Only
// what the round trip cannot account for counts, so a slow link is no skew.
func (h *Host) ClockOffset() (offset time.Duration, known bool) {
	probe := h.Probe(KindClock, "")
	whole, fraction, _ := strings.Cut(strings.TrimSpace(probe.Output), ".")
	seconds, err := strconv.ParseInt(whole, 10, 64)
	if probe.Status != snapshot.OK || err != nil {
		return 0, false
	}
	nanoseconds, _ := strconv.ParseInt(fraction, 10, 64) // BusyBox prints none
	read := time.Unix(seconds, nanoseconds).Sub(h.taken)
	return read - min(max(read, probe.Asked), probe.Answered), true
}

// Now returns the host's own time when the snapshot was taken.
func (h *Host) Now() time.Time {
	offset, _ := h.ClockOffset()
	return h.taken.Add(offset)
}

// TimeSubject is the subject under which the TimeUnits are read.
const TimeSubject = "time"

// TimeUnits are the time services. One that was installed on purpose comes before systemd's own.
var TimeUnits = []string{"chronyd.service", "chrony.service", "ntpd.service", "ntpsec.service", "ntp.service", "systemd-timesyncd.service"}

// TimeServices returns those of the TimeUnits that are installed.
func (h *Host) TimeServices() (installed []component.Unit, known bool) {
	units := component.ParseUnits(h.Output(KindUnits, TimeSubject))
	for _, name := range TimeUnits {
		if units[name].Exists() {
			installed = append(installed, units[name])
		}
	}
	return installed, h.Probe(KindUnits, TimeSubject).Status == snapshot.OK
}

const (
	// NoticeableSkew is where etcd starts to warn, with room for a clock that prints whole seconds.
	NoticeableSkew = 2 * time.Second
	// HarmfulSkew is more than installers backdate their certificates by.
	HarmfulSkew = 5 * time.Minute
)

// RightOffset returns how far the right time is ahead of the bastion's: what most
// machines agree on, the bastion among them. Without a majority it is the bastion's own.
func RightOffset(c *Cluster) time.Duration {
	offsets := []time.Duration{0}
	for _, h := range c.Hosts {
		if offset, known := h.ClockOffset(); known {
			offsets = append(offsets, offset)
		}
	}
	slices.Sort(offsets)
	median := offsets[len(offsets)/2]
	agreeing := list.Where(offsets, func(offset time.Duration) bool { return (offset - median).Abs() < NoticeableSkew })
	if len(agreeing) <= len(offsets)/2 || median.Abs() < NoticeableSkew {
		return 0
	}
	return median
}
