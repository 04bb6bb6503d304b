package mafia

import (
	"slices"

	"umpire/engine"
)

// Measure implements [engine.Measurer].
func (g *game) Measure(t *engine.Table, _ []engine.Bot) []engine.Measure {
	var rows []engine.Measure
	share := func(row string, won bool) {
		m := engine.Measure{Table: "Win rate", Row: row, Percent: true}
		if won {
			m.Value = 1
		}
		rows = append(rows, m)
	}
	share(g.sideName(ally), g.Victor == ally)
	roles := g.settings.Setup.rolesIn(slices.Concat(g.settings.mixes()...))
	for _, name := range teamsAmong(roles) {
		share(g.teamName(enemy, name), g.Victor == enemy && g.VictorTeam == name)
	}
	for _, r := range roles {
		if r.Side == neutral {
			share(r.Name, slices.ContainsFunc(t.Winners, func(p engine.Player) bool { return g.Players[p].Role == r.Code }))
		}
	}
	share("Draw", g.Victor == "")
	return append(rows, engine.Measure{Table: "Length", Row: "Game days", Value: float64(g.Day)})
}
