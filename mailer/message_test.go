package mailer

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"umpire/parser"
)

const fromAlice = "From: Alice <alice@example.org>\n"

const ordinary = `From: =?utf-8?q?Zo=C3=AB?= <Zoe@example.org>
To: umpire+k3y@game.test, "Smith, Bob" <bob@example.org>
Cc: carol@example.org
Delivered-To: umpire@game.test
X-Original-To: umpire+k3y@game.test
Subject: Re: Round 1,
 smuggling
Date: Sat, 09 Jan 2027 14:00:00 +0000
Message-ID: <m2@example.org>
In-Reply-To: <m1@game.test> (umpire's message)
References: <m0@game.test>
 <m1@game.test>
X-Discourse-Post-Id: 42

smuggle ¥50
`

func mustParse(tb testing.TB, raw string) *Message {
	tb.Helper()
	msg, err := Parse([]byte(raw))
	if err != nil {
		tb.Fatal(err)
	}
	return msg
}

func TestParseHoweverSaved(t *testing.T) {
	want := &Message{
		Mail: parser.Mail{
			FromName: "Zoë", FromAddress: "Zoe@example.org", Subject: "Re: Round 1, smuggling",
			MessageID: "m2@example.org", Date: time.Date(2027, 1, 9, 14, 0, 0, 0, time.UTC), ForumPostID: "42",
			Parts: []parser.Part{{Plain: "smuggle ¥50\n"}},
		},
		Recipients:  []string{"umpire+k3y@game.test", "bob@example.org", "carol@example.org"},
		DeliveredTo: []string{"umpire@game.test", "umpire+k3y@game.test"},
		InReplyTo:   "m1@game.test",
		References:  []string{"m0@game.test", "m1@game.test"},
		Fingerprint: mustParse(t, ordinary).Fingerprint,
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ordinary)
	for name, raw := range map[string]string{
		"LF":             ordinary,
		"CRLF":           strings.ReplaceAll(ordinary, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(ordinary, "\n", "\r"),
		"CRCRLF":         strings.ReplaceAll(ordinary, "\n", "\r\r\n"),
		"BOM":            "\ufeff" + ordinary,
		"UTF-16":         utf16,
		"blank first":    "\n" + ordinary,
		"mbox":           "From MAILER-DAEMON Sat Jan  9 14:00:00 2027\n" + ordinary,
		"new trace":      "Received: from a by b\nReturn-Path: <zoe@example.org>\n" + ordinary,
		"malformed line": strings.Replace(ordinary, "Cc:", "this is no field\nCc:", 1),
	} {
		if diff := cmp.Diff(want, mustParse(t, raw), cmpopts.IgnoreUnexported(Message{})); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestFingerprintTellsMailsApart(t *testing.T) {
	original := mustParse(t, ordinary).Fingerprint
	for old, changed := range map[string]string{"¥50": "¥5 0", "<m2@": "<m3@", "14:00": "14:01", "Round 1": "Round 2", "Zoe@": "eve@"} {
		if mustParse(t, strings.Replace(ordinary, old, changed, 1)).Fingerprint == original {
			t.Errorf("same fingerprint with %q for %q", changed, old)
		}
	}
}

func nested(levels int) string {
	return fromAlice + strings.Repeat("Content-Type: message/rfc822\n\n"+fromAlice, levels) + "\npass\n"
}

func TestParseRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		raw  string
		want error
		from string
	}{
		"large":            {fromAlice + "\n" + strings.Repeat("x", MaxSize), ErrTooLarge, "alice@example.org"},
		"deep":             {nested(MaxDepth + 1), ErrTooDeep, "alice@example.org"},
		"many parts":       {mixed + strings.Repeat("--b\n\npass\n", MaxParts), ErrTooManyParts, "alice@example.org"},
		"many headers":     {mixed + strings.Repeat("--b\nX: "+strings.Repeat("y", maxHeaderTotal/20)+"\n\n", 21), ErrTooLarge, "alice@example.org"},
		"long part header": {mixed + "--b\n" + strings.Repeat("X: y\n", maxHeaderSize), ErrTooLarge, "alice@example.org"},
		"deep signature":   {fromAlice + "Content-Type: application/pkcs7-mime\n\n" + strings.Repeat("\x30\x80", 1<<20), ErrUnreadable, "alice@example.org"},
		"encrypted":        {fromAlice + "Content-Type: multipart/encrypted; boundary=b\n\n", ErrUnreadable, "alice@example.org"},
		"damaged base64":   {fromAlice + "Content-Transfer-Encoding: base64\n\nc211Z2dsZSAx\nM*A=\n", ErrUnreadable, "alice@example.org"},
		"two addresses":    {"From: a@example.org, b@example.org\n\npass", ErrSeveralSenders, ""},
		"two brackets":     {"From: <a@example.org> <b@example.org>\n\npass", ErrSeveralSenders, ""},
		"two fields":       {fromAlice + "From : b@example.org\n\npass", ErrSeveralSenders, ""},
	} {
		msg, err := Parse([]byte(c.raw))
		if !errors.Is(err, c.want) || msg == nil || msg.FromAddress != c.from || len(msg.Parts) > 0 {
			t.Errorf("%s: got %+v, %v", name, msg, err)
		}
	}
	for _, text := range []string{"", "smuggle 50", "Vote: Bob\n\nfor lurking"} {
		if _, err := Parse([]byte(text)); !errors.Is(err, ErrNotMail) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	if _, err := Parse([]byte(fromAlice + strings.Repeat("X: y\n", maxHeaderSize))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("endless header: got %v", err)
	}
	mustParse(t, nested(MaxDepth))
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(ordinary))
	f.Add([]byte(nested(3)))
	for _, c := range partCases {
		f.Add([]byte(c.raw))
	}
	for _, c := range robotCases {
		f.Add([]byte(c.raw))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		before := bytes.Clone(raw)
		msg, err := Parse(raw)
		if !bytes.Equal(raw, before) {
			t.Fatal("Parse changed its input")
		}
		if err != nil {
			return
		}
		if (msg.Robot == Bounce) != (msg.Bounce != nil) || strings.ContainsAny(msg.Subject+msg.FromName+msg.FromAddress, "\r\n") {
			t.Fatalf("got %+v", msg)
		}
		if text := fmt.Sprint(msg.Subject, msg.FromName, msg.Parts, msg.Unread); !utf8.ValidString(text) {
			t.Fatalf("not UTF-8: %q", text)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	raw := []byte(ordinary + strings.Repeat("> a quoted line of the mail that is being answered\n", 30))
	for b.Loop() {
		if _, err := Parse(raw); err != nil {
			b.Fatal(err)
		}
	}
}
