package mafia

import (
	"strconv"

	"umpire/engine"
)

func (g *game) checkRuling(t *engine.Table, m engine.Move) error {
	if t.Over {
		return engine.Refuse("The game is over. To change the result, undo it first.")
	}
	if m.Verb == verbMurder {
		return g.checkMurder(t, m.Player("victim"), m.Player("killer"))
	}
	p := m.Player("player")
	switch subject := g.Players[p]; {
	case m.Verb == verbSetAlive && subject.Out == (m.Name("answer") == "no"):
		return engine.Refuse("That is already so for %s.", t.Name(p))
	case m.Verb != verbSetAlive && subject.Out:
		return engine.Refuse("%s is out of the game. To bring them back, send “adjust %[1]s alive yes”.", t.Name(p))
	case m.Verb == verbSetSide && subject.Side == side(m.Name("side")):
		return engine.Refuse("%s is already on that side.", t.Name(p))
	case m.Verb == verbSetClones:
		if clones := m.Adjust("count", int64(subject.Clones)); clones < 0 || clones > mostClones {
			return engine.Refuse("%s has %d spare clones, and can have from 0 to %d.", t.Name(p), subject.Clones, mostClones)
		}
	case m.Verb == verbSetRole:
		r := &g.settings.Setup.Roles[m.Number("role")]
		if holders := g.living(func(q engine.Player) bool { return q != p && g.Players[q].Role == r.Code }); r.has(linked) && len(holders) > 1 {
			return engine.Refuse("%s comes as a pair, and there already is one.", r.Code)
		}
	}
	return nil
}

func (g *game) rule(t *engine.Table, m engine.Move) {
	p := m.Player("player")
	switch m.Verb {
	case verbMurder:
		g.murder(t, m.Player("victim"), m.Player("killer"))
	case verbSetAlive:
		if g.Players[p].Out {
			g.bringBack(t, p, true)
		} else {
			g.Remove(t, p)
		}
	case verbSetClones:
		g.Players[p].Clones = int(m.Adjust("count", int64(g.Players[p].Clones)))
		t.Tell(ruling{"number of spare clones", strconv.Itoa(g.Players[p].Clones)}, p)
	case verbSetClearance:
		g.Players[p].Clearance = m.Number("level")
		t.Tell(ruling{"clearance", g.clearance(p)}, p)
	case verbSetSide:
		t.Tell(ruling{"side", m.Name("side")}, p)
		g.recast(t, p, g.Players[p].Role, side(m.Name("side")))
	case verbSetRole:
		r := g.settings.Setup.Roles[m.Number("role")]
		g.Players[p].Used = nil
		t.Tell(ruling{"role", r.Name}, p)
		g.recast(t, p, r.Code, r.Side)
	}
}

// recast changes a role and side, and tells the teams that p leaves and joins.
func (g *game) recast(t *engine.Table, p engine.Player, c code, s side) {
	before, comrades, fellows := g.Players[p], g.comrades(p), g.fellows(p)
	g.Players[p].Role, g.Players[p].Side = c, s
	tell := func(news engine.Content, to []engine.Player) {
		if len(to) > 0 {
			t.Tell(news, to...)
		}
	}
	if s != enemy {
		tell(teamChanged{Name: t.Name(p)}, comrades)
	} else if before.Side != enemy {
		g.introduce(t, p)
	}
	if c != before.Role {
		tell(teamChanged{Name: t.Name(p)}, fellows)
		tell(teamChanged{Name: t.Name(p), Joined: true}, g.fellows(p))
	}
	if !g.finishIfOver(t) {
		g.dropLapsed(t)
		g.callOnMajority(t)
		t.Tell(g.Brief(t, p), p)
	}
}
