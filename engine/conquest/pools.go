package conquest

import (
	"cmp"
	"slices"

	"umpire/engine"
)

func (g *game) checkPool(t *engine.Table, m engine.Move) error {
	w, pledge := wareOf(m.Order), m.Number("gil")
	switch price := g.options.Prices[w.item]; {
	case !w.alliance:
		return engine.Refuse("Only %s and %s are pooled for. Send “buy %s”.", doubleTeam, shockAndAwe, w.item)
	case pledge < 1 || pledge >= price:
		return engine.Refuse("%s costs %d gil and needs two buyers or more, so pool from 1 to %d.", w.item, price, price-1)
	case pledge > g.Players[m.By].Gil:
		return engine.Refuse("You have only %d gil.", g.Players[m.By].Gil)
	}
	return checkOthers(t, m)
}

func (g *game) pool(t *engine.Table, m engine.Move) {
	it, pooler := wareOf(m.Order).item, &g.Players[m.By]
	if pooler.Pooling == nil {
		pooler.Pooling = map[item]int{}
	}
	pooler.Pooling[it] = cmp.Or(pooler.Pooling[it], m.Message)
	whisper(t, pledge{From: t.Name(m.By), Item: it, Gil: m.Number("gil"), Price: g.options.Prices[it]}, values[engine.Player](m.Order, "player")...)
}

// completePools buys each alliance item whose price has been met.
func (g *game) completePools(t *engine.Table) {
	for g.completePool(t) {
		continue
	}
}

func (g *game) completePool(t *engine.Table) bool {
	pools := slices.DeleteFunc(t.Orders(verbPool), func(e engine.Entry) bool { return e.Number("gil") > g.Players[e.By].Gil })
	// A pledge that is raised or lowered keeps its place.
	joined := func(e engine.Entry) int { return g.Players[e.By].Pooling[item(e.Per)] }
	slices.SortStableFunc(pools, func(a, b engine.Entry) int { return cmp.Compare(joined(a), joined(b)) })
	for _, first := range pools {
		group, total := syndicate(first, pools), 0
		for _, e := range group {
			total += e.Number("gil")
		}
		if total >= g.options.Prices[wareOf(first.Order).item] {
			g.buyTogether(t, group)
			return true
		}
	}
	return false
}

// syndicate returns the pledges that go with one, oldest first: those for the
// same item that are linked by name, each of which names another of the buyers.
func syndicate(first engine.Entry, pools []engine.Entry) []engine.Entry {
	names := func(a, b engine.Entry) bool { return slices.Contains(values[engine.Player](a.Order, "player"), b.By) }
	pools = slices.DeleteFunc(slices.Clone(pools), func(e engine.Entry) bool { return e.Per != first.Per })
	for before := -1; before != len(pools); {
		all := slices.Clone(pools)
		before = len(all)
		pools = slices.DeleteFunc(pools, func(e engine.Entry) bool {
			return !slices.ContainsFunc(all, func(other engine.Entry) bool { return names(e, other) })
		})
	}
	linked := map[engine.Player]bool{first.By: true}
	for range pools {
		for _, a := range pools {
			linked[a.By] = linked[a.By] || slices.ContainsFunc(pools, func(b engine.Entry) bool { return linked[b.By] && (names(a, b) || names(b, a)) })
		}
	}
	return slices.DeleteFunc(pools, func(e engine.Entry) bool { return !linked[e.By] })
}

// buyTogether charges the pledges in order until the price is paid.
func (g *game) buyTogether(t *engine.Table, group []engine.Entry) {
	it := wareOf(group[0].Order).item
	var buyers []engine.Player
	for _, e := range group {
		buyers = append(buyers, e.By)
	}
	owed := g.options.Prices[it]
	for _, e := range group {
		paid := min(owed, e.Number("gil"))
		owed -= paid
		g.Players[e.By].Gil -= paid
		delete(g.Players[e.By].Pooling, it)
		whisper(t, purchase{Item: it, Paid: paid, Left: g.Players[e.By].Gil, Buyers: t.Names(buyers)}, e.By)
	}
	holder := &g.Players[buyers[0]]
	holder.Items = append(holder.Items, holding{Item: it, Buyers: buyers})
	t.Withdraw(func(e engine.Entry) bool {
		return e.Verb == verbPool && e.Per == string(it) && slices.Contains(buyers, e.By)
	})
}
