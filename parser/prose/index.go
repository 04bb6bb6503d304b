package prose

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/orders"
)

// A valueIndex finds the values of every type that a player's orders and conditions take.
type valueIndex struct {
	// names is keyed by the letters and digits of a spelling. The start of a longer one has no readings.
	names map[string][]typed
	// listed are the types that are lists of names, and read those that are functions.
	listed, read []string
	// ordered are the types that orders take.
	ordered   []string
	countable map[string]bool
	// pairs has the names that a plural may stand for: "Dakotas".
	pairs map[string][]typed
}

func newValueIndex(grammar *orders.Grammar, verbs, conditions *verbSet) *valueIndex {
	index := &valueIndex{names: make(map[string][]typed, 200), countable: map[string]bool{}, pairs: map[string][]typed{}}
	kinds := []string{playerType, numberType}
	for i, v := range slices.Concat(verbs.verbs, conditions.verbs) {
		slots, _ := orders.Slots(v.Forms[0])
		for _, slot := range slots {
			if !slices.Contains(kinds, slot.Type) {
				kinds = append(kinds, slot.Type)
			}
		}
		if i < len(verbs.verbs) {
			index.ordered = kinds
		}
	}
	for _, kind := range kinds {
		index.addType(kind, grammar.Vocabulary(kind))
	}
	return index
}

func (index *valueIndex) addType(kind string, vocabulary engine.Vocabulary) {
	index.countable[kind] = vocabulary.Countable
	ordered := slices.Contains(index.ordered, kind)
	if vocabulary.Read != nil {
		index.read = append(index.read, kind)
	} else if vocabulary.Terms != nil {
		index.listed = append(index.listed, kind)
	}
	for i, term := range vocabulary.Terms {
		reading := typed{kind, engine.Arg{Text: term.Name, Number: int64(i)}, ordered}
		index.add(term.Name, reading)
		if side, rest, _ := strings.Cut(term.Name, " "); ordered && kind != playerType && slices.Contains([]string{"North", "South", "East", "West"}, side) {
			plural := spelling.Bare(rest) + "s"
			index.pairs[plural] = append(index.pairs[plural], reading)
		}
	}
	for i, term := range vocabulary.Terms {
		for _, alias := range term.Aliases {
			index.add(alias, typed{kind, engine.Arg{Text: term.Name, Number: int64(i)}, ordered})
		}
	}
	for _, term := range vocabulary.Everyday {
		i := slices.IndexFunc(vocabulary.Terms, func(t engine.Term) bool { return t.Name == term.Name })
		arg, ok := engine.Arg{Text: term.Name, Number: int64(i)}, i >= 0
		if vocabulary.Read != nil {
			arg, ok = vocabulary.Read(term.Name)
		}
		for _, alias := range term.Aliases {
			if ok {
				index.add(alias, typed{kind, arg, ordered})
			}
		}
	}
}

func (index *valueIndex) add(name string, reading typed) {
	name = spelling.Bare(name)
	key := ""
	for at := 0; at < len(name); {
		end := tokenEnd(name, at)
		if t := (token{text: name[at:end]}); t.isWord() || t.isDigits() {
			if _, known := index.names[key]; !known {
				index.names[key] = nil
			}
			key += strings.ReplaceAll(t.text, "'", "")
		}
		at = end
	}
	if key != "" && !slices.Contains(index.names[key], reading) {
		index.names[key] = append(index.names[key], reading)
	}
}
