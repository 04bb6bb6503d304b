package republic

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func smallDeck(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile("testdata/small.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestASmallDeckPlaysToTheEnd(t *testing.T) {
	g := botGame(t, "deck: testdata/small.yaml", 1)
	if err := g.PlayOut(gametest.Epoch); err != nil || len(g.Table.Winners) != 1 {
		t.Fatal(g.Table.Winners, err)
	}
}

func TestMistakesInADeckAreRefusedWithTheirLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"{draw: 2}", "{drwa: 2}", `7: unknown effect "drwa"; did you mean draw?`},
		{"{draw: 2}", "{teleport: 2}", `7: unknown effect "teleport"; the effects are cp,`},
		{"{draw: 2}", "{draw: 2, ap: 1}", "7: write one effect in each"},
		{"{draw: 2}", "draw", "7: write one effect in each"},
		{"{draw: 2}", "{draw: 0}", `7: draw: "0" is not allowed here; give a number from 1 to 99`},
		{"{draw: 2}", "{draw: }", "7: draw needs a value"},
		{"{draw: 2}", "{draw: 2, to: hand}", "7: to does not go with this effect"},
		{"{draw: 2}", "{draw: 2, every: 2}", "7: in and every go with per"},
		{"{draw: 2}", "{steal: gp}", "7: steal needs another player"},
		{"{draw: 2}", "{discard: 2}", "7: name the cards here"},
		{"who: target", "who: Bob", `8: who: "Bob" is unknown; use self, target or others`},
		{"gain: Parasite", "gain: Parasit", `8: there is no card called "Parasit"; did you mean Parasite?`},
		{"{cp: 2}", "{cp: 2, who: target}", "9: a passive effect has no target"},
		{"recipe: [Timber, Marble]", "recipe: [Timber, Copper]", "9: Copper is not a resource"},
		{"recipe: [Timber, Marble]", "recipe: [Timber, Gold]", `9: there is no card called "Gold"`},
		{"recipe: [Timber, Marble]", "recipe: []", "9: the recipe of Basilica names no resource"},
		{"6: {Laurel: 5}", "6: {Basilica: 1}", "18: Basilica is a treasure, and treasures are never sold"},
		{"6: {Laurel: 5}", "6: {Laurel: 0}", `18: Laurel: "0" is not allowed here; give a number from 1`},
		{"6: {Laurel: 5}", "6: {Laurel: }", "18: Laurel needs its stock"},
		{"6: {Laurel: 5}", "6: [Laurel]", `18: 6: wants "name: value" lines`},
		{"  6: {Laurel: 5}\n", "", "11: shops has no entry for round 6"},
		{"7: {Laurel: 7}", "7: {Laurel: 7}\n  8: {Laurel: 1}", `20: there is no shop "8"`},
		{", Plague: 1", "", "8: Plague is in no shop"},
		{"glory, cost: 4", "glory", "4: Laurel needs a cost"},
		{"glory, cost: 4", "glory, cost: 4, play: [{gp: 1}]", "4: play is only for cards of type action or treasure"},
		{"type: glory", "type: victory", `4: type: "victory" is unknown`},
		{"shops:", "  - {name: copper, type: glory, cost: 1}\nshops:", "11: there are two cards called copper"},
	} {
		_, err := readDeck("deck.yaml", []byte(strings.Replace(smallDeck(t), c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), "deck.yaml:"+c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("with %q\n got %v\nwant only %s", c.new, err, c.want)
		}
	}
}

func TestADeckReadsTheSameHoweverItIsTyped(t *testing.T) {
	want, err := readDeck("deck.yaml", []byte(smallDeck(t)))
	if err != nil {
		t.Fatal(err)
	}
	typed := "\ufeff" + strings.NewReplacer("\n", " \r\n", "type: action", "Type: Action", "{draw", "{Draw", "who: target", "who: Target",
		"[Timber, Marble]", "[timber, MARBLE]", "  2:", "  Round 2:", "pregame", "Pregame", "true", "yes").Replace(smallDeck(t))
	got, err := readDeck("deck.yaml", []byte(typed))
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(card{})); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestMistakesInOptionsAreListedTogether(t *testing.T) {
	_, err := referee.SampleSetup(Rules(), everyone[:6], "deck: none.yaml\ngarnets: {Zed: 1, Bob: -1}\ntiebreak: [Bob, bob]\nround_time: 0h", "")
	if err == nil {
		t.Fatal("the options were accepted")
	}
	gametest.Includes(t, err.Error(), "exactly 7 players", ":1: the deck cannot be read", ":2: Zed is not a player",
		`:2: Bob: "-1" is not allowed`, ":3: bob is in tiebreak twice", ":4: round_time")
}

func TestTheManualsDeckLoads(t *testing.T) {
	page, err := os.ReadFile("../../docs/games/republic-deck.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	d, err := readDeck("the example", []byte(example))
	if err != nil {
		t.Fatal(err)
	}
	gametest.Includes(t, string(page), `Scout's is "`+d.Cards.describe(d.Cards[4])+`"`)
}
