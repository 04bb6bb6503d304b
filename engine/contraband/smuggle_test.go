package contraband

import (
	"testing"

	"umpire/internal/gametest"
)

func TestAmountsAsTyped(t *testing.T) {
	g := start(t, "")
	for typed, want := range map[string]string{
		"I’ll smuggle 100M yen.":             "smuggle 100",
		"Smuggle ¥100,000,000":               "smuggle 100",
		"smuggle: 50 million":                "smuggle 50",
		"smuggle 0m":                         "smuggle nothing",
		"smuggle 75m and inform @car please": "smuggle 75 inform Carol",
	} {
		g.Say("Alice", typed)
		g.Stands("Alice", want)
	}
	g.Refuses("Alice", "smuggle 60", "nothing, 50, 75 or 100")
	g.Refuses("Alice", "smuggle -50", "The form is")
	g.Refuses("Alice", "smuggle 100 inform Bob", "Only a run of 75")
	g.Refuses("Alice", "doubt 50", "round 1: doubt 50")
}

func TestEachTeammateIsInformedInTurn(t *testing.T) {
	g := start(t, "")
	g.Say("host", "adjust Alice vault 1000")
	g.Refuses("Alice", "smuggle 75", "must inform a teammate")
	g.Refuses("Alice", "smuggle 75 inform Alice", "yourself")
	g.Refuses("Alice", "round 3: smuggle 75 inform Erin", "other team")
	for _, order := range []string{"smuggle 75 inform Bob", "smuggle 100", "smuggle 75 inform Carol", "smuggle 75 inform Dave"} {
		if order != "smuggle 75 inform Bob" {
			g.Refuses("Alice", "smuggle 75 inform Bob", "informed once")
		}
		g.phase("Alice: " + order)
		g.phase()
	}
	g.phase("Alice: smuggle 75 inform Dave")
	g.phase()
	g.Say("Alice", "smuggle 75 inform Dave")
}

func TestCards(t *testing.T) {
	g := start(t, "")
	g.Refuses("Alice", "give card to Bob", "cannot be traded")
	g.Say("Alice", "smuggle 100")
	g.Say("host", "adjust Alice card Erin")
	g.phase()
	gametest.Includes(t, g.Read("Alice"), "could no longer be carried out")
	g.phase()
	g.holds("Alice", 100, 300)

	g = start(t, "card_trading: true")
	g.Say("Alice", "give card to Bob")
	g.Refuses("Bob", "smuggle 100 from Alice", "do not hold")
	g.phase("Alice: smuggle 50")
	g.phase()
	g.holds("Alice", 150, 250)
	g.Refuses("Alice", "smuggle 50", "no longer hold")
	gametest.Excludes(t, g.Brief("Alice"), "250m")
	g.phase("Bob: smuggle 100 from Alice; give Alice's card to Carol")
	g.phase()
	g.holds("Alice", 150, 150)
	g.holds("Bob", 200, 300)
	g.Say("Carol", "smuggle 100 from Alice's vault")
}

func TestRulingsCannotOverdraw(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: smuggle 50")
	g.Refuses("host", "adjust Alice swiss -60", "below")
	g.Refuses("host", "adjust Alice vault 40", "below")
	g.Refuses("Alice", "adjust Alice swiss +60", "Only a host")
	g.Say("host", "adjust Alice swiss +6.25m")
	g.holds("Alice", 106.25, 300)
	gametest.Includes(t, g.Read("Alice"), "Swiss account to 106.25m")
}

func TestALaterGiftOfOneCardReplacesTheEarlier(t *testing.T) {
	g := start(t, "card_trading: true")
	g.Say("host", "adjust Alice card Bob")
	g.Say("Bob", "give card to Carol")
	g.Say("Bob", "give Alice's card to Erin")
	g.Say("Bob", "give Bob's card to Dave")
	g.Stands("Bob", "give Alice's card to Erin", "give Bob's card to Dave")
	g.Say("Bob", "give my card to Frank")
	g.Stands("Bob", "give Alice's card to Erin", "give card to Frank")
}
