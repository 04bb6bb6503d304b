package conquest

import (
	"testing"

	"umpire/internal/referee"
)

func TestEveryMistakeInTheOptionsIsListedWithItsLine(t *testing.T) {
	_, err := referee.SampleSetup(Rules(), four, `mode: slow
turns_per_day: 0
prices: {Tnaks: 5, Spies: 0}
holdings:
  Alice: [Texsa, Ohio]
  Bob: [OH]
  Zed: [Utah]
defence_time: 0h
day_starts: dawn
`, "seed")
	if err == nil {
		t.Fatal("the options were accepted")
	}
	includes(t, err.Error(), `:1: mode: "slow" is unknown; use realtime or turns`, `:2: turns_per_day: "0" is not allowed here; give a number from 1`, ":3: there is no item called Tnaks; did you mean Tanks?",
		`:3: Spies: "0" is not allowed`, ":5: Texsa is not on the map; did you mean Texas?", ":6: OH is already held by Alice", ":7: Zed is not a player", ":8: defence_time", ":9: ")
}

func TestOptionsThatCannotBePlayed(t *testing.T) {
	for options, want := range map[string]string{
		"map: mars":                  "map must be us, europe",
		"homes: 15":                  "room for 14 homes each",
		chain(t, 3):                  "room for 3 players",
		mapOption(t, "territories:"): "at least two territories",
		chain(t, 4) + "holdings: {Alice: [T1, T2]}": "too few free territories",
	} {
		if _, err := referee.SampleSetup(Rules(), four, options, "seed"); err == nil {
			t.Errorf("%s was accepted", options)
		} else {
			includes(t, err.Error(), want)
		}
	}
}

func TestGilAndPricesStandInTheOpeningPost(t *testing.T) {
	g := open(t, usual+"gil: 7\nprices: {tanks: 6}")
	includes(t, g.public(), "You start with 7 gil", "Tanks, 6 gil")
	g.Say("Alice", "buy a tank")
	g.has("Alice", 1, 4, tanks)
}

func TestThreadAttacksImplyConfirm(t *testing.T) {
	for options, want := range map[string]bool{"attacks: thread": true, "": false} {
		setup, err := referee.SampleSetup(Rules(), four, options, "seed")
		equal(t, "error", err, nil)
		equal(t, options, setup.Settings.Confirm, want)
	}
}
