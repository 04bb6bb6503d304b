package referee

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"umpire/engine"
	"umpire/parser/orders"
)

// A BotGame is a match played by bots, without mail.
type BotGame struct {
	*Match
	Bots []engine.Bot
	// AfterStep, if set, sees the outcome of each message and timer. It may
	// swap the Match for an equal one.
	AfterStep func(Outcome)
	// OnRefusal, if set, sees each line of a bot's that was not accepted.
	OnRefusal func(engine.Player, Refused)

	turns *rand.Rand
	// unread are the players who have mail that they have not answered.
	unread []engine.Player
}

// NewBotGame seats a bot at each place of a match that has not been opened.
func NewBotGame(m *Match, seed uint64) *BotGame {
	g := &BotGame{Match: m, turns: rand.New(rand.NewPCG(seed, 0))}
	for p := range m.Table.Seats {
		g.Bots = append(g.Bots, m.Rules.NewBot(engine.Player(p), seed))
	}
	return g
}

// maxBotSteps is far beyond any real game, and stops one that never ends.
const maxBotSteps = 200_000

// PlayOut opens the game at a time and plays it to its end. Bots answer their
// mail in a random order, a second apart; when none has any, time jumps to the
// next timer.
func (g *BotGame) PlayOut(start time.Time) (err error) {
	if fault := engine.Catch(func() { err = g.playOut(start) }); fault != nil {
		return fault
	}
	return err
}

func (g *BotGame) playOut(start time.Time) error {
	g.At(start, start)
	g.Open()
	g.deliver()
	for range maxBotSteps {
		t := g.Table
		if t.Over {
			return nil
		}
		timer, ok := g.Next()
		if !ok {
			return errors.New("the game is not over, and no timer is running")
		}
		switch {
		case g.AllFinal():
			g.Wake(engine.Deadline)
		case len(g.unread) == 0 || !timer.At.After(t.Now.Add(time.Second)):
			g.At(timer.At, timer.At)
			g.Wake(timer.Name)
		case !g.answer():
			continue
		}
		g.deliver()
	}
	return fmt.Errorf("the game had not ended after %d steps", maxBotSteps)
}

// answer lets one bot read its mail, and reports whether it replied.
func (g *BotGame) answer() bool {
	i := g.turns.IntN(len(g.unread))
	p := g.unread[i]
	g.unread = slices.Delete(g.unread, i, i+1)
	if g.Table.Seats[p].Out {
		return false
	}
	text := g.Bots[p].Move(g.Game.Brief(g.Table, p))
	if text == "" {
		return false
	}
	now := g.Table.Now.Add(time.Second)
	g.At(now, now)
	receipt := g.Play(Message{By: p, Written: now, Request: skipRequest}, text)
	for _, line := range receipt.Ignored {
		receipt.Refused = append(receipt.Refused, Refused{line, "It was taken for talk."})
	}
	for _, refused := range receipt.Refused {
		if g.OnRefusal != nil {
			g.OnRefusal(p, refused)
		}
	}
	g.mail(p)
	return true
}

func skipRequest(st orders.Statement) (string, error) { return st.Order.Text, nil }

func (g *BotGame) deliver() {
	out := g.Take()
	if out.Fault != nil {
		panic(out.Fault) // as a scripted bot does
	}
	everyone := out.Turned
	for _, notice := range out.Notices {
		everyone = everyone || notice.Public && notice.Pace == engine.Prompt
		if notice.Pace != engine.Quiet {
			g.mail(notice.To...)
		}
	}
	if everyone {
		g.mail(g.Table.Playing()...)
	}
	if g.AfterStep != nil {
		g.AfterStep(out)
	}
}

func (g *BotGame) mail(to ...engine.Player) {
	for _, p := range to {
		if p >= 0 && !slices.Contains(g.unread, p) {
			g.unread = append(g.unread, p)
		}
	}
}

// ExampleNames returns names for a table of bots.
func ExampleNames(count int) []string {
	names := []string{
		"Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi", "Ivan", "Judy",
		"Ken", "Lena", "Mallory", "Niaj", "Olivia", "Peggy", "Quinn", "Rupert", "Sybil", "Trent",
	}
	for len(names) < count {
		names = append(names, "Player "+strconv.Itoa(len(names)+1))
	}
	return names[:count]
}
