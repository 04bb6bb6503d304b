package mafia_test

import (
	"strings"
	"testing"
	"time"

	"umpire/internal/gametest"
)

func TestTheVoteCount(t *testing.T) {
	g := start(t, classic, classicFive+" townie townie")
	g.Wait(time.Hour)
	g.Say("Erin", "vote Carol")
	g.Say("Alice", "vote Bob")
	g.Say("Dave", "vote Carol")
	g.Say("Erin", "vote Carol")
	g.Say("Grace", "abstain")
	g.post("Frank", "vote Carol", 12)
	gametest.Includes(t, g.standing(),
		"- Carol (3): Frank (#12 (https://forum.example/p/12)), Erin, Dave — 1 to go\n- Bob (1): Alice — 3 to go\n- Abstaining (1): Grace\n- Not voting (2): Bob and Carol",
		"With 7 alive, it takes 4 votes", "Time left: 23 hours")
}

func TestCountsArePostedAtIntervalsWhenSomethingChanged(t *testing.T) {
	g := start(t, classic+"vote_count_every: 4h", classicFive)
	posted := func(wait time.Duration) int {
		g.Wait(wait)
		return strings.Count(g.Read(gametest.Public), "vote count")
	}
	g.Say("Alice", "vote Bob")
	equal(t, "before the interval", posted(3*time.Hour), 0)
	equal(t, "at the interval", posted(time.Hour), 1)
	equal(t, "with no change", posted(4*time.Hour), 0)
	g.Say("Carol", "vote Bob\nunvote")
	equal(t, "with a change undone", posted(4*time.Hour), 0)
	g.Say("Alice", "unvote")
	equal(t, "with a vote withdrawn", posted(4*time.Hour), 1)
}

func TestSecretBallotsShowOnlyTotalsAtTheEnd(t *testing.T) {
	g := start(t, "ballots: secret", nine)
	g.all("Alice Carol", "vote Bob")
	g.Refuses("Dave", "if Bob has 2 votes then vote Bob", "secret")
	g.Read(gametest.Public)
	g.Wait(23 * time.Hour)
	gametest.Excludes(t, g.standing()+g.Read(gametest.Public), "Bob (", "Not voting")
	g.Advance()
	post := g.Read(gametest.Public)
	gametest.Includes(t, post, "Bob (3)\n")
	gametest.Excludes(t, post, "Alice", "Carol", "no ballot")
}
