package contraband

import (
	"slices"

	"umpire/engine"
)

// free is what p can stake on a doubt.
func (g *game) free(p engine.Player) yen { return g.Accounts[p].Swiss - g.Runs[p].Reserve }

func (g *game) checkDoubt(m engine.Move) error {
	call := amountOf(m.Order)
	switch {
	case !slices.Contains(loads, call):
		return engine.Refuse("You can doubt 50, 75 or 100, or pass.")
	case m.Certain() && g.free(m.By) < call/2:
		return engine.Refuse("Doubting %s needs %s free in your Swiss account. You have %s free, and %s in reserve.",
			call, call/2, g.free(m.By), g.Runs[m.By].Reserve)
	}
	return nil
}

// A verdict is the money that one inspection moves.
type verdict struct {
	Banked    yen // from the vault to the smuggler
	Seized    yen // from the vault to the inspector
	Forfeited yen // the smuggler's reserve, to the inspector
	Damages   yen // from the inspector to the smuggler
}

// inspect is the inspection table. A call of 0 is a pass.
func inspect(r run, call yen) verdict {
	switch {
	case call == 0:
		return verdict{Banked: r.Carried}
	case r.Declared == 0:
		return verdict{Damages: call / 2}
	case call < r.Declared:
		return verdict{Banked: r.Carried, Damages: call / 2}
	case call > r.Declared:
		return verdict{Seized: r.Carried}
	}
	return verdict{Seized: r.Carried, Forfeited: r.Reserve}
}

// settle resolves all eight attempts at once.
func (g *game) settle(t *engine.Table) {
	var calls [tableSize]yen
	for _, order := range t.Orders(kindCall) {
		if g.stillLegal(t, order) {
			calls[order.By] = amountOf(order.Order)
		}
	}
	var attempts [tableSize]attempt
	for smuggler := range engine.Player(tableSize) {
		inspector, r := g.opponent(smuggler), g.Runs[smuggler]
		v := inspect(r, calls[inspector])
		g.Accounts[r.From].Vault -= v.Banked + v.Seized
		g.Accounts[smuggler].Swiss += v.Banked + v.Damages - v.Forfeited
		g.Accounts[inspector].Swiss += v.Seized + v.Forfeited - v.Damages
		attempts[smuggler] = attempt{t.Name(smuggler), t.Name(inspector), r.Declared, r.Carried, calls[inspector], v}
	}
	results := roundResults{Round: g.Round}
	for n := range teamSize {
		a, b := g.pair(g.Round, n)
		results.Attempts = append(results.Attempts, attempts[a], attempts[b])
	}
	for _, p := range t.Playing() {
		t.Tell(ownResults{Round: g.Round, Run: attempts[p], Inspection: attempts[g.opponent(p)]}, p)
	}
	t.Publish(results)
}
