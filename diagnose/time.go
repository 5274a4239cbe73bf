package diagnose

import (
	"slices"
	"time"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
)

const (
	// noticeableSkew is where etcd starts to warn, with room for a clock that prints whole seconds.
	noticeableSkew = 2 * time.Second
	// harmfulSkew is more than installers backdate their certificates by.
	harmfulSkew = 5 * time.Minute
)

// rightOffset returns how far the right time is ahead of the bastion's: what most
// machines agree on, the bastion among them. Without a majority it is the bastion's own.
func rightOffset(c *facts.Cluster) time.Duration {
	offsets := []time.Duration{0}
	for _, h := range c.Hosts {
		if offset, known := h.ClockOffset(); known {
			offsets = append(offsets, offset)
		}
	}
	slices.Sort(offsets)
	median := offsets[len(offsets)/2]
	agreeing := list.Where(offsets, func(offset time.Duration) bool { return (offset - median).Abs() < noticeableSkew })
	if len(agreeing) <= len(offsets)/2 || median.Abs() < noticeableSkew {
		return 0
	}
	return median
}

var _ = register(rule{
	cause: cause.TimeSkew,
	check: func(c *facts.Cluster, ns *notes) {
		right := rightOffset(c)
		for _, h := range c.Hosts {
			offset, known := h.ClockOffset()
			switch skew := offset - right; {
			case !known:
			case skew.Abs() >= noticeableSkew:
				ns.on(h).warningIf(skew.Abs() < harmfulSkew).saw(h, "date", skewWords(skew)).repair(propose.SynchroniseClock{Host: h.Name, Behind: skew < 0})
			case right.Abs() >= noticeableSkew:
				ns.on(h).warning().likely().as(bastionDiffers).saw(h, "date", skewWords(right))
			}
		}
	},
})

var bastionDiffers = cause.Wording{
	Title: text.Of("The hosts' clocks differ from this machine's", "各主机的时钟与本机不一致"),
	Explanation: text.Of("They agree with each other, so either they or this machine are wrong. KubeKey and sealos make the certificates here, by this machine's clock.",
		"这些主机彼此一致，所以要么是它们不准，要么是本机不准。KubeKey 和 sealos 在本机按本机的时钟签发证书。"),
}

func skewWords(skew time.Duration) text.Text {
	if skew > 0 {
		return text.Of("%s ahead", "快了 %s", span(skew))
	}
	return text.Of("%s behind", "慢了 %s", span(skew))
}
