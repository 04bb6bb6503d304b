package republic

import "umpire/engine"

// Holds looks only at p's own account, all of which p may know.
func (g *game) Holds(_ *engine.Table, p engine.Player, c engine.Order) (bool, error) {
	a := &g.Accounts[p]
	cards := a.cardsIn(zone(c.Name("place")))
	figure := len(cards)
	switch u := units[c.Name("figure")]; {
	case c.Has("copies") && c.Number("copies") < 1:
		return false, engine.Refuse("Count at least 1 copy. To test for none, put “not” before the condition.")
	case c.Verb == "drew":
		return a.Drawn.count(cardOf(c)) >= max(1, c.Number("copies")), nil
	case c.Verb == "has":
		return cards.count(cardOf(c)) >= max(1, c.Number("copies")), nil
	case u == points:
		figure = g.score(a)
	case u != "":
		figure = *a.figure(u)
	}
	return c.Compare("compare", int64(figure), int64(c.Number("number"))), nil
}

// decided settles p's plans for one kind of order, as things stand at this
// moment, and returns the order that then stands.
func (g *game) decided(t *engine.Table, p engine.Player, kind string) (engine.Order, bool) {
	t.DecidePlans(g, func(e engine.Entry) bool { return e.By == p && e.Concerns(kind) })
	e, ok := t.Order(p, kind)
	return e.Order, ok
}
