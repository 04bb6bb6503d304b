package web

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	boardstandin "umpire/internal/connector/board/standin"
	discordstandin "umpire/internal/connector/discord/standin"
	"umpire/internal/loopmail"
	"umpire/internal/store"
	"umpire/templates"
)

const byHand = `# The club's games.
games:
  - id: lg5
    rules: mafia
    title: Old   # for now
    forum: PhpBB
    deadline_at: 9pm
    start: 2027-03-01T19:00:00Z

    players:
      - Alice   # the keen one
      - {name: Bob, aliases: [B]}
      - Carol
      - Dave
      - Erin
      - Frank
      - Grace
    options:
      # Small, for beginners.
      setup: classic
`

const settingsPath = gamePath + "/settings"

// editable returns a desk that can change a games.yaml.
func editable(t *testing.T, yaml string) *rig {
	t.Helper()
	r, s := newSetup(t)
	if err := os.WriteFile(s.Path, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := s.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) file() string { return string(must(os.ReadFile(r.m.Config().Path))) }

func (r *rig) wantFile(want string) {
	r.Helper()
	if got := r.file(); got != want {
		r.Errorf("games.yaml is\n%s\nwant\n%s", got, want)
	}
}

// beside checks the mistake that is shown at a control.
func (p page) beside(name, want string) page {
	p.rig.Helper()
	if got := p.Find(fmt.Sprintf(`.field:has([name=%q]) .wrong`, name)).Text(); !strings.Contains(got, want) || want == "" && got != "" {
		p.rig.Errorf("beside %s stands %q, want %q, in:\n%s", name, got, want, p.Find(".wrong, [role=alert]").Text())
	}
	return p
}

func TestAFormChangesOnlyWhatWasChanged(t *testing.T) {
	r := editable(t, byHand)
	r.get(settingsPath).press("Save").says("Saved.")
	r.wantFile(byHand)
	r.get(settingsPath).press("Save", "title", "New: #2", "start", "2027-04-01T18:30", "reminders", "none", "players.0.forum_name", "ali_1", "players.1.aliases", "",
		"remove.players.2", "on", "players.new.name", "null", "options.day_time", "2h", "options.assign", "Alice: cop").says("Saved.")
	r.wantFile(strings.NewReplacer("Old", `"New: #2"`, "2027-03-01T19:00:00Z", `"2027-04-01 18:30"`, "- Alice", "- {name: Alice, forum_name: ali_1}", ", aliases: [B]", "",
		"      - Carol\n", "", "Grace\n", "Grace\n      - {name: \"null\"}\n", "classic\n", "classic\n      assign: {Alice: cop}\n      day_time: 2h\n    reminders: []\n").Replace(byHand))
}

func TestMistakesStandBesideTheirFields(t *testing.T) {
	r := editable(t, byHand)
	p := r.get(settingsPath).press("Save", "title", "Kept", "timezone", "Europe/Londn", "remove.players.0", "on", "players.3.name", "Bob", "options.day_time", "soon", "blind", "true").
		beside("timezone", "Europe/London").beside("players.3.name", "already names the player above").beside("options.day_time", "not a length of time").beside("blind", "sees them")
	if wrong := p.Find(".wrong").Text(); strings.Contains(wrong, "line") || strings.Contains(wrong, "day_time") || p.Find("[name=title]").AttrOr("value", "") != "Kept" {
		t.Errorf("the form speaks of the file, or has lost what was typed: %s", wrong)
	}
	r.get(settingsPath).press("Save", "options.assign", "Alice cop").beside("options.assign", "has no colon")
	r.get("/setup/game").press("Create the game", "rules", "contraband", "title", "T", "players", "Alice\nBob bob@\nCarol:").beside("players", "Line 2").beside("players", "Line 3")
	r.get("/setup/game").press("Create the game", "rules", "contraband", "title", "T", "players", seven).beside("players", "has 7")
	r.wantFile(byHand)
}

func TestAStartThatHasPassedIsAskedAbout(t *testing.T) {
	r := editable(t, byHand)
	r.get(settingsPath).press("Save", "start", "2027-01-01T10:00").beside("start", "has passed").press("Save", "at_once", "on").says("Saved.")
	r.get("/setup/game").press("Create the game", "rules", "mafia", "title", "Two", "seats", "20", "start", "2027-01-09T19:59").beside("start", "has passed").
		press("Create the game", "at_once", "on").says("Before the start")
}

func TestAnEditOnDiskIsNeverOverwritten(t *testing.T) {
	r := editable(t, byHand)
	form, edited := r.get(settingsPath), strings.Replace(byHand, "Old", "By hand", 1)
	if err := os.WriteFile(r.m.Config().Path, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	again := form.press("Save", "gather", "2h").says("changed meanwhile")
	r.wantFile(edited)
	again.press("Save").says("Saved.")
	r.wantFile(edited + "    gather: 2h\n")
}

func TestAStartedGameRefusesWhatItCannotTake(t *testing.T) {
	r := editable(t, byHand+"      assign: {Alice: cop}\n")
	form := r.get(settingsPath)
	r.submit(host, "start")
	form.press("Save", "options.day_time", "2h", "timezone", "Europe/Oslo").says("has started", "Time zone and Options")
	if now := r.get(settingsPath).press("Save", "title", "Renamed").says("Saved.", "Renamed"); strings.Contains(now.source, "Alice: cop") || len(r.status().Warnings) > 0 {
		t.Errorf("the page shows a role, or the game has drifted: %v", r.status().Warnings)
	}
}

func TestPickingAMix(t *testing.T) {
	r := editable(t, byHand)
	r.get(settingsPath).press("Save", "options.roles.goon", "1").says("The mix adds up to 1 players")
	tried := r.get(settingsPath).press("Have bots try it", "options.roles.townie", "6", "options.roles.goon", "1").says("Town", "%", "not saved yet")
	r.wantFile(byHand)
	saved := tried.press("Save")
	if file := r.file(); !strings.Contains(file, "townie: 6") || !strings.Contains(file, "goon: 1") {
		t.Errorf("got\n%s", file)
	}
	saved.press("Save", "options.roles.townie", "", "options.roles.goon", "")
	r.wantFile(byHand)
}

func TestCopyingAndDeleting(t *testing.T) {
	r := editable(t, byHand)
	r.submit(host, "start")
	form := r.get(settingsPath)
	form.press("Make a copy").says("Old (copy)", "Starts when you say")
	form.press("Make a copy").says("no copy was made")
	if games := r.m.Config().Games; len(games) != 2 || len(games[1].Players) != 7 || !strings.HasPrefix(r.file(), byHand) {
		t.Fatalf("got\n%s", r.file())
	}
	home := r.get(settingsPath).press("Delete…").says("still being played").press("Delete it for good").says("Old (copy)")
	if strings.Contains(home.words(), "no longer in") || r.get(gamePath).code != http.StatusNotFound {
		t.Errorf("the game lingers: %s", home.words())
	}
	r.get("/setup/game").press("Create the game", "rules", "mafia", "title", "LG5", "seats", "20")
	if id := r.m.Config().Games[1].ID; id != "lg5-2" {
		t.Errorf("the next game is called %s", id)
	}
}

func TestAddingAndChangingTheMailbox(t *testing.T) {
	servers := must(loopmail.Start(loopmail.Options{}))
	defer servers.Close()
	r := editable(t, byHand)
	for i, address := range []string{"umpire@example.org", "second@example.org"} {
		password := fmt.Sprint("sesame", i)
		servers.AddAccount(address, password)
		r.get("/settings/mailbox").press("Test and connect", "address", address, "password", password, "hosts", "me@example.org",
			"imap", fmt.Sprint("none://127.0.0.1:", servers.IMAP(address).Port), "smtp", fmt.Sprint("none://127.0.0.1:", servers.SMTP(address).Port),
		).says("mail as "+address).press("Save", "mail.daily_budget", "99")
		cfg := r.m.Config()
		if got := must(cfg.Mail.SMTP.Password()); got != password || cfg.Mail.DailyBudget != 99 || len(cfg.Games[0].Hosts) != 1 || !strings.HasPrefix(r.file(), byHand) || strings.Contains(r.file(), "sesame") {
			t.Fatalf("the password is %q in\n%s", got, r.file())
		}
	}
	r.get("/settings").press("Save", "mail.imap.host", "localhost").beside("mail.imap.password", "another server")
}

func TestSeasonsByForm(t *testing.T) {
	r := editable(t, byHand)
	r.get("/settings").press("Save", "seasons.new.id", "spring", "seasons.new.people", "Alice: 1\r\nBob: -2").beside("seasons.new.currency", "Fill this in").
		press("Save", "seasons.new.currency", "garnets")
	r.wantFile(byHand + "seasons:\n  - {id: spring, currency: garnets, people: {Alice: 1, Bob: -2}}\n")
}

func TestConnectingABoard(t *testing.T) {
	for kind, link := range map[templates.Forum]string{templates.PhpBB: "/viewtopic.php?t=7", templates.MyBB: "/showthread.php?tid=7"} {
		board, r := boardstandin.Start(kind, time.Now, "Dealer"), editable(t, byHand)
		defer board.Close()
		r.get(gamePath+"/venue").press("Log in and check", "thread", board.URL).beside("thread", "not the link")
		refused := r.get(gamePath+"/venue").press("Log in and check", "thread", board.URL+link, "username", boardstandin.Umpire, "secret", "mistyped", "hosts", "Deeler").says("Nothing was saved")
		if left := must(filepath.Glob(filepath.Join(r.m.Config().Dir, "*.secret"))); len(left) > 0 || strings.Contains(refused.source, "mistyped") {
			t.Errorf("a wrong password is on the page, or in %v", left)
		}
		lacking := refused.press("Log in and check", "secret", boardstandin.Password).says("no account called Deeler", "not connected yet")
		done := lacking.press("Log in and check", "hosts", "Dealer").says("The game is connected")
		g := r.m.Config().Games[0]
		if must(g.Place.Venue.Secret()) != boardstandin.Password || g.Place.Thread != "7" || g.Forum != kind || len(r.m.Config().Venues) != 1 ||
			strings.Contains(r.file()+lacking.source+done.source+r.get("/settings").source, boardstandin.Password) {
			t.Errorf("got\n%s", r.file())
		}
	}
}

func TestConnectingDiscordAndSeeingItsTrouble(t *testing.T) {
	server, r := discordstandin.Start(time.Now, "dealer"), editable(t, byHand)
	defer server.Close()
	server.Fail(discordstandin.Faults{NoIntent: true})
	lacking := r.get(gamePath+"/venue").press("Log in and check", "thread", "https://discord.com/channels/100/200", "url", server.URL, "secret", discordstandin.Token, "hosts", "dealer").
		says("Message Content Intent")
	if invite := must(url.Parse(lacking.Find(".notice a").AttrOr("href", ""))); invite.Query().Get("scope") != "bot" {
		t.Errorf("the invite link is %q", invite)
	}
	server.Fail(discordstandin.Faults{})
	lacking.press("Log in and check").says("The game is connected")

	s := must(store.Open(t.Context(), filepath.Join(r.m.Config().Dir, "data")))
	defer s.Close()
	if err := s.Update(t.Context(), func(tx *store.Tx) error {
		tx.SetTrouble(store.AccountSink("discord").Duty(), "the token is refused", r.m.Now())
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	r.get("/").says("in trouble at discord", "the token is refused")
	if p := r.get("/healthz").says("a venue"); p.code != http.StatusServiceUnavailable {
		t.Errorf("/healthz gives %d", p.code)
	}
}
