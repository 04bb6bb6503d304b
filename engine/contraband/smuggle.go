package contraband

import (
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

// A run is one player's attempt in one round.
type run struct {
	Declared yen `json:"declared,omitempty"`
	// Carried is less than Declared only when the vault is low.
	Carried yen `json:"carried,omitempty"`
	Reserve yen `json:"reserve,omitempty"`
	// From is the vault's owner, and Informs the teammate told of a 75m run.
	From    engine.Player `json:"from,omitempty"`
	Informs engine.Player `json:"informs,omitempty"`
	Missed  bool          `json:"missed,omitempty"`
}

const (
	small  = 50 * million
	medium = 75 * million
	large  = 100 * million
)

var loads = []yen{small, medium, large}

// reserveFor is what a run sets aside: the fewer are told of it, the more.
func reserveFor(load yen) yen {
	switch load {
	case small:
		return 50 * million
	case medium:
		return 25 * million
	}
	return 0
}

// vaultOf returns whose vault an order names. One that names none means its sender's.
func vaultOf(o engine.Order, by engine.Player) engine.Player {
	if o.Has("owner") {
		return o.Player("owner")
	}
	return by
}

func (g *game) checkSmuggle(t *engine.Table, m engine.Move) error {
	load, informs := amountOf(m.Order), m.Player("teammate")
	switch {
	case load != 0 && !slices.Contains(loads, load):
		return engine.Refuse("You can smuggle nothing, 50, 75 or 100.")
	case load != medium && informs != engine.Nobody:
		return engine.Refuse("Only a run of 75 names someone to inform: 50 tells nobody, and 100 tells your whole team.")
	case load == 0:
		return nil
	case load == medium:
		if err := g.checkInforming(t, m, informs); err != nil {
			return err
		}
	}
	if !m.Certain() {
		return nil
	}
	return g.checkMeans(t, m.By, vaultOf(m.Order, m.By), load)
}

// checkMeans refuses a run for which p lacks the card, the money or the reserve.
func (g *game) checkMeans(t *engine.Table, p, owner engine.Player, load yen) error {
	vault, swiss := g.Accounts[owner].Vault, g.Accounts[p].Swiss
	switch {
	case g.Accounts[owner].CardHolder != p && owner == p:
		return engine.Refuse("You no longer hold the card of your vault.")
	case g.Accounts[owner].CardHolder != p:
		return engine.Refuse("You do not hold the card of %s's vault.", t.Name(owner))
	case vault == 0:
		return engine.Refuse("The vault is empty, so you can only smuggle nothing.")
	case vault < load && load != small:
		return engine.Refuse("The vault holds %s, which does not cover %s.", vault, load)
	case swiss < reserveFor(load):
		return engine.Refuse("A run of %s needs a reserve of %s, and your Swiss account holds %s.", load, reserveFor(load), swiss)
	}
	return nil
}

func (g *game) checkInforming(t *engine.Table, m engine.Move, informs engine.Player) error {
	allowed := g.informable(m.By)
	choices := "You can inform " + spelling.List(t.Names(allowed), "or") + "."
	switch {
	case informs == engine.Nobody:
		return engine.Refuse("A run of 75 must inform a teammate, as in “smuggle 75 inform %s”. %s", t.Name(allowed[0]), choices)
	case informs == m.By:
		return engine.Refuse("You cannot inform yourself. %s", choices)
	case teamOf(informs) != teamOf(m.By):
		return engine.Refuse("%s is on the other team. %s", t.Name(informs), choices)
	case m.Ahead.IsZero() && !slices.Contains(allowed, informs):
		return engine.Refuse("%s has been informed once, and each teammate must be before anyone is again. %s", t.Name(informs), choices)
	}
	return nil
}

// informable returns the teammates whom p's next 75m run may inform.
func (g *game) informable(p engine.Player) []engine.Player {
	fresh := slices.DeleteFunc(teammates(p), func(q engine.Player) bool { return slices.Contains(g.Accounts[p].Informed, q) })
	if len(fresh) == 0 {
		return teammates(p)
	}
	return fresh
}

// loadRuns fixes what everyone carries, as the smuggling phase ends.
func (g *game) loadRuns(t *engine.Table) {
	g.countMissedSmuggling(t)
	t.DecidePlans(g, everyPlan)
	for _, order := range t.Orders(kindSmuggle) {
		load := amountOf(order.Order)
		if load == 0 || !g.stillLegal(t, order) {
			continue
		}
		from := vaultOf(order.Order, order.By)
		r := run{Declared: load, Carried: min(load, g.Accounts[from].Vault), Reserve: reserveFor(load), From: from}
		if account := &g.Accounts[order.By]; load == medium {
			if r.Informs = order.Player("teammate"); !slices.Contains(account.Informed, r.Informs) {
				account.Informed = append(account.Informed, r.Informs)
			}
		}
		g.Runs[order.By] = r
	}
}

// stillLegal checks an order once more, since a ruling may have come after it,
// and tells its sender if it has lapsed.
func (g *game) stillLegal(t *engine.Table, e engine.Entry) bool {
	err := g.Check(t, engine.Move{Order: e.Order, Origin: e.Origin})
	if err != nil {
		t.Tell(lapsed{Order: e.Text, Why: err.Error()}, e.By)
	}
	return err == nil
}
