package mafia

import (
	"slices"
	"time"

	"umpire/engine"
)

// A tally is the ballots that stand, oldest first.
type tally struct {
	ballots   []ballot
	voters    int
	decidedAt time.Time
	// doubted holds the voters whose ballots are in doubt, if a majority waits on that.
	doubted []engine.Player
}

func (c tally) needed() int   { return c.voters/2 + 1 }
func (c tally) decided() bool { return !c.decidedAt.IsZero() }

// tally goes through the day, up to the deciding vote if a majority ends it.
func (g *game) tally() tally {
	c := tally{voters: g.Poll.Voters, ballots: make([]ballot, 0, min(len(g.Poll.Log), len(g.Players)))}
	habits := make([]habit, len(g.Players))
	for _, b := range g.Poll.Log {
		c.follow(b)
		habits[b.By], c.doubted = habits[b.By].after(b), nil
		if !g.settings.MajorityEndsDay || b.At.Before(g.Poll.Reopened) || !g.hasMajority(c) {
			continue
		}
		certain := tally{voters: c.voters}
		for _, standing := range c.ballots {
			if g.isInDoubt(habits[standing.By], b.At) {
				c.doubted = append(c.doubted, standing.By)
			} else {
				certain.ballots = append(certain.ballots, standing)
			}
		}
		if g.hasMajority(certain) {
			c.decidedAt, c.doubted = b.At, nil
			break
		}
	}
	return c
}

func (c *tally) follow(b ballot) {
	// Saying the same again keeps a voter's place in the line.
	if slices.ContainsFunc(c.ballots, func(o ballot) bool { return o.By == b.By && o.Mark == b.Mark && o.For == b.For }) {
		return
	}
	c.ballots = slices.DeleteFunc(c.ballots, func(o ballot) bool { return o.By == b.By || b.Mark == voterLeft && o.names(b.By) })
	switch b.Mark {
	case forPlayer, abstains:
		c.ballots = append(c.ballots, b)
	case voterLeft:
		c.voters--
	case voterJoined:
		c.voters++
	}
}

func (g *game) hasMajority(c tally) bool {
	_, most := g.leaders(c.ballots)
	return most >= c.needed() || abstentions(c.ballots) >= c.needed()
}

func abstentions(ballots []ballot) int {
	n := 0
	for _, b := range ballots {
		if b.Mark == abstains {
			n++
		}
	}
	return n
}

func (g *game) weight(p engine.Player) int {
	if g.role(p).has(doubleVote) {
		return 2
	}
	return 1
}

func (g *game) votesFor(p engine.Player, ballots []ballot) int {
	votes := 0
	for _, b := range ballots {
		if b.names(p) {
			votes += g.weight(b.By)
		}
	}
	return votes
}

// leaders returns the players with the most votes, in seat order.
func (g *game) leaders(ballots []ballot) ([]engine.Player, int) {
	votes := make([]int, len(g.Players))
	for _, b := range ballots {
		if b.Mark != abstains {
			votes[b.For] += g.weight(b.By)
		}
	}
	return mostNamed(votes)
}

// mostNamed returns the seats with the highest count above zero, and that count.
func mostNamed(counts []int) (top []engine.Player, most int) {
	most = slices.Max(counts)
	for p, n := range counts {
		if n == most && n > 0 {
			top = append(top, engine.Player(p))
		}
	}
	return top, most
}
