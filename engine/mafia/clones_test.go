package mafia_test

import (
	"fmt"
	"testing"
	"time"

	"umpire/internal/gametest"
)

func (g table) wantRank(name, want string) {
	g.t.Helper()
	p := g.state().Players[name]
	equal(g.t, name, fmt.Sprint(p.Clearance, " ", p.Clones), want)
}

func TestEachEliminatedCommunistRaisesThoseStillIn(t *testing.T) {
	g := start(t, "", "TRO COM COM COM CIT CIT CIT CIT CIT")
	gametest.Includes(t, g.Brief("Alice"), "Alice-R-TRO-1")
	g.Say("host", "adjust Erin clearance VIOLET")
	g.Say("Alice", "shoot Carol")
	g.voteOut("Bob")
	g.wantRank("Alice", "YELLOW 6")
	g.wantRank("Bob", "RED 6")
	g.wantRank("Erin", "ULTRAVIOLET 6")
	gametest.Includes(t, g.standing(), "Alice-Y-???-1")
}

func TestTheKillersPunishment(t *testing.T) {
	g := start(t, "", nine)
	g.Say("host", "adjust Bob clearance orange")
	for _, want := range []string{"RED 5", "RED 3", "RED 1", "RED 0"} {
		g.Say("host", "murder Alice by Bob")
		g.wantRank("Bob", want)
	}
	g.wantRank("Alice", "RED 2")
	gametest.Includes(t, g.Brief("Alice"), "Alice-R-CIT-5")
	g.wantOut("")
	g.Refuses("host", "murder Bob by Bob", "accident")
	g.Refuses("Carol", "murder Bob", "Only a host")
}

func TestNothingSoftensTheSeventhDeathOrARemoval(t *testing.T) {
	g := start(t, "", "PAR PAR SUR SUR CIT CIT CIT CIT COM")
	for range 6 {
		g.Say("host", "murder Alice\nmurder Carol")
	}
	g.wantOut("")
	g.Say("host", "murder Alice\nmurder Carol")
	g.Remove(g.Player("Dave"))
	g.Refuses("host", "murder Alice", "out of the game")
	g.quietDay()
	g.Wait(12 * time.Hour)
	g.wantOut("Alice Carol Dave")
}
