package templates

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

func TestHTML(t *testing.T) {
	for body, want := range map[Markdown]string{
		"**a `b` *c***\n<i>":             "<p><strong>a <code>b</code> <em>c</em></strong><br>&lt;i&gt;</p>",
		"2. a\n   - b\n\n   c\n3. d":     `<ol start="2"><li>a<ul><li>b</li></ul><br>c</li><li>d</li></ol>`,
		"[a](javascript:x) ![b](data:x)": "<p>a b</p>",
		"![map](https://example.org/m)":  `<p><img src="https://example.org/m" alt="map"></p>`,
		"|a|\n|-:|\n|1|":                 `<table><tr><th align="right">a</th></tr><tr><td align="right">1</td></tr></table>`,
	} {
		equal(t, HTML(body), want)
	}
}

func TestMailOpensAndClosesWithItsMarkers(t *testing.T) {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(MailHTML("# Hi\nthere", "<reply above>", "the end")))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, strings.Join(strings.Fields(page.Text()), " "), "<reply above> Hi there the end")
}
