package parser

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var (
	testNow     = time.Date(2027, 1, 20, 15, 0, 0, 0, time.UTC) // a Wednesday
	testOptions = Options{Now: testNow, IsPlayer: func(name string) bool {
		return slices.Contains([]string{"ann", "ben", "cy", "dr: no", "cat at home", "ann_99"}, strings.ToLower(name))
	}}
)

const (
	umpireMail = OpeningMark + "\nYou can send:\npass\ninspect 30\n" + ClosingMark + "\n"
	outlook    = "From: Umpire <u@example.org>\nSent: 9 January 2027 10:00\nTo: Ann\nSubject: Round 1\n\n"
	wrote      = "On 9 Jan 2027 at 10:00, Umpire <u@example.org> wrote:\n"
)

func plainMail(subject, text string) Mail {
	return Mail{Subject: subject, Parts: []Part{{Plain: text}}}
}

func quoted(text string) string {
	return "> " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n> ") + "\n"
}

// said puts a reading in one line for each speaker.
func said(r Reading) []string {
	var lines []string
	if r.Text != "" {
		lines = append(lines, "own: "+r.Text)
	}
	for _, p := range r.Enclosed {
		lines = append(lines, describe(p))
	}
	return lines
}

func describe(p Piece) string {
	line := p.Name
	if p.Address != "" {
		line += " <" + p.Address + ">"
	}
	if p.ID != "" {
		line += " #" + p.ID
	}
	if !p.Time.IsZero() {
		line += p.Time.UTC().Format(" @Jan 2 15:04")
	}
	if p.Edited {
		line += " edited"
	}
	if p.NoBody {
		return line + " (no body)"
	}
	return line + ": " + p.Text
}

// check compares what was said, and that a warning holds the given words or that there is none.
func check(t *testing.T, got Reading, err error, want []string, warning string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, said(got)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if all := strings.Join(got.Warnings, "\n"); !strings.Contains(all, warning) || warning == "" && all != "" {
		t.Errorf("warnings %q, want %q", all, warning)
	}
}

