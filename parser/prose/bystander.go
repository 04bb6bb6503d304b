package prose

import "umpire/engine"

// A name in an order's clause may be someone whom the writer follows, rules out or calls on.

// weighBystander is for a draft whose first value, or whose clause, names such a person.
func (m *message) weighBystander(d *draft) stance {
	if len(d.placed) == 0 {
		if d.words != nil && d.verb.Life != engine.Clearing && !d.first().has(self|own) && m.isOtherPlayerAt(d.first(), d.to()) {
			return talk // "please pass Ann"
		}
		return sure
	}
	if first := d.placed[0]; !d.corrected && (m.isRuledOut(first.from) || len(d.placed) == 1 && first.is(playerType) && m.isFollowed(d, first.from)) {
		return talk
	}
	return sure
}

func (m *message) isOtherPlayerAt(c *clause, i int) bool {
	values := c.within(i, min(i+1, c.to)).values
	return values != nil && values[0].is(playerType) && !m.isWriter(values[0])
}

// isRuledOut finds "anyone but Ann".
func (m *message) isRuledOut(at int) bool {
	at -= 2
	if m.at(at+1).isAny("than", "from") {
		at--
	}
	return m.at(at).isAny("anyone", "anybody", "anything", "anywhere", "someone", "somebody", "everyone", "everybody") &&
		m.at(at+1).isAny("but", "except", "besides", "bar", "other", "apart")
}

// isFollowed finds "same as Ann", "voting with Ann" and "whoever Ann picks".
func (m *message) isFollowed(d *draft, at int) bool {
	before := m.at(at - 1)
	switch {
	case before.isAny("whoever", "whomever", "whatever", "sheep", "sheeping", "copying", "mirroring", "seconding", "echoing"):
		return true
	case d.words != nil && d.covers(at-1), d.verb.isLead(before.stem) && d.strength == named:
		return false
	case before.isAny("as", "like"):
		return m.at(at-2).text == "same" || m.at(at-3).text == "same"
	case before.text == "with":
		return m.at(at-2).text == "along" || d.words != nil && d.to() == at-1 && d.strength == named && d.verb.Public
	}
	return false
}
