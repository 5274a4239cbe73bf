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

var bastionDiffers = cause.Wording{
	Title: text.Of("The hosts' clocks differ from this machine's", "各主机的时钟与本机不一致"),
	Explanation: text.Of("They agree with each other, so either they or this machine are wrong. KubeKey and sealos make the certificates here, by this machine's clock.",
		"这些主机彼此一致，所以要么是它们不准，要么是本机不准。KubeKey 和 sealos 在本机按本机的时钟签发证书。"),
}

func skewWords(skew time.Duration) text.Text {
	if skew > 0 {
		return text.Of("%s ahead", "快了 %s", rule.Span(skew))
	}
	return text.Of("%s behind", "慢了 %s", rule.Span(skew))
}
