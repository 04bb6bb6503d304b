package script

import (
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
)

// A game's fields are replaced and never changed in place, so a copy is a checkpoint.
type game struct {
	opened program
	// Corrected is set once the host has put in another script.
	Corrected *program    `json:"corrected,omitempty"`
	Position  vm.Position `json:"position"`
	Views     vm.Views    `json:"views"`
	// Figures are those of the views as the phase began, since only then may the language change.
	Figures []string `json:"figures,omitempty"`

	// onPrint, if set, gets what the script prints.
	onPrint func(string)
}

func (g *game) program() *program {
	if g.Corrected != nil {
		return g.Corrected
	}
	return &g.opened
}

// Checkpoint implements [engine.Scripted].
func (g *game) Checkpoint() func() {
	before := *g
	return func() { *g = before }
}

func (g *game) request(t *engine.Table, call vm.Call) vm.Request {
	r := vm.Request{Call: call, Program: g.program().Script, Position: g.Position, Dice: t.Dice.Seed(), Out: make([]bool, len(t.Seats))}
	for p, seat := range t.Seats {
		r.Out[p] = seat.Out
	}
	for _, e := range standing(t) {
		r.Orders = append(r.Orders, sent(e.By, e.Order))
	}
	return r
}

// standing returns the orders that stand for this phase.
func standing(t *engine.Table) []engine.Entry {
	return slices.DeleteFunc(slices.Clone(t.Entries), func(e engine.Entry) bool { return !e.Ahead.IsZero() })
}

func sent(by engine.Player, o engine.Order) vm.Sent {
	return vm.Sent{By: by, Verb: o.Verb, Args: o.Args}
}

func seatNames(t *engine.Table) []string {
	names := make([]string, len(t.Seats))
	for p, seat := range t.Seats {
		names[p] = seat.Name
	}
	return names
}

// ask runs a request, and panics with an [engine.Fault] if the script fails.
func (g *game) ask(r vm.Request, names []string) vm.Result {
	result := run(r)
	for _, line := range result.Printed {
		if g.onPrint != nil {
			g.onPrint(vm.WithNames(line, names))
		}
	}
	if f := result.Failure; f != nil {
		panic(&engine.Fault{Detail: problem(r.Program.File, f.Line, vm.WithNames(f.Message, names)).Error()})
	}
	return result
}

func (g *game) Open(t *engine.Table) {
	p := g.program()
	g.Position.Staked, g.Position.Paid = slices.Repeat([]int64{p.Stake}, len(t.Seats)), make([]int64, len(t.Seats))
	for seat, funds := range t.Funds {
		g.Position.Staked[seat] = min(p.Stake, funds)
	}
	t.Publish(opening{p.Title, seatNames(t), g.summary(t)})
	g.change(t, g.request(t, vm.Start), "")
}

func (g *game) Wake(t *engine.Table, _ string) {
	g.change(t, g.request(t, vm.Resolve), t.Phase.Title+", the result")
}

func (g *game) Check(t *engine.Table, m engine.Move) error {
	o, own := g.program().Order(m.Verb)
	r, why := g.request(t, vm.Check), ""
	r.Order = sent(m.By, m.Order)
	switch {
	case t.Over:
		return engine.Refuse("The game is over. To change the result, undo it first.")
	case m.Verb == verbAdjust:
		r.Call = vm.Adjust
		why = g.ask(r, seatNames(t)).Refusal
	case !own:
		return engine.Refuse("That cannot be done here.")
	case o.Host && !o.AllowedIn(t.Phase.Name):
		return engine.Refuse("That cannot be done in %s.", t.Phase.Title)
	case !m.Certain():
		why = o.Refusal(r.Order, nil)
	case !o.AtOnce && !g.program().Checks:
		why = o.Refusal(r.Order, r.Out)
	default:
		r.Orders = slices.DeleteFunc(r.Orders, func(earlier vm.Sent) bool {
			declared, _ := g.program().Order(earlier.Verb)
			return earlier.By == m.By && m.Replaces(engine.Order{Kind: declared.Kind})
		})
		why = g.ask(r, seatNames(t)).Refusal
	}
	if why != "" {
		return engine.Refusal(vm.WithNames(why, seatNames(t)))
	}
	return nil
}

