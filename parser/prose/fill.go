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
	slots := make([]int, len(values))
	// Values that a word leads to have the first claim on a slot.
	for i, val := range values {
		slots[i] = v.ledSlot(shape, val)
	}
	for i, val := range values {
		if slots[i] < 0 || shape[slots[i]].List == 0 && slices.Index(slots, slots[i]) < i {
			slots[i] = freeSlot(shape, values, slots, i)
			isUnled := slots[i] >= 0 && shape[slots[i]].Optional && (shape[slots[i]].List == 0 || shape[slots[i]].Attached)
			if f.unled = f.unled || isUnled; isUnled && strict {
				slots[i] = -1
			}
		}
		repeated := slices.ContainsFunc(f.placed, val.equals)
		switch {
		case slots[i] < 0 && (repeated || v.ignores(val) && !val.alternative):
		case slots[i] < 0:
			f.left++
			f.torn = f.torn || val.alternative
		case repeated && shape[slots[i]].List != 0 && !shape[slots[i]].Attached && !m.values.countable[shape[slots[i]].Type] && v.Hints.Ranked:
		default:
			f.torn = f.torn || val.alternative && !v.Hints.Ranked
			val.slot = shape[slots[i]].Name
			f.placed = append(f.placed, val)
		}
	}
	f.args = argsOf(shape, f.placed)
	for _, slot := range shape {
		has := func(val value) bool {
			return val.slot == slot.Name || slot.List != 0 && slotNamed(shape, val.slot).List == slot.List && !slotNamed(shape, val.slot).Attached
		}
		if !slot.Optional && !slices.ContainsFunc(f.placed, has) {
			f.missing = append(f.missing, slot)
		}
	}
	return f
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
	if val.leads == nil && len(values) != 2 {
		return false
	}
	fitting := slices.DeleteFunc(slices.Clone(shape), func(s orders.Slot) bool { return !val.is(s.Type) })
	if len(values) == 2 && i == 0 && len(fitting) == 1 && fitting[0].List == 0 && val.sharesType(values[1]) && len(values[1].leads) > 0 {
		if leads := values[1].leads; leads[0] == "onto" || leads[0] == "to" || leads[0] == "→" || slices.Equal(leads, []string{">", "-"}) {
			return true
		}
	}
	if len(val.leads) == 0 || v.ledSlot(shape, value{readings: val.readings, leads: val.leads[:1]}) >= 0 {
		return false
	}
	hasRival := slices.ContainsFunc(values, func(other value) bool { return other.from != val.from && other.sharesType(val) })
	switch val.leads[0] {
	case "off":
		return len(val.leads) < 2 || val.leads[1] != "us" && val.leads[1] != "to"
	case "from":
		return hasRival && len(fitting) > 0 && fitting[0].List == 0 || val.is(playerType) || val.is(numberType) || len(fitting) == 0 || v.repeats() && len(shape) > 1
	}
	return hasRival && (val.leads[0] == "over" || val.leads[0] == "than")
}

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
