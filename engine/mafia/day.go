package mafia

import (
	"fmt"
	"slices"
	"time"

	"umpire/engine"
)

func (g *game) beginDay(t *engine.Table) {
	g.Day++
	g.Poll = poll{Voters: len(g.living(everyone))}
	if g.settings.AbstainCloses == closesDaily {
		g.AbstainClosed = time.Time{}
	}
	g.begin(t, engine.Phase{
		When: engine.When{Name: day}, Needs: []string{kindVote},
		Secret: g.settings.Ballots == secretBallots, Confirm: g.settings.Votes == inThread,
	}, "Day", time.Duration(g.settings.DayTime))
	t.Publish(dayOpens{g.voice(), g.Day, g.badges(t), g.runningCount(t), g.settings.Votes == inThread})
}

func (g *game) endDay(t *engine.Table) {
	t.StopTimer(countTimer)
	c := g.finalTally(t)
	chosen, tied := g.verdictOf(t, c)
	news := dayEnds{voice: g.voice(), Day: g.Day, Count: g.countOf(t, c), Tied: t.Names(tied)}

	shots := g.gatherActions(t)
	g.followLinks(shots)
	var falls []fall
	if chosen != engine.Nobody {
		news.Chosen = t.Name(chosen)
		falls = append(falls, fall{g.landsOn(chosen), votedOut})
	}
	falls = append(falls, g.resolveKills(shots)...)
	g.remember(shots)
	news.Toll = g.eliminate(t, falls)
	t.Publish(news)

	g.Poll = poll{}
	if g.finishIfOver(t) {
		return
	}
	// A plan's vote is cast too late to close a day's abstaining, but not a game's.
	votedForSomeone := slices.ContainsFunc(c.ballots, func(b ballot) bool { return b.Mark == forPlayer })
	if when := g.settings.AbstainCloses; when == closesAtElimination && chosen != engine.Nobody || when == closesAtBallot && votedForSomeone {
		g.closeAbstaining(t, t.Now)
	}
	g.beginNight(t)
}

// finalTally decides the day's plans and fills in the ballots that were not
// cast. Once there is a majority, neither can add a vote.
func (g *game) finalTally(t *engine.Table) tally {
	c := g.tally()
	if c.decided() {
		t.DecidePlans(g, func(e engine.Entry) bool { return !e.Concerns(kindVote) })
		return c
	}
	t.DecidePlans(g, everyPlan)
	for _, p := range g.living(everyone) {
		b := ballot{By: p, Mark: withdrawn}
		if e, stands := t.Order(p, kindVote); stands {
			b = ballotOf(e.Order, e.Origin)
		}
		c.follow(b)
	}
	for _, p := range g.voters() {
		if g.settings.MissingVote == votesForSelf && !hasBallot(c.ballots, p) {
			c.ballots = append(c.ballots, ballot{By: p, Mark: unsent, For: p})
		}
	}
	return c
}

// verdictOf returns whom the vote picks, if anyone, and who was tied for it.
func (g *game) verdictOf(t *engine.Table, c tally) (chosen engine.Player, tied []engine.Player) {
	leaders, most := g.leaders(c.ballots)
	switch majority := c.decided() && most >= c.needed(); {
	case len(leaders) == 0 || !majority && 2*abstentions(c.ballots) > len(c.ballots):
		return engine.Nobody, nil
	case len(leaders) == 1:
		return leaders[0], nil
	case g.settings.Tie == tieSparesAll:
		return engine.Nobody, leaders
	}
	return engine.Pick(&t.Dice, fmt.Sprintf("day %d tie", g.Day), leaders), leaders
}
