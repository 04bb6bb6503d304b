package republic

import "umpire/engine"

// adjusted returns the value of the field that an adjust names, before and after.
func (g *game) adjusted(m engine.Move) (before, after int) {
	p := m.Player("player")
	switch a := &g.Accounts[p]; m.Name("field") {
	case "slot":
		before = g.slot(p)
	case "garnets":
		before = a.Garnets
	case "glory":
		before = g.score(a)
	default:
		before = *a.figure(units[m.Name("field")])
	}
	return before, int(m.Adjust("value", int64(before)))
}

func (g *game) checkRuling(t *engine.Table, m engine.Move) error {
	field := m.Name("field")
	if t.Over && field != "garnets" {
		return engine.Refuse("The game is over. To change the result, undo it first.")
	}
	if m.Verb == verbAdjustCards {
		return g.checkCardRuling(t, m)
	}
	switch _, after := g.adjusted(m); {
	case g.Round == 0 && (field == "slot" || field == "ap"), field == "cp" && !cardsKnown(t):
		return engine.Refuse("Nobody has any %s yet.", field)
	case field == "slot" && (after < 1 || after > tableSize):
		return engine.Refuse("The slots are numbered 1 to %d.", tableSize)
	case field != "glory" && after < 0:
		return engine.Refuse("That would take %s's %s below zero.", m.Name("player"), field)
	}
	return nil
}

func (g *game) checkCardRuling(t *engine.Table, m engine.Move) error {
	a, id, place := &g.Accounts[m.Player("player")], cardOf(m.Order), zone(m.Name("place"))
	switch adding := m.Name("edit") == "add"; {
	case !cardsKnown(t) || g.Round == 0 && place == inHand:
		return engine.Refuse("Nobody has a %s yet.", place)
	case !adding && !a.cardsIn(place).has(id):
		return engine.Refuse("There is no %s in %s's %s.", m.Name("card"), m.Name("player"), place)
	case adding && g.barToHolding(a, id) != "":
		return engine.Refuse("%s cannot be given %s: a deck holds %d cards at most, one of each treasure, and none that was destroyed.",
			m.Name("player"), m.Name("card"), maxDeck)
	}
	return nil
}

func (g *game) rule(t *engine.Table, m engine.Move) {
	p := m.Player("player")
	a := &g.Accounts[p]
	if m.Verb == verbAdjustCards {
		place, adding := zone(m.Name("place")), m.Name("edit") == "add"
		if adding {
			a.put(cardOf(m.Order), place)
		} else {
			a.lose(cardOf(m.Order), place)
		}
		t.Tell(ruling{Field: string(place), Card: m.Name("card"), Added: adding}, p)
		return
	}
	before, after := g.adjusted(m)
	switch field := m.Name("field"); field {
	case "slot":
		g.Order[before-1], g.Order[after-1] = g.Order[after-1], p
		t.Publish(newOrder{g.places(t, g.Order)})
	case "garnets":
		a.Garnets = after
		t.Tell(ruling{Field: field, Value: after}, p)
	default:
		a.change(units[field], after-before)
		t.Tell(ruling{Field: string(units[field]), Value: after}, p)
	}
}
