package republic

import (
	"fmt"
	"slices"

	"umpire/engine"
)

// Measure says which plan and which starting slot won, and what was bought.
func (g *game) Measure(t *engine.Table, bots []engine.Bot) []engine.Measure {
	var planWins [planCount]float64
	var slotWins [tableSize]float64
	for _, p := range t.Winners {
		if b, ok := bots[p].(*bot); ok {
			planWins[b.plan]++
		}
		slotWins[g.Accounts[p].StartingSlot-1]++
	}
	var measures []engine.Measure
	for p, wins := range planWins {
		measures = append(measures, engine.Measure{Table: "Wins by plan", Row: plan(p).String(), Value: wins, Percent: true})
	}
	for i, wins := range slotWins {
		measures = append(measures, engine.Measure{Table: "Wins by starting slot", Row: fmt.Sprint("slot ", i+1), Value: wins, Percent: true})
	}
	var bought pile
	for _, a := range g.Accounts {
		bought = slices.Concat(bought, a.Bought)
	}
	for id, c := range g.cards {
		if c.Type != treasure {
			measures = append(measures, engine.Measure{Table: "Copies bought per game", Row: c.Name, Value: float64(bought.count(cardID(id)))})
		}
	}
	return measures
}
