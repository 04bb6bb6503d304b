package gametest

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/parser/orders"
	"umpire/templates"
)

// Suite holds a game to the engine's contract, with the given players and options.
func Suite(t *testing.T, rules engine.Rules, sample engine.Sample) {
	setup, err := referee.SampleSetup(rules, referee.ExampleNames(sample.Players), sample.Options, "suite")
	if err != nil {
		t.Fatal(err)
	}
	s := suite{rules, setup}
	t.Run("help examples parse", s.helpExamplesParse)
	t.Run("a game saved at every step is the same game", s.survivesSaving)
	t.Run("its events replay to the same game", s.replays)
	t.Run("its wording renders and holds no orders", s.wordingIsSafe)
}

type suite struct {
	rules engine.Rules
	setup referee.Setup
}

// Bots returns a game of bots in which a refused order fails the test.
func Bots(tb testing.TB, rules engine.Rules, setup referee.Setup, seed uint64) *referee.BotGame {
	tb.Helper()
	m, err := referee.New(rules, setup)
	if err != nil {
		tb.Fatal(err)
	}
	g := referee.NewBotGame(m, seed)
	g.OnRefusal = func(p engine.Player, r referee.Refused) {
		tb.Errorf("seed %d, %s: %s's %q was refused: %s", seed, g.Table.Phase.Title, g.Table.Name(p), r.Line, r.Why)
	}
	return g
}

// play has bots play the suite's game, and returns its final state.
func (s suite) play(t *testing.T, afterStep func(*referee.BotGame, referee.Outcome)) string {
	g := Bots(t, s.rules, s.setup, 1)
	g.AfterStep = func(out referee.Outcome) { afterStep(g, out) }
	if err := g.PlayOut(Epoch); err != nil {
		t.Fatal(err)
	}
	return string(mustSave(t, g.Match))
}

func mustSave(t *testing.T, m *referee.Match) []byte {
	saved, err := m.Save()
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func (s suite) helpExamplesParse(t *testing.T) {
	g := Bots(t, s.rules, s.setup, 1)
	g.At(Epoch, Epoch)
	g.Open()
	g.Wake(engine.Deadline) // a game may keep names secret in its first phase
	language := g.Game.Language()
	read := func(text string) orders.Statement {
		statements, _ := g.Grammar().Read(text)
		if len(statements) != 1 || !statements[0].IsOrder() {
			t.Fatalf("%q is not an order: %+v", text, statements)
		}
		return statements[0]
	}
	for _, verb := range slices.Concat(language.Verbs, referee.CommonVerbs()) {
		if order := read(verb.Example).Order; order.Verb != verb.Name || verb.Help == "" {
			t.Errorf("%s has no help, or its example is read as %q", verb.Name, order.Verb)
		}
	}
	for _, condition := range language.Conditions {
		plan := read("if " + condition.Example + " then " + language.Verbs[0].Example).Plan
		if plan == nil || plan.If[0][0].Verb != condition.Name {
			t.Errorf("the example of %s is read as %+v", condition.Name, plan)
		}
	}
}

func (s suite) survivesSaving(t *testing.T) {
	var straight, resumed []string
	describe := func(out referee.Outcome) string {
		notices, err := json.Marshal(out.Notices)
		return fmt.Sprint(string(notices), out.Rolls, err)
	}
	want := s.play(t, func(_ *referee.BotGame, out referee.Outcome) { straight = append(straight, describe(out)) })
	got := s.play(t, func(g *referee.BotGame, out referee.Outcome) {
		resumed = append(resumed, describe(out))
		var err error
		if g.Match, err = referee.Restore(s.rules, s.setup, mustSave(t, g.Match)); err != nil {
			t.Fatal(err)
		}
	})
	if diff := cmp.Diff(append(straight, want), append(resumed, got)); diff != "" {
		t.Errorf("the games differ:\n%.3000s", diff)
	}
}

func (s suite) replays(t *testing.T) {
	replay := Bots(t, s.rules, s.setup, 1).Match
	want := s.play(t, func(_ *referee.BotGame, out referee.Outcome) {
		for _, event := range out.Events {
			if err := replay.Replay(event); err != nil {
				t.Fatalf("%+v: %v", event, err)
			}
		}
	})
	if diff := cmp.Diff(want, string(mustSave(t, replay))); diff != "" {
		t.Errorf("the games differ:\n%.3000s", diff)
	}
}

// wordingIsSafe renders what a game says. No line of it may read as an order,
// so that a fragment quoted back without any mark does nothing.
func (s suite) wordingIsSafe(t *testing.T) {
	const timesEach = 30
	wording, _ := templates.Load(nil)
	rendered := map[string]int{}
	s.play(t, func(g *referee.BotGame, out referee.Outcome) {
		var contents []engine.Content
		for _, notice := range out.Notices {
			contents = append(contents, notice.Content)
		}
		if out.Turned || g.Table.Over {
			contents = append(contents, g.Game.Summary(g.Table), g.Game.Standing(g.Table), referee.NewHelp(g.Game.Language(), false))
		}
		if playing := g.Table.Playing(); out.Turned && !g.Table.Over {
			contents = append(contents, g.Game.Brief(g.Table, playing[g.Table.Phase.Serial%len(playing)]))
		}
		for _, content := range contents {
			if rendered[content.Template()]++; rendered[content.Template()] > timesEach {
				continue
			}
			text := render(t, wording, g.Table.Zone, content)
			statements, _ := g.Grammar().Read(text)
			asSentences, _ := g.Read(engine.Player(g.Table.Phase.Serial%len(g.Table.Seats)), text)
			statements = append(statements, asSentences...)
			if i := slices.IndexFunc(statements, func(st orders.Statement) bool { return st.IsOrder() && !st.Proposed }); i >= 0 {
				t.Fatalf("in %s, the line %q reads as an order", content.Template(), statements[i].Line)
			}
		}
	})
}
