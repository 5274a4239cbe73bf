package explain

import (
	"cmp"
	"slices"
	"strings"

	"doctor/internal/redact"
	"doctor/internal/runlog"
	"doctor/internal/signature"
	"doctor/internal/text"
)

// A quote keeps about this many bytes before and after the start of its phrase.
const leadIn, leadOut = 130, 230

var unescape = strings.NewReplacer(`\\\"`, `"`, `\"`, `"`, `\t`, " ")

// excerpts returns the first few quotes that differ, in the log's order.
func (l *Log) excerpts(quotes []quote, secrets *redact.Redactor) []runlog.Quote {
	var chosen []runlog.Quote
	for _, q := range quotes {
		said := l.excerpt(q, secrets).EN
		if len(chosen) < maxQuotes && !slices.ContainsFunc(chosen, func(known runlog.Quote) bool { return known.Text == said }) {
			chosen = append(chosen, runlog.Quote{Line: q.line, Text: said})
		}
	}
	slices.SortStableFunc(chosen, func(a, b runlog.Quote) int { return cmp.Compare(a.Line, b.Line) })
	return chosen
}

// excerpt redacts a quote, and only then shortens it: half a secret would not be recognised.
func (l *Log) excerpt(q quote, secrets *redact.Redactor) text.Text {
	said := tidy(secrets.Text(unescape.Replace(secrets.Text(string(q.text)))))
	said, _, _ = strings.Cut(said, `,"stacktrace":`)
	at := 0
	hits := l.scanner.Scan([]byte(said))
	if i := slices.IndexFunc(hits, func(h signature.Hit) bool { return h.Phrase == q.phrase }); i >= 0 {
		at = hits[i].Start
	}
	// Before a command's error, Ansible prints its arguments and times. The room is better spent on the error's end.
	if _, stderr, found := strings.Cut(said[:at], `"stderr": "`); found && len(stderr) < leadIn {
		stderr, _, _ = strings.Cut(said[at-len(stderr):], `", "stderr_lines"`)
		return text.Raw(strings.ToValidUTF8("… "+cutAfter(stderr, leadIn+leadOut), ""))
	}
	said = cutAfter(said, at+leadOut)
	if start := min(at, len(said)-leadOut/2) - leadIn; start > 20 {
		said = "… " + strings.TrimSpace(said[start+1+strings.IndexAny(said[start:start+40], " ,"):])
	}
	return text.Raw(strings.ToValidUTF8(said, ""))
}

// cutAfter shortens s to about that many bytes, between words if it can.
func cutAfter(s string, end int) string {
	if end >= len(s) {
		return s
	}
	return s[:max(strings.LastIndexAny(s[:end], " ,"), end-40)] + " …"
}

// tidy makes one line of s, with straight quotes.
func tidy(s string) string {
	s = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(s)
	s = strings.TrimPrefix(strings.TrimPrefix(strings.ToValidUTF8(s, ""), `\n`), `\r`)
	return strings.Join(strings.Fields(s), " ")
}
