package mafia_test

import (
	"strings"
	"testing"

	"umpire/internal/gametest"
)

func TestConditions(t *testing.T) {
	// By day 2 Heidi, the Survivor, is out; Alice has found Bob an enemy and
	// Carol has been left alone; and Dave has two votes and a plan against him.
	for _, c := range []struct {
		by, condition string
		holds         bool
	}{
		{"Alice", "Bob is alive", true}, {"Alice", "Heidi is alive", false}, {"Alice", "Heidi is dead", true},
		{"Alice", "Heidi was revealed as CIT", true}, {"Alice", "Heidi was revealed as SUR", false}, {"Alice", "Bob was revealed as COM", false},
		{"Alice", "Bob is enemy", true}, {"Alice", "Bob is a Communist", true}, {"Alice", "Bob is ally", false},
		{"Alice", "Carol is ally", false}, {"Alice", "Carol is enemy", false}, {"Carol", "Bob is enemy", false},
		{"Alice", "Dave has 2 votes", true}, {"Alice", "Dave has 1 vote", true}, {"Alice", "Dave has 3 votes", false},
		{"Alice", "Dave has exactly 1 vote", false}, {"Alice", "Dave has 0 votes", false}, {"Alice", "Erin has 0 votes", true},
	} {
		g := start(t, "survivor_returns_after: 9d", "LOY COM CIT CIT CIT CIT CIT SUR")
		g.voteOut("Heidi")
		g.Say("Alice", "investigate Bob")
		g.Advance()
		g.Say("Grace", "if Dave is alive then vote Dave")
		g.Say(c.by, "if "+c.condition+" then vote Erin")
		g.all("Erin Frank", "vote Dave")
		g.Advance()
		want := map[bool]string{true: "condition held", false: "did not hold"}[c.holds]
		t.Run(c.by+": "+c.condition, func(t *testing.T) { gametest.Includes(t, g.Read(c.by), want) })
	}
}

func TestAPlanSentAheadIsJudgedAtItsDeadline(t *testing.T) {
	g := start(t, "", "DEF CIT CIT CIT CIT CIT COM")
	g.Say("Alice", "night 2: if Bob is alive then protect Bob else protect Carol")
	g.voteOut("Dave")
	g.Advance()
	g.voteOut("Bob")
	g.Say("Grace", "kill Carol")
	g.Advance()
	g.wantOut("Bob Dave")
}

func TestWarningsAboutPlans(t *testing.T) {
	for _, c := range []struct{ options, plan, want string }{
		{"", "night 1: if Bob has 2 votes then protect Bob", "everyone has 0 votes"},
		{"", "if Bob has 2 votes then vote Bob else abstain", "still open at the deadline"},
		{"abstain_closes: never", "if Bob has 2 votes then vote Bob else abstain", ""},
		{"", "night 1: if Bob is alive then protect Bob", ""},
	} {
		g := start(t, c.options, "DEF CIT CIT CIT COM")
		g.Say("Alice", c.plan)
		advice := strings.Join(g.Advice(g.Player("Alice")), " ")
		gametest.Includes(t, advice, c.want)
		equal(t, "warned of "+c.plan, advice != "", c.want != "")
	}
}
