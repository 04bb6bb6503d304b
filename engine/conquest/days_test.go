package conquest

import (
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/gametest"
)

func inNewYork(t *testing.T, opens string) table {
	t.Helper()
	at, err := time.Parse(time.RFC3339, opens)
	if err != nil {
		t.Fatal(err)
	}
	return table{gametest.Start(t, Rules(), gametest.Config{Players: four, Options: usual, Zone: "America/New_York", Opens: at}), t}
}

func (g table) ends(want string) {
	g.t.Helper()
	equal(g.t, "the day's end", g.Table.Ends().Format(time.RFC3339), want)
}

func TestDayOneRunsToTheFirstNineAtLeastTwelveHoursAway(t *testing.T) {
	inNewYork(t, "2027-01-09T21:00:00-05:00").ends("2027-01-10T14:00:00Z")
	inNewYork(t, "2027-01-09T21:01:00-05:00").ends("2027-01-11T14:00:00Z")
}

func TestDaysHoldAtNineAcrossDaylightSaving(t *testing.T) {
	for opens, ends := range map[string][]string{
		"2027-03-12T10:00:00-05:00": {"2027-03-13T14:00:00Z", "2027-03-14T13:00:00Z", "2027-03-15T13:00:00Z"},
		"2027-11-05T10:00:00-04:00": {"2027-11-06T13:00:00Z", "2027-11-07T14:00:00Z", "2027-11-08T14:00:00Z"},
	} {
		g := inNewYork(t, opens)
		for _, want := range ends {
			g.ends(want)
			g.Advance()
		}
	}
}

func TestTheDayAfterAnAdvanceIsAProperDay(t *testing.T) {
	g := inNewYork(t, "2027-01-09T10:00:00-05:00")
	g.Wait(22 * time.Hour)
	g.Wake(engine.Deadline)
	g.ends("2027-01-11T14:00:00Z")
	g.has("Alice", 25, 4)
}

func TestTurnsLapseAndGilComesIn(t *testing.T) {
	g := open(t, usual+"turns_per_day: 2")
	g.Say("Alice", "attack Utah\nattack Iowa")
	g.Refuses("Alice", "attack Nevada", "no turn left")
	g.Refuses("Alice", "final", "no meaning")
	g.Advance()
	g.has("Alice", 25, 2)
	g.has("Bob", 25, 2)
}

func TestSixWatersGiveTwoTurnsOnceADay(t *testing.T) {
	g := open(t, "holdings: {Alice: [Pacific, Atlantic, Bering, Gulf, Lakes], Bob: [Ohio, Iowa], Carol: [Utah], Dave: [Texas]}")
	g.has("Alice", 20, 4)
	g.Say("Alice", "attack Gulf of Maine")
	g.has("Alice", 20, 5)
	g.take("Bob", "Great Lakes")
	g.take("Alice", "Great Lakes")
	g.has("Alice", 20, 4)
	g.Advance()
	g.has("Alice", 25, 6)
}

const eightStates = "Texas, Oklahoma, Kansas, Nebraska, Iowa, Missouri, Arkansas, Louisiana"

func TestTributeMustBeAskedForAndStandsUntilWaived(t *testing.T) {
	g := open(t, "holdings: {Alice: ["+eightStates+", Colorado], Bob: [Utah], Carol: [Gulf], Dave: [Maine]}")
	g.Advance()
	g.has("Alice", 25, 4)
	g.Say("Alice", "demand tribute")
	g.Advance()
	g.has("Alice", 40, 4)
	g.has("Bob", 25, 4)
	g.has("Carol", 25, 4)
	g.has("Dave", 30, 4)
	g.Say("Alice", "demand tribute from Carol, Dave")
	g.Advance()
	g.has("Alice", 50, 4)
	g.Say("Alice", "waive tribute")
	g.Advance()
	g.has("Alice", 55, 4)
}

func TestWaterNeitherCountsTowardABlockNorConnectsIt(t *testing.T) {
	g := open(t, "holdings: {Alice: ["+eightStates+", Gulf, Florida], Bob: [Colorado], Carol: [Georgia], Dave: [Maine]}")
	g.Say("Alice", "demand tribute")
	g.Advance()
	g.has("Alice", 25, 4)
}

func TestWarlordsCollectInOrderByTheBoardAsSettled(t *testing.T) {
	g := open(t, chain(t, 20)+`gil: 0
defence_time: 48h
holdings: {Alice: [T1, T2, T3, T4, T5, T6, T7, T8, T9], Carol: [T10], Bob: [T11, T12, T13, T14, T15, T16, T17, T18, T19], Dave: [T20]}`)
	g.Say("Bob", "demand tribute")
	g.Say("Alice", "demand tribute")
	g.Say("Dave", "attack T9 with 5")
	g.Advance()
	g.has("Alice", 10, 4)
	g.has("Carol", 0, 4)
	g.has("Bob", 10, 4) // from Dave, as Carol had nothing left
}
