package mafia_test

import (
	"fmt"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
)

func TestCitizensWinAndTheLastPostTellsAll(t *testing.T) {
	g := start(t, "survivor_returns_after: 9d", "COM LOY SUR CIT CIT")
	g.quietDay()
	g.Say("Alice", "kill Carol")
	g.Say("Bob", "investigate Alice")
	g.Advance()
	g.voteOut("Alice")
	g.wantWinners("Bob Carol Dave Erin")
	gametest.Includes(t, g.Read(gametest.Public), "Victory for the Citizens",
		"Alice: Communist, enemy; voted out on day 2", "Carol: Survivor, ally; killed on night 1",
		"Bob chose to investigate Alice: enemy", "Alice chose to kill Carol: it worked")
	equal(t, "measures", fmt.Sprint(g.Match.Game.(engine.Measurer).Measure(g.Table, nil)),
		"[{Win rate Citizens 1 true} {Win rate Communists 0 true} {Win rate Draw 0 true} {Length Game days 2 false}]")
}

func TestCommunistsWinAtHalf(t *testing.T) {
	g := start(t, "", "COM COM CIT CIT CIT")
	g.voteOut("Carol")
	g.wantWinners("Alice Bob")
	g.wantOut("Carol Dave Erin")

	g = start(t, "", "IND CIT CIT CIT")
	g.recruit("Bob")
	g.wantWinners("Alice Bob")
}

func TestTheEndIsCheckedBeforeRecruiting(t *testing.T) {
	g := start(t, "", "IND TRO CIT CIT CIT")
	g.Say("Bob", "night 1: shoot Alice")
	g.recruit("Carol")
	g.wantWinners("Bob Carol Dave Erin")
	gametest.Includes(t, g.Read(gametest.Public), "Alice chose to recruit Carol: the game ended first")
}

func TestNobodyLeftIsADraw(t *testing.T) {
	g := start(t, "", "COM TRO TRO")
	g.quietDay()
	g.Say("Alice", "kill Bob")
	g.Say("Bob", "shoot Carol")
	g.Say("Carol", "shoot Alice")
	g.Advance()
	g.wantWinners("")
}

func TestALoneKillerMustBeOutlasted(t *testing.T) {
	g := start(t, everything, "killer goon townie townie")
	g.voteOut("Bob")
	equal(t, "over", g.Table.Over, false)
	g.Say("Alice", "stab Carol")
	g.Advance()
	g.wantWinners("Alice")

	g = start(t, everything, "killer goon townie")
	g.voteOut("Carol")
	g.Say("Bob", "kill Alice")
	g.Advance()
	g.wantWinners("Bob")
}

func TestAJesterWinsOnlyByTheVoteAndTheGameGoesOn(t *testing.T) {
	g := start(t, everything, "jester jester goon townie townie townie")
	g.voteOut("Alice")
	g.Say("Carol", "kill Bob")
	g.Advance()
	g.voteOut("Carol")
	g.wantWinners("Alice Dave Erin Frank")
}
