package render

import (
	"io"

	"doctor/diagnose"
	"doctor/internal/text"
)

// Causes lists causes by ID and title.
func Causes(w io.Writer, causes []diagnose.Description, style Style) error {
	p := newPage(style)
	column := 0
	for _, cause := range causes {
		column = max(column, width(cause.ID)+2)
	}
	for _, cause := range causes {
		if column > p.Width/2 {
			p.line(piece{cyan, cause.ID})
			p.paragraph(2, piece{plain, p.say(cause.Title)})
			continue
		}
		p.hang(0, piece{cyan, cause.ID + gap(column-width(cause.ID)).text}, piece{plain, p.say(cause.Title)})
	}
	return p.writeTo(w)
}

// Cause describes one cause in full.
func Cause(w io.Writer, cause diagnose.Description, style Style) error {
	p := newPage(style)
	p.heading(piece{}, p.say(cause.Title), cause.ID)
	p.paragraph(2, piece{plain, p.say(cause.Explanation)})
	p.advice(p.say(cause.Advice))
	return p.writeTo(w)
}

// Causes adds a list of causes by ID and title.
func (d *Document) Causes(causes []diagnose.Description) {
	rows := [][]cell{{{Text: "ID"}, {Text: d.line(text.Of("cause", "原因"))}}}
	for _, cause := range causes {
		rows = append(rows, []cell{{Text: cause.ID}, {Text: d.line(cause.Title)}})
	}
	d.add(element{Shape: headline, Text: d.line(text.Of("The %d causes that doctor knows", "doctor 能识别的 %d 种故障原因", len(causes)))}, element{Shape: grid, Rows: rows})
}

// Cause adds one cause in full.
func (d *Document) Cause(cause diagnose.Description) {
	d.add(element{Shape: headline, Text: d.line(cause.Title)}, element{Shape: aside, Text: "`" + cause.ID + "`"})
	d.Paragraphs(cause.Explanation)
	d.add(d.paragraphs(text.Of("What to do: ", "处理建议："), cause.Advice)...)
}

type causesJSON struct {
	SchemaVersion int         `json:"schemaVersion"`
	Checks        []causeJSON `json:"checks"`
}

type causeJSON struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Explanation string `json:"explanation"`
	Advice      string `json:"advice"`
}

// CausesJSON writes causes for a program.
func CausesJSON(w io.Writer, causes []diagnose.Description, lang text.Lang) error {
	return writeJSON(w, causesJSON{schemaVersion, each(causes, func(c diagnose.Description) causeJSON {
		return causeJSON{c.ID, c.Title.In(lang), c.Explanation.In(lang), c.Advice.In(lang)}
	})})
}
