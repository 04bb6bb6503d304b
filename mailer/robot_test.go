package mailer

import "testing"

const (
	fromDaemon = "From: Mail System <MAILER-DAEMON@mx.example.org>\nTo: umpire@game.test\n"
	fromForum  = "From: Forum <noreply@forum.example>\n"
)

func statusReport(action, status string) string {
	return "Content-Type: multipart/report; report-type=delivery-status; boundary=r\n\n--r\n\nAbout your mail.\n" +
		"--r\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n" +
		"Final-Recipient: rfc822; robert@home.example\nOriginal-Recipient: rfc822;bob@example.org\nAction: " + action + "\nStatus: " + status + "\n" +
		"--r\nContent-Type: message/rfc822\n\nFrom: umpire@game.test\nX-Umpire: 1\nMessage-ID: <m1@game.test>\n\nRound 1\n--r--\n"
}

var robotCases = map[string]struct {
	raw  string
	want Robot
}{
	"report":                {"From: filter@example.org\n" + statusReport("failed", "5.1.1"), Bounce},
	"daemon without domain": {"From: MAILER-DAEMON <>\n\nIt went wrong.", Bounce},
	"postmaster's notice":   {"From: postmaster@example.org\nSubject: Unzustellbar: Round 1\n\n", Bounce},
	"gateway's notice":      {"Return-Path: <>\nFrom: gate@example.org\n\nbob@example.org: user unknown", Bounce},
	"admin's notice":        {"From: admin@example.org\nSubject: Undeliverable\n\nUnable to deliver to bob@example.org", Bounce},
	"server's own words":    {"From: mx7@example.org\nSubject: Mail delivery failed: returning message to sender\n\nIt could not be delivered to bob@example.org", Bounce},
	"vacation":              {fromAlice + "Auto-Submitted: Auto-Replied (vacation)\n\nAway", AutoReply},
	"Exchange vacation":     {fromAlice + "Auto-Submitted: auto-generated\nSubject: Automatische Antwort: Delivery failed\n\n", AutoReply},
	"unmarked vacation":     {fromAlice + "Subject: Automatic reply: Round 1\n\n", AutoReply},
	"old vacation":          {fromAlice + "X-Autoreply: yes\n\n", AutoReply},
	"delivered":             {fromDaemon + statusReport("delivered", "2.0.0"), Receipt},
	"read":                  {fromAlice + "Content-Type: multipart/report; report-type=disposition-notification; boundary=r\n\n", Receipt},
	"read, in plain text":   {fromAlice + "Subject: Read: Round 1\n\nYour message\n\n  To: Alice\n\n was read on Monday", Receipt},
	"list":                  {fromAlice + "List-Id: <games.example.org>\n\npass", List},
	"Gmail reaction":        {mixed + "--b\n\n+1\n--b\nContent-Type: text/vnd.google.email-reaction+json\n\n{}\n--b--", Reaction},
	"Outlook reaction":      {fromAlice + "\n[like]  Alice reacted to your message:\n____", Reaction},
	"standard reaction":     {fromAlice + "Content-Disposition: reaction\n\n👍", Reaction},
	"Discourse":             {fromForum + "List-ID: <f.example>\nPrecedence: list\nX-Discourse-Post-Id: 7\n\npass", Generated},
	"PM about a bounce":     {fromForum + "Subject: New PM\n\nmy mail to bob@example.org was undeliverable", Generated},
	"host's filter":         {fromAlice + "Auto-Submitted: auto-generated\nSubject: FW: New PM\n\npass", Generated},
	"PM titled as a bounce": {fromForum + "Subject: New PM: delivery failed\n\ndelivery failed to bob@example.org, so: pass", Generated},
	"spam complaint":        {"From: abuse@example.org\nSubject: FW: Round 1\nContent-Type: multipart/report; report-type=feedback-report; boundary=r\n\n", Generated},
	"daemon by name":        {"From: Mail Delivery Subsystem <mta7@example.org>\n\nIt went wrong.", Bounce},
	"cannot be reached":     {fromAlice + "Return-Path: <>\nSubject: Re: Round 1\n\nIf you are unable to reach me, try Bob.", AutoReply},
	"own":                   {"From: umpire@game.test\nX-Umpire: 1\nAuto-Submitted: auto-replied\n\n", Own},

	"says out of office":    {fromAlice + "Subject: Out of office: next week\n\nI am out of the office, so: pass", Person},
	"says delivery failed":  {fromAlice + "Subject: Delivery failed\n\nUndeliverable to umpire@game.test, 550 5.1.1. Again: pass", Person},
	"says read":             {fromAlice + "Subject: Read: my orders\n\npass", Person},
	"answers an auto-reply": {fromAlice + "Subject: Re: Automatic reply: hello\n\npass", Person},
	"attaches a bounce":     {mixed + "--b\nContent-Type: message/rfc822\n\n" + fromDaemon + statusReport("failed", "5.1.1") + "--b--", Person},
	"forwards a report":     {fromAlice + "Subject: Fwd: Undelivered\n" + statusReport("failed", "5.1.1"), Person},
	"postmaster plays":      {"From: postmaster@example.org\nSubject: Re: Round 1\n\nmy last was not delivered\npass", Person},
	"marked as a person's":  {fromAlice + "Auto-Submitted: no\nX-Auto-Response-Suppress: All\nDisposition-Notification-To: alice@example.org\n\npass", Person},
}

