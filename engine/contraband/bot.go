package contraband

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"umpire/engine"
)

// A bot bluffs at random, believes its notices, and now and then sleeps through
// a phase, so that a demo shows reminders and deadlines too.
type bot struct {
	luck     *rand.Rand
	answered engine.When
}

func newBot(seat engine.Player, seed uint64) engine.Bot {
	return &bot{luck: rand.New(rand.NewPCG(seed, uint64(seat)+1))}
}

func (b *bot) oneIn(n int) bool { return b.luck.IntN(n) == 0 }

func pick[T any](b *bot, choices []T) T { return choices[b.luck.IntN(len(choices))] }

func (b *bot) Move(content engine.Content) string {
	view := content.(brief)
	now := engine.When{Name: view.Phase, Number: view.Round}
	if b.answered == now {
		return ""
	}
	if b.answered = now; b.oneIn(40) {
		return ""
	}
	var lines []string
	switch view.Phase {
	case seating:
		if view.Switcheroos > 0 {
			lines = append(lines, fmt.Sprintf("switcheroo %s and %s", view.Rivals[0], pick(b, view.Rivals[1:])))
		}
	case smuggling:
		lines = b.smuggle(view)
	case inspection:
		lines = b.inspect(view)
	}
	return strings.Join(append(lines, "final"), "\n")
}

func (b *bot) smuggle(view brief) []string {
	lines := []string{"smuggle nothing"}
	if len(view.Runs) > 0 && !b.oneIn(3) {
		lines[0] = pick(b, view.Runs).Order
	}
	if b.oneIn(4) {
		lines = append(lines, fmt.Sprintf("forward from %s to %s", pick(b, view.Teammates), pick(b, view.Rivals)))
	}
	if b.oneIn(3) {
		lines = append(lines, fmt.Sprintf("forward from %s to %s", pick(b, view.Rivals), pick(b, view.Teammates)))
	}
	if view.MayOfferTreason && b.oneIn(8) {
		lines = append(lines, "treason")
	}
	if view.MayGiveCard && b.oneIn(10) {
		lines = append(lines, "give card to "+pick(b, view.Teammates))
	}
	if view.Round < rounds && b.oneIn(10) {
		lines = append(lines, fmt.Sprintf("round %d: if opponent smuggles 100 then doubt 100 else pass", view.Round+1))
	}
	return lines
}

func (b *bot) inspect(view brief) []string {
	lines := []string{"pass"}
	if len(view.Doubts) > 0 && !view.OpponentInactive && b.oneIn(2) {
		lines[0] = pick(b, view.Doubts).Order
	}
	for _, n := range view.Notices {
		order := "doubt " + n.Amount.millions()
		if n.Smuggler == view.Opponent && slices.ContainsFunc(view.Doubts, func(d doubtChoice) bool { return d.Order == order }) {
			lines[0] = order
		}
	}
	if len(view.Offers) > 0 && !b.oneIn(5) {
		lines = append(lines, "vote "+view.Offers[0])
	}
	return lines
}
