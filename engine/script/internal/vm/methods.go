package vm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"umpire/engine"
	"umpire/internal/spelling"
)

// A method is something that a script can do with its game.
type method struct {
	do func(*world, call) (starlark.Value, error)
	// alsoIn are the hooks that may use it although they change nothing.
	alsoIn []string
}

var methods = map[string]method{
	"orders":      {(*world).listOrders, []string{"check", "bot", "expect"}},
	"roll":        {(*world).roll, []string{"bot"}},
	"pick":        {(*world).pick, []string{"bot"}},
	"shuffle":     {(*world).shuffle, []string{"bot"}},
	"say":         {do: (*world).say},
	"tell":        {do: (*world).tell},
	"eliminate":   {do: (*world).eliminate},
	"bring_back":  {do: (*world).bringBack},
	"wait_for":    {do: (*world).waitFor},
	"title_phase": {do: (*world).titlePhase},
	"go_to":       {do: (*world).goTo},
	"pay":         {do: (*world).pay},
	"finish":      {do: (*world).finish},
}

func (w *world) listOrders(c call) (starlark.Value, error) {
	var name string
	if err := c.unpack("name?", &name); err != nil {
		return nil, err
	}
	switch declared, known := w.script.Order(name); {
	case name != "" && !known:
		return nil, fmt.Errorf("there is no order called %q%s", name, suggest(name, w.script.orderNames()))
	case declared.AtOnce:
		return nil, fmt.Errorf("%s acts at once, so it never stands; in act, keep what you need of it on the game", name)
	}
	standing := slices.DeleteFunc(slices.Clone(w.orders), func(sent Sent) bool { return name != "" && sent.Verb != name })
	return listOf(standing, func(sent Sent) starlark.Value { return w.orderValue(sent) }), nil
}

// label makes a script's label one that no other roll of the game has.
func (w *world) label(label string) (string, error) {
	const longest = 200
	switch {
	case len(w.dice.Rolls) > maxRolls:
		return "", fmt.Errorf("the script rolls more than %d times at one go", maxRolls)
	case label == "" || len(label) > longest:
		return "", fmt.Errorf("a roll needs a label that says what it decides, of up to %d characters", longest)
	}
	label = spelling.Tidy(replaceMarks(label, func(seat int) string { return "seat " + strconv.Itoa(seat+1) }))
	if w.Rolled == nil {
		w.Rolled = map[string]int{}
	}
	w.Rolled[label]++
	return fmt.Sprintf("%s %d: %s (%d)", w.Phase, w.Round, label, w.Rolled[label]), nil
}

func (w *world) roll(c call) (starlark.Value, error) {
	var label string
	var sides int
	if err := c.unpack("label", &label, "sides", &sides); err != nil {
		return nil, err
	} else if sides < 1 {
		return nil, fmt.Errorf("a die cannot have %d sides", sides)
	}
	label, err := w.label(label)
	if err != nil {
		return nil, err
	}
	return starlark.MakeInt(w.dice.Roll(label, sides)), nil
}

func (w *world) choices(c call) (label string, items []starlark.Value, err error) {
	var choices starlark.Iterable
	if err := c.unpack("label", &label, "items", &choices); err != nil {
		return "", nil, err
	}
	if starlark.Len(choices) > maxRolls {
		return "", nil, fmt.Errorf("%s takes %d items at most", c.name, maxRolls)
	}
	label, err = w.label(label)
	return label, slices.Collect(starlark.Elements(choices)), err
}

func (w *world) pick(c call) (starlark.Value, error) {
	label, items, err := w.choices(c)
	if err != nil {
		return nil, err
	} else if len(items) == 0 {
		return nil, errors.New("game.pick was given an empty list, so there is nothing to pick")
	}
	return engine.Pick(&w.dice, label, items), nil
}

func (w *world) shuffle(c call) (starlark.Value, error) {
	label, items, err := w.choices(c)
	if err != nil {
		return nil, err
	}
	engine.Shuffle(&w.dice, label, items)
	return starlark.NewList(items), nil
}

