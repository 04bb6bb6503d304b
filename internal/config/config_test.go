package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"umpire/engine"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
	"umpire/templates"
)

// testRules take two or more players. Their settings are the names, then the
// text of the file that the options name.
var testRules = []engine.Rules{{Name: "contraband", Configure: func(d engine.Draft) (engine.Settings, error) {
	var options struct {
		Deck    string
		Confirm bool
	}
	settings.Table{{Key: "deck", Into: &options.Deck}, {Key: "confirm", Into: &options.Confirm}}.Read(d.Options)
	words := d.Players
	if options.Deck != "" {
		deck, err := d.ReadFile(options.Deck)
		d.Options.Key("deck").Include(err)
		words = append(words, string(deck))
	}
	if len(d.Players) < 2 {
		return engine.Settings{}, errors.New("it takes two")
	}
	data, err := json.Marshal(strings.Join(words, " "))
	return engine.Settings{Data: data, Confirm: options.Confirm}, err
}}}

const (
	withMail = "mail: {address: umpire@example.org}\n"
	// aGame takes lines 1 to 4, and ends ready for another key.
	aGame = "games:\n- id: g\n  rules: contraband\n  hosts: h@example.org\n  "
	two   = "players: [{name: Ann, email: a@example.org}, {name: Bob, email: b@example.org}]\n  "
)

func mustParse(t *testing.T, text string) *Config {
	t.Helper()
	c, err := Parse("games.yaml", []byte(text), testRules)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// wantProblems checks that the problems are exactly those that start with the
// given "line: words".
func wantProblems(t *testing.T, text string, want ...string) {
	t.Helper()
	_, err := Parse("games.yaml", []byte(text), testRules)
	var got yamlfile.Problems
	ok := errors.As(err, &got) && len(got) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = strings.HasPrefix(got[i].Error(), "games.yaml:"+want[i])
	}
	if !ok {
		t.Errorf("%s\ngot:\n%v\nwant:\n%s", text, err, strings.Join(want, "\n"))
	}
}

func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheShippedFile(t *testing.T) {
	t.Setenv("UMPIRE_PASSWORD", "")
	c, err := Load("../../games.yaml", testRules)
	if err != nil {
		t.Fatal(err)
	}
	g := c.Game("LG5")
	if len(g.Players) != 8 || g.Forum != templates.ProBoards || g.Zone.String() != "America/New_York" || g.Confirm {
		t.Errorf("got %+v", g)
	}
	if diff := cmp.Diff(Player{"Alice", "alice@example.org", []string{"Ali"}, "xX_alice_Xx", nil}, g.Players[0]); diff != "" {
		t.Error(diff)
	}
}

func TestDefaults(t *testing.T) {
	c := mustParse(t, aGame+two+"\ntemplates: words\n"+withMail)
	g := c.Games[0]
	if g.Title != "g" || g.Forum != templates.PlainText || g.Zone != time.UTC || !g.Start.IsZero() || g.Gather != time.Hour ||
		g.Templates != filepath.Join(c.Dir, "words") || string(g.Settings.Data) != `"Ann Bob"` || c.Desk != (Desk{Listen: "127.0.0.1:8425"}) {
		t.Errorf("got %+v, %+v", g, c.Desk)
	}
	if diff := cmp.Diff(&Mail{Address: "umpire@example.org", Rate: 20, DailyBudget: 450, PlusAddresses: true, Poll: time.Minute}, c.Mail); diff != "" {
		t.Error(diff)
	}
}

func TestMissingAndEmptyFiles(t *testing.T) {
	if _, err := Load(filepath.Join(t.TempDir(), "games.yaml"), nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "umpire init") {
		t.Errorf("got %v", err)
	}
	wantProblems(t, "", ` "games" is missing; add it, like games: []`)
	wantProblems(t, "game: []", `1: unknown key "game"; did you mean "games"?`)
	if c := mustParse(t, "games: []"); len(c.Games) != 0 {
		t.Errorf("got %v", c.Games)
	}
}

func TestDesk(t *testing.T) {
	for text, want := range map[string]Desk{
		"off": {}, "{listen: Off}": {}, "{listen: 9000, url: 'https://example.org/u/'}": {"127.0.0.1:9000", "https://example.org/u"},
	} {
		if got := mustParse(t, "games: []\ndesk: "+text).Desk; got != want {
			t.Errorf("%s: got %+v", text, got)
		}
	}
	wantProblems(t, "games: []\ndesk:\n  listen: localhost\n  url: example.org", "3: listen:", "4: url:")
}

func BenchmarkThousandGames(b *testing.B) {
	var file strings.Builder
	file.WriteString(withMail + "games:\n")
	for game := range 1000 {
		fmt.Fprintf(&file, "- id: g%d\n  rules: contraband\n  hosts: [h@example.org]\n  timezone: Europe/Paris\n  start: 2027-01-09 20:00\n  players:\n", game)
		for seat := range 20 {
			fmt.Fprintf(&file, "  - {name: Player %d, email: p%[1]d@example.org}\n", seat)
		}
	}
	for b.Loop() {
		if _, err := Parse("games.yaml", []byte(file.String()), testRules); err != nil {
			b.Fatal(err)
		}
	}
}
