package conquest

import (
	"slices"

	"umpire/engine"
)

// Measure implements [engine.Measurer].
func (g *game) Measure(t *engine.Table, _ []engine.Bot) []engine.Measure {
	var fought, taken, held float64
	for _, r := range g.Past {
		if r.Defender != engine.Nobody && r.Winner != engine.Nobody {
			fought++
			if r.Winner == r.Attacker {
				taken++
			}
		}
	}
	var seats []engine.Measure
	for i := range t.Seats {
		won := 0.0
		if p := engine.Player(i); slices.Contains(t.Winners, p) {
			won, held = 1, float64(len(g.land(p)))
		}
		seats = append(seats, engine.Measure{Table: "Wins by seat", Row: t.Seats[i].Name, Value: won, Percent: true})
	}
	const table = "The game"
	return append([]engine.Measure{
		{Table: table, Row: "Days", Value: float64(g.Day)},
		{Table: table, Row: "Battles", Value: fought},
		{Table: table, Row: "Battles won by the attacker", Value: taken / max(1, fought), Percent: true},
		{Table: table, Row: "Players left", Value: float64(len(t.Playing()))},
		{Table: table, Row: "The winner's territories", Value: held},
	}, seats...)
}
