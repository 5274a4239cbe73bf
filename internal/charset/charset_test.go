package charset

import "testing"

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"UTF-8 with a mark":       {"\xef\xbb\xbfa: 密\r\n", "a: 密\n"},
		"UTF-16LE":                {"\xff\xfea\x00\xc6\x5b\r\x00\n\x00", "a密\n"},
		"UTF-16BE":                {"\xfe\xff\x00a\x5b\xc6", "a密"},
		"UTF-16LE without a mark": {"u\x00s\x00e\x00r\x00", "user"},
		"UTF-16BE without a mark": {"\x5b\xc6\x00u\x00s\x00e\x00r\x00:", "密user:"},
		"UTF-32LE":                {"\xff\xfe\x00\x00a\x00\x00\x00", "a"},
		"GBK":                     {"a: \xc3\xdc\xc2\xeb\r\n", "a: 密码\n"},
		"one word of GBK":         {"hosts: [node1, node2] # \xd6\xf7\nuser: root\n", "hosts: [node1, node2] # 主\nuser: root\n"},
		"one word of UTF-8":       {"the password of the first host is: 密\n", "the password of the first host is: 密\n"},
		"Windows-1252":            {"the password of the host: caf\xe9\nuser: root\n", "the password of the host: café\nuser: root\n"},
		"UTF-8 Latin":             {"café\n", "café\n"},
		"joined files, old Mac":   {"a\r\n\xef\xbb\xbfb\rc", "a\nb\nc"},
	} {
		if got := Decode([]byte(c.data)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
