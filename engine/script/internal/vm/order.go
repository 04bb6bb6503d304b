package vm

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/orders"
)

// A slotType is what number(...), PLAYER and their like are to a script.
type slotType struct {
	opaque
	Slot
}

func newSlotType(s Slot) slotType { return slotType{"type of slot", s} }

func number(c call) (starlark.Value, error) {
	s := Slot{Kind: NumberSlot, High: NoHigh}
	if err := c.unpack("low?", &s.Low, "high?", &s.High); err != nil {
		return nil, err
	}
	if s.Low > s.High || s.High > NoHigh || s.Low < -NoHigh {
		return nil, fmt.Errorf("number(low, high) needs the lower number first, and neither beyond %d", NoHigh)
	}
	return newSlotType(s), nil
}

var (
	orderName = regexp.MustCompile(`^[a-z]+( [a-z]+)*`)
	// SlotPattern matches a slot in a form.
	SlotPattern = regexp.MustCompile(`\{([^{}]*)\}`)

	orderSettings = []string{"help", "name", "example", "words", "also", "phase", "instead_of", "optional", "many", "at_once", "host"}
)

func (d *declarer) order(c call) (starlark.Value, error) {
	types := map[string]starlark.Value{}
	c.kwargs = slices.DeleteFunc(slices.Clone(c.kwargs), func(pair starlark.Tuple) bool {
		name := string(pair[0].(starlark.String))
		if !slices.Contains(orderSettings, name) {
			types[name] = pair[1]
		}
		return types[name] != nil
	})
	o := Order{Line: int(c.thread.CallFrame(1).Pos.Line)}
	var form, rival string
	var words, also, phases starlark.Value = starlark.None, starlark.None, starlark.None
	err := c.unpack("form", &form, "help?", &o.Help, "example?", &o.Example, "words?", &words, "also?", &also, "phase?", &phases,
		"instead_of?", &rival, "optional?", &o.Optional, "many?", &o.Many, "at_once?", &o.AtOnce, "host?", &o.Host, "name?", &o.Name)
	if err != nil {
		return nil, err
	}
	var wordsErr, formsErr, phasesErr error
	o.Words, wordsErr = texts("words", words)
	o.Forms, formsErr = texts("also", also)
	o.Phases, phasesErr = texts("phase", phases)
	form = spelling.Tidy(form)
	o.Forms, o.AtOnce = append([]string{form}, o.Forms...), o.AtOnce || o.Host
	o.Name = cmp.Or(o.Name, o.Opening())
	if err := cmp.Or(wordsErr, formsErr, phasesErr, o.checkForms(), o.readSlots(types), d.name(&o, rival)); err != nil {
		return nil, err
	}
	if o.Help = spelling.Tidy(o.Help); o.Help == "" {
		return nil, fmt.Errorf(`players need to be told what %s does; add help = "..."`, o.Name)
	}
	d.Orders = append(d.Orders, o)
	return starlark.None, nil
}

// Opening returns the plain words that the order's first form begins with.
func (o Order) Opening() string { return orderName.FindString(o.Forms[0]) }

var synonym = regexp.MustCompile(`^[a-z]+( [a-z]+)*$`)

func (o *Order) checkForms() error {
	const longest = 300
	for _, form := range o.Forms {
		outside := SlotPattern.ReplaceAllString(form, "")
		switch _, words := orders.Slots(form); {
		case !orderName.MatchString(form):
			return fmt.Errorf("the form %q must begin with a word in small letters", form)
		case len(form) > longest:
			return fmt.Errorf("a form may have %d characters at most", longest)
		case len(words) == 0 || strings.ContainsAny(outside, "{}"):
			return fmt.Errorf("the brackets of the form %q do not pair up", form)
		case outside != strings.ToLower(outside) || strings.ContainsAny(outside, ",;:"):
			return fmt.Errorf("write the form %q in small letters and without punctuation; players may add both", form)
		}
	}
	for _, word := range o.Words {
		if !synonym.MatchString(word) {
			return fmt.Errorf("%q cannot be one of an order's words; use small letters", word)
		}
	}
	return nil
}

func (d *declarer) name(o *Order, rival string) error {
	const mostOrders = 100
	o.Kind = o.Name
	switch _, taken := d.Order(o.Name); {
	case !synonym.MatchString(o.Name):
		return fmt.Errorf("%q cannot name an order; use words in small letters", o.Name)
	case taken:
		return fmt.Errorf("there is already an order called %q; give this one a name of its own, as in name = %q, which your script then finds in order.name", o.Name, o.otherName())
	case len(d.Orders) == mostOrders:
		return fmt.Errorf("a game may have %d orders at most", mostOrders)
	}
	if rival == "" {
		return nil
	}
	other, known := d.Order(rival)
	if o.Kind = other.Kind; !known {
		return fmt.Errorf("instead_of must name an order that is declared above this one, and %q is not", rival)
	}
	return nil
}

// otherName suggests a name for an order whose own is taken.
func (o *Order) otherName() string {
	word := "other"
	if len(o.Slots) > 0 {
		richest := slices.MaxFunc(o.Slots, func(a, b Slot) int { return cmp.Compare(len(a.Terms), len(b.Terms)) })
		word = cmp.Or(orderName.FindString(richest.Name), word)
	}
	return o.Name + " " + word
}

