package conquest

import (
	"slices"

	"umpire/engine"
)

const (
	chemicalTurns = 3
	boostTurns    = 2
	ninjaUses     = 3
)

// inEffect reports whether something that lasts for a day was used today.
func (g *game) inEffect(day int) bool { return day > 0 && day == g.Day }

func (g *game) checkUse(t *engine.Table, m engine.Move) error {
	w := wareOf(m.Order)
	places, opponent := targets(m.Order), m.Player("opponent")
	if err := g.checkShape(w, places, opponent); err != nil {
		return err
	}
	if w.item == shield && max(g.Day, m.Ahead.Number) == g.options.Days {
		return engine.Refuse("A %s cannot be used on the last day.", shield)
	}
	if !m.Certain() {
		return nil
	}
	if err := g.checkMayAct(t, m.By); err != nil {
		return err
	}
	switch user := &g.Players[m.By]; {
	case user.holds(w.item) == 0:
		return engine.Refuse("You hold no %s. The dealer's price is %d gil.", w.item, g.options.Prices[w.item])
	case slices.Contains(g.secretsInEffect(m.By), w.item):
		return engine.Refuse("You have already used %s today, and the effect lasts until the day ends.", w.item)
	case w.item == ninjas && user.NinjaUses >= ninjaUses:
		return engine.Refuse("Each player can use %s %d times in a game, and you have.", ninjas, ninjaUses)
	case w.opponent:
		if err := checkOther(t, m.By, opponent); err != nil {
			return err
		}
	}
	return g.checkTargets(m.By, w.item, places)
}

func (g *game) use(t *engine.Table, m engine.Move) {
	w, user := wareOf(m.Order), &g.Players[m.By]
	places, opponent := targets(m.Order), m.Player("opponent")
	held, _ := user.spend(w.item)
	news := itemUse{User: t.Name(m.By), Item: w.item, Opponent: nameOf(t, opponent)}
	switch w.item {
	case shield:
		user.ShieldDay = g.Day
		whisper(t, news, m.By)
	case ninjas:
		user.NinjaDay = g.Day
		user.NinjaUses++
		whisper(t, news, m.By)
	case spies:
		user.SpyDay = g.Day
		t.Tell(g.spyReport(t, m.By), m.By)
	case energyBoost:
		user.Turns += boostTurns
		report(t, news, m.By)
	case blackout:
		others := slices.DeleteFunc(t.Playing(), func(p engine.Player) bool { return p == m.By })
		for _, p := range others {
			g.Players[p].loseTurns(1)
		}
		report(t, news, m.By)
		t.Notify(engine.Notice{Content: news, To: others, Pace: engine.Quiet})
	case chemicals:
		if g.inEffect(g.Players[opponent].ShieldDay) || g.intercepts(t, opponent, g.Actions+1) {
			news.Stopped = []string{t.Name(opponent)}
		} else {
			g.Players[opponent].loseTurns(chemicalTurns)
		}
		report(t, news, m.By, opponent)
	default:
		g.launch(t, m.By, held, places, opponent)
	}
}

// loseTurns takes up to n turns, and returns how many there were to take.
func (p *player) loseTurns(n int) int {
	n = min(n, p.Turns)
	p.Turns -= n
	return n
}

// intercepts uses up a satellite that p had when an action arrived, if there is one.
func (g *game) intercepts(t *engine.Table, p engine.Player, action int) bool {
	owner := &g.Players[p]
	i := slices.IndexFunc(owner.Items, func(h holding) bool { return h.Item == satellite && h.Since < action })
	if i >= 0 {
		owner.Items = slices.Delete(owner.Items, i, i+1)
		whisper(t, satelliteSpent{Left: owner.holds(satellite)}, p)
	}
	return i >= 0
}

func (g *game) secretsInEffect(p engine.Player) []item {
	var active []item
	for i, day := range []int{g.Players[p].ShieldDay, g.Players[p].SpyDay, g.Players[p].NinjaDay} {
		if g.inEffect(day) {
			active = append(active, []item{shield, spies, ninjas}[i])
		}
	}
	return active
}

func (g *game) spyReport(t *engine.Table, spy engine.Player) spyReport {
	var found spyReport
	for _, p := range t.Playing() {
		if row := (arsenal{t.Name(p), g.Players[p].itemNames(), g.secretsInEffect(p)}); p != spy && len(row.Items)+len(row.InEffect) > 0 {
			found.Arsenals = append(found.Arsenals, row)
		}
	}
	return found
}

// showSpies tells a spy each number that is sent against them, once.
func (g *game) showSpies(t *engine.Table, a *action) {
	holder := g.Owners[a.Targets[0]]
	if holder == engine.Nobody || holder == a.By {
		return
	}
	show := func(spy, rival engine.Player, picked *pick) {
		if g.inEffect(g.Players[spy].SpyDay) && picked.Numbers != nil && !slices.Contains(picked.ShownTo, spy) {
			picked.ShownTo = append(picked.ShownTo, spy)
			t.Tell(intercept{Rival: t.Name(rival), Territory: g.board.Name(a.Targets[0]), Numbers: slices.Clone(picked.Numbers)}, spy)
		}
	}
	show(holder, a.By, &a.Battle.Attack)
	show(a.By, holder, &a.Battle.Defence)
}
