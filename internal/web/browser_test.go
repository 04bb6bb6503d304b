package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// A window is a real browser on a rig's desk.
type window struct {
	*rig
	ctx context.Context
}

func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const advice = "install Chromium, or set CHROMIUM to its path"
	if os.Getenv("CI") == "true" {
		t.Fatal(advice)
	}
	t.Skip(advice)
	return ""
}

func openWindow(r *rig) window {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(r.T)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it does not start as root otherwise
	}
	ctx, giveUp := context.WithTimeout(context.Background(), 2*time.Minute)
	r.Cleanup(giveUp)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	r.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	r.Cleanup(closeTab)
	return window{r, ctx}
}

func run[T any](w window, action chromedp.Action[T]) T {
	w.Helper()
	result, err := chromedp.Run(w.ctx, action)
	if err != nil {
		w.Fatal(err)
	}
	return result
}

func labelled(label string) chromedp.Search {
	return chromedp.Search(fmt.Sprintf(`//*[self::button or self::a][normalize-space()=%q]`, label))
}

// click follows a link or a button to a page that must say the texts.
func (w window) click(label string, texts ...string) {
	w.Helper()
	if _, err := chromedp.RunResponse(w.ctx, chromedp.Click(labelled(label))); err != nil {
		w.Fatalf("%s: %v", label, err)
	}
	w.shows(texts...)
}

func (w window) shows(texts ...string) {
	w.Helper()
	shown := run(w, chromedp.Evaluate[string](`document.body.innerText`))
	for _, text := range texts {
		if !strings.Contains(shown, text) {
			w.Fatalf("want %q in:\n%s", text, shown)
		}
	}
	if scripts := run(w, chromedp.Evaluate[int](`document.scripts.length`)); scripts != 1 {
		w.Fatalf("a name has become a script in:\n%s", shown)
	}
}

func (w window) allowClipboard() {
	run(w, chromedp.Navigate("about:blank"))
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		must(chromedp.CallBrowser(w.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted,
		}))
	}
}

func (w window) copied() string {
	w.Helper()
	run(w, chromedp.Click(labelled("Copy")))
	run(w, chromedp.WaitVisible(labelled("Copied")))
	return run(w, chromedp.Evaluate[string](`navigator.clipboard.readText()`, chromedp.EvalAwaitPromise))
}

func TestAHostsEveningInChromium(t *testing.T) {
	t.Parallel()
	w := openWindow(smuggling(t, byPM))
	run(w, chromedp.Navigate(w.base+gamePath))
	w.shows("Log in with a link")
	w.allowClipboard()
	run(w, chromedp.Navigate(w.link()))
	names := []string{"<script>", "[b]x", "@everyone"}
	w.click("Liar Game 5", names...)

	run(w, chromedp.SendKeys(chromedp.ID("text"), "as <script>:\nsmuggle 100\nas [b]x:\nsmuggle 50\nas @everyone:\nsmuggle 100"))
	w.click("Read it…", "From <script>", "From [b]x", "From @everyone")
	w.wantOrders("<script>", "")
	w.click("Apply", "Done")
	w.wantOrders("<script>", "smuggle 100")
	run(w, chromedp.NavigateBack())
	w.shows("Enter PMs, a thread or an export")

	export := filepath.Join(t.TempDir(), "pms.csv")
	if err := os.WriteFile(export, []byte(pmExport), 0o600); err != nil {
		t.Fatal(err)
	}
	run(w, chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{export}))
	w.click("Read it…", "From Grace")
	w.click("Apply", "Done")

	w.click("Back to the game")
	w.click("End the phase now…", "No orders yet from Alice, Erin, Frank or Heidi")
	w.click("End Round 1: smuggling", append(names, "Round 1: inspection")...)
	posts := must(w.m.View.Posts(t.Context(), "lg5", ""))
	if got, want := w.copied(), posts[len(posts)-1].Parts[0]; got != want || strings.Contains(got, "[b]x") || !strings.Contains(got, "[/b]") {
		t.Errorf("the clipboard has\n%s\nwant BBCode in which no name is a tag:\n%s", got, want)
	}

	w.click("Commands")
	w.click("Undo…", "The dice are not rolled again")
	w.click("Undo", "An undo has closed the phase")
	w.wantOrders("[b]x", "smuggle 50")

	w.click("Commands")
	const replace = "form:has([value=replace]) "
	run(w, chromedp.SetValue(chromedp.CSS(replace+"select"), "<script>"))
	run(w, chromedp.SendKeys(chromedp.CSS(replace+"input"), "Ben"))
	w.click("Replace…", "replace <script> with Ben")
	w.click("Replace the player", "Done")
	w.wantOrders("Ben", "smuggle 100")
	for _, path := range gamePages {
		run(w, chromedp.Navigate(w.base+gamePath+path))
		w.shows("Round 1: smuggling")
	}
}
