package conquest

import (
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func TestClaimsAreFirstComeAndEndThePhaseEarly(t *testing.T) {
	g := open(t, "")
	equal(t, "phase", g.Table.Phase.Name, "claiming")
	g.Say("Alice", "claim NY")
	g.Refuses("Bob", "claim Ohio, New York", "held by Alice")
	g.Refuses("Bob", "claim Ohio, Ohio", "twice")
	g.Refuses("Alice", "claim Utah, Iowa", "claim 1 more")
	g.Refuses("Alice", "attack Utah", "day phase")
	g.Say("Alice", "claim Utah")
	g.Say("Bob", "claim Ohio and Iowa")
	g.Say("Carol", "claim Texas, Maine")
	equal(t, "those reminded", len(g.Owing()), 1)
	g.Say("Dave", "claim Idaho, Pacific")
	equal(t, "phase", g.Table.Phase.Title, "Day 1")
	g.holds("Alice", "New York", "Utah")
}

func TestDiceFillMissingHomes(t *testing.T) {
	g := open(t, "homes: 3")
	g.Say("Alice", "claim NY")
	g.Wait(24 * time.Hour)
	held := map[string]int{}
	for _, name := range g.state().Owners {
		held[name]++
	}
	for _, name := range four {
		equal(t, name+"'s homes", held[name], 3)
	}
	g.holds("Alice", "New York")
	includes(t, g.public(), "The dice give Bob")
}

func TestDiceHouseAPlayerWhomHoldingsLeavesOut(t *testing.T) {
	g := open(t, "holdings: {Alice: [NY], Bob: [Ohio], Carol: [Utah]}")
	equal(t, "territories held", len(g.state().Owners), 5)
	includes(t, g.Read(gametest.Public), "The dice give Dave")
}

func TestAnnexingIsFreeAndForDayOne(t *testing.T) {
	g := open(t, usual)
	g.Refuses("Alice", "annex Texas", "held by Bob")
	g.Say("Alice", "annex Utah")
	g.Refuses("Alice", "annex Iowa, Nevada", "annex 1 more")
	g.Say("Alice", "annex Iowa")
	g.holds("Alice", "Utah", "Iowa")
	g.has("Alice", 20, 4)
	g.Advance()
	g.Refuses("Bob", "annex Nevada", "day 1 only")
}

func TestClaimingEndsAtTheHostsHour(t *testing.T) {
	setup, err := referee.SampleSetup(Rules(), four, "", "test")
	if err != nil {
		t.Fatal(err)
	}
	setup.DeadlineAt = &engine.ClockTime{Hour: 21, Minute: 30}
	m, err := referee.New(Rules(), setup)
	if err != nil {
		t.Fatal(err)
	}
	m.At(gametest.Epoch, gametest.Epoch)
	m.Open()
	equal(t, "the deadline", m.Table.Ends().Format("15:04"), "21:30")
}

func TestNoAnnexIsSuggestedWhenNothingIsFree(t *testing.T) {
	g := open(t, chain(t, 4)+"holdings: {Alice: [T1], Bob: [T2], Carol: [T3], Dave: [T4]}")
	excludes(t, g.Brief("Alice"), "annex")
}
