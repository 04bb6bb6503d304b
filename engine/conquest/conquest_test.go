package conquest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func TestSuite(t *testing.T) {
	for name, options := range map[string]string{
		"real time":  "{map: world, days: 2, gil: 60}",
		"turn-based": "{map: world, days: 3, mode: turns}",
	} {
		t.Run(name, func(t *testing.T) { gametest.Suite(t, Rules(), engine.Sample{Players: 5, Options: options}) })
	}
}

func ExampleRules() {
	rules := Rules()
	setup, _ := referee.SampleSetup(rules, []string{"Alice", "Bob"}, "holdings: {Alice: [NY], Bob: [Ohio]}", "seed")
	match, _ := referee.New(rules, setup)
	match.At(gametest.Epoch, gametest.Epoch)
	match.Open()
	receipt := match.Play(referee.Message{By: 0, Written: gametest.Epoch}, "Attack OH with 40\nattack NY")
	fmt.Println(receipt.Accepted)
	fmt.Println(receipt.Refused[0].Why)
	// Output:
	// [attack Ohio with 40]
	// New York is your own. Name a territory that you do not hold.
}

// A table is a test game of Alice, Bob, Carol and Dave.
type table struct {
	*gametest.Game
	t testing.TB
}

var (
	four = referee.ExampleNames(4)

	includes, excludes = gametest.Includes, gametest.Excludes
)

// Bob's land is one block. Dave has a single territory.
const usual = "holdings: {Alice: [Maine, Vermont], Bob: [Texas, Oklahoma, Kansas, Nebraska], Carol: [Oregon, Idaho], Dave: [Ohio]}\n"

func open(t testing.TB, options string) table {
	t.Helper()
	return table{gametest.Start(t, Rules(), gametest.Config{Players: four, Options: options}), t}
}

// dayTwo starts the usual game, with 200 gil each, on a day without grace.
func dayTwo(t testing.TB, options ...string) table {
	t.Helper()
	g := open(t, usual+"gil: 195\n"+strings.Join(options, "\n"))
	g.Advance()
	for _, name := range append([]string{gametest.Public, "host"}, four...) {
		g.Read(name)
	}
	return g
}

func (g table) state() secrets { return gametest.State[secrets](g.Game) }

func (g table) player(name string) playerSecrets { return g.state().Players[name] }

func (g table) public() string { return g.Read(gametest.Public) }

// holds checks who holds territories; "" stands for nobody.
func (g table) holds(name string, territories ...string) {
	g.t.Helper()
	for _, territory := range territories {
		if got := g.state().Owners[territory]; got != name {
			g.t.Errorf("%s is held by %q, want %q", territory, got, name)
		}
	}
}

func (g table) has(name string, gil, turns int, items ...item) {
	g.t.Helper()
	if p := g.player(name); p.Gil != gil || p.Turns != turns || !slices.Equal(p.Items, items) {
		g.t.Errorf("%s has %d gil, %d turns and %v, want %d, %d and %v", name, p.Gil, p.Turns, p.Items, gil, turns, items)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// roll works a roll out from its label, as the manual tells players to.
func roll(sides int, format string, args ...any) int {
	dice := engine.NewDice("test", nil)
	return dice.Roll(fmt.Sprintf(format, args...), sides)
}

// numbers returns the winning number and a losing one for a player's first
// attack on a territory today.
func (g table) numbers(attacker, territory string) (winning, losing int) {
	draw := roll(100, "day %d: attack 1 of seat %d on %s", g.state().Day, g.Player(attacker)+1, territory)
	return draw, (draw+49)%100 + 1
}

// take plays a battle that the attacker wins.
func (g table) take(attacker, territory string) {
	g.t.Helper()
	winning, losing := g.numbers(attacker, territory)
	defender := g.state().Owners[territory]
	g.Say(attacker, fmt.Sprintf("attack %s with %d", territory, winning))
	g.Say(defender, fmt.Sprintf("number %d for %s", losing, territory))
}

// post enters a player's text as a post in the thread.
func (g table) post(name, text string) referee.Receipt {
	defer g.Deliver()
	return g.Play(referee.Message{By: g.Player(name), Written: g.Table.Now, Relayed: true, Post: &engine.Post{}}, text)
}

// mapOption saves a map file, and returns the option that names it.
func mapOption(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "map.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("map: %q\n", path)
}

// chain is a map of T1, T2 and so on in a row.
func chain(t testing.TB, length int) string {
	text := "territories:\n  - {name: T1}\n"
	for i := 2; i <= length; i++ {
		text += fmt.Sprintf("  - {name: T%d, borders: [T%d]}\n", i, i-1)
	}
	return mapOption(t, text)
}

func (g table) message(name string) referee.Message {
	return referee.Message{By: g.Player(name), Written: g.Table.Now}
}
