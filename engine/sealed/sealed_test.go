package sealed_test

import (
	"slices"
	"strings"
	"testing"

	"umpire/engine/sealed"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

var includes, excludes = gametest.Includes, gametest.Excludes

func TestSuite(t *testing.T) { gametest.Suite(t, sealed.Rules(), sealed.Rules().Sample) }

func asked(t *testing.T, options string) *gametest.Game {
	g := gametest.Start(t, sealed.Rules(), gametest.Config{Players: referee.ExampleNames(3), Options: options})
	g.Refuses("Alice", "answer: early", "No question is open")
	g.Say("host", "ask: Name a river.")
	includes(t, g.Read(gametest.Public), "Name a river.")
	g.Read("host")
	return g
}

func TestFreeTextIsNeverReadFurther(t *testing.T) {
	for text, want := range map[string]string{
		"answer: final; cancel. If not — quit!":  "final; cancel. If not — quit!",
		"**Answer:** the Nile":                   "the Nile",
		"My answer: tell Bob: no":                "tell Bob: no",
		"answer the Nile":                        "the Nile",
		"answer:\n\nstatus\nquo\n\nthanks":       "status quo",
		"answer: one line\nand the next\nstatus": "one line and the next",
		"the Nile":                               "the Nile",
		"Back to the Future":                     "Back to the Future",
		"Final Fantasy":                          "Final Fantasy",
		"no":                                     "no",
		"Roses are red\n\nViolets are not":       "Roses are red Violets are not",
		"42\n\ntell host: is that right?":        "42",
	} {
		g := asked(t, "")
		if receipt := g.Send("Alice", text); len(receipt.Refused) > 0 || g.Table.Seats[0].Final {
			if !strings.Contains(text, "tell host") { // only the moderator can pass that on
				t.Errorf("%q: %+v", text, receipt)
			}
		}
		g.Stands("Alice", "answer: "+want)
	}
	g := asked(t, "")
	g.Refuses("Alice", "answer: "+strings.Repeat("long ", 500), "2000 characters at most")
	g.Refuses("Alice", strings.Repeat("long ", 500), "2000 characters at most")
	g.Refuses("Alice", "eliminate Bob", "Only a host")
	g.Say("Alice", "round 2: answer: later; on")
	g.Stands("Alice", "round 2: answer: later; on")
}

func TestBareTextIsProposedOnceAnAnswerStands(t *testing.T) {
	g := asked(t, "")
	g.Say("Alice", "the Nile")
	if got := g.Send("Alice", "thanks, good luck all").Proposed; !slices.Equal(got, []string{"answer: thanks, good luck all"}) {
		t.Errorf("proposed: %q", got)
	}
	g.Say("Alice", "no")
	g.Stands("Alice", "answer: the Nile")
	g.Send("Alice", "the Rhine")
	g.Say("Alice", "yes")
	g.Stands("Alice", "answer: the Rhine")
}

func TestWhoSeesTheAnswers(t *testing.T) {
	for reveal, public := range map[string]string{"host": "The host has 2 answers.", "anonymous": "- “Amazon”\n- “Nile”", "named": "Alice wrote “Nile”"} {
		g := asked(t, "reveal: "+reveal)
		g.Say("Alice", "answer: Nile")
		g.Say("Bob", "answer: Amazon")
		g.Advance()
		post := g.Read(gametest.Public)
		if includes(t, post, public); reveal != "named" {
			excludes(t, post+g.Brief("Carol"), "Alice", "Bob")
			includes(t, g.Read("host"), "Bob wrote “Amazon”", "Nothing came from Carol")
		}
	}
}

func TestTheHostJudges(t *testing.T) {
	g := asked(t, "private_scores: true")
	g.Advance()
	g.Say("host", "score Bob +3\nscore Bob -1\nscore Alice 7\neliminate Carol\nask: Again?")
	includes(t, g.Read("Bob"), "You now have 2 points")
	excludes(t, g.Read(gametest.Public)+g.Text(g.Game.Standing(g.Table)), "7")
	g.Refuses("Carol", "answer: me too", "You are out")
	g.Refuses("host", "eliminate Carol", "already out")
	g.Say("host", "finish with Bob, Alice")
	includes(t, g.Read(gametest.Public), "Alice and Bob win")
	g.Refuses("host", "score Bob +1", "The game is over")
}
