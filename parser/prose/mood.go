package prose

import (
	"slices"
	"strings"

	"umpire/parser/orders"
)

// A stance is how far a writer has committed to an order.
type stance int

const (
	talk stance = iota
	doubtful
	sure
)

// A mood is what a clause's grammar says of the order in it.
type mood struct {
	stance stance
	// firstPerson is set if the writer says that they do it, or asks for it to be done.
	firstPerson bool
}

func (d *mood) lower(to stance) { d.stance = min(d.stance, to) }

// markQuestion finds the clauses of a sentence that ask rather than tell.
func (m *message) markQuestion(s *sentence) {
	marked := slices.ContainsFunc(m.tokens[s.from:s.to], func(t token) bool { return t.text == "?" })
	first := slices.IndexFunc(s.clauses, func(c *clause) bool { return c.exact == nil && m.opensQuestion(c, marked) })
	last := s.clauses[len(s.clauses)-1]
	if first < 0 && marked && last.exact == nil {
		first = 0
		if len(s.clauses) > 1 && last.values == nil && last.cues == nil && !slices.ContainsFunc(m.tokens[last.from:last.to], func(t token) bool { return t.text == "right" }) {
			first = len(s.clauses) - 1
		}
	}
	for i := max(first, 0); first >= 0 && i < len(s.clauses); i++ {
		if c := s.clauses[i]; i == first || marked || c.link&(turn|pause) == 0 {
			c.question, s.asks = true, true
		} else {
			break
		}
	}
}

// head returns the first token of a clause after its links and interjections.
func (m *message) head(c *clause) int {
	i := c.from
	for i < c.to-1 && (m.onlyLinks(i) || m.tokens[i].is(filler|greeting|softFix) && !m.tokens[i].is(pronoun|plea) && !m.at(i+1).continues) {
		i++
	}
	return i
}

func (m *message) opensQuestion(c *clause, marked bool) bool {
	i := m.head(c)
	t, next := m.tokens[i], m.at(i+1)
	if t.is(asking) {
		return marked && t.text != "which" || c.before == nil && (next.is(finite) || t.text == "how" || next.text == "happens" || next.text == "do")
	}
	helper := t.is(finite) && !strings.HasSuffix(t.text, "s") || slices.Contains([]string{"is", "was", "has", "does", "do", "am", "shall"}, t.text)
	return helper && (next.is(self|addressee|third) || next.continues && t.is(plea) || marked && (t.text != "do" || next.marked) || t.text == "is" && next.is(pronoun))
}

// isRequest reports whether a question only asks for something politely.
func (m *message) isRequest(c *clause) (is, pleads bool) {
	first := c
	for first.before != nil && first.before.question {
		first = first.before
	}
	i := m.head(first)
	t := m.tokens[i]
	asksLeave := slices.Contains([]string{"can", "could", "may"}, t.text) && m.at(i+1).is(self)
	wishes := asksLeave && slices.Contains([]string{"get", "have", "just"}, m.at(i+2).text)
	return t.is(plea) || asksLeave, wishes || m.any(first.from, c.sentence.to, plea)
}

// judge returns the mood of a clause around the cue for its order.
func (m *message) judge(c *clause, k cue) mood {
	pivot := pivotOf(c, k)
	d := m.judgeSubject(c, k, pivot)
	if c.question {
		switch request, pleads := m.isRequest(c); {
		case !request:
			d.lower(talk)
		case !pleads:
			d.lower(doubtful)
		}
	}
	isDictated := k.strength == named && slices.Contains([]string{"send", "reply", "type", "write", "post"}, m.at(pivot-1).text) && pivot > c.from ||
		k.words != nil && m.at(pivot-1).text == "to" && (pivot-1 == c.from || m.at(pivot-2).is(links))
	if c.disowned || isDictated || m.at(pivot).quoted && k.words != nil && !m.isAllQuoted(c) || m.isUnreal(c, k, pivot) {
		d.lower(talk)
	}
	for i := c.from; i < c.to; i++ {
		if t := m.tokens[i]; !slices.Contains(k.words, i) && (t.is(hedge) || i > pivot && t.is(negation) && !m.rejects(c, i)) {
			d.lower(doubtful)
		}
	}
	d.lower(m.judgePredicate(c, k, pivot, d.firstPerson))
	return d
}

// pivotOf returns where a clause names its verb, or else its first value for that verb.
func pivotOf(c *clause, k cue) int {
	if k.words != nil {
		return k.from()
	}
	for _, v := range c.values {
		if k.verb == nil || slices.ContainsFunc(k.verb.shapes[0], func(s orders.Slot) bool { return v.is(s.Type) }) {
			return v.from
		}
	}
	return c.to
}

