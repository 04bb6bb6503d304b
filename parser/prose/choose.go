package prose

import (
	"cmp"
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

// A reading is one order that a draft could be.
type reading struct {
	cue
	filling
	order engine.Order
	label orders.Label
	// shadowed is set if its cue is part of a longer one.
	shadowed                 bool
	legal, expected, inPhase bool
	// unsure is set if something in the choice itself was a guess.
	unsure bool
}

func (r reading) complete() bool { return r.order.Verb != "" }

// unnamedCues stand for each verb that can be given without a word for it.
func (m *message) unnamedCues(c *clause) (cues []cue) {
	s := unnamed
	if m.any(c.from, c.to, choosing) {
		s = chosen
	}
	for _, v := range m.verbs.verbs {
		if v.Hints.Unnamed != engine.NeverUnnamed && (v.AllowedIn(m.Phase.Name) || c.label != orders.Label{}) {
			cues = append(cues, cue{phrase: phrase{verb: v.prepare(), strength: s}})
		}
	}
	return cues
}

// choose settles which order a draft is, as far as it has been read.
func (m *message) choose(d *draft) {
	var readings []reading
	for _, k := range d.cues {
		r := m.read(d, k, false)
		if r.unled && !r.legal {
			if strict := m.read(d, k, true); strict.legal {
				r, r.unsure = strict, true
			}
		}
		readings = append(readings, r)
	}
	slices.SortStableFunc(readings, compareReadings)
	d.reading = readings[0]
	for _, other := range readings[1:] {
		tied := compareReadings(d.reading, other) == 0 && other.legal && other.order.Text != d.order.Text && !other.shared
		// The writer named one verb, and only another fits.
		overruled := other.strength == named && d.strength < named && other.verb != d.verb && other.verb.AllowedIn(m.Phase.Name) && !other.shadowed &&
			!d.verb.isExtra(m.tokens[other.from()].stem) && !d.verb.hasCueAt(d.cues, other.from())
		d.unsure = d.unsure || tied || overruled || d.shadowed
	}
}

func (v *verb) hasCueAt(cues []cue, i int) bool {
	return slices.ContainsFunc(cues, func(k cue) bool { return k.verb == v && slices.Contains(k.words, i) })
}

func compareReadings(a, b reading) int {
	prefer := func(test func(reading) bool) int {
		switch x, y := test(a), test(b); {
		case x == y:
			return 0
		case x:
			return -1
		}
		return 1
	}
	return cmp.Or(
		prefer(func(r reading) bool { return r.complete() && (r.legal || r.strength == named) }),
		prefer(func(r reading) bool { return r.strength >= loose && r.complete() && r.left == 0 && !r.shadowed }),
		prefer(func(r reading) bool { return r.strength == named && !r.complete() }),
		prefer(reading.complete),
		cmp.Compare(a.left, b.left),
		prefer(func(r reading) bool { return !r.shadowed }),
		prefer(func(r reading) bool { return r.legal }),
		cmp.Compare(b.strength, a.strength),
		cmp.Compare(len(b.placed), len(a.placed)),
		cmp.Compare(len(b.words), len(a.words)),
		prefer(func(r reading) bool { return r.expected }),
		prefer(func(r reading) bool { return r.inPhase }),
	)
}

func (m *message) read(d *draft, k cue, strict bool) reading {
	r := reading{cue: k, inPhase: k.verb.AllowedIn(m.Phase.Name), shadowed: slices.ContainsFunc(d.cues, k.within)}
	if k.idiom != "" {
		r.left = len(slices.DeleteFunc(slices.Clone(d.values), func(v value) bool { return v.unit != "" }))
		r.order = m.plain(k.idiom)
		r.unsure = k.strength < named
	} else {
		r.filling = m.fill(k.verb, d.values, strict)
		if implied, certain := m.implied(d, r); implied != nil {
			r.filling, r.unsure = m.fill(k.verb, append(implied, d.values...), strict), !certain
		}
		if len(r.missing) == 0 {
			r.order = m.grammar.Complete(engine.Order{Verb: k.verb.Name, Args: r.args})
		}
	}
	if r.order.Text == "" {
		r.order = engine.Order{}
		return r
	}
	var guessed bool
	r.label, guessed = m.labelFor(d, k)
	r.unsure = r.unsure || guessed
	r.legal = m.Allows(orders.Statement{Order: r.order, Ahead: r.label})
	r.expected = r.legal && m.Expects(r.order)
	// In "hit Ohio with number 5", the word "number" belongs to the attack.
	r.shadowed = r.shadowed || len(k.words) == 1 && r.legal && slices.ContainsFunc(d.cues, func(other cue) bool {
		return (!r.expected || other.strength == named) && other.verb != k.verb && other.verb.isLead(m.tokens[k.from()].stem) && !other.verb.hasCueAt(d.cues, k.from())
	})
	return r
}

// plain reads an order in its plain form.
func (m *message) plain(text string) engine.Order {
	if statements, _ := m.grammar.Read(text); len(statements) == 1 && statements[0].Plan == nil {
		return statements[0].Order
	}
	return engine.Order{}
}

// implied finds the values that a draft leaves out, because a pronoun stands for
// them or they were just named. It is certain if nothing else could be meant.
func (m *message) implied(d *draft, r reading) (values []value, certain bool) {
	if len(r.missing) == 0 || len(d.clauses) == 0 {
		return nil, false
	}
	c, slot := d.clauses[0], r.missing[0]
	from := c.from
	// In "she is my vote" the verb is a noun, and the pronoun comes first.
	isNoun := r.words != nil && m.any(max(from, r.from()-2), r.from(), own) && m.any(from, r.from(), pronoun) || m.at(m.head(c)).text == "that" && m.any(from, c.to, own)
	if r.words != nil && r.pattern != nil && !r.pattern.afterValue && !isNoun {
		from = r.from()
	}
	hasPronoun := isNoun || slices.ContainsFunc(m.tokens[from:c.to], func(t token) bool {
		return t.is(pronoun) && (slot.Type != playerType || t.text != "it" && t.text != "that" && t.text != "there")
	})
	// A number on its own may be for the place that was just named.
	completes := len(r.placed) > 0 && (r.strength == named || r.verb.Hints.Unnamed == engine.ByAnyWords && slot.Type != playerType)
	if hasPronoun = hasPronoun && (r.strength >= chosen || m.any(c.from, c.to, intent)); !hasPronoun && !completes && (r.strength < named || c.link&turn == 0) {
		return nil, false
	}
	found := m.namedBefore(c, func(v value) bool {
		return v.is(slot.Type) && v.unit == "" && !m.isWriter(v) && !slices.ContainsFunc(d.values, v.equals)
	})
	if found == nil || !hasPronoun && !completes && found[0].from < c.sentence.from {
		return nil, false
	}
	isPlural := slot.List != 0 && slices.ContainsFunc(m.tokens[c.from:c.to], func(t token) bool { return slices.Contains([]string{"both", "them", "those", "these"}, t.text) })
	for _, v := range found {
		if v.leads, v.slot, v.rejected, v.alternative = nil, slot.Name, false, false; values == nil || isPlural {
			values = append(values, v)
		}
	}
	if isPlural {
		slices.SortFunc(values, func(a, b value) int { return a.from - b.from })
	}
	return values, len(found) == len(values) && (hasPronoun || len(r.placed) > 0 && r.strength == named && found[0].from >= c.sentence.from) && r.strength >= chosen && (!isNoun || m.any(from, c.to, third))
}

// namedBefore returns the different values that fit in the nearest sentence before
// a clause that has any. In the clause that last names one, the subject comes first.
func (m *message) namedBefore(c *clause, fits func(value) bool) (found []value) {
	const reach = 12
	var in *sentence
	for _, before := range slices.Backward(m.clauses[max(0, c.index-reach):c.index]) {
		if in != nil && before.sentence != in {
			break
		}
		for _, v := range before.values {
			if fits(v) && !slices.ContainsFunc(found, v.equals) {
				found, in = append(found, v), before.sentence
			}
		}
	}
	return found
}

// labelFor returns the phase that a draft is for. It is a guess unless the writer gave its number.
func (m *message) labelFor(d *draft, k cue) (label orders.Label, guessed bool) {
	if !slices.ContainsFunc(m.phases, func(p engine.PhaseKind) bool { return p.Unit != "" && k.verb.AllowedIn(p.Name) }) || k.verb.Hints.Now {
		return label, false
	}
	if d.label != (orders.Label{}) || len(d.clauses) == 0 {
		return d.label, false
	}
	now := slices.IndexFunc(m.phases, func(p engine.PhaseKind) bool { return p.Name == m.Phase.Name })
	c := d.clauses[0]
	from, to := c.from, d.clauses[len(d.clauses)-1].to
	if b := c.before; b != nil && b.values == nil && m.unexplained(b, k.verb, b.from, b.to) <= 1 {
		from = b.from
	}
	for i := from; i < min(to, c.sentence.to); i++ {
		t := m.tokens[i]
		for at, p := range m.phases {
			if p.Unit == "" || !k.verb.AllowedIn(p.Name) || slices.Contains(k.words, i) {
				continue
			}
			isNext := t.text == p.Unit && m.at(i-1).text == "next" && !k.verb.isExtra(t.stem)
			isNamed := at != now && (slices.Contains(p.Words, t.text) || t.text == p.Name && p.Name != p.Unit && !k.verb.AllowedIn(m.Phase.Name))
			if isNext || isNamed {
				label = orders.Label{Unit: p.Unit, Number: m.Phase.Number}
				if at <= now || isNext && m.phases[max(now, 0)].Unit == p.Unit {
					label.Number++
				}
				return label, true
			}
		}
	}
	return label, false
}
