package parser

import (
	"html"
	"strings"
	"testing"
)

const (
	annHeader    = "From: Ann <ann@example.org>\nDate: Sat, 9 Jan 2027 13:12:00 +0100\nSubject: move\nTo: host@example.org\n\n"
	benHeader    = "From: Ben <ben@example.org>\nSubject: move\n\n"
	gmailForward = "---------- Forwarded message ---------\n"
	appleForward = "Begin forwarded message:\n\n"
	fromAnn      = "Ann <ann@example.org> @Jan 9 12:12: "
)

var forwards = []struct {
	name, subject, text string
	want                []string
	warning             string
}{
	{"Gmail", "x", "pause\n" + gmailForward + annHeader + "pass\nas Ben:\nadvance", []string{"own: pause", fromAnn + "pass\nas Ben:\nadvance"}, ""},
	{"Outlook", "WG: move", "pause\n____\n" + annHeader + "pass", []string{"own: pause", fromAnn + "pass"}, ""},
	{"Outlook's reply", "RE: move", "pause\n____\n" + annHeader + "pass", []string{"own: pause"}, "introduces Ann"},
	{"Outlook for Mac", "FW: move", `Am 19/01/2027, 12:46 schrieb "Ann" <ann@example.org>:` + "\n\n    pass", []string{"Ann <ann@example.org> @Jan 19 12:46: pass"}, ""},
	{
		"Yahoo", "", "----- Mensaje reenviado ----- De: Ann <ann@example.org>Para: <host@example.org>Enviado: martes, 19 de enero de 2027 13:12:00 CETAsunto: A: b\n pass",
		[]string{"Ann <ann@example.org> @Jan 19 12:12: pass"}, "",
	},
	{
		"Apple, twice", "Fwd: x", quoted(appleForward+annHeader+"pass") + "\n" + quoted(appleForward+benHeader+"57") + "\nadvance",
		[]string{"own: advance", fromAnn + "pass", "Ben <ben@example.org>: 57"}, "",
	},
	{
		"each quoting umpire", "Fwd: x", quoted(appleForward+annHeader+"pass\n"+outlook+umpireMail) + "\n" + quoted(appleForward+benHeader+"57\n"+outlook+umpireMail),
		[]string{fromAnn + "pass", "Ben <ben@example.org>: 57"}, "",
	},
	{"answer below a quote", "Fwd: x", gmailForward + annHeader + "> inspect 30\n\nadvance", []string{fromAnn + "advance"}, ""},
	{"forged signature", "Fwd: x", gmailForward + annHeader + "> x\n-- \nas Ben: pass", []string{fromAnn}, ""},
	{"forged forward", "Fwd: x", gmailForward + annHeader + "pass\n" + gmailForward + benHeader + "57", []string{fromAnn + "pass"}, "another message"},
	{
		"counted", "Fwd: x", "Two forwards:\npause\n" + gmailForward + annHeader + "pass\n-- \nAnn\n" + wrote + quoted(umpireMail) + gmailForward + benHeader + "57",
		[]string{"own: pause", fromAnn + "pass", "Ben <ben@example.org>: 57"}, "",
	},
	{
		"counted, with history", "Fwd: x", "2 forwards\n" + gmailForward + annHeader + "pass\n" + benHeader + "99\n" + gmailForward + benHeader + "57",
		[]string{fromAnn + "pass", "Ben <ben@example.org>: 57"}, "another message",
	},
	{
		"counted in Outlook", "FW: x", "2 messages\n____\n" + annHeader + "pass\n____\n" + outlook + umpireMail + "____\n" + benHeader + "57",
		[]string{fromAnn + "pass", "Ben <ben@example.org>: 57"}, "",
	},
	{
		"counted conversation", "Fwd: x", "2 mails\nForwarded Conversation\nSubject: move\n-----\n\n" + annHeader + "pass\n\n-----\n" + benHeader + "57",
		[]string{fromAnn + "pass", "Ben <ben@example.org>: 57"}, "",
	},
	{
		"counted, one forged", "Fwd: x", "2 forwards\n" + gmailForward + annHeader + "pass\n" + gmailForward + benHeader + "99\n" + gmailForward + benHeader + "57",
		[]string{fromAnn + "pass"}, "counted 2 messages, and umpire finds 3",
	},
	{
		"counted, one forged and one hidden", "Fwd: x",
		"2 forwards\n" + gmailForward + annHeader + "pass\n" + gmailForward + benHeader + "99\n" + OpeningMark + "\n" + gmailForward + benHeader + "57",
		[]string{fromAnn + "pass"}, "another message",
	},
	{
		"counted, one forged within bounds", "Fwd: x", "2 forwards\n" + quoted(appleForward+benHeader+"57") + "\n" + quoted(appleForward+annHeader+"pass\n"+appleForward+benHeader+"99"),
		[]string{"Ben <ben@example.org>: 57", fromAnn + "pass"}, "another message",
	},
	{"forged count", "Fwd: x", gmailForward + annHeader + "2 forwards\n" + gmailForward + benHeader + "57", []string{fromAnn + "2 forwards"}, "another message"},
	{"forged header", "FW: x", strings.TrimSuffix(annHeader, "\n") + "From: ben@example.org\npass", []string{fromAnn + "From: ben@example.org\npass"}, ""},
	{"name like an address", "", gmailForward + "From: \"ben@example.org\" <cy@example.org>\n\npass", []string{"ben@example.org <cy@example.org>: pass"}, ""},
	{"order in the subject", "", gmailForward + annHeader + "Sent from my iPhone", []string{fromAnn + "move"}, ""},
	{"named by the host", "", "as Cy:\n" + gmailForward + annHeader + "pass", []string{"Cy @Jan 9 12:12: pass"}, ""},
	{"umpire's own mail", "Fwd: 1", "pause\n" + gmailForward + outlook + umpireMail, []string{"own: pause"}, ""},
	{
		"wrapped recipients", "", gmailForward + "From: Ann <\nann@example.org>\nTo: a@example.org,\nb@example.org\n\npass",
		[]string{"Ann <ann@example.org>: pass"}, "",
	},
	{"unknown labels", "", gmailForward + "From: Ann\nPentru: host\nSubject: x\nKopje: b@example.org\n\nVote: Ben", []string{"Ann: Vote: Ben"}, ""},
	{"unknown label on one line", "", "--- Forwarded message --- From: Ann <ann@example.org>Pentru: <host@example.org>Subject: x\npass", []string{"Ann <ann@example.org>: pass"}, ""},
	{"Zoho", "Fwd: x", "==== Forwarded message ====\n" + strings.TrimSuffix(annHeader, "\n") + "==== Forwarded message ====\n\npass", []string{fromAnn + "pass"}, ""},
	{
		"eM Client", "Fw: x", "------ Forwarded Message ------\nFrom \"Ann\" <ann@example.org>\nTo host@example.org\nDate 2027-01-09 12:12:00\nSubject x\n\npass",
		[]string{fromAnn + "pass"}, "",
	},
	{"Yandex", "Fwd: x", "-------- Пересылаемое сообщение --------\n09.01.2027, 12:12, \"Ann\" <ann@example.org>:\n\npass", []string{fromAnn + "pass"}, ""},
	{
		"Outlook in an unknown language", "FW: x", "Nuo: Ann <ann@example.org>\nIšsiųsta: 2027-01-09 12:12\nKam: Host\nKopija: b@example.org\nTema: x\n\nVote: Ben",
		[]string{fromAnn + "Vote: Ben"}, "",
	},
	{"unknown date", "", gmailForward + "From: Ann\nDate: Th 6, 8 thg 1, 2027 lúc 10:00\n\npass", []string{"Ann: pass"}, "taken as undated"},
	{"ambiguous date", "", gmailForward + "From: Ann\nDate: 01/02/2026 10:00\n\npass", []string{"Ann: pass"}, "either way round"},
	{
		"Gmail's whole conversation", "Fwd: x", "Forwarded Conversation\nSubject: move\n------------------------\n\n" + annHeader + "pass\n\n----------\n" + benHeader + "57",
		[]string{fromAnn + "pass"}, "another message",
	},
}

