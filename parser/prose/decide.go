package prose

import (
	"slices"
	"strings"

	"umpire/engine"
)

// Evidence is what speaks for and against a draft, besides its own fields.
type evidence struct {
	mood
	// before and after count its unknown words before its verb, and from there on.
	before, after int
}

func (e evidence) unknown() int { return e.before + e.after }

// decide weighs a draft by itself: its mood, how surely its verb was named, and what it leaves unexplained.
func (m *message) decide(d *draft) stance {
	e := evidence{mood: m.moodOf(d)}
	if d.exact != nil || d.verb == nil {
		return e.stance
	}
	if !d.complete() || d.torn {
		return talk
	}
	e.before, e.after = m.unexplainedIn(d)
	if d.strength < named && !d.legal && !m.isPlain(d, e) {
		return talk
	}
	e.lower(m.weighWords(d, e))
	e.lower(m.weighSpelling(d, e))
	e.lower(m.weighBystander(d))
	e.lower(m.weighBesideQuestion(d, e))
	if !e.firstPerson && !d.corrected {
		e.lower(m.weighImpersonal(d))
	}
	isDescribed := d.verb.Life != engine.ForPhase && d.words != nil && m.at(d.from()-1).is(own) && m.at(d.from()-2).text == "is" &&
		m.at(d.from()-3).marked // "Ann is my ally"
	if d.unsure || d.left > 0 || m.leavesUncounted(d) || isDescribed || slices.ContainsFunc(d.clauses[1:], func(c *clause) bool { return c.has(hedge) }) {
		e.lower(doubtful)
	}
	return e.stance
}

// leavesUncounted finds "all my rocks" in an order that moves only one.
func (m *message) leavesUncounted(d *draft) bool {
	return slices.ContainsFunc(d.placed, func(v value) bool {
		at := v.from - 1
		for m.at(at).is(own) || m.at(at).isAny("of", "the") {
			at--
		}
		isCounted := v.copies > 1 || slices.ContainsFunc(d.placed, func(other value) bool {
			return other.is(numberType) || other.sharesType(v) && (other.from != v.from || !other.equals(v))
		})
		return m.at(at).isAny("all", "both", "every") && !v.is(playerType) && !isCounted && (d.verb.takes(numberType) || d.verb.isList())
	})
}

func (m *message) unexplainedIn(d *draft) (before, after int) {
	for i, c := range d.clauses {
		pivot := c.from
		if i == 0 {
			pivot = min(max(pivotOf(c, d.cue), c.from), c.to)
		}
		// A correction's own words were weighed when it was made.
		if c.exact == nil && (i == 0 || !d.corrected) {
			before, after = before+m.unexplained(c, d.verb, c.from, pivot), after+m.unexplained(c, d.verb, pivot, c.to)
		}
	}
	return before, after
}

// isPlain reports whether a forbidden order is so plainly meant that its writer should hear the rule.
func (m *message) isPlain(d *draft, e evidence) bool {
	if e.unknown()+d.left > 0 || len(d.placed) == 0 || !d.inPhase {
		return false
	}
	isBareAnswer := m.isAlone(d) && !d.first().has(finite&^intent) && !d.verb.repeats() && !d.placed[0].is(playerType)
	return isBareAnswer || d.strength == loose && m.hasOwnVerb(d.cue) && m.Expects(d.order)
}

// hasOwnVerb reports whether a cue is more than a small word such as "have".
func (m *message) hasOwnVerb(k cue) bool {
	return k.words != nil && m.tokens[k.from()].class == 0
}

// weighSpelling is for a misspelt name or verb.
func (m *message) weighSpelling(d *draft, e evidence) stance {
	const shortestSure = 6
	switch guessed := slices.ContainsFunc(d.placed, func(v value) bool { return v.guessed }); {
	case d.misspelt && d.verb.binds() && (!d.distinct || len(d.verb.Name) < shortestSure),
		d.misspelt && len(d.verb.Name) < shortestSure && !d.distinct:
		return doubtful
	case !guessed:
		return sure
	case d.strength < named && e.unknown() > 0, d.strength < loose && !m.isAlone(d):
		return talk
	case d.verb.binds(), e.unknown() > 0, d.strength < loose, d.strength < named && len(d.clauses) > 1:
		return doubtful
	}
	return sure
}

// weighBesideQuestion is for a draft whose sentence asks something.
func (m *message) weighBesideQuestion(d *draft, e evidence) stance {
	c := d.first()
	switch {
	case c.question && !c.sentence.has(plea): // "can I protect myself?" asks about the rules
		next := d.last().next
		asksMore := next != nil && next.values == nil && (next.isLinkedBy(join) && !next.names() || next.has(or))
		if e.unknown() > 0 || len(d.placed) > 0 && m.isWriter(d.placed[0]) || len(c.sentence.clauses) > len(d.clauses)+1 || asksMore {
			if d.verb.isList() && len(d.placed) > 1 && !asksMore && e.unknown() <= 1 {
				return doubtful // a question about the rules seldom has a shopping list
			}
			return talk
		}
	case c.sentence.asks && !c.question && (!e.firstPerson || !c.has(intent|plea) || d.verb.binds()): // "I bid 3 and lose, do I pay?"
		return doubtful
	}
	return sure
}

