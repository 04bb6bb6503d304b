package mafia_test

import (
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func (g table) postUnmarked(name, text string, minute int) {
	defer g.Deliver()
	g.Play(referee.Message{By: g.Player(name), Written: g.minute(minute), Relayed: true, Post: &engine.Post{Number: minute, Unmarked: true}}, text)
}

// Of five players, three make a majority. Alice and Carol have voted for Bob by minute 2.
func TestABallotInDoubtDoesNotEndTheDay(t *testing.T) {
	const deadline = 24 * 60
	for name, c := range map[string]struct {
		then func(table)
		ends int
	}{
		"no bold, from someone who never uses it": {func(g table) {
			g.postUnmarked("Dave", "vote Erin", 3)
			g.postUnmarked("Dave", "vote Bob", 4)
		}, 4},
		"no bold, after bold": {func(g table) {
			g.post("Dave", "vote Erin", 3)
			g.postUnmarked("Dave", "vote Bob", 4)
		}, deadline},
		"the same, imported the other way round": {func(g table) {
			g.postUnmarked("Dave", "vote Bob", 4)
			g.post("Dave", "vote Erin", 3)
		}, deadline},
		"said again in bold": {func(g table) {
			g.post("Dave", "vote Erin", 3)
			g.postUnmarked("Dave", "vote Bob", 4)
			g.post("Dave", "vote Bob", 5)
		}, 5},
		"a bold vote said again without bold": {func(g table) {
			g.postUnmarked("Alice", "vote Bob", 3)
			g.post("Dave", "vote Bob", 4)
		}, 4},
		"a majority without it": {func(g table) {
			g.post("Dave", "vote Erin", 3)
			g.postUnmarked("Dave", "vote Bob", 4)
			g.post("Erin", "vote Bob", 5)
		}, 5},
		"a later vote for an unknown name": {func(g table) {
			g.Miss(g.Player("Alice"), g.minute(3))
			g.post("Dave", "vote Bob", 4)
		}, deadline},
		"that vote, imported last": {func(g table) {
			g.post("Dave", "vote Bob", 4)
			g.Miss(g.Player("Alice"), g.minute(3))
		}, deadline},
		"that vote, once an alias shows that it was for Bob": {func(g table) {
			g.Miss(g.Player("Alice"), g.minute(3))
			g.post("Dave", "vote Bob", 4)
			g.post("Alice", "vote Bob", 3)
		}, 4},
		"an unknown name after the deciding vote": {func(g table) {
			g.post("Dave", "vote Bob", 4)
			g.Miss(g.Player("Alice"), g.minute(5))
		}, 4},
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t, classic, classicFive)
			g.Wait(time.Hour)
			g.post("Alice", "vote Bob", 1)
			g.post("Carol", "vote Bob", 2)
			c.then(g)
			equal(t, "the day's end", g.Table.Ends(), g.minute(c.ends))
		})
	}
}

func TestABallotInDoubtIsNamedAndCountsAtTheDeadline(t *testing.T) {
	g := start(t, classic+"vote_count_every: 4h", classicFive)
	g.Wait(time.Hour)
	g.post("Alice", "vote Bob", 1)
	g.post("Carol", "vote Erin", 2)
	g.post("Erin", "vote Bob", 3)
	g.postUnmarked("Carol", "vote Bob", 4)
	g.Wait(time.Minute)
	gametest.Includes(t, g.Read(gametest.Public), "The day has not ended", "where Carol meant to vote")
	g.Advance()
	g.wantOut("Bob")
}
