package contraband

import (
	"strings"
	"testing"

	"umpire/internal/gametest"
)

func TestPairs(t *testing.T) {
	g := start(t, "")
	gametest.Includes(t, g.Read(gametest.Public), "Rounds 4 and 8: Dave and Erin; Carol and Frank; Bob and Grace; Alice and Heidi")
	for round := range 8 {
		g.idleUntil(round + 1)
		// The example players' initials are their seats.
		for pair := range strings.FieldsSeq([]string{"AE BF CG DH", "BE AF DG CH", "CE DF AG BH", "DE CF BG AH"}[round%4]) {
			a, b := everyone[pair[0]-'A'], everyone[pair[1]-'A']
			gametest.Includes(t, g.Brief(a), "you face "+b)
			gametest.Includes(t, g.Brief(b), "you face "+a)
		}
	}
}

func TestSwitcheroosGoInOrderOfArrival(t *testing.T) {
	g := start(t, "switcheroos: {Alice: 1, erin: 1}")
	if g.Table.Phase.Name != "seating" || g.Table.Ends().Sub(g.Table.Now).Hours() != 24 {
		t.Fatalf("the game opens with %+v", g.Table.Phase)
	}
	g.Refuses("Bob", "switcheroo Alice Bob", "own no switcheroo")
	g.Refuses("Alice", "switcheroo Alice Erin", "different teams")
	g.Say("Erin", "switcheroo Alice Bob")
	g.Say("Alice", "switcheroo Bob and Carol")
	g.Refuses("Alice", "switcheroo Bob Dave", "used all")
	gametest.Excludes(t, g.Read(gametest.Public), "A Alice", "face each other", "Who faces whom")
	g.Advance()
	gametest.Includes(t, g.Read(gametest.Public), "A Carol, B Alice, C Bob, D Dave", "Rounds 2 and 6: Alice and Erin; Carol and Frank")
	gametest.Includes(t, g.Brief("Erin"), "you face Carol")
	if missed := g.player("Bob").Missed; missed != 0 {
		t.Errorf("the seating phase counts as %d missed", missed)
	}
}
