package render

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape spells out whatever could move the cursor, reorder text or hide it:
// C0 and C1 controls, bidirectional marks, and bytes that are not UTF-8.
func Escape(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, steersTerminal) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\t':
			out.WriteByte(' ')
		case size == 1 && (r == utf8.RuneError || steersTerminal(r)):
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case steersTerminal(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

func steersTerminal(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
