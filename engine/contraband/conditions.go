package contraband

import (
	"slices"

	"umpire/engine"
)

func everyPlan(engine.Entry) bool { return true }

func (g *game) Holds(t *engine.Table, p engine.Player, c engine.Order) (bool, error) {
	subject := c.Player("player")
	if subject == engine.Nobody && g.Round > 0 {
		subject = g.opponent(p)
	}
	switch c.Verb {
	case "smuggles", "opponent smuggles":
		amount := amountOf(c)
		if c.Has("amount") && amount != medium && amount != large {
			return false, engine.Refuse("Only runs of 75 and 100 give notices, so only those can be tested.")
		}
		return g.heard(p, subject, amount), nil
	case "inactive":
		return subject != engine.Nobody && g.Runs[subject].Missed, nil
	case "offers":
		if teamOf(subject) == teamOf(p) {
			return false, engine.Refuse("%s is on your team, and you hear only of the other team's offers.", t.Name(subject))
		}
		return slices.Contains(g.Offers, subject), nil
	}
	balance := g.Accounts[p].Swiss
	if c.Name("account") == "vault" {
		if g.Accounts[p].CardHolder != p {
			return false, engine.Refuse("Without its card you cannot look into your vault.")
		}
		balance = g.Accounts[p].Vault
	}
	return c.Compare("compare", int64(balance), int64(amountOf(c))), nil
}

// Advise warns of a smuggling plan that waits for news that comes only later.
func (g *game) Advise(t *engine.Table, p engine.Player) []string {
	awaitsNews := func(test engine.Test) bool { return test.Verb != "balance" }
	for _, e := range t.Entries {
		forSmuggling := e.Ahead.Name == smuggling || e.Ahead.IsZero() && t.Phase.Name == smuggling
		if e.By == p && e.Plan != nil && forSmuggling && slices.ContainsFunc(slices.Concat(e.Plan.If...), awaitsNews) {
			return []string{"A round's news comes only when inspection opens, so in a smuggling plan any condition on another player is false."}
		}
	}
	return nil
}
