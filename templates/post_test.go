package templates

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLongTableRepeatsItsHead(t *testing.T) {
	body := Markdown("# Standings\n|Player|Yen|\n|-|-|\n" + strings.Repeat("|Alexandrina 😀|100|\n", 4000))
	for _, forum := range Forums()[:len(Forums())-1] {
		parts, d := Post(body, forum), forum.dialect()
		if len(parts) < 2 || strings.Count(strings.Join(parts, ""), "Alexandrina") != 4000 {
			t.Errorf("%s: rows are lost from %d parts", forum, len(parts))
		}
		for i, part := range parts {
			if d.length(part) > d.limit || i < len(parts)-1 && d.length(part) < d.limit*9/10 {
				t.Errorf("%s: part %d has length %d", forum, i+1, d.length(part))
			}
			if !strings.HasPrefix(part, fmt.Sprintf("(part %d of %d)\n\n", i+1, len(parts))) || strings.Count(part, "Player") != 1 {
				t.Errorf("%s: part %d starts %q", forum, i+1, part[:100])
			}
		}
	}
}

func TestHeadingStaysWithItsText(t *testing.T) {
	long := Markdown(strings.Repeat("x", 1500))
	parts := Post(Join(long, "## Next", long), Discord)
	equal(t, strings.Join(parts, "\f"), string("(part 1 of 2)\n\n"+long+"\f(part 2 of 2)\n\n## Next\n\n"+long))
}

func TestSplittingLosesNothingAndClosesEverything(t *testing.T) {
	shapes := []string{"%s", "# %s", "**%s**", "- a\n    - %s", "> %s", "```\n%s\n```", "|a|b|\n|-|-|\n|%s|c|\n|d|e|", "|%s|\n|-|",
		"[%s](https://example.org)", "`%s`", "> 1. %s"}
	rapid.Check(t, func(t *rapid.T) {
		var body Markdown
		for range rapid.IntRange(1, 6).Draw(t, "blocks") {
			word := rapid.SampledFrom([]string{"Q", "QQ ", "😀Q", "[Q"}).Draw(t, "word")
			text := Escape(strings.Repeat(word, rapid.IntRange(1, 300).Draw(t, "words")) + "Q")
			body = Join(body, Markdown(fmt.Sprintf(rapid.SampledFrom(shapes).Draw(t, "shape"), text)))
		}
		d := rapid.SampledFrom(Forums()).Draw(t, "forum").dialect()
		d.limit = 400
		parts := d.post(read(body))
		if got, want := strings.Count(strings.Join(parts, ""), "Q"), strings.Count(string(body), "Q"); got != want {
			t.Fatalf("%d of %d letters are left", got, want)
		}
		for _, part := range parts {
			closed := strings.Count(part, "```")%2 == 0 && strings.Count(part, "**")%2 == 0
			for _, tag := range []string{"b", "code", "table", "quote", "noparse"} {
				closed = closed && strings.Count(part, "["+tag+"]") == strings.Count(part, "[/"+tag+"]")
			}
			if !closed || d.length(part) > d.limit {
				t.Fatalf("a part of length %d: %s", d.length(part), part)
			}
		}
	})
}
