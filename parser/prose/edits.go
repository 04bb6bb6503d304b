package prose

import "slices"

// splitOld parts a correction's values into those that it rules out and those that it puts in.
func splitOld(placed, values []value) (old, fresh []value) {
	for i, v := range values {
		isFrom := len(v.leads) > 0 && v.leads[0] == "from" || i == 0 && len(values) == 2 && isMove(v, values[1])
		switch {
		case (v.rejected || isFrom) && slices.ContainsFunc(placed, v.equals):
			old = append(old, v)
		case !v.rejected && (v.unit == "" || len(values) == 1):
			fresh = append(fresh, v)
		}
	}
	return old, fresh
}

func replaceValue(placed []value, old, fresh value) []value {
	values := slices.Clone(placed)
	at := 0
	for i, v := range values { // of two alike, the last is the likelier slip
		if v.equals(old) {
			at = i
		}
	}
	fresh.slot, fresh.leads = values[at].slot, nil
	values[at] = fresh
	return values
}

// edits reports whether a clause asks to swap one of a draft's values, or to change its list.
func (c *clause) edits(d *draft) bool {
	isSwap := len(c.values) == 2 && (c.has(swapping) || c.hasWord("make") || c.turnsOneIntoOther()) && slices.ContainsFunc(d.placed, c.values[0].equals)
	return isSwap || d.verb.isList() && c.has(adding|removing|swapping)
}

// turnsOneIntoOther finds "Iron should be Brick", in a clause with two values.
func (c *clause) turnsOneIntoOther() bool {
	return c.onFrom(c.values[0].to).upTo(c.values[1].from).hasWord("should", "ought", "becomes", "meant", "supposed")
}

// dropsItem finds "actually no Iron" after a list that holds Iron.
func (m *message) dropsItem(d *draft, c *clause) bool {
	item := c.values[0]
	before := m.at(item.from - 1)
	return d.verb.isList() && before.text == "no" && !before.continues && !beginsList(c) && len(d.placed) > 1 && slices.ContainsFunc(d.placed, item.equals)
}

// editList adds to a list, takes from it, or swaps one of its items.
func (m *message) editList(placed []value, c *clause) []value {
	has := func(v value) bool { return slices.ContainsFunc(placed, v.equals) }
	first := c.values[0]
	opening := c.upTo(first.from)
	swaps := len(c.values) == 2 && first.sharesType(c.values[1]) &&
		(opening.has(swapping) || opening.hasWord("make") && m.at(first.to).isAny("a", "an", "into") || c.turnsOneIntoOther())
	switch {
	case swaps && has(first):
		return replaceValue(placed, first, c.values[1])
	case !first.sharesType(placed[0]):
		return nil
	case swaps && has(c.values[1]):
		return replaceValue(placed, c.values[1], first)
	case opening.has(removing) && has(first) && (m.fix != 0 || c.before == nil):
		return slices.DeleteFunc(slices.Clone(placed), func(v value) bool { return slices.ContainsFunc(c.values, v.equals) })
	case !c.has(adding):
		return nil
	case c.hasWord("first", "front", "top", "start"):
		return slices.Concat(c.values, placed)
	}
	return slices.Concat(placed, c.values)
}

// overwrite puts new values in the places of a draft's old ones.
func (m *message) overwrite(d *draft, c *clause, fresh []value) (values []value, certain bool) {
	if counted := recount(d.placed, fresh); counted != nil {
		return counted, false
	}
	f := m.fill(d.verb, fresh, false)
	for _, old := range d.placed {
		if kind := slotType(d.verb, old.slot); f.left > 0 && m.grammar.Vocabulary(kind).Unit != "" {
			f = m.fill(d.verb, m.withUnit(fresh, kind), false) // "20 gil, no, 30"
		}
	}
	if f.left > 0 || len(f.placed) == 0 {
		return nil, false
	}
	certain = m.isFixing() || !fresh[0].is(playerType) || d.verb.ledSlot(d.verb.shapes[0], fresh[0]) >= 0
	if d.verb.isList() && f.placed[0].slot == d.placed[0].slot {
		if values := retarget(d.placed, f.placed); values != nil {
			return values, certain
		}
		if len(f.placed) > 1 || beginsList(c) || c.hasWord("just", "only") {
			return f.placed, certain
		}
	}
	values = slices.Clone(d.placed)
	isUnled := len(fresh) == 1 && d.verb.ledSlot(d.verb.shapes[0], fresh[0]) < 0
	for _, v := range f.placed {
		at, rivals := lastRival(values, v, isUnled)
		if rivals == 0 {
			values = append(values, v)
			continue
		}
		v.slot = values[at].slot
		values[at], certain = v, certain && rivals == 1
	}
	return values, certain
}

// recount gives the last item of a list a new count: "3 Copper, make that 4".
func recount(placed, fresh []value) []value {
	n, isNumber := fresh[0].as(numberType)
	if len(fresh) != 1 || !isNumber || n.Number < 1 || n.Number > maxValues || placed[len(placed)-1].copies == 0 {
		return nil
	}
	values := slices.Clone(placed)
	values[len(values)-1].copies = int(n.Number)
	return values
}

// lastRival finds the old values that a new one could replace. Of several, the last is the likeliest.
func lastRival(values []value, fresh value, anySlot bool) (at, rivals int) {
	for i, old := range values {
		if old.slot == fresh.slot || anySlot && old.sharesType(fresh) {
			at, rivals = i, rivals+1
		}
	}
	if same := slices.IndexFunc(values, fresh.equals); same >= 0 && fresh.copies > 0 {
		return same, 1 // "sorry, 3 Timber"
	}
	return at, rivals
}

// retarget changes what goes with one item of a list: "put the Plague on Ann".
func retarget(placed, fresh []value) []value {
	at := slices.IndexFunc(placed, fresh[0].equals)
	if at < 0 || len(fresh) != 2 || fresh[1].slot == fresh[0].slot {
		return nil
	}
	end := at + 1
	if end < len(placed) && placed[end].slot == fresh[1].slot {
		end++
	}
	return slices.Concat(placed[:at+1], fresh[1:], placed[end:])
}

// beginsList reports whether a clause's value is followed by more of its kind.
func beginsList(c *clause) bool {
	next := c.next
	return next != nil && next.values != nil && next.values[0].sharesType(c.values[0]) && !next.values[0].rejected && !next.has(finite)
}
