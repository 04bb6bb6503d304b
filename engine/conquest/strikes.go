package conquest

import (
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

const (
	missileRange    = 5
	doubleTeamTurns = 2
	bombDie         = 4
)

// A strike is a conquest by item.
type strike struct {
	Item item `json:"item"`
	// Partners share the territories with the user.
	Partners []engine.Player `json:"partners,omitempty"`
	Opponent engine.Player   `json:"opponent"`
	// Bomb counts the user's Atomic Bombs, to label the die.
	Bomb int `json:"bomb,omitempty"`
}

// checkShape refuses targets that could never fit an item, whoever holds them.
func (g *game) checkShape(w ware, places []place, opponent engine.Player) error {
	fits := len(places) == w.territories || w.item == atomicBomb && len(places) > 0 && len(places) < w.territories
	switch {
	case w.item == satellite:
		return engine.Refuse("%s work by themselves: they stop the next item that would take your land or turns.", satellite)
	case !fits || w.opponent != (opponent != engine.Nobody):
		return engine.Refuse("Those are not the targets that %s needs. The form is “%s”.", w.item, w.usage())
	}
	if err := g.checkDistinct(places); err != nil {
		return err
	}
	switch {
	case w.connected && len(g.board.Blocks(places)) > 1:
		return engine.Refuse("%s takes connected territories, and %s are not connected.", w.item, spelling.List(g.board.Names(places), "and"))
	case w.item == pirates && !g.board.Territories[places[0]].Coastal:
		return engine.Refuse("%s take only land that has a coast, which %s is not.", pirates, g.board.Name(places[0]))
	case w.item == atomicBomb:
		for i := 1; i < len(places); i++ {
			if !g.board.Touches(places[i], places[:i]) {
				return engine.Refuse("Each target of an %s must touch one named before it, and %s does not.", atomicBomb, g.board.Name(places[i]))
			}
		}
	}
	return nil
}

// usage shows the order that uses an item.
func (w ware) usage() string {
	text := "use " + string(w.item)
	if w.territories > 0 {
		text += " on " + "A, B, C, D, E, F"[:3*w.territories-2]
	}
	switch {
	case w.opponent && w.territories > 0:
		text += " against PLAYER"
	case w.opponent:
		text += " on PLAYER"
	}
	return text
}

// checkTargets judges an item's targets by the board as settled so far.
func (g *game) checkTargets(user engine.Player, it item, places []place) error {
	for _, at := range places {
		if g.Owners[at] == user {
			return engine.Refuse("%s is your own. Name territories that you do not hold.", g.board.Name(at))
		}
	}
	switch it {
	case tanks:
		return g.checkReach(user, places[0])
	case missiles:
		if borders, reached := g.board.Overland(g.land(user), places[0]); reached && borders < missileRange {
			return engine.Refuse("%s need a target at least %d borders from all your territories, and %s is only %d away.", missiles, missileRange, g.board.Name(places[0]), borders)
		}
	}
	return nil
}

func (g *game) launch(t *engine.Table, user engine.Player, held holding, places []place, opponent engine.Player) {
	partners := slices.DeleteFunc(slices.Clone(held.Buyers), func(p engine.Player) bool { return p == user })
	a := &action{By: user, Targets: places, Strike: &strike{Item: held.Item, Partners: partners, Opponent: opponent}}
	if held.Item == atomicBomb {
		g.Players[user].Bombs++
		a.Strike.Bomb = g.Players[user].Bombs
	}
	earlier := g.newOutlook()
	for _, open := range g.Queue {
		earlier.add(open)
	}
	g.enqueue(a)
	if earlier.holdsUp(a) {
		report(t, itemUse{User: t.Name(user), Item: held.Item, Waiting: g.board.Names(places)}, user)
	}
}

func (g *game) settleStrike(t *engine.Table, a *action) {
	s, places := a.Strike, a.Targets
	news := itemUse{User: t.Name(a.By), Item: s.Item}
	if s.Item == atomicBomb {
		news.Die = t.Dice.Roll(fmt.Sprintf("atomic bomb %d of seat %d", s.Bomb, a.By+1), bombDie)
		places = places[:min(news.Die, len(places))]
	}
	places = slices.DeleteFunc(slices.Clone(places), func(at place) bool { return g.Owners[at] == a.By })
	var hit, stopped []engine.Player
	for _, p := range g.exposed(t, places, s.Opponent) {
		if slices.Contains(a.Shielded, p) || g.intercepts(t, p, a.ID) {
			stopped = append(stopped, p)
		} else {
			hit = append(hit, p)
		}
	}
	places = slices.DeleteFunc(places, func(at place) bool { return slices.Contains(stopped, g.Owners[at]) })
	gainers := slices.DeleteFunc(a.gainers(), func(p engine.Player) bool { return t.Seats[p].Out })
	for i, at := range places {
		news.Taken = append(news.Taken, capture{g.board.Name(at), nameOf(t, g.Owners[at]), t.Name(gainers[i%len(gainers)])})
	}
	for _, p := range hit {
		if s.Item == shockAndAwe {
			g.Players[p].loseTurns(1)
		} else if p == s.Opponent {
			g.Players[a.By].Turns += g.Players[p].loseTurns(doubleTeamTurns)
			news.Opponent = t.Name(p)
		}
	}
	news.Stopped = t.Names(stopped)
	report(t, news, slices.Compact(slices.Sorted(slices.Values(slices.Concat(gainers, hit, stopped))))...)
	g.conquer(t, places, gainers...)
}

// exposed returns the players whose land or turns an item would take.
func (g *game) exposed(t *engine.Table, places []place, opponent engine.Player) []engine.Player {
	return slices.DeleteFunc(t.Playing(), func(p engine.Player) bool {
		return p != opponent && !slices.ContainsFunc(places, func(at place) bool { return g.Owners[at] == p })
	})
}
