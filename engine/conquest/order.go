package conquest

import (
	"slices"

	"umpire/engine"
)

// An action is an attack, a conquest by item or an annex.
type action struct {
	ID      int           `json:"id"`
	Day     int           `json:"day"`
	By      engine.Player `json:"by"`
	Targets []place       `json:"targets"`
	// Shielded are those whose shields were up when it arrived.
	Shielded []engine.Player `json:"shielded,omitempty"`

	// An attack has a Battle, an item a Strike, and an annex neither.
	Battle *battle `json:"battle,omitempty"`
	Strike *strike `json:"strike,omitempty"`
}

// gainers are the players to whom the action could give territory.
func (a *action) gainers() []engine.Player {
	if a.Strike == nil {
		return []engine.Player{a.By}
	}
	return append([]engine.Player{a.By}, a.Strike.Partners...)
}

func (a *action) aimsAt(at place) bool { return slices.Contains(a.Targets, at) }

func (g *game) enqueue(a *action) {
	g.Actions++
	a.ID, a.Day = g.Actions, g.Day
	for p := range g.Players {
		if g.Players[p].ShieldDay == g.Day {
			a.Shielded = append(a.Shielded, engine.Player(p))
		}
	}
	g.Queue = append(g.Queue, a)
}

func (g *game) contested(at place) bool {
	return slices.ContainsFunc(g.Queue, func(a *action) bool { return a.aimsAt(at) })
}

// settleNext settles the first action that can be, and reports whether there was one.
func (g *game) settleNext(t *engine.Table) bool {
	earlier := g.newOutlook()
	for i, a := range g.Queue {
		lost := t.Seats[a.By].Out
		if !lost && (!g.isReady(a) || earlier.holdsUp(a)) {
			earlier.add(a)
			continue
		}
		g.Queue = slices.Delete(g.Queue, i, i+1)
		switch {
		case a.Battle != nil:
			g.settleBattle(t, a)
		case lost:
			report(t, voided{Player: t.Name(a.By), Territories: g.board.Names(a.Targets), Out: true})
		case a.Strike != nil:
			g.settleStrike(t, a)
		default:
			g.settleAnnex(t, a)
		}
		return true
	}
	return false
}

// An outlook is all that a run of open actions could do, whatever their
// outcomes. It is built from public facts alone, so that which actions wait
// gives away no number, shield or satellite.
type outlook struct {
	g *game
	// claimants are those to whom each territory could pass.
	claimants [][]engine.Player
	players   []prospect
	anyStrike bool
}

// A prospect is what a run of open actions could do to one player.
type prospect struct {
	gains, loses bool
	// struck means that an item could use up their satellite.
	struck bool
	// loots means that they could inherit one.
	loots bool
}

func (g *game) newOutlook() *outlook {
	return &outlook{g: g, claimants: make([][]engine.Player, len(g.Owners)), players: make([]prospect, len(g.Players))}
}

func (o *outlook) add(a *action) {
	victims := o.victims(a)
	eliminates := slices.ContainsFunc(victims, func(p engine.Player) bool { return !o.isSafe(p, a.Targets) })
	for _, p := range victims {
		o.players[p].loses = true
		o.players[p].struck = o.players[p].struck || a.Strike != nil
	}
	for _, p := range a.gainers() {
		o.players[p].gains = true
		o.players[p].loots = o.players[p].loots || eliminates
		for _, at := range a.Targets {
			o.claimants[at] = append(o.claimants[at], p)
		}
	}
	o.anyStrike = o.anyStrike || a.Strike != nil
}

// victims are the players from whom an action that comes next could take something.
func (o *outlook) victims(a *action) []engine.Player {
	var victims []engine.Player
	for _, at := range a.Targets {
		victims = append(append(victims, o.g.Owners[at]), o.claimants[at]...)
	}
	if a.Strike != nil {
		victims = append(victims, a.Strike.Opponent)
	}
	return slices.DeleteFunc(victims, func(p engine.Player) bool { return p == engine.Nobody || p == a.By })
}

// isSafe reports whether p is sure to keep a territory, even on losing some more.
func (o *outlook) isSafe(p engine.Player, losing []place) bool {
	other := func(q engine.Player) bool { return q != p }
	for at, owner := range o.g.Owners {
		if owner == p && !slices.Contains(losing, place(at)) && !slices.ContainsFunc(o.claimants[at], other) {
			return true
		}
	}
	return false
}

// holdsUp reports whether the run could change a later action or be changed by it.
func (o *outlook) holdsUp(a *action) bool {
	if slices.ContainsFunc(a.Targets, func(at place) bool { return o.claimants[at] != nil }) {
		return true
	}
	gainers := a.gainers()
	for _, p := range gainers {
		// They could be wiped out first. Or they are landless already, and on
		// failing would leave satellites to someone whom an earlier item aims at.
		if o.players[p].loses && !o.isSafe(p, nil) || o.anyStrike && o.g.Day > 1 && !slices.Contains(o.g.Owners, p) {
			return true
		}
	}
	gainerStruck := slices.ContainsFunc(gainers, func(p engine.Player) bool { return o.players[p].struck })
	for _, p := range o.victims(a) {
		victim := o.players[p]
		// The order decides whether they go out, and who gets the spoils.
		if !o.isSafe(p, a.Targets) && (victim.gains || victim.loses || gainerStruck) {
			return true
		}
		// The order decides which item meets a satellite.
		if a.Strike != nil && (victim.struck || victim.loots) {
			return true
		}
	}
	return false
}
