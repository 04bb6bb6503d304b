package mafia

import (
	"slices"

	"umpire/engine"
)

// An action is one use of an ability.
type action struct {
	When  engine.When   `json:"when"`
	By    engine.Player `json:"by"`
	Does  effect        `json:"does"`
	Order string        `json:"order"`
	// Named is whom the order named, and Target where the action came down.
	Named  engine.Player `json:"named"`
	Target engine.Player `json:"target"`
	// Other is where a redirect sends its target's actions.
	Other   engine.Player   `json:"other,omitempty"`
	Outcome outcome         `json:"outcome,omitempty"`
	Seen    []engine.Player `json:"seen,omitempty"`

	ability ability
}

// An outcome is what came of an action. One that simply took effect has none.
type outcome string

const (
	blocked  outcome = "blocked"
	outvoted outcome = "outvoted"
	failed   outcome = "failed"
	worked   outcome = "worked"

	readAlly  = outcome(ally)
	readEnemy = outcome(enemy)

	positive outcome = "positive"
	negative outcome = "negative"
)

// actions are those of one phase, in seat order, so that nothing can depend on
// who sent first.
type actions []*action

// live returns the actions that nothing has cancelled, with one of the effects if any are given.
func (all actions) live(with ...effect) actions {
	return slices.DeleteFunc(slices.Clone(all), func(a *action) bool {
		return a.Outcome == blocked || a.Outcome == outvoted || len(with) > 0 && !slices.Contains(with, a.Does)
	})
}

func (all actions) on(p engine.Player) actions {
	return slices.DeleteFunc(slices.Clone(all), func(a *action) bool { return a.Target != p })
}

// gatherActions turns the orders that stand into actions, and counts them as
// used. Recruiting is counted only when it works.
func (g *game) gatherActions(t *engine.Table) actions {
	var all actions
	for _, p := range g.living(everyone) {
		for _, ab := range g.abilities(p) {
			e, stands := t.Order(p, ab.Order)
			if !stands {
				continue
			}
			target := targetOf(e.Order, p)
			a := &action{When: t.Phase.When, By: p, Does: ab.Does, Order: ab.Order, Named: target, Target: target, ability: ab}
			if a.Does == redirect {
				a.Other = e.Player("other")
			}
			if all = append(all, a); a.Does != recruit {
				g.spend(a)
			}
		}
	}
	return all
}

func (g *game) remember(all actions) {
	for _, does := range effects {
		for _, a := range all {
			if a.Does == does {
				g.History = append(g.History, *a)
			}
		}
	}
}

// dropLapsed follows a change in mid-phase to who is in or on which side. It
// withdraws the orders that can no longer be carried out, and tells their senders.
func (g *game) dropLapsed(t *engine.Table) {
	t.Withdraw(func(e engine.Entry) bool {
		if e.Plan != nil || !e.Ahead.IsZero() {
			return false
		}
		var err error
		if target := targetOf(e.Order, e.By); e.Kind != kindVote {
			err = g.checkAbility(t, engine.Move{Order: e.Order, Origin: e.Origin})
		} else if !slices.Contains(g.voters(), target) {
			err = engine.Refuse("%s is out of the game.", t.Name(target))
		}
		if err != nil {
			t.Tell(lapsed{e.Text, err.Error()}, e.By)
		}
		return err != nil
	})
}
