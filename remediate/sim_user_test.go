package remediate

import (
	"regexp"

	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// simUser picks the search's command lines. Its roll, below 1024, decides among hosts and offers.
type simUser struct {
	roll            int
	replans, agrees bool
}

func pickBy[T any](u simUser, items []T) T { return items[u.roll*len(items)>>10] }

func (u simUser) fixes(*simWorld) simCommand {
	return simCommand{kind: record.KindFix, choices: plan.Choices{Replan: u.replans}}
}

func (u simUser) keepsData(w *simWorld) simCommand {
	return simCommand{kind: record.KindFix, choices: plan.Choices{Replan: u.replans, KeepData: pickBy(u, w.hosts[:w.listed]).String()}}
}

func (u simUser) restores(w *simWorld) simCommand {
	return simCommand{kind: record.KindFix, choices: plan.Choices{Replan: u.replans, Restore: pickBy(u, w.hosts[:w.listed]).String() + ":" + simBackup}}
}

func (u simUser) cleansUp(w *simWorld) simCommand {
	c := simCommand{kind: record.KindCleanup, agrees: u.agrees, choices: plan.Choices{Replan: u.replans}}
	if u.roll%3 == 2 {
		c.choices.Limit = []string{pickBy(u, w.hosts[:w.listed]).String()}
	}
	return c
}

func (simUser) undoes(*simWorld) simCommand { return simCommand{kind: record.KindUndo} }

func (simUser) repeats(w *simWorld) simCommand { return w.last }

func (simUser) repeatsWithoutFlags(w *simWorld) simCommand {
	return simCommand{kind: w.last.kind, choices: plan.Choices{Limit: w.last.choices.Limit}}
}

var offeredFlag = regexp.MustCompile(`--(keep-data|restore) (node\S+)|--(remove-member|destroy-cluster) (\S+)|--(replan)()`)

// followsAdvice tries a dry run, and adds one of the flags that its refusals offer.
func (u simUser) followsAdvice(w *simWorld) simCommand {
	c := u.fixes(w)
	plan, err := w.planFor(c)
	if err != nil {
		return c
	}
	var offers [][]string
	for _, refusal := range plan.Refused {
		offers = append(offers, offeredFlag.FindAllStringSubmatch(refusal.Reason.EN, -1)...)
	}
	if len(offers) == 0 {
		return c
	}
	offer := pickBy(u, offers)
	switch value := offer[2] + offer[4]; offer[1] + offer[3] + offer[5] {
	case "keep-data":
		c.choices.KeepData = value
	case "restore":
		c.choices.Restore = value
	case "destroy-cluster":
		c.choices.DestroyToken = value
	case "replan":
		c.choices.Replan = true
	default:
		for _, other := range offers {
			if other[3] == "remove-member" && (u.agrees || other[4] == value) {
				c.choices.RemoveMembers = append(c.choices.RemoveMembers, other[4])
			}
		}
	}
	return c
}
