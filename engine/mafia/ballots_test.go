package mafia_test

import (
	"fmt"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

const (
	five        = "COM CIT CIT CIT CIT"
	classicFive = "goon townie townie townie townie"
)

// post imports a post that was written some minutes after the phase opened.
func (g table) post(name, text string, minute int) referee.Receipt {
	defer g.Deliver()
	return g.Play(referee.Message{
		By: g.Player(name), Written: g.minute(minute), Relayed: true,
		Post: &engine.Post{Number: minute, Link: fmt.Sprint("https://forum.example/p/", minute)},
	}, text)
}

func (g table) minute(n int) time.Time {
	return g.Table.Phase.Opened.Add(time.Duration(n) * time.Minute)
}

func TestTheUsualSpellings(t *testing.T) {
	for text, want := range map[string][]string{
		"VOTE: Bob": {"vote Bob"}, "##vote Bob": {"vote Bob"}, "/vote bob": {"vote Bob"}, "**Vote: bob**": {"vote Bob"},
		"lynch Bob": {"vote Bob"}, "Unvote, vote Bob": {"vote Bob"}, "vote for myself": {"vote Alice"},
		"vote out Bob": {"vote Bob"}, "Vote Bob out!": {"vote Bob"}, "vote: none": {"abstain"}, "no lynch": {"abstain"},
		"##unvote": nil, "unvote Carol": nil, "Vote: No Lynch": {"abstain"}, "vote nobody": {"abstain"},
	} {
		g := start(t, classic, classicFive)
		g.Say("Alice", "vote Carol")
		g.Say("Alice", text)
		g.Stands("Alice", want...)
	}
}

func TestAMajorityEndsTheDay(t *testing.T) {
	g := start(t, classic, classicFive)
	g.Wait(time.Hour)
	g.all("Alice Carol", "vote Bob")
	equal(t, "deadline", g.Table.Ends(), g.minute(24*60))
	g.Say("Dave", "vote Bob")
	g.Refuses("Carol", "unvote", "too late")
	g.Advance()
	g.wantOut("Bob")
	equal(t, "nightfall", g.Table.Phase.Opened, gametest.Epoch.Add(time.Hour))
}

func TestAnOlderPostMovesTheDecidingVote(t *testing.T) {
	g := start(t, classic, classicFive)
	g.Wait(10 * time.Minute)
	g.all("Alice Carol", "vote Bob")
	g.Wait(20 * time.Minute)
	g.all("Alice Carol", "vote Erin")
	g.Wait(time.Hour)
	g.post("Dave", "vote Bob", 20)
	equal(t, "end of day", g.Table.Ends(), g.minute(20))
	g.Wake(engine.Deadline)
	g.wantOut("Bob")
}

func TestTheDecidingVoteIsTheLastOneWritten(t *testing.T) {
	g := start(t, classic, classicFive)
	g.Wait(time.Hour)
	g.all("Alice Carol", "vote Bob")
	g.post("Dave", "vote Bob", 20)
	equal(t, "end of day", g.Table.Ends(), g.minute(60))
	gametest.Includes(t, g.standing(), "Dave (#20", "Alice, Carol", "A majority has been reached")

	g.post("Dave", "unvote", 25)
	equal(t, "end of day once Dave's unvote is in", g.Table.Ends(), g.minute(24*60))
}

func TestMovingTheDeadlineSetsAMajorityAside(t *testing.T) {
	g := start(t, classic, classicFive)
	g.all("Alice Carol Dave", "vote Bob")
	g.Move(engine.Deadline, g.minute(120))
	g.Wait(time.Minute)
	g.all("Carol Dave", "vote Erin")
	equal(t, "deadline", g.Table.Ends(), g.minute(120))
	g.Advance()
	g.wantOut("Erin")
}

func TestAPlanCannotOverturnAMajority(t *testing.T) {
	g := start(t, classic, classicFive)
	g.Say("Alice", "vote Bob\nif Bob is alive then vote Erin")
	g.Say("Erin", "if Bob is alive then vote Erin")
	g.Say("Bob", "vote Erin")
	g.all("Carol Dave", "vote Bob")
	g.Advance()
	g.wantOut("Bob")
}

func TestVotesSentAheadCountFromDawn(t *testing.T) {
	g := start(t, classic, classicFive)
	g.all("Alice Carol Dave", "day 2: vote Bob")
	g.Advance()
	g.Advance()
	g.wantOut("Bob")
	equal(t, "phase", g.Table.Phase.Title, "Night 2")
}

func TestVotesInTheThreadOnly(t *testing.T) {
	g := start(t, "votes: thread", five)
	equal(t, "the day waits for the host", g.Table.Phase.Confirm, true)
	g.Refuses("Alice", "vote Bob", "only in the thread")
	g.Wait(time.Hour)
	g.post("Alice", "vote Bob", 5)
	g.Say("Alice", "cancel")
	g.Stands("Alice", "vote Bob")
	gametest.Includes(t, g.Read("Alice"), "still stands")
	g.Advance()
	g.wantOut("Bob")
	equal(t, "the night waits for the host", g.Table.Phase.Confirm, false)
}

func TestACancelledOrReplacedBallotLeavesTheCount(t *testing.T) {
	g := start(t, classic, classicFive)
	g.all("Alice Carol", "vote Bob")
	g.Say("Alice", "cancel vote")
	g.Say("Carol", "if Bob is alive then vote Dave else vote Erin")
	gametest.Includes(t, g.standing(), "Not voting (5)")
}

func TestADoubleVote(t *testing.T) {
	g := start(t, everything, "mayor townie townie townie goon")
	g.Say("Alice", "vote Bob")
	gametest.Includes(t, g.standing(), "Bob (2): Alice (×2)", "it takes 3 votes")
	g.Say("Carol", "vote Bob")
	equal(t, "the day is called", g.Table.Ends(), g.Table.Now)
}

func TestBallotsADayAreLimited(t *testing.T) {
	g := start(t, "", five)
	for range 50 {
		g.Say("Alice", "vote Bob\nvote Carol")
	}
	g.Refuses("Alice", "vote Dave", "100 times")
}

func TestAnUnvoteThatNamesAnotherPlayerLeavesTheBallot(t *testing.T) {
	g := start(t, "", five)
	g.Wait(time.Hour)
	g.Say("Erin", "abstain")
	g.Refuses("Erin", "unvote Bob", "not for Bob")
	g.post("Alice", "vote Bob", 10)
	g.Say("Alice", "vote Carol")
	g.Refuses("Alice", "unvote Bob", "not for Bob")
	equal(t, "refusals of one that was right when written", len(g.post("Alice", "unvote Bob", 20).Refused), 0)
	g.Stands("Alice", "vote Carol")
}

func TestTalkThatBeginsWithForIsTalk(t *testing.T) {
	equal(t, "lines ignored", len(start(t, "", five).Send("Alice", "for sure").Ignored), 1)
}
