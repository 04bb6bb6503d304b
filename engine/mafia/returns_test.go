package mafia_test

import (
	"fmt"
	"testing"
	"time"

	"umpire/internal/gametest"
)

const withSurvivor = "IND SUR CIT CIT CIT CIT CIT CIT"

func TestTheSurvivorReturnsOnceAfterTheDeadline(t *testing.T) {
	g := start(t, "survivor_side: ally", withSurvivor)
	g.Read(gametest.Public)
	g.Read("Bob")
	g.voteOut("Bob")
	equal(t, "shown as", g.state().Players["Bob"].RevealedAs, "CIT")
	gametest.Excludes(t, g.Read(gametest.Public)+g.Read("Bob")+g.standing(), "SUR", "Survivor")
	g.Wait(24*time.Hour - time.Second)
	g.Refuses("Bob", "day 2: vote Alice", "out of the game")
	g.Wait(time.Second)
	g.wantOut("")
	equal(t, "phase", g.Table.Phase.Title, "Day 2")
	equal(t, "voters owing", len(g.Owing()), 8)
	gametest.Includes(t, g.standing(), "With 8 alive")
	gametest.Includes(t, g.Read("Bob"), "your side is ally")

	g.voteOut("Bob")
	g.Advance()
	g.wantOut("Bob")
}

func TestTheSurvivorsSideOnReturn(t *testing.T) {
	for _, c := range []struct {
		option    string
		recruited bool
		want      string
	}{{"enemy", false, "enemy"}, {"unchanged", false, "ally"}, {"unchanged", true, "enemy"}, {"ally", true, "ally"}} {
		g := start(t, "survivor_side: "+c.option, withSurvivor)
		if c.recruited {
			g.recruit("Bob")
		}
		g.voteOut("Bob")
		equal(t, "shown as COM", g.state().Players["Bob"].RevealedAs == "COM", c.recruited)
		g.Read(gametest.Public)
		g.Advance()
		equal(t, c.option, g.state().Players["Bob"].Side, c.want)
		gametest.Excludes(t, g.Read(gametest.Public), "recruited", "enemy")
		equal(t, "in the channel", len(g.Send("Bob", "tell team: hello").Refused) == 0, c.want == "enemy")
	}
}

func TestTheDicePickTheSideByDefault(t *testing.T) {
	sides := map[string]bool{}
	for seed := range 12 {
		g := startSeeded(t, "", withSurvivor, fmt.Sprint(seed))
		g.voteOut("Bob")
		g.Advance()
		sides[g.state().Players["Bob"].Side] = true
	}
	equal(t, "sides", fmt.Sprint(sides), "map[ally:true enemy:true]")
}

func TestWhileOutTheSurvivorIsNotLiving(t *testing.T) {
	g := start(t, "survivor_side: ally", "COM SUR CIT CIT")
	g.voteOut("Bob")
	g.Say("Alice", "kill Carol")
	g.Advance()
	g.wantWinners("Alice")
	g.wantOut("Bob Carol Dave")
}

func TestAReturnCanEndTheGame(t *testing.T) {
	g := start(t, "survivor_side: enemy\nsurvivor_returns_after: 2h", "COM SUR CIT CIT")
	g.voteOut("Bob")
	g.Wait(2 * time.Hour)
	g.wantWinners("Alice Bob")
}
