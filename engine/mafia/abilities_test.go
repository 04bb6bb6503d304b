package mafia_test

import (
	"fmt"
	"testing"

	"umpire/engine/mafia"
	"umpire/internal/gametest"
)

func TestARefusedOrderLeavesTheEarlierOne(t *testing.T) {
	g := start(t, "", "COM COM LOY TRO CIT CIT CIT CIT CIT")
	g.Refuses("Carol", "investigate Alice", "night 1: investigate Alice")
	g.voteOut("Ivan")
	g.Say("Alice", "kill Carol")
	g.Refuses("Alice", "kill Bob", "on your own side")
	g.Refuses("Alice", "kill myself", "cannot kill yourself")
	g.Refuses("Alice", "kill Ivan", "Ivan is out of the game")
	g.Refuses("Alice", "scan Carol", "Your role cannot scan")
	g.Refuses("Erin", "kill Carol", "Your role cannot kill")
	g.Refuses("Dave", "shoot Dave", "cannot shoot yourself")
	g.Stands("Alice", "kill Carol")
	g.Advance()
	g.Say("Alice", "vote Dave")
	g.Refuses("Alice", "vote Ivan", "Ivan is out of the game")
	g.Stands("Alice", "vote Dave")
}

func TestAnAmbiguousNameListsTheCandidates(t *testing.T) {
	g := gametest.Start(t, mafia.Rules(), gametest.Config{Players: []string{"Anna", "Anton", "Bo", "Cy", "Di"}, Options: classic})
	g.Refuses("Bo", "vote Ant0n", "Anton")
	g.Refuses("Bo", "vote A", "Anna or Anton")
}

func TestTheOneShotCanBeChangedUntilItLands(t *testing.T) {
	g := start(t, "", "TRO COM CIT CIT CIT CIT CIT")
	g.Say("Alice", "shoot Carol")
	g.Say("Alice", "shoot Dave\nnight 1: shoot Erin")
	g.wantOut("")
	g.voteOut("Alice")
	g.wantOut("Alice Dave")

	g = start(t, "", "TRO COM CIT CIT CIT CIT CIT")
	g.Say("Alice", "shoot Dave\nnight 1: shoot Erin")
	g.quietDay()
	gametest.Includes(t, g.Read("Alice"), "only once in a game")
	g.Refuses("Alice", "shoot Erin", "only once in a game")
	g.Advance()
	g.wantOut("Dave")
}

func TestLimitedShotsAreSpentEvenWhenBlocked(t *testing.T) {
	g := start(t, everything, "vigilante blocker goon townie townie townie")
	g.Refuses("Alice", "shoot Dave", "only at night")
	g.quietDay()
	g.Say("Alice", "shoot Dave")
	g.Say("Bob", "block Alice")
	g.Advance()
	g.quietDay()
	gametest.Includes(t, g.Brief("Alice"), "You have 1 left")
	g.Say("Alice", "shoot Dave")
	g.Advance()
	g.wantOut("Dave")
	g.Refuses("Alice", "night 3: shoot Erin", "only 2 times")
}

func TestOddAndEvenNights(t *testing.T) {
	g := start(t, everything, "oddcop evencop goon townie townie")
	g.Refuses("Alice", "night 2: investigate Carol", "only on odd nights")
	g.quietDay()
	g.Say("Alice", "investigate Carol")
	g.Refuses("Bob", "investigate Carol", "only on even nights")
	g.Advance()
	g.quietDay()
	g.Refuses("Alice", "investigate Dave", "only on odd nights")
	g.Say("Bob", "investigate Dave")
	g.Advance()
	equal(t, "results", fmt.Sprint(g.state().Results), "[{1 Alice Carol enemy} {2 Bob Dave ally}]")
}

func TestWhoMayProtectThemselves(t *testing.T) {
	g := start(t, classic, "doctor goon townie townie townie")
	g.Refuses("Alice", "night 1: protect Alice", "cannot protect yourself")

	g = start(t, "", "DEF COM CIT CIT CIT")
	for range 2 {
		g.quietDay()
		g.Say("Alice", "protect Alice")
		g.Say("Bob", "kill Alice")
		g.Advance()
	}
	g.wantOut("")
}

func TestADayShotFailsOnTheBulletproof(t *testing.T) {
	g := start(t, everything, "sheriff veteran goon townie townie")
	g.Say("Alice", "shoot Bob")
	g.quietDay()
	g.wantOut("")
	g.Refuses("Alice", "shoot Dave", "only by day")
}