var replies = []struct{ name, text, want string }{
	{"intro on the order's line", "final\ninspect 5 " + wrote + quoted(umpireMail), "final\ninspect 5"},
	{"typed under an intro", wrote + "\npass", "pass"},
	{"typed between an intro and its quote", "Hello\n" + wrote + "pass\n" + quoted(umpireMail), "Hello\npass"},
	{"typed between an intro and umpire's words", wrote + "pass\n" + umpireMail, "pass"},
	{"a phone's tags", "<div dir=\"auto\">inspect&nbsp;5</div><div><br></div><div>final</div>\n> <div>a</div><div>pass</div>", "inspect 5\n\nfinal"},
	{"tags further down", "inspect 5\n<s>pass</s>final<br>a<b <ann@example.org> <i>", "inspect 5\nfinal\na<b <ann@example.org> <i>"},
	{"a face is no quote mark", ">:( fine\n>pass", ">:( fine"},
	{"one number", "57\n" + wrote + quoted(umpireMail), "57"},
	{"a date above an undated intro", "away until 2027-01-12\nUmpire wrote:\n> pass", "away until 2027-01-12"},
	{"typed under the opening mark", quoted(OpeningMark+"\npass") + "inspect 5\n" + quoted("inspect 30\n"+ClosingMark), "inspect 5"},
	{"no intro and no quote marks", "inspect 5\n" + umpireMail + "final", "inspect 5\nfinal"},
	{"marks wrapped", "inspect 5\n~ umpire: write\nabove this line ~\npass\n~ umpire: end of\nmessage\n~\nfinal", "inspect 5\nfinal"},
	{"marks behind initials", "UG> ~ umpire: write above\nUG> this line ~\nUG> pass\ninspect 5", "inspect 5"},
	{"order on the mark's line", "inspect 5" + umpireMail, "inspect 5"},
	{"closing mark missing", "inspect 5\n" + OpeningMark + "\npass", "inspect 5"},
	{"opening mark missing", "inspect 5\n" + outlook + "pass\n" + ClosingMark + "\nfinal", "inspect 5\nfinal"},
	{"only the closing mark", "pass\n" + ClosingMark + "\nfinal", "final"},
	{"talk like a mark", "pass\nUmpire, end of message", "pass\nUmpire, end of message"},
	{"own earlier mail below", "inspect 5\n" + outlook + outlook + umpireMail + "inspect 99", "inspect 5"},
	{"wrapped quote lost its mark", "> You have not sent an order for this round, so the rules make you\ninspect 30\n> unless you write.\n\npass", "pass"},
	{"dividers", "plans\n--\npass\n____\nfinal\n-----", "plans\n--\npass\n____\nfinal"},
	{"signature", "pass\n-- \nAnn\ninspect 30", "pass"},
	{"signature without its space", "pass\n--\nAnn\nann@example.org", "pass"},
	{"order below a tagline", "Sent from my iPhone\n\npass", "pass"},
	{"legal footer", "pass\n\nThis message is meant for the addressee alone. If it reached you\nby mistake, delete it.", "pass"},
	{"orders that look like a header", "From: Sweden\nTo: Norway", "From: Sweden\nTo: Norway"},
	{"wrapped talk", "Whatever Ben has been telling you all week, there is no way that I will\ninspect 30", "Whatever Ben has been telling you all week, there is no way that I will inspect 30"},
	{"long orders of one kind", "attack the Northwest Territory from Western United States with 12 armies\nattack Peru", "attack the Northwest Territory from Western United States with 12 armies\nattack Peru"},
	{"odd spaces", "\ufeffin\u200bspect\u00a05", "inspect 5"},
	{"struck out", "inspect ~~30~~ 5\n~~~~~~\n[s]pass[/s]final", "inspect  5\n~~~~~~\nfinal"},
	{"dashed intro", "pass\n---- Umpire wrote ----\n\ninspect 30", "pass"},
	{"French", "pass\nLe sam. 9 janv. 2027 à 10:00, Umpire <u@example.org> a\nécrit\u00a0:\ninspect 30", "pass"},
	{"Dutch", "pass\nOp za 9 jan 2027 om 10:00 schreef Umpire <u@example.org\n>:\n\n> inspect 30", "pass"},
	{"Japanese", "pass\n2027年1月9日(土) 10:00 Umpire <u@example.org>:\ninspect 30", "pass"},
	{"Chinese header", "pass\n------------------ 原始邮件 ------------------\n发件人: Umpire\n主题: 1\n\ninspect 30", "pass"},
	{"Russian", "pass\n>Суббота, 9 января 2027, 10:00 +03:00 от Umpire <u@example.org>:\n>\n>inspect 30", "pass"},
	{"bold header", "pass\n\n*Von:* Umpire [mailto:u@example.org]\n*Gesendet:* Samstag, 9. Januar 2027\n*Betreff:* 1\n\ninspect 30", "pass"},
	{"header in an unknown language", "pass\n\nNuo: Ann <ann@example.org>\nIšsiųsta: 2027 m. sausio 9 d. 10:00\nKam: Umpire\nTema: 1\n\ninspect 30", "pass"},
	{"contact details", "Mail: <ann@example.org>\nHours: 9:00 on\npass", "Mail: <ann@example.org>\nHours: 9:00 on\npass"},
	{"GroupWise", "pass\n\n>>> Ann <ann@example.org> 1/9/2027 10:00 AM >>>\ninspect 30", "pass"},
	{"Tuta", "pass\n\nJan 9, 2027, 10:00 by ann@example.org:\n\ninspect 30", "pass"},
	{"flourishes", "hello~~\npass\n~~final~~\nbye~~", "hello~~\npass\n\nbye~~"},
	{"an old forward in the quote", "pass\n" + wrote + quoted("--- Forwarded message ---\n"+outlook+"inspect 30"), "pass"},
}

func TestReplies(t *testing.T) {
	for _, c := range replies {
		t.Run(c.name, func(t *testing.T) {
			got, err := ReadMail(plainMail("Re: Round 1", c.text), testOptions)
			check(t, got, err, []string{"own: " + c.want}, "")
		})
	}
}

