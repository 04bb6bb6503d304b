package vm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"umpire/engine"
)

// A script's values are saved as JSON. None, flags, whole numbers, text and lists
// are JSON's own. Anything else is an object whose one key is its type, so that a
// dict keeps its order and its keys their types.

// A saver turns values into what encoding/json can write.
type saver struct{ size int }

func (s *saver) saveAll(owner string, values starlark.StringDict) (json.RawMessage, error) {
	saved := make(map[string]any, len(values))
	for _, name := range values.Keys() {
		var err error
		if saved[name], err = s.save(values[name], 0); err != nil {
			return nil, fmt.Errorf("%s.%s cannot be saved: %w", owner, name, err)
		}
	}
	return json.Marshal(saved)
}

func (s *saver) save(value starlark.Value, depth int) (any, error) {
	const deepest, overhead = 30, 4
	if text, ok := value.(starlark.String); ok {
		s.size += len(text)
	}
	if s.size += overhead; s.size > maxState {
		return nil, fmt.Errorf("the game has grown past %d MB", maxState>>20)
	} else if depth > deepest {
		return nil, errors.New("it holds itself, or is nested too deeply")
	}
	switch value := value.(type) {
	case starlark.NoneType:
		return nil, nil
	case starlark.Bool:
		return bool(value), nil
	case starlark.String:
		return string(value), nil
	case starlark.Int:
		if n, ok := value.Int64(); ok {
			return n, nil
		}
		return nil, errors.New("a number in it is too large")
	case starlark.Float:
		if f := float64(value); !math.IsInf(f, 0) && !math.IsNaN(f) {
			return map[string]any{"float": f}, nil
		}
		return nil, errors.New("a number in it is too large")
	case *player:
		return map[string]any{"player": value.seat}, nil
	case *sentOrder:
		fields := starlark.NewDict(len(value.fields))
		for _, name := range value.fields.Keys() {
			_ = fields.SetKey(starlark.String(name), value.fields[name]) // text is always a good key
		}
		pairs, err := s.savePairs(fields, depth)
		return map[string]any{"order": pairs}, err
	case *starlark.Dict:
		pairs, err := s.savePairs(value, depth)
		return map[string]any{"dict": pairs}, err
	case *starlark.List:
		return s.saveItems(value, depth)
	case starlark.Tuple, *starlark.Set:
		items, err := s.saveItems(value.(starlark.Iterable), depth)
		return map[string]any{value.Type(): items}, err
	case starlark.Iterable:
		return nil, fmt.Errorf("it holds a %s; put list(...) round that", value.Type())
	}
	return nil, fmt.Errorf("it holds a %s; keep only numbers, text, players, orders, and lists and dicts of those", value.Type())
}

func (s *saver) saveItems(values starlark.Iterable, depth int) ([]any, error) {
	items := []any{}
	for value := range starlark.Elements(values) {
		item, err := s.save(value, depth+1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// savePairs lists a dict's keys and values in turn.
func (s *saver) savePairs(dict *starlark.Dict, depth int) ([]any, error) {
	var flat starlark.Tuple
	for key, value := range dict.Entries() {
		flat = append(flat, key, value)
	}
	return s.saveItems(flat, depth)
}

func decode(data json.RawMessage) (saved map[string]any, err error) {
	if data == nil {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&saved)
	return saved, err
}

func (w *world) loadAll(data json.RawMessage) (starlark.StringDict, error) {
	saved, err := decode(data)
	values := make(starlark.StringDict, len(saved))
	for name, value := range saved {
		values[name] = w.load(value)
	}
	return values, err
}

func (w *world) load(saved any) starlark.Value {
	switch saved := saved.(type) {
	case bool:
		return starlark.Bool(saved)
	case string:
		return starlark.String(saved)
	case json.Number:
		n, _ := saved.Int64()
		return starlark.MakeInt64(n)
	case []any:
		return listOf(saved, w.load)
	case map[string]any:
		for kind, content := range saved {
			return w.loadTyped(kind, content)
		}
	}
	return starlark.None
}

// loadTyped ignores errors, since what was once a key still is one.
func (w *world) loadTyped(kind string, content any) starlark.Value {
	if number, ok := content.(json.Number); ok {
		f, _ := number.Float64()
		if kind == "player" {
			return w.players[int(f)]
		}
		return starlark.Float(f)
	}
	var items starlark.Tuple
	for _, item := range content.([]any) {
		items = append(items, w.load(item))
	}
	switch kind {
	case "set":
		set := starlark.NewSet(len(items))
		for _, item := range items {
			_ = set.Insert(item)
		}
		return set
	case "dict":
		dict := starlark.NewDict(len(items) / 2)
		for i := 0; i < len(items); i += 2 {
			_ = dict.SetKey(items[i], items[i+1])
		}
		return dict
	case "order":
		order := &sentOrder{"order", starlark.StringDict{}}
		for i := 0; i < len(items); i += 2 {
			order.fields[asText(items[i])] = items[i+1]
		}
		return order
	}
	return items
}

// Readable returns saved values as a person would write them in JSON, with the players' names.
func Readable(data json.RawMessage, names []string) map[string]any {
	saved, _ := decode(data) // it was written by saveAll
	values := make(map[string]any, len(saved))
	for name, value := range saved {
		values[name] = readable(value, names)
	}
	return values
}

func readable(saved any, names []string) any {
	switch saved := saved.(type) {
	case string:
		return WithNames(saved, names)
	case []any:
		items := make([]any, len(saved))
		for i, item := range saved {
			items[i] = readable(item, names)
		}
		return items
	case map[string]any:
		for kind, content := range saved {
			return readableTyped(kind, readable(content, names), names)
		}
	}
	return saved
}

func readableTyped(kind string, content any, names []string) any {
	switch kind {
	case "player":
		seat, _ := content.(json.Number).Int64()
		return WithNames(mark(engine.Player(seat)), names)
	case "dict", "order":
		object, items := map[string]any{}, content.([]any)
		for i := 0; i < len(items); i += 2 {
			object[fmt.Sprint(items[i])] = items[i+1]
		}
		return object
	}
	return content
}
