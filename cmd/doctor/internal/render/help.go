package render

// Entry returns a line of help: a term, and its meaning wrapped beside it.
func Entry(term, meaning string, style Style) string {
	p := newPage(style)
	if width(term) > p.Width/2 {
		p.line(piece{plain, term})
		term = gap(8).text
	}
	p.hang(0, piece{plain, term}, piece{plain, meaning})
	return p.out.String()
}

// Comment returns a line of help that stays a shell comment however it wraps.
func Comment(comment string, style Style) string {
	const mark = "  # "
	p := newPage(style)
	for _, row := range wrap(comment, p.Width-len(mark)) {
		p.line(piece{faint, mark + row})
	}
	return p.out.String()
}
