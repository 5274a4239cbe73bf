package render

import (
	"slices"
	"strings"

	"doctor/internal/redact"
	"doctor/internal/text"
)

// Document is a result laid out for sharing. Parts are added in the order in
// which they are read, and the whole is written as Markdown or as HTML.
type Document struct {
	words    reportPage // chooses the language, and folds long lists of hosts
	elements []element
}

// NewDocument returns an empty document.
func NewDocument(lang text.Lang) *Document {
	return &Document{words: reportPage{newPage(Style{Lang: lang}), map[string]bool{}}}
}

// shape is a kind of element.
type shape string

const (
	headline shape = "headline" // Text
	section  shape = "section"  // a heading of Text and Label, and Children
	prose    shape = "prose"    // Label, then Text, in which `this` is code
	aside    shape = "aside"    // prose that matters less
	command  shape = "command"  // Text, which is never cut
	quotes   shape = "quotes"   // Rows of who said it and what
	grid     shape = "grid"     // Rows, of which the first is the header
	fold     shape = "fold"     // Children behind Text, which is doctor's own wording
	chain    shape = "chain"    // Rows of findings, each following from the row before
	picture  shape = "picture"  // Picture; Children say the same where it cannot be drawn
)

// tone is how good a piece of news is.
type tone string

const (
	neutral tone = ""
	good    tone = "good"
	bad     tone = "bad"
	caution tone = "caution"
	quiet   tone = "quiet"
)

// Mark repeats a tone for readers who do not see its colour.
func (t tone) Mark() string { return map[tone]string{good: "✓ ", bad: "✗ ", caution: "! "}[t] }

// element is a part of a document. Its texts are plain: each format escapes them as it writes them.
type element struct {
	Shape       shape
	Tone        tone
	Label, Text string
	Rows        [][]cell
	Children    []element
	Picture     *drawing
}

type cell struct {
	Tone tone
	Text string
}

func (d *Document) add(elements ...element) { d.elements = append(d.elements, elements...) }

func (d *Document) line(t text.Text) string { return d.words.oneLine(t) }

// paragraphs turns wording into prose, and its indented lines into commands.
func (d *Document) paragraphs(label, body text.Text) []element {
	var all []element
	lead := d.words.say(label)
	for line := range strings.Lines(d.words.prose(body)) {
		line = strings.TrimRight(line, "\r\n")
		switch last := len(all) - 1; {
		case strings.TrimSpace(line) == "":
		case !strings.HasPrefix(line, " ") || last < 0:
			all, lead = append(all, element{Shape: prose, Label: lead, Text: strings.TrimSpace(line)}), ""
		case all[last].Shape == command:
			all[last].Text += "\n" + strings.TrimPrefix(line, "  ")
		default:
			all = append(all, element{Shape: command, Text: strings.TrimPrefix(line, "  ")})
		}
	}
	return all
}

// Paragraphs adds prose.
func (d *Document) Paragraphs(paragraphs ...text.Text) {
	for _, paragraph := range redact.All(paragraphs) {
		d.add(d.paragraphs(text.Text{}, paragraph)...)
	}
}

// Next adds the command that is worth running next, if there is one.
func (d *Document) Next(run Run) {
	if run = redact.All(run); run.Next != "" {
		d.add(element{Shape: section, Text: d.line(text.Of("Next", "下一步")), Children: []element{
			{Shape: command, Text: run.Next}, {Shape: aside, Text: d.line(text.Of("(%s)", "（%s）", run.Why))},
		}})
	}
}

// tableOf converts a table of the terminal's.
func tableOf(rows [][]piece) element {
	tones := map[ink]tone{green: good, red: bad, yellow: caution, faint: quiet}
	return element{Shape: grid, Rows: each(rows, func(row []piece) []cell {
		return each(row, func(p piece) cell { return cell{tones[p.ink], p.text} })
	})}
}

// visible returns elements with their control characters spelt out, as on a terminal.
func visible(elements []element) []element {
	elements = slices.Clone(elements)
	for i := range elements {
		e := &elements[i]
		e.Label, e.Children = Escape(e.Label), visible(e.Children)
		if e.Shape == command {
			e.Text = strings.Join(each(strings.Split(e.Text, "\n"), Escape), "\n")
		} else {
			e.Text = Escape(e.Text)
		}
		e.Rows = each(e.Rows, func(row []cell) []cell {
			return each(row, func(c cell) cell { return cell{c.Tone, Escape(c.Text)} })
		})
	}
	return elements
}

// run is a stretch of prose.
type run struct {
	Code bool
	Text string
}

// runsOf cuts prose at its backquotes. One without a partner is text.
func runsOf(s string) []run {
	var runs []run
	for {
		before, rest, _ := strings.Cut(s, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed || strings.TrimSpace(code) == "" {
			return append(runs, run{Text: s})
		}
		runs, s = append(runs, run{Text: before}, run{true, code}), after
	}
}
