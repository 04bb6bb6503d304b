package mailer

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/parser"
)

const mixed = fromAlice + "Content-Type: multipart/mixed; boundary=b\n\n"

func plain(text string) []parser.Part { return []parser.Part{{Plain: text}} }

var fromBob = []parser.Mail{{FromAddress: "bob@example.org", Parts: plain("pass")}}

var partCases = map[string]struct {
	raw      string
	parts    []parser.Part
	attached []parser.Mail
	unread   []string
}{
	"no body":               {raw: fromAlice + "Subject: pass"},
	"unknown encoding":      {raw: fromAlice + "Content-Transfer-Encoding: 8-bits\n\npass", parts: plain("pass")},
	"footer after base64":   {raw: fromAlice + "Content-Transfer-Encoding: BASE64\n\ncGFzcw==\nScanned by us.\n", parts: plain("pass")},
	"base64 in odd lines":   {raw: fromAlice + "Content-Transfer-Encoding: base64\n\ncGF\nzcw==\n\nThanks\n", parts: plain("pass")},
	"sloppy escapes":        {raw: fromAlice + "Content-Transfer-Encoding: quoted-printable\n\nsm= \r\nuggle =c2=A5 a=b =21", parts: plain("smuggle ¥ a=b !")},
	"one long line":         {raw: fromAlice + "Content-Transfer-Encoding: quoted-printable\n\n" + strings.Repeat("=41", 5000), parts: plain(strings.Repeat("A", 5000))},
	"repeated parameter":    {raw: fromAlice + "Content-Type: text/plain; charset=koi8-r; charset=x\n\n\xc4\xc1", parts: plain("да")},
	"charset in the HTML":   {raw: fromAlice + "Content-Type: text/html\n\n<html><meta charset=koi8-r>\xc4\xc1", parts: []parser.Part{{HTML: "<html><meta charset=koi8-r>да"}}},
	"no last boundary":      {raw: mixed + "preamble\n--b\n\npass\n--bb\n", parts: plain("pass\n--bb")},
	"no boundary at all":    {raw: mixed + "pass", parts: plain("pass")},
	"undeclared boundary":   {raw: fromAlice + "Content-Type: multipart/mixed\n\n--x\n\npass\n--x--\n", parts: plain("--x\n\npass\n--x--\n")},
	"part without a header": {raw: mixed + "--b\nsmuggle 50\n--b--", parts: plain("--b\nsmuggle 50\n--b--")},
	"flowed": {
		raw:   fromAlice + "Content-Type: text/plain; format=flowed\n\nsmuggle \n50\n>> old \n>> text \n From me \n-- \nAl\n",
		parts: plain("smuggle 50\n>> old text \nFrom me \n-- \nAl\n"),
	},
	"delsp": {raw: fromAlice + "Content-Type: text/plain; format=Flowed; DelSp=Yes\n\nsmug \ngle  \n50\n", parts: plain("smuggle 50\n")},
	"alternatives cut around an attachment": {
		raw: fromAlice + "Content-Type: multipart/alternative; boundary=a\n\n--a\n\none two\n--a\nContent-Type: multipart/mixed; boundary=b\n\n" +
			"--b\nContent-Type: text/html\n\none\n--b\nContent-Type: application/pdf; name=my map.pdf\n\nx\n--b\nContent-Type: text/html\n\ntwo\n--b--\n--a--\n",
		parts: []parser.Part{{Plain: "one two", HTML: "one\ntwo"}}, unread: []string{"my map.pdf"},
	},
	"Notepad attachment": {
		raw:   mixed + "--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename*=utf-8''%C3%B8.TXT\nContent-Transfer-Encoding: base64\n\n//5wAGEAcwBzAA==\n--b--",
		parts: []parser.Part{{Plain: "pass", Filename: "ø.TXT"}},
	},
	"logo and signature": {
		raw:   fromAlice + "Content-Type: multipart/related; boundary=b\n\n--b\n\npass\n--b\nContent-Type: image/png; name=logo.png\n\nx\n--b\nContent-Type: text/plain; name=signature.asc\n\nx\n--b--",
		parts: plain("pass"),
	},
	"attached message":    {raw: mixed + "--b\nContent-Type: message/rfc822\n\nFrom: bob@example.org\n\npass\n--b--", attached: fromBob},
	"eml as octet-stream": {raw: mixed + "--b\nContent-Type: application/octet-stream; name=pm.eml\n\n\ufeffFrom: bob@example.org\n\npass\n--b--", attached: fromBob},
	"digest":              {raw: fromAlice + "Content-Type: multipart/digest; boundary=b\n\n--b\n\nFrom: bob@example.org\n\npass\n--b--", attached: fromBob},
	"attached with two senders": {
		raw:    mixed + "--b\nContent-Type: message/rfc822; name=pm.eml\n\nFrom: a@example.org, b@example.org\n\npass\n--b--",
		unread: []string{"pm.eml"},
	},
}

func TestParts(t *testing.T) {
	for name, c := range partCases {
		t.Run(name, func(t *testing.T) {
			msg := mustParse(t, c.raw)
			if diff := cmp.Diff(c.parts, msg.Parts) + cmp.Diff(c.attached, msg.Attached) + cmp.Diff(c.unread, msg.Unread); diff != "" {
				t.Error(diff)
			}
		})
	}
}
