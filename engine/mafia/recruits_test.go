package mafia_test

import (
	"testing"

	"umpire/internal/gametest"
)

// recruit passes a day, and then a night in which Alice recruits.
func (g table) recruit(name string) {
	g.t.Helper()
	g.quietDay()
	g.Say("Alice", "recruit "+name)
	g.Read(gametest.Public)
	g.Advance()
}

func TestARecruitTradesPowersForTheKill(t *testing.T) {
	for role, order := range map[string]string{"LOY": "investigate", "DEF": "protect", "TRO": "shoot"} {
		g := start(t, "", "IND "+role+" CIT CIT CIT CIT CIT CIT")
		g.recruit("Bob")
		gametest.Includes(t, g.Read(gametest.Public), "1 citizen has been recruited")
		g.quietDay()
		g.Refuses("Bob", order+" Carol", "lost the power")
		g.Refuses("Alice", "recruit Carol", "only once")
		g.Say("Bob", "kill Carol")
		g.Advance()
		g.voteOut("Bob")
		g.wantOut("Bob Carol")
		equal(t, role+" is shown as", g.state().Players["Bob"].RevealedAs, "COM")
	}
}

func TestFailedRecruitingCanBeTriedAgain(t *testing.T) {
	g := start(t, "", "IND DEF CIT CIT CIT CIT")
	g.Say("Bob", "night 1: protect Carol")
	g.recruit("Carol")
	gametest.Excludes(t, g.Read(gametest.Public), "recruit")
	g.recruit("Carol")
	equal(t, "Carol's side", g.state().Players["Carol"].Side, "enemy")
}

func TestRecruitingDoesNotBreakTheLink(t *testing.T) {
	g := start(t, "", "IND PAR PAR CIT CIT CIT CIT")
	g.recruit("Bob")
	g.voteOut("Bob")
	g.wantOut("Carol")
	gametest.Includes(t, g.Read(gametest.Public), "Partner (PAR, enemy)")
}
