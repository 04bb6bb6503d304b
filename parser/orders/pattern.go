package orders

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"umpire/engine"
)

// A pattern is a compiled form; see [engine.Verb] for how forms are written.
type pattern []element

// An element is a word, a slot or a choice, and may be a list of such.
type element struct {
	word       string
	tokens     []string
	slot, kind string
	choices    []pattern
	optional   bool
	list       bool
}

// compiled remembers patterns, since a thousand games share a few dozen forms.
var compiled sync.Map

func compile(form string) (pattern, error) {
	if known, ok := compiled.Load(form); ok {
		return known.(pattern), nil
	}
	spaced := strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ", "|", " | ", "...", " ... ").Replace(form)
	p, rest := compileSequence(strings.Fields(spaced))
	if len(p) == 0 || len(rest) > 0 {
		return nil, fmt.Errorf("the form %q is empty or its brackets do not pair up", form)
	}
	compiled.Store(form, p)
	return p, nil
}

func compileSequence(fields []string) (p pattern, rest []string) {
	for len(fields) > 0 {
		field := fields[0]
		switch {
		case field == ")" || field == "]" || field == "|":
			return p, fields
		case field == "..." && len(p) > 0:
			p[len(p)-1] = element{choices: []pattern{{p[len(p)-1]}}, list: true}
		case field == "(" || field == "[":
			group := element{optional: field == "["}
			for more := true; more; more = fields[0] == "|" {
				var choice pattern
				if choice, fields = compileSequence(fields[1:]); len(fields) == 0 {
					return nil, []string{field}
				}
				group.choices = append(group.choices, choice)
			}
			p = append(p, group)
		case strings.HasPrefix(field, "{"):
			slot, kind, typed := strings.Cut(strings.Trim(field, "{}"), ":")
			if !typed {
				kind = slot
			}
			p = append(p, element{slot: slot, kind: kind})
		default:
			p = append(p, element{word: field, tokens: words(field)})
		}
		fields = fields[1:]
	}
	return p, nil
}

// slots returns the pattern's slots, at any depth.
func (p pattern) slots() []element {
	var found []element
	for _, e := range p {
		if e.slot != "" {
			found = append(found, e)
		}
		for _, choice := range e.choices {
			found = append(found, choice.slots()...)
		}
	}
	return found
}

// heads returns the words that the pattern can begin with; "" stands for a slot.
func (p pattern) heads() []string {
	var heads []string
	for _, e := range p {
		switch {
		case e.slot != "":
			return append(heads, "")
		case e.word != "":
			return append(heads, e.tokens[0])
		}
		for _, choice := range e.choices {
			heads = append(heads, choice.heads()...)
		}
		if !e.optional {
			break
		}
	}
	return heads
}

// mentions reports whether a word is one of the pattern's own.
func (p pattern) mentions(word string) bool {
	return slices.ContainsFunc(p, func(e element) bool {
		return slices.Contains(e.tokens, word) || slices.ContainsFunc(e.choices, func(choice pattern) bool { return choice.mentions(word) })
	})
}

func (p pattern) hasList() bool {
	return slices.ContainsFunc(p, func(e element) bool {
		return e.list || slices.ContainsFunc(e.choices, pattern.hasList)
	})
}

// write spells the pattern out with the values of one item. It reports how many
// values found a place, or -1 if a slot has none.
func (p pattern) write(args []engine.Arg, item int) (text string, used int) {
	var parts []string
	for _, e := range p {
		part, n := e.write(args, item)
		if n < 0 {
			return "", -1
		}
		if part != "" {
			parts = append(parts, part)
		}
		used += n
	}
	return strings.ReplaceAll(strings.Join(parts, " "), " 's ", "'s "), used
}

func (e element) write(args []engine.Arg, item int) (text string, used int) {
	switch {
	case e.word != "":
		return e.word, 0
	case e.list:
		return e.writeList(args)
	case e.slot != "":
		for _, arg := range args {
			if arg.Slot == e.slot && arg.Item == item {
				return arg.Text, 1
			}
		}
		return "", -1
	}
	if used = -1; e.optional {
		used = 0
	}
	for _, choice := range e.choices {
		if candidate, n := choice.write(args, item); n > used {
			text, used = candidate, n
		}
	}
	return text, used
}

func (e element) writeList(args []engine.Arg) (text string, used int) {
	var items []string
	last := 0
	for _, arg := range args {
		if arg.Item <= last {
			continue
		}
		last = arg.Item
		if item, n := e.choices[0].write(args, arg.Item); n > 0 {
			items, used = append(items, item), used+n
		}
	}
	if used == 0 {
		return "", -1
	}
	return strings.Join(items, ", "), used
}

// usage spells the pattern as help does: smuggle AMOUNT [inform TEAMMATE].
func (p pattern) usage() string {
	var parts []string
	for _, e := range p {
		switch {
		case e.word != "":
			parts = append(parts, e.word)
		case e.slot != "":
			parts = append(parts, strings.ToUpper(e.slot))
		case e.list:
			parts = append(parts, e.choices[0].usage()+", …")
		case !e.optional:
			parts = append(parts, e.choices[0].usage())
		case len(e.choices[0].slots()) > 0:
			parts = append(parts, "["+e.choices[0].usage()+"]")
		}
	}
	return strings.Join(parts, " ")
}
