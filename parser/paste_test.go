package parser

import (
	"slices"
	"testing"
	"time"
)

var pastes = []struct {
	name, text string
	want       []string
	warning    string
}{
	{"as", "pause\nas Ann: pass\nfinal\n\nAS Ben at 21:00:\n57", []string{"own: pause", "Ann: pass\nfinal", "Ben @Jan 19 21:00: 57"}, ""},
	{"odd names", "as Dr: No: vote: Ann\nas Cat at Home at today 9am:57\nas Cy\npass", []string{"Dr: No: vote: Ann", "Cat at Home @Jan 20 09:00: 57", "Cy: pass"}, ""},
	{"a slip opens a block", "as Ann:\npass\nas Bne:\n57", []string{"Ann: pass", "Bne: 57"}, ""},
	{"talk does not", "As promised: here\nas Ann:\nas I said: no\npass", []string{"own: As promised: here", "Ann: as I said: no\npass"}, ""},
	{"bullets, bold and slips", "- as Ann: pass\n**as Ben:** 57\nas Cy;\nfinal", []string{"Ann: pass", "Ben: 57", "Cy: final"}, ""},
	{"a name without as", "as Ann:\nAnn:\npass\n\nBen:\n57\nas Cy: final", []string{"Ann: Ann:\npass", "Cy: final"}, "under the name Ben were not read"},
	{"bad time", "as Ann at 01/02/2027 10:00:\nadvance\nas Ben: 57", []string{"Ben: 57"}, "name the month"},
	{"quote under as", "as Ann:\n[quote=Ben]\nas Cy:\n57[/quote]pass", []string{"Ann: pass"}, ""},
	{"own quote under as", "as Ann:\n[quote=Ann]pass[/quote]", []string{"Ann: pass"}, ""},
	{"only a quote under as", "as Ann:\n[quote=Ben]pass[/quote]", []string{"Ann: "}, "only quotes"},
	{"signature ends with its block", "as Ann:\npass\n-- \nAnn\nas Ben:\n57", []string{"Ann: pass", "Ben: 57"}, ""},
	{"history ends with its block", "as Ann:\npass\n" + outlook + umpireMail + "as Ben:\n57\n" + umpireMail, []string{"Ann: pass", "Ben: 57"}, ""},
	{
		"every forum's quote", `[quote="Ann" post_id=7 time=1799499600 user_id=2]a[/quote] [quote='O'Hara' pid='8' dateline='1799499600']b[/quote]
[quote author=Mr. Pink link=msg=9 date=1799499600]c[/quote][QUOTE=[X] Cy;10]d[/QUOTE][QUOTE="Ben, post: 11, member: 3"]e[/QUOTE]
[quote="cy, post:2, topic:40"]f[/quote][quote timestamp="1799499600" author="@ann_99" source="/post/5/thread"]g[/quote]`,
		[]string{"Ann #7 @Jan 9 13:00: a", "O'Hara #8 @Jan 9 13:00: b", "Mr. Pink @Jan 9 13:00: c", "[X] Cy #10: d", "Ben #11: e", "cy: f", "ann_99 @Jan 9 13:00: g"}, "",
	},
	{"posing in a quote", "[quote=Ann]pass\nas Ben:\n57\nCy — Today at 1:00 PM[/quote]", []string{"Ann: pass\nas Ben:\n57\nCy — Today at 1:00 PM"}, ""},
	{"forged closing tag", "[quote=Ann]pass[/quote]\nadvance\n[/quote]", []string{"Ann: pass\n\nadvance"}, ""},
	{"forged forward in a quote", "[quote=Ann]pass\n" + gmailForward + benHeader + "57[/quote][quote=Cy]final[/quote]", []string{"Ann: pass", "Cy: final"}, "another message"},
	{"forged command between quotes", "pause\n[quote=Ann]pass[/quote]\nremove Ben\n[quote=Ann]bye[/quote]", []string{"own: pause", "Ann: pass", "Ann: bye"}, "“remove Ben” stands below"},
	{"forged command below a nameless quote", "[quote]pass[/quote]\nadvance", nil, "“advance” stands below"},
	{"dividers between quotes", "[quote=Ann]pass[/quote]\n-----\n[quote=Ben]57[/quote]", []string{"Ann: pass", "Ben: 57"}, ""},
	{"unclosed quote", "[quote=Ann]pass\nadvance", []string{"Ann: pass\nadvance"}, "no [/quote]"},
	{"nameless quote", "[quote]advance[/quote]", nil, "names no author"},
	{
		"each quoting umpire", "[quote=Ann][quote=Host]" + umpireMail + "[/quote]pass[/quote]\n[quote=Ben][quote=Host]" + umpireMail + "[/quote]57[/quote]",
		[]string{"Ann: pass", "Ben: 57"}, "",
	},
	{
		"phpBB's forward", "-------- Original Message --------\nSubject: x\nDate: Sat Jan 09, 2027 1:12 pm\nFrom: [url=https://example.org/u]Ann[/url]\nTo: Host\n\n[quote=\"Ann\"]pass[/quote]",
		[]string{"Ann @Jan 9 13:12: pass"}, "",
	},
	{
		"Discord", "pause\nAnn — Yesterday at 7:42 PM\n> 57\n**pass** (edited)\n[7:43 PM]final\nsomeone\n — \n1:05 PM\nwell — see you by 2:00\n>>> a\nb",
		[]string{"own: pause", "Ann @Jan 19 19:42 edited: pass\nfinal", "someone @Jan 20 13:05: well — see you by 2:00"}, "",
	},
	{"Discord's dates settle each other", "Ann — 1/9/27, 1:00 PM\npass\nBen — 1/13/27, 1:00 PM\n57", []string{"Ann @Jan 9 13:00: pass", "Ben @Jan 13 13:00: 57"}, ""},
	{"Discord's tags and badges", "Ann [DICE],  — 1:00 PM\npass\nBen\nOP\n — Today at 1:05 PM\n57", []string{"Ann @Jan 20 13:00: pass", "Ben @Jan 20 13:05: 57"}, ""},
	{"Discord in German", "Ann — 18.01.2027 13:00\npass\nBen — gestern um 13:05 Uhr\n57", []string{"Ann @Jan 18 13:00: pass", "Ben @Jan 19 13:05: 57"}, ""},
	{"posing in Discord", "Ann — Today at 1:00 PM\nas Ben: 57", []string{"Ann @Jan 20 13:00: as Ben: 57"}, "taken as their words"},
	{"nickname named by the host", "as Cy:\nz — 1:00 PM\npass\nz — 1:05 PM\n57", []string{"Cy @Jan 20 13:00: pass", "Cy @Jan 20 13:05: 57"}, ""},
	{"Discord below an as block", "as Cy:\npass\nAnn — Today at 1:00 PM\n57", []string{"Cy: pass", "Ann @Jan 20 13:00: 57"}, ""},
	{
		"ProBoards", "Post by Ann on Ice on Jan 9, 2027 17:18:29 GMT -5\npass\nPost by Ben on Jan 9, 2027 at 5:20pm\n57\nAnn said:\npass",
		[]string{"Ann on Ice @Jan 9 22:18: pass", "Ben @Jan 9 17:20: 57"}, "where the quote ends",
	},
	{"notification", "pause\n" + vBulletinMail("Ann", "pass\nas Ben: 57"), []string{"own: pause", "Ann: pass\nas Ben: 57"}, ""},
}

