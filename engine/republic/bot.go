package republic

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"umpire/engine"
)

// A bot follows one plan. It knows cards by their effects, never by name, so it
// can play a host's deck too.
type bot struct {
	plan plan
	seat engine.Player
	seed uint64
	// answered is the last phase for which it sent orders.
	answered engine.When
}

// newBot deals the plans round the table, starting one further on for each seed.
func newBot(seat engine.Player, seed uint64) engine.Bot {
	return &bot{plan: plan((seed + uint64(seat)) % uint64(planCount)), seat: seat, seed: seed}
}

func (b *bot) Move(content engine.Content) string {
	view, ok := content.(brief)
	now := engine.When{Name: view.Phase, Number: view.Round}
	if !ok || view.Over || now == b.answered {
		return ""
	}
	b.answered = now
	chance := rand.New(rand.NewPCG(b.seed, uint64(b.seat)<<8|uint64(view.Round)))
	if view.Phase == phaseBidding {
		return fmt.Sprintf("bid %d\nfinal", chance.IntN(view.Garnets+1))
	}
	choice, cards := b.choose(view), view.position.cards
	var lines []string
	if view.Phase == phaseDraft {
		// Slots are wished for at random, so that no plan is tied to one.
		var slots []string
		for _, slot := range chance.Perm(tableSize) {
			slots = append(slots, fmt.Sprint(slot+1))
		}
		lines = append(lines, "slots "+strings.Join(slots, ", "))
	}
	if len(choice.play) > 0 {
		lines = append(lines, "play "+writePlays(cards, choice.play, view.Rivals, chance))
	}
	if len(choice.take) > 0 {
		lines = append(lines, "take "+strings.Join(cards.names(choice.take), ", "))
	}
	if len(choice.buy) > 0 {
		lines = append(lines, "buy "+strings.Join(cards.names(choice.buy), ", "))
	}
	if choice.limitBreak > 0 {
		lines = append(lines, fmt.Sprint("limit break ", choice.limitBreak))
	}
	return strings.Join(append(lines, "final"), "\n")
}

// writePlays aims each attack at random, since a bot cannot see who leads.
func writePlays(cards catalogue, plays pile, rivals []string, chance *rand.Rand) string {
	var items []string
	for len(plays) > 0 {
		c, run := &cards[plays[0]], 1
		if c.needsTarget() {
			items = append(items, c.Name+" on "+rivals[chance.IntN(len(rivals))])
		} else {
			for run < len(plays) && plays[run] == plays[0] {
				run++
			}
			items = append(items, copiesOf(c.Name, run))
		}
		plays = plays[run:]
	}
	return strings.Join(items, ", ")
}

// A choice is a bot's orders for the draft or a round.
type choice struct {
	play, take, buy pile
	limitBreak      int
}

func (b *bot) choose(view brief) choice {
	o := newOutlook(b.plan, view)
	if view.Phase == phaseDraft {
		return choice{buy: o.shoppingList(view.Purse.CP)}
	}
	c := choice{play: o.playList(len(view.Rivals) > 0)}
	after := o.afterPlaying(c.play, view.Purse)
	c.buy = o.shoppingList(after.CP)
	if view.Round > 1 && after.AP >= takeAP+buyAP {
		c.take = o.takeList()
	}
	if view.Round < rounds {
		// A limit break shrinks to the AP left, so asking for too much costs nothing.
		c.limitBreak = 2 * roundAP
	}
	return c
}

