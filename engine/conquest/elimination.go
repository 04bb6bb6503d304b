package conquest

import (
	"cmp"
	"slices"
	"time"

	"umpire/engine"
)

// conquer deals territories out in turn, and puts out those left with none.
func (g *game) conquer(t *engine.Table, places []place, to ...engine.Player) {
	var losers []engine.Player
	for i, at := range places {
		loser, winner := g.Owners[at], to[i%len(to)]
		g.Owners[at] = winner
		if loser != engine.Nobody && loser != winner {
			g.Players[loser].Conqueror = winner
			losers = append(slices.DeleteFunc(losers, func(p engine.Player) bool { return p == loser }), loser)
		}
	}
	for _, p := range losers {
		switch {
		case slices.Contains(g.Owners, p) || g.Day == 0:
		case g.Day == 1 && !g.Closing:
			report(t, landless{Player: t.Name(p)})
			t.Tell(landless{Player: t.Name(p), You: true}, p)
		default:
			g.eliminate(t, p)
		}
	}
}

// endGrace puts out the landless of day 1 once that day is over.
func (g *game) endGrace(t *engine.Table) {
	if g.Day > 1 || g.Closing {
		g.dismissLandless(t)
	}
}

// dismissLandless puts out those who have neither land nor an open action.
func (g *game) dismissLandless(t *engine.Table) {
	for _, p := range t.Playing() {
		if !slices.Contains(g.Owners, p) && !slices.ContainsFunc(g.Queue, func(a *action) bool { return a.By == p }) {
			g.eliminate(t, p)
		}
	}
}

func (g *game) eliminate(t *engine.Table, p engine.Player) {
	t.Eliminate(p)
	loser := g.Players[p]
	news := elimination{Player: t.Name(p), Conqueror: nameOf(t, loser.Conqueror)}
	report(t, news)
	t.Tell(news, p)
	if heir := g.heir(t, p); heir != engine.Nobody {
		g.Players[heir].Gil += loser.Gil
		for _, h := range loser.Items {
			g.Players[heir].Items = append(g.Players[heir].Items, holding{Item: h.Item, Since: h.Since})
		}
		whisper(t, spoils{From: t.Name(p), Gil: loser.Gil, Items: loser.itemNames()}, heir)
	}
	g.clearSeat(t, p)
}

// heir returns whoever took p's last territory or, if they are out too, their heir.
func (g *game) heir(t *engine.Table, p engine.Player) engine.Player {
	for range g.Players {
		if p = g.Players[p].Conqueror; p == engine.Nobody || !t.Seats[p].Out {
			return p
		}
	}
	return engine.Nobody
}

// clearSeat empties the hands of a player who is out, and drops offers to them.
func (g *game) clearSeat(t *engine.Table, p engine.Player) {
	g.Players[p] = player{Conqueror: g.Players[p].Conqueror, PlansLeft: g.Players[p].PlansLeft}
	t.Withdraw(func(e engine.Entry) bool { return e.Verb == verbOffer && e.Player("player") == p })
}

func (g *game) Remove(t *engine.Table, p engine.Player) {
	freed := g.land(p)
	for _, at := range freed {
		g.Owners[at] = engine.Nobody
	}
	g.Players[p].Conqueror = engine.Nobody
	g.clearSeat(t, p)
	if len(freed) > 0 {
		t.Publish(settlement{Player: t.Name(p), How: "removal", Territories: g.board.Names(freed)})
	}
	g.proceed(t)
}

// declareWinner ends the game if it has been won, and reports whether it has.
func (g *game) declareWinner(t *engine.Table) bool {
	if len(g.Queue) > 0 {
		// The deadline follows the last battle, so that its own timer comes first.
		if ends := lastBattleEnds(t).Add(time.Minute); g.Closing && ends.After(t.Ends()) {
			t.SetTimer(engine.Deadline, ends)
		}
		return false
	}
	playing := t.Playing()
	var winner engine.Player
	var how string
	switch first := g.Owners[0]; {
	case first != engine.Nobody && len(g.land(first)) == len(g.Owners):
		winner, how = first, "everything"
	case len(playing) == 0:
		t.Publish(victory{Standing: g.standing(t)})
		t.Finish()
		return true
	case len(playing) == 1:
		winner, how = playing[0], "last"
	case g.Closing:
		winner, how = g.leader(t)
	default:
		return false
	}
	t.Finish(winner)
	t.Publish(victory{Winner: t.Name(winner), How: how, Standing: g.standing(t)})
	return true
}

// leader returns who has the most territories, and what decided it.
func (g *game) leader(t *engine.Table) (engine.Player, string) {
	leaders := best(t.Playing(), func(p engine.Player) int { return len(g.land(p)) })
	if len(leaders) == 1 {
		return leaders[0], "territories"
	}
	if leaders = best(leaders, func(p engine.Player) int { return g.Players[p].Gil }); len(leaders) == 1 {
		return leaders[0], "gil"
	}
	return engine.Pick(&t.Dice, "winner", leaders), "dice"
}

func best(players []engine.Player, score func(engine.Player) int) []engine.Player {
	top := score(slices.MaxFunc(players, func(p, q engine.Player) int { return cmp.Compare(score(p), score(q)) }))
	return slices.DeleteFunc(players, func(p engine.Player) bool { return score(p) < top })
}
