package contraband

import (
	"fmt"

	"umpire/engine"
)

// adjusted returns a player's account as an adjust would leave it, with the
// field's name and new value in words.
func (g *game) adjusted(m engine.Move) (after account, field, value string) {
	after = g.Accounts[m.Player("player")]
	switch {
	case m.Has("count"):
		after.Missed = int(m.Adjust("count", int64(after.Missed)))
		return after, "count of missed phases", fmt.Sprint(after.Missed)
	case m.Has("penalties"):
		after.Penalties = yen(m.Adjust("penalties", int64(after.Penalties)))
		return after, "penalties", after.Penalties.String()
	case m.Name("field") == "vault":
		after.Vault = yen(m.Adjust("amount", int64(after.Vault)))
		return after, "vault", after.Vault.String()
	}
	after.Swiss = yen(m.Adjust("amount", int64(after.Swiss)))
	return after, "Swiss account", after.Swiss.String()
}

func (g *game) checkRuling(t *engine.Table, m engine.Move) error {
	if t.Over {
		return engine.Refuse("The game is over. To change the result, undo it first.")
	}
	if m.Verb == "move card" {
		return nil
	}
	p := m.Player("player")
	after, field, _ := g.adjusted(m)
	var outOfVault yen
	for _, r := range g.Runs {
		if r.From == p {
			outOfVault += r.Carried
		}
	}
	if after.Swiss < g.Runs[p].Reserve || after.Vault < outOfVault || after.Missed < 0 || after.Penalties < 0 {
		return engine.Refuse("That would take %s's %s below zero, or below what a run under way needs.", t.Name(p), field)
	}
	return nil
}

func (g *game) rule(t *engine.Table, m engine.Move) {
	if m.Verb == "move card" {
		g.moveCard(t, m.Player("owner"), m.Player("holder"))
		return
	}
	p := m.Player("player")
	after, field, value := g.adjusted(m)
	g.Accounts[p] = after
	if field == "vault" {
		t.Tell(ruling{Owner: t.Name(p), Field: field, Value: value}, after.CardHolder)
		return
	}
	t.Tell(ruling{Field: field, Value: value}, p)
}
