// Package sealed is the game with no rules of its own: the host asks, umpire
// collects the answers in secret, and the host says what follows.
// docs/games/sealed.md describes it.
package sealed

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
)

// Rules returns the rules of a sealed game.
func Rules() engine.Rules {
	return engine.Rules{
		Name:      "sealed",
		Title:     "Sealed answers",
		Sample:    engine.Sample{Players: 6, Options: "questions: [Name a fruit., Name a river.]\nreveal: named"},
		Options:   optionTable,
		Configure: configure,
		Load: func(settings engine.Settings) (engine.Game, error) {
			g := &game{}
			return g, json.Unmarshal(settings.Data, &g.options)
		},
		NewBot: newBot,
	}
}

// A round is answering and then judging. A game whose first question is to come opens in judging.
const (
	answering = "answering"
	judging   = "judging"
)

type game struct {
	options options

	Round    int     `json:"round"`
	Question string  `json:"question,omitempty"`
	Scores   []int64 `json:"scores"`
	// Answers are the last round's, by seat.
	Answers []string `json:"answers,omitempty"`
	// Scored is set once the host has given any score.
	Scored bool `json:"scored,omitempty"`
}

func (g *game) Open(t *engine.Table) {
	g.Scores = make([]int64, len(t.Seats))
	t.Publish(opening{t.Names(t.Playing()), g.summary()})
	if len(g.options.Questions) > 0 {
		g.ask(t, g.options.Questions[0])
	} else {
		g.beginJudging(t)
	}
}

// ask opens a round. Without a question, players are sent to the thread for it.
func (g *game) ask(t *engine.Table, text string) {
	g.Round, g.Question = g.Round+1, text
	t.Begin(engine.Phase{
		When: engine.When{Name: answering, Number: g.Round}, Title: fmt.Sprint("Round ", g.Round), Needs: []string{verbAnswer},
	}, t.EndAfter(time.Duration(g.options.RoundTime)), t.Playing())
	t.Publish(question{Round: g.Round, Text: text})
	if g.Scored && !g.options.PrivateScores {
		t.Publish(g.Standing(t))
	}
}

func (g *game) beginJudging(t *engine.Table) {
	phase := engine.Phase{When: engine.When{Name: judging, Number: g.Round}, Title: fmt.Sprintf("Round %d: judging", g.Round), Confirm: len(g.options.Questions) == 0}
	if g.Round == 0 {
		phase.Title = "Preparation"
		t.Notify(engine.Notice{Content: nextSteps{}, To: []engine.Player{engine.Host}, NoSecret: true, Apart: true})
	}
	t.Begin(phase, t.EndAfter(time.Duration(g.options.JudgingTime)), nil)
}

func (g *game) Wake(t *engine.Table, _ string) {
	switch questions := g.options.Questions; {
	case t.Phase.Name == answering:
		g.collect(t)
		g.beginJudging(t)
	case len(questions) == 0:
		g.ask(t, "")
	case g.Round < len(questions):
		g.ask(t, questions[g.Round])
	default:
		g.finish(t, g.leaders(t))
	}
}

// collect gives the answers to the host, and to the public what the options say.
func (g *game) collect(t *engine.Table) {
	g.Answers = make([]string, len(t.Seats))
	all := answers{Round: g.Round}
	for _, p := range t.Playing() {
		if e, sent := t.Order(p, verbAnswer); sent {
			g.Answers[p] = e.Name("text")
			all.Given = append(all.Given, answer{t.Name(p), g.Answers[p]})
		} else {
			all.Silent = append(all.Silent, t.Name(p))
		}
	}
	public := answers{Round: g.Round, Count: len(all.Given)}
	switch g.options.Reveal {
	case named:
		public.Given, public.Silent = all.Given, all.Silent
	case anonymous:
		for _, a := range all.Given {
			public.Given = append(public.Given, answer{Text: a.Text})
		}
		// The order of the seats, or of writing, would tell whose each is.
		slices.SortFunc(public.Given, func(a, b answer) int { return strings.Compare(a.Text, b.Text) })
	}
	t.Publish(public)
	if all.ForHost = true; g.options.Reveal != named {
		t.Notify(engine.Notice{Content: all, To: []engine.Player{engine.Host}, Apart: true})
	}
}

// leaders returns those still playing with the highest score.
func (g *game) leaders(t *engine.Table) []engine.Player {
	playing := t.Playing()
	return slices.DeleteFunc(slices.Clone(playing), func(p engine.Player) bool {
		return slices.ContainsFunc(playing, func(other engine.Player) bool { return g.Scores[other] > g.Scores[p] })
	})
}

func (g *game) finish(t *engine.Table, winners []engine.Player) {
	t.Finish(winners...)
	t.Publish(g.Standing(t))
}

// Holds is never asked, since there are no conditions.
func (*game) Holds(*engine.Table, engine.Player, engine.Order) (bool, error) {
	return false, engine.Refuse("This game has no plans.")
}

// Remove has nothing to do: the host says when the game ends.
func (*game) Remove(*engine.Table, engine.Player) {}