var htmlReplies = map[string]string{
	"struck out":         `pass<br><span style="text-decoration: line-through">final</span><del>final</del>`,
	"hidden":             `<p hidden>final</p><div style="DISPLAY: none !important">final</div><span style="font-size:0px">final</span>pass`,
	"style sheet":        `<style>p{margin:0} span.x, .y{display:none}</style><span class=x>final</span>pass`,
	"indented":           `<blockquote style="margin:0 0 0 40px;border:none;padding:0px">pass</blockquote>`,
	"between":            `<blockquote type=cite>final</blockquote>pa<b>ss</b><blockquote type=cite>final</blockquote>`,
	"signature":          `pass<br><span class="gmail_signature_prefix">-- </span><br><div>final</div>`,
	"preformatted":       "<pre>pass\n&gt; final</pre>",
	"Outlook's dingbats": `<p class=MsoListParagraph><span style="mso-list:Ignore">o<span>&nbsp;</span></span>pass <span style="font-family:Wingdings">J</span></p>`,
	"zero-size box":      `<div style="font-size:0"><div style="font-size:14px">pass</div></div>`,
}

func TestHTMLShowsWhatPlainTextLoses(t *testing.T) {
	for name, source := range htmlReplies {
		t.Run(name, func(t *testing.T) {
			got, err := ReadMail(Mail{Parts: []Part{{Plain: "pass\nfinal", HTML: source}}}, testOptions)
			check(t, got, err, []string{"own: pass"}, "")
		})
	}
}

func TestAttachmentCountsBelowUnquotedHistory(t *testing.T) {
	got, err := ReadMail(Mail{Subject: "RE: 1", Parts: []Part{{Plain: "pass\n" + outlook + "inspect 30"}, {Plain: "final", Filename: "o.txt"}}}, testOptions)
	check(t, got, err, []string{"own: pass\nfinal"}, "")
}

func TestSignatureIsSetAside(t *testing.T) {
	if got, _ := ReadMail(plainMail("", "hello\n-- \npass"), testOptions); got.SetAside != "--\npass" {
		t.Errorf("set aside %q", got.SetAside)
	}
}

func TestSubject(t *testing.T) {
	for _, c := range []struct{ subject, text, want string }{
		{"[lg] vote: Ben", "\nSent from my phone", "vote: Ben"},
		{"Fwd: pass", "", "pass"},
		{"pass", "hello", ""},
		{"Re: [lg] pass", "", ""},
		{"[lg] AW: pass", "", ""},
		{"Fwd: Re[2]: pass", "", ""},
		{"VS: pass", "", ""},
		{"Fwd: pass", umpireMail, ""},
		{"XY: pass", wrote + "> inspect 30", ""},
	} {
		if got, _ := ReadMail(plainMail(c.subject, c.text), testOptions); got.Subject != c.want {
			t.Errorf("subject %q above %q gives %q, want %q", c.subject, c.text, got.Subject, c.want)
		}
	}
}

