package prose

import (
	"slices"
	"strings"
	"sync"

	"umpire/engine"
	"umpire/parser/orders"
)

// A verb is an order or a condition, ready to be looked for.
type verb struct {
	*engine.Verb
	// shapes are the slots of each form that can do what the plain form does.
	shapes [][]orders.Slot
	// leads holds, by slot, the stems that may come before its value.
	leads     map[string][]string
	formWords []string
	// extras holds the stems that go with the verb and add nothing to it.
	extras map[string]bool
}

// Strength is how surely some words mean a verb.
type strength int

const (
	unnamed strength = iota // no word for it at all
	chosen                  // only a word of choosing
	loose
	named
)

// A phrase is one way to name a verb.
type phrase struct {
	verb     *verb
	pattern  *pattern
	strength strength
	// idiom is the plain order that the phrase is, if it is a whole one.
	idiom  string
	shared bool
}

// A pattern is a compiled phrase of [engine.Hints].
type pattern struct {
	// steps hold the stems that may stand at each place. A gap has none.
	steps [][]string
	// afterValue is set if the verb's own value is the subject.
	afterValue bool
}

type verbSet struct {
	verbs []*verb
	// byStem has the phrases that can begin with each stem.
	byStem map[string][]*phrase
}

func newVerbSet(verbs []engine.Verb) *verbSet {
	set, phrases := &verbSet{}, make([]phrase, 0, 12*len(verbs))
	for i := range verbs {
		declared := &verbs[i]
		if declared.Host || declared.FreeText || len(declared.Forms) == 0 {
			continue
		}
		v := &verb{Verb: declared}
		set.verbs = append(set.verbs, v)
		add := func(texts []string, p phrase) {
			for _, text := range texts {
				p.verb, p.pattern = v, compile(text)
				phrases = append(phrases, p)
			}
		}
		if !slices.ContainsFunc(v.Hints.Idioms, func(idiom engine.Idiom) bool { return idiom.Order == v.Name && idiom.Words != nil }) {
			add([]string{v.Name}, phrase{strength: named})
		}
		add(v.Hints.Words, phrase{strength: named})
		add(v.Hints.Loose, phrase{strength: loose})
		add(v.Hints.Shared, phrase{strength: named, shared: true})
		for _, idiom := range v.Hints.Idioms {
			add(idiom.Words, phrase{strength: named, idiom: idiom.Order})
			add(idiom.Loose, phrase{strength: loose, idiom: idiom.Order})
		}
	}
	set.byStem = make(map[string][]*phrase, len(phrases))
	for i, p := range phrases {
		for _, first := range p.pattern.steps[0] {
			set.byStem[first] = append(set.byStem[first], &phrases[i])
		}
	}
	return set
}

func (set *verbSet) named(name string) *verb {
	if i := slices.IndexFunc(set.verbs, func(v *verb) bool { return v.Name == name }); i >= 0 {
		return set.verbs[i].prepare()
	}
	return nil
}

// prepare works out the verb's slots and words. Most messages need few verbs.
func (v *verb) prepare() *verb {
	if v.leads != nil {
		return v
	}
	v.leads = map[string][]string{}
	for _, form := range v.Forms {
		slots, words := orders.Slots(form)
		for _, slot := range slots {
			v.leads[slot.Name] = append(v.leads[slot.Name], stems(slot.Leads)...)
		}
		if v.formWords = append(v.formWords, words...); v.isNewShape(slots) {
			v.shapes = append(v.shapes, slots)
		}
	}
	// An article, or the verb itself, may come before any value.
	general := []string{"a", "an", "the", "and", stem(v.Name)}
	for slot, leads := range v.leads {
		leads = slices.DeleteFunc(leads, func(lead string) bool { return slices.Contains(general, lead) })
		v.leads[slot] = append(leads, stems(v.Hints.Leads[slot])...)
	}
	return v
}

// isExtra reports whether a stem goes with the verb and adds nothing to it.
func (v *verb) isExtra(wordStem string) bool {
	if v.prepare(); v.extras == nil {
		v.extras = make(map[string]bool, len(v.formWords)+len(v.Hints.Extras))
		for _, word := range slices.Concat(v.formWords, v.Hints.Extras) {
			v.extras[stem(word)] = true
		}
	}
	return v.extras[wordStem] || v.isLead(wordStem)
}

func (v *verb) isLead(wordStem string) bool {
	for _, leads := range v.leads {
		if slices.Contains(leads, wordStem) {
			return true
		}
	}
	return false
}

// isNewShape keeps the first form, and those that have more than all that it requires.
func (v *verb) isNewShape(slots []orders.Slot) bool {
	if v.shapes == nil {
		return true
	}
	lacks := func(in []orders.Slot) func(orders.Slot) bool {
		return func(s orders.Slot) bool {
			return !slices.ContainsFunc(in, func(other orders.Slot) bool { return other.Name == s.Name })
		}
	}
	dropsRequired := slices.ContainsFunc(v.shapes[0], func(s orders.Slot) bool { return !s.Optional && lacks(slots)(s) })
	return !dropsRequired && slices.ContainsFunc(slots, lacks(v.shapes[0]))
}

// repeats reports whether two orders of the verb stand side by side.
func (v *verb) repeats() bool {
	return v.Life == engine.AtOnce || v.Life == engine.Stacking || v.Per != ""
}

func (v *verb) takesValues() bool { return len(v.shapes[0]) > 0 }

func (v *verb) needsValues() bool {
	return slices.ContainsFunc(v.shapes[0], func(s orders.Slot) bool { return !s.Optional })
}

func (v *verb) takes(kind string) bool {
	return slices.ContainsFunc(v.shapes[0], func(s orders.Slot) bool { return s.Type == kind })
}

func (v *verb) hasCueAt(cues []cue, i int) bool {
	return slices.ContainsFunc(cues, func(k cue) bool { return k.verb == v && k.covers(i) })
}

// binds reports whether an order of the verb may be too late to take back.
func (v *verb) binds() bool { return v.Life == engine.AtOnce || v.Hints.Binding }

// isList reports whether the verb's first value is a list.
func (v *verb) isList() bool {
	return len(v.shapes[0]) > 0 && v.shapes[0][0].List != 0
}

func stems(words []string) []string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = stem(word)
	}
	return list
}

// compiled remembers patterns, since a thousand games share a few hundred phrases.
var compiled sync.Map

func compile(text string) *pattern {
	if known, ok := compiled.Load(text); ok {
		return known.(*pattern)
	}
	rest, afterValue := strings.CutPrefix(text, "_ ")
	p := &pattern{afterValue: afterValue}
	for _, field := range strings.Fields(strings.ToLower(rest)) {
		if field == "*" {
			p.steps = append(p.steps, nil)
		} else {
			p.steps = append(p.steps, stems(strings.Split(field, "|")))
		}
	}
	compiled.Store(text, p)
	return p
}
