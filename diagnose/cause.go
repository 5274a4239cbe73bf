package diagnose

import (
	"doctor/internal/cause"
	"doctor/internal/text"
)

// Description is a cause as it reads without any host's evidence.
type Description struct {
	ID                         string
	Title, Explanation, Advice text.Text
}

// Causes describes every cause that Diagnose can name.
func Causes() []Description {
	var descriptions []Description
	for _, c := range cause.All() {
		descriptions = append(descriptions, Description{ID: c.ID, Title: c.Title, Explanation: c.Explanation, Advice: c.Advice})
	}
	return descriptions
}
