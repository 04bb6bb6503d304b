package republic

import (
	"testing"

	"umpire/internal/gametest"
)

func TestScoresTokensAndGarnets(t *testing.T) {
	g := inRound(t, 7, "garnets: {Bob: 2}")
	g.give("Bob", "hand", "Bribe", "Timber", "Timber", "Marble", "Meteor", "Parasite")
	g.play("Bob: play all; buy Laurel", "host: adjust Carol glory 8; adjust Dave glory -1")
	g.is("Bob's Glory", g.player("Bob").Glory, 5+4)
	g.is("Bob's garnets, with three treasures", g.player("Bob").Garnets, 2+1)
	g.told(gametest.Public, "Bob wins", "Dave is the Elimination Candidate")
	if got := g.state().Candidate; got != "Dave" {
		t.Errorf("the candidate is %q", got)
	}

	g.Refuses("Carol", "give token to Dave", "Only the winner")
	g.Refuses("Bob", "give token to Bob", "already yours")
	g.Say("Bob", "give token to Carol")
	g.told(gametest.Public, "Bob gives it to Carol")
	g.Refuses("Bob", "give token to Dave", "already given")
	g.is("Carol's tokens", g.player("Carol").Tokens, 1)
}

func TestTieBreaks(t *testing.T) {
	g := inRound(t, 7, "tiebreak: [Alice, Erin, Dave]")
	g.give("Alice", "deck", "Bribe", "Wall", "Basilica")
	g.give("Bob", "deck", "Wall")
	g.play("host: adjust Carol glory 1")
	g.told(gametest.Public, "Carol wins", "Bob ranks above Erin for holding more treasures", "Erin ranks above Dave by the season's order",
		"by the dice", "above Alice for holding less contraband", "Alice is the Elimination Candidate")
}
