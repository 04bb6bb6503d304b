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
