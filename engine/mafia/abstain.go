package mafia

import (
	"slices"
	"time"

	"umpire/engine"
)

func (g *game) abstainOpen() bool { return g.AbstainClosed.IsZero() }

func (g *game) checkAbstaining(t *engine.Table, m engine.Move) error {
	reopens := g.settings.AbstainCloses == closesDaily
	standing, _ := t.Order(m.By, kindVote)
	switch {
	case !m.Ahead.IsZero() && (g.abstainOpen() || reopens):
		return nil
	case g.abstainOpen() || m.Ahead.IsZero() && castAt(t, m.Written).Before(g.AbstainClosed):
		return g.checkPace(m.By)
	case m.Ahead.IsZero() && standing.Verb == verbAbstain:
		return engine.Refuse("Abstaining is closed, but the abstention that you have already cast stands for today.")
	case reopens:
		return engine.Refuse("Abstaining is closed for today, since someone has voted for a person. Vote for a player instead.")
	}
	return engine.Refuse("Abstaining is closed for the rest of the game. Vote for a player instead.")
}

// closeAtBallot closes abstaining at a ballot for a person, where the options say so.
func (g *game) closeAtBallot(t *engine.Table, b ballot) {
	if when := g.settings.AbstainCloses; b.Mark == forPlayer && (when == closesAtBallot || when == closesDaily) {
		g.closeAbstaining(t, castAt(t, b.At))
	}
}

// closeAtDusk is for a plan's vote too, which is cast too late to close a day's abstaining, but not a game's.
func (g *game) closeAtDusk(t *engine.Table, c tally, chosen engine.Player) {
	votedForSomeone := slices.ContainsFunc(c.ballots, func(b ballot) bool { return b.Mark == forPlayer })
	if when := g.settings.AbstainCloses; when == closesAtElimination && chosen != engine.Nobody || when == closesAtBallot && votedForSomeone {
		g.closeAbstaining(t, t.Now)
	}
}

func (g *game) closeAbstaining(t *engine.Table, at time.Time) {
	if g.abstainOpen() {
		news := abstainClosed{g.voice(), g.settings.AbstainCloses == closesDaily}
		t.Notify(engine.Notice{Content: news, Public: true, Pace: engine.Quiet})
	}
	if g.abstainOpen() || at.Before(g.AbstainClosed) {
		g.AbstainClosed = at
	}
}
