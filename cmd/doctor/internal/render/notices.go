package render

import (
	"errors"
	"io"

	"doctor/internal/redact"
	"doctor/internal/text"
)

// Error writes what went wrong, and the hint if err has one. Neither is
// wrapped, so that a message can be searched for.
func Error(w io.Writer, err error, style Style) {
	p := newPage(style)
	p.notice(piece{red, p.say(text.Of("error: ", "错误："))}, text.FromError(err))
	if worded, ok := errors.AsType[*text.Error](err); ok && !worded.Hint.IsZero() {
		p.notice(piece{green, p.say(text.Of("hint: ", "提示："))}, worded.Hint)
	}
	_ = p.writeTo(w) // there is nowhere left to report a failure
}

// Warning writes a problem that does not stop the run.
func Warning(w io.Writer, message text.Text, style Style) {
	p := newPage(style)
	p.notice(piece{yellow, p.say(text.Of("warning: ", "警告："))}, message)
	_ = p.writeTo(w)
}

// Note writes what the program is doing, or has done.
func Note(w io.Writer, message text.Text, style Style) {
	p := newPage(style)
	p.notice(piece{}, message)
	_ = p.writeTo(w)
}

func (p *page) notice(label piece, message text.Text) {
	const unwrapped = 1 << 30
	for _, row := range wrap(redact.All(p.say(message)), unwrapped) {
		p.line(label, piece{plain, row})
		label = gap(2)
	}
}

// Paragraphs writes prose, with an empty line before each paragraph.
func Paragraphs(w io.Writer, paragraphs []text.Text, style Style) error {
	p := newPage(style)
	for _, paragraph := range redact.All(paragraphs) {
		p.line()
		p.paragraph(0, piece{plain, p.say(paragraph)})
	}
	return p.writeTo(w)
}
