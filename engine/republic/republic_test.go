package republic

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

const testDeck = "deck: testdata/effects.yaml\n"

var everyone = referee.ExampleNames(tableSize)

type table struct {
	*gametest.Game
	t *testing.T
}

// start opens the bidding of a game with the test deck.
func start(t *testing.T, options string) table {
	t.Helper()
	return table{gametest.Start(t, Rules(), gametest.Config{Options: testDeck + options}), t}
}

// inRound returns a game at the start of a round in which Alice to Grace have
// slots 1 to 7, no cards, no GP and 12 CP.
func inRound(t *testing.T, round int, options string) table {
	t.Helper()
	g := start(t, options)
	g.Advance()
	for p, name := range everyone {
		g.Say(name, fmt.Sprint("slots ", (p+tableSize+1-round)%tableSize+1))
	}
	for range round {
		g.Advance()
	}
	for _, name := range everyone {
		g.Say("host", "adjust "+name+" cp 12")
		g.Read(name)
	}
	g.Read(gametest.Public)
	return g
}

// play sends orders, each written "Name: order", and ends the phase.
func (g table) play(orders ...string) {
	g.t.Helper()
	for _, order := range orders {
		name, text, _ := strings.Cut(order, ": ")
		g.Say(name, text)
	}
	g.Advance()
}

// give adds cards to a player's "hand" or "deck".
func (g table) give(name, place string, cards ...string) {
	g.t.Helper()
	for _, card := range cards {
		g.Say("host", fmt.Sprint("adjust ", name, " ", place, " add ", card))
	}
	g.Read(name)
}

func (g table) state() secrets { return gametest.State[secrets](g.Game) }

func (g table) player(name string) playerSecrets { return g.state().Players[name] }

func (g table) owns(name string, want ...string) {
	g.t.Helper()
	g.sameCards(name+"'s deck", g.player(name).Deck, want...)
}

func (g table) sameCards(what string, got []string, want ...string) {
	g.t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		g.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (g table) is(what string, got, want int) {
	g.t.Helper()
	if got != want {
		g.t.Errorf("%s is %d, want %d", what, got, want)
	}
}

func (g table) told(name string, phrases ...string) {
	g.t.Helper()
	gametest.Includes(g.t, g.Read(name), phrases...)
}

func times(count int, card string) []string { return slices.Repeat([]string{card}, count) }

func TestSuite(t *testing.T) { gametest.Suite(t, Rules(), Rules().Sample) }

func TestSuiteWithAHostsDeck(t *testing.T) {
	gametest.Suite(t, Rules(), engine.Sample{Players: tableSize, Options: testDeck})
}

func TestOrdersAsPlayersWriteThem(t *testing.T) {
	g := inRound(t, 2, "")
	g.give("Alice", "hand", "Copper", "Copper", "Plague")
	for typed, want := range map[string]string{
		"play:\n1. Copper\n2. copper\n3. Plague on @bob": "play Copper, Copper, Plague on Bob",
		"play 2x Copper":                                    "play Copper, Copper",
		"Play Copper x2, plague at Bob":                     "play Copper, Copper, Plague on Bob",
		"I'll play two coppers":                             "play Copper, Copper",
		"play my Copper and the Plague @Bob":                "play Copper, Plague on Bob",
		"play Plague (target: Bob)":                         "play Plague on Bob",
		"buy a Laurel and a Bribe":                          "buy Laurel, Bribe",
		"take the Timber":                                   "take Timber",
		"play all":                                          "play all",
		"play my hand on Bob":                               "play all on Bob",
		"pass":                                              "play nothing",
		"take Timber from the discard":                      "take Timber",
		"Limit Break: 2":                                    "limit break 2",
		"buy:\n- Laurel\n- Bribes":                          "buy Laurel, Bribe",
		"if I drew a Copper, play all":                      "if drew Copper then play all",
		"if Copper in hand then pass":                       "if hand has Copper then play nothing",
		"if I have at least 6 GP, pass":                     "if gp >= 6 then play nothing",
		"if drew 2x Copper then buy Bribe else buy nothing": "if drew 2 Copper then buy Bribe else buy nothing",
	} {
		g.Say("Alice", typed)
		g.Stands("Alice", want)
		g.Say("Alice", "cancel")
	}
}

func TestRemovedPlayerKeepsTheSlotAndDoesNothing(t *testing.T) {
	g := inRound(t, 6, "")
	g.give("Alice", "hand", "Bribe", "Plague")
	g.give("Bob", "deck", "Palace", "Mint")
	g.Say("Alice", "play Bribe, Plague on Bob")
	g.Say("Bob", "buy Laurel")
	g.Remove(g.Player("Bob"))
	g.Refuses("Alice", "play Plague on Bob", "out of the game")
	g.Advance()
	g.told("Alice", "Plague was skipped: its target has left the game")
	g.told(gametest.Public, "3. Bob (out of the game)")
	g.owns("Bob", "Palace", "Mint")
	g.is("Alice's Glory, which Bob's Mint would lower", g.player("Alice").Glory, 0)
	g.Advance()
	gametest.Excludes(t, g.Read(gametest.Public), "Bob")
}

func TestEveryoneRemoved(t *testing.T) {
	g := start(t, "")
	for _, name := range everyone {
		g.Remove(g.Player(name))
	}
	for !g.Table.Over {
		g.Advance()
	}
	g.told(gametest.Public, "nobody wins")
}
