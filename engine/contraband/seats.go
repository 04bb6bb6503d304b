package contraband

import (
	"slices"

	"umpire/engine"
)

const (
	teamSize  = 4
	tableSize = 2 * teamSize
)

// A team is 0 for the first four players and 1 for the last four.
type team int

func teamOf(p engine.Player) team { return team(p / teamSize) }
func (tm team) other() team       { return 1 - tm }

func (tm team) members() []engine.Player {
	first := engine.Player(tm * teamSize)
	return []engine.Player{first, first + 1, first + 2, first + 3}
}

func teammates(p engine.Player) []engine.Player {
	return slices.DeleteFunc(teamOf(p).members(), func(q engine.Player) bool { return q == p })
}

// facing gives the seats that face E, F, G and H in rounds 1 to 4, and again in 5 to 8.
var facing = [4]string{"ABCD", "BADC", "CDAB", "DCBA"}

// pair returns the players of a round's nth pair.
func (g *game) pair(round, n int) (engine.Player, engine.Player) {
	return g.Seats[facing[(round-1)%len(facing)][n]-'A'], g.Seats[teamSize+n]
}

func (g *game) opponent(p engine.Player) engine.Player {
	for n := range teamSize {
		switch a, b := g.pair(g.Round, n); p {
		case a:
			return b
		case b:
			return a
		}
	}
	return engine.Nobody
}

func (g *game) checkSwitcheroo(t *engine.Table, m engine.Move) error {
	a, b := m.Player("player"), m.Player("teammate")
	left := g.Accounts[m.By].Switcheroos
	for _, earlier := range t.Orders("switcheroo") {
		if earlier.By == m.By {
			left--
		}
	}
	switch {
	case m.Planned:
		return engine.Refuse("A switcheroo cannot be part of a plan.")
	case g.Accounts[m.By].Switcheroos == 0:
		return engine.Refuse("You own no switcheroo.")
	case left <= 0:
		return engine.Refuse("You have used all your switcheroos. To change one, send “cancel switcheroo” first.")
	case a == b:
		return engine.Refuse("Name two different players.")
	case teamOf(a) != teamOf(b):
		return engine.Refuse("%s and %s are on different teams, and a switcheroo swaps two players of one team.", t.Name(a), t.Name(b))
	}
	return nil
}

func (g *game) switchSeats(t *engine.Table) {
	for _, swap := range t.Orders("switcheroo") {
		a, b := slices.Index(g.Seats[:], swap.Player("player")), slices.Index(g.Seats[:], swap.Player("teammate"))
		g.Seats[a], g.Seats[b] = g.Seats[b], g.Seats[a]
		g.Accounts[swap.By].Switcheroos--
	}
	t.Publish(seatsTaken{g.rosters(t), g.schedule(t)})
}
