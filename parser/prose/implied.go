package prose

import (
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

// implied finds the values that a draft leaves out, because a pronoun stands for
// them or they were just named. It is certain if nothing else could be meant.
func (m *message) implied(d *draft, r reading) (values []value, certain bool) {
	if len(r.missing) == 0 || len(d.clauses) == 0 {
		return nil, false
	}
	c, slot := d.clauses[0], r.missing[0]
	if r.words != nil && slot.Type == playerType && m.at(r.to()).text == "me" &&
		(m.at(r.from()-1).is(intent) || (r.strength == loose || !r.verb.Public) && m.at(r.to()+1).is(stop|plea) && r.from() == c.head) {
		return []value{m.writerAt(r.to())}, false // "I'm protecting me"
	}
	found := m.namedBefore(c, func(v value) bool {
		return v.is(slot.Type) && v.unit == "" && !m.isWriter(v) && !slices.ContainsFunc(d.values, v.equals)
	})
	if found == nil {
		return nil, false
	}
	if certain, ok := m.refersBack(c, r, found[0].from >= c.sentence.from); ok {
		if values = found[:1]; slot.List != 0 && (c.has(cleft) || c.hasWord("both", "them", "those", "these")) {
			values = slices.SortedFunc(slices.Values(found), func(a, b value) int { return a.from - b.from })
		}
		for i := range values {
			v := &values[i]
			v.leads, v.slot, v.rejected, v.alternative = nil, slot.Name, false, false
		}
		return values, certain && len(values) == len(found)
	}
	return nil, false
}

// readWithPronoun tries a forbidden order again with the player whom "him" or "her" stands for: "play Plague on him".
func (m *message) readWithPronoun(d *draft, r reading) reading {
	for _, c := range d.clauses {
		at := slices.IndexFunc(c.tokens(), func(t token) bool { return t.isAny("him", "her") })
		if at < 0 || !m.hasObjectPronoun(c) {
			continue
		}
		found := m.namedBefore(c, func(v value) bool { return v.is(playerType) && !m.isWriter(v) })
		if found == nil {
			break
		}
		at += c.from
		player := value{from: at, to: at + 1, readings: found[0].readings, leads: []string{m.at(at - 1).stem}}
		place := slices.IndexFunc(d.values, func(v value) bool { return v.from > at })
		if place < 0 {
			place = len(d.values)
		}
		whole := *d
		whole.values = slices.Insert(slices.Clone(d.values), place, player)
		if again := m.read(&whole, r.cue, false); again.legal {
			again.unsure = again.unsure || len(found) > 1 || found[0].guessed
			return again
		}
	}
	return r
}

// completeFromContext is the last try for an order that is surely meant and names too
// little: "Marble looks good. I'll buy one." It is proposed with what was named last.
func (m *message) completeFromContext(d *draft) {
	if d.verb == nil || d.complete() || len(d.missing) != 1 || d.words == nil || !d.inPhase || d.first().question {
		return
	}
	c, slot := d.first(), d.missing[0]
	count := slices.IndexFunc(d.values, func(v value) bool { return v.is(numberType) && v.unit == "" })
	isCounted := count >= 0 && m.values.countable[slot.Type]
	if slot.Type == numberType || !m.isMeantAsItIs(d, isCounted) {
		return
	}
	fits := func(v value) bool { return v.is(slot.Type) && !v.rejected && v.unit == "" && !m.isWriter(v) }
	found := m.namedBefore(c, fits)
	if found == nil {
		return
	}
	whole, v := *d, found[0]
	v.leads, v.slot, v.alternative = nil, slot.Name, false
	if whole.values = slices.Clone(d.values); isCounted {
		n, _ := d.values[count].as(numberType)
		v.copies, whole.values = int(min(n.Number, maxValues)), slices.Delete(whole.values, count, count+1)
	}
	whole.values = append(whole.values, v)
	if m.choose(&whole); whole.legal && whole.words != nil {
		*d = whole
		d.lower(doubtful)
	}
}

// isMeantAsItIs reports whether a draft that lacks a value is an order all the same, and no heading or topic.
func (m *message) isMeantAsItIs(d *draft, isCounted bool) bool {
	const mostUnknown, longestBare = 2, 3
	c, judged := d.first(), m.moodOf(d)
	pointsBack := isCounted || c.hasWord("us", "there", "accordingly")
	isPlain := d.strength == named && (judged.firstPerson || len(c.sentence.tokens()) <= longestBare)
	return judged.stance == sure && m.unknown(c, d.verb) <= mostUnknown && (pointsBack || isPlain)
}

// refersBack reports whether a clause may mean a value from before it, and whether it surely does.
func (m *message) refersBack(c *clause, r reading, inSentence bool) (certain, ok bool) {
	slot, rest := r.missing[0], c.span
	if r.words != nil && !r.pattern.afterValue {
		rest = c.onFrom(r.from())
	}
	switch {
	case c.has(cleft) && r.strength >= chosen:
		return false, true
	case c.hasVerbAsNoun(r.cue), m.tokens[c.head].text == "that" && c.has(own) && r.strength >= chosen:
		return c.has(third), true
	case rest.hasWord(pronounsFor(slot.Type)...) && (r.strength >= chosen || c.has(intent) || slot.Type == playerType && m.opensLikeCommand(c)):
		return pointsSurely(c, r), true
	case m.isPersonified(r), slot.Type == playerType && m.isDoneToSomeone(c, r):
		return false, true
	case r.strength == named && len(r.placed) > 0: // "buy Tanks, use on Ohio"
		return inSentence, true
	case r.strength == named: // "Ann is lying, so that is my vote"
		return false, inSentence && (c.isLinkedBy(turn) || rest.hasWord("there"))
	}
	// A number on its own may be for the place that was just named.
	return false, len(r.placed) > 0 && r.verb.Hints.Unnamed == engine.ByAnyWords && slot.Type != playerType
}

func pointsSurely(c *clause, r reading) bool {
	return r.strength > chosen || r.strength == chosen && !c.hasWord("that")
}

// isPersonified finds "buy him", said of a card that shows a person.
func (m *message) isPersonified(r reading) bool {
	return m.values.countable[r.missing[0].Type] && r.words != nil && m.at(r.to()).isAny("him", "her")
}

func pronounsFor(kind string) []string {
	if kind == playerType {
		return []string{"him", "her", "them", "he", "she", "they", "both"}
	}
	return []string{"it", "that", "there", "them", "both", "those", "these"}
}

// hasVerbAsNoun finds "she is my vote", where the pronoun comes first.
func (c *clause) hasVerbAsNoun(k cue) bool {
	return k.words != nil && c.upTo(k.from()).onFrom(k.from()-2).has(own) && (c.upTo(k.from()).has(pronoun) || c.upTo(k.from()).hasWord("it", "that"))
}

// isDoneToSomeone finds "voting you" and "gas him".
func (m *message) isDoneToSomeone(c *clause, r reading) bool {
	hasValue := len(r.placed) > 0
	return r.words != nil && m.at(r.to()).is(addressee) && (r.strength == named || hasValue) || hasValue && m.hasObjectPronoun(c)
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
	takesLabel := slices.ContainsFunc(m.phases, func(p engine.PhaseKind) bool { return p.Unit != "" && k.verb.AllowedIn(p.Name) })
	if !takesLabel || k.verb.Hints.Now {
		return label, false
	}
	if d.label != label || len(d.clauses) == 0 {
		return d.label, false
	}
	c := d.clauses[0]
	from := c.from
	if b := c.before; b != nil && b.values == nil && m.unknown(b, k.verb) <= 1 {
		from = b.from
	}
	for i := from; i < min(d.last().to, c.sentence.to); i++ {
		if label, ok := m.laterPhaseAt(i, k.verb); ok && !k.covers(i) {
			return label, true
		}
	}
	return label, false
}

// laterPhaseAt reads "next round", or "tonight" by day, as a phase in which a verb may be given.
func (m *message) laterPhaseAt(i int, v *verb) (orders.Label, bool) {
	t := m.tokens[i]
	now := slices.IndexFunc(m.phases, func(p engine.PhaseKind) bool { return p.Name == m.Phase.Name })
	for at, p := range m.phases {
		isNext := t.text == p.Unit && m.at(i-1).text == "next" && !v.isExtra(t.stem)
		isNamed := at != now && (t.isAny(p.Words...) || t.text == p.Name && p.Name != p.Unit && !v.AllowedIn(m.Phase.Name))
		if p.Unit == "" || !v.AllowedIn(p.Name) || !isNext && !isNamed {
			continue
		}
		label := orders.Label{Unit: p.Unit, Number: m.Phase.Number}
		if at <= now || isNext && (now < 0 || m.phases[now].Unit == p.Unit || m.Phase.Number == 0) {
			label.Number++
		}
		return label, true
	}
	return orders.Label{}, false
}
