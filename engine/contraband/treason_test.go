package contraband

import (
	"testing"

	"umpire/internal/gametest"
)

var southVotesAlice = []string{"Erin: vote Alice", "Frank: vote Alice", "Grace: vote Alice"}

func TestThreeVotesElect(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: treason", "Bob: treason", "Erin: forward from Alice to Carol")
	gametest.Includes(t, g.Brief("Heidi"), "treason to your team: Alice and Bob")
	gametest.Includes(t, g.Brief("Carol"), "Nobody on the other team offers")
	g.Refuses("Erin", "vote Carol", "Alice or Bob")
	g.Refuses("Carol", "vote Alice", "on your team")
	g.Refuses("Carol", "vote Dave", "on your team")
	g.phase("Erin: vote Alice", "Frank: vote Alice", "Grace: vote Alice; abstain", "Heidi: vote Bob")
	g.holds("Erin", 100, 300)

	g.phase("Alice: treason")
	g.phase(southVotesAlice...)
	g.holds("Heidi", 125, 300)
	g.holds("Alice", 100, 300)
	gametest.Includes(t, g.Read("Heidi"), "elected Alice")
	gametest.Includes(t, g.Read("Alice"), "accepted your treason")
	gametest.Excludes(t, g.Read("Carol"), "traitor", "treason")

	g.phase("Alice: treason")
	g.phase(southVotesAlice...)
	g.Refuses("Alice", "treason", "twice")
}

func TestRoundEightElectionCounts(t *testing.T) {
	g := start(t, "")
	g.idleUntil(8)
	g.phase("Alice: treason")
	g.phase(southVotesAlice...)
	// The loans put South 100m ahead. They are paid back; Alice's team pays her.
	g.holds("Erin", 125, 300)
	g.paid(map[string]float64{"Alice": 75, "Bob": -25, "Carol": -25, "Dave": -25}, "Erin", "Frank", "Grace", "Heidi")
	post := g.Read(gametest.Public)
	gametest.Includes(t, post, "North has 1600m in all, and suffered treason in 1 round", "South has 1700m")
	gametest.Excludes(t, post+g.Read("Bob")+g.Read("Erin"), "75m |", "elected", "Your treason")
}

func TestAVoteForNobodyIsAnAbstention(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: treason")
	g.Say("Erin", "vote Alice")
	g.Say("Erin", "vote for no one")
	g.Stands("Erin", "abstain")
}
