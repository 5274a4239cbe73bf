package render

import (
	"html"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"doctor/internal/text"
)

// markdownLimit is in bytes. GitHub takes 65,536 characters, and the user needs room to say something too.
const markdownLimit = 60_000

// cuts are tried in turn until the document fits: how many rows a table or a list of evidence keeps, and how wide a text may be.
var cuts = []struct{ rows, columns int }{{math.MaxInt, math.MaxInt}, {200, 2000}, {40, 2000}, {10, 1000}, {4, 1000}}

// Markdown writes the document for a GitHub issue. What does not fit is cut, and the end says what that was.
func (d *Document) Markdown(w io.Writer) error {
	const roomForTheEnd = 600
	var m markdown
	var parts []string
	size, elements := 0, visible(d.elements)
	for _, cut := range cuts {
		m = markdown{page: d.words.page, rows: cut.rows, columns: cut.columns}
		parts = each(elements, m.element)
		if size = len(strings.Join(parts, "")); size <= markdownLimit-roomForTheEnd {
			break
		}
	}
	for size > markdownLimit-roomForTheEnd {
		size, parts = size-len(parts[len(parts)-1]), parts[:len(parts)-1]
	}
	var lost []text.Text
	for _, loss := range []struct {
		count int
		what  text.Text
	}{
		{m.rowsCut, text.Of("Rows of evidence or tables left out: %d.", "省略了 %d 行证据或表格。")},
		{m.textsCut, text.Of("Long texts shortened: %d.", "截短了 %d 处长文本。")},
		{len(elements) - len(parts), text.Of("Sections left out at the end: %d.", "省略了末尾的 %d 个部分。")},
	} {
		if loss.count > 0 {
			lost = append(lost, loss.what.With(loss.count))
		}
	}
	if len(lost) > 0 {
		parts = append(parts, m.say(text.Of("**Cut to fit an issue (%d bytes).** %s `-o html` has it all.\n\n", "**为适应 issue 的长度（%d 字节）做了删减。** %s完整内容见 `-o html`。\n\n", markdownLimit, text.Sentences(lost...))))
	}
	_, err := io.WriteString(w, strings.Join(parts, "")+"<sub>"+m.say(footer)+"</sub>\n")
	return err
}

// markdown writes elements within a cut, and counts what that loses.
type markdown struct {
	*page
	rows, columns     int
	rowsCut, textsCut int
}

func (m *markdown) element(e element) string {
	children := strings.Join(each(e.Children, m.element), "")
	switch e.Shape {
	case headline:
		return "## " + e.Tone.Mark() + m.inline(e.Text) + "\n\n"
	case section:
		heading := "### " + e.Tone.Mark() + m.inline(e.Text)
		if e.Label != "" {
			heading += " " + codeSpan(e.Label)
		}
		return heading + "\n\n" + children
	case prose, aside:
		if e.Label == "" {
			return lineStart.ReplaceAllString(m.inline(e.Text), `$1\$2`) + "\n\n"
		}
		return strings.TrimSpace("**"+m.inline(strings.TrimSpace(e.Label))+"** "+m.inline(e.Text)) + "\n\n"
	case command:
		return fenced("sh", e.Text)
	case quotes:
		rows, note := m.keep(e.Rows, 0)
		if len(rows) == 0 {
			return ""
		}
		return fenced("text", strings.Join(each(rows, func(row []cell) string {
			return strings.TrimSpace(m.clip(row[0].Text) + "   " + m.clip(row[1].Text))
		}), "\n")) + note
	case grid:
		rows, note := m.keep(e.Rows, 1)
		lines := each(rows, func(row []cell) string {
			return "| " + strings.Join(each(row, func(c cell) string { return strings.ReplaceAll(m.literal(c.Text), "|", `\|`) }), " | ") + " |\n"
		})
		return strings.Join(slices.Insert(lines, 1, strings.Repeat("|---", len(rows[0]))+"|\n"), "") + "\n" + note
	case fold:
		return "<details><summary>" + html.EscapeString(e.Text) + "</summary>\n\n" + children + "</details>\n\n"
	case chain:
		list := "**" + e.Label + "**\n\n"
		for i, row := range e.Rows {
			for _, c := range row {
				list += strings.Repeat("  ", i) + "- " + map[bool]string{true: "✗ ", false: "→ "}[i == 0] + m.inline(c.Text) + "\n"
			}
		}
		return list + "\n"
	case picture:
		return "**" + m.inline(e.Text) + "**\n\n" + children
	}
	return ""
}

func (m *markdown) keep(rows [][]cell, headers int) (kept [][]cell, note string) {
	hidden := len(rows) - headers - m.rows
	if len(rows)-headers <= m.rows {
		return rows, ""
	}
	m.rowsCut += hidden
	return rows[:headers+m.rows], m.say(text.Of("… and %d more", "……另有 %d 条", hidden)) + "\n\n"
}

func (m *markdown) clip(s string) string {
	if len(s) <= m.columns {
		return s
	}
	clipped := clip(s, m.columns)
	if clipped != s {
		m.textsCut++
	}
	return clipped
}

var (
	// lineStart matches what would begin a list or a rule.
	lineStart = regexp.MustCompile(`^(\d*)([-+=]|\b[.)](?: |$))`)
	asciiWord = regexp.MustCompile(`[!-~]+`)
	// active matches what Markdown or GitHub would act on. A backslash does not stop a mention or a link; a code span does.
	active = regexp.MustCompile("(?i)[][<>*_~`\\\\|&#@$^{}]|://|www\\.|:[\\w+-]+:|gh-\\d|mailto:|xmpp:")
)

func (m *markdown) inline(s string) string { return spans(runsOf(m.clip(s))) }

// literal is inline for a text whose backquotes are its own.
func (m *markdown) literal(s string) string { return spans([]run{{Text: m.clip(s)}}) }

// spans puts every word that could be markup into a code span. Spans that touch become one, or their fences would run together.
func spans(runs []run) string {
	var out, code strings.Builder
	plain := func(s string) {
		if s == "" {
			return
		}
		out.WriteString(codeSpan(code.String()) + s)
		code.Reset()
	}
	for _, r := range runs {
		if r.Code {
			code.WriteString(r.Text)
			continue
		}
		done := 0
		for _, at := range asciiWord.FindAllStringIndex(r.Text, -1) {
			if word := r.Text[at[0]:at[1]]; active.MatchString(word) {
				word = strings.TrimRight(word, ".,;:")
				plain(r.Text[done:at[0]])
				code.WriteString(word)
				done = at[0] + len(word)
			}
		}
		plain(r.Text[done:])
	}
	return out.String() + codeSpan(code.String())
}

func codeSpan(s string) string {
	if s == "" {
		return ""
	}
	fence := fenceFor(s, 1)
	if strings.Contains(s, "`") {
		s = " " + s + " "
	}
	return fence + s + fence
}

func fenced(language, s string) string {
	fence := fenceFor(s, 3)
	return fence + language + "\n" + s + "\n" + fence + "\n\n"
}

// fenceFor returns more backquotes than s has in a row.
func fenceFor(s string, least int) string {
	for _, backquotes := range strings.FieldsFunc(s, func(r rune) bool { return r != '`' }) {
		least = max(least, len(backquotes)+1)
	}
	return strings.Repeat("`", least)
}
