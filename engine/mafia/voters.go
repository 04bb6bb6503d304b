package mafia

import (
	"slices"
	"time"

	"umpire/engine"
)

// dropVoters follows an elimination in mid-phase. A day that has closed, and only
// waits for the host, keeps its ballots: nobody could replace one that lapsed.
func (g *game) dropVoters(t *engine.Table, players []engine.Player) {
	ended := t.Phase.Name == day && !t.Now.Before(t.Ends())
	for _, p := range players {
		if left := (ballot{By: p, Mark: voterLeft, At: t.Now}); ended {
			g.Poll.Departed = append(g.Poll.Departed, left)
		} else {
			g.record(t, left)
		}
	}
	g.dropLapsed(t)
}

// settleDepartures takes out of the day those who had left by the time of a
// ballot, which shows that the day went on after all.
func (g *game) settleDepartures(t *engine.Table, by time.Time) {
	for len(g.Poll.Departed) > 0 && !g.Poll.Departed[0].At.After(by) {
		left := g.Poll.Departed[0]
		g.Poll.Departed, g.Poll.Reopened = g.Poll.Departed[1:], by
		g.record(t, left)
		g.dropLapsed(t)
	}
}

// leftAfter reports whether p was put out today, later than a time. A vote for
// them that comes to light only now still took its sender's vote off someone else.
func (g *game) leftAfter(p engine.Player, at time.Time) bool {
	return slices.ContainsFunc(slices.Concat(g.Poll.Log, g.Poll.Departed), func(b ballot) bool {
		return b.By == p && b.Mark == voterLeft && b.At.After(at)
	})
}

// addVoter follows a return in mid-phase.
func (g *game) addVoter(t *engine.Table, p engine.Player) {
	if hasBallot(g.Poll.Departed, p) {
		g.Poll.Departed = slices.DeleteFunc(g.Poll.Departed, func(b ballot) bool { return b.By == p })
		return
	}
	g.record(t, ballot{By: p, Mark: voterJoined, At: t.Now})
}

// voters returns those whose ballots count today, and who can be voted for, in seat order.
func (g *game) voters() []engine.Player {
	voters := g.living(everyone)
	for _, left := range g.Poll.Departed {
		voters = append(voters, left.By)
	}
	slices.Sort(voters)
	return voters
}
