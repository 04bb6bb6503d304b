package conquest

import (
	"slices"

	"umpire/engine"
)

// figure returns the number that an adjust changes, and its name.
func (g *game) figure(m engine.Move) (*int, string) {
	p := &g.Players[m.Player("player")]
	switch m.Name("field") {
	case "gil":
		return &p.Gil, "gil"
	case "turns":
		return &p.Turns, "turns today"
	case "plans_left":
		return &p.PlansLeft, "plans left"
	}
	held := p.holds(wareOf(m.Order).item)
	return &held, m.Name("item")
}

func (g *game) checkAdjust(t *engine.Table, m engine.Move) error {
	if p := m.Player("player"); p != engine.Nobody && t.Seats[p].Out {
		return engine.Refuse("%s is out of the game. To change that, use undo.", t.Name(p))
	}
	if m.Has("territory") {
		return nil
	}
	most := int64(maxAmount)
	if m.Has("item") {
		most = maxItems
	}
	figure, name := g.figure(m)
	if value := m.Adjust("value", int64(*figure)); value < 0 || value > most {
		return engine.Refuse("That would make %s's %s %d. It must be from 0 to %d.", m.Name("player"), name, value, most)
	}
	return nil
}

func (g *game) adjust(t *engine.Table, m engine.Move) {
	p := m.Player("player")
	if m.Has("territory") {
		t.Publish(ruling{Territory: m.Name("territory"), Holder: nameOf(t, p)})
		g.conquer(t, targets(m.Order), p)
		return
	}
	figure, name := g.figure(m)
	*figure = int(m.Adjust("value", int64(*figure)))
	if m.Has("item") {
		it, holder := wareOf(m.Order).item, &g.Players[p]
		for holder.holds(it) > *figure {
			holder.spend(it)
		}
		holder.Items = append(holder.Items, slices.Repeat([]holding{{Item: it, Since: g.Actions}}, *figure-holder.holds(it))...)
	}
	t.Tell(ruling{Field: name, Value: *figure}, p)
}

func (g *game) checkTurnsPerDay(_ *engine.Table, m engine.Move) error {
	if value := m.Adjust("value", int64(g.TurnsPerDay)); value <= int64(g.TurnsPerDay) || value > maxAmount {
		return engine.Refuse("Players have %d turns a day, and the number can only be raised, to %d at most.", g.TurnsPerDay, maxAmount)
	}
	return nil
}

func (g *game) setTurnsPerDay(t *engine.Table, m engine.Move) {
	more := int(m.Adjust("value", int64(g.TurnsPerDay))) - g.TurnsPerDay
	g.TurnsPerDay += more
	if g.Day > 0 && !g.Closing {
		for _, p := range t.Playing() {
			g.Players[p].Turns += more
		}
	}
	t.Publish(ruling{Value: g.TurnsPerDay})
}
