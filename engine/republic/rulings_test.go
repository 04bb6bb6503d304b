package republic

import (
	"testing"

	"umpire/internal/gametest"
)

func TestAdjust(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Bob", "hand", "Laurel", "Wall")
	g.Say("host", "adjust Bob gp 3; adjust Bob gp +2; adjust Bob glory 10; adjust Bob garnets 1; adjust Bob slot 5")
	g.told("Bob", "set your GP to 5", "set your Glory to 10", "set your garnets to 1")
	g.told(gametest.Public, "2. Erin", "5. Bob")
	g.Refuses("host", "adjust Bob cp -13", "below zero")
	g.Refuses("host", "adjust Bob slot 8", "1 to 7")
	g.Refuses("host", "adjust Bob deck add Wall", "one of each treasure")
	g.Refuses("host", "adjust Bob hand remove Copper", "no Copper")
	g.Say("host", "adjust Bob deck remove Laurel")
	g.sameCards("the hand", g.player("Bob").Hand, "Wall")
	g.is("Glory", g.player("Bob").Glory, 6)

	start(t, "").Refuses("host", "adjust Bob slot 2", "yet")
}
