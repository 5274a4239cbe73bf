package render

import (
	"regexp"
	"slices"
	"strings"

	"doctor/internal/text"
)

// reportPage is a page that knows the report's hosts.
type reportPage struct {
	*page
	isHost map[string]bool
}

var (
	hostName = regexp.MustCompile(`[\w.:-]*\w`)
	longList = regexp.MustCompile(`[\w.:-]*\w(?:(?:, |、)[\w.:-]*\w){6,}`)
)

// prose returns a finding's wording with long lists of hosts folded.
func (p reportPage) prose(t text.Text) string {
	return longList.ReplaceAllStringFunc(p.say(t), func(list string) string {
		items := hostName.FindAllString(list, -1)
		hosts := slices.IndexFunc(items, func(item string) bool { return !p.isHost[item] })
		switch {
		case hosts < 0:
			return p.say(names(items))
		case hosts > 2*maxNames: // the sentence goes on after a comma
			return p.say(text.List(append([]string{p.say(names(items[:hosts]))}, items[hosts:]...)))
		}
		return list
	})
}

// oneLine is prose for places where a line break could only have come from a host.
func (p reportPage) oneLine(t text.Text) string { return strings.Join(strings.Fields(p.prose(t)), " ") }
