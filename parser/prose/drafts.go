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
	// corrected is set once a later clause has changed a value.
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

func (d *draft) last() *clause { return d.clauses[len(d.clauses)-1] }

// recall makes drafts of the writer's earlier orders, for this message to correct.
func (m *message) recall() {
	for i, o := range slices.Concat(m.Standing, m.Proposed) {
		if v := m.verbs.named(o.Verb); v != nil {
			if i >= len(m.Standing) {
				m.asked++
			}
			m.earlier = append(m.earlier, v.draftOf(o))
		}
	}
}

func (v *verb) draftOf(o engine.Order) *draft {
	k := cue{phrase: phrase{verb: v, strength: named}}
	d := &draft{cues: []cue{k}, values: v.valuesOf(o), most: sure}
	d.reading = reading{cue: k, order: o, filling: filling{placed: d.values}}
	return d
}

// follow takes in the next clause.
func (m *message) follow(c *clause) {
	if m.pending != nil && m.pending.sentence != c.sentence {
		m.closeCondition()
	}
	m.markDisowned(c)
	m.noteLabel(c)
	if c.exact == nil {
		m.noteFix(c)
	}
	switch {
	case c.exact != nil:
		m.followExact(c)
	case m.followCondition(c):
	case c.values == nil && c.cues == nil && !m.choosesByPronoun(c):
		m.noteRemark(c)
	case m.correct(c), m.extend(c):
	default:
		m.begin(c)
	}
}

// choosesByPronoun finds "I will go with her".
func (m *message) choosesByPronoun(c *clause) bool {
	return m.any(c.from, c.to, choosing|intent) && !m.any(c.from, c.to, third) &&
		slices.ContainsFunc(m.tokens[c.from:c.to], func(t token) bool { return t.text == "him" || t.text == "her" })
}

// noteLabel keeps a label that stands by itself for the rest of its paragraph.
func (m *message) noteLabel(c *clause) {
	if c.opensParagraph && c.before == nil && m.headed {
		m.heading = orders.Label{}
	}
	switch m.headed = true; {
	case c.label == orders.Label{}:
		c.label = m.heading
	case !c.question && !m.any(c.from, c.to, finite|past|negation) && m.unexplained(c, nil, c.from, c.to) == 0 && c.values == nil:
		m.heading, m.headed = c.label, false
	}
}

func (m *message) followExact(c *clause) {
	st := c.exact
	v := m.verbs.named(st.Order.Verb)
	if v == nil || st.Plan != nil {
		m.add(&draft{exact: st, clauses: []*clause{c}, most: sure, reading: reading{order: st.Order}, plan: st.Plan})
		return
	}
	isNamed := slices.ContainsFunc(c.cues, func(k cue) bool { return k.verb == v && k.strength == named })
	if m.any(c.from, c.to, firmFix) {
		m.fix |= firmFix
	}
	last := m.latest()
	if !isNamed && m.fix != 0 && m.correct(c) || last != nil && last.exact == nil && last.verb != v && m.extend(c) {
		return
	}
	d := v.draftOf(st.Order)
	d.exact, d.clauses, d.label, d.reading.label = st, []*clause{c}, st.Ahead, st.Ahead
	d.legal = m.Allows(*st)
	if m.joinsList(last, d) {
		last.values, last.clauses, last.exact, last.joined = append(last.values, d.values...), append(last.clauses, c), nil, true
		m.choose(last)
		return
	}
	m.add(d)
	if !d.legal || !isNamed && !m.Expects(st.Order) {
		m.suggestOther(d)
	}
}

// joinsList finds a list that is sent with its verb before each item.
func (m *message) joinsList(last, d *draft) bool {
	if last == nil || last.verb != d.verb || m.fix != 0 || d.verb.repeats() || !d.verb.isList() || last.label != d.label || last.plan != nil {
		return false
	}
	isOneItem := func(c *clause) bool {
		things := slices.DeleteFunc(slices.Clone(c.values), func(v value) bool { return !v.is(d.verb.shapes[0][0].Type) })
		return c.exact != nil && len(things) == 1 && !m.any(c.from, c.to, firmFix)
	}
	c := d.clauses[0]
	return m.values.countable[d.verb.shapes[0][0].Type] && isOneItem(c) && isOneItem(last.last()) && last.last().index == c.index-1 &&
		!c.opensParagraph && len(last.values) < maxValues
}

// suggestOther proposes what an exact order may have been meant as, if it is forbidden or idle.
func (m *message) suggestOther(exact *draft) {
	c := exact.clauses[0]
	d := &draft{clauses: exact.clauses, values: c.values, label: exact.label, most: doubtful, cues: slices.Clone(c.cues)}
	if c.cues == nil {
		d.cues = m.unnamedCues(c)
	}
	if d.cues = slices.DeleteFunc(d.cues, func(k cue) bool { return k.verb == exact.verb }); len(d.cues) == 0 {
		return
	}
	if m.choose(d); !d.expected || d.left > 0 || exact.legal && m.named[d.verb] {
		return
	}
	if m.drafts = append(m.drafts, d); exact.legal {
		exact.lower(talk)
	}
}

// latest returns the draft that was last begun.
func (m *message) latest() *draft {
	if len(m.drafts) == 0 {
		return nil
	}
	return m.drafts[len(m.drafts)-1]
}

