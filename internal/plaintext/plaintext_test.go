package plaintext

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"clean":            "Zoë\nBob\n",
		"mark and CRLF":    "\xef\xbb\xbfZoë\r\nBob\r\n",
		"old Mac":          "Zoë\rBob\r",
		"Windows-1252":     "Zo\xeb\r\nBob\r\n\x1a",
		"UTF-16LE, marked": "\xff\xfeZ\x00o\x00\xeb\x00\n\x00B\x00o\x00b\x00\n\x00",
		"UTF-16BE, bare":   "\x00Z\x00o\x00\xeb\x00\n\x00B\x00o\x00b\x00\n",
	} {
		if got := Decode([]byte(data)); got != "Zoë\nBob\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestCharsets(t *testing.T) {
	long := strings.Repeat("plain ", 2000)
	for _, c := range []struct{ label, data, want string }{
		{"", "Zo\xc3\xab \x96 Al", "Zoë – Al"},
		{"utf-8", "Zo\xc3\xab \x96 Al", "Zoë – Al"},
		{"", long + "Zoë", long + "Zoë"},
		{"", long + "Zo\xeb", long + "Zoë"},
		{"us-ascii", "¥50", "¥50"},
		{"iso-8859-1", "¥50", "¥50"},
		{"iso-8859-1", "\x93hi\x94", "“hi”"},
		{"x-no-such", "caf\xe9", "café"},
		{"cp1251", "\xe4\xe0", "да"},
		{"Shift_JIS", "\x82\x54\x82\x4f", "５０"},
		{"gb2312", "\xd6\xd0", "中"},
		{"iso-2022-jp", "\x1b$B#5#0\x1b(B", "５０"},
		{"utf-16", "p\x00a\x00", "pa"},
		{"utf-8", "\xfe\xff\x00p\x00a", "pa"},
		{"", "\xef\xbb\xbfZo\xc3\xab", "Zoë"},
		{"", "<html><meta charset=koi8-r>\xc4\xc1", "<html><meta charset=koi8-r>да"},
		{"", "<html><meta charset=koi8-r>да", "<html><meta charset=koi8-r>да"},
		{"", `<?xml version="1.0" encoding="windows-1251"?>` + "\xe4\xe0", `<?xml version="1.0" encoding="windows-1251"?>да`},
	} {
		if got := DecodeLabelled([]byte(c.data), c.label); got != c.want {
			t.Errorf("%.40q as %q: got %.40q, want %.40q", c.data, c.label, got, c.want)
		}
	}
}
