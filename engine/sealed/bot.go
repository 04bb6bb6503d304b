package sealed

import (
	"math/rand/v2"

	"umpire/engine"
)

// A bot gives one answer in each round, whatever the question.
type bot struct {
	chance   *rand.Rand
	answered int
}

func newBot(seat engine.Player, seed uint64) engine.Bot {
	return &bot{chance: rand.New(rand.NewPCG(seed, uint64(seat)))}
}

var botAnswers = []string{"an apple", "the Danube", "forty-two", "I have no idea"}

func (b *bot) Move(content engine.Content) string {
	view, ok := content.(brief)
	if !ok || !view.Open || view.Round == b.answered {
		return ""
	}
	b.answered = view.Round
	return "answer: " + botAnswers[b.chance.IntN(len(botAnswers))] + "\nfinal"
}