// isAllQuoted reports whether a whole line stands in quotes, as when a form is copied from the help.
func (m *message) isAllQuoted(c *clause) bool {
	return len(m.clauses) == 1 && m.tokens[c.from].quoted
}

// rejects reports whether a negation only rules out the value after it.
func (m *message) rejects(c *clause, i int) bool {
	at := slices.IndexFunc(c.values, func(v value) bool { return v.from > i })
	return m.tokens[i].is(rejecting) && (at >= 0 && c.values[at].rejected || m.at(i+1).continues)
}

// isUnreal reports whether a clause denies its order, or puts it in the past or in a future that may not come.
func (m *message) isUnreal(c *clause, k cue, pivot int) bool {
	if k.words == nil && k.verb != nil && len(c.values) > 1 {
		pivot = c.values[len(c.values)-1].from
	}
	for i := c.from; i < c.to; i++ {
		t := m.tokens[i]
		switch {
		case slices.Contains(k.words, i):
		case t.is(pastTime) && !slices.Contains([]string{"as", "like", "from", "than"}, m.at(i-1).text), t.is(later | suppose):
			return true
		case i > pivot:
		case t.is(negation) && (k.words != nil || !m.rejects(c, i)), t.is(past | musing | asking), t.is(report) && !m.agrees(c, i):
			return true
		}
	}
	return k.words != nil && isPastForm(m.tokens[pivot].text) && !m.isPassive(c, pivot) && (pivot > m.head(c) || k.strength < named) && !k.verb.Hints.Now
}

func (v *verb) takesValues() bool { return len(v.shapes[0]) > 0 }

// agrees reports whether the writer goes along with a report: "as Bob said".
func (m *message) agrees(c *clause, i int) bool {
	return slices.ContainsFunc(m.tokens[max(c.from, i-3):i], func(t token) bool { return t.text == "as" || t.text == "like" })
}

// isPassive finds "should be passed on" and "I want Bob checked".
func (m *message) isPassive(c *clause, pivot int) bool {
	before := m.at(pivot - 1)
	return before.text == "be" || before.marked && m.any(c.from, pivot, intent)
}

// judgeSubject asks who does it.
func (m *message) judgeSubject(c *clause, k cue, pivot int) mood {
	d, stranger := mood{stance: sure}, false
	// The verb is a noun in "Bob is my vote", and its subject is then its value.
	valueIsSubject := k.words == nil || k.pattern.afterValue || m.any(max(c.from, pivot-3), pivot, own) || m.isPassive(c, pivot) || m.at(pivot-1).text == "needs"
	for i := c.from; i < pivot; i++ {
		t := m.tokens[i]
		at := slices.IndexFunc(c.values, func(v value) bool { return v.from == i && v.is(playerType) })
		switch {
		case t.is(self | plea):
			d.firstPerson, stranger = true, false
		case t.is(own):
			// "My plan" and "my troops" are the writer's, and "my opponent will" is not.
			isOther := slices.Contains([]string{"opponent", "teammate", "teammates", "friend", "ally", "partner", "team"}, m.at(i+1).text) && m.at(i+2).is(finite|intent)
			d.firstPerson, stranger = d.firstPerson || !stranger && !isOther, stranger || isOther
		case at >= 0 && m.isWriter(c.values[at]):
			if t.text != "self" && t.text != "myself" {
				d.lower(doubtful) // role-play, or a report that was pasted back
			}
		case at >= 0:
			end := c.values[at].to
			stranger = (!valueIsSubject || k.words == nil) && m.at(end).text != "'s" && end < c.to && (k.words != nil || end < pivot) && (!d.firstPerson || m.any(end, pivot, finite|intent) || m.at(end).text == "to" || end == pivot && k.strength == named)
		case t.is(third | addressee):
			stranger = !t.is(pronoun) && k.words == nil || !valueIsSubject || k.words == nil
			stranger = stranger && (!d.firstPerson || t.text != "his" && t.text != "their")
		case t.is(modal) && !c.question && !valueIsSubject && d.firstPerson && t.text != "should" && t.text != "would":
			d.lower(talk)
		case t.is(modal) && !c.question && !valueIsSubject:
			d.lower(doubtful)
		}
	}
	if stranger || m.isPlea(c, d) {
		d.lower(talk)
	}
	d.firstPerson = d.firstPerson || m.any(c.from, c.to, plea) || m.any(c.from, pivot, intent) && !m.any(c.from, pivot, finite)
	if b := c.before; !d.firstPerson && b != nil && c.link&join != 0 && pivot <= m.head(c)+1 {
		d.firstPerson = m.any(c.sentence.from, c.from, self)
	}
	return d
}

