package orders

import (
	"slices"

	"umpire/engine"
)

// NameWriter spells out "myself", so that "protect myself" and "protect Bob" are one order from Bob.
func (g *Grammar) NameWriter(statements []Statement, writer engine.Player) []Statement {
	for i, st := range statements {
		if !st.IsOrder() {
			continue
		}
		statements[i].Order = g.naming(st.Order, writer)
		if st.Plan != nil && st.Plan.Else != nil {
			other := g.naming(*st.Plan.Else, writer)
			statements[i].Plan = &engine.Plan{If: st.Plan.If, Else: &other}
		}
	}
	return statements
}

func (g *Grammar) naming(o engine.Order, writer engine.Player) engine.Order {
	forms := g.Verb(o).Forms
	if len(o.Args) > 0 || len(forms) == 0 {
		return o
	}
	slots, _ := Slots(forms[0])
	if !slices.ContainsFunc(forms, isReflexive) || len(slots) != 1 || slots[0].Type != "player" || slots[0].Optional {
		return o
	}
	o.Args = []engine.Arg{{Slot: slots[0].Name, Number: int64(writer)}}
	return g.Complete(o)
}

func isReflexive(form string) bool {
	_, words := Slots(form)
	return slices.Contains(words, "myself")
}