// weighWords says how sure an order can be with so many unknown words around its verb.
func (m *message) weighWords(d *draft, e evidence) stance {
	switch {
	case d.strength < named && d.left > 0 && e.unknown() > 0:
		return talk
	case d.strength < loose:
		return m.weighUnnamed(d, e)
	case len(d.placed) == 0:
		return m.weighSlotless(d, e)
	case e.unknown() == 0:
		return sure
	case d.strength == named:
		return m.weighNamed(d, e)
	}
	return m.weighLoose(d, e)
}

func (m *message) weighNamed(d *draft, e evidence) stance {
	switch gap := m.gap(d); {
	case e.firstPerson && !d.verb.binds() && e.unknown() <= 4 && e.before <= 2 && gap <= 1 && !m.isGoverned(d):
		return sure
	case (e.firstPerson || m.isImperative(d, e)) && gap <= 3, e.unknown() <= 2:
		return doubtful
	}
	return m.weighLoose(d, e)
}

// isGoverned reports whether a draft's verb hangs on an unknown word, which may undo it: "I am loath to vote Ann".
func (m *message) isGoverned(d *draft) bool {
	if d.words == nil {
		return false
	}
	c, at := d.first(), d.from()
	return at-2 >= c.from && m.at(at-1).isAny("to", "of", "about", "from", "against") && m.unexplained(c, d.verb, at-2, at) > 0
}

func (m *message) weighLoose(d *draft, e evidence) stance {
	isOwed, gap := d.verb.Hints.Unnamed == engine.ByAnyWords, m.gap(d)
	switch {
	case e.firstPerson && e.unknown() <= 5 && gap <= 3, m.isImperative(d, e) && e.unknown() <= 2:
		return doubtful
	case isOwed && (len(d.placed) > 1 || m.hasOwnVerb(d.cue) && e.unknown() <= 4 && gap <= 2):
		return doubtful
	}
	return talk
}

func (m *message) isImperative(d *draft, e evidence) bool {
	return e.before == 0 && d.words != nil && !d.first().upTo(d.from()).has(finite|pronoun)
}

// gap counts the unknown words between a draft's verb and its first value, twice over if the value comes first.
func (m *message) gap(d *draft) int {
	c := d.first()
	at := slices.IndexFunc(d.placed, func(v value) bool { return d.words != nil && v.from > d.from() })
	if at < 0 && d.words != nil && len(d.placed) > 0 && d.placed[0].from >= c.from { // "Ann has been angling for my vote"
		return 2 * m.unexplained(c, d.verb, d.placed[0].from, d.from())
	}
	if at < 0 {
		return 0
	}
	return m.unexplained(c, d.verb, d.from(), min(d.placed[at].from, c.to))
}

// weighSlotless is stricter, since such a verb has no value to bear it out.
func (m *message) weighSlotless(d *draft, e evidence) stance {
	if d.words == nil {
		return doubtful
	}
	c, unknown := d.first(), e.unknown()
	isTopic := !e.firstPerson && m.at(d.from()-1).isAny("the", "a", "for", "of") && !c.hasWord("me") && d.from() > c.from
	switch {
	case d.idiom != "" && d.left > 0, m.isOtherSense(d, e), d.strength < named && (isTopic || unknown > 0 && !e.firstPerson):
		return talk
	case unknown == 0 && d.strength == named && !isTopic && (e.firstPerson || !headsValues(c) && !m.isRemarkedOn(c)):
		return sure
	case c.has(or), unknown > 0 && d.verb.Hints.Now && d.strength < named:
		return talk
	case unknown == 0, e.firstPerson && unknown <= 3, unknown == 1 && !c.has(own):
		return doubtful
	}
	return talk
}

// isOtherSense finds a verb without values that has an object or a subject all the same: "pass it on", "pass on my love", "time passes".
func (m *message) isOtherSense(d *draft, e evidence) bool {
	next := m.at(d.to())
	hasObject := next.isAny("me", "us") && d.first().has(negation) || next.is(pronoun) && m.at(d.to()+1).isAny("on", "along", "to")
	hasObject = hasObject || slices.ContainsFunc([]int{d.to(), d.to() + 1}, func(i int) bool { return m.at(i).is(own) && m.at(i+1).is(greeting) })
	hasSubject := m.tokens[d.first().from].isAny("this", "that", "it") && m.at(d.from()-1).isAny("will", "shall", "must")
	return hasObject || hasSubject || !e.firstPerson && strings.HasSuffix(m.tokens[d.from()].text, "es")
}

// isRemarkedOn finds a word that is only the topic of what follows: "Treason, that is all they talk about".
func (m *message) isRemarkedOn(c *clause) bool {
	next := m.clauses[min(c.index+1, len(m.clauses)-1)]
	if next == c || next.values != nil || next.has(self|plea) || next.hasWord("he", "she") || next.isLinkedBy(reason) {
		return false
	}
	if next.cues != nil {
		return next.link == 0 && next.before == c && m.tokens[next.head].text == m.tokens[c.head].text
	}
	return m.unknown(next, nil) > 0 && (next.before == c && (next.has(finite) || next.hasWord("is")) || next.question && c.hasWord("!"))
}

// headsValues reports whether a clause is a heading over figures or names: "Abstaining (2): Ann, Bob".
func headsValues(c *clause) bool {
	next := c.next
	return next != nil && next.cues == nil && next.link == pause && !next.opensWith(",") &&
		slices.ContainsFunc(next.tokens(), func(t token) bool { return t.marked || t.isDigits() })
}
