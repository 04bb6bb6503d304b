package mailer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"umpire/parser"
)

func write(t *testing.T, letter Letter) *Message {
	t.Helper()
	raw, err := letter.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(raw)) {
		if len(line) > 1000 || strings.HasPrefix(line, "Bcc") || strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
			t.Errorf("unfit to send: %q", line)
		}
	}
	return mustParse(t, string(raw))
}

func TestLetterReadsBack(t *testing.T) {
	letter := Letter{
		FromName: `Zoë's "game", \ 2`, From: "umpire@game.test", ToName: "Smith, Al", To: "al@example.org", ReplyTo: "umpire+k3y@game.test",
		Subject: strings.Repeat("Round 1: ¥ ", 12) + "end", Text: strings.Repeat("long ", 400) + "\n", HTML: "<p>¥</p>",
		MessageID: "m2@game.test", InReplyTo: "m1@example.org", References: []string{"m0@game.test"},
		Date: time.Date(2027, 1, 9, 14, 0, 0, 0, time.UTC), IsAnswer: true,
		Attachments: []Attachment{{"pöst.txt", "text/plain", []byte("[b]¥[/b]")}, {"map.png", "image/png", []byte{0x89}}},
	}
	msg := write(t, letter)
	want := parser.Mail{
		FromName: letter.FromName, FromAddress: letter.From, Subject: letter.Subject, MessageID: letter.MessageID, Date: letter.Date,
		Parts: []parser.Part{{Plain: letter.Text, HTML: letter.HTML}, {Plain: "[b]¥[/b]", Filename: "pöst.txt"}},
	}
	if diff := cmp.Diff(want, msg.Mail); diff != "" {
		t.Error(diff)
	}
	got := fmt.Sprint(msg.Recipients, msg.header.addresses("reply-to"), msg.References, msg.Unread, msg.InReplyTo, " ", msg.header.get("auto-submitted"))
	if got != "[al@example.org] [umpire+k3y@game.test] [m0@game.test m1@example.org] [map.png]m1@example.org auto-replied" {
		t.Errorf("got %s", got)
	}
}

func TestLetterCannotAddAHeader(t *testing.T) {
	const hostile = "x\r\nBcc: eve@evil.example"
	msg := write(t, Letter{
		FromName: hostile, From: "umpire@game.test", ToName: `"<eve@evil.example>, ` + hostile, To: "al@example.org",
		Subject: hostile + strings.Repeat("y", 2000), InReplyTo: hostile, References: []string{hostile, "m0@game.test"},
		Attachments: []Attachment{{Name: hostile, MediaType: hostile}},
	})
	if !slices.Equal(msg.Recipients, []string{"al@example.org"}) || !slices.Equal(msg.References, []string{"m0@game.test"}) ||
		msg.header.get("auto-submitted") != "auto-generated" || !strings.HasSuffix(msg.MessageID, "@game.test") {
		t.Errorf("got %+v", msg)
	}
	for _, letter := range []Letter{{To: "al@example.org, eve@evil.example"}, {To: hostile}, {To: "al@example.org", ReplyTo: hostile}, {To: "al@example.org", MessageID: hostile}} {
		letter.From = "umpire@game.test"
		if _, err := letter.Bytes(); Classify(err) != Permanent {
			t.Errorf("%+v: got %v", letter, err)
		}
	}
}

func TestLongThreadKeepsItsEnds(t *testing.T) {
	letter := Letter{From: "umpire@game.test", To: "al@example.org"}
	for i := range 100 {
		letter.References = append(letter.References, fmt.Sprintf("m%d@game.test", i))
	}
	if got := write(t, letter).References; len(got) != maxReferences || got[0] != "m0@game.test" || got[len(got)-1] != "m99@game.test" {
		t.Errorf("got %q", got)
	}
}
