package conquest

import (
	"testing"

	"umpire/internal/gametest"
)

func TestAPlayersNameIsNotTakenForATerritory(t *testing.T) {
	g := table{gametest.Start(t, Rules(), gametest.Config{
		Players: []string{"Zoe", "Mary", "Al", "Georgia"},
		Options: "{gil: 200, holdings: {Zoe: [Ohio], Mary: [Utah], Al: [Iowa], Georgia: [Texas]}}",
	}), t}
	g.Say("Zoe", "buy Tanks, 2 Chemical Weapons")
	g.Refuses("Zoe", "attack Mary", "Mary is a player")
	g.Refuses("Zoe", "attack Mary with 40", "Mary is a player")
	g.Refuses("Zoe", "use Tanks on Mary", "not the targets")
	g.Say("Zoe", "use Chemical Weapons on Al\nuse Chemical Weapons on Georgia\nattack Georgia")
	g.has("Al", 200, 1)
	g.has("Georgia", 200, 1)
	g.holds("Zoe", "Georgia")

	g.Say("host", "adjust Zoe Double Team 1")
	g.Say("Zoe", "use Double Team on Maine, Idaho, Al")
	g.holds("Zoe", "Maine", "Idaho")
	g.has("Al", 200, 0)
}

func TestOrdersAsPlayersWriteThem(t *testing.T) {
	g := dayTwo(t)
	for typed, want := range map[string]string{
		"Attack Texas w/ 40":          "attack Texas with 40",
		"defend Maine with number 57": "number 57 for Maine",
		"defend Maine w/ 57":          "number 57 for Maine",
		"57 on Maine":                 "number 57 for Maine",
		"standing defense is 50":      "standing defence 50",
		"buy a tank and a shield":     "buy Tanks, Phoenix Shield",
		"use tanks to take Utah":      "use Tanks on Utah",
	} {
		statements, _ := g.Grammar().Read(typed)
		equal(t, typed, statements[0].Order.Text, want)
	}
}

func TestAnEverydayWordIsAPostalCodeOnlyInCapitals(t *testing.T) {
	g := open(t, usual)
	for _, talk := range []string{"Attack me!", "attack in 5", "annex Nevada or Utah"} {
		equal(t, talk, len(g.Send("Bob", talk).Accepted), 0)
	}
	equal(t, "annex Nevada ok", g.Send("Alice", "annex Nevada ok").Accepted[0], "annex Nevada")
	g.Say("Bob", "attack ME with 5\nattack ny\nannex IN")
}
