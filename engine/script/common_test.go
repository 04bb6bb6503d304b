package script_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/gametest"
)

func TestBackAsksAboutTheGamesOwnOrder(t *testing.T) {
	for order, want := range map[string]string{
		`order("go back", help = "Leaves.")`:                                  "[go back]",
		`order("retreat", words = ["head back"], help = "Leaves.")`:           "[retreat]",
		`order("step {way}", way = ["on", "back"], help = "Moves.")`:          "[step back]",
		`order("give back {n}", n = number(1), help = "Returns some coins.")`: "[]",
		"": "[]",
	} {
		g := gametest.Start(t, fromSource(t, head+idle+order), three)
		read, _ := g.Match.Read(0, "back")
		if want == "[]" {
			gametest.Includes(t, read[0].Note, "changes none of your orders")
			continue
		}
		if got := fmt.Sprint(g.Send("Alice", "back").Proposed); got != want {
			t.Errorf("with %s, back proposes %s, want %s", order, got, want)
		}
		g.Say("Alice", "yes")
		g.Stands("Alice", strings.Trim(want, "[]"))

		g.Away(1, g.Table.Now.Add(time.Hour))
		if read, _ = g.Match.Read(1, "back"); read[0].Order.Text != "back" || read[0].Note == "" {
			t.Errorf("with %s, an absent player's back is %+v", order, read[0])
		}
	}
}

func TestAHintAtQuitSaysWhatItDoes(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+idle), three)
	for _, line := range []string{"I quit this cave", "quit the cave", "quitting"} {
		g.Refuses("Alice", line, "leaves the whole game")
	}
}

func TestAllOrBothNeverMovesOneUnasked(t *testing.T) {
	const gift = `order("give [{n}] {card} to {who}", n = number(1), card = {"rock": ["rocks"]}, who = OTHER, help = "Hands over.")`
	for _, text := range []string{"give all my rocks to Bob", "give both my rocks to Bob"} {
		receipt := gametest.Start(t, fromSource(t, head+idle+gift), three).Send("Alice", text)
		if len(receipt.Accepted) > 0 || len(receipt.Proposed) != 1 {
			t.Errorf("%q: accepted %q and proposed %q, want only a proposal", text, receipt.Accepted, receipt.Proposed)
		}
	}
}
