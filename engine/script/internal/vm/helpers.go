package vm

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"umpire/internal/spelling"
)

// helpers are the names that a script can use anywhere.
var helpers = starlark.StringDict{
	"PLAYER": newSlotType(Slot{Kind: PlayerSlot}),
	"OTHER":  newSlotType(Slot{Kind: OtherSlot}),
	"ANYONE": newSlotType(Slot{Kind: AnyoneSlot}),
	"TEXT":   newSlotType(Slot{Kind: TextSlot}),
	"HOST":   theHost,

	"number":  builtin("number", number),
	"table":   builtin("table", table),
	"names":   builtin("names", names),
	"sum":     builtin("sum", sum),
	"tally":   builtin("tally", tally),
	"highest": builtin("highest", highest),
	"refuse":  builtin("refuse", refuse),
}

const theHost opaque = "HOST"

// An opaque is a value that a script can only hand back. Its text is its type.
type opaque string

func (o opaque) String() string        { return string(o) }
func (o opaque) Type() string          { return string(o) }
func (opaque) Freeze()                 {}
func (opaque) Truth() starlark.Bool    { return true }
func (o opaque) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: %s", o) }

// A call is a script's call of one of umpire's functions.
type call struct {
	thread *starlark.Thread
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

func builtin(name string, do func(call) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return do(call{thread, name, args, kwargs})
	})
}

func (c call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...)
}

func listOf[T any](items []T, convert func(T) starlark.Value) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return starlark.NewList(values)
}

// texts reads a list of texts. One text is a list of one, and None an empty one.
func texts(what string, v starlark.Value) (list []string, err error) {
	if v == starlark.None {
		return nil, nil
	}
	items, ok := v.(starlark.Iterable)
	if !ok {
		items = starlark.Tuple{v}
	}
	for item := range starlark.Elements(items) {
		text, ok := starlark.AsString(item)
		if !ok {
			return nil, fmt.Errorf("%s must hold text in quotes, not %.40s", what, item.String())
		}
		list = append(list, text)
	}
	return list, nil
}

func names(c call) (starlark.Value, error) {
	var items starlark.Iterable
	conjunction := "and"
	if err := c.unpack("items", &items, "word?", &conjunction); err != nil {
		return nil, err
	}
	return starlark.String(cmp.Or(spelling.List(words(items), conjunction), "nobody")), nil
}

func sum(c call) (total starlark.Value, err error) {
	var items starlark.Iterable
	if err := c.unpack("numbers", &items); err != nil {
		return nil, err
	}
	total = starlark.MakeInt(0)
	for item := range starlark.Elements(items) {
		if flag, ok := item.(starlark.Bool); ok {
			item = starlark.MakeInt(asNumber(bool(flag)))
		}
		if total, err = starlark.Binary(syntax.PLUS, total, item); err != nil {
			return nil, fmt.Errorf("sum adds numbers, and was given a %s", item.Type())
		}
	}
	return total, nil
}

func asNumber(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

func tally(c call) (starlark.Value, error) {
	var items starlark.Iterable
	if err := c.unpack("items", &items); err != nil {
		return nil, err
	}
	counts := starlark.NewDict(0)
	for item := range starlark.Elements(items) {
		before, _, _ := counts.Get(item) // SetKey meets the same error
		count, ok := before.(starlark.Int)
		if !ok {
			count = starlark.MakeInt(0)
		}
		if err := counts.SetKey(item, count.Add(starlark.MakeInt(1))); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

func highest(c call) (starlark.Value, error) {
	var scores *starlark.Dict
	if err := c.unpack("scores", &scores); err != nil {
		return nil, err
	}
	var best starlark.Value
	var leaders []starlark.Value
	for key, score := range scores.Entries() {
		if best == nil {
			best = score
		}
		if higher, err := starlark.Compare(syntax.GT, score, best); err != nil {
			return nil, err
		} else if higher {
			best, leaders = score, nil
		}
		if level, _ := starlark.Equal(score, best); level {
			leaders = append(leaders, key)
		}
	}
	return starlark.NewList(leaders), nil
}

// A refusal stops a check or an act.
type refusal string

func (r refusal) Error() string { return "refuse(...) can be used only in check and act" }

func refuse(c call) (starlark.Value, error) {
	const longest = 2000
	var why string
	if err := c.unpack("reason", &why); err != nil {
		return nil, err
	}
	if why = spelling.Tidy(why); why == "" || len(why) > longest {
		return nil, fmt.Errorf("refuse needs a reason for the player, of up to %d characters", longest)
	}
	return nil, refusal(why)
}
