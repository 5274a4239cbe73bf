package render

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// wrap breaks s into rows of at most limit columns. What a user might copy is
// never broken, and overflows instead: a word or path, `a command in
// backquotes`, and a line that starts with a space.
func wrap(s string, limit int) []string {
	var rows []string
	for line := range strings.Lines(s) {
		line = Escape(strings.TrimRight(line, "\r\n"))
		if strings.HasPrefix(line, " ") {
			rows = append(rows, line)
			continue
		}
		row, used := "", 0
		for _, word := range words(line) {
			if used > 0 && used+width(strings.TrimRight(word, " ")) > limit {
				rows = append(rows, strings.TrimRight(row, " "))
				row, used = "", 0
			}
			row, used = row+word, used+width(word)
		}
		rows = append(rows, strings.TrimRight(row, " "))
	}
	return rows
}

// words cuts a line wherever it may be broken. Spaces stay with the word before them.
func words(line string) []string {
	var all []string
	start, end := 0, 0
	for field := range strings.SplitAfterSeq(line, " ") {
		for state := -1; field != ""; {
			var segment string
			segment, field, _, state = uniseg.FirstLineSegmentInString(field, state)
			// Unicode forbids a break before a slash, which would make a Chinese list of paths one word.
			for item := range strings.SplitAfterSeq(segment, "、") {
				if end += len(item); end > start && (end == len(line) || mayBreak(line[start:end], line[end:])) {
					all = append(all, line[start:end])
					start = end
				}
			}
		}
	}
	return all
}

// mayBreak narrows Unicode's line-breaking rules, which keep Chinese
// punctuation in its place but would also break after a slash or a hyphen.
func mayBreak(word, rest string) bool {
	if strings.Count(word, "`")%2 == 1 && strings.Contains(rest, "`") {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(word)
	next, _ := utf8.DecodeRuneInString(rest)
	if last == ' ' {
		return next != ' ' && next != '…'
	}
	if isWide(last) && unicode.IsPunct(last) {
		return true
	}
	inPath := strings.Contains(word, "/") && !strings.HasSuffix(word, "`")
	return !inPath && (isWide(last) || isWide(next))
}

func isWide(r rune) bool { return uniseg.StringWidth(string(r)) > 1 }

// clip shortens s to about limit columns, at the end of a word if there is one nearby.
func clip(s string, limit int) string {
	used := 0
	for i, r := range s {
		if used += width(string(r)); used > limit {
			if space := strings.LastIndexByte(s[:i], ' '); space > i/2 {
				i = space
			}
			return s[:i] + " …"
		}
	}
	return s
}
