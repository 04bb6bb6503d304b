package sealed

import (
	"slices"

	"umpire/engine"
)

const (
	verbAnswer    = "answer"
	verbAsk       = "ask"
	verbScore     = "score"
	verbAdjust    = "adjust"
	verbEliminate = "eliminate"
	verbFinish    = "finish"
)

func (*game) Language() engine.Language {
	return engine.Language{
		Phases: []engine.PhaseKind{{Name: answering, Unit: "round"}, {Name: judging, NoFinal: true}},
		Verbs:  verbs,
	}
}

var verbs = []engine.Verb{
	{
		Name: verbAnswer, FreeText: true, Example: "answer: the Danube", Forms: []string{"answer: {text}", "answer {text}"},
		Help: "Gives your answer in secret, up to the next blank line. A later one replaces it.",
	},
	{
		Name: verbAsk, Host: true, Long: true, Life: engine.AtOnce, Example: "ask: Name a river.", Forms: []string{"ask : {words:text}"},
		Help: "Opens the next round with a question or a task, up to the next blank line. While one is open, it rewords that.",
	},
	{
		Name: verbScore, Host: true, Life: engine.AtOnce, Example: "score Bob +3", Forms: []string{"score {player} {points:change} [points|point]"},
		Help: "With + or -, moves a player's score. A plain number sets it.",
	},
	{
		Name: verbAdjust, Host: true, Life: engine.AtOnce, Example: "adjust Bob score 10", Forms: []string{"adjust {player} score [to] {points:change}"},
		Help: "Is the same as score.",
	},
	{
		Name: verbEliminate, Host: true, Life: engine.AtOnce, Example: "eliminate Bob", Forms: []string{"eliminate {player}..."},
		Help: "Puts one or more players out, and announces it.",
	},
	{
		Name: verbFinish, Host: true, Life: engine.AtOnce, Example: "finish with Alice, Bob",
		Forms: []string{"finish with {player}...", "finish with (nobody|no one|no winner)"},
		Help:  "Ends the game with those winners, or “with nobody”.",
	},
}

func playersOf(m engine.Move) (players []engine.Player) {
	for _, item := range m.Items("player") {
		players = append(players, item.Player("player"))
	}
	slices.Sort(players)
	return slices.Compact(players)
}

func (*game) Check(t *engine.Table, m engine.Move) error {
	switch {
	case t.Over:
		return engine.Refuse("The game is over. To change the result, undo it first.")
	case m.Verb == verbAnswer && m.Certain() && t.Phase.Name != answering:
		return engine.Refuse("No question is open. Wait for the next one, or send “tell host: …”.")
	case m.Verb == verbEliminate:
		for _, p := range playersOf(m) {
			if t.Seats[p].Out {
				return engine.Refuse("%s is already out.", t.Name(p))
			}
		}
	}
	return nil
}

func (g *game) Apply(t *engine.Table, m engine.Move) {
	switch m.Verb {
	case verbAsk:
		if text := m.Name("words"); t.Phase.Name == answering {
			g.Question = text
			t.Publish(question{Round: g.Round, Text: text, Reworded: true})
		} else {
			g.ask(t, text)
		}
	case verbScore, verbAdjust:
		g.score(t, m.Player("player"), m.Order)
	case verbEliminate:
		for _, p := range playersOf(m) {
			t.Eliminate(p)
		}
		t.Publish(eliminated{t.Names(playersOf(m))})
	case verbFinish:
		g.finish(t, playersOf(m))
	}
}

// score tells only its owner. A host enters many at once, so the public has them with the next question.
func (g *game) score(t *engine.Table, p engine.Player, o engine.Order) {
	g.Scores[p], g.Scored = o.Adjust("points", g.Scores[p]), true
	t.Notify(engine.Notice{Content: score{Points: g.Scores[p]}, To: []engine.Player{p}, Pace: engine.Gathered})
}
