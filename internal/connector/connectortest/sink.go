package connectortest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"umpire/internal/connector"
	"umpire/templates"
)

// A Destination is an empty place that a sink sends to, for one test.
type Destination struct {
	Sink connector.Sink
	// Letter returns a letter as umpire would queue it for this sink.
	Letter func(body templates.Markdown) connector.Letter
	// Shown returns each letter that has arrived, as the HTML that its reader sees.
	Shown func() []string
	// Faults bring about each kind of failure that the place can have, until it is mended.
	Faults map[connector.FailureKind]func() (mend func())
	// Stall, if the place can hang, makes it do so at the next letter, and call reached.
	Stall func(reached func())
	// Secret is the password or token, if there is one.
	Secret string
}

// TestSink checks the contract of [connector.Sink].
func TestSink(t *testing.T, start func(*testing.T) Destination) {
	for name, test := range map[string]func(writer){
		"a letter can be sent again":     writer.testRepeat,
		"a failure says what to do":      writer.testFailures,
		"users' text stays text":         writer.testText,
		"an ended context sends nothing": writer.testContext,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(writer{t, start(t)})
		})
	}
}

// RenderMarkdown shows a post as a site does that takes Markdown and lets HTML through.
func RenderMarkdown(post string) string {
	var page strings.Builder
	site := goldmark.New(goldmark.WithExtensions(extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))
	_ = site.Convert([]byte(post), &page) // a builder cannot fail
	return page.String()
}

type writer struct {
	t *testing.T
	Destination
}

// send checks that a letter goes, and that its reader then sees some text.
func (w writer) send(letter connector.Letter, want string) {
	w.t.Helper()
	if _, err := w.Sink.Send(w.t.Context(), letter); err != nil {
		w.t.Fatal(err)
	}
	shown := w.Shown()
	if len(shown) == 0 {
		w.t.Fatal("nothing arrived")
	}
	page, err := goquery.NewDocumentFromReader(strings.NewReader(shown[len(shown)-1]))
	if err != nil {
		w.t.Fatal(err)
	}
	const zeroWidthSpace = "\u200b" // which breaks up markup, and is not seen
	if seen := strings.ReplaceAll(page.Text(), zeroWidthSpace, ""); !strings.Contains(seen, want) {
		w.t.Errorf("the reader sees %q, want %q", seen, want)
	}
}

func (w writer) testRepeat() {
	letter := w.Letter("Bob is **out**.")
	w.send(letter, "Bob is out.")
	w.send(letter, "Bob is out.")
	if shown := w.Shown(); len(shown) > 2 || shown[0] != shown[len(shown)-1] {
		w.t.Errorf("got %q", shown)
	}
}

func (w writer) testFailures() {
	if len(w.Faults) == 0 {
		w.t.Fatal("every place can fail in some way")
	}
	for kind, spoil := range w.Faults {
		text := fmt.Sprint("Round ", kind)
		letter, before, mend := w.Letter(templates.Escape(text)), len(w.Shown()), spoil()
		_, err := w.Sink.Send(w.t.Context(), letter)
		if failure, ok := errors.AsType[*connector.Failure](err); !ok || failure.Kind != kind || len(w.Shown()) != before {
			w.t.Fatalf("got %#v, want a failure of kind %d and nothing sent", err, kind)
		}
		if err.Error() == "" || w.Secret != "" && strings.Contains(err.Error(), w.Secret) {
			w.t.Errorf("the host is told %q", err)
		}
		mend()
		w.send(letter, text)
	}
}

// testText goes by the marks themselves: any that took effect would not be seen.
func (w writer) testText() {
	for _, typed := range []string{
		"**Vote: Bob** _now_ ~~not~~ `x`", "# Result", "> Alice", "1. one", "---", "[map](https://example.org) ![x](y)",
		"<b>Bob</b> <!-- x --> &amp; &#91;", "[b]Bob[/b] [/quote]", "@everyone <@1>", `\* "Zoë" ¥50 投票`, ".",
	} {
		w.send(w.Letter("Bob says:\n\n"+templates.Escape(typed)), typed)
	}
}

func (w writer) testContext() {
	ended, cancel := context.WithCancel(w.t.Context())
	cancel()
	if _, err := w.Sink.Send(ended, w.Letter("First")); !errors.Is(err, context.Canceled) || len(w.Shown()) > 0 {
		w.t.Fatalf("got %v, and sent %q", err, w.Shown())
	}
	w.send(w.Letter("Second"), "Second")
	if w.Stall == nil {
		return
	}
	ending, cancel := context.WithCancel(w.t.Context())
	defer cancel()
	w.Stall(cancel)
	if _, err := w.Sink.Send(ending, w.Letter("Third")); !errors.Is(err, context.Canceled) {
		w.t.Errorf("got %v", err)
	}
}