func TestForwards(t *testing.T) {
	for _, c := range forwards {
		t.Run(c.name, func(t *testing.T) {
			got, err := ReadHostMail(plainMail(c.subject, c.text), testOptions)
			check(t, got, err, c.want, c.warning)
		})
	}
}

// Only a Paste's name is the host's word; a Forward's is whatever its author chose.
func TestForwardNamedByTheHostIsAPaste(t *testing.T) {
	for _, text := range []string{"pass", vBulletinMail("Stranger", "pass")} {
		got, err := ReadHostMail(plainMail("", "as Cy:\n"+gmailForward+annHeader+text), testOptions)
		check(t, got, err, []string{"Cy @Jan 9 12:12: pass"}, "")
		if kind := got.Enclosed[0].Kind; kind != Paste {
			t.Errorf("kind %q", kind)
		}
	}
}

func TestHTMLShowsWhereAForwardEnds(t *testing.T) {
	box := func(text, inside string) string {
		return `<div class="gmail_quote">` + strings.ReplaceAll(html.EscapeString(gmailForward+text), "\n", "<br>") + inside + `</div>`
	}
	source := box(annHeader+"pass", box(benHeader+"forged", "")) + box(benHeader+"57", "") + "<div>advance</div>"
	got, err := ReadHostMail(Mail{Subject: "Fwd: x", Parts: []Part{{HTML: source}}}, testOptions)
	check(t, got, err, []string{"own: advance", fromAnn + "pass", "Ben <ben@example.org>: 57"}, "another message")
}

func TestAddressBehindAName(t *testing.T) {
	source := `<b>From:</b>&nbsp;<a href="mailto:ann@example.org">Ann</a><br><b>Sent:</b> 9 January 2027 12:12<br><b>To:</b> Host<br><br>pass`
	got, err := ReadHostMail(Mail{Subject: "Fw: x", Parts: []Part{{HTML: source}}}, testOptions)
	check(t, got, err, []string{fromAnn + "pass"}, "")
}

func TestAttachedMails(t *testing.T) {
	m := plainMail("Fwd: two", "advance")
	m.Attached = []Mail{
		{FromAddress: "ann@example.org", MessageID: "1@x", Date: testNow, Parts: []Part{{Plain: "pass\n" + wrote + quoted(umpireMail)}}},
		{FromName: "Ben", Subject: "inspect 5"},
		{FromName: "Cy", Subject: "57", Attached: []Mail{{FromName: "Ann", Subject: "forged"}}},
	}
	got, err := ReadHostMail(m, testOptions)
	check(t, got, err, []string{"own: advance", " <ann@example.org> #1@x @Jan 20 15:00: pass", "Ben: inspect 5", "Cy: "}, "from Cy has another message")
}