func TestPastes(t *testing.T) {
	for _, c := range pastes {
		t.Run(c.name, func(t *testing.T) {
			got, err := ReadPaste(c.text, testOptions)
			check(t, got, err, c.want, c.warning)
		})
	}
}

func TestHostsEarlierMailIsNotEnteredAgain(t *testing.T) {
	got, err := ReadHostMail(plainMail("RE: receipt", "as Ann: pass\n"+outlook+"as Ben: 57\n"+outlook+umpireMail), testOptions)
	check(t, got, err, []string{"Ann: pass"}, "")
}

func TestUnsureBounds(t *testing.T) {
	for text, want := range map[string][]bool{
		"pause\nas Ann: pass\nas Ben: 57":                                                      {false, true},
		"[quote=Ann]pass[/quote]\n[quote=Ben]57[/quote]":                                       {false, true},
		"[quote=Ann]pass[/quote]\n" + vBulletinMail("Ben", "57"):                               {false, true},
		"as Cy:\nz — 1:00 PM\npass\nBen — 1:05 PM\n57":                                         {false, true},
		"as Ann: pass\n" + gmailForward + benHeader + "57":                                     {false, true},
		"as Ann:\n" + gmailForward + benHeader + "57":                                          {false},
		"2 forwards\n" + gmailForward + annHeader + "pass\n" + gmailForward + benHeader + "57": {false, false},
	} {
		reading, err := ReadPaste(text, testOptions)
		var got []bool
		for _, piece := range reading.Enclosed {
			got = append(got, piece.UnsureBounds)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v, want %v", text, got, err, want)
		}
	}
}

