package mafia

import "umpire/engine"

// A census counts the living. Loners are third parties who win alone.
type census struct {
	all, allies, loners int
	enemies             map[team]int
}

func (c *census) add(s side, name team, wins goal) {
	c.all++
	switch {
	case s == ally:
		c.allies++
	case s == enemy && c.enemies == nil:
		c.enemies = map[team]int{name: 1}
	case s == enemy:
		c.enemies[name]++
	case wins == winsAlone:
		c.loners++
	}
}

func (c census) largestTeam() (most int) {
	for _, members := range c.enemies {
		most = max(most, members)
	}
	return most
}

// verdict reports whether the game is over, and who has won unless it is a draw.
func (c census) verdict() (victor side, over bool) {
	switch {
	case c.all == 0:
		return "", true
	case c.loners > 0:
		return neutral, c.loners == 1 && len(c.enemies) == 0 && c.all <= 2
	case len(c.enemies) == 0:
		return ally, true
	}
	return enemy, len(c.enemies) == 1 && 2*c.largestTeam() >= c.all
}

func (g *game) census() census {
	var c census
	for _, p := range g.living(everyone) {
		c.add(g.Players[p].Side, g.Players[p].Team, g.role(p).Wins)
	}
	return c
}

func (g *game) won(p engine.Player) bool {
	switch player := g.Players[p]; {
	case player.Side != neutral:
		return player.Side == g.Victor && (player.Side != enemy || player.Team == g.VictorTeam)
	case g.role(p).Wins == winsVotedOut:
		return player.Out && player.Exit.Cause == votedOut
	default:
		return g.Victor == neutral && !player.Out
	}
}

func (g *game) finishIfOver(t *engine.Table) bool {
	victor, over := g.census().verdict()
	if !over {
		return false
	}
	if g.Victor = victor; victor == enemy {
		g.VictorTeam = g.Players[g.living(g.isEnemy)[0]].Team
	}
	var winners []engine.Player
	for p := range engine.Player(len(g.Players)) {
		if g.won(p) {
			winners = append(winners, p)
		} else if !g.Players[p].Out {
			g.putOut(t, fall{Player: p, Cause: defeated})
		}
	}
	t.Finish(winners...)
	t.Publish(g.finale(t))
	return true
}
