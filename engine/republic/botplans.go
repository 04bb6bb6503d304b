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

// A style is how a plan weighs the future. The figures are those that scored
// best in a search over games of bots. The shipped deck is balanced against
// them, so a change here calls for new figures in the docs.
type style struct {
	// margin is the GP wanted for each GP of fees, since currency is not always
	// drawn with the cards that it should pay for.
	margin float64
	// growth is the cards that the deck is expected to add in a round.
	growth float64
	// zeal weighs the plan's own cards against plain glory cards.
	zeal float64
	// reserve is the spare GP worth having, for each round left.
	reserve float64
}

func (p plan) style() style {
	return [planCount]style{
		moneyPlan:    {margin: 1.45, growth: 3.1, zeal: 1.1, reserve: 5},
		treasurePlan: {margin: 1.35, growth: 3.7, zeal: 1.45, reserve: 7},
		actionPlan:   {margin: 1.25, growth: 3.5, zeal: 1.35, reserve: 7},
		attackPlan:   {margin: 1, growth: 3, zeal: 1.05, reserve: 5.5},
	}[p]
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

// countsPlays reports whether c does more the later it is played.
func (c *card) countsPlays() bool {
	return slices.ContainsFunc(c.Play, func(e effect) bool { return e.Per != nil && e.Per.In == inPlayed })
}
