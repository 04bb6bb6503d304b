package mafia

import (
	"slices"
	"time"

	"umpire/engine"
)

// mostBallots bounds how often one player can vote in a day, and so a game's size.
const mostBallots = 100

// A poll is one day's voting. It keeps every change in the order of writing,
// because a thread is imported hours after mailed votes have arrived, and only
// the whole story tells which vote was the deciding one.
type poll struct {
	// Voters is how many were living at dawn.
	Voters int      `json:"voters"`
	Log    []ballot `json:"log,omitempty"`
	// Due is the deadline that a majority has cut short.
	Due time.Time `json:"due,omitzero"`
	// Reopened is when voting went on after the host had moved the deadline of a
	// day that had closed. A majority from before then decides nothing.
	Reopened time.Time `json:"reopened,omitzero"`
	// Departed holds the leaving of those who were put out after the day had
	// closed. It enters the log only if voting goes on.
	Departed []ballot `json:"departed,omitempty"`
	// Missed holds the marked votes that named nobody known.
	Missed []ballot `json:"missed,omitempty"`
	// Posted stands for the last vote count that was published.
	Posted string `json:"posted,omitempty"`
}

type ballot struct {
	By   engine.Player `json:"by"`
	Mark mark          `json:"mark"`
	For  engine.Player `json:"for,omitempty"`
	At   time.Time     `json:"at"`
	Post *engine.Post  `json:"post,omitempty"`
}

type mark string

const (
	forPlayer mark = "vote"
	abstains  mark = "abstain"
	withdrawn mark = "unvote"
	// unsent is the vote for themselves of someone who cast none.
	unsent mark = "unsent"
	// These two change the number of voters.
	voterLeft   mark = "left"
	voterJoined mark = "joined"
)

func (b ballot) names(p engine.Player) bool {
	return (b.Mark == forPlayer || b.Mark == unsent) && b.For == p
}

func ballotOf(o engine.Order, from engine.Origin) ballot {
	b := ballot{By: from.By, Mark: mark(o.Verb), At: from.Written, Post: from.Post}
	if b.Mark == forPlayer {
		b.For = targetOf(o, from.By)
	}
	return b
}

func (g *game) checkBallot(t *engine.Table, m engine.Move) error {
	b := ballotOf(m.Order, m.Origin)
	switch {
	case g.settings.Votes == inThread && m.Post == nil:
		return engine.Refuse("In this game votes count only in the thread. Post yours there.")
	case b.Mark == abstains:
		return g.checkAbstaining(t, m)
	case !m.Certain():
		return nil
	case b.Mark == forPlayer && g.Players[b.For].Out && !g.leftAfter(b.For, castAt(t, b.At)):
		return engine.Refuse("%s is out of the game. Vote for someone who is still in.", t.Name(b.For))
	case b.Mark == withdrawn && m.Has("player") && g.votesOtherwise(t, m):
		return engine.Refuse("Your ballot is not for %s. To take it back all the same, send “unvote”.", t.Name(m.Player("player")))
	}
	return g.checkPace(m.By)
}

// votesOtherwise reports whether the sender of "unvote X" had another ballot
// when they wrote it, as after "vote Carol; unvote Bob".
func (g *game) votesOtherwise(t *engine.Table, m engine.Move) bool {
	for _, b := range slices.Backward(g.Poll.Log) {
		if b.By == m.By && !b.At.After(castAt(t, m.Written)) {
			return b.Mark == abstains || b.Mark == forPlayer && b.For != m.Player("player")
		}
	}
	return false
}

func (g *game) checkPace(p engine.Player) error {
	sent := 0
	for _, b := range g.Poll.Log {
		if b.By == p {
			sent++
		}
	}
	if sent >= mostBallots {
		return engine.Refuse("You have changed your ballot %d times today, which is the most there can be.", mostBallots)
	}
	return nil
}

// castAt returns when a ballot written at a time takes effect: one sent ahead
// as the day opens, and a plan's as it ends, when no deadline is left running.
func castAt(t *engine.Table, written time.Time) time.Time {
	switch {
	case t.Ends().IsZero():
		return t.Now
	case written.Before(t.Phase.Opened):
		return t.Phase.Opened
	}
	return written
}

func (g *game) cast(t *engine.Table, m engine.Move) {
	b := ballotOf(m.Order, m.Origin)
	g.settleDepartures(t, b.At)
	g.record(t, b)
	g.closeAtBallot(t, b)
	if b.Mark == forPlayer && g.Players[b.For].Out {
		g.dropLapsed(t)
	}
}

// Superseded implements [engine.SupersededTaker]: a vote that was later changed may
// still have been the deciding one.
func (g *game) Superseded(t *engine.Table, m engine.Move) {
	if m.Kind != kindVote {
		return
	}
	b := ballotOf(m.Order, m.Origin)
	changed := slices.ContainsFunc(g.Poll.Log, func(later ballot) bool { return later.By == b.By && later.At.After(b.At) })
	// Only a cancel came after it, and that cannot undo a vote in the thread.
	if !changed && g.settings.Votes == inThread {
		t.Withdraw(func(e engine.Entry) bool { return e.By == m.By && e.Kind == kindVote })
		if m.Life != engine.Clearing {
			t.Enter(engine.Entry{Order: m.Order, Origin: m.Origin})
		}
	}
	g.insert(t, b)
	g.closeAtBallot(t, b)
}

// cancelBallot follows a cancel, which is private and so cannot undo a vote
// that only the thread may change.
func (g *game) cancelBallot(t *engine.Table, e engine.Entry) {
	if g.settings.Votes == inThread {
		t.Enter(e)
		t.Tell(ballotKept{e.Text}, e.By)
		return
	}
	g.record(t, ballot{By: e.By, Mark: withdrawn, At: t.Now})
}

// record notes a player's latest change.
func (g *game) record(t *engine.Table, b ballot) {
	// A cancel is dated when it was entered. If a ballot that seems older was
	// accepted after it, the cancel was in fact the earlier of the two.
	g.Poll.Log = slices.DeleteFunc(g.Poll.Log, func(other ballot) bool {
		return other.By == b.By && other.Mark == withdrawn && other.At.After(castAt(t, b.At))
	})
	g.insert(t, b)
}

// insert puts a change in its place in the day's story, and sees what follows.
func (g *game) insert(t *engine.Table, b ballot) {
	if t.Phase.Name != day {
		return
	}
	b.At = castAt(t, b.At)
	if deadline := t.Timer(engine.Deadline); deadline != nil && !deadline.Called && g.settings.MajorityEndsDay && g.tally().decided() {
		g.Poll.Reopened = b.At
	}
	place := len(g.Poll.Log)
	for place > 0 && g.Poll.Log[place-1].At.After(b.At) {
		place--
	}
	g.Poll.Log = slices.Insert(g.Poll.Log, place, b)
	g.callOnMajority(t)
	g.scheduleCount(t, b)
}

// callOnMajority ends the day at the deciding vote. An older message that comes
// to light can move that moment, or show that there never was one.
func (g *game) callOnMajority(t *engine.Table) {
	deadline := t.Timer(engine.Deadline)
	if deadline == nil || !g.settings.MajorityEndsDay {
		return
	}
	if deadline.Called {
		deadline.At, deadline.Called = g.Poll.Due, false
	}
	if count := g.tally(); count.decided() {
		g.Poll.Due = deadline.At
		t.Call(count.decidedAt)
	}
}
