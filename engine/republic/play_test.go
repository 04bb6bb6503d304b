package republic

import "testing"

func TestBadPlaysLeaveTheEarlierOrder(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Copper", "Plague")
	g.Say("Alice", "play Copper")
	g.Refuses("Alice", "play Nonesuch", "no card called")
	g.Refuses("Alice", "play Copper, Bribe", "You do not own Bribe. You own Copper and Plague.")
	g.Refuses("Alice", "play Plague", "needs a target")
	g.Refuses("Alice", "play Plague on Alice", "your own target")
	g.Refuses("Alice", "play Copper on Bob", "takes no target")
	g.Refuses("Alice", "play 50x Copper, 50x Copper, Copper", "100 cards at most")
	g.Refuses("Alice", "round 8: play Copper", "1 to 7")
	g.Replace(g.Player("Bob"), "Tiberius Gracchus", nil)
	g.Refuses("Alice", "play 50x Plague on Tiberius, 30x Plague on Tiberius", "too long")
	g.Stands("Alice", "play Copper")
}

func TestACardMayBeListedBeforeItIsDrawn(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Copper", "Courier")
	g.give("Alice", "deck", "Bribe")
	g.play("Alice: play Bribe, Copper, Courier, Bribe, Copper")
	g.told("Alice", "1. Bribe was skipped: it was not in your hand", "you drew Bribe;", "5. Copper was skipped")
	g.is("GP", g.player("Alice").GP, 6)
	g.owns("Alice", "Copper", "Courier", "Bribe")
}

func TestPlayAll(t *testing.T) {
	g := inRound(t, 1, "")
	for _, name := range []string{"Alice", "Bob"} {
		g.give(name, "hand", "Laurel", "Marble", "Plague", "Courier", "Basilica", "Copper")
		g.give(name, "deck", "Bribe")
	}
	g.play("Alice: play all", "Bob: play all on Carol")
	g.told("Alice", "1. Copper", "2. Basilica", "3. Courier", "4. Bribe", "5. Marble", "6. Plague was skipped: it needs a target")
	g.is("Alice's GP", g.player("Alice").GP, 4)
	g.is("Bob's GP", g.player("Bob").GP, 1)
	g.owns("Carol", "Parasite")
}

func TestACardThatGainsItselfComesToAnEnd(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Hydra")
	g.play("Alice: play all")
	g.told("Alice", "A turn stops after 100 cards")
	g.is("the deck", len(g.player("Alice").Deck), 101)
	g.play("Alice: play all; buy Copper")
	g.told("Alice", "Copper was missed: your deck is full")
	g.is("the deck", len(g.player("Alice").Deck), 200)
}

func TestPlayNeedsThreeAP(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Copper")
	g.play("host: adjust Alice ap 2", "Alice: play Copper; buy Laurel")
	g.told("Alice", "skipped: it costs 3 AP and you had 2", "Laurel was bought")
	g.is("GP", g.player("Alice").GP, 0)
}
