package script_test

import (
	"strings"
	"testing"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/gamecheck"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func fromSource(tb testing.TB, source string) engine.Rules {
	tb.Helper()
	rules, err := script.FromFile("game.star", []byte(source))
	if err != nil {
		tb.Fatal(err)
	}
	return rules
}

func TestLibrary(t *testing.T) {
	starter, _ := script.Model(script.Starter)
	all := map[string]engine.Rules{script.Starter: fromSource(t, starter)}
	for _, rules := range script.Library() {
		all[rules.Name] = rules
	}
	for name, rules := range all {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, text := script.Model(name)
			if declared := fromSource(t, source); declared.Title != rules.Title || declared.Sample != rules.Sample {
				t.Errorf("the index has %q for %v, and the script %q for %v", rules.Title, rules.Sample, declared.Title, declared.Sample)
			}
			if lines := strings.Count(source, "\n"); lines > 100 {
				t.Errorf("it has %d lines", lines)
			}
			examples, err := gamecheck.Examples(rules, name, text, nil)
			if err != nil || len(examples) == 0 {
				t.Fatalf("its examples: %d, %v", len(examples), err)
			}
			gametest.Run(t, examples)
			gametest.Suite(t, rules, rules.Sample)
			setup, err := referee.SampleSetup(rules, referee.ExampleNames(rules.Sample.Players), "", "")
			if err != nil {
				t.Fatal(err)
			}
			gametest.Run(t, gamecheck.NewTrials(rules, setup, 1).Checks())
		})
	}
}

// BenchmarkRound resolves a round of twenty players, as a host's script does in
// a child process that has started, and as the library's does in this one.
func BenchmarkRound(b *testing.B) {
	for _, name := range []string{"goofspiel", "blotto"} {
		source, _ := script.Model(name)
		for place, source := range map[string]string{"library": source, "own": source + "\n# changed"} {
			b.Run(name+"/"+place, func(b *testing.B) { benchmarkRound(b, fromSource(b, source)) })
		}
	}
}

func benchmarkRound(b *testing.B, rules engine.Rules) {
	names := referee.ExampleNames(20)
	g := gametest.Start(b, rules, gametest.Config{Players: names})
	for p, name := range names {
		g.Say(name, rules.NewBot(engine.Player(p), 1).Move(g.Game.Brief(g.Table, engine.Player(p))))
	}
	setup, err := referee.SampleSetup(rules, names, "", "test")
	saved, saveErr := g.Save()
	if err != nil || saveErr != nil {
		b.Fatal(err, saveErr)
	}
	for b.Loop() {
		m, err := referee.Restore(rules, setup, saved)
		if err != nil {
			b.Fatal(err)
		}
		if m.Wake(engine.Deadline); m.Table.Phase.Number != 2 {
			b.Fatal(m.Fault())
		}
	}
}

func TestYesAndNoAsVotes(t *testing.T) {
	minority := script.Library()[0]
	for text, want := range map[string][]string{
		"no":                       {"vote no"},
		"Yes.":                     {"vote yes"},
		"I'm voting no this round": {"vote no"},
		"my vote is yes":           {"vote yes"},
		"I'm not voting yes":       nil,
		"I vote no one":            nil,
		"Bob will vote no":         nil,
		"should I vote no?":        nil,
		"no idea what to do":       nil,
		"Yes, I got your mail":     nil,
	} {
		t.Run(text, func(t *testing.T) {
			g := gametest.Start(t, minority, gametest.Config{})
			g.Send("Alice", text)
			g.Stands("Alice", want...)
		})
	}
	g := gametest.Start(t, minority, gametest.Config{})
	g.Say("Alice", "vote no")
	g.Refuses("Alice", "yes", "To change it, send “vote yes”")
}