func TestRobots(t *testing.T) {
	for name, c := range robotCases {
		if got := mustParse(t, c.raw).Robot; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAttachedRobotsAreNotRead(t *testing.T) {
	msg := mustParse(t, mixed+"--b\nContent-Type: message/rfc822\n\n"+robotCases["vacation"].raw+
		"\n--b\nContent-Type: message/rfc822\n\n"+robotCases["Discourse"].raw+"\n--b--")
	if len(msg.Attached) != 1 || msg.Attached[0].ForumPostID != "7" || len(msg.Unread) != 1 || msg.Unread[0] != "attached message (auto-reply)" {
		t.Errorf("attached %+v, unread %q", msg.Attached, msg.Unread)
	}
}

func TestBounceReports(t *testing.T) {
	for _, c := range []struct {
		raw, status string
		permanent   bool
	}{
		{statusReport("failed", "5.1.1"), "5.1.1", true},
		{statusReport("failed", "4.4.1"), "4.4.1", true},
		{statusReport("delayed", "4.4.1"), "4.4.1", false},
		{"\nFrom umpire+k@game.test\n<bob@example.org>: 10.5.1.2 said 550 no\n\nMessage-Id: <m1@game.test>\n", "550", true},
		{"In-Reply-To: <m1@game.test>\nX-Failed-Recipients: bob@example.org\n\n452 4.2.2 full. We will keep trying.", "4.2.2", false},
	} {
		want := BounceReport{"m1@game.test", "bob@example.org", c.status, c.permanent, false}
		if got := mustParse(t, fromDaemon+c.raw).Bounce; got == nil || *got != want {
			t.Errorf("got %+v, want %+v of\n%s", got, want, c.raw)
		}
	}
}

func TestABounceThatSaysOverQuota(t *testing.T) {
	for text, want := range map[string]bool{
		"You have reached a limit for sending mail. Your message was not sent.":                                       true,
		"Remote Server returned '550 5.1.8 Access denied, bad outbound sender'":                                       true,
		"550 5.4.5 Come back tomorrow":                                                                                true,
		"550 5.1.8 The sender's domain is unknown":                                                                    false,
		"552 5.2.2 The mailbox is over quota":                                                                         false,
		"Remote-MTA: dns; mx.example.org\n550 You have reached a limit for sending mail":                              false,
		"550 5.1.1 No such user\n\nMessage-ID: <m1@game.test>\n\nBob says: You have reached a limit for sending mail": false,
	} {
		if got := mustParse(t, "From: mailer-daemon@game.test\n\n"+text).Bounce; got.OverQuota != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}
