package mafia_test

import (
	"fmt"
	"strings"
	"testing"

	"umpire/internal/gametest"
)

func TestWhomTheVotePicks(t *testing.T) {
	const seven, classicSeven = "CIT CIT CIT CIT CIT CIT COM", "townie townie townie townie townie townie goon"
	for _, c := range []struct{ title, options, roles, ballots, out string }{
		{"one vote and a self-vote beat single self-votes", "", seven, "Alice:vote Bob", "Bob"},
		{"four abstentions of seven", "", seven, "Alice:abstain,Bob:abstain,Carol:abstain,Dave:abstain,Erin:vote Bob,Frank:vote Bob,Grace:vote Bob", ""},
		{"three of seven, since self-votes are ballots", "", seven, "Alice:abstain,Bob:abstain,Carol:abstain,Erin:vote Dave", "Dave"},
		{"exactly half is not enough", "", seven + " CIT", "Alice:abstain,Bob:abstain,Carol:abstain,Dave:abstain,Erin:vote Frank", "Frank"},
		{"after an unvote, one votes for oneself", "", seven, "Alice:vote Bob,Alice:unvote,Carol:vote Alice", "Alice"},
		{"a vote on a Partner lands on the other", "", "PAR PAR CIT CIT CIT CIT COM", "Carol:vote Alice", "Bob"},
		{"a majority does not end a Paranoia day", "", five, "Alice:vote Bob,Carol:vote Bob,Dave:vote Bob,Alice:vote Erin,Carol:vote Erin", "Erin"},
		{"classic: no vote is no vote", classic, classicSeven, "", ""},
		{"classic: the most votes at the deadline", classic, classicSeven, "Alice:vote Bob", "Bob"},
		{"classic: a tie", classic, classicSeven, "Alice:vote Bob,Bob:vote Alice", ""},
		{"classic: abstaining stays open", classic, classicSeven, "Alice:vote Bob,Bob:abstain,Carol:abstain", ""},
	} {
		t.Run(c.title, func(t *testing.T) {
			g := start(t, c.options, c.roles)
			for ballot := range strings.SplitSeq(c.ballots, ",") {
				if name, text, ok := strings.Cut(ballot, ":"); ok {
					g.Say(name, text)
				}
			}
			g.Advance()
			g.wantOut(c.out)
		})
	}
}

func TestDiceBreakATiedVote(t *testing.T) {
	victims := map[string]int{}
	for seed := range 20 {
		g := startSeeded(t, "", "CIT CIT CIT CIT CIT CIT COM", fmt.Sprint(seed))
		g.Say("Carol", "vote Alice")
		g.Say("Dave", "vote Bob")
		g.Advance()
		victims[g.out()]++
		gametest.Includes(t, g.Read(gametest.Public), "Alice and Bob were tied", "Alice (2): Carol, Alice (no ballot)")
	}
	if len(victims) != 2 || victims["Alice"] == 0 || victims["Bob"] == 0 {
		t.Errorf("the victims were %v, want sometimes Alice and sometimes Bob", victims)
	}
}

func TestALinkMovesNothingOnceOneIsOut(t *testing.T) {
	g := start(t, "", "PAR PAR CIT CIT CIT CIT COM")
	g.voteOut("Alice")
	g.Say("Grace", "kill Alice")
	g.Advance()
	g.wantOut("Alice Bob")
}
