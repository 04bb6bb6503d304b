package script

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
	"umpire/internal/referee"
)

// A bot sends one message in each phase.
type bot struct {
	seat engine.Player
	seed uint64
	// answered is the serial of the last phase in which it did.
	answered int
}

func newBot(seat engine.Player, seed uint64) engine.Bot { return &bot{seat: seat, seed: seed} }

// Move panics with an [engine.Fault] if the script fails.
func (b *bot) Move(content engine.Content) string {
	view, ok := content.(brief)
	// A phase that does not wait for the bot may be over before its message is in.
	if !ok || view.serial == b.answered || len(view.Orders) == 0 || view.Excused && !view.secret {
		return ""
	}
	b.answered = view.serial
	// Final comes first, since an order may put its sender out.
	return referee.VerbFinal + "\n\n" + view.move(fmt.Sprint("bot ", b.seed, b.seat, view.serial))
}

// botMove returns a way to find orders for p, on a copy of the game and with other dice than the game's.
func (g *game) botMove(t *engine.Table, p engine.Player) func(dice string) string {
	now, r, seats, names := *g, g.request(t, vm.Bot), slices.Clone(t.Seats), seatNames(t)
	return func(dice string) string {
		r.Dice, r.Order.By = dice, p
		result := now.ask(r, names)
		lines := []string{vm.WithNames(result.Text, names)}
		grammar := referee.NewGrammar(now.Language(), seats)
		for _, move := range result.Moves {
			lines = append(lines, grammar.Complete(engine.Order{Verb: move.Verb, Args: move.Args}).Text)
		}
		return strings.TrimSpace(strings.Join(lines, "\n\n"))
	}
}
