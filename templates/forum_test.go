package templates

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"
)

func TestEachForumsMarkup(t *testing.T) {
	body := fill(t, "# Day 1\n**Ann** (a@example.org): `pass` by {{when .}}\n|Who|Yen|\n|-|-:|\n|Ann|5|", deadline)
	const (
		ann     = "\n\n[b]Ann[/b] (a@example.org): "
		by      = " by Sat 9 Jan, 21:00 EST\n\n"
		aligned = "\nWho  Yen\n---  ---\nAnn    5\n"
		rest    = "[/tr]\n[tr][td]Ann[/td][td]5[/td][/tr]\n[/table]"
		bbTable = "[table]\n[tr][td][b]Who[/b][/td][td][b]Yen[/b][/td]" + rest
		bbCode  = "[code]" + aligned + "[/code]"
		marked  = "# Day 1\n\n**Ann** (a@example.org): `pass`"
		pipes   = "| Who | Yen |\n|---|--:|\n| Ann | 5 |"
	)
	want := map[Forum]string{
		ProBoards: `[font size="5"][b]Day 1[/b][/font]` + ann + "[tt]pass[/tt]" + by + bbTable,
		PhpBB:     "[size=150][b]Day 1[/b][/size]" + ann + "[i]pass[/i]" + by + bbCode,
		XenForo:   "[size=6][b]Day 1[/b][/size]" + ann + "[icode]pass[/icode]" + by + "[table]\n[tr][th]Who[/th][th]Yen[/th]" + rest,
		VBulletin: "[size=4][b]Day 1[/b][/size]" + ann + "[font=Courier New]pass[/font]" + by + bbCode,
		MyBB:      "[size=large][b]Day 1[/b][/size]" + ann + "[font=Courier New]pass[/font]" + by + bbCode,
		SMF:       "[size=14pt][b]Day 1[/b][/size]" + ann + "[tt]pass[/tt] by [time]1799546400[/time]\n\n" + bbTable,
		Discourse: marked + ` by [date=2027-01-10 time=02:00:00 timezone="UTC"]` + "\n\n" + pipes,
		Reddit:    marked + by + pipes,
		Discord:   marked + " by <t:1799546400:f> (<t:1799546400:R>)\n\n```" + aligned + "```",
		PlainText: "Day 1\n=====\n\nAnn (a@example.org): pass" + by + strings.Trim(aligned, "\n"),
		Dreamwidth: "<h1>Day 1</h1>\n<p><strong>Ann</strong> (a&#64;example.org): <code>pass</code> by Sat 9 Jan, 21:00 EST</p>\n" +
			`<table cellpadding="4"><tr><th align="left">Who</th><th align="right">Yen</th></tr>` +
			`<tr><td align="left">Ann</td><td align="right">5</td></tr></table>`,
	}
	for _, forum := range Forums() {
		equal(t, strings.Join(Post(body, forum), "\f"), want[forum])
	}
}

