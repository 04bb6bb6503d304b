// Package gamecheck holds a game to the engine's contract, and runs a script's
// example rounds. It serves both umpire's own tests and "umpire test".
package gamecheck

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/parser/orders"
	"umpire/templates"
)

// Epoch is when the games of a check open.
var Epoch = time.Date(2027, time.January, 9, 10, 0, 0, 0, time.UTC)

// A Check is one thing that must hold of a game.
type Check struct {
	Name string
	Run  func() error
}

// Contract returns the checks that every game passes. If onSentence is set, it is
// given each line of the game's that only the reader of sentences takes for an
// order, and such a line is then no failure.
func Contract(rules engine.Rules, setup referee.Setup, onSentence func(line, order string)) []Check {
	c := contract{rules, setup, onSentence}
	return []Check{
		{"help examples parse", c.helpExamplesParse},
		{"a game saved at every step is the same game", c.survivesSaving},
		{"its events replay to the same game", c.replays},
		{"its wording renders and holds no orders", c.wordingIsSafe},
	}
}

type contract struct {
	rules      engine.Rules
	setup      referee.Setup
	onSentence func(line, order string)
}

// play has bots play the game, and returns its final state. It fails if an order of theirs is refused.
func (c contract) play(seed uint64, afterStep func(*referee.BotGame, referee.Outcome) error) (string, error) {
	m, err := referee.New(c.rules, c.setup)
	if err != nil {
		return "", err
	}
	g := referee.NewBotGame(m, seed)
	g.OnRefusal = func(p engine.Player, r referee.Refused) {
		if g.Fault() == nil {
			err = cmp.Or(err, fmt.Errorf("in %s, the bot for %s sent “%s”, which was refused: %s", g.Table.Phase.Title, g.Table.Name(p), r.Line, r.Why))
		}
	}
	g.AfterStep = func(out referee.Outcome) {
		if err == nil {
			err = afterStep(g, out)
		}
	}
	if stopped := g.PlayOut(Epoch); stopped != nil && g.Table.Phase.Serial > 0 {
		return "", cmp.Or(err, fmt.Errorf("%w (in %s)", stopped, g.Table.Phase.Title))
	} else if err = cmp.Or(err, stopped); err != nil {
		return "", err
	}
	saved, err := g.Save()
	return string(saved), err
}

func (c contract) helpExamplesParse() error {
	g, err := referee.New(c.rules, c.setup)
	if err != nil {
		return err
	}
	g.At(Epoch, Epoch)
	g.Open()
	g.Wake(engine.Deadline) // a game may keep names secret in its first phase
	language := g.Game.Language()
	// The examples name four players, whom a small table lacks.
	seats := slices.Clone(g.Table.Seats)
	for _, name := range referee.ExampleNames(4)[min(4, len(seats)):] {
		seats = append(seats, engine.Seat{Name: name})
	}
	grammar := referee.NewGrammar(language, seats)
	read := func(text string) orders.Statement {
		if statements, _ := grammar.Read(text); len(statements) == 1 {
			return statements[0]
		}
		return orders.Statement{}
	}
	for _, verb := range slices.Concat(language.Verbs, referee.CommonVerbs()) {
		if order := read(verb.Example).Order; order.Verb != verb.Name || verb.Help == "" {
			return fmt.Errorf("%s has no help, or its example “%s” is read as %q", verb.Name, verb.Example, order.Verb)
		}
	}
	for _, condition := range language.Conditions {
		plan := read("if " + condition.Example + " then " + language.Verbs[0].Example).Plan
		if plan == nil || plan.If[0][0].Verb != condition.Name {
			return fmt.Errorf("the example of %s is read as %+v", condition.Name, plan)
		}
	}
	return nil
}

