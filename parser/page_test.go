package parser

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func phpBBPost(id int, class, date, body string) string {
	return fmt.Sprintf(`<div id="p%d" class="post %s"><div class="postbody"><p class="author">by <a class="username">Ann</a> » %s</p>`+
		`<div class="content">%s</div></div></div>`, id, class, date, body)
}

func myBBPost(id int, class, date, body string) string {
	return fmt.Sprintf(`<div class="post %s" id="post_%d"><div class="author_information"><span class="largetext">`+
		`<a href="https://example.org/board/member.php?uid=3">Ann</a></span></div><div class="post_head"><div class="float_right"><a>#4</a></div>`+
		`<span class="post_date">%s</span></div><div class="post_body">%s</div></div>`, class, id, date, body)
}

const (
	onePM       = "9 Jan 2027 1:00 pm"
	editedByAnn = `<span class="edited_post">(This post was last modified: <span title="2027-01-09, 01:20 PM">5 minutes ago</span> by <a>Ann</a>.)</span>`
)

var pages = []struct {
	name, file string
	thread     bool
	want       []string
	warning    string
}{
	{
		"phpBB with the author beside the post",
		`<div class="post"><a id="p5"></a><dl class="postprofile"><dt><a href="?mode=viewprofile"><img></a><a href="?mode=viewprofile">May 4</a></dt>` +
			`<dd>Joined: 1 Feb 2020</dd></dl><p class="author">Posted: ` + onePM + `</p><div class="content">pass</div></div>`,
		true, []string{"May 4 #5 @Jan 9 13:00: pass"}, "",
	},
	{
		"phpBB in tables",
		`<table class="tablebg"><tr><td><a name="p5"></a><b class="postauthor">Ann</b></td><td class="gensmall"><div>Post subject: Day 2</div><div>Posted: ` + onePM +
			`</div></td></tr><tr><td><div class="postbody">pass</div><div class="postbody">____<br>final</div></td></tr></table>`,
		true, []string{"Ann #5 @Jan 9 13:00: pass"}, "",
	},
	{
		"SMF 2.0",
		`<div class="post_wrapper"><div class="poster"><h4>Ann</h4></div><div class="keyinfo"><div class="smalltext">« <b>Reply #3 on:</b> ` + onePM +
			` »</div></div><div class="inner" id="msg_5">pass</div></div>`,
		true, []string{"Ann #5 @Jan 9 13:00: pass"}, "",
	},
	{
		"Invision's badges",
		`<article id="elComment_5"><h3><strong><button>Author</button> Ann</strong> <span class="ipsRepBadge">12</span></h3>` +
			`<time datetime="2027-01-09T13:00:00Z"></time><div data-role="commentContent">pass</div></article>`,
		true, []string{"Ann #5 @Jan 9 13:00: pass"}, "",
	},
	{
		"vBulletin's advert",
		`<li id="post_"><a class="username">Sponsor</a><div id="post_message_">Buy dice</div></li>` +
			`<li id="post_5"><span class="postdate">` + onePM + `</span><a class="username">Ann</a><div id="post_message_5">pass</div></li>`,
		true, []string{"Ann #5 @Jan 9 13:00: pass"}, "cannot find their author",
	},
	{
		"phpBB's deleted and unapproved posts",
		phpBBPost(4, "deleted", onePM, "57") + phpBBPost(5, "", onePM, "pass") + phpBBPost(6, "", onePM+`</p><p class="post-notice unapproved">`, "57"),
		true, []string{"Ann #5 @Jan 9 13:00: pass"}, "do not count: 2",
	},
	{"MyBB's unapproved post", myBBPost(5, "unapproved_post", onePM, "pass"), true, nil, "do not count: 1"},
	{
		"MyBB's merged replies", myBBPost(5, "", onePM+editedByAnn, `one<hr class="mycode_hr">two<hr class="mycode_hr">three`),
		true, []string{"Ann #5 @Jan 9 13:00 edited: one", "Ann #5.2 @Jan 9 13:00 edited: two", "Ann #5.3 @Jan 9 13:20: three"}, "",
	},
	{"MyBB's private message", myBBPost(0, "", onePM, "pass"), false, []string{"Ann @Jan 9 13:00: pass"}, ""},
	{
		"the host's own message in phpBB's history",
		`<li id="username_logged_in"><span class="username">Host</span></li><div id="post-5" class="post pm"><p class="author">Sent: ` + onePM +
			`<br>From: <a class="username">Ann</a></p><div class="content">pass</div><div class="notice">Last edited</div></div><div id="topicreview"><div class="post">` +
			`<div class="postbody" id="pr4"><p class="author">Sent: ` + onePM + `<br>by <a class="username">Host</a></p><div class="content">57</div></div></div></div>`,
		false, []string{"Ann #5 @Jan 9 13:00 edited: pass"}, "edited after it was sent",
	},
	{
		"phpBB's print view",
		`<div id="page-body"><div class="post"><div class="date">Posted: <strong>` + onePM + `</strong></div><div class="author">by <strong>Ann</strong></div><div class="content">pass</div></div><hr></div>`,
		true, []string{"Ann @Jan 9 13:00: pass"}, "",
	},
	{
		"phpBB's print view of a message",
		`<div id="page-body"><div class="post"><div class="date">Sent <strong>` + onePM + `</strong></div><div class="author">From <strong>Ann</strong></div><hr><div class="content">pass</div></div></div>`,
		false, []string{"Ann @Jan 9 13:00: pass"}, "",
	},
	{
		"MyBB's print view",
		`<table><tr><td><hr size="1"><strong>Day 2</strong> - <a>Ann</a> - <strong>01-19-2027</strong><br><br>pass<br><hr size="1">` +
			`<strong>RE: Day 2</strong> - <a>Ben</a> - <strong>01-20-2027</strong><br><br>57<br><hr size="1"></td></tr></table>`,
		true, []string{"Ann @Jan 19 23:59: pass", "Ben @Jan 20 15:00: 57"}, "shows no hours",
	},
	{
		"MyBB's archive view",
		`<div id="content"><div class="post"><div class="header"><div class="author"><h2><a>Ann</a></h2></div><div class="dateline">` + onePM + `</div></div><div class="message">pass</div></div></div>`,
		true, []string{"Ann @Jan 9 13:00: pass"}, "",
	},
	{
		"a post in a shape of its own",
		phpBBPost(5, "", onePM, "pass") + `<div class="staff"><div class="postbody"><div class="content">57</div></div></div>`,
		true, []string{"Ann #5 @Jan 9 13:00: pass"}, "not read, as umpire cannot find their author in this theme: 1",
	},
	{"a page cut short", "<html><body>" + phpBBPost(5, "", onePM, "pass"), true, []string{"Ann #5 @Jan 9 13:00: pass"}, "cut short"},
	{
		"smilies",
		phpBBPost(5, "", onePM, `<img class="emoji" alt="🎲"> <img class="smilie" alt="Wink"> <img src="/smilies/1.gif" alt="Mad Cow"> <img class="smilies" alt=":?"><img src="map.png" alt="map">`),
		true, []string{"Ann #5 @Jan 9 13:00: 🎲 ;) :madcow: :?"}, "",
	},
	{
		"themed quotes",
		phpBBPost(5, "", onePM, `<div class="myQuoteBox">1</div><div class="head">Ben wrote:</div> <div class="box">2</div><fieldset><legend>Quote</legend>3</fieldset>`+
			`<div style="display: inline">one</div> line`),
		true, []string{"Ann #5 @Jan 9 13:00: one line"}, "",
	},
	{
		"Discord's mentions",
		`{"guild": {"id": "1"}, "channel": {}, "messages": [{"id": "5", "timestamp": "2027-01-09T13:00:00Z", "author": {"name": "ann"}, "content": "vote <@!8>, not <@9>",` +
			`"mentions": [{"id": "8", "name": "b3n", "nickname": "Ben"}]}]}`,
		true, []string{"ann #5 @Jan 9 13:00: vote @Ben, not <@9>"}, "",
	},
	{
		"phpBB's plain CSV",
		"&quot;a, b&quot;,Ann,2027-01-09T13:00:00+00:00,,&quot;say &quot;no&quot;, 1, 2, 3, 4\nfinal&quot;,\nc,Ben,2027-01-09T13:05:00+00:00,,57,\n",
		false, []string{"Ann @Jan 9 13:00: say \"no\", 1, 2, 3, 4\nfinal", "Ben @Jan 9 13:05: 57"}, "",
	},
	{
		"phpBB's plain CSV, saved from a spreadsheet",
		`"a";"Ann";"2027-01-09T13:00:00+00:00";"";"&quot;pass"` + "\n" + `"final&quot;";"";"";"";""`,
		false, []string{"Ann @Jan 9 13:00: pass\nfinal"}, "",
	},
	{
		"MyBB's folders in text",
		strings.NewReplacer("-", strings.Repeat("-", 60), "#", strings.Repeat("#", 60)).Replace(
			"#\nFolder Inbox\n#\nSubject: a\nFrom: Ann\nSent: " + onePM + "\n-\npass\n-\n\n#\nFolder Sent Items\n#\nSubject: b\nTo: Ann\nSent: " + onePM + "\n-\n57\n-\n"),
		false, []string{"Ann @Jan 9 13:00: pass"}, "",
	},
	{
		"MyBB's sent folder in HTML",
		`<table><tr><td class="tcat">Folder Sent Items</td></tr><tr><td class="trow1">To: Ann<br>From: Host<br>Sent: ` + onePM + `</td></tr><tr><td class="trow2">57</td></tr></table>`,
		false, nil, "",
	},
}

