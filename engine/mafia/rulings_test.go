package mafia_test

import (
	"testing"
	"time"

	"umpire/engine"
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

// removeLate removes a player an hour after the deadline, while the day waits for the host.
func (g table) removeLate(name string) {
	late := g.Table.Ends().Add(time.Hour)
	g.At(late, late)
	g.Remove(g.Player(name))
	g.Deliver()
}

func (g table) resolve() {
	g.Wake(engine.Deadline)
	g.Deliver()
}

func TestARemovalAfterTheDeadlineLeavesTheBallots(t *testing.T) {
	const roles = "CIT CIT CIT CIT CIT CIT PAR PAR COM"
	g := start(t, "", roles)
	g.all("Alice Bob Carol", "vote Grace")
	g.all("Dave Erin Frank", "vote Alice")
	g.removeLate("Grace")
	g.Stands("Alice", "vote Grace")
	g.resolve()
	// Grace's missing ballot is her fourth vote, and with her out it moves to no Partner.
	g.wantOut("Grace")
	gametest.Includes(t, g.Read(gametest.Public), "Grace (4): Alice, Bob, Carol, Grace (no ballot)", "picked Grace")

	g = start(t, "tie: nobody", roles)
	g.all("Alice Bob Carol", "vote Dave")
	g.all("Dave Erin", "vote Alice")
	g.removeLate("Carol")
	g.resolve()
	g.wantOut("Carol Dave")
}

func TestARemovalAfterAMajorityLeavesTheCount(t *testing.T) {
	g := start(t, classic, classicFive+" townie")
	g.all("Alice Carol Dave Erin", "vote Bob")
	g.removeLate("Bob")
	g.resolve()
	gametest.Includes(t, g.Read(gametest.Public), "Bob (4): Alice, Carol, Dave, Erin", "A majority picked Bob")
	gametest.Excludes(t, g.Read("Alice"), "no longer stands")
}

func TestALateRemovalCountsIfVotingGoesOn(t *testing.T) {
	g := start(t, classic, classicFive+" townie")
	g.all("Alice Carol Dave", "vote Bob")
	g.removeLate("Bob")
	g.Move(engine.Deadline, g.Table.Now.Add(time.Hour))
	g.Say("Erin", "vote Frank")
	g.Stands("Alice")
	gametest.Includes(t, g.standing(), "With 5 alive, it takes 3 votes")
	g.Advance()
	g.wantOut("Bob Frank")
}

func TestALateRemovalDoesNotEndADayThatWasReopened(t *testing.T) {
	g := start(t, classic, classicFive+" townie townie")
	g.all("Alice Carol Dave Erin", "vote Bob")
	g.removeLate("Grace")
	extended := g.Table.Now.Add(time.Hour)
	g.Move(engine.Deadline, extended)
	g.Wait(time.Minute)
	g.Say("Erin", "vote Frank")
	equal(t, "deadline", g.Table.Ends(), extended)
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
