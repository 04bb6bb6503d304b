package script_test

import (
	"testing"

	"umpire/internal/gametest"
)

func TestWhoseFinalEndsAPhase(t *testing.T) {
	const rest = `
def begin(game):
    game.wait_for(game.players[:2])
def resolve(game):
    if game.round == 3:
        game.finish([])`
	for phase, endsWithoutCarol := range map[string]bool{`phase("day")`: true, `phase("night", secret = True)`: false} {
		rules := fromSource(t, head+phase+rest)
		g := gametest.Start(t, rules, three)
		gametest.Includes(t, g.Brief("Bob"), "What you can send")
		gametest.Excludes(t, g.Brief("Carol"), "What you can send")
		if g.Say("Alice", "pick 1\nfinal"); g.AllFinal() {
			t.Errorf("%s ends without Bob", phase)
		}
		if g.Say("Bob", "pick 2\nfinal"); g.AllFinal() != endsWithoutCarol {
			t.Errorf("%s ends without Carol: %v", phase, g.AllFinal())
		}
		if g.Say("Carol", "final"); !g.AllFinal() {
			t.Errorf("%s does not end with everyone final", phase)
		}
		gametest.Suite(t, rules, rules.Sample)
	}
}

func TestAPhaseThatWaitsForNobodyRunsItsTime(t *testing.T) {
	if g := gametest.Start(t, fromSource(t, head+idle+"def begin(game):\n    game.wait_for([])"), three); g.AllFinal() {
		t.Error("it ends as it opens")
	}
}

func TestPhaseTitles(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+idle+`def begin(game):
    game.title_phase(["Trip 1, card 1", "Camp", "Camp", "Camp", "", "%s leads" % game.players[1], "a| b;\nc", "ab" * 40][game.round - 1])`), three)
	for _, want := range []string{"Trip 1, card 1", "Camp", "Camp, Round 3", "Camp, Round 4", "Round 5", "Bob leads", "a, b, c"} {
		if got := g.Table.Phase.Title; got != want {
			t.Errorf("the title is %q, want %q", got, want)
		}
		g.Advance()
	}
	if got := g.Table.Phase.Title; len(got) != 60 {
		t.Errorf("a long title became %q", got)
	}
}