func TestInertRecipes(t *testing.T) {
	for _, c := range []struct {
		forum      Forum
		text, want string
	}{
		{ProBoards, "[/noparse][b]x", "[noparse][¦/noparse][¦b]x[/noparse]"},
		{XenForo, "@Ann [b]", "[plain]@¦Ann [¦b][/plain]"},
		{XenForo, "**Vote: Bob**", "[plain]**Vote: Bob**[/plain]"},
		{XenForo, "a _b_", "[plain]a _b_[/plain]"},
		{XenForo, "`x`", "[plain]`x`[/plain]"},
		{XenForo, "~~~", "[plain]~~~[/plain]"},
		{XenForo, "> said", "[plain]> said[/plain]"},
		{XenForo, "- one", "[plain]- one[/plain]"},
		{XenForo, "+ one", "[plain]+ one[/plain]"},
		{XenForo, "-5 is 2 - 7 > -6", "-5 is 2 - 7 > -6"},
		{ProBoards, "**x**", "**x**"},
		{Reddit, "===", "¦==="},
		{Discourse, "===", `\===`},
		{SMF, "(3 of 8)", "[nobbc](3 of 8)[/nobbc]"},
		{PhpBB, "[b]x", "[¦b]x"},
		{MyBB, "/me [b] (c) &#91;", "&#47;me &#91;b&#93; &#40;c) &#38;#91;"},
		{Dreamwidth, `<b>\@ann`, "<p>&lt;b&gt;&#92;&#64;ann</p>"},
		{Discord, "1. ||x|| @everyone <t:1>", `1\. \|\|x\|\| @¦everyone \<t:1\>`},
		{Reddit, "- u/ann >!x!< ^y", `\- u/¦ann &gt;!x!&lt; \^y`},
		{Reddit, "see https://example.org/r/game/day_2?a=1&b=2#top", "see https://example.org/r/game/day_2?a=1&b=2#top"},
		{Discord, "https://example.org/a_b_ *c* https://example.org/@here", `https://example.org/a_b\_ \*c\* https://example.org/@¦here`},
		{Discourse, "https://example.org/&lt;", "https://example.org/&amp;lt;"},
		{Discourse, "[b] #tag R&D &lt;", `\[b\] \#tag R&D &amp;lt;`},
	} {
		equal(t, strings.ReplaceAll(Post(Escape(c.text), c.forum)[0], zeroWidthSpace, "¦"), c.want)
	}
}

const hostilePost = "# A {{.}}\n{{.}} z\n**{{.}}** {{order .}}\n- {{.}} z\n> {{.}} z\n|a|b|\n|-|-|\n|{{.}}|{{order .}}|\n```\n{{.}}\n```"

var (
	bbTag       = regexp.MustCompile(`\[/?[a-z]+[^\[\]]*\]|<[a-z/][^>]*>`)
	noParseTag  = regexp.MustCompile(`\[/?(noparse|plain|nobbc)\]`)
	liveMention = regexp.MustCompile(`@everyone|@here|<@\d|\x{202e}`)
)

// structure lists the elements that a forum's parser, or the nearest thing to
// it, finds in a post.
func structure(t rapid.TB, post string, forum Forum) string {
	switch forum {
	case Dreamwidth:
	case Discourse, Reddit, Discord:
		var page bytes.Buffer
		if err := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Convert([]byte(post), &page); err != nil {
			t.Fatal(err)
		}
		post = page.String()
	default:
		return strings.Join(bbTag.FindAllString(noParseTag.ReplaceAllString(post, ""), -1), "")
	}
	page, err := goquery.NewDocumentFromReader(strings.NewReader(strings.ReplaceAll(post, "<!--", "<raw><!--")))
	if err != nil {
		t.Fatal(err)
	}
	// Awkward code is written as plain text.
	return strings.Join(page.Find(":not(code)").Map(func(_ int, s *goquery.Selection) string { return goquery.NodeName(s) }), " ")
}

func TestPlayersTextAddsNoMarkup(t *testing.T) {
	ordinary := fill(t, hostilePost, "Ann")
	rapid.Check(t, func(r *rapid.T) {
		text := hostileText(r) + "."
		body := fill(t, hostilePost, text)
		for _, forum := range Forums()[:len(Forums())-1] {
			post := Post(body, forum)[0]
			if got, want := structure(r, post, forum), structure(r, Post(ordinary, forum)[0], forum); got != want {
				r.Fatalf("%s: got %s\nwant %s\nin %s", forum, got, want, post)
			}
			if liveMention.MatchString(post) {
				r.Fatalf("%s has a mention: %s", forum, post)
			}
			if forum == Dreamwidth && !strings.Contains(html.UnescapeString(post), clean(text)) {
				r.Fatalf("the text is lost: %s", post)
			}
		}
	})
}

func TestParseForum(t *testing.T) {
	if forum, err := ParseForum(" phpBB"); forum != PhpBB || err != nil {
		t.Errorf("got %q, %v", forum, err)
	}
	if _, err := ParseForum("proboard"); err == nil || !strings.Contains(err.Error(), `did you mean "proboards"`) {
		t.Errorf("got %v", err)
	}
}