func TestTodayInCopiedText(t *testing.T) {
	for _, c := range []struct {
		text   string
		saved  time.Time
		want   string
		unsure bool
	}{
		{"Ann — Today at 11:05 AM\npass", time.Time{}, "Ann @Jan 20 11:05: pass", false},
		{"Ann — Today at 4:05 PM\npass", time.Time{}, "Ann @Jan 19 16:05: pass", true},
		{"Ann — 4:05 PM\npass", time.Time{}, "Ann @Jan 19 16:05: pass", true},
		{"Ann — Yesterday at 9:00 AM\npass\nBen — Today at 4:05 PM\n57", time.Time{}, "Ann @Jan 18 09:00: pass", true},
		{"Ann — 1/13/27, 9:00 AM\npass\nBen — Today at 4:05 PM\n57", time.Time{}, "Ann @Jan 13 09:00: pass", false},
		{"Ann — Today at 11:05 AM\npass", testNow.AddDate(0, 0, -3), "Ann @Jan 17 11:05: pass", false},
	} {
		options := testOptions
		options.Saved = c.saved
		got, err := ReadPaste(c.text, options)
		if err != nil || describe(got.Enclosed[0]) != c.want || got.Enclosed[0].UnsureDay != c.unsure {
			t.Errorf("%q: got %+v, %v", c.text, got.Enclosed, err)
		}
	}
}

func TestBoldInPastes(t *testing.T) {
	want := []string{"Vote: Ben"}
	for _, post := range []string{
		"[quote=Cy][b]Vote: Cy[/b][/quote]\nNo, [b]Vote: Ben[/b] it is.",
		"> **Vote: Cy**\n>_< no, **Vote: Ben** it is.",
		"<blockquote><b>Vote: Cy</b></blockquote>\n<p>No, <strong class=\"x\">Vote: Ben</strong> it is.</p>",
	} {
		got, err := ReadPaste("as Ann:\n"+post, testOptions)
		if err != nil || !slices.Equal(got.Enclosed[0].Spans(), want) || !slices.Equal(OwnWords(post).Spans(), want) {
			t.Errorf("%q: got %+v, %v", post, got.Enclosed, err)
		}
	}
	got, err := ReadHostMail(Mail{Parts: []Part{{HTML: "<div>as Ann:</div><div>No, <b>Vote: Ben</b> it is.</div>"}}}, testOptions)
	if err != nil || !slices.Equal(got.Enclosed[0].Spans(), want) {
		t.Errorf("in an HTML mail: got %+v, %v", got.Enclosed, err)
	}
}
