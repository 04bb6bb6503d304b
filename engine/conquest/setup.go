package conquest

import (
	"fmt"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
)

const claimingTime = 24 * time.Hour

func (g *game) Open(t *engine.Table) {
	g.TurnsPerDay = g.options.TurnsPerDay
	g.Owners = slices.Repeat([]engine.Player{engine.Nobody}, len(g.board.Territories))
	g.Players = slices.Repeat([]player{{Gil: g.options.Gil, PlansLeft: plansPerGame, Conqueror: engine.Nobody}}, len(t.Seats))
	for at, p := range g.options.Holdings {
		g.Owners[at] = p
	}
	t.Publish(opening{Players: t.Names(t.Playing()), Claiming: len(g.options.Holdings) == 0, Rules: g.summary()})
	if len(g.options.Holdings) > 0 {
		g.endSetUp(t)
		g.proceed(t)
		return
	}
	t.Begin(engine.Phase{When: engine.When{Name: claiming}, Title: "Claiming"}, t.EndAfter(claimingTime), t.Playing())
}

func (g *game) homesLeft(p engine.Player) int {
	held := len(g.land(p))
	if len(g.options.Holdings) > 0 && held > 0 {
		return 0
	}
	return max(0, g.options.Homes-held)
}

func (g *game) checkClaim(t *engine.Table, m engine.Move) error {
	if left := g.homesLeft(m.By); len(targets(m.Order)) > left {
		return engine.Refuse("Each player has %s, so you can claim %d more.", spelling.Count(g.options.Homes, "home", "homes"), left)
	}
	return g.checkFree(t, targets(m.Order))
}

func (g *game) checkFree(t *engine.Table, places []place) error {
	for _, at := range places {
		switch {
		case g.Owners[at] != engine.Nobody:
			return engine.Refuse("%s is held by %s, so nothing in this order was taken. Name free territories only.", g.board.Name(at), t.Name(g.Owners[at]))
		case g.contested(at):
			return engine.Refuse("%s is already being taken, so nothing in this order was. Name free territories only.", g.board.Name(at))
		}
	}
	return g.checkDistinct(places)
}

func (g *game) checkDistinct(places []place) error {
	for i, at := range places {
		if slices.Contains(places[:i], at) {
			return engine.Refuse("You named %s twice. Name each territory once.", g.board.Name(at))
		}
	}
	return nil
}

func (g *game) claim(t *engine.Table, m engine.Move) {
	for _, at := range targets(m.Order) {
		g.Owners[at] = m.By
	}
	report(t, settlement{Player: t.Name(m.By), How: verbClaim, Territories: g.board.Names(targets(m.Order))})
}

// awaitClaims ends the set-up as soon as all have their homes.
func (g *game) awaitClaims(t *engine.Table) {
	waiting := slices.DeleteFunc(t.Playing(), func(p engine.Player) bool { return g.homesLeft(p) == 0 })
	if len(waiting) == 0 || len(t.Playing()) < 2 {
		g.endSetUp(t)
	} else if deadline := t.Timer(engine.Deadline); deadline != nil {
		deadline.Waiting = waiting
	}
}

// endSetUp has the dice fill the missing homes, with land while there is any.
func (g *game) endSetUp(t *engine.Table) {
	var dealt []settlement
	for _, p := range t.Playing() {
		var homes []place
		for n := range min(g.homesLeft(p), len(g.land(engine.Nobody))) {
			free := slices.DeleteFunc(g.land(engine.Nobody), g.board.IsWater)
			if len(free) == 0 {
				free = g.land(engine.Nobody)
			}
			at := engine.Pick(&t.Dice, fmt.Sprintf("home %d of seat %d", n+1, p+1), free)
			g.Owners[at], homes = p, append(homes, at)
		}
		if homes != nil {
			dealt = append(dealt, settlement{Player: t.Name(p), How: "dice", Territories: g.board.Names(homes)})
		}
	}
	g.beginDay(t, dealt)
}

func (g *game) annexesLeft(p engine.Player) int {
	if g.Day != 1 || g.Closing {
		return 0
	}
	return g.options.Annexes - g.Players[p].Annexed
}

func (g *game) checkAnnex(t *engine.Table, m engine.Move) error {
	switch left := g.annexesLeft(m.By); {
	case max(g.Day, m.Ahead.Number) > 1 || g.Closing:
		return engine.Refuse("Annexing is for day 1 only. An attack takes a free territory without a battle.")
	case !m.Certain():
		return nil
	case len(targets(m.Order)) > left:
		return engine.Refuse("Each player can annex %s, so you can annex %d more.", spelling.Count(g.options.Annexes, "territory", "territories"), left)
	}
	if err := g.checkMayAct(t, m.By); err != nil {
		return err
	}
	return g.checkFree(t, targets(m.Order))
}

func (g *game) annex(_ *engine.Table, m engine.Move) {
	g.Players[m.By].Annexed += len(targets(m.Order))
	g.enqueue(&action{By: m.By, Targets: targets(m.Order)})
}

func (g *game) settleAnnex(t *engine.Table, a *action) {
	free := slices.DeleteFunc(slices.Clone(a.Targets), func(at place) bool { return g.Owners[at] != engine.Nobody })
	if len(free) > 0 {
		report(t, settlement{Player: t.Name(a.By), How: verbAnnex, Territories: g.board.Names(free)})
		g.conquer(t, free, a.By)
	}
}