func (c contract) survivesSaving() error {
	var straight, resumed []string
	describe := func(out referee.Outcome) string {
		notices, err := json.Marshal(out.Notices)
		return fmt.Sprint(string(notices), out.Rolls, err)
	}
	want, err := c.play(1, func(_ *referee.BotGame, out referee.Outcome) error {
		straight = append(straight, describe(out))
		return nil
	})
	if err != nil {
		return err
	}
	got, err := c.play(1, func(g *referee.BotGame, out referee.Outcome) error {
		resumed = append(resumed, describe(out))
		saved, err := g.Save()
		if err != nil {
			return err
		}
		restored, err := referee.Restore(c.rules, c.setup, saved)
		g.Match = cmp.Or(restored, g.Match)
		return err
	})
	return cmp.Or(err, difference(append(straight, want), append(resumed, got)))
}

func (c contract) replays() error {
	replay, err := referee.New(c.rules, c.setup)
	if err != nil {
		return err
	}
	want, err := c.play(1, func(_ *referee.BotGame, out referee.Outcome) error {
		for _, event := range out.Events {
			if err := replay.Replay(event); err != nil {
				return fmt.Errorf("the %s %q cannot be replayed: %w", event.Kind, event.Text, err)
			}
		}
		return nil
	})
	got, saveErr := replay.Save()
	return cmp.Or(err, saveErr, difference([]string{want}, []string{string(got)}))
}

// difference shows where two accounts of a game part.
func difference(want, got []string) error {
	const before, shown = 100, 400
	for i := range min(len(want), len(got)) {
		if a, b := want[i], got[i]; a != b {
			at := 0
			for at < min(len(a), len(b)) && a[at] == b[at] {
				at++
			}
			at = max(0, at-before)
			return fmt.Errorf("the games differ at step %d:\n%.*s\n%.*s", i+1, shown, a[at:], shown, b[at:])
		}
	}
	return nil
}

// wordingIsSafe renders what a game says. No line of it may read as an order,
// so that a fragment quoted back without any mark does nothing.
func (c contract) wordingIsSafe() error {
	const timesEach = 30
	wording, _ := templates.Load(nil)
	rendered := map[string]int{}
	_, err := c.play(1, func(g *referee.BotGame, out referee.Outcome) error {
		for _, content := range contentsOf(g.Match, out) {
			if rendered[content.Template()]++; rendered[content.Template()] > timesEach {
				continue
			}
			text, err := Text(wording, g.Table.Zone, content)
			if err != nil {
				return err
			}
			statements, _ := g.Grammar().Read(text)
			asSentences, _ := g.Read(engine.Player(g.Table.Phase.Serial%len(g.Table.Seats)), text)
			for i, st := range slices.Concat(statements, asSentences) {
				switch {
				case !st.IsOrder() || st.Proposed || st.Bare:
				case i >= len(statements) && c.onSentence != nil:
					c.onSentence(st.Line, st.Plain())
				default:
					return fmt.Errorf("the line “%s” (in %s) is the order “%s”, and would count if a player quoted it; put other words before it",
						st.Line, content.Template(), st.Plain())
				}
			}
		}
		return nil
	})
	return err
}

// contentsOf returns what a step said, and after a turn the views.
func contentsOf(m *referee.Match, out referee.Outcome) (contents []engine.Content) {
	for _, notice := range out.Notices {
		contents = append(contents, notice.Content)
	}
	t := m.Table
	if out.Turned || t.Over {
		contents = append(contents, m.Game.Summary(t), m.Game.Standing(t), referee.NewHelp(m.Game.Language(), false))
	}
	if playing := t.Playing(); out.Turned && !t.Over && len(playing) > 0 {
		contents = append(contents, m.Game.Brief(t, playing[t.Phase.Serial%len(playing)]))
	}
	return contents
}

// Text renders contents as a mail's plain text.
func Text(wording *templates.Set, zone *time.Location, contents ...engine.Content) (string, error) {
	var pieces []templates.Markdown
	for _, content := range contents {
		piece, err := wording.Write(content.Template(), content, zone)
		if err != nil {
			return "", err
		}
		pieces = append(pieces, piece)
	}
	return templates.Text(templates.Join(pieces...)), nil
}
