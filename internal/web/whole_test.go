package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"umpire/internal/referee"
)

// set fills in a control, after opening the folds that it is in.
func (w window) set(name, value string) {
	w.Helper()
	run(w, chromedp.Evaluate[bool](fmt.Sprintf(`{
		const control = [...document.getElementsByName(%q)].find((c) => !c.matches(":disabled"));
		for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
		control.value = %q;
		control.dispatchEvent(new Event("change"));
	}`, name, value)))
}

// follow is a quicker click, for what is pressed many times.
func (w window) follow(selector string) {
	w.Helper()
	if _, err := chromedp.RunResponse(w.ctx, chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`document.querySelector(%q).click()`, selector))); err != nil {
		w.Fatalf("%s: %v", selector, err)
	}
}

// confirm presses the button of a review.
func (w window) confirm() { w.follow("#apply") }

func TestEachGameFromAnEmptyFolderToItsDeletionInChromium(t *testing.T) {
	t.Parallel()
	r, _ := firstRun(t)
	w := openWindow(r)
	run(w, chromedp.Navigate(w.link()))
	w.click("Go on without a mailbox")
	for _, g := range []struct {
		rules   string
		players int
		changes []string
		orders  string
	}{
		{"mafia", 5, []string{"options.roles.townie", "4", "options.roles.goon", "1", "options.assign", "Erin: goon"}, "as Alice: vote Erin"},
		{"conquest", 2, []string{"options.days", "1", "options.holdings", "Alice: Texas, Utah\nBob: Ohio"}, "as Alice: buy Tanks"},
		{"contraband", 8, []string{"options.teams", "Reds, Blues"}, "as Alice: smuggle 100"},
		{"republic", 7, []string{"options.garnets", "Alice: 3"}, "as Alice: bid 2"},
	} {
		w.set("rules", g.rules)
		w.set("title", "Draft")
		w.set("forum", "phpbb")
		if w.set("players", strings.Join(referee.ExampleNames(g.players), "\n")); g.rules == "mafia" {
			w.set("mafia.setup", "classic")
		}
		w.click("Create the game", "Before the start")
		w.click("Set-up")
		w.set("title", "Spring "+g.rules)
		for i := 0; i < len(g.changes); i += 2 {
			w.set(g.changes[i], g.changes[i+1])
		}
		w.click("Save", "Saved.", "Spring "+g.rules)
		w.click("Overview")
		w.click("Start the game…")
		w.confirm()
		w.click("Overview")
		w.set("text", g.orders)
		w.click("Read it…", strings.TrimPrefix(g.orders, "as Alice: "))
		w.confirm()
		for id := r.m.Config().Games[0].ID; !must(r.m.View.Status(t.Context(), id, false)).Over; w.confirm() {
			w.follow(".tabs a")
			w.follow("[value=advance]")
		}
		w.click("Set-up", "Game over")
		w.click("Delete…")
		w.click("Delete it for good", "There are no games yet")
		w.click("Add a game")
	}
}

// A counter is a window in which each click and each press of keys is counted.
type counter struct {
	window
	actions int
}

func (c *counter) click(label string, texts ...string) {
	c.Helper()
	c.actions++
	c.window.click(label, texts...)
}

// shortcut presses Ctrl and a key, which a headless browser must be told the meaning of.
func (c *counter) shortcut(key, command string) chromedp.Action[chromedp.Void] {
	c.actions++
	const control = 2
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Modifiers: control, Key: key, Commands: []string{command}})
		return err
	})
}

// copyPage selects all of a page at another site, copies it, and pastes it on the game's Overview.
func (c *counter) copyPage(page string) {
	c.Helper()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><html><body><h1>The club</h1>", page, "<p>Powered by a forum</p>")
	}))
	defer site.Close()
	run(c.window, chromedp.Navigate(site.URL))
	run(c.window, c.shortcut("a", "selectAll"))
	run(c.window, c.shortcut("c", "copy"))
	run(c.window, chromedp.Navigate(c.base+gamePath)) // as by a change of tab
	if _, err := chromedp.RunResponse(c.ctx, c.shortcut("v", "paste")); err != nil {
		c.Fatal(err)
	}
}

// pasteOut presses the one key until nothing waits, and returns what the clipboard held.
func (c *counter) pasteOut() (copied []string) {
	c.Helper()
	for last := false; !last; {
		c.actions++
		run(c.window, chromedp.KeyEvent("n"))
		run(c.window, chromedp.WaitVisible(chromedp.CSS("#next:not([aria-busy])")))
		copied = append(copied, run(c.window, chromedp.Evaluate[string](`navigator.clipboard.readText()`, chromedp.EvalAwaitPromise)))
		last = run(c.window, chromedp.Evaluate[bool](`document.querySelector("#next").innerText.includes("It is the last")`))
	}
	c.actions++
	if _, err := chromedp.RunResponse(c.ctx, chromedp.KeyEvent("n")); err != nil {
		c.Fatal(err)
	}
	return copied
}

func TestADayAndANightOfTwentyPlayersInFewClicks(t *testing.T) {
	t.Parallel()
	names := referee.ExampleNames(20)
	r := firstDay(t, "games: [{id: lg5, rules: mafia, forum: phpbb, seed: clicks, players: ["+strings.Join(names, ", ")+
		"], options: {votes: thread, assign: {Alice: LOY, Bob: COM, Carol: DEF, Dave: COM, Erin: CIT, Trent: CIT}}}]")
	c := &counter{window: openWindow(r)}
	c.allowClipboard()
	run(c.window, chromedp.Navigate(r.link()))

	var posts []written
	for i, name := range names {
		posts = append(posts, written{name, "20:00", "I have a feeling. <b>vote " + []string{"Trent", "Trent", "Erin", "Trent", "Frank"}[i%5] + "</b>"})
	}
	c.copyPage(phpBBThread(posts...))
	c.click("Apply, then end the phase…")
	c.click("End Day 1", "Night 1")
	day := c.pasteOut()

	var inbox string
	for i, pm := range [][2]string{{"Alice", "investigate Bob"}, {"Bob", "kill Erin"}, {"Carol", "protect Alice"}, {"Dave", "kill Erin"}, {"Frank", "nothing from me, good night"}} {
		inbox += fmt.Sprintf(`<article class="message" data-author=%q><span id="convMessage-%d"></span><time datetime="2027-01-09T20:00:00+0000">now</time>`+
			`<div class="message-body"><div class="bbWrapper">%s</div></div></article>`, pm[0], i+1, pm[1])
	}
	c.copyPage(inbox)
	c.shows("investigate Bob")
	c.click("Apply, then end the phase…")
	c.click("End Night 1", "Day 2")
	night := c.pasteOut()

	s := r.status()
	t.Logf("%d actions, for %d and %d pieces to paste", c.actions, len(day), len(night))
	if c.actions > 25 || s.PostsToPaste+s.PMsToPaste > 0 || !s.Seats[19].Out || !s.Seats[4].Out || !strings.Contains(strings.Join(night[1:], ""), "Bob") {
		t.Errorf("%d actions left %s, and copied %q and %q", c.actions, s.Standing, day, night)
	}
}
