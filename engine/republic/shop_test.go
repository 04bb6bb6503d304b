package republic

import "testing"

func TestBadShoppingLeavesTheEarlierOrder(t *testing.T) {
	g := inRound(t, 1, "")
	g.Say("Alice", "buy Copper")
	g.Refuses("Alice", "buy Nonesuch", "no card called")
	g.Refuses("Alice", "buy Copper, Bribe", "Bribe is not in the shop of round 1. It has Copper, Laurel, Palace, Courier and Plague.")
	g.Refuses("Alice", "buy Basilica", "never sold")
	g.Refuses("Alice", "round 3: buy Copper", "not in the shop of round 3")
	g.Stands("Alice", "buy Copper")
}

func TestAnOrderAheadIsCheckedWhenItsRoundOpens(t *testing.T) {
	g := inRound(t, 1, "")
	g.play("Alice: round 4: buy Copper", "Bob: round 2: play Copper", "Bob: buy Copper")
	g.Stands("Bob", "play Copper")
	g.play()
	g.play()
	g.told("Alice", "Copper is not in the shop of round 4")
}

func TestEveryonePlaysBeforeAnyoneShops(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Grace", "hand", "Ruin")
	g.play("Alice: buy Copper", "Grace: play Ruin on Alice")
	g.told("Alice", "Copper was missed: it costs 2 CP and you had 0")
	g.is("the CP of one who lost it all but spent none", g.player("Alice").CP, 16)
}
