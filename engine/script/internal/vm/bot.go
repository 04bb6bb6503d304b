package vm

import (
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"umpire/engine"
)

// playBot asks the script's own bot for a seat's orders. Without one, or if that
// returns None, it tries orders at random until the rules accept some.
func (s *script) playBot(r Request, thread *starlark.Thread, result *Result) error {
	w, err := s.newWorld(r, thread)
	if err != nil {
		return err
	}
	w.freeze()
	written, err := w.call("bot", w.players[r.Order.By])
	if err != nil {
		return err
	}
	if written != starlark.None {
		lines, err := texts("what bot returns", written)
		result.Text = strings.Join(lines, "\n")
		return w.blame("bot", err)
	}
	b := bot{script: s, thread: thread, Request: r, chance: rand.New(rand.NewChaCha8(sha256.Sum256([]byte(r.Dice))))}
	// What acts at once goes first, since it can change what is allowed.
	offered := s.Offered(r.Position.Phase)
	for _, o := range offered {
		if o.AtOnce && err == nil && b.chance.IntN(3) == 0 {
			err = b.send([]Order{o}, fewTries)
		}
	}
	for _, kind := range s.Needs(r.Position.Phase) {
		if err == nil {
			err = b.send(slices.DeleteFunc(slices.Clone(offered), func(o Order) bool { return o.Kind != kind || o.AtOnce }), manyTries)
		}
	}
	for _, o := range offered {
		if o.Optional && !o.AtOnce && err == nil && b.chance.IntN(2) == 0 {
			err = b.send([]Order{o}, fewTries)
		}
	}
	result.Moves = b.moves
	return err
}

const fewTries, manyTries = 20, 500

// A bot is one seat's turn. Its request follows the orders that it has chosen so far.
type bot struct {
	Request
	script *script
	thread *starlark.Thread
	chance *rand.Rand
	moves  []Sent
	// done is set once an order has ended the game, or the bot's part in it.
	done bool
}

// send looks for one of some orders that the rules accept.
func (b *bot) send(choices []Order, tries int) error {
	// An order that stands is checked on a frozen world, which can be used again.
	frozen, err := b.script.newWorld(b.Request, b.thread)
	for try := 0; try < tries && err == nil && !b.done; try++ {
		o := choices[b.chance.IntN(len(choices))]
		b.Order.Verb, b.Order.Args = o.Name, b.fill(o)
		countAfresh(b.thread)
		var after *world
		if o.AtOnce {
			after, err = b.script.try(b.Request, b.thread)
		} else {
			err = frozen.check(b.Order)
		}
		if _, refused := errors.AsType[refusal](err); refused {
			err = nil
		} else if err == nil {
			return b.keep(after)
		}
	}
	return err
}

func (b *bot) keep(after *world) error {
	b.moves = append(b.moves, b.Order)
	if after == nil {
		b.Orders = append(slices.Clone(b.Orders), b.Order)
		return nil
	}
	// What the real dice would make of the order cannot be known, so the next may not rest on it.
	b.done = after.change.Over || after.out[b.Order.By] || len(after.dice.Rolls) > 0
	err := after.blame("act", after.save())
	b.Position, b.Out = after.Position, after.out
	return err
}

var botWords = []string{"red", "Red", "blue", "green", "apple"}

func (b *bot) fill(o Order) (args []engine.Arg) {
	const longestList = 5
	items := 1 + b.chance.IntN(longestList)
	for _, slot := range o.Slots {
		if !slot.List {
			args = append(args, b.value(slot, 0))
		}
	}
	for item := 1; item <= items; item++ {
		for _, slot := range o.Slots {
			if slot.List {
				args = append(args, b.value(slot, item))
			}
		}
	}
	return args
}

func (b *bot) value(slot Slot, item int) engine.Arg {
	arg := engine.Arg{Slot: slot.Name, Item: item}
	switch slot.Kind {
	case NumberSlot:
		// Rules tend to allow small numbers, so half the tries are among those.
		span := slot.High - slot.Low + 1
		if slot.High == NoHigh || b.chance.IntN(2) == 0 {
			span = min(span, 2<<b.chance.IntN(8))
		}
		arg.Number = slot.Low + b.chance.Int64N(span)
	case ChoiceSlot:
		arg.Number = b.chance.Int64N(int64(len(slot.Terms)))
		arg.Text = slot.Terms[arg.Number].Name
	case TextSlot:
		arg.Text = botWords[b.chance.IntN(len(botWords))]
	default:
		arg.Number = b.chance.Int64N(int64(len(b.Out)))
	}
	return arg
}
