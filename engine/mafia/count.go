package mafia

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"umpire/engine"
)

const countTimer = "vote count"

// A voteCount is the day's ballots as the public may see them.
type voteCount struct {
	Day int
	// Secret leaves out the voters, and until the day is over the totals too.
	Secret     bool
	Wagons     []wagon
	Abstaining wagon
	NotVoting  []string
	Living     int
	// Needed is a majority, and EndsDay says whether reaching it ends the day.
	Needed  int
	EndsDay bool
	Decided bool
	// Doubted names the voters whose ballots keep a majority from ending the day.
	Doubted []string
	// MajorityOnly is set if nobody goes without one.
	MajorityOnly bool
	SelfVotes    bool
	AbstainOpen  bool
	Deadline     time.Time
	Left         time.Duration
}

func (voteCount) Template() string { return "mafia/count" }

// A wagon is one target with its voters in order.
type wagon struct {
	Target string
	Votes  int
	Voters []voter
	// ToGo is how many more votes make a majority, while the day lasts.
	ToGo int
}

type voter struct {
	Name   string
	Double bool
	Unsent bool
	Post   int
	Link   string
}

// runningCount is the count while the day lasts.
func (g *game) runningCount(t *engine.Table) voteCount {
	c := g.tally()
	if g.settings.Ballots == secretBallots {
		c.ballots, c.doubted = nil, nil
	}
	count := g.countOf(t, c)
	for _, p := range c.doubted {
		count.Doubted = append(count.Doubted, t.Name(p))
	}
	// Once the host has moved the deadline, voting goes on.
	if deadline := t.Timer(engine.Deadline); deadline != nil && !deadline.Called {
		count.Decided = false
	}
	for i := range count.Wagons {
		if w := &count.Wagons[i]; !count.Decided {
			w.ToGo = max(0, count.Needed-w.Votes)
		}
	}
	count.Deadline, count.Left = t.Ends(), max(0, t.Ends().Sub(t.Now))
	return count
}

func (g *game) countOf(t *engine.Table, c tally) voteCount {
	count := voteCount{
		Day: g.Day, Secret: g.settings.Ballots == secretBallots, Living: c.voters, Needed: c.needed(),
		EndsDay: g.settings.MajorityEndsDay, Decided: c.decided(), MajorityOnly: g.settings.Eliminate == byMajority,
		SelfVotes: g.settings.MissingVote == votesForSelf, AbstainOpen: g.abstainOpen(),
	}
	for _, p := range g.voters() {
		if w := g.wagonOf(t, c.ballots, func(b ballot) bool { return b.names(p) }); w.Votes > 0 {
			w.Target = t.Name(p)
			count.Wagons = append(count.Wagons, w)
		}
		if !count.Secret && !hasBallot(c.ballots, p) {
			count.NotVoting = append(count.NotVoting, t.Name(p))
		}
	}
	slices.SortStableFunc(count.Wagons, func(a, b wagon) int { return cmp.Compare(b.Votes, a.Votes) })
	count.Abstaining = g.wagonOf(t, c.ballots, func(b ballot) bool { return b.Mark == abstains })
	return count
}

func hasBallot(ballots []ballot, p engine.Player) bool {
	return slices.ContainsFunc(ballots, func(b ballot) bool { return b.By == p })
}

func (g *game) wagonOf(t *engine.Table, ballots []ballot, aboard func(ballot) bool) wagon {
	var w wagon
	for _, b := range ballots {
		if !aboard(b) {
			continue
		}
		v := voter{Name: t.Name(b.By), Double: b.Mark != abstains && g.weight(b.By) > 1, Unsent: b.Mark == unsent}
		if b.Post != nil {
			v.Post, v.Link = b.Post.Number, b.Post.Link
		}
		if w.Votes++; v.Double {
			w.Votes++
		}
		if g.settings.Ballots == openBallots {
			w.Voters = append(w.Voters, v)
		}
	}
	return w
}

// scheduleCount follows a change: it sets the timer for the next of the day's
// intervals, so that a quiet day is never woken. Votes from the thread are counted
// at once, since by the next interval the thread would have left the count behind.
func (g *game) scheduleCount(t *engine.Table, b ballot) {
	switch every := time.Duration(g.settings.CountEvery); {
	case every == 0 || g.settings.Ballots == secretBallots:
	case b.Post != nil:
		t.SetTimer(countTimer, t.Now)
	case t.Timer(countTimer) == nil:
		passed := t.Now.Sub(t.Phase.Opened) / every
		t.SetTimer(countTimer, t.Phase.Opened.Add((passed+1)*every))
	}
}

func (g *game) postCount(t *engine.Table) {
	standing, c := "", g.tally()
	for _, b := range c.ballots {
		standing += fmt.Sprint(b.By, b.Mark, b.For, ",")
	}
	if c.doubted != nil {
		standing += fmt.Sprint(c.doubted)
	}
	if standing != g.Poll.Posted && t.Now.Before(t.Ends()) {
		g.Poll.Posted = standing
		t.Notify(engine.Notice{Content: g.runningCount(t), Public: true, Pace: engine.Quiet})
	}
}
