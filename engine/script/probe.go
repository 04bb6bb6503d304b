package script

import (
	"errors"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
)

// A Probe lets example rounds set up and look into a scripted game. What it
// changes is in no journal, so it is not for a game in play.
type Probe struct {
	g *game
	t *engine.Table
}

// NewProbe returns the probe of a scripted game, whose prints then go to onPrint.
func NewProbe(g engine.Game, t *engine.Table, onPrint func(line string)) Probe {
	p := Probe{g.(*game), t}
	p.g.onPrint = onPrint
	return p
}

func (p Probe) request(call vm.Call, code string) vm.Request {
	r := p.g.request(p.t, call)
	r.Code, r.Names = code, seatNames(p.t)
	return r
}

// Given runs a statement, in which each player goes by their name.
func (p Probe) Given(statement string) error {
	if fault := engine.Catch(func() { p.g.change(p.t, p.request(vm.Given, statement), "") }); fault != nil {
		return fault
	}
	return nil
}

// Expect returns an error unless an expression is true.
func (p Probe) Expect(expression string) error {
	var found string
	names := seatNames(p.t)
	if fault := engine.Catch(func() { found = p.g.ask(p.request(vm.Expect, expression), names).Text }); fault != nil {
		return fault
	} else if found != "" {
		return errors.New(vm.WithNames(found, names))
	}
	return nil
}