func (m *message) isWriter(v value) bool {
	arg, ok := v.as(playerType)
	return ok && arg.Number == int64(m.Player)
}

// isPlea reports whether an order is given to other players: "Everyone, vote Bob".
func (m *message) isPlea(c *clause, d mood) bool {
	b := c.before
	if b == nil || m.any(c.from, c.to, self|own) || c.cues == nil || b.cues != nil || b.before != nil && b.values != nil || d.firstPerson && b.values != nil {
		return false
	}
	addressed := len(b.values) == 1 && b.values[0].is(playerType) && !m.isWriter(b.values[0]) && c.values != nil && !c.values[0].equals(b.values[0])
	return m.unexplained(b, nil, b.from, b.to) == 0 && !m.any(b.from, b.to, finite|greeting) && (addressed || m.any(b.from, b.to, third))
}

// judgePredicate looks for a verb that makes the clause a remark: "Buying Iron is a trap".
func (m *message) judgePredicate(c *clause, k cue, pivot int, firstPerson bool) stance {
	if k.words != nil && m.tokens[k.to()-1].is(asking|conditional|musing) {
		return sure // "check if Ann is lying"
	}
	at := slices.IndexFunc(c.values, func(v value) bool { return v.from >= pivot })
	for i := c.from; i < c.to; i++ {
		t := m.tokens[i]
		switch {
		case !t.is(finite) || slices.Contains(k.words, i):
		case i < pivot && (firstPerson || c.question || k.words != nil && (k.pattern.afterValue || m.isPassive(c, pivot))):
		case i < pivot:
			return doubtful
		case at >= 0 && i < c.values[at].from && !t.is(past) && !m.any(pivot, i, third) && (t.is(modal|intent) || slices.Contains([]string{"be", "go", "hav"}, t.stem)): // "my vote is Bob"
		case k.words == nil && m.any(i, c.to, own|choosing), m.at(i - 1).is(self), m.at(i+1).text == "be" && isPastForm(m.at(i+2).text): // "Bob is my pick"
		case at < 0 && k.words != nil && k.verb.takesValues() && (t.stem == "be" || t.stem == "go" || t.text == "will") && (i == c.to-1 || i == k.to() && m.unexplained(c, k.verb, i, c.to) == 0):
		case m.isApproval(i+1, c.to):
			return doubtful
		default:
			return talk
		}
	}
	return sure
}

// isApproval finds the end of "50 sounds good".
func (m *message) isApproval(from, to int) bool {
	return slices.ContainsFunc(m.tokens[from:to], func(t token) bool {
		return slices.Contains([]string{"good", "fine", "right", "best", "enough", "plenty", "do", "pick", "choice", "one", "target", "way"}, t.text)
	}) && !m.any(from, to, negation)
}

// markDisowned passes a report or a supposition on to the clauses that follow it.
func (m *message) markDisowned(c *clause) {
	if b := c.before; b != nil && b.leadsOn && (c.link&turn == 0 || m.any(b.sentence.from, b.to, suppose) && c.exact != nil) {
		c.disowned, c.leadsOn = true, true
	}
	// A line break fell within "I don't think I will vote Bob".
	if b := c.before; b != nil && c.exact != nil && m.at(c.from-1).isWord() && m.tokens[c.from].text != "\n" && m.any(b.from, b.to, negation|musing|report|past|third) {
		c.disowned = true
	}
	for i := c.from; i < c.to && c.exact == nil; i++ {
		t := m.tokens[i]
		reports := t.is(report) && !m.agrees(c, i) && !m.at(i-1).is(self) && !slices.ContainsFunc(c.cues, func(k cue) bool { return len(k.words) > 1 && slices.Contains(k.words, i) })
		// After "Bob said he was town," the writer speaks again.
		if t.is(suppose) || reports && (m.unexplained(c, nil, i+1, c.to) == 0 && !m.any(i+1, c.to, finite) && len(c.sentence.valuesIn(i, c.to)) == 0 || m.at(c.to).text == ":") {
			c.leadsOn = true
		}
	}
}

// unexplained counts the words among some tokens that say something besides an order of a verb.
func (m *message) unexplained(c *clause, v *verb, from, to int) (n int) {
	for i := from; i < to; i++ {
		t := m.tokens[i]
		if t.marked || !t.isWord() && !t.isDigits() || t.class&^(common|unit|dangling|removing|swapping) != 0 {
			continue
		}
		names := func(k cue) bool { return k.verb == v && slices.Contains(k.words, i) }
		if v == nil || !v.isExtra(t.stem) && !slices.ContainsFunc(c.cues, names) {
			n++
		}
	}
	return n
}
