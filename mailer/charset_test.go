package mailer

import "testing"

func TestDecodeText(t *testing.T) {
	for _, c := range []struct{ label, data, want string }{
		{"", "\xa550", "¥50"},
		{"utf-8", "caf\xe9 ¥", "café ¥"},
		{"us-ascii", "¥50", "¥50"},
		{"iso-8859-1", "¥50", "¥50"},
		{"iso-8859-1", "\x93hi\x94", "“hi”"},
		{"x-no-such", "caf\xe9", "café"},
		{"cp1251", "\xe4\xe0", "да"},
		{"Shift_JIS", "\x82\x54\x82\x4f", "５０"},
		{"cp932", "\x82\x54\x82\x4f", "５０"},
		{"gb2312", "\xd6\xd0", "中"},
		{"cp850", "caf\x82", "café"},
		{"", "\x1b$B#5#0\x1b(B", "５０"},
		{"utf-16", "pass", "pass"},
		{"utf-16", "p\x00a\x00", "pa"},
		{"utf-8", "\xfe\xff\x00p\x00a", "pa"},
		{"utf-32le", "p\x00\x00\x00", "p"},
		{"unicode-1-1-utf-7", "+AKU-50 +- 1", "¥50 + 1"},
	} {
		if got := decodeText([]byte(c.data), c.label); got != c.want {
			t.Errorf("%q as %q: got %q, want %q", c.data, c.label, got, c.want)
		}
	}
}

func TestDecodeWords(t *testing.T) {
	for value, want := range map[string]string{
		"Re: =?UTF-8?Q?smuggle_=C2?= =?UTF-8?B?pTUw?= now": "Re: smuggle ¥50 now",
		"=?iso-8859-1?q?=A5?= =?koi8-r*ru?q?=C4=C1?=":      "¥да",
		"=?utf-8?q?one=0Atwo?=":                            "one two",
		"caf\xe9 =?broken":                                 "café =?broken",
	} {
		if got := decodeWords(value, ""); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}
