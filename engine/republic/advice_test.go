package republic

import (
	"strings"
	"testing"

	"umpire/internal/gametest"
)

func TestAdvice(t *testing.T) {
	for orders, want := range map[string]string{
		"play Copper, Courier, Bribe, Plague on Bob; take Timber; buy Laurel": "",
		"play Copper, Market; buy Palace":                                     "",
		"play all on Bob; buy Palace":                                         "",
		"play Bribe, Copper":                                                  "Bribe will be skipped: it is not in your hand",
		"play Courier, Copper":                                                "Courier will be skipped: it costs 2 GP, and you will have at most 0",
		"play Copper, Courier, Plague on Bob":                                 "Plague will be skipped: it costs 3 GP, and you will have at most 0",
		"play 2x Copper":                                                      "more often than you can have it in hand",
		"play Laurel":                                                         "glory cards cannot be played",
		"play all":                                                            "Plague will be skipped: it needs a target",
		"play Copper; buy Laurel; limit break 2":                              "cost 6 AP and you have 5",
		"buy Palace":                                                          "it costs 14 CP, and you will have at most 12",
		"buy 2x Laurel":                                                       "the extra Laurel will be skipped",
		"play Copper, Market; buy Palace, Laurel":                             "at most 15 CP, which cannot buy your whole list",
	} {
		g := inRound(t, 2, "")
		g.give("Alice", "hand", "Copper", "Courier", "Plague", "Market", "Laurel")
		g.give("Alice", "deck", "Bribe")
		g.Say("Alice", orders)
		got := g.Advice(g.Player("Alice"))
		if want == "" && got != nil || want != "" && (len(got) != 1 || !strings.Contains(got[0], want)) {
			t.Errorf("%s\n got %q\nwant %q", orders, got, want)
		}
	}
}

func TestAdviceInTheDraftAndTheLastRound(t *testing.T) {
	g := start(t, "")
	advice := func(orders string) string {
		g.Say("Alice", orders)
		return strings.Join(g.Advice(g.Player("Alice")), "\n")
	}
	g.Advance()
	gametest.Includes(t, advice("slots 1"), "you start with no cards")
	gametest.Includes(t, advice("buy 7x Bribe"), "Bribe will be skipped: it costs 3 CP, and you will have 2", "leaves 2 CP unspent")
	g = inRound(t, 7, "")
	gametest.Includes(t, advice("limit break 1"), "last round")
}
