package sealed

import (
	"cmp"
	"slices"

	"umpire/engine"
)

type opening struct {
	Players []string
	Rules   summary
}

type summary struct{ Named, Anonymous bool }

type question struct {
	Round    int
	Text     string
	Reworded bool
}

type answers struct {
	Round, Count int
	Given        []answer
	Silent       []string
	ForHost      bool
}

type answer struct{ Name, Text string }

type score struct {
	Name   string
	Points int64
}

type eliminated struct{ Names []string }

type nextSteps struct{}

type standing struct {
	Over                  bool
	Winners, Playing, Out []string
	Scores                []score
}

type brief struct {
	Round    int
	Open     bool
	Question string
	Scored   bool
	Points   int64
}

func (opening) Template() string    { return "sealed/opening" }
func (summary) Template() string    { return "sealed/rules" }
func (question) Template() string   { return "sealed/question" }
func (answers) Template() string    { return "sealed/answers" }
func (score) Template() string      { return "sealed/score" }
func (eliminated) Template() string { return "sealed/eliminated" }
func (nextSteps) Template() string  { return "sealed/next-steps" }
func (standing) Template() string   { return "sealed/standing" }
func (brief) Template() string      { return "sealed/brief" }

func (g *game) summary() summary {
	return summary{g.options.Reveal == named, g.options.Reveal == anonymous}
}

func (g *game) Summary(*engine.Table) engine.Content { return g.summary() }

func (g *game) Standing(t *engine.Table) engine.Content {
	s := standing{Over: t.Over, Winners: t.Names(t.Winners), Playing: t.Names(t.Playing())}
	for p, seat := range t.Seats {
		if seat.Out {
			s.Out = append(s.Out, seat.Name)
		}
		if g.Scored && (t.Over || !g.options.PrivateScores) {
			s.Scores = append(s.Scores, score{seat.Name, g.Scores[p]})
		}
	}
	slices.SortStableFunc(s.Scores, func(a, b score) int { return cmp.Compare(b.Points, a.Points) })
	return s
}

func (g *game) Brief(t *engine.Table, p engine.Player) engine.Content {
	return brief{g.Round, t.Phase.Name == answering, g.Question, g.Scored, g.Scores[p]}
}

type secrets struct {
	Round    int                      `json:"round"`
	Question string                   `json:"question"`
	Players  map[string]playerSecrets `json:"players"`
}

type playerSecrets struct {
	Score int64 `json:"score"`
	// Answer is from the last round that has closed.
	Answer string `json:"answer"`
	Out    bool   `json:"out"`
}

func (g *game) Secrets(t *engine.Table) any {
	s := secrets{g.Round, g.Question, map[string]playerSecrets{}}
	for p, seat := range t.Seats {
		player := playerSecrets{Score: g.Scores[p], Out: seat.Out}
		if g.Answers != nil {
			player.Answer = g.Answers[p]
		}
		s.Players[seat.Name] = player
	}
	return s
}
