package conquest

import (
	"testing"
)

func TestTheHostAdjustsAndThoseConcernedAreTold(t *testing.T) {
	g := dayTwo(t)
	g.Say("host", "adjust Bob gil -50\nadjust Bob turns 1\nadjust Bob items Tanks +2\nadjust Bob Tanks -1\nadjust Bob plans_left 5")
	g.has("Bob", 150, 1, tanks)
	equal(t, "plans left", g.player("Bob").PlansLeft, 5)
	includes(t, g.Read("Bob"), "your gil to 150")
	equal(t, "the post", g.public(), "")
	g.Refuses("host", "adjust Bob gil -151", "from 0")
	g.Refuses("Bob", "adjust Bob gil 999", "Only a host")

	g.Say("host", "adjust Bob territory Ohio\nadjust Texas free")
	g.holds("Bob", "Ohio")
	g.holds("", "Texas")
	includes(t, g.public(), "Ohio is held by Bob", "Dave is out", "Texas is free")
}

func TestTheHostMayRaiseTheTurns(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Utah")
	g.Refuses("host", "turns per day 3", "only be raised")
	g.Say("host", "turns per day 6")
	g.has("Alice", 200, 5)
	g.Advance()
	g.has("Alice", 205, 6)
}
