package gametest

import (
	"testing"

	"umpire/engine"
	"umpire/internal/gamecheck"
	"umpire/internal/referee"
)

// Suite holds a game to the engine's contract, with the given players and options.
func Suite(t *testing.T, rules engine.Rules, sample engine.Sample) {
	setup, err := referee.SampleSetup(rules, referee.ExampleNames(sample.Players), sample.Options, "suite")
	if err != nil {
		t.Fatal(err)
	}
	Run(t, gamecheck.Contract(rules, setup, nil))
}

// Run runs each check as a test.
func Run(t *testing.T, checks []gamecheck.Check) {
	for _, check := range checks {
		t.Run(check.Name, func(t *testing.T) {
			if err := check.Run(); err != nil {
				t.Error(err)
			}
		})
	}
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
