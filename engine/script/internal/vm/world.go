package vm

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"umpire/engine"
	"umpire/internal/spelling"
)

// A world is a position that a script is working on. It is the script's "game".
type world struct {
	opaque
	Position
	script  *script
	thread  *starlark.Thread
	values  starlark.StringDict
	players []*player
	out     []bool
	orders  []Sent
	dice    engine.Dice

	// hook is the script's function that is running. One that may only look finds the world frozen.
	hook   string
	frozen bool
	change Change
	// next is the phase that the script has asked for.
	next string
	// written counts the bytes of all its text, and pieces the paragraphs and cells of the message in hand.
	written, pieces int
}

func (s *script) newWorld(r Request, thread *starlark.Thread) (w *world, err error) {
	w = &world{opaque: "game", Position: r.Position, script: s, thread: thread, out: slices.Clone(r.Out), orders: r.Orders, dice: engine.NewDice(r.Dice, nil)}
	w.Rolled, w.Paid = maps.Clone(w.Rolled), slices.Clone(w.Paid)
	for seat := range r.Out {
		w.players = append(w.players, &player{opaque: "player", w: w, seat: engine.Player(seat), values: starlark.StringDict{}})
	}
	for seat, saved := range w.Players {
		if w.players[seat].values, err = w.loadAll(saved); err != nil {
			return nil, err
		}
	}
	w.values, err = w.loadAll(w.Values)
	return w, err
}

func (w *world) save() (err error) {
	var s saver
	if w.Values, err = s.saveAll("game", w.values); err != nil {
		return err
	}
	w.Players = make([]json.RawMessage, len(w.players))
	for seat, p := range w.players {
		if w.Players[seat], err = s.saveAll("player", p.values); err != nil {
			return err
		}
	}
	return nil
}

func (w *world) freeze() {
	if w.frozen {
		return
	}
	w.frozen = true
	w.values.Freeze()
	for _, p := range w.players {
		p.values.Freeze()
	}
}

func (w *world) playing() (seats []engine.Player) {
	for seat, out := range w.out {
		if !out {
			seats = append(seats, engine.Player(seat))
		}
	}
	return seats
}

func (w *world) playerList(seats []engine.Player) *starlark.List {
	return listOf(seats, func(seat engine.Player) starlark.Value { return w.players[seat] })
}

var gameFacts = slices.Concat([]string{"round", "phase", "players", "playing"}, slices.Sorted(maps.Keys(methods)))

func (w *world) AttrNames() []string { return slices.Concat(gameFacts, w.values.Keys()) }

func (w *world) Attr(name string) (starlark.Value, error) {
	switch name {
	case "round":
		return starlark.MakeInt(w.Round), nil
	case "phase":
		return starlark.String(w.Phase), nil
	case "players":
		return listOf(w.players, func(p *player) starlark.Value { return p }), nil
	case "playing":
		return w.playerList(w.playing()), nil
	}
	m, ok := methods[name]
	if !ok {
		return lookUp("game", w.values, name, gameFacts)
	}
	return builtin("game."+name, func(c call) (starlark.Value, error) {
		if w.frozen && !slices.Contains(m.alsoIn, w.hook) {
			return nil, fmt.Errorf("%s cannot be used in %s, which may only look at the game", c.name, w.hook)
		}
		return m.do(w, c)
	}), nil
}

func (w *world) SetField(name string, value starlark.Value) error {
	return w.set("game", w.values, name, value, gameFacts)
}

func lookUp(owner string, values starlark.StringDict, name string, facts []string) (starlark.Value, error) {
	if value := values[name]; value != nil {
		return value, nil
	}
	advice := fmt.Sprintf("give it a value first, in start, as in %s.%s = 0", owner, name)
	if near := spelling.Nearest(name, slices.Concat(facts, values.Keys())); len(near) > 0 {
		advice = fmt.Sprintf("did you mean %s? If not, %s", near[0], advice)
	}
	return nil, fmt.Errorf("%s.%s has no value; %s", owner, name, advice)
}

func (w *world) set(owner string, values starlark.StringDict, name string, value starlark.Value, facts []string) error {
	switch {
	case slices.Contains(facts, name):
		return fmt.Errorf("%s.%s is umpire's own, and cannot be set; choose another name", owner, name)
	case w.frozen:
		return errors.New(w.hook + " may only look at the game; change it in start, begin, act or resolve")
	}
	values[name] = value
	return nil
}
