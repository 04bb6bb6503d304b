package conquest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"umpire/engine"
)

// A bot sends one kind of thing in each message, since any order may change the
// board under the next.
type bot struct {
	seat engine.Player
	rng  *rand.Rand
	// These are the last days on which it did each thing.
	shopped, bargained, pooled int
	ninjaUses                  int
}

func newBot(seat engine.Player, seed uint64) engine.Bot {
	return &bot{seat: seat, rng: rand.New(rand.NewPCG(seed, uint64(seat)))}
}

func (b *bot) Move(content engine.Content) string {
	view, ok := content.(brief)
	if !ok {
		return ""
	}
	for _, step := range []func(brief) string{b.settle, b.answerBattles, b.answerOffers, b.useItem, b.bargain, b.shop, b.attack} {
		if text := step(view); text != "" {
			return text
		}
	}
	return ""
}

func (b *bot) pick(view brief) string {
	if slices.Contains(view.InEffect, ninjas) {
		return fmt.Sprintf("%d, %d", 15+b.rng.IntN(25), 60+b.rng.IntN(25))
	}
	return fmt.Sprint(20 + b.rng.IntN(61))
}

func (b *bot) land(view brief) []place {
	return view.board.Where(func(at place) bool { return view.owners[at] == b.seat })
}

// prey lists what it does not hold: its neighbours first, and the weakest holders first.
func (b *bot) prey(view brief) []place {
	land, held := b.land(view), map[engine.Player]int{}
	for _, p := range view.owners {
		held[p]++
	}
	held[engine.Nobody] = 0
	prey := view.board.Where(func(at place) bool { return view.owners[at] != b.seat })
	b.rng.Shuffle(len(prey), func(i, j int) { prey[i], prey[j] = prey[j], prey[i] })
	cost := func(at place) int {
		if view.board.Touches(at, land) {
			return held[view.owners[at]]
		}
		return len(view.owners)
	}
	slices.SortStableFunc(prey, func(p, q place) int { return cost(p) - cost(q) })
	return prey
}

// settle claims homes and annexes.
func (b *bot) settle(view brief) string {
	verb, n := verbClaim, view.Homes
	if view.MayAct {
		verb, n = verbAnnex, view.Annexes
	}
	if n == 0 {
		return ""
	}
	free := slices.DeleteFunc(b.prey(view), func(at place) bool {
		return view.owners[at] != engine.Nobody || slices.Contains(view.contested, at)
	})
	if len(free) == 0 {
		return ""
	}
	return verb + " " + strings.Join(view.board.Names(free[:min(n, len(free))]), ", ")
}

func (b *bot) answerBattles(view brief) string {
	var lines []string
	for _, f := range view.Fronts {
		if f.Numbers == nil {
			lines = append(lines, fmt.Sprintf("number %s for %s", b.pick(view), f.Territory))
			// A later line could find the bot out of the game.
			if len(view.Territories) <= len(view.Fronts) || view.Closed {
				break
			}
		}
	}
	return strings.Join(lines, "\n")
}

// answerOffers takes gil for a turn, which is the only trade that bots propose,
// and makes up the price of an alliance item.
func (b *bot) answerOffers(view brief) string {
	if len(view.Offers) > 0 {
		if offer := view.Offers[0]; view.Turns == 0 || !slices.Equal(offer.Wanted, []string{"1 turn"}) {
			return "decline " + offer.From
		}
		return "accept " + view.Offers[0].From
	}
	for _, p := range view.Pledges {
		if share := p.Price - p.Gil; share <= view.Gil-botOffer && b.pooled < view.Day {
			b.pooled = view.Day
			return fmt.Sprintf("pool %d gil for %s with %s", share, p.Item, p.From)
		}
	}
	return ""
}

const (
	// botOffer is what a bot offers for a turn. It never spends that much, so its offers are good.
	botOffer = 2
	// botReserve is the least with which it bargains.
	botReserve = 12
)

