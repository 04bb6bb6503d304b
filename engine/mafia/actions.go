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
	// Other is the second player of a redirect or a swap.
	Other   engine.Player   `json:"other,omitempty"`
	Outcome outcome         `json:"outcome,omitempty"`
	Seen    []engine.Player `json:"seen,omitempty"`
	// Words are the sender's own for a manual ability, and the name that a rolecop learned.
	Words string `json:"words,omitempty"`

	ability ability
	rule    *effectRule
	// team is the sender's at nightfall, and carrier whom they want to make its kill.
	team    team
	carrier engine.Player
	// settled is set once its step has found that it works.
	settled bool
}

// An outcome is what came of an action. One that simply took effect has none.
type outcome string

const (
	// A blocked or outvoted action never set out. A stopped one was a visit, and did nothing.
	blocked  outcome = "blocked"
	outvoted outcome = "outvoted"
	stopped  outcome = "stopped"
	failed   outcome = "failed"
	worked   outcome = "worked"

	readAlly  = outcome(ally)
	readEnemy = outcome(enemy)

	positive outcome = "positive"
	negative outcome = "negative"

	motion   outcome = "motion"
	noMotion outcome = "none"
)

func (a *action) setOut() bool    { return a.Outcome != blocked && a.Outcome != outvoted }
func (a *action) cancelled() bool { return !a.setOut() || a.Outcome == stopped }

// aimsAt reports whether the action visits p.
func (a *action) aimsAt(p engine.Player) bool {
	return a.rule.aim != atNobody && (a.Target == p || a.rule.aim == atTwo && a.Other == p)
}

// actions are those of one phase, in seat order, so that nothing can depend on
// who sent first.
type actions []*action

func (all actions) where(test func(*action) bool) (found actions) {
	for _, a := range all {
		if test(a) {
			found = append(found, a)
		}
	}
	return found
}

// live returns the actions that nothing has cancelled, with one of the effects if any are given.
func (all actions) live(with ...effect) actions {
	return all.where(func(a *action) bool { return !a.cancelled() && (len(with) == 0 || slices.Contains(with, a.Does)) })
}

func (all actions) in(step stepName) actions {
	return all.where(func(a *action) bool { return !a.cancelled() && a.rule.step == step })
}

func (all actions) on(p engine.Player) actions {
	return all.where(func(a *action) bool { return a.aimsAt(p) })
}

func (all actions) senders() (players []engine.Player) {
	for _, a := range all {
		players = append(players, a.By)
	}
	return slices.Compact(players)
}

// gatherActions turns the orders that stand into actions.
func (g *game) gatherActions(t *engine.Table) actions {
	var all actions
	for _, p := range g.living(everyone) {
		for _, ab := range g.abilities(p) {
			e, stands := t.Order(p, ab.Order)
			if !stands {
				continue
			}
			target := targetOf(e.Order, p)
			a := &action{
				When: g.when(t), By: p, Does: ab.Does, Order: ab.Order, Named: target, Target: target, Words: e.Name(slotWords),
				ability: ab, rule: ab.Does.rule(), team: g.Players[p].Team, carrier: carrierOf(e.Order, p),
			}
			if e.Has(slotOther) {
				a.Other = e.Player(slotOther)
			}
			all = append(all, a)
		}
	}
	return all
}

func (g *game) remember(all actions) {
	for _, rule := range catalogue {
		for _, a := range all {
			if a.rule == rule {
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
