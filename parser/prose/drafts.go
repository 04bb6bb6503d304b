package prose

import (
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

// A draft is an order as it is gathered from one clause or several.
type draft struct {
	reading
	clauses []*clause
	cues    []cue
	values  []value
	label   orders.Label
	// exact is the statement as the exact grammar read it, until something changes it.
	exact *orders.Statement
	// most is how sure the draft can be, whatever its own clause says.
	most stance
	// corrected is set once a later clause has changed or replaced it.
	corrected bool
	// joined is set if it was put together from several exact orders.
	joined bool
	plan   *engine.Plan
	// branch is the draft that became the else of its plan.
	branch *draft
	// refusal says why an order that seems meant cannot be taken.
	refusal string
	// stance is the decision, once the whole message has been read.
	stance stance
}

// maxValues bounds a draft's list, so that reading stays linear.
const maxValues = 60

func (d *draft) lower(to stance) { d.most = min(d.most, to) }

func (d *draft) first() *clause { return d.clauses[0] }
func (d *draft) last() *clause  { return d.clauses[len(d.clauses)-1] }

// isWhole reports whether a draft has values, and is an order that the rules allow.
func (d *draft) isWhole() bool { return d.complete() && d.legal && len(d.placed) > 0 }

// with returns a copy of a draft that goes on in a clause.
func (d *draft) with(c *clause) draft {
	longer := *d
	longer.values, longer.clauses, longer.exact = slices.Concat(d.values, c.values), append(slices.Clip(d.clauses), c), nil
	return longer
}

func (v *verb) draftOf(o engine.Order) *draft {
	k := cue{phrase: phrase{verb: v, strength: named}}
	d := &draft{cues: []cue{k}, values: v.valuesOf(o), most: sure}
	d.reading = reading{cue: k, order: o, filling: filling{placed: d.values}}
	return d
}

// draftsOf makes drafts of the writer's earlier orders, for this message to correct.
func (m *message) draftsOf(earlier []engine.Order) (drafts []*draft) {
	for _, o := range earlier {
		if v := m.verbs.named(o.Verb); v != nil {
			drafts = append(drafts, v.draftOf(o))
		}
	}
	return drafts
}

// follow takes in the next clause.
func (m *message) follow(c *clause) {
	if m.pending != nil && m.pending.endsBefore(c) {
		m.closeCondition()
	}
	m.markDisowned(c)
	m.noteLabel(c)
	if c.exact != nil {
		m.followExact(c)
		return
	}
	m.noteFix(c)
	choosesByPronoun := (c.has(choosing|intent) || m.opensLikeCommand(c)) && !c.has(third) && m.hasObjectPronoun(c) || m.choosesThat(c)
	switch {
	case m.followCondition(c), m.correctByPronoun(c):
	case c.values == nil && c.cues == nil && !choosesByPronoun:
		m.noteRemark(c)
	case m.isException(c):
		m.latest().lower(talk)
	case m.correct(c), m.extend(c):
	default:
		m.begin(c)
	}
}

// choosesThat finds the end of "50 is the safest, going with that", unless what it points to is an order already.
func (m *message) choosesThat(c *clause) bool {
	last := m.latest()
	at := slices.IndexFunc(c.tokens(), func(t token) bool { return t.text == "that" })
	return at > 0 && m.phraseAt(c.from+at-1).is(choosing) && m.unknown(c, nil) == 0 && !c.has(anyFix) && last != nil && last.verb != nil &&
		last.strength < loose && last.last().index == c.index-1 && m.decide(last) == talk
}

// hasObjectPronoun tells "check her" from "read her reply".
func (m *message) hasObjectPronoun(c *clause) bool {
	for i := c.from; i < c.to; i++ {
		if t, next := m.tokens[i], m.at(i+1); t.text == "him" || t.text == "her" && (next.class != 0 || !next.isWord()) {
			return true
		}
	}
	return false
}

// noteLabel keeps a label that stands by itself for the rest of its paragraph.
func (m *message) noteLabel(c *clause) {
	if c.sentence.opensParagraph && c.before == nil && m.headed {
		m.heading = orders.Label{}
	}
	switch m.headed = true; {
	case c.label == orders.Label{} && c.before != nil && c.before.label.Unit != "" && c.before.values == nil && c.isLinkedBy(join):
		c.label = c.before.label
	case c.label == orders.Label{}:
		c.label = m.heading
	case !c.question && c.values == nil && !c.has(finite|past|negation) && m.unknown(c, nil) == 0:
		m.heading, m.headed = c.label, false
	}
}

// latest returns the draft that was last begun.
func (m *message) latest() *draft {
	if len(m.drafts) == 0 {
		return nil
	}
	return m.drafts[len(m.drafts)-1]
}

// recent returns up to n of the last drafts, the latest first.
func (m *message) recent(n int) []*draft {
	drafts := slices.Clone(m.drafts[max(0, len(m.drafts)-n):])
	slices.Reverse(drafts)
	return drafts
}

// draftAt returns the recent draft that a clause is part of, or nil.
func (m *message) draftAt(c *clause) *draft {
	const reach = 3
	for _, d := range m.recent(reach) {
		if d.verb != nil && slices.Contains(d.clauses, c) {
			return d
		}
	}
	return nil
}

// begin starts a draft at a clause.
func (m *message) begin(c *clause) {
	d := &draft{clauses: []*clause{c}, values: c.values, label: c.label, most: sure, cues: c.cues}
	if c.values != nil || c.has(pronoun) {
		d.cues = slices.Concat(c.cues, m.unnamedCues(c))
	}
	m.borrowVerb(d)
	if len(d.cues) == 0 || m.headsSlot(c) {
		return
	}
	m.choose(d)
	isChance := d.strength < named && !d.complete() && m.unknown(c, d.verb) > 1
	if isChance || d.strength < loose && (!d.complete() && len(d.placed) == 0 || m.isAddress(c)) {
		m.noteRemark(c)
		return
	}
	if m.hangsOnQuestion(c) {
		d.lower(doubtful)
	}
	if d.strength == unnamed && (m.continuesNames(c, d.verb) || m.isUnderOtherHeading(d)) {
		d.lower(talk)
	}
	d.lower(m.inheritedStance(d))
	d.lower(m.weighThreat(c))
	m.takeUpList(d)
	m.add(d)
}

// takeUpList joins a list to its first items, which stood just before it with no verb: "6, 5, 7 for my slots".
func (m *message) takeUpList(d *draft) {
	c, start := d.first(), m.latest()
	if start == nil || start.verb != d.verb || !d.verb.isList() || d.verb.repeats() || start.strength >= loose || start.corrected || start.last() != c.before ||
		m.fix != 0 || m.pending != nil || c.isLinkedBy(turn|reason|otherwise) || d.label != start.label || m.moodOf(start).stance < sure ||
		!start.isWhole() || !d.isWhole() || slices.ContainsFunc(d.placed, func(v value) bool { return slices.ContainsFunc(start.placed, v.equals) }) {
		return
	}
	whole := *d
	whole.values = slices.Concat(start.values, d.values)
	if m.choose(&whole); !whole.legal || whole.verb != d.verb || whole.left > 0 {
		return
	}
	if before, after := m.unexplainedIn(start); before+after > 0 {
		whole.lower(doubtful)
	}
	*d = whole
	start.lower(talk)
}

// borrowVerb gives "and Bob on night 2" the verb of the order before it.
func (m *message) borrowVerb(d *draft) {
	c, last := d.first(), m.latest()
	if last == nil || last.verb == nil || c.cues != nil || c.label.Unit == "" || c.label == last.label || !last.complete() || last.strength < loose ||
		last.last().sentence != c.sentence {
		return
	}
	k := last.cue
	k.words, k.idiom = nil, ""
	if f := m.fill(k.verb, c.values, false); len(f.placed) > 0 && f.left == 0 {
		d.cues, d.most = []cue{k}, m.moodOf(last).stance
	}
}

// isException finds the end of "play everything but the Plague", which has no plain form.
func (m *message) isException(c *clause) bool {
	if last := m.latest(); last == nil || last.last() != c.before || len(last.placed) > 0 {
		return false
	}
	return c.isLinkedBy(turn) && c.hasWord("but", "except", "apart", "other", "bar") && c.cues == nil && !c.has(self|finite) &&
		c.values != nil && m.values.countable[c.values[0].readings[0].kind]
}

// headsSlot finds the "Number:" that comes after an attack without one.
func (m *message) headsSlot(c *clause) bool {
	last := m.latest()
	return c.values == nil && c.cues != nil && last != nil && last.verb != nil && len(last.placed) == 1 && last.verb != c.cues[0].verb &&
		last.verb.isLead(m.tokens[c.cues[0].from()].stem) && c.next != nil && c.next.opensWith(":")
}

// continuesNames finds the second name in "I trust Ann and Bob".
func (m *message) continuesNames(c *clause, v *verb) bool {
	b := c.before
	if b == nil || b.values == nil || len(c.values) != 1 || c.link&^(join|pause) != 0 || c.values[0].is(numberType) {
		return false
	}
	last := b.values[len(b.values)-1]
	return last.to == b.to && last.sharesType(c.values[0]) && v.usable(v.shapes[0], b.values) != nil
}

// isUnderOtherHeading finds the name in "Suspect: Ann", where no unknown word may stand for the verb.
func (m *message) isUnderOtherHeading(d *draft) bool {
	c, b := d.first(), d.first().before
	return b != nil && c.opensWith(":") && d.verb.Hints.Unnamed != engine.ByAnyWords && m.isName(d) &&
		b.to-b.head <= 2 && !b.has(self|own|choosing) && m.unexplained(b, d.verb, b.to-1, b.to) > 0
}

// inheritedStance keeps "Bob wants to protect Ann and kill Cy" all Bob's doing.
func (m *message) inheritedStance(d *draft) stance {
	c, last := d.first(), m.latest()
	if last == nil || last.last() != c.before || c.isLinkedBy(turn|reason) || c.has(self|own|plea) || !last.complete() || m.moodOf(last).stance > talk {
		return sure
	}
	switch {
	case m.choosesThat(c):
		return doubtful
	case d.strength < loose:
		return talk
	case last.first().has(negation): // "no treason, smuggle 50"
		return sure
	case c.isLinkedBy(join) && (!last.first().isLinkedBy(reason) || !c.opensWith(",")):
		return talk
	}
	return doubtful
}

func (m *message) add(d *draft) {
	m.noteDenial(d)
	if m.fix != 0 && d.verb != nil && m.moodOf(d).stance > talk {
		m.replaceCorrected(d)
	}
	if m.pending != nil {
		m.pending.follow(d)
	} else if d.first().isLinkedBy(otherwise) {
		m.addElse(d)
	}
	m.drafts = append(m.drafts, d)
}

func (m *message) moodOf(d *draft) mood {
	c := d.first()
	isFromBefore := d.corrected && d.words == nil && d.strength == named
	switch {
	case c.exact == nil && !isFromBefore:
		judged := m.judge(c, d.cue)
		judged.lower(d.most)
		return judged
	case c.disowned || c.question:
		return mood{talk, false}
	}
	return mood{d.most, true}
}

// noteRemark lets a clause with no order in it cast doubt on the one before.
func (m *message) noteRemark(c *clause) {
	d := m.latest()
	if d == nil || d.verb == nil || d.exact != nil || c.isLinkedBy(reason) {
		return
	}
	unknown := m.unknown(c, d.verb)
	if d.last() == c.before && len(d.placed) == 0 && !c.opensWith(",") && unknown <= 1 &&
		m.tokens[c.head].isAny("no", "n", "nope", "nah", "none", "not", "never") {
		d.lower(talk) // "Treason: no"
		m.fix = 0
	}
	if d.last().sentence == c.sentence {
		d.lower(m.weighAfterthought(d, c, unknown))
	}
	isPutOff := d.last().sentence == c.sentence && c.has(later) && !c.has(self|finite)
	if d.verb.binds() && isPutOff {
		d.lower(doubtful)
	}
	if d.verb.binds() && unknown <= 1 && c.has(negation|hedge|musing|later) && !c.has(third|addressee) && c.index <= d.last().index+2 {
		d.lower(doubtful)
	}
}

// weighAfterthought is for a remark in the order's own sentence.
func (m *message) weighAfterthought(d *draft, c *clause, unknown int) stance {
	head := m.tokens[c.head]
	switch {
	case c.has(report) && !c.hasEnding("ing") && (head.text == "is" || unknown == 0 && !c.has(self)): // ", she said"
		return talk
	case head.text == "not" && m.at(c.head+1).isAny("before", "until", "yet", "unless"):
		return talk
	case unknown <= 1 && c.isLinkedBy(join) && c.has(musing) && !c.has(self):
		return doubtful
	case unknown == 0 && (c.has(hedge|musing) || c.has(later|pastTime) && !c.has(self|intent|choosing)):
		return doubtful
	}
	isUnknownItem := d.verb.isList() && d.last() == c.before && unknown > 0 && unknown <= 2 && !c.has(^(links | filler | dangling)) && m.isCapital(c.head)
	if isUnknownItem {
		return doubtful
	}
	return sure
}
