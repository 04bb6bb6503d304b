package prose

import (
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

// A filling is some values put into the slots of one form.
type filling struct {
	args []engine.Arg
	// placed are the values that found a slot, with that slot set.
	placed []value
	// left counts the values that found none and cannot be ignored.
	left    int
	missing []orders.Slot
	// torn is set if two values are offered for one slot: "Ann or Bob".
	torn bool
	// repeated is set if a ranking names something twice.
	repeated bool
	// unled is set if an optional slot was filled without the word that should lead to it.
	unled bool
}

// fill returns the best way to put values into one of a verb's forms. With
// strict, an optional slot takes only a value that one of its words leads to.
func (m *message) fill(v *verb, values []value, strict bool) filling {
	var best filling
	for i, shape := range v.shapes {
		f := m.fillShape(v, shape, values, strict)
		if i == 0 || len(f.missing) == 0 && (len(best.missing) > 0 || f.left < best.left) {
			best = f
		}
	}
	return best
}

func (m *message) fillShape(v *verb, shape []orders.Slot, values []value, strict bool) (f filling) {
	values = v.usable(shape, values)
	var slots []int
	slots, f.unled = v.assign(shape, values, strict)
	for i, val := range values {
		isRepeated := slices.ContainsFunc(f.placed, val.equals)
		switch {
		case slots[i] < 0 && (isRepeated || (v.ignores(val) || m.isWriter(val) && (len(f.placed) > 0 || len(shape) == 0) && !v.takes(playerType)) && !val.alternative):
		case slots[i] < 0:
			f.left++
			f.torn = f.torn || val.alternative
		case isRepeated && v.Hints.Ranked && !m.values.countable[shape[slots[i]].Type]:
			f.repeated = true
		default:
			f.torn = f.torn || val.alternative && !v.Hints.Ranked
			val.slot = shape[slots[i]].Name
			f.placed = append(f.placed, val)
		}
	}
	f.args, f.missing = argsOf(shape, f.placed), missingSlots(shape, f.placed)
	return f
}

// assign returns the slot for each value, or -1. Values that a word leads to have the first claim.
func (v *verb) assign(shape []orders.Slot, values []value, strict bool) (slots []int, unled bool) {
	slots = make([]int, len(values))
	for i, val := range values {
		slots[i] = v.ledSlot(shape, val)
	}
	for i, at := range slots {
		if at >= 0 && (shape[at].List != 0 || slices.Index(slots, at) == i) {
			continue
		}
		at = freeSlot(shape, values, slots, i)
		if at >= 0 && shape[at].Optional && (shape[at].List == 0 || shape[at].Attached) {
			if unled = true; strict {
				at = -1
			}
		}
		slots[i] = at
	}
	return slots, unled
}

func missingSlots(shape []orders.Slot, placed []value) (missing []orders.Slot) {
	for _, slot := range shape {
		fills := func(val value) bool {
			own := slotNamed(shape, val.slot)
			return own.Name == slot.Name || slot.List != 0 && own.List == slot.List && !own.Attached
		}
		if !slot.Optional && !slices.ContainsFunc(placed, fills) {
			missing = append(missing, slot)
		}
	}
	return missing
}

// usable drops the values that are named only to be ruled out, or that measure something else.
func (v *verb) usable(shape []orders.Slot, values []value) (usable []value) {
	for i, val := range values {
		isOld := v.isOld(shape, values, i)
		takesNumber := slices.ContainsFunc(shape, func(s orders.Slot) bool { return val.is(s.Type) })
		switch {
		case val.rejected || isOld && val.slot == "" || val.unit != "" && (!v.isExtra(val.unit) || !takesNumber):
		case v.Hints.Ranked && takesNumber:
			usable = append(usable, digitsOf(val)...)
		case len(usable) > 0 && usable[len(usable)-1].is(playerType) && v.isList() && slices.Contains(val.leads, "with") && val.is(shape[0].Type):
			usable = slices.Insert(usable, len(usable)-1, val) // "hit Ann with Plague"
		default:
			usable = append(usable, val)
		}
	}
	return usable
}

// isOld reports whether a value is the one that is being moved away from.
func (v *verb) isOld(shape []orders.Slot, values []value, i int) bool {
	val := values[i]
	at := slices.IndexFunc(shape, func(s orders.Slot) bool { return val.is(s.Type) })
	isSingle := at >= 0 && shape[at].List == 0
	if i == 0 && len(values) == 2 && isSingle && isMove(val, values[1]) {
		return !slices.ContainsFunc(shape[at+1:], func(s orders.Slot) bool { return val.is(s.Type) })
	}
	if len(val.leads) == 0 || v.ledSlot(shape, value{readings: val.readings, leads: val.leads[:1]}) >= 0 {
		return false
	}
	hasRival := slices.ContainsFunc(values, func(other value) bool { return other.from != val.from && other.sharesType(val) })
	switch val.leads[0] {
	case "off":
		return len(val.leads) < 2 || !slices.Contains([]string{"us", "to", "bump", "finish", "knock", "kill", "pick", "tip"}, val.leads[1]) // "let's off Ann"
	case "of": // "the army of Ohio marches on Iowa"
		return isSingle && slices.ContainsFunc(values[i+1:], val.yieldsTo)
	case "from":
		return at < 0 || isSingle || val.is(playerType) || val.is(numberType) || len(shape) > 1 && v.repeats()
	}
	return hasRival && (val.leads[0] == "over" || val.leads[0] == "than")
}

// yieldsTo reports whether a later value of the same type is marked as the target.
func (v value) yieldsTo(other value) bool {
	return other.sharesType(v) && len(other.leads) > 0 && slices.Contains([]string{"on", "upon", "into", "against"}, other.leads[0])
}

// isMove finds "Ann to Bob" and "Ann -> Bob".
func isMove(from, to value) bool {
	return from.sharesType(to) && len(to.leads) > 0 && (slices.Contains([]string{"onto", "to", "→"}, to.leads[0]) || slices.Equal(to.leads, []string{">", "-"}))
}

// ignores reports whether a value with no slot is named only in passing.
func (v *verb) ignores(val value) bool {
	return slices.ContainsFunc(val.readings, func(r typed) bool { return v.isExtra("{"+r.kind+"}") || !r.ordered })
}

// ledSlot returns the slot that the words before a value point to, or -1.
func (v *verb) ledSlot(shape []orders.Slot, val value) int {
	if at := slices.IndexFunc(shape, func(s orders.Slot) bool { return s.Name == val.slot && val.is(s.Type) }); at >= 0 {
		return at
	}
	for _, lead := range val.leads {
		if at := slices.IndexFunc(shape, func(s orders.Slot) bool { return val.is(s.Type) && slices.Contains(v.leads[s.Name], lead) }); at >= 0 {
			return at
		}
	}
	return -1
}

// freeSlot returns the slot for value i: in the list of the value before it, or else the first empty one.
func freeSlot(shape []orders.Slot, values []value, slots []int, i int) int {
	val := values[i]
	if i > 0 && slots[i-1] >= 0 && shape[slots[i-1]].List != 0 {
		inList := slices.IndexFunc(shape, func(s orders.Slot) bool { return s.List == shape[slots[i-1]].List && val.is(s.Type) })
		// In "10 gil for Tanks" the second is not given along with the first.
		if inList >= 0 && (inList == slots[i-1] || !slices.Contains(val.leads, "for")) {
			return inList
		} else if inList >= 0 {
			return -1
		}
	}
	for at, slot := range shape {
		if val.is(slot.Type) && (slot.List != 0 || !slices.Contains(slots, at)) {
			return at
		}
	}
	return -1
}

func slotNamed(shape []orders.Slot, name string) orders.Slot {
	return shape[slices.IndexFunc(shape, func(s orders.Slot) bool { return s.Name == name })]
}

// argsOf numbers the items of lists, and writes each out as often as it is counted.
func argsOf(shape []orders.Slot, placed []value) (args []engine.Arg) {
	items, lastItem := 0, 0
	var waiting []engine.Arg // attached values that came before their item
	for _, val := range placed {
		slot := slotNamed(shape, val.slot)
		arg, _ := val.as(slot.Type)
		arg.Slot = slot.Name
		switch {
		case slot.List == 0:
			args = append(args, arg)
		case slot.Attached && items == 0:
			waiting = append(waiting, arg)
		case slot.Attached:
			for arg.Item = lastItem; arg.Item <= items; arg.Item++ {
				args = append(args, arg)
			}
		default:
			lastItem = items + 1
			for range max(1, val.copies) {
				items++
				for _, part := range append([]engine.Arg{arg}, waiting...) {
					part.Item = items
					args = append(args, part)
				}
			}
			waiting = nil
		}
	}
	return args
}

// valuesOf turns an order that was already read back into values.
func (v *verb) valuesOf(o engine.Order) (values []value) {
	for _, arg := range o.Args {
		for _, shape := range v.shapes {
			if at := slices.IndexFunc(shape, func(s orders.Slot) bool { return s.Name == arg.Slot }); at >= 0 {
				values = append(values, value{slot: arg.Slot, readings: []typed{{shape[at].Type, engine.Arg{Text: arg.Text, Number: arg.Number}, true}}})
				break
			}
		}
	}
	return values
}
