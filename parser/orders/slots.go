package orders

import (
	"slices"
	"sync"
)

// A Slot is a place for a value in a form.
type Slot struct {
	Name, Type string
	// Optional slots may be left empty. A list that is not needs a value in any one of its slots.
	Optional bool
	// List numbers the form's lists from 1, and is 0 outside one.
	List int
	// Attached is set for a slot that adds to a list's item: the target of a card.
	Attached bool
	// Leads are the words that the form may put right before the value.
	Leads []string
}

// Slots returns the slots of a form in order, and all its plain words. Neither may be changed.
func Slots(form string) (slots []Slot, words []string) {
	p, _ := compile(form)
	o := outlineOf(form, p)
	return o.slots, o.words
}

// An outline is what is asked of a form whenever a grammar is built.
type outline struct {
	slots        []Slot
	words, heads []string
	hasList      bool
}

var outlines sync.Map

func outlineOf(form string, p pattern) *outline {
	if known, ok := outlines.Load(form); ok {
		return known.(*outline)
	}
	w := &slotWalker{}
	w.walk(p, Slot{}, nil)
	o := &outline{w.slots, w.words, slices.Compact(slices.Sorted(slices.Values(p.heads()))), p.hasList()}
	outlines.Store(form, o)
	return o
}

type slotWalker struct {
	slots []Slot
	words []string
	lists int
}

// walk returns the words that may stand last in p, given those that may stand before it.
func (w *slotWalker) walk(p pattern, within Slot, before []string) []string {
	for _, e := range p {
		switch {
		case e.word != "":
			w.words, before = append(w.words, e.word), []string{e.word}
		case e.slot != "":
			slot := within
			slot.Name, slot.Type, slot.Leads = e.slot, e.kind, before
			if !slices.ContainsFunc(w.slots, func(s Slot) bool { return s.Name == e.slot }) {
				w.slots = append(w.slots, slot)
			}
			before = nil
		default:
			before = w.group(e, within, before)
		}
	}
	return before
}

func (w *slotWalker) group(e element, within Slot, before []string) (last []string) {
	if e.list {
		w.lists++
		within.List = w.lists
	}
	if e.optional {
		within.Optional, within.Attached, last = true, within.List != 0, slices.Clone(before)
	}
	for _, choice := range e.choices {
		last = append(last, w.walk(choice, within, before)...)
	}
	return last
}
