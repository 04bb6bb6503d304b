package republic

import "testing"

func TestConditionsAreJudgedAtTheMomentOfTheAction(t *testing.T) {
	for condition, holds := range map[string]bool{
		"drew Bribe": true, "drew 2 Bribes": false, "drew Palace": false,
		"hand has Bribe": false, "hand has Laurel": true, "deck has Bribe": true,
		"gp >= 6": true, "gp > 6": false, "cp = 12": true, "ap = 2": true, "glory = 4": true,
		"hand size = 1": true, "deck size < 2": false,
	} {
		g := start(t, "")
		g.Advance()
		g.play("Alice: buy Bribe, Laurel")
		g.play("Alice: play Bribe\nif " + condition + " then buy Copper else buy Courier")
		g.owns("Alice", "Bribe", "Laurel", map[bool]string{true: "Copper", false: "Courier"}[holds])
	}
}

func TestAPlanSeesEarlierAttacksAndSurvivesALostCard(t *testing.T) {
	g := inRound(t, 1, "")
	g.give("Alice", "hand", "Ruin", "Censor")
	g.give("Bob", "hand", "Bribe", "Copper", "Meteor")
	g.play("host: adjust Bob gp 6", "Alice: play all on Bob", "Bob: if gp >= 6 then play Meteor else play Bribe, Copper")
	g.told("Bob", "Bribe was skipped", "Copper: +2 GP. Now 5 GP.")
}