func (w *world) say(c call) (starlark.Value, error) { return w.notify(c, nil, c.args) }

func (w *world) tell(c call) (starlark.Value, error) {
	if len(c.args) < 2 {
		return nil, errors.New(`game.tell needs whom to tell and then what, as in game.tell(player, "Hello.")`)
	}
	if who, ok := c.args[0].(opaque); ok && who == theHost {
		return w.notify(c, []engine.Player{engine.Host}, c.args[1:])
	}
	to, err := players(c.name, c.args[0])
	if err != nil || len(to) == 0 {
		return starlark.None, err
	}
	return w.notify(c, to, c.args[1:])
}

func (w *world) notify(c call, to []engine.Player, parts starlark.Tuple) (starlark.Value, error) {
	if len(c.kwargs) > 0 {
		return nil, fmt.Errorf("%s takes only text and tables, without names such as %s", c.name, c.kwargs[0][0])
	} else if len(w.change.Notices) == maxNotices {
		return nil, fmt.Errorf("the script says and tells more than %d things at one time", maxNotices)
	}
	blocks, err := w.blocks(parts)
	if len(blocks) > 0 {
		w.change.Notices = append(w.change.Notices, Notice{to, blocks})
	}
	return starlark.None, err
}

func (c call) players() ([]engine.Player, error) {
	var who starlark.Value
	if err := c.unpack("players", &who); err != nil {
		return nil, err
	}
	return players(c.name, who)
}

func (w *world) eliminate(c call) (starlark.Value, error) {
	seats, err := c.players()
	for _, seat := range seats {
		w.out[seat] = true
	}
	return starlark.None, err
}

func (w *world) bringBack(c call) (starlark.Value, error) {
	seats, err := c.players()
	for _, seat := range seats {
		w.out[seat] = slices.Contains(w.Removed, seat)
	}
	return starlark.None, err
}

func (w *world) waitFor(c call) (_ starlark.Value, err error) {
	if w.hook != "begin" {
		return nil, errors.New("game.wait_for can be used only in begin")
	}
	w.change.Waiting, err = c.players()
	w.change.Excused = slices.DeleteFunc(w.playing(), func(p engine.Player) bool { return slices.Contains(w.change.Waiting, p) })
	return starlark.None, err
}

func (w *world) titlePhase(c call) (starlark.Value, error) {
	if w.hook != "begin" {
		return nil, errors.New("game.title_phase can be used only in begin")
	}
	if err := c.unpack("title", &w.change.Title); err != nil {
		return nil, err
	}
	return starlark.None, w.count([]Block{{Text: w.change.Title}})
}

func (w *world) goTo(c call) (starlark.Value, error) {
	switch err := c.unpack("phase", &w.next); {
	case err != nil:
		return nil, err
	case w.hook != "start" && w.hook != "resolve":
		return nil, errors.New("game.go_to can be used only in start and resolve")
	case w.script.PhaseIndex(w.next) < 0:
		return nil, fmt.Errorf("there is no phase called %q%s", w.next, suggest(w.next, w.script.phaseNames()))
	}
	return starlark.None, nil
}

func (w *world) pay(c call) (starlark.Value, error) {
	var p *player
	var amount int64
	if err := c.unpack("player", &p, "amount", &amount); err != nil {
		return nil, err
	}
	if amount < -maxPayment || amount > maxPayment || w.Paid[p.seat]+amount < -maxPayment || w.Paid[p.seat]+amount > maxPayment {
		return nil, fmt.Errorf("a game may pay or charge a player %d at most", int64(maxPayment))
	}
	w.Paid[p.seat] += amount
	return starlark.None, nil
}

func (w *world) finish(c call) (_ starlark.Value, err error) {
	if w.Values == nil {
		return nil, errors.New("the game cannot finish before anyone has played")
	}
	w.change.Over = true
	w.change.Winners, err = c.players()
	slices.Sort(w.change.Winners)
	return starlark.None, err
}
