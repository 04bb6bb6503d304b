// Package gametest plays games in tests as a host would, by typing orders and
// reading what comes back, and holds the suite that every game must pass.
package gametest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/gamecheck"
	"umpire/internal/referee"
	"umpire/templates"
)

// Epoch is when test games open, unless a Config says otherwise.
var Epoch = gamecheck.Epoch

// Public stands for the public wherever a player's name is asked for.
const Public = "public"

// A Config describes a test game. The zero value is the sample's number of
// players, with no options, in UTC.
type Config struct {
	Players []string
	Options string // YAML
	Seed    string
	Zone    string
	Opens   time.Time
}

// A Game is a match under test.
type Game struct {
	*referee.Match
	tb      testing.TB
	wording *templates.Set
	unread  map[string][]engine.Content
}

// Start opens a game.
func Start(tb testing.TB, rules engine.Rules, c Config) *Game {
	tb.Helper()
	if c.Players == nil {
		c.Players = referee.ExampleNames(rules.Sample.Players)
	}
	setup, err := referee.SampleSetup(rules, c.Players, c.Options, cmp.Or(c.Seed, "test"))
	if err != nil {
		tb.Fatal(err)
	}
	setup.Zone = cmp.Or(c.Zone, setup.Zone)
	m, err := referee.New(rules, setup)
	if err != nil {
		tb.Fatal(err)
	}
	wording, _ := templates.Load(nil)
	g := &Game{Match: m, tb: tb, wording: wording, unread: map[string][]engine.Content{}}
	opens := cmp.Or(c.Opens, Epoch)
	m.At(opens, opens)
	m.Open()
	g.Deliver()
	return g
}

// Player returns the seat of a name, or engine.Host for "host".
func (g *Game) Player(name string) engine.Player {
	g.tb.Helper()
	if name == "host" {
		return engine.Host
	}
	p, err := g.Grammar().Player(name)
	if err != nil {
		g.tb.Fatal(err)
	}
	return p
}

// Deliver hands out the notices on the table. Only a test that calls the Match
// itself needs it.
func (g *Game) Deliver() {
	for _, notice := range g.Take().Notices {
		if notice.Public {
			g.unread[Public] = append(g.unread[Public], notice.Content)
		}
		for _, name := range g.Table.Names(notice.To) {
			g.unread[name] = append(g.unread[name], notice.Content)
		}
	}
}

// Send enters a message and returns its receipt.
func (g *Game) Send(name, text string) referee.Receipt {
	g.tb.Helper()
	defer g.Deliver()
	return g.Play(referee.Message{By: g.Player(name), Written: g.Table.Now}, text)
}

// Say enters a message, all of which must be accepted.
func (g *Game) Say(name, text string) {
	g.tb.Helper()
	if receipt := g.Send(name, text); len(receipt.Refused)+len(receipt.Ignored) > 0 {
		g.tb.Fatalf("%s sent %q: refused %q, ignored %q", name, text, receipt.Refused, receipt.Ignored)
	}
}

// Refuses enters one order, which must be refused in words that include why,
// and must change nothing.
func (g *Game) Refuses(name, text, why string) {
	g.tb.Helper()
	before := g.saved()
	receipt := g.Send(name, text)
	if len(receipt.Refused) != 1 || !strings.Contains(receipt.Refused[0].Why, why) {
		g.tb.Fatalf("%s sent %q: want it refused with %q, got %+v", name, text, why, receipt)
	}
	if after := g.saved(); after != before {
		g.tb.Fatalf("the refused %q changed the game from\n%s\nto\n%s", text, before, after)
	}
}

func (g *Game) saved() string {
	g.tb.Helper()
	saved, err := g.Save()
	if err != nil {
		g.tb.Fatal(err)
	}
	return string(saved)
}

// Wait lets time pass, and runs out each timer on the way.
func (g *Game) Wait(d time.Duration) {
	until := g.Table.Now.Add(d)
	for timer, ok := g.Next(); ok && !timer.At.After(until); timer, ok = g.Next() {
		g.At(timer.At, timer.At)
		g.Wake(timer.Name)
	}
	g.At(until, until)
	g.Deliver()
}

// Advance waits for the phase's deadline.
func (g *Game) Advance() {
	g.tb.Helper()
	if g.Table.Ends().IsZero() {
		g.tb.Fatal("there is no deadline to wait for")
	}
	g.Wait(g.Table.Ends().Sub(g.Table.Now))
}

// Stands checks all of a player's standing orders.
func (g *Game) Stands(name string, want ...string) {
	g.tb.Helper()
	if got := g.Standing(g.Player(name)); !slices.Equal(got, want) {
		g.tb.Errorf("%s's orders are %q, want %q", name, got, want)
	}
}

// Read returns, as plain text, the notices to a player, "host" or [Public]
// since they were last read.
func (g *Game) Read(name string) string {
	g.tb.Helper()
	defer delete(g.unread, name)
	return g.Text(g.unread[name]...)
}

// Forget drops the notices that a player has not read.
func (g *Game) Forget(name string) { delete(g.unread, name) }

// Brief returns a player's brief as plain text.
func (g *Game) Brief(name string) string {
	g.tb.Helper()
	return g.Text(g.Game.Brief(g.Table, g.Player(name)))
}

// copiedWording is what a host has who copies every template and changes none.
var copiedWording = sync.OnceValue(func() *templates.Set {
	wording, _ := templates.Load(templates.BuiltIn())
	return wording
})

// Text renders contents as a mail's plain text. A host's copy of the wording, which
// is filled in by other code, must give the same.
func (g *Game) Text(contents ...engine.Content) string {
	g.tb.Helper()
	text, err := gamecheck.Text(g.wording, g.Table.Zone, contents...)
	if err != nil {
		g.tb.Fatal(err)
	}
	if copied, err := gamecheck.Text(copiedWording(), g.Table.Zone, contents...); copied != text {
		g.tb.Errorf("the wording gives\n%s\nand a copy of it (%v)\n%s", text, err, copied)
	}
	return text
}

// State decodes what status --json --secrets shows as "state".
func State[T any](g *Game) (state T) {
	g.tb.Helper()
	data, err := json.Marshal(g.Game.Secrets(g.Table))
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	if err != nil {
		g.tb.Fatal(err)
	}
	return state
}

// Includes fails a test unless text holds each of the phrases.
func Includes(tb testing.TB, text string, phrases ...string) {
	tb.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			tb.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

// Excludes fails a test if text holds any of the phrases.
func Excludes(tb testing.TB, text string, phrases ...string) {
	tb.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			tb.Errorf("%q should not be in:\n%s", phrase, text)
		}
	}
}
