package republic

import "slices"

// A bot's rough rates of exchange, in Glory.
const (
	cpWorth    = 0.8 // glory cards cost their worth, but sell out
	gpWorth    = 0.3
	spareWorth = 0.5 // a GP that the deck does not need yet, at the start of the game
	apWorth    = 0.7
	drawWorth  = 1.2
	blockWorth = 0.8
	cardWorth  = 3.0 // an unseen card of a rival's
	lookWorth  = 0.1
	// oneRival is what harm to one rival of six is worth, beside a gain of one's own.
	oneRival = 0.2
)

// An outlook estimates the Glory that a deck will have made by the end.
type outlook struct {
	position
	plan    plan
	round   int
	savings float64
}

func newOutlook(p plan, view brief) *outlook {
	o := &outlook{position: view.position, plan: p, round: view.Round, savings: float64(view.Purse.GP)}
	o.deck, o.resources = slices.Clone(o.deck), slices.Clone(o.resources)
	return o
}

func (o *outlook) roundsLeft() float64 { return float64(rounds - o.round) }

func (o *outlook) price(id cardID) float64 { return max(0.5, float64(o.cards[id].Cost)) }

func (o *outlook) worthWith(id cardID) float64 {
	o.deck.add(id)
	defer func() { o.deck = o.deck[:len(o.deck)-1] }()
	return o.worth()
}

// worth counts the glory cards, and what the other cards will do as far as the
// deck's GP can pay for them.
func (o *outlook) worth() float64 {
	plays := o.expectedPlays()
	certain, funded, earned, needed := 0.0, 0.0, o.savings, 0.0
	for _, id := range o.deck {
		switch c := &o.cards[id]; c.Type {
		case glory:
			certain += float64(c.Cost)
		case currency:
			earned += plays * float64(c.income())
		case resource:
			needed += min(1, plays) * float64(c.fee())
		case treasure:
			certain += plays*max(0, o.effectsWorth(c.Play)) + o.roundsLeft()*o.effectsWorth(c.Passive)
		case action:
			funded += plays * max(0, o.effectsWorth(c.Play))
			needed += plays * float64(c.fee())
		}
	}
	if o.plan == treasurePlan {
		funded += o.recipesWorth(plays)
	}
	style := o.plan.style()
	funded *= style.zeal
	if needed *= style.margin; earned < needed {
		return certain + funded*earned/needed
	}
	// Spare GP is worth something while there is time to buy a use for it.
	spare := min(earned-needed, style.reserve*o.roundsLeft())
	return certain + funded + spare*spareWorth*o.roundsLeft()/rounds
}

// expectedPlays estimates how often one card of the deck will yet be drawn.
func (o *outlook) expectedPlays() (plays float64) {
	size := 0.0
	for _, id := range o.deck {
		if c := &o.cards[id]; c.Type != resource {
			size += max(0, 1-float64(c.draws())/2)
		}
	}
	for r := o.round + 1; r <= rounds; r++ {
		plays += min(1, float64(handSize(r)+1)/max(1, size+o.plan.style().growth*float64(r-o.round-1)))
	}
	return plays
}

// recipesWorth values the treasures to come, each by how near and how soon it is.
func (o *outlook) recipesWorth(plays float64) (worth float64) {
	for i := range o.cards {
		c := &o.cards[i]
		if len(c.Recipe) == 0 || o.completed.has(cardID(i)) {
			continue
		}
		var toPlay, toBuy float64
		for j, id := range c.Recipe {
			switch nth, played := c.Recipe[:j+1].count(id), o.resources.count(id); {
			case nth > played+o.deck.count(id):
				toBuy++
			case nth > played:
				toPlay++
			}
		}
		const roundsToPlay, roundsToBuyOne = 1.3, 0.6
		held := o.roundsLeft() - min(1, toPlay+toBuy)*roundsToPlay - toBuy*roundsToBuyOne
		if held <= 0 || int(toBuy) == len(c.Recipe) {
			continue
		}
		whole := held * (o.effectsWorth(c.Passive) + o.effectsWorth(c.Play)*plays/o.roundsLeft())
		worth += whole / (1 + toBuy)
	}
	return worth
}

// urge is the worth of playing a card now.
func (o *outlook) urge(id cardID) float64 {
	c := &o.cards[id]
	if c.Type != resource {
		return float64(c.income()) + o.effectsWorth(c.Play)
	}
	worth := 0.0
	for i := range o.cards {
		if t := &o.cards[i]; t.Recipe.count(id) > o.resources.count(id) {
			worth += 1 + o.roundsLeft()*max(0, o.effectsWorth(t.Passive))/float64(len(t.Recipe))
		}
	}
	// Even a spare one is better out of the deck.
	return worth + 0.1
}

func (o *outlook) effectsWorth(effects []effect) (worth float64) {
	for _, e := range effects {
		own := o.effectWorth(e)
		switch taken := e.Kind == steal || e.Kind == stealFigure || e.Kind == look; {
		case e.Who == self:
			worth += own
		case taken && e.Who == others:
			worth += own * tableSize
		case taken:
			worth += own * (1 + oneRival)
		case e.Who == others:
			worth -= own
		default:
			worth -= own * oneRival
		}
	}
	return worth
}

// effectWorth is what an effect is worth to the player who gets what it gives.
func (o *outlook) effectWorth(e effect) float64 {
	// A rival may have nothing of the kind, or may block.
	const hitRate = 0.7
	amount := o.scaled(e)
	switch e.Kind {
	case change:
		return amount * e.Unit.worth()
	case stealFigure:
		return amount * e.Unit.worth() * hitRate
	case draw, drawNext:
		return amount * drawWorth
	case block:
		return amount * blockWorth
	case look:
		return lookWorth
	case gain:
		return amount * o.keepWorth(*e.Cards.Card)
	case steal:
		return amount * cardWorth * hitRate
	}
	if e.Who != self {
		return -amount * cardWorth * hitRate
	}
	own, lost := o.cards.matching(o.deck, e.Cards), 0.0
	for _, id := range own {
		lost += o.keepWorth(id) * min(1, amount/float64(len(own)))
	}
	return -lost
}

func (u unit) worth() float64 {
	switch u {
	case cp:
		return cpWorth
	case ap:
		return apWorth
	case gp:
		return gpWorth
	}
	return 1
}

// keepWorth is a quick value for one more copy of a card. It looks no deeper
// than plain figures, since cards may gain one another.
func (o *outlook) keepWorth(id cardID) float64 {
	c := &o.cards[id]
	if c.Type == glory {
		return float64(c.Cost)
	}
	const clutter = 0.1
	perRound := float64(c.income())*gpWorth/2 - clutter
	for _, e := range c.Passive {
		if e.Kind == change && e.Who == self {
			perRound += float64(e.Amount) * e.Unit.worth()
		}
	}
	return perRound * (1 + o.roundsLeft()/2)
}

// scaled estimates an effect's amount from the deck as it is.
func (o *outlook) scaled(e effect) float64 {
	if e.Per == nil {
		return float64(e.Amount)
	}
	cards, share := o.deck, 1.0
	switch e.Per.In {
	case inDiscard:
		cards = o.discard
	case inHand, inPlayed:
		share = min(1, float64(handSize(o.round))/float64(len(o.deck)+1))
	}
	count := 0.0
	for _, id := range cards {
		if e.Per.Cards.admits(id, &o.cards[id]) {
			count += share
		}
	}
	return float64(e.Amount) * count / float64(e.Per.Every)
}
