package engine

import (
	"slices"
	"strings"
)

// A Plan is the conditional part of an [Entry].
type Plan struct {
	// If holds when all the tests of any one of its groups do.
	If   [][]Test `json:"if"`
	Else *Order   `json:"else,omitempty"`
}

// A Test is a condition or its opposite.
type Test struct {
	Order
	Not bool `json:"not,omitempty"`
}

func (test Test) String() string {
	switch {
	case !test.Not:
		return test.Text
	case strings.Count(test.Text, " is ") == 1:
		return strings.Replace(test.Text, " is ", " is not ", 1)
	}
	return "not " + test.Text
}

// String returns the entry's order or plan in its plain form.
func (e Entry) String() string {
	if e.Plan == nil {
		return e.Text
	}
	groups := make([]string, len(e.Plan.If))
	for i, group := range e.Plan.If {
		tests := make([]string, len(group))
		for j, test := range group {
			tests[j] = test.String()
		}
		groups[i] = strings.Join(tests, " and ")
	}
	text := "if " + strings.Join(groups, " or ") + " then " + e.Text
	if e.Plan.Else != nil {
		text += " else " + e.Plan.Else.Text
	}
	return text
}

// DecidePlans turns this phase's plans that match into the orders that they
// come to, and tells each owner. All are judged before any takes effect. Of a
// player's plans for one kind of order the first that comes to one wins; if
// none does, their plain order stands.
func (t *Table) DecidePlans(g Game, match func(Entry) bool) {
	due := func(e Entry) bool { return e.Plan != nil && e.Ahead.IsZero() && match(e) }
	var chosen []Entry
	for _, plan := range t.Entries {
		if !due(plan) {
			continue
		}
		move, ok := t.choose(g, plan, func(o Order) bool {
			return slices.ContainsFunc(chosen, func(e Entry) bool { return e.By == plan.By && o.Replaces(e.Order) })
		})
		if ok {
			chosen = append(chosen, Entry{Order: move.Order, Origin: move.Origin})
		}
	}
	t.Withdraw(due)
	for _, choice := range chosen {
		t.Withdraw(func(e Entry) bool {
			return e.By == choice.By && e.Plan == nil && e.Ahead.IsZero() && choice.Replaces(e.Order)
		})
		if choice.Life != Clearing {
			t.Enter(choice)
		}
	}
}

// Choose judges one plan now and tells its owner. It returns the checked move
// that the plan comes to, if any, for the game to carry out.
func (t *Table) Choose(g Game, plan Entry) (Move, bool) {
	return t.choose(g, plan, func(Order) bool { return false })
}

func (t *Table) choose(g Game, plan Entry, settled func(Order) bool) (Move, bool) {
	held := slices.ContainsFunc(plan.Plan.If, func(group []Test) bool {
		return !slices.ContainsFunc(group, func(test Test) bool {
			holds, err := g.Holds(t, plan.By, test.Order)
			return err != nil || holds == test.Not
		})
	})
	report := planReport{Plan: plan.String(), Held: held}
	defer func() { t.Tell(report, plan.By) }()

	branch := &plan.Order
	if !held {
		branch = plan.Plan.Else
	}
	if branch == nil {
		return Move{}, false
	}
	report.Order = branch.Text
	move := Move{Order: *branch, Origin: plan.Origin}
	if settled(*branch) {
		report.Refusal = "An earlier plan of yours had already given such an order."
	} else if err := g.Check(t, move); err != nil {
		report.Refusal = err.Error()
	}
	return move, report.Refusal == ""
}

type planReport struct {
	Plan    string
	Held    bool
	Order   string
	Refusal string
}

func (planReport) Template() string { return "play/plan" }
