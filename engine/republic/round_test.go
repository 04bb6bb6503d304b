package republic

import (
	"strings"
	"testing"
	"time"

	"umpire/internal/gametest"
	"umpire/templates"
)

// Every figure here was worked out from the rules and testdata/effects.yaml. No
// deck is larger than its hand, so the dice play no part until round 3's draw.
func TestAFullRound(t *testing.T) {
	g := start(t, "")
	g.Advance()
	g.play(
		"Alice: slots 7; buy 2x Bribe, Plague, Thief, Copper",
		"Bob: slots 1; buy 2x Copper, Timber, Marble",
		"Carol: slots 2; buy Guard, Copper, Market, Laurel",
		"Dave: slots 3; buy 2x Copper, Plague, Courier",
		"Erin: slots 4; buy Copper, Timber, Marble",
		"Frank: slots 5; buy Bribe, Courier, Market",
		"Grace: slots 6; buy Laurel, Copper",
	)
	g.play("Alice: buy Laurel", "Bob: play 2x Copper; buy Copper", "Carol: play Guard", "Dave: buy Copper", "Frank: buy Copper")
	for _, name := range everyone {
		g.Read(name)
	}

	// Round 2 runs from Alice to Grace. Bob has 4 GP and Carol a block, and
	// Carol, Erin and Grace have 16 CP.
	g.play(
		"Alice: play Bribe, Thief on Bob, Plague on Carol, Copper; take Marble; buy Palace, Laurel, Laurel, Bribe",
		"Bob: play Marble, Timber, Copper, Marble, 2x Copper; buy Laurel, Copper; limit break 3",
		"Carol: play Copper, Market, Laurel; buy Laurel, Palace, Bribe, Market",
		"Dave: play 2x Copper, Plague on Erin, Courier, Copper; buy Copper, Bribe",
		"Erin: play Copper, Timber, Marble; take Marble, Timber; buy Palace",
		"Frank: play Bribe, Courier; take Timber; buy Market; limit break 1",
		"Grace: take Marble",
	)

	for _, want := range []struct {
		name                      string
		slot, cp, gp, glory, hand int
		deck                      string
		report                    []string
	}{
		{"Alice", 2, 12, 6, 8, 6, "Copper Bribe Bribe Bribe Laurel Laurel Plague Thief", []string{
			"1. Bribe: +6 GP. Now 6 GP.", "2. Thief, for 2 GP: it hit Bob; you stole 3 GP from Bob. Now 7 GP.",
			"3. Plague, for 3 GP: Carol blocked it. Now 4 GP.", "4. Copper: +2 GP. Now 6 GP.",
			"Palace was missed: it costs 14 CP and you had 12", "Laurel was bought for 4 CP, leaving 8",
			"Laurel was missed: you can buy only one copy", "Bribe was bought for 3 CP, leaving 5",
			"Marble was missed: it was not in the discard pile", "left 5 CP and 0 AP",
		}},
		{"Bob", 3, 14, 4, 4, 6, "Copper Copper Copper Copper Laurel Basilica", []string{
			"began with 12 CP, 5 AP and 1 GP", "Thief: 3 GP was stolen from you", "1. Marble was skipped: it costs 2 GP and you had 1",
			"4. Marble, for 2 GP", "limit break of 3 shrank to the 1 AP", "recipe of Basilica", "left 6 CP and 0 AP", "Your Basilica: +2 CP",
		}},
		{"Carol", 4, 12, 3, 19, 6, "Copper Bribe Laurel Palace Market Market Guard", []string{
			"Plague: you blocked it", "Market, for 1 GP: +3 CP; +2 GP; +1 Glory. Now 3 GP.", "glory cards cannot be played",
			"came to the shop with 19 CP", "Laurel was missed: it was sold out", "left 1 CP and 1 AP",
		}},
		{"Dave", 5, 16, 3, 0, 5, "Copper Copper Copper Courier Plague", []string{
			"Courier was skipped: it costs 2 GP and you had 1", "Bribe was missed: it was sold out", "left 12 CP and 1 AP",
		}},
		{"Erin", 6, 16, 0, 0, 4, "Copper Timber Marble Parasite", []string{
			"Plague: Parasite went into your deck", "2. Timber went into your deck", "You kept 1 GP", "Your Parasite: -1 GP",
		}},
		{"Frank", 7, 16, 4, 0, 5, "Copper Bribe Timber Courier Market", []string{"+1 AP. Now 4 GP.", "limit break cost 1 AP", "left 12 CP and 0 AP"}},
		{"Grace", 1, 16, 0, 4, 3, "Copper Laurel Marble", []string{"You played no cards", "left 16 CP and 4 AP"}},
	} {
		got := g.player(want.name)
		g.is(want.name+"'s slot", got.Slot, want.slot)
		g.is(want.name+"'s CP", got.CP, want.cp)
		g.is(want.name+"'s AP", got.AP, 5)
		g.is(want.name+"'s GP", got.GP, want.gp)
		g.is(want.name+"'s Glory", got.Glory, want.glory)
		g.is(want.name+"'s hand", len(got.Hand), want.hand)
		g.owns(want.name, strings.Fields(want.deck)...)
		g.told(want.name, want.report...)
	}
	g.sameCards("the discard pile", g.state().Discard)
}

