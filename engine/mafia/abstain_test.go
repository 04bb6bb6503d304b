package mafia_test

import (
	"strings"
	"testing"
	"time"

	"umpire/internal/gametest"
)

const nine = "CIT CIT CIT CIT CIT CIT CIT CIT COM"

func TestWhenAbstainingCloses(t *testing.T) {
	// Whether it is open after a vote on day 1, which picks nobody; at dawn on
	// day 2, which picks someone; and at dawn on day 3.
	for option, want := range map[string][3]bool{
		"ballot": {false, false, false}, "daily": {false, true, true}, "elimination": {true, true, false}, "never": {true, true, true},
	} {
		g := start(t, "abstain_closes: "+option, nine)
		open := func() bool { return len(g.Send("Grace", "abstain").Refused) == 0 }
		var got [3]bool
		g.all("Alice Bob Carol Dave Erin", "abstain")
		g.Say("Frank", "vote Heidi")
		got[0] = open()
		g.Advance()
		g.wantOut("")
		g.Advance()
		got[1] = open()
		g.voteOut("Heidi")
		g.Advance()
		got[2] = open()
		equal(t, option, got, want)
		announced := strings.Count(g.Read(gametest.Public), "Abstaining is closed\n")
		equal(t, option+" announcements", announced, map[string]int{"ballot": 1, "daily": 2, "elimination": 1}[option])
	}
}

func TestAMissingBallotDoesNotCloseAbstaining(t *testing.T) {
	g := start(t, "", "CIT CIT CIT COM COM CIT CIT CIT CIT")
	g.Advance()
	g.Advance()
	g.quietDay()
}

func TestAbstainingClosesByTimeOfWriting(t *testing.T) {
	g := start(t, "", nine)
	g.Say("Erin", "day 2: abstain")
	g.Say("Frank", "if Bob is alive then abstain")
	g.Wait(time.Hour)
	g.Say("Alice", "vote Bob")
	g.Say("Alice", "unvote")
	g.Wait(time.Hour)
	equal(t, "refusals of an earlier abstention", len(g.post("Carol", "abstain", 30).Refused), 0)
	equal(t, "refusals of a later one", len(g.post("Dave", "abstain", 90).Refused), 1)
	g.Say("Alice", "vote Bob")
	g.Advance()
	gametest.Includes(t, g.Read("Frank"), "Abstaining is closed")
	g.Advance()
	g.Stands("Erin")
}

func TestAPlansVoteClosesAbstaining(t *testing.T) {
	g := start(t, "", nine)
	g.Say("Alice", "if Bob is alive then vote Bob")
	g.Say("Carol", "abstain")
	g.Advance()
	g.Advance()
	g.Refuses("Carol", "abstain", "closed")
}

func TestWhoeverRepeatsAnAbstentionIsToldThatItStands(t *testing.T) {
	g := start(t, "", nine)
	g.Say("Alice", "abstain")
	g.Say("Bob", "vote Carol")
	g.Refuses("Alice", "abstain", "already cast stands")
}
