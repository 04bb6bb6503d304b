package export

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/mailaddr"
	"umpire/internal/moderator"
	"umpire/internal/store"
	"umpire/internal/view"
)

// A table is a game whose clock moves a minute with each message.
type table struct {
	*testing.T
	m   *moderator.Moderator
	now time.Time
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) *table {
	text := "mail: {address: umpire@example.org}\ngames:\n- id: g\n  rules: contraband\n  title: '</title><b>'\n  hosts: dealer@example.org\n  players:\n"
	for i, name := range []string{"Alice", "<script>", "[b]x", "Dave", "Erin", "Frank", "Grace", "Heidi"} {
		text += fmt.Sprintf("  - {name: %q, email: p%d@example.org}\n", name, i)
	}
	return open(t, text)
}

func open(t *testing.T, text string) *table {
	s := must(store.InMemory(t.Context()))
	t.Cleanup(func() { s.Close() })
	g := &table{T: t, now: time.Date(2027, 1, 9, 20, 0, 0, 0, time.UTC)}
	cfg := must(config.Parse("games.yaml", []byte(text), games.All()))
	g.m = moderator.New(cfg, s, moderator.Options{Rules: games.All(), Now: func() time.Time { return g.now }})
	g.say("host", "start")
	return g
}

func (g *table) say(who, text string) {
	g.Helper()
	g.now = g.now.Add(time.Minute)
	if report := must(g.m.Submit(g.Context(), "g", moderator.Submission{As: who, Text: text})); len(report.Refused) > 0 {
		g.Fatalf("%s: %v", text, report.Refused)
	}
}

func (g *table) finish() {
	for !must(g.m.View.Status(g.Context(), "g", false)).Over {
		g.say("host", "advance")
	}
}

func (g *table) page() (string, *goquery.Document) {
	page := must(Page(g.Context(), g.m, "g"))
	return string(page), must(goquery.NewDocumentFromReader(bytes.NewReader(page)))
}

func (g *table) expect(where *goquery.Selection, wanted ...string) {
	g.Helper()
	for _, want := range wanted {
		if !strings.Contains(where.Text(), want) {
			g.Errorf("%q is missing from %.300q", want, where.Text())
		}
	}
}

func TestPage(t *testing.T) {
	g := start(t)
	if _, err := Page(t.Context(), g.m, "g"); !errors.Is(err, view.ErrNotOver) {
		t.Errorf("exporting a running game: %v", err)
	}
	key := mailaddr.Tag(must(g.m.View.Outbox(t.Context(), "g", "Alice"))[0].ReplyTo)
	g.say("<script>", "smuggle 50\ntell Alice: <img src=x> mail o'neil@example.net, or use x"+strings.ToUpper(key))
	g.say("host", "announce: write to dealer@example.org with key "+key)
	g.say("host", "replace Dave with Zed zed@example.org")
	g.say("Zed", "final")
	g.say("host", "advance")
	g.say("host", "undo")
	g.finish()
	posts := len(must(g.m.View.Posts(t.Context(), "g", "")))

	for _, forgotten := range []bool{false, true} {
		page, document := g.page()
		for _, leak := range []string{"@example", "neil", key} {
			if strings.Contains(strings.ToLower(page), leak) {
				t.Errorf("forgotten %v: the page has %q", forgotten, leak)
			}
		}
		if found := document.Find("script, img, b").Length(); found > 0 {
			t.Errorf("%d elements came from what people wrote", found)
		}
		if found := document.Find("section > article").Length(); found != posts {
			t.Errorf("the page has %d of %d posts", found, posts)
		}
		round := document.Find("#round-1")
		g.expect(round, "(taken back)", "<script>smuggle 50", "replace Dave with Zed", "Zedfinal", "write to [address]", "vault")
		g.expect(document.Find("#round-2"), "undoing the result")
		if strings.Contains(round.Text(), "<img src=x> mail [address], or use x") == forgotten {
			t.Errorf("forgotten %v: wrong private talk in %q", forgotten, round.Text())
		}
		if err := g.m.Forget(t.Context(), "g"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRedactedText(t *testing.T) {
	for text, want := range map[string]string{
		"On Monday, Al <al@\u200bexample.org> wrote:": "On Monday, Al <[address]> wrote:",
		"https://example.org/?to=al%40example.org":    "https://example.org/?[address]",
		"> Key: ABCDEFGH2345.":                        "> Key: [key].",
		"@everyone gets 5% @ 9.30":                    "@everyone gets 5% @ 9.30",
	} {
		if got := newRedactor(nil).text(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestMapsAreInThePage(t *testing.T) {
	const text = "games: [{id: g, rules: conquest, deadlines: auto, players: [Ann, Bob, Cy], options: {map: europe, days: 1}}]"
	g := open(t, text)
	g.finish()
	_, document := g.page()
	source, _ := document.Find("section > article img").Last().Attr("src")
	data := must(base64.StdEncoding.DecodeString(strings.TrimPrefix(source, "data:image/png;base64,")))
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width == 0 {
		t.Errorf("the last map: %v, %v", size, err)
	}
	g.expect(document.Find("section").Last(), "Other private messages", "Ann")
}

func TestAReplacementThatAnUndoPassesOver(t *testing.T) {
	g := start(t)
	g.say("host", "advance\nreplace Dave with Zed zed@example.org\nundo")
	g.finish()
	if page, _ := g.page(); strings.Contains(page, "replace Zed with Zed") {
		t.Error("the page has Zed replace Zed")
	}
}