func (g *game) Apply(t *engine.Table, m engine.Move) {
	if m.Life != engine.AtOnce {
		return
	}
	r := g.request(t, vm.Act)
	if r.Order = sent(m.By, m.Order); m.Verb == verbAdjust {
		r.Call = vm.Adjust
	}
	g.change(t, r, "")
	if p, figure := m.Player("player"), m.Name("figure"); m.Verb == verbAdjust {
		t.Tell(ruling{figure, fmt.Sprint(vm.Readable(g.Position.Players[p], nil)[figure])}, p)
	}
}

func (g *game) Remove(t *engine.Table, p engine.Player) {
	g.Position.Removed = append(slices.Clone(g.Position.Removed), p)
	g.change(t, g.request(t, vm.Show), "")
}

// Holds is never asked, since a script has no conditions.
func (*game) Holds(*engine.Table, engine.Player, engine.Order) (bool, error) {
	return false, engine.Refuse("This game has no plans.")
}

// change runs a request that changes the game. What it publishes goes under a heading, if one is given.
func (g *game) change(t *engine.Table, r vm.Request, heading string) {
	c := g.ask(r, seatNames(t)).Change
	g.Position, g.Views, t.Dice.Rolls = c.Position, c.Views, append(t.Dice.Rolls, c.Rolls...)
	for i, e := range standing(t) {
		if why, lapsed := c.Lapsed[i]; lapsed {
			lapse(t, e, vm.WithNames(why, seatNames(t)))
		}
	}
	for p, out := range c.Out {
		if t.Seats[p].Out = out; out {
			t.Eliminate(engine.Player(p))
		}
	}
	if c.Began {
		notify(t, heading, c.Notices[:c.Opening])
		g.begin(t, c)
		heading, c.Notices = t.Phase.Title, c.Notices[c.Opening:]
	}
	if notify(t, heading, c.Notices); c.Over {
		t.Finish(c.Winners...)
		t.Publish(ending{t.Names(c.Winners)})
	}
}

func (g *game) begin(t *engine.Table, c *vm.Change) {
	p := g.program()
	phase := p.Phases[p.PhaseIndex(g.Position.Phase)]
	when := engine.When{Name: phase.Name, Number: g.Position.Round}
	title := phaseTitle(when, vm.WithNames(c.Title, seatNames(t)), t.Phase.Title)
	t.Begin(engine.Phase{When: when, Title: title, Needs: p.Needs(phase.Name), Secret: phase.Secret, Excused: c.Excused}, t.EndAfter(phase.Length), c.Waiting)
	g.Figures = g.Views.Figures
}

// lapse withdraws an order that no longer holds, and asks its sender for another.
func lapse(t *engine.Table, e engine.Entry, why string) {
	t.Withdraw(func(other engine.Entry) bool { return other.Origin == e.Origin && other.Text == e.Text })
	t.Seats[e.By].Final = false
	t.Tell(lapsed{e.Text, why}, e.By)
}

// MayTell implements [engine.TalkRules].
func (*game) MayTell(*engine.Table, engine.Player, engine.Player) error { return nil }

// Team implements [engine.TalkRules].
func (g *game) Team(t *engine.Table, p engine.Player) ([]engine.Player, error) {
	teams := g.Views.Teams
	if teams[p] == "" {
		return nil, engine.Refuse("You have no team in this game. Name a player.")
	}
	return slices.DeleteFunc(t.Playing(), func(other engine.Player) bool { return other == p || teams[other] != teams[p] }), nil
}

// Staked implements [engine.Payer].
func (g *game) Staked(p engine.Player) int64 { return g.Position.Staked[p] }

// Winnings implements [engine.Payer].
func (g *game) Winnings(p engine.Player) int64 { return g.Position.Paid[p] }

// SecretPayouts implements [engine.SecretPayer]. A corrected script cannot take back what players were promised.
func (g *game) SecretPayouts() bool { return g.opened.SecretPayouts || g.program().SecretPayouts }
