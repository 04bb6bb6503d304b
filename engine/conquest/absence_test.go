package conquest

import (
	"testing"
	"time"

	"umpire/engine"
)

// away has Alice leave an attack and a plan for day 3, which opens in 24 hours.
func away(t *testing.T) table {
	g := dayTwo(t)
	g.Refuses("Alice", "tomorrow: attack Utah", "need an absence")
	g.Away(0, g.Table.Now.Add(99*time.Hour))
	g.Say("Alice", "tomorrow: attack Utah with 5\nday 3: if Utah succeeds then attack Iowa")
	return g
}

func TestOrdersAheadGoOutAtNineInTheEvening(t *testing.T) {
	g := away(t)
	g.Wait(36*time.Hour - time.Second)
	g.holds("", "Utah")
	g.Wait(time.Second)
	g.holds("Alice", "Utah", "Iowa")
	g.has("Alice", 205, 2)
}

func TestOrdersAheadAreDroppedWhenThePlayerIsPresent(t *testing.T) {
	for name, appear := range map[string]func(table){
		"back":               func(g table) { g.Back(0) },
		"a live attack":      func(g table) { g.Say("Alice", "attack Nevada") },
		"the host's word":    func(g table) { g.Say("host", "present Alice") },
		"the day ends early": func(g table) { g.Wake(engine.Deadline) },
	} {
		t.Run(name, func(t *testing.T) {
			g := away(t)
			g.Wait(30 * time.Hour)
			appear(g)
			g.Wait(48 * time.Hour)
			g.holds("", "Utah")
			equal(t, "plans left", g.player("Alice").PlansLeft, 2)
			includes(t, g.Read("Alice"), "Dropped from your orders ahead")
		})
	}
}
