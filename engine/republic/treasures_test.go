package republic

import "testing"

func TestRecipesCountEverythingPlayedAndUseNothingUp(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Bribe", "Timber", "Timber", "Marble")
	g.play("Alice: play Bribe, Timber")
	g.owns("Alice", "Bribe", "Timber", "Marble")
	g.play("Alice: play Marble")
	g.owns("Alice", "Bribe", "Timber", "Basilica")
	g.play("Alice: play Timber, Basilica")
	g.owns("Alice", "Bribe", "Basilica", "Wall")
	g.is("Glory", g.player("Alice").Glory, 1)
}

func TestADestroyedTreasureIsNeverRegained(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Vandal")
	g.give("Bob", "hand", "Basilica", "Bribe", "Timber", "Marble", "Looter")
	g.give("Carol", "deck", "Basilica")
	g.play("Alice: play Vandal on Bob", "Bob: play Bribe, Timber, Marble, Looter on Carol")
	g.told("Bob", "you stole nothing from Carol", "recipe of Basilica, but yours was destroyed")
	g.owns("Bob", "Bribe", "Looter")
	g.give("Alice", "hand", "Mob")
	g.play("Alice: play Mob on Carol", "Bob: take Basilica")
	g.sameCards("the pile", g.state().Discard, "Timber", "Marble", "Basilica")
}

func TestOneCopyOfATreasureAndOneForEachRecipe(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Bribe", "Timber", "Marble")
	g.give("Bob", "hand", "Looter")
	g.give("Carol", "deck", "Basilica")
	g.play("Alice: play all")
	g.play("Bob: play Looter on Alice")
	g.play("Bob: play Looter on Carol")
	g.owns("Alice", "Bribe")
	g.owns("Bob", "Looter", "Basilica")
	g.owns("Carol", "Basilica")
}

func TestParasitesStackAndComeBack(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Vandal", "Plague", "Plague")
	g.give("Bob", "deck", "Parasite")
	g.play("host: adjust Alice gp 6; adjust Bob gp 5", "Alice: play Vandal on Bob, 2x Plague on Bob")
	g.owns("Bob", "Parasite", "Parasite")
	g.is("GP", g.player("Bob").GP, 3)
}

func TestPassiveGainsComeBeforeLosses(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "deck", append(times(8, "Copper"), "Parasite", "Mint")...)
	g.play()
	g.is("GP", g.player("Alice").GP, 2-1)
	g.is("the hand", len(g.player("Alice").Hand), 6+1)
	g.told("Bob", "Mint: -1 Glory")
}