func TestPages(t *testing.T) {
	for _, c := range pages {
		t.Run(c.name, func(t *testing.T) {
			got := mustRead(t, []byte(c.file))
			if check(t, Reading{Enclosed: got.Pieces, Warnings: got.Warnings}, nil, c.want, c.warning); got.Thread != c.thread {
				t.Errorf("%s: Thread is %v", got.Format, got.Thread)
			}
		})
	}
}

func TestPageWithoutAuthorsIsRefused(t *testing.T) {
	_, err := ReadFile("f", []byte(`<div id="p5" class="post"><p class="author">Ann</p><div class="content">pass</div></div>`), testOptions)
	if !errors.Is(err, ErrUnknownFormat) || !strings.Contains(err.Error(), "looks like a phpBB thread") {
		t.Errorf("got %v", err)
	}
}

func TestLinksOutlastDeletedPosts(t *testing.T) {
	for page, want := range map[string]string{
		`<head><link rel="canonical" href="https://example.org/viewtopic.php?t=7&start=10"></head>` + phpBBPost(5, "", onePM, "x"): "https://example.org/viewtopic.php?p=5#p5",
		myBBPost(5, "", onePM, "x"): "https://example.org/board/showthread.php?pid=5#pid5",
	} {
		if got := mustRead(t, []byte(page)).Pieces[0]; got.Link != want || got.Number != 0 {
			t.Errorf("got %q and #%d, want %q", got.Link, got.Number, want)
		}
	}
}