// begin starts a draft at a clause.
func (m *message) begin(c *clause) {
	d := &draft{clauses: []*clause{c}, values: c.values, label: c.label, most: sure, cues: c.cues}
	if c.values != nil || m.any(c.from, c.to, pronoun) {
		d.cues = slices.Concat(c.cues, m.unnamedCues(c))
	}
	if len(d.cues) == 0 {
		return
	}
	if m.choose(d); m.hangsOnQuestion(c) {
		d.lower(doubtful)
	}
	if d.strength < named && (!d.complete() && m.unexplained(c, d.verb, c.from, c.to) > 1 || d.strength < loose && (!d.complete() && len(d.placed) == 0 || m.isAddress(c))) {
		m.noteRemark(c)
		return
	}
	// "Bob wants to protect Ann and kill Cy" is all Bob's doing.
	if last := m.latest(); last != nil && last.last() == c.before && c.link&(turn|reason) == 0 && !m.any(c.from, c.to, self|own|plea) && last.complete() && m.moodOf(last).stance == talk {
		if first := last.clauses[0]; c.link&join != 0 && !m.any(first.from, first.to, negation) || d.strength < loose {
			d.lower(talk)
		} else if !m.any(first.from, first.to, negation) {
			d.lower(doubtful)
		}
	}
	// In "I trust Ann and Bob", the second name belongs with the first.
	if b := c.before; d.strength == unnamed && len(c.values) == 1 && b != nil && b.values != nil && c.link&^(join|pause) == 0 && b.values[len(b.values)-1].to == b.to && b.values[len(b.values)-1].sharesType(c.values[0]) && !c.values[0].is(numberType) && len(d.verb.usable(d.verb.shapes[0], b.values)) > 0 {
		d.lower(talk)
	}
	m.add(d)
}

// hangsOnQuestion finds "Is that allowed? If so, I bid 3".
func (m *message) hangsOnQuestion(c *clause) bool {
	first := c.sentence.clauses[0]
	return m.any(first.from, c.to, consequent) && first.index > 0 && m.clauses[first.index-1].asks
}

// isAddress reports whether a clause's one name is of someone spoken to, or a signature.
func (m *message) isAddress(c *clause) bool {
	if len(c.values) == 1 && m.at(c.values[0].from-1).is(greeting) && !m.at(c.values[0].from-1).is(softFix) {
		return true
	}
	if len(c.values) != 1 || !c.values[0].is(playerType) || m.any(c.from, c.to, choosing|intent|own) {
		return false
	}
	from := c.from
	if b := c.before; b != nil && b.values == nil && b.to-b.from <= 2 {
		from = b.from
	}
	next := m.clauses[min(c.index+1, len(m.clauses)-1)]
	signs := m.isWriter(c.values[0]) && m.tokens[c.values[0].from].text != "myself" && m.tokens[c.values[0].from].text != "self"
	return signs || m.any(from, c.to, greeting) || m.any(c.sentence.from, c.sentence.to, addressee) && next.link&reason == 0 ||
		c.before != nil && c.link&(turn|join) == 0 && m.tokens[c.from].text == "," && m.unexplained(c.before, nil, c.before.from, c.before.to) > 0 && m.any(c.before.from, c.before.to, third|plea)
}

func (m *message) add(d *draft) {
	m.noteDenial(d)
	if m.fix != 0 && d.verb != nil && m.moodOf(d).stance > talk {
		m.replaceCorrected(d)
	}
	if m.pending != nil {
		m.pending.follow(d)
	} else if c := d.clauses[0]; c.link&otherwise != 0 {
		m.addElse(d)
	}
	m.drafts = append(m.drafts, d)
}

func (m *message) moodOf(d *draft) mood {
	if c := d.clauses[0]; c.exact != nil || d.corrected && d.words == nil && d.strength == named {
		if c.disowned || c.question && c.exact != nil {
			return mood{talk, false}
		}
		return mood{d.most, true}
	}
	judged := m.judge(d.clauses[0], d.cue)
	judged.lower(d.most)
	return judged
}

var refusals = []string{"no", "n", "nope", "nah", "none", "not", "never", "false"}

// noteRemark lets a clause with no order in it cast doubt on the one before.
func (m *message) noteRemark(c *clause) {
	d := m.latest()
	if d == nil || d.verb == nil || d.exact != nil || c.link&reason != 0 {
		return
	}
	inSentence, unknown := d.last().sentence == c.sentence, m.unexplained(c, d.verb, c.from, c.to)
	isUnknownItem := d.verb.isList() && d.last() == c.before && unknown > 0 && unknown <= 2 && !m.any(c.from, c.to, ^(pause|stop|join|bullet|filler)) && m.isCapital(m.head(c))
	switch {
	case d.last() == c.before && len(d.placed) == 0 && m.tokens[c.from].text != "," && unknown <= 1 && slices.Contains(refusals, m.tokens[m.head(c)].text):
		d.lower(talk) // "Treason: no"
		m.fix = 0
	case inSentence && m.any(c.from, c.to, report) && (m.tokens[m.head(c)].text == "is" || unknown == 0 && !m.any(c.from, c.to, self)):
		d.lower(talk)
	case inSentence && c.link&turn != 0 && m.tokens[m.head(c)].text == "not" && slices.Contains([]string{"before", "until", "yet", "unless"}, m.at(m.head(c)+1).text):
		d.lower(talk)
	case inSentence && unknown == 0 && m.any(c.from, c.to, hedge|musing), isUnknownItem:
		d.lower(doubtful)
	case inSentence && unknown == 0 && m.any(c.from, c.to, later|pastTime) && !m.any(c.from, c.to, self|intent|choosing):
		d.lower(doubtful)
	case d.verb.binds() && unknown <= 1 && m.any(c.from, c.to, negation|hedge|musing|later) && !m.any(c.from, c.to, third|addressee) && c.index <= d.last().index+2:
		d.lower(doubtful)
	}
}
