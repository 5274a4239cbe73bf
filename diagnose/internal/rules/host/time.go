package host

import (
	"time"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/propose"
	"doctor/internal/text"
)

var _ = rule.Register(rule.Rule{
	Cause: cause.TimeSkew,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		right := facts.RightOffset(c)
		for _, h := range c.Hosts {
			offset, known := h.ClockOffset()
			switch skew := offset - right; {
			case !known:
			case skew.Abs() >= facts.NoticeableSkew:
				ns.On(h).WarningIf(skew.Abs() < facts.HarmfulSkew).Saw(h, "date", skewWords(skew)).Repair(propose.SynchroniseClock{Host: h.Name, Behind: skew < 0})
			case right.Abs() >= facts.NoticeableSkew:
				ns.On(h).Warning().Likely().As(bastionDiffers).Saw(h, "date", skewWords(right))
			}
		}
	},
})

func skewWords(skew time.Duration) text.Text {
	if skew > 0 {
		return msgAhead.With(rule.Span(skew))
	}
	return msgBehind.With(rule.Span(skew))
}
