package republic

import "slices"

// A plan is the way in which a bot means to win.
type plan int

const (
	moneyPlan plan = iota
	treasurePlan
	actionPlan
	attackPlan
	planCount
)

func (p plan) String() string {
	return [planCount]string{"money into glory", "treasures", "actions", "attack"}[p]
}

// allows reports whether a card has a place in the plan. Currency, glory and
// defences have one in every plan.
func (p plan) allows(c *card) bool {
	does := func(test func(effect) bool) bool { return slices.ContainsFunc(c.Play, test) }
	switch {
	case c.Type == resource:
		return p == treasurePlan
	case c.Type != action || does(effect.defends):
		return true
	case does(effect.attacks):
		return p == attackPlan
	case does(func(e effect) bool { return e.concerns(treasure) || e.concerns(resource) }):
		return p == treasurePlan
	case does(effect.trades):
		return p == moneyPlan
	}
	return p == actionPlan
}

func (e effect) attacks() bool { return e.Who != self }

func (e effect) defends() bool { return e.Who == self && (e.Kind == block || e.Kind == destroy) }

func (e effect) trades() bool {
	return e.Unit == cp || e.Unit == gp || e.Kind == gain || e.concerns(currency) || e.concerns(glory)
}

func (e effect) concerns(kind cardType) bool { return e.Per != nil && e.Per.Cards.Type == kind }

// draws returns how many cards playing c draws at once.
func (c *card) draws() (cards int) {
	for _, e := range c.Play {
		if e.Kind == draw && e.Who == self {
			cards += e.Amount
		}
	}
	return cards
}