// playList plays what is free, then what draws, then the rest by worth for its
// GP. Once a card draws, it also lists those that might be drawn.
func (o *outlook) playList(mayTarget bool) pile {
	worthPlaying := func(cards pile) (free, drawing, rest pile) {
		for _, id := range cards {
			switch c := &o.cards[id]; {
			case c.Type == glory || c.needsTarget() && !mayTarget || o.urge(id) <= 0:
			case c.Type != action && c.Type != resource:
				free.add(id)
			case c.draws() > 0:
				drawing.add(id)
			default:
				rest.add(id)
			}
		}
		return free, drawing, rest
	}
	free, drawing, rest := worthPlaying(o.hand)
	list := slices.Concat(free, drawing)
	if slices.ContainsFunc(list, func(id cardID) bool { return o.cards[id].draws() > 0 }) {
		moreFree, moreDrawing, moreRest := worthPlaying(o.deck.without(o.hand))
		list, rest = slices.Concat(list, moreFree, moreDrawing), append(rest, moreRest...).sorted()
		if moreDrawing != nil {
			list = append(list, moreFree...)
		}
	}
	haste := func(id cardID) float64 {
		if o.cards[id].countsPlays() {
			return 0
		}
		return o.urge(id) / o.price(id)
	}
	slices.SortStableFunc(rest, func(a, b cardID) int { return cmp.Compare(haste(b), haste(a)) })
	list = append(list, rest...)
	return list[:min(len(list), maxPlays/2)]
}

// afterPlaying moves the outlook past the plays that are sure, and returns the purse then.
func (o *outlook) afterPlaying(plays pile, start purse) purse {
	a := account{CP: start.CP, AP: start.AP, GP: start.GP}
	if len(plays) > 0 {
		a.pay(playAP)
	}
	hand := slices.Clone(o.hand)
	for _, id := range plays {
		c := &o.cards[id]
		if c.fee() > a.GP || !hand.remove(id) {
			continue
		}
		a.GP += c.income() - c.fee()
		for _, e := range c.Play {
			if e.Kind == change && e.Who == self {
				a.change(e.Unit, int(o.scaled(e)))
			}
		}
		if c.Type == resource {
			o.deck.remove(id)
			o.resources.add(id)
		}
	}
	o.savings = float64(a.GP)
	return a.purse()
}

// shoppingList picks, while the CP lasts, the card that adds most for its cost.
// In a round it then lists the next best, in case any is sold out.
func (o *outlook) shoppingList(budget int) (list pile) {
	wanted := slices.DeleteFunc(slices.Clone(o.forSale), func(id cardID) bool { return !o.plan.allows(&o.cards[id]) })
	for len(list) < maxPlays/2 {
		affordable := slices.DeleteFunc(slices.Clone(wanted), func(id cardID) bool { return o.cards[id].Cost > budget })
		best := o.ranked(affordable, o.price)
		if len(best) == 0 {
			break
		}
		list.add(best[0])
		o.deck.add(best[0])
		budget -= o.cards[best[0]].Cost
		if o.round > 0 {
			wanted.remove(best[0])
		}
	}
	if o.round > 0 {
		list = append(list, o.ranked(wanted, o.price)...)
	}
	return list[:min(len(list), maxPlays/2)]
}

// takeList names what is worth more than the draw that the AP could buy instead.
func (o *outlook) takeList() pile {
	const enough = 3
	now := o.worth()
	list := slices.DeleteFunc(o.ranked(o.discard.distinct(), func(cardID) float64 { return 1 }), func(id cardID) bool {
		return !o.plan.allows(&o.cards[id]) || o.round < rounds && o.worthWith(id)-now < drawWorth
	})
	return list[:min(len(list), enough)]
}

// ranked sorts the cards that would improve the deck by how much for their
// price. Of equals the dearest comes first, which wastes the least CP.
func (o *outlook) ranked(cards pile, price func(cardID) float64) pile {
	const preferDear = 1e-6
	now, merit := o.worth(), make([]float64, len(o.cards))
	var ranked pile
	for _, id := range cards {
		if gained := o.worthWith(id) - now; gained > 0 {
			merit[id] = gained/price(id) + preferDear*price(id)
			ranked.add(id)
		}
	}
	slices.SortStableFunc(ranked, func(a, b cardID) int { return cmp.Compare(merit[b], merit[a]) })
	return ranked
}