func (b *bot) bargain(view brief) string {
	if view.Warlord && !view.Demands {
		return verbDemand
	}
	if b.bargained == view.Day || !view.MayAct {
		return ""
	}
	b.bargained = view.Day
	partner := view.owners[b.rng.IntN(len(view.owners))]
	if partner == b.seat || partner == engine.Nobody || view.Gil < botReserve {
		return ""
	}
	switch name := view.names[partner]; b.rng.IntN(6) {
	case 0:
		b.shopped = view.Day
		return fmt.Sprintf("offer %d gil to %s for 1 turn", botOffer, name)
	case 1:
		return "ally with " + name + "\ngive 1 gil to " + name
	case 2:
		b.shopped = view.Day
		share := view.prices[slices.IndexFunc(view.prices, func(p price) bool { return p.Item == doubleTeam })].Gil / 2
		return fmt.Sprintf("pool %d gil for %s with %s", min(share, view.Gil-botReserve+1), doubleTeam, name)
	case 3:
		if !view.TurnBased {
			return fmt.Sprintf("standing defence %d, %d", 30+b.rng.IntN(20), 50+b.rng.IntN(20))
		}
	}
	return ""
}

func (b *bot) shop(view brief) string {
	if b.shopped == view.Day || !view.MayAct {
		return ""
	}
	b.shopped = view.Day
	if i := b.rng.IntN(len(view.prices)); !catalogue[i].alliance && view.prices[i].Gil <= view.Gil-botOffer {
		return "buy " + string(view.prices[i].Item)
	}
	return ""
}

func (b *bot) useItem(view brief) string {
	for _, it := range view.Items {
		w, _ := findWare(string(it))
		spent := it == ninjas && b.ninjaUses == ninjaUses || it == shield && view.lastDay || slices.Contains(view.InEffect, it)
		if !view.MayAct || it == satellite || spent {
			continue
		}
		if aim, ok := b.aim(view, w); ok {
			if it == ninjas {
				b.ninjaUses++
			}
			return "use " + string(it) + aim
		}
	}
	return ""
}

// aim returns what follows an item's name in the order that uses it.
func (b *bot) aim(view brief, w ware) (string, bool) {
	land, all := b.land(view), b.prey(view)
	prey := slices.DeleteFunc(slices.Clone(all), func(at place) bool {
		borders, reached := view.board.Overland(land, at)
		return w.item == pirates && !view.board.Territories[at].Coastal || w.item == missiles && reached && borders < missileRange ||
			w.item == tanks && view.TurnBased && !view.board.Touches(at, land)
	})
	if w.connected || w.item == atomicBomb {
		prey = nil
		for _, block := range view.board.Blocks(all) {
			if len(block) > len(prey) {
				prey = block
			}
		}
	}
	rival := slices.IndexFunc(all, func(at place) bool { return view.owners[at] != engine.Nobody })
	if len(prey) < w.territories || w.opponent && rival < 0 {
		return "", false
	}
	text := ""
	if w.territories > 0 {
		text = " on " + strings.Join(view.board.Names(prey[:w.territories]), ", ")
	}
	if w.opponent {
		text += " against " + view.names[view.owners[all[rival]]]
	}
	return text, true
}

func (b *bot) attack(view brief) string {
	if !view.MayAct || view.Turns == 0 || view.ThreadOnly {
		return ""
	}
	prey := b.prey(view)
	switch {
	case view.TurnBased && (len(prey) == 0 || len(view.Territories) > 0 && !view.board.Touches(prey[0], b.land(view))):
		return verbEndTurn
	case len(prey) == 0:
		return ""
	case view.TurnBased:
		return "attack " + view.board.Name(prey[0])
	}
	name := view.board.Name(prey[0])
	text := fmt.Sprintf("attack %s with %s", name, b.pick(view))
	// With several territories left to take, the attack cannot end the game.
	mayPlan := view.PlansLeft > 0 && view.Turns > 1 && view.owners[prey[0]] != engine.Nobody &&
		slices.ContainsFunc(prey[1:], func(at place) bool { return view.owners[at] != engine.Nobody })
	if mayPlan && b.rng.IntN(4) == 0 {
		text += fmt.Sprintf("\nif %[1]s fails then attack %[1]s with %[2]s", name, b.pick(view))
	}
	return text
}