func TestHandsGrowAndSlotsRotate(t *testing.T) {
	g := start(t, "")
	g.Advance()
	g.play("Alice: slots 5; buy 10x Copper")
	for _, size := range []int{5, 6, 6, 7, 7, 8, 8} {
		g.is("the hand", len(g.player("Alice").Hand), size)
		g.Advance()
	}
	g = inRound(t, 1, "")
	for _, slot := range []int{5, 6, 7, 1, 2, 3, 4} {
		g.is("Erin's slot", g.player("Erin").Slot, slot)
		g.Advance()
	}
}

func TestThriftBonusDoesNotPileUp(t *testing.T) {
	g := inRound(t, 1, "")
	g.play("Bob: buy Copper")
	g.is("Alice's CP", g.player("Alice").CP, 16)
	g.is("Bob's CP", g.player("Bob").CP, 12)
	g.play()
	g.is("Alice's CP", g.player("Alice").CP, 16)
}

func TestLimitBreakDrawsMoreForOneRound(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "deck", times(12, "Copper")...)
	g.Refuses("Alice", "limit break -1", "below 0")
	g.play("Alice: limit break 9")
	g.is("the hand", len(g.player("Alice").Hand), 6+5)
	g.play()
	g.is("the hand", len(g.player("Alice").Hand), 6)
}

func TestEachShopIsPublishedTwoRoundsAhead(t *testing.T) {
	g := start(t, "round_time: 36h")
	gametest.Excludes(t, g.Read(gametest.Public), "Copper")
	g.Advance()
	post := g.Read(gametest.Public)
	gametest.Includes(t, post, "Pregame shop", "Shop of round 2", "Basilica: Each round: +2 CP.")
	gametest.Excludes(t, post, "Shop of round 3")
	g.Advance()
	post = g.Read(gametest.Public)
	gametest.Includes(t, post, "Shop of round 3", "Order of play", "The discard pile")
	gametest.Excludes(t, post, "Shop of round 4")
	if length := g.Table.Ends().Sub(g.Table.Now); length != 36*time.Hour {
		t.Errorf("the round lasts %v", length)
	}
}

func TestPostsFitDiscord(t *testing.T) {
	g := gametest.Start(t, Rules(), gametest.Config{})
	wording, _ := templates.Load(nil)
	for g.Advance(); !g.Table.Over; g.Advance() {
		content := g.Game.Standing(g.Table)
		body, err := wording.Write(content.Template(), content, time.UTC)
		if err != nil {
			t.Fatal(err)
		}
		if parts := templates.Post(body, templates.Discord); len(parts) != 1 {
			t.Errorf("the post of %s needs %d messages", g.Table.Phase.Title, len(parts))
		}
	}
}
