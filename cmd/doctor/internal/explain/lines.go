package explain

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
	"regexp"

	"doctor/internal/charset"
	"doctor/internal/text"
)

const (
	// A longer line is read in pieces, which overlap so that no phrase is cut.
	pieceSize    = 64 << 10
	pieceOverlap = 512
	sniffSize    = 4 << 10
)

// eachLine hands every line to visit, as clean UTF-8 that is valid only during
// the call, and returns how many lines there were.
func eachLine(r io.Reader, visit func(number int, line []byte)) (int, error) {
	in, lineEnd, err := openText(r)
	if err != nil {
		return 0, err
	}
	var piece, cleaned []byte
	for number, blank := 1, true; ; {
		raw, err := in.ReadSlice(lineEnd)
		partial := errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !partial && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if partial || len(piece) > 0 {
			piece = append(piece, raw...)
			raw = piece
		}
		cleaned = withoutColours(cleaned[:0], asTyped(bytes.TrimRight(raw, "\r\n")))
		line := withoutQuoteMarks(cleaned)
		blank = blank && len(bytes.TrimSpace(line)) == 0
		visit(number, line)
		switch {
		case partial:
			piece = append(piece[:0], piece[len(piece)-pieceOverlap:]...)
		case err == nil:
			piece, number = piece[:0], number+1
		case blank:
			return 0, text.Errorf("it is empty", "内容为空")
		case len(raw) == 0:
			return number - 1, nil
		default:
			return number, nil
		}
	}
}

// openText tells from the first bytes whether it is text, and how its lines end.
func openText(r io.Reader) (in *bufio.Reader, lineEnd byte, err error) {
	if r, err = charset.NewReader(r); err != nil {
		return nil, 0, err
	}
	in = bufio.NewReaderSize(r, pieceSize)
	head, err := in.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, 0, err
	}
	if isBinary(head) {
		return nil, 0, text.Errorf("it is not text", "内容不是文本").WithHint(text.Of(
			"Unpack a compressed log first. For a journal, use `journalctl -u etcd --no-pager | doctor explain -`.",
			"压缩过的日志请先解压。journal 日志请用 `journalctl -u etcd --no-pager | doctor explain -`。"))
	}
	lineEnd = '\n'
	if bytes.Count(head, []byte("\r")) > 1 && !bytes.Contains(head, []byte("\n")) {
		lineEnd = '\r'
	}
	return in, lineEnd, nil
}

// padding is what KubeKey prints around a download, and what a crash or a rotation leaves in a log.
var padding = regexp.MustCompile(`\x00{32,}`)

func isBinary(head []byte) bool {
	head = padding.ReplaceAll(head, nil)
	controls := 0
	for _, b := range head {
		if b < '\a' || b > '\r' && b < ' ' && b != '\x1b' {
			controls++
		}
	}
	return controls*25 > len(head) || bytes.Count(head, []byte("\uFFFD"))*100 > len(head) && !bytes.Contains(head, []byte(" "))
}

// asTyped undoes what a web page or a rotation has done to a line.
func asTyped(line []byte) []byte {
	if bytes.IndexByte(line, '&') >= 0 && (bytes.Contains(line, []byte("&quot;")) || bytes.Contains(line, []byte("&#3")) || bytes.Contains(line, []byte("&gt;"))) {
		line = []byte(html.UnescapeString(string(line)))
	}
	if bytes.IndexByte(line, 0) >= 0 {
		line = bytes.ReplaceAll(line, []byte{0}, nil)
	}
	if bytes.Contains(line, []byte("\u00a0")) {
		line = bytes.ReplaceAll(line, []byte("\u00a0"), []byte(" "))
	}
	return line
}

// spelledEscapes are what editors, browsers and syslog make of the escape character.
var spelledEscapes = []string{"\x1b", "^[", `\u001b`, `\x1b`, `\033`, `\e`, "#033", "␛", "\uFFFD", "ESC"}

// withoutColours appends line to out, less its control sequences. Colours are
// known even where the escape character was lost.
func withoutColours(out, line []byte) []byte {
	for {
		at := bytes.IndexByte(line, '[')
		if at < 0 {
			return append(out, line...)
		}
		out, line = append(out, line[:at]...), line[at+1:]
		end := 0
		for end < len(line) && (isDigit(line[end]) || line[end] == ';' || line[end] == '?') {
			end++
		}
		escaped := len(out) > 0 && out[len(out)-1] == '\x1b'
		if end == len(line) || !escaped && (end == 0 || line[end] != 'm') {
			out = append(out, '[')
			continue
		}
		line = line[end+1:]
		for _, escape := range spelledEscapes {
			if bytes.HasSuffix(out, []byte(escape)) {
				out = out[:len(out)-len(escape)]
				break
			}
		}
	}
}

// withoutQuoteMarks removes what Markdown and mail put before a quoted line.
func withoutQuoteMarks(line []byte) []byte {
	for {
		rest := bytes.TrimLeft(line, " ")
		if len(rest) == 0 || rest[0] != '>' || len(rest) > 1 && rest[1] != ' ' && rest[1] != '>' && rest[1] != '\t' {
			return line
		}
		line = bytes.TrimPrefix(rest[1:], []byte(" "))
	}
}

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }
func isNameByte(b byte) bool {
	return isDigit(b) || isLetter(b) || b == '-' || b == '_' || b == '.'
}
func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}
