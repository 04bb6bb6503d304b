package templates

import (
	"html"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// hostile is text that is markup somewhere.
var hostile = []string{
	"<script>alert(1)</script>", "[b]x", "[/noparse]", "[/plain][/nobbc][/icode][b]", "[/code]", "[/td][/tr]", "@everyone", "a@here.x",
	"<@123>", "`", "```", "a | b", `a\`, "\u202eevil", "**x**", "_x_", "~~x~~", "||x||", ">!x!<", "# x", "x #", "- x", "+ x", "1. x", "1)",
	"---", "===", "> x", "    x", "[x](https://example.org)", "![x](y)", "<https://example.org>", "&amp;", "&#91;b&#93;", "&#8238;",
	"u/spez", "(c)", "/me waves", "a\nb", "\n# x", "^x", "[x](time:1)", "x!", ":-", "~~~", "山田", "Bob", " ",
	"https://example.org/a_b", "https://example.org/_", "&lt",
}

func hostileText(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(hostile), 1, 4).Draw(t, "text"), "")
}

func TestValuesStayTextEverywhere(t *testing.T) {
	const everywhere = "# {{.}}\n{{.}}\n**{{.}}** `{{.}}` {{order .}} {{link . \"https://example.org\"}}\n" +
		"- {{.}}\n|{{.}}|{{order .}}|\n|-|-|\n|{{.}}|x|\n```\n{{.}}\n```"
	shape := HTML(fill(t, everywhere, "VALUE"))
	rapid.Check(t, func(r *rapid.T) {
		if text := hostileText(r); strings.TrimSpace(text) == text {
			want := strings.ReplaceAll(shape, "VALUE", html.EscapeString(clean(text)))
			if got := HTML(fill(t, everywhere, text)); got != want {
				r.Fatalf("got:\n%s\nwant:\n%s", got, want)
			}
		}
	})
}

func TestEscapeDropsInvisibleCharacters(t *testing.T) {
	equal(t, Text(Escape("a\u202eb\u200b\x1bc\u2066\r\nd 👩\u200d🚀")), "abc d 👩\u200d🚀")
}

func TestVerbatimIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := hostileText(t) + "\n\n\n\t|\u200b|  \n\n|a|\n" + hostileText(t)
		body := Join("- Paste this:", Verbatim(text), "", "Done.")
		if got := Text(body); got != "- Paste this:\n\n"+text+"\n\nDone." {
			t.Fatalf("got %q", got)
		}
		if got := MailHTML(body, "", ""); !strings.Contains(got, html.EscapeString(text)+"</pre>") {
			t.Fatalf("got %q", got)
		}
	})
}

func TestTitle(t *testing.T) {
	equal(t, Title("Hello\n## Round *2* of "+Escape("[GFF] #")+"\n# Later"), "Round 2 of [GFF] #")
	equal(t, Title("No heading"), "")
}
