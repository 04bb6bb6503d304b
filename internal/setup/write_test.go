package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/mailprovider"
)

func awkwardGame() Game {
	g := Game{Rules: "Contraband", Title: `Liar: "Game" #5`, Hosts: []string{"dealer@example.org"}, Start: "now", Options: "{switcheroos: {'null': 1}}"}
	for _, name := range []string{"null", "[b]x", "@everyone", "a: b, c} #d", `back\slash`, "007", "*Zoë 🎲", "<script>"} {
		g.Players = append(g.Players, config.Player{Name: name})
	}
	return g
}

func load(t *testing.T, path string) *config.Config {
	t.Helper()
	cfg, err := config.Load(path, games.All())
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func TestWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "games.yaml")
	plan := Plan{Mailbox: &Mailbox{Address: "umpire@gmail.com", Password: "open #sesame"}, Game: awkwardGame()}
	if err := Write(path, plan); err != nil {
		t.Fatal(err)
	}
	cfg := load(t, path)
	g := cfg.Games[0]
	if g.ID != "liar-game-5" || g.Title != plan.Game.Title || g.Start.IsZero() || !cmp.Equal(g.Players, plan.Game.Players) {
		t.Errorf("got the game %+v", g)
	}
	if password, err := cfg.Mail.SMTP.Password(); password != "open #sesame" || cfg.Mail.IMAP.Host != "imap.gmail.com" || !cfg.Mail.PlusAddresses {
		t.Errorf("got the mailbox %+v, %v", cfg.Mail, err)
	}
	if info, err := os.Stat(cfg.Mail.IMAP.PasswordFile); err != nil || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the password's file: %v, %v", info, err)
	}
	if err := Write(filepath.Join(cfg.Dir, "same-password.yaml"), plan); err != nil {
		t.Error(err)
	}
	plan.Mailbox.Password = "another"
	for _, name := range []string{"games.yaml", "second.yaml"} {
		if err := Write(filepath.Join(cfg.Dir, name), plan); !errors.Is(err, fs.ErrExist) {
			t.Errorf("writing %s over the first files: %v", name, err)
		}
	}
}

func TestWriteWithOAuthAndNoGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.yaml")
	if err := Write(path, Plan{Mailbox: &Mailbox{Address: "u@outlook.com", ClientID: "123", ClientSecret: "s"}, Desk: "off"}); err != nil {
		t.Fatal(err)
	}
	cfg := load(t, path)
	if secret, _ := cfg.Mail.OAuth.ClientSecret(); secret != "s" || cfg.Mail.OAuth.Provider != "microsoft" || len(cfg.Games) != 0 || cfg.Desk.Listen != "" {
		t.Errorf("got %+v and %+v", cfg, cfg.Mail.OAuth)
	}
}

func TestABadPlanWritesNothing(t *testing.T) {
	for want, spoil := range map[string]func(*Plan){
		"does not know the servers": func(p *Plan) { p.Mailbox.Address = "u@example.org" },
		"takes no password":         func(p *Plan) { p.Mailbox.Address = "u@outlook.com" },
		"app password":              func(p *Plan) { p.Mailbox.Password = "" },
		"Europe/London":             func(p *Plan) { p.Game.Timezone = "Europe/Londn" },
		"options cannot be read":    func(p *Plan) { p.Game.Options = "{a" },
		"number of seats":           func(p *Plan) { p.Game.Seats = 9 },
		"has 7":                     func(p *Plan) { p.Game.Players = p.Game.Players[:7] },
	} {
		dir, plan := t.TempDir(), Plan{Mailbox: &Mailbox{Address: "u@gmail.com", Password: "p"}, Game: awkwardGame()}
		spoil(&plan)
		err := Write(filepath.Join(dir, "games.yaml"), plan)
		if files, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), want) || len(files) > 0 {
			t.Errorf("want %q; got %v and the files %v", want, err, files)
		}
	}
}

func TestAddGameKeepsEveryLine(t *testing.T) {
	const first = "- id: liar-game-5 # mine\n  rules: mafia\n  signup: {seats: 20}\n"
	for _, test := range []struct{ before, after, id string }{
		{"# top\ngames:\n" + first, "\n# the desk\ndesk: off\n", "liar-game-5-2"},
		{"Games:\r\n    - {id: a, rules: mafia, signup: {seats: 20}}\r\n", "", "liar-game-5"},
		{"games: # none\n", "desk: off\n", "liar-game-5"},
	} {
		path := filepath.Join(t.TempDir(), "games.yaml")
		if err := errors.Join(create(path, test.before+test.after, createShared), AddGame(path, awkwardGame())); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		all := load(t, path).Games
		if text := string(data); !strings.HasPrefix(text, test.before) || !strings.HasSuffix(text, test.after) || all[len(all)-1].ID != test.id {
			t.Errorf("got\n%s", text)
		}
		err := AddGame(path, Game{ID: test.id, Rules: "mafia", Seats: 20})
		if again, _ := os.ReadFile(path); err == nil || string(again) != string(data) {
			t.Errorf("adding an id twice: %v", err)
		}
	}
}

func TestEachProvidersMailboxLoadsAndYahoosHasNoPlusAddresses(t *testing.T) {
	for _, provider := range mailprovider.All() {
		path, box := filepath.Join(t.TempDir(), "games.yaml"), Mailbox{Address: "umpire@" + provider.Domains[0], Password: "secret"}
		if provider.OAuthOnly {
			box.ClientID = "app"
		}
		if err := Write(path, Plan{Mailbox: &box}); err != nil {
			t.Fatal(err)
		}
		if cfg, err := config.Load(path, nil); err != nil || cfg.Mail.PlusAddresses != (provider.Name != "Yahoo") {
			t.Errorf("%s: got %+v, %v", provider.Name, cfg, err)
		}
	}
}
