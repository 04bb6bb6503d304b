package mailer

import "testing"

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
