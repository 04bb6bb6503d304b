package mafia

import (
	"fmt"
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
	}, "Day", t.EndAfter(time.Duration(g.settings.DayTime)), t.Playing())
	g.timeSilence(t, t.Playing()...)
	t.Publish(dayOpens{g.voice(), g.Day, g.badges(t), g.runningCount(t), g.settings.Votes == inThread})
}

func (g *game) endDay(t *engine.Table) {
	t.StopTimer(countTimer)
	g.holdSilences(t)
	c := g.finalTally(t)
	chosen, tied := g.verdictOf(t, c)
	news := dayEnds{voice: g.voice(), Day: g.Day, Count: g.countOf(t, c), Tied: t.Names(tied)}
	news.NoMajority = g.settings.Eliminate == byMajority && chosen == engine.Nobody && tied == nil

	var falls []fall
	if chosen != engine.Nobody {
		news.Chosen, news.Twilight = t.Name(chosen), g.settings.Twilight > 0 || g.mayBeAvenged()
		falls = append(falls, fall{Player: g.landsOn(chosen), Cause: votedOut})
	}
	falls = append(falls, g.resolve(t, daySteps).falls...)
	g.Poll = poll{}
	if news.Twilight {
		t.Publish(news)
		g.closeAtDusk(t, c, chosen)
		g.beginTwilight(t, falls[0].Player, falls)
		return
	}
	news.Toll = g.eliminate(t, falls)
	t.Publish(news)
	g.narrate(t, news.Toll)
	if !g.finishIfOver(t) {
		g.closeAtDusk(t, c, chosen)
		g.beginAfterDay(t)
	}
}

func (g *game) beginAfterDay(t *engine.Table) {
	if g.settings.Nights {
		g.beginNight(t)
	} else {
		g.beginDay(t)
	}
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
	case g.settings.Eliminate == byMajority && most < c.needed():
		return engine.Nobody, nil
	case len(leaders) == 1:
		return leaders[0], nil
	case g.settings.Tie == tieSparesAll:
		return engine.Nobody, leaders
	}
	return engine.Pick(&t.Dice, fmt.Sprintf("day %d tie", g.Day), leaders), leaders
}
