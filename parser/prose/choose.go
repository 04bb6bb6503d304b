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
	ahead orders.Label
	// referred are the values that a pronoun stands for.
	referred []value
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
	if c.has(choosing) {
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
		if m.givesWay(d, k) {
			continue
		}
		r := m.read(d, k, false)
		if r.complete() && !r.legal {
			r = m.readWithPronoun(d, r)
		}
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
		d.unsure = d.unsure || d.shadowed || m.castsDoubt(d, other)
	}
}

// castsDoubt reports whether a reading that was passed over may be the one that is meant.
func (m *message) castsDoubt(d *draft, other reading) bool {
	tied := compareReadings(d.reading, other) == 0 && other.legal && other.order.Text != d.order.Text && !other.shared
	// The writer named one verb, and only another fits.
	overruled := other.words != nil && other.strength == named && d.strength < named && other.verb != d.verb && other.verb.AllowedIn(m.Phase.Name) && !other.shadowed &&
		!d.verb.isExtra(m.tokens[other.from()].stem) && !d.verb.hasCueAt(d.cues, other.from())
	return tied || overruled || d.verb.binds() && d.sharesLooseWord(other)
}

// sharesLooseWord reports whether one vague word names both orders, and the values suit both.
func (r reading) sharesLooseWord(other reading) bool {
	return r.strength == loose && other.strength == loose && other.verb != r.verb && other.expected && other.left == 0 &&
		len(other.placed) == len(r.placed) && slices.Equal(other.words, r.words)
}

// givesWay reports whether a word for an order of another phase is better taken as
// one for this phase, as "pass" is in "pass it to Ann".
func (m *message) givesWay(d *draft, k cue) bool {
	if k.words == nil || k.verb.takesValues() && len(k.words) == 1 || k.verb.AllowedIn(m.Phase.Name) || d.label.Unit != "" {
		return false
	}
	return slices.ContainsFunc(d.cues, func(other cue) bool {
		f := m.fill(other.verb, d.values, false)
		return slices.ContainsFunc(k.words, other.covers) && other.verb.AllowedIn(m.Phase.Name) && (len(f.placed) > 0 || len(f.missing)+f.left == 0)
	})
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
		r.left = len(slices.DeleteFunc(slices.Clone(d.values), func(v value) bool { return v.unit != "" || m.isWriter(v) && k.covers(v.from-1) }))
		r.order = m.plain(k.idiom)
		r.unsure = k.strength < named
	} else {
		r.filling = m.fill(k.verb, d.values, strict)
		if len(r.missing) > 0 && k.strength >= loose && m.grammar.Vocabulary(r.missing[0].Type).Unit != "" {
			r.filling, r.unsure = m.fill(k.verb, m.withUnit(d.values, r.missing[0].Type), strict), true
		}
		if implied, certain := m.implied(d, r); implied != nil {
			r.filling, r.unsure = m.fill(k.verb, slices.Concat(implied, d.values), strict), !certain
			if d.first().has(pronoun) {
				r.referred = implied
			}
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
	r.ahead, guessed = m.labelFor(d, k)
	r.unsure = r.unsure || guessed || r.repeated
	r.legal = m.Allows(orders.Statement{Order: r.order, Ahead: r.ahead})
	if !r.legal && m.restsOnLatest(d, r) {
		r.legal, r.unsure = true, true
	}
	r.expected = r.legal && m.Expects(r.order)
	r.shadowed = r.shadowed || m.leadsInOther(d, r)
	return r
}

// leadsInOther finds the word "number" in "hit Ohio with number 5", where it belongs to the attack.
func (m *message) leadsInOther(d *draft, r reading) bool {
	return len(r.words) == 1 && r.legal && slices.ContainsFunc(d.cues, func(other cue) bool {
		return (!r.expected || other.strength == named) && other.verb != r.verb && other.verb.isLead(m.tokens[r.from()].stem) &&
			!other.verb.hasCueAt(d.cues, r.from())
	})
}

// restsOnLatest finds the second half of "buy Tanks and drive them to Ohio", which the rules allow only after the first.
func (m *message) restsOnLatest(d *draft, r reading) bool {
	last := m.latest()
	return r.strength == loose && r.referred != nil && len(r.placed) > len(r.referred) && r.left == 0 && last != nil && last.verb != nil &&
		last.verb != r.verb && last.legal && last.verb.binds() && last.last() == d.first().before && isSubset(r.referred, last.placed)
}

// plain reads an order in its plain form.
func (m *message) plain(text string) engine.Order {
	if statements, _ := m.grammar.Read(text); len(statements) == 1 && statements[0].Plan == nil {
		return statements[0].Order
	}
	return engine.Order{}
}
