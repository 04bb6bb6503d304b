package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/loopmail"
)

func firstRun(t *testing.T) (r *rig, path string) {
	t.Helper()
	r, s := newSetup(t)
	return r, s.Path
}

func newSetup(t *testing.T) (*rig, *Setup) {
	t.Helper()
	s := &Setup{Path: filepath.Join(t.TempDir(), "games.yaml"), Rules: games.All()}
	r, desk := serve(t, Options{Setup: s})
	s.Load = func(ctx context.Context) error {
		if r.m == nil {
			r.m = newModerator(t, s.Path)
			desk.Attach(r.m)
		}
		r.m.Configure(must(config.Load(s.Path, s.Rules)))
		return r.m.Sync(ctx)
	}
	return r, s
}

const seven = "Alice\nBob\nCarol\nDave\nErin\nFrank\nGrace"

func TestFromNothingToAStartedGame(t *testing.T) {
	servers := must(loopmail.Start(loopmail.Options{}))
	defer servers.Close()
	const address = "umpire@example.org"
	servers.AddAccount(address, "sesame")
	r, path := firstRun(t)

	refused := r.get("/").press("Test and connect", "address", address, "password", "wrong",
		"imap", fmt.Sprint("none://127.0.0.1:", servers.IMAP(address).Port), "smtp", fmt.Sprint("none://127.0.0.1:", servers.SMTP(address).Port),
	).says("Nothing was saved")
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) > 0 {
		t.Fatalf("a wrong password left %v", files)
	}
	form := refused.press("Test and connect", "password", "sesame").says("is connected")
	short := form.press("Create the game", "rules", "contraband", "title", "LG5", "forum", "text", "timezone", "Europe/Oslo",
		"hosts", "dealer@example.org", "deadline_at", "21:00", "players", seven).says("Nothing was saved", "Grace")
	fields := []string{"players", seven + "\nHeidi <heidi@example.org>", "forum", "phpbb"}
	short.press("Create the game", fields...).press("Start the game…").press("Start the game")
	short.press("Create the game", fields...)
	if cfg := r.m.Config(); len(cfg.Games) != 1 || !cfg.Mail.PlusAddresses || !r.status().Started {
		t.Errorf("got %d games and the mailbox %+v", len(cfg.Games), cfg.Mail)
	}
}

func TestAGameByPMAndThenAnother(t *testing.T) {
	r, _ := firstRun(t)
	r.get("/setup/game").press("Create the game", "rules", "contraband", "title", "One", "forum", "smf", "players", seven+"\nHeidi")
	r.get("/setup").press("Create the game", "rules", "mafia", "title", "Two", "forum", "smf", "seats", "20", "start", "2027-02-01T20:00")
	r.get("/").says("One", "Two", "Mon 1 Feb, 20:00")
}

func TestANewGameIsNotMistakenForOneThatLeftTheConfig(t *testing.T) {
	r, path := firstRun(t)
	fields := []string{"rules", "contraband", "title", "Spring", "forum", "smf", "players", seven + "\nHeidi"}
	r.get("/setup/game").press("Create the game", fields...).press("Start the game…").press("Start the game")
	if err := os.WriteFile(path, []byte("games: []\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.get("/setup/game").press("Create the game", fields...).says("Before the start")
}

func TestTheChosenGamesOptionsGoIntoTheFile(t *testing.T) {
	r, path := firstRun(t)
	refused := r.get("/setup/game").press("Create the game", "rules", "contraband", "title", "One", "forum", "smf", "players", seven+"\nHeidi",
		"contraband.teams", "Reds: 1, null", "contraband.inspection_time", "soon", "conquest.days", "4")
	if beside := refused.Find(`details[open] .field:has([name="contraband.inspection_time"][value=soon]) .wrong`).Text(); !strings.Contains(beside, "not a length of time") {
		t.Errorf("beside the field: %q", beside)
	}
	refused.press("Create the game", "contraband.inspection_time", "2h", "contraband.card_trading", "true")
	const want = `
      teams: ['Reds: 1', "null"]
      inspection_time: 2h
      card_trading: true
`
	if file := string(must(os.ReadFile(path))); !strings.HasSuffix(file, "rules page"+want) {
		t.Errorf("want the options%sin:\n%s", want, file)
	}
}

func TestChromiumOffersOnlyTheChosenGamesOptions(t *testing.T) {
	t.Parallel()
	r, path := firstRun(t)
	w := openWindow(r)
	run(w, chromedp.Navigate(w.link()))
	w.click("Go on without a mailbox", "Create a game")
	for name, text := range map[string]string{"rules": "Mafia", "title": "Two", "forum": "smf", "seats": "7"} {
		run(w, chromedp.SendKeys(chromedp.CSS("[name="+name+"]"), text))
	}
	if shown := run(w, chromedp.Evaluate[string](`document.body.innerText`)); strings.Count(shown, "The options of") != 1 {
		t.Errorf("got:\n%s", shown)
	}
	run(w, chromedp.Click(chromedp.CSS("[data-is=mafia] summary")))
	run(w, chromedp.SendKeys(chromedp.CSS(`[name="mafia.setup"]`), "classic"))
	run(w, chromedp.SendKeys(chromedp.CSS(`[name="mafia.majority_ends_day"]`), "no"))
	w.click("Create the game", "Before the start")
	if file := string(must(os.ReadFile(path))); !strings.HasSuffix(file, "rules page\n      setup: classic\n      majority_ends_day: false\n") {
		t.Errorf("got:\n%s", file)
	}
}
