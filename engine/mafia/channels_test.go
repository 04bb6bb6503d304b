package mafia_test

import (
	"strings"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

// heard returns who is told of a message. It must be told in a digest.
func (g table) heard(from, text string) string {
	g.t.Helper()
	g.Play(referee.Message{By: g.Player(from), Written: g.Table.Now}, text)
	var names []string
	for _, n := range g.Take().Notices {
		equal(g.t, "pace", n.Pace, engine.Gathered)
		names = append(names, g.Table.Names(n.To)...)
	}
	return strings.Join(names, " ")
}

func TestWhoHearsTheTeam(t *testing.T) {
	const hello = "tell team: hello"
	g := start(t, "", "IND COM PAR PAR CIT CIT CIT CIT CIT")
	equal(t, "Communists", g.heard("Alice", hello), "Bob")
	equal(t, "Partners", g.heard("Carol", hello), "Dave")
	g.Refuses("Erin", hello, "no team channel")
	g.Refuses("Erin", "tell Alice: hello", "no whispers")

	g.recruit("Carol")
	equal(t, "with a recruit", g.heard("Alice", hello), "Bob Dave")
	equal(t, "a recruited Partner", g.heard("Dave", hello), "Alice Bob")
	equal(t, "to the other Partner", g.heard("Dave", "tell Carol: hello"), "Carol")
	equal(t, "from the other Partner", g.heard("Carol", hello), "Dave")

	g.voteOut("Bob")
	equal(t, "after an elimination", g.heard("Alice", hello), "Dave")
	g.Refuses("Bob", hello, "out of the game")
}

func TestMasonsAndWhispers(t *testing.T) {
	g := start(t, everything+"whispers: true", "mason mason mason goon townie")
	gametest.Includes(t, g.Brief("Bob"), "You share your role with Alice and Carol")
	equal(t, "masons", g.heard("Bob", "tell team: hello"), "Alice Carol")
	equal(t, "a whisper", g.heard("Erin", "tell Dave: hello"), "Dave")
	g.Refuses("Dave", "tell team: hello", "Nobody else")
}

func TestCommunistsSeeEachOthersChoices(t *testing.T) {
	g := start(t, "", "COM SCA CIT CIT CIT")
	g.quietDay()
	equal(t, "a choice", g.heard("Alice", "kill Carol"), "Bob")
	gametest.Includes(t, g.Brief("Bob"), "Alice names Carol")
	equal(t, "its withdrawal", g.heard("Alice", "cancel kill"), "Bob")
	equal(t, "a scan", g.heard("Bob", "scan Carol"), "")

	g.Say("Alice", "if Bob is alive then kill Dave else kill Erin")
	gametest.Includes(t, g.Read("Bob"), "Alice has a plan that may name Dave or Erin for tonight's kill")
	g.Say("Bob", "if Alice is alive then scan Carol else kill Dave")
	gametest.Includes(t, g.Read("Alice"), "Bob has a plan that may name Dave for tonight's kill")
}
