package republic

import (
	"testing"

	"umpire/internal/gametest"
)

func TestCurrenciesStopAtZeroAndGloryDoesNot(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Ruin")
	g.play("host: adjust Bob gp 1", "Alice: play Ruin on Bob")
	report := g.Read("Bob")
	gametest.Includes(t, report, "Ruin: -12 CP; -2 AP; -1 GP; -2 Glory.", "kept 0 GP, and left 0 CP and 3 AP")
	gametest.Excludes(t, report, "Alice")
	g.is("Glory", g.player("Bob").Glory, -2)
}

func TestDrawNextRound(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Augur")
	g.give("Alice", "deck", times(10, "Copper")...)
	g.give("Bob", "deck", times(10, "Copper")...)
	g.play("Alice: play Augur")
	g.is("Alice's hand", len(g.player("Alice").Hand), 6+2)
	g.is("Bob's hand", len(g.player("Bob").Hand), 6-1)
}

func TestGainToHandOrDeck(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Miner", "Courier")
	g.play("Alice: play Miner, Copper, Courier")
	g.told("Alice", "Copper went into your hand; 2x Laurel went into your deck", "you drew 2x Laurel")
	g.owns("Alice", "Miner", "Courier", "Copper", "Laurel", "Laurel")
}

func TestDestroy(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Censor", "Bribe", "Meteor", "Meteor")
	g.give("Bob", "deck", "Bribe", "Bribe", "Bribe", "Copper")
	g.play("Alice: play Censor, 2x Meteor")
	g.owns("Alice", "Censor", "Bribe")
	g.is("Glory", g.player("Alice").Glory, 10)
	g.owns("Bob", "Bribe", "Copper")
	g.told("Bob", "Censor: you lost 2x Bribe from your deck (destroyed)")
	g.told("Carol", "Censor: it found nothing in your deck to destroy")
	gametest.Excludes(t, g.Read("Alice"), "Bribe")
	g.sameCards("the pile", g.state().Discard)
}

func TestSteal(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Pirate", "Thief")
	g.give("Bob", "hand", "Bribe")
	g.give("Bob", "deck", "Palace")
	g.play("host: adjust Carol gp 1", "Bob: play Bribe", "Alice: play all on Bob")
	g.owns("Alice", "Pirate", "Thief", "Bribe")
	g.told("Bob", "you lost Bribe from your hand (stolen)", "Bribe was skipped")
	g.is("Alice's GP", g.player("Alice").GP, 6-2)
	g.play("Alice: play Thief on Carol")
	g.is("Alice's GP", g.player("Alice").GP, 4-2+1)
	g.is("Carol's GP", g.player("Carol").GP, 0)
}

func TestDiscardSendsACardToTheSharedPile(t *testing.T) {
	g := inRound(t, 2, "")
	g.give("Alice", "hand", "Mob")
	g.give("Bob", "hand", "Laurel")
	g.give("Bob", "deck", "Palace")
	g.play("Alice: play Mob on Bob", "Carol: take Laurel")
	g.owns("Bob", "Palace")
	g.owns("Carol", "Laurel")
}

func TestLook(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Spy", "Auditor")
	g.give("Bob", "hand", "Laurel")
	g.give("Bob", "deck", "Palace")
	g.play("Alice: play Spy on Bob, Auditor on Bob")
	g.told("Alice", "Bob's hand held Laurel.", "Bob's deck held Laurel and Palace.")
	g.told("Bob", "- Auditor: your deck was seen.\n- Spy: your hand was seen.")
}

func TestABlockWaitsForOneTargetedCard(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Mob", "Ruin", "Censor")
	g.give("Bob", "hand", "Guard", "Bribe")
	g.play("Bob: play Guard")
	g.play("Alice: play Censor, Mob on Bob, Ruin on Bob")
	g.owns("Bob", "Guard")
	g.told("Bob", "Mob: you blocked it", "-2 Glory")
	g.is("the Glory that a blocked Mob still gives", g.player("Alice").Glory, 1)
}

func TestAPassiveBlockComesBackEachRound(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Ruin", "Ruin")
	g.give("Bob", "deck", "Wall")
	for _, glory := range []int{-2, -4} {
		g.play("Alice: play 2x Ruin on Bob")
		g.is("Glory", g.player("Bob").Glory, glory)
	}
}

func TestAmountsScaleWithCounts(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Copper", "Timber", "Census", "Laurel", "Laurel")
	g.give("Alice", "deck", "Laurel", "Bribe", "Bribe", "Copper", "Copper")
	g.play("Alice: play Copper, Timber, Census")
	// Five currency cards are two pairs; three cards are played, Census included.
	g.told("Alice", "Census: +6 Glory; +3 CP; +2 AP; +1 GP.")
}
