package republic

import (
	"testing"

	"umpire/internal/gametest"
)

func TestTakingStartsInRoundTwoAndGetsOneCard(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Bribe", "Timber", "Marble", "Marble")
	g.Refuses("Bob", "take Timber", "round 1")
	g.play("Alice: play all")
	g.told(gametest.Public, "It holds Timber and 2x Marble.")
	g.play("Bob: take Laurel, Marble, Timber")
	g.owns("Bob", "Marble")
	g.sameCards("the pile", g.state().Discard, "Timber", "Marble")
}

func TestTakeIsChargedBeforeBuy(t *testing.T) {
	for order, wantDeck := range map[string][]string{
		"take Timber":                 {"Copper", "Timber"},
		"if gp >= 1 then take Timber": {"Copper", "Timber"},
		"if gp >= 9 then take Timber": {"Copper", "Laurel"},
	} {
		g := inRound(t, 2, "")
		g.give("Alice", "hand", "Copper", "Timber")
		g.play("host: adjust Alice ap 4", "Alice: buy Laurel", "Alice: play all", "Alice: "+order)
		g.owns("Alice", wantDeck...)
	}
}

func TestAPlanCanWithdrawATake(t *testing.T) {
	g := inRound(t, 2, "")
	g.play("Alice: take Timber\nif deck has Laurel then take nothing\nbuy Laurel")
	g.told("Alice", "left 8 CP and 4 AP")
}
