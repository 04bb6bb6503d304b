package mafia_test

import (
	"testing"
	"time"

	"umpire/internal/gametest"
)

func TestARemovalDropsOrdersAndLowersTheMajority(t *testing.T) {
	g := start(t, classic, classicFive+" townie")
	g.Say("Erin", "vote Frank")
	g.all("Alice Carol Dave", "vote Bob")
	g.Wait(time.Hour)
	g.Remove(g.Player("Frank"))
	g.Deliver()
	g.Stands("Erin")
	gametest.Includes(t, g.Read("Erin"), "no longer stands")
	equal(t, "end of day", g.Table.Ends(), g.minute(60))
	g.Advance()
	g.wantOut("Bob Frank")
}

func TestAdjust(t *testing.T) {
	g := start(t, "", "COM LOY CIT CIT CIT CIT CIT")
	g.quietDay()
	g.Say("Bob", "investigate Alice")
	g.Say("host", "adjust Bob side enemy")
	g.Stands("Bob")
	gametest.Includes(t, g.Read("Alice"), "Bob has joined the Communists")
	g.Say("host", "adjust Bob role Defense Officer")
	gametest.Includes(t, g.Read("Alice"), "Bob has left your team")
	g.Say("Bob", "protect Carol")

	g.Say("host", "adjust Carol clones -2")
	g.wantRank("Carol", "RED 4")
	g.Refuses("host", "adjust Carol clones -5", "from 0")
	g.Refuses("host", "adjust Carol alive yes", "already")
	g.Say("host", "adjust Carol alive no")
	g.wantOut("Carol")
	g.Say("host", "adjust Carol alive yes")
	g.wantOut("")
	g.Say("host", "adjust Alice side ally")
	equal(t, "over", g.Table.Over, true)
	g.Refuses("host", "adjust Carol clones 1", "game is over")
}
