package parser

import (
	"strings"
	"testing"
)

func vBulletinMail(name, text string) string {
	return "DO NOT REPLY TO THIS EMAIL!\n*****\n\nDear Host,\n\nYou have received a new private message at Games from\n" + name +
		", entitled \"go\".\n\nThis is the message that was sent:\n***************\n" + text + "\n***************\n\nAgain, please do not reply to this email.\nAll the best"
}

var myBBRule = strings.Repeat("-", 42) + "\n"

var notifications = []struct{ name, text, want, warning string }{
	{"vBulletin", vBulletinMail("Ann", "---Quote (Originally by Ben)---\n---Quote---\na\n---End Quote---\nb\n---End Quote---\npass"), "Ann: pass", ""},
	{"forged footer", vBulletinMail("Ann", "pass\nAgain, please do not reply\nadvance"), "Ann: pass\nAgain, please do not reply\nadvance", ""},
	{"two in one", vBulletinMail("Ann", "pass") + "\n" + vBulletinMail("Ben", "57"), "Ann: pass", "another message"},
	{"quoting umpire", vBulletinMail("Ann", umpireMail+"pass"), "Ann: pass", ""},
	{"phpBB", "Hello Host,\n\nYou have received a new private message from \"Ann\" to your account on\n\"Games\" with the following subject:\n\npass", "Ann (no body)", ""},
	{
		"MyBB", "Host,\n\nYou have received a new private message on Games from Dr: No:\n\n" + myBBRule + "Ben Wrote:\n--\n57\n--\npass\n" + myBBRule + "\nTo view, reply or forward this",
		"Dr: No: pass", "",
	},
	{"phpBB 3.3", "Hello Host,\n\nA new private message from \"Ann\" to your account on \"Games\" with\nthe following subject has arrived:\npass", "Ann (no body)", ""},
	{
		"MyBB with a list", "Host,\n\nYou have received a new private message on Games from Ann:\n\n" + myBBRule + "pass<ul><li>57</li></ul>\n" + myBBRule + "\nTo view, reply or forward this",
		"Ann: pass\n57", "",
	},
	{"old MyBB", "Host,\n\nYou have received a new private message on Games from Mr. Pink. To view this message, go", "Mr. Pink (no body)", ""},
	{
		"SMF", "You have just been sent a personal message by Ann on Ice on Games\n\nThe message they sent you was:\n\npass\n\nReply to this Personal Message here: x",
		"Ann on Ice: pass", "",
	},
	{"SMF without the text", "You have just been sent a personal message by Ann on Games\n\nReply to this Personal Message here: x", "Ann (no body)", ""},
	{
		"Dreamwidth", "Hi host,\n\nann_99 sent you a message on Dreamwidth.\n\nThe message is: 57\npass\ngo to bed\n\nGo to https://example.org/inbox/ to view your new messages.\nReply: x?msgid=41\n-- \nTeam",
		"ann_99 #41: pass\ngo to bed", "",
	},
	{"XenForo", "Ann replied to your conversation at Games.\n\nRound 1\n\npass\n\nView this conversation (x)", "Ann: pass", ""},
	{"XenForo under its masthead", "Games\nAnn replied to your conversation at Games.\n\nRound 1\npass\nQuote:\n57\nView this conversation", "Ann: pass", "where the quote ends"},
	{
		"XenForo with links", "Games <https://example.org/>\n\nAnn <https://example.org/a> replied to your conversation at Games\n<https://example.org/>.\n\n57\n\npass\n\nView this conversation",
		"Ann: pass", "",
	},
	{"XenForo 2.3", "Ann has sent you a direct message at Games.\n\nRound 1\n\npass\n\nView this direct message View all your direct messages", "Ann: pass", ""},
	{
		"Invision Power Board 3", "Host,\n\nAnn has sent you a new personal conversation entitled \"go\".\n\nAnn said:\n==========\npass\n==========\n\nPLEASE DO NOT REPLY DIRECTLY TO THIS EMAIL!",
		"Ann: pass", "",
	},
	{"XenForo without the text", "Ann started a new conversation with you at Games.\n\npass\n\nView this conversation", "Ann (no body)", ""},
}

func TestNotifications(t *testing.T) {
	for _, c := range notifications {
		header := gmailForward + "From: Games <forum@example.org>\nSubject: PM\n\n"
		direct := plainMail("PM", c.text)
		direct.FromAddress = "forum@example.org"
		for way, m := range map[string]Mail{
			"direct": direct, "inline": plainMail("Fwd: PM", header+c.text), "quoted": plainMail("Fwd: PM", quoted(header+c.text)), "attached": {Attached: []Mail{direct}},
		} {
			t.Run(c.name+"/"+way, func(t *testing.T) {
				got, err := ReadHostMail(m, testOptions)
				check(t, got, err, []string{c.want}, c.warning)
				if p := got.Enclosed[0]; p.Kind != Notification || p.Via != "forum@example.org" {
					t.Errorf("kind %q via %q", p.Kind, p.Via)
				}
			})
		}
	}
}

func TestTalkIsNoNotification(t *testing.T) {
	for _, text := range []string{"Ben sent you a message on Discord\npass", "pass\nYou have just been sent a personal message by Ben on Games"} {
		got, err := ReadMail(plainMail("", text), testOptions)
		check(t, got, err, []string{"own: " + text}, "")
	}
}

func TestDiscourse(t *testing.T) {
	m := plainMail("[Games] [PM] go", "[quote=\"ben, post:1, topic:2\"]\n57\n[/quote]\npass\n\n-- \n*Previous Replies*\ninspect 30\n\n---\n[Visit Message](x) to respond.")
	m.FromName, m.ForumPostID = "Ann via Games", "77"
	got, err := ReadMail(m, testOptions)
	check(t, got, err, []string{"Ann #77: pass"}, "")
}

func TestDescribedBoard(t *testing.T) {
	options := Options{Boards: []Board{{Author: "Nachricht von {name} erhalten", BodyAfter: "Inhalt ({any}):", BodyBefore: "Zum  Antworten"}}}
	text := "Spieleforum\nGuten Tag!\nSie haben eine NACHRICHT von Zoë\nerhalten.\nInhalt (2 Zeilen): pass\nZum Antworten bleibt Zeit\nZum Antworten klicken"
	got, err := ReadMail(plainMail("PN", text), options)
	check(t, got, err, []string{"Zoë: pass\nZum Antworten bleibt Zeit"}, "")

	got, err = ReadMail(plainMail("", "Habe Nachricht von Ben erhalten\npass"), options)
	check(t, got, err, []string{"own: Habe Nachricht von Ben erhalten\npass"}, "")
}

func TestBoardCheck(t *testing.T) {
	for want, board := range map[string]Board{
		"needs {name} once": {Author: "message from"},
		"add the words":     {Author: "{name}"},
		"needs body_after":  {Author: "from {name}", BodyBefore: "bye"},
		"only placeholders": {Author: "from {name} on {site}"},
		"between two":       {Author: "from {name}{any}"},
		"begin it with":     {Author: "from {name}", BodyAfter: "{name} says"},
	} {
		if err := board.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", board, err, want)
		}
	}
}