func (o *Order) readSlots(types map[string]starlark.Value) error {
	var names []string
	for _, match := range SlotPattern.FindAllStringSubmatch(o.Forms[0], -1) {
		switch name := match[1]; {
		case !keyPattern.MatchString(name) || slices.Contains(orderSettings, name) || name == "by":
			return fmt.Errorf("{%s} cannot be a slot; choose another word, in small letters", name)
		case slices.Contains(names, name):
			return fmt.Errorf("{%s} is in the form twice; give each slot its own name", name)
		case types[name] == nil:
			return fmt.Errorf(`say what {%s} holds, as in %[1]s = number(1, 10), %[1]s = PLAYER or %[1]s = ["red", "blue"]`, name)
		}
		names = append(names, match[1])
	}
	for _, name := range starlark.StringDict(types).Keys() {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s is neither a slot of this form nor a setting of order%s", name, suggest(name, slices.Concat(names, orderSettings)))
		}
	}
	for _, form := range o.Forms[1:] {
		for _, match := range SlotPattern.FindAllStringSubmatch(form, -1) {
			if !slices.Contains(names, match[1]) {
				return fmt.Errorf("{%s} must be in the first form too", match[1])
			}
		}
	}
	places, _ := orders.Slots(o.Forms[0])
	if len(places) != len(names) {
		return fmt.Errorf("put a space on each side of the slots in %q", o.Forms[0])
	}
	for _, place := range places {
		slot, err := slotOf(types[place.Name])
		if err != nil {
			return fmt.Errorf("{%s}: %w", place.Name, err)
		}
		if slot.Kind == TextSlot && !strings.HasSuffix(o.Forms[0], "{"+place.Name+"}") {
			return fmt.Errorf("{%s} is TEXT, which takes the rest of the line, so it must end the form", place.Name)
		}
		slot.Name, slot.List = place.Name, place.List != 0
		o.Slots = append(o.Slots, slot)
	}
	return nil
}

func slotOf(v starlark.Value) (Slot, error) {
	if declared, ok := v.(slotType); ok {
		return declared.Slot, nil
	}
	choices, err := texts("", v)
	if _, lone := v.(starlark.String); err != nil || lone || len(choices) == 0 {
		return Slot{}, errors.New("a slot holds number(low, high), PLAYER, OTHER, ANYONE, TEXT, or one of a list of words in quotes")
	}
	slot, seen := Slot{Kind: ChoiceSlot}, map[string]bool{}
	for _, choice := range choices {
		term := engine.Term{Name: choice}
		if synonyms, ok := v.(*starlark.Dict); ok {
			others, _, _ := synonyms.Get(starlark.String(choice))
			if term.Aliases, err = texts("the other words for "+choice, others); err != nil {
				return slot, err
			}
		}
		for _, word := range append([]string{choice}, term.Aliases...) {
			if folded := spelling.Fold(word); folded == "" || seen[folded] {
				return slot, fmt.Errorf("the choice %q is empty, or is there twice", word)
			}
			seen[spelling.Fold(word)] = true
		}
		slot.Terms = append(slot.Terms, term)
	}
	return slot, nil
}

// Refusal says why a value does not fit its slot, or is "". With out nil, it
// judges only what cannot change.
func (o Order) Refusal(sent Sent, out []bool) string {
	for _, slot := range o.Slots {
		for _, arg := range sent.Args {
			switch p := engine.Player(arg.Number); {
			case arg.Slot != slot.Name:
			case slot.Kind == NumberSlot && (arg.Number < slot.Low || arg.Number > slot.High):
				return fmt.Sprintf("%d is not allowed here. Give a number %s.", arg.Number, slot.Range())
			case slot.Kind == OtherSlot && p == sent.By:
				return "That is you. Name another player."
			case (slot.Kind == OtherSlot || slot.Kind == PlayerSlot) && out != nil && out[p]:
				return mark(p) + " is out of the game."
			}
		}
	}
	return ""
}

// Range says in words which numbers a slot takes.
func (s Slot) Range() string {
	if s.High == NoHigh {
		return fmt.Sprintf("from %d up", s.Low)
	}
	return fmt.Sprintf("from %d to %d", s.Low, s.High)
}

// A sentOrder is an order as a script sees it.
type sentOrder struct {
	opaque
	fields starlark.StringDict
}

func (o *sentOrder) AttrNames() []string { return o.fields.Keys() }

func (o *sentOrder) Attr(name string) (starlark.Value, error) {
	if value := o.fields[name]; value != nil {
		return value, nil
	}
	return nil, fmt.Errorf("the order %s has no %s%s", o.fields["name"], name, suggest(name, o.fields.Keys()))
}

func (w *world) orderValue(sent Sent) *sentOrder {
	fields := starlark.StringDict{"name": starlark.String(sent.Verb), "by": starlark.None}
	if sent.By >= 0 {
		fields["by"] = w.players[sent.By]
	}
	declared, _ := w.script.Order(sent.Verb)
	for _, slot := range declared.Slots {
		var values []starlark.Value
		for _, arg := range sent.Args {
			if arg.Slot == slot.Name {
				values = append(values, w.slotValue(slot, arg))
			}
		}
		if slot.List {
			fields[slot.Name] = starlark.NewList(values)
		} else {
			fields[slot.Name] = append(values, starlark.None)[0]
		}
	}
	return &sentOrder{"order", fields}
}

func (w *world) slotValue(slot Slot, arg engine.Arg) starlark.Value {
	switch slot.Kind {
	case NumberSlot:
		return starlark.MakeInt64(arg.Number)
	case ChoiceSlot, TextSlot:
		return starlark.String(withoutMarks(arg.Text))
	}
	return w.players[arg.Number]
}