func TestOwnWords(t *testing.T) {
	for text, want := range map[string]string{
		"> pass\r\n[quote=Ben][quote]a[/quote]b[/quote][b]inspect[/b] 5": "inspect 5",
		umpireMail + "final": "final",
		"[quote]" + OpeningMark + "\npass\n[/quote]\nfinal":          "final",
		"final\n[quote]pass\npass\n" + ClosingMark + "[/quote]":      "final",
		"vote [GFF] Ben ||or Cy|| [spoiler=x]pass[/spoiler]":         "vote [GFF] Ben",
		"vote [B] Team\n[quote]never closed\npass":                   "vote [B] Team",
		"pass\nas Ben:\nfinal":                                       "pass\nas Ben:\nfinal",
		"[V]Ben[/V]\np\u0336a\u0336s\u0336s\u0336":                   "vote Ben",
		"pass\n--- Forwarded message ---\n" + outlook + "final":      "pass",
		"---Quote (Originally by Ben)---\npass\n---End Quote---\n57": "57",
	} {
		if got := OwnWords(text).Text; got != want {
			t.Errorf("OwnWords(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, part := range map[string]Part{
		"bytes":    {Plain: strings.Repeat("x", MaxTextBytes+1)},
		"lines":    {Plain: strings.Repeat("\n", MaxLines+1)},
		"breaks":   {HTML: strings.Repeat("<br>", MaxLines+1)},
		"quotes":   {Plain: strings.Repeat("[quote=Ann]", MaxNesting+1)},
		"elements": {HTML: strings.Repeat("<div>", 1000)},
		"messages": {Plain: strings.Repeat("as Ann: pass\n", MaxEnclosed+1)},
	} {
		if _, err := ReadHostMail(Mail{Parts: []Part{part}}, testOptions); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v, want ErrTooLarge", name, err)
		}
	}
}

func FuzzReadHostMail(f *testing.F) {
	for _, c := range replies {
		f.Add("Re: 1", c.text, "")
	}
	for _, source := range htmlReplies {
		f.Add("", "", source)
	}
	for _, c := range forwards {
		f.Add(c.subject, c.text, "")
	}
	for _, c := range pastes {
		f.Add("", c.text, "")
	}
	for _, c := range notifications {
		f.Add("", c.text, "")
	}
	options := testOptions
	options.Boards = []Board{{Author: "note from {name}", BodyAfter: "it says {any}:", BodyBefore: "bye"}}
	f.Fuzz(func(t *testing.T, subject, text, html string) {
		m := Mail{Subject: subject, Parts: []Part{{Plain: text, HTML: html}}}
		m.Attached = []Mail{m}
		if _, err := ReadHostMail(m, options); err != nil && !errors.Is(err, ErrTooLarge) {
			t.Fatal(err)
		}
	})
}

// Whatever umpire writes between its marks, a reply gives back only the new order.
func FuzzUmpireNeverComesBack(f *testing.F) {
	for _, c := range replies {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, inside string) {
		got, err := ReadMail(plainMail("Re: 1", "57\n"+outlook+OpeningMark+"\n"+inside+"\n"+ClosingMark), testOptions)
		if err == nil && (got.Text != "57" || len(got.Enclosed) > 0) {
			t.Fatalf("got %+v", got)
		}
	})
}

func BenchmarkShortReply(b *testing.B) {
	m := plainMail("Re: [lg] Round 1", "inspect 5\n\nSent from my iPhone\n\n"+wrote+quoted(OpeningMark+strings.Repeat("\nA line of the result, of ordinary length.", 30)+"\n"+ClosingMark))
	b.ReportAllocs()
	for b.Loop() {
		_, _ = ReadMail(m, testOptions)
	}
}

// Time for each byte should not grow with size.
func BenchmarkRepeatedLines(b *testing.B) {
	for i, line := range []string{
		"pass\n", wrote, wrote + "> x\n", "From: a\n", "--- Original Message ---\n> x\n", umpireMail, "[b][quote ", "~~ ** `", "Ann sent you a message on x\n",
		"This message is long\n", "[/quote]\n", "a:\n", "as I said: at at 1:00\n", "--\n", "a — b 1:00\n",
	} {
		for _, n := range []int{800, 8000} {
			b.Run(fmt.Sprint(i, "x", n), func(b *testing.B) {
				text := "as Ann:\n" + strings.Repeat(line, n)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = ReadPaste(text, testOptions)
					_, _ = ReadPaste(text[len("as Ann:\n"):], testOptions)
				}
			})
		}
	}
}

func TestTextThatMayBeEarlierMailIsSetAside(t *testing.T) {
	for text, own := range map[string]string{
		"On 9 Jan 2027 at 10:00, Ben <b@example.org> wrote:\npass": "",
		"Hello\n" + wrote + "pass":                                 "Hello",
	} {
		if got, err := ReadMail(plainMail("Re: 1", text), testOptions); err != nil || got.Text != own || got.SetAside != "pass" {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}