func TestUnsureBoundsInExports(t *testing.T) {
	files := fixtures(t)
	for name, want := range map[string]int{"pm-phpbb.csv": 1, "pm-vbulletin.txt": 1, "pm-phpbb.xml": 0, "pm-mybb.csv": 0} {
		got := 0
		for _, piece := range mustRead(t, files[name]).Pieces {
			if piece.UnsureBounds {
				got++
			}
		}
		if got != want {
			t.Errorf("%s: %d pieces have unsure bounds, want %d", name, got, want)
		}
	}
}

func TestAPagesOwnTime(t *testing.T) {
	earlier := time.Date(2027, 1, 17, 12, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		date, footer string
		saved        time.Time
		want         string
		unsure       bool
	}{
		"the file's time":            {"Today, 11:05 AM", "", earlier, "Jan 17 11:05", false},
		"hours before the file":      {"2 hours ago", "", earlier, "Jan 17 10:00", false},
		"no clock and no file":       {"Today, 11:05 AM", "", time.Time{}, "Jan 20 11:05", true},
		"an hour that has not come":  {"Today, 04:05 PM", "", earlier, "Jan 16 16:05", true},
		"the page's clock":           {"Yesterday, 11:05 AM", "Current time: 01-15-2027, 08:12 PM", earlier, "Jan 14 11:05", false},
		"a clock without a date":     {"Today, 11:05 AM", "All times are GMT -5. The time now is 08:12 PM.", earlier, "Jan 16 16:05", false},
		"a clock in another zone":    {"Today, 06:05 AM", "Current time: 01-17-2027, 06:58 AM", earlier, "Jan 17 11:05", false},
		"an offset":                  {onePM, "All times are UTC + 1 hour [ DST ]", earlier, "Jan 9 11:00", false},
		"a named zone":               {onePM, `<div id="page-footer"><span title="America/New York">UTC-04:00</span></div>`, earlier, "Jan 9 18:00", false},
		"a zone that a player typed": {onePM + "</p><p>All times are GMT +9", "", earlier, "Jan 9 13:00", false},
	} {
		options := testOptions
		options.Saved = c.saved
		got, err := ReadFile("f", []byte(phpBBPost(5, "", c.date, "pass")+c.footer), options)
		if err != nil {
			t.Fatal(err)
		}
		post := got.Pieces[0]
		if diff := cmp.Diff(c.want, post.Time.UTC().Format("Jan 2 15:04")) + cmp.Diff(c.unsure, post.UnsureDay); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestFilesPastALimit(t *testing.T) {
	var styles strings.Builder
	for i := range 100 {
		fmt.Fprintf(&styles, "<b id=%d>", i)
	}
	for name, file := range map[string]string{
		"elements":         strings.Repeat("<p>x", MaxElements+1),
		"styles left open": "<p>" + styles.String() + strings.Repeat("<p>x", MaxElements/100),
		"posts":            strings.Repeat(myBBPost(5, "", onePM, "x"), MaxPosts+1),
		"rows":             "Date,From,Message\n" + strings.Repeat("2027-01-09,Ann,x\n", MaxMessages+1),
		"cells":            "Date,From,Message\n" + strings.Repeat(",", MaxFileLines),
		"lines":            strings.Repeat("x\n", MaxFileLines+2),
		"messages in JSON": `{"guild": {}, "channel": {}, "messages": [` + strings.Repeat("{},", MaxMessages) + "{}]}",
		"messages in XML":  "<phpbb>" + strings.Repeat("<privmsg/>", MaxMessages+1) + "</phpbb>",
	} {
		if _, err := ReadFile("f", []byte(file), testOptions); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
