// Package charset turns text, as an editor or a terminal may have saved it, into UTF-8.
package charset

import (
	"bufio"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sampleSize is how much of a text tells its encoding.
const sampleSize = 1 << 20

// supported are taken in this order, since chardet rates a few Chinese words among English ones no higher than their misreadings.
var supported = []struct {
	name       string
	confidence int
	encoding.Encoding
}{
	{"UTF-32LE", 100, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)},
	{"UTF-32BE", 100, utf32.UTF32(utf32.BigEndian, utf32.UseBOM)},
	{"UTF-16LE", 100, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
	{"UTF-16BE", 100, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
	{"UTF-8", 1, unicode.UTF8BOM},
	{"GB18030", 1, simplifiedchinese.GB18030},
	{"ISO-8859-1", 1, charmap.Windows1252},
	{"windows-1252", 1, charmap.Windows1252},
}

// wideWord is four characters of ASCII in UTF-16. chardet knows that encoding only by its mark, which iconv -t UTF-16LE leaves out.
var wideWord = regexp.MustCompile(`([ -~]\x00){4}`)

func detect(sample []byte) encoding.Encoding {
	if at := wideWord.FindIndex(sample[:min(len(sample), 1024)]); at != nil {
		return unicode.UTF16(unicode.Endianness(at[0]%2 == 0), unicode.UseBOM)
	}
	results, _ := chardet.NewTextDetector().DetectAll(sample) // its only error is that there are none
	for _, s := range supported {
		if slices.ContainsFunc(results, func(r chardet.Result) bool { return r.Charset == s.name && r.Confidence >= s.confidence }) {
			return s.Encoding
		}
	}
	return unicode.UTF8BOM
}

// NewReader decodes a stream. A byte that means nothing in its encoding becomes U+FFFD.
func NewReader(r io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(r, sampleSize)
	sample, err := in.Peek(sampleSize)
	if err != nil && err != io.EOF {
		return nil, err
	}
	return detect(sample).NewDecoder().Reader(in), nil
}

// lineEnds also drops the mark that is left where two files were joined.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\uFEFF", "")

// Decode returns a whole file's text, with Unix line ends.
func Decode(data []byte) string {
	decoded, _ := detect(data[:min(len(data), sampleSize)]).NewDecoder().Bytes(data) // these decoders replace, and do not fail
	return lineEnds.Replace(string(decoded))
}
