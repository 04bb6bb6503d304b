package republic

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/engine"
	"umpire/internal/gametest"
)

// A ledger counts the copies of each card that are in the game.
type ledger map[string]int

func (l ledger) add(sign int, counted ...string) {
	for _, name := range counted {
		copies := 1
		if number, rest, ok := strings.Cut(name, "x "); ok {
			copies, _ = strconv.Atoi(number)
			name = rest
		}
		if l[name] += sign * copies; l[name] == 0 {
			delete(l, name)
		}
	}
}

func census(s secrets) ledger {
	l := ledger{}
	l.add(1, s.Discard...)
	for _, p := range s.Players {
		l.add(1, p.Deck...)
	}
	return l
}

// record enters the only ways in which the rules let a card appear or vanish:
// it is bought, made from a recipe, gained or destroyed.
func (l ledger) record(r report, sold ledger) {
	var outcomes []outcome
	for _, s := range r.Steps {
		outcomes = append(outcomes, s.Outcomes...)
	}
	for _, h := range r.Hits {
		outcomes = append(outcomes, h.Outcomes...)
	}
	for _, o := range outcomes {
		l.add(map[effectKind]int{gain: 1, destroy: -1}[o.Kind], o.Cards...)
	}
	for _, s := range append(r.Treasures, r.Purchases...) {
		if s.Skipped == "" {
			l.add(1, s.Card)
			sold.add(1, s.Card)
		}
	}
}

func (g table) sendRandomOrders(chance *rand.Rand) {
	state := g.Game.Game.(*game)
	some := func(cards pile, by int) string {
		var items []string
		for range 1 + chance.IntN(10) {
			c := state.cards[cards[chance.IntN(len(cards))]]
			if by >= 0 && c.needsTarget() {
				c.Name += " on " + everyone[(by+1+chance.IntN(tableSize-1))%tableSize]
			}
			items = append(items, c.Name)
		}
		return strings.Join(items, ", ")
	}
	for p, name := range everyone {
		for range 3 {
			g.Send("host", fmt.Sprint("adjust ", name, " hand add ", state.cards[chance.IntN(len(state.cards))].Name))
		}
		orders := []string{
			"play all on " + everyone[(p+1)%tableSize],
			"play " + some(state.Accounts[p].deck(), p),
			"buy " + some(state.options.Deck.Shops[state.Round].cards(), -1),
			fmt.Sprint("limit break ", chance.IntN(4)),
		}
		if state.Round > 1 && len(state.Discard) > 0 {
			orders = append(orders, "take "+some(state.Discard, -1))
		}
		for _, order := range orders {
			if chance.IntN(3) > 0 {
				g.Say(name, order)
			}
		}
	}
}

func TestCardsAndCurrenciesAreAccountedFor(t *testing.T) {
	for seed := range uint64(25) {
		g := table{gametest.Start(t, Rules(), gametest.Config{Options: testDeck, Seed: fmt.Sprint(seed)}), t}
		state, chance := g.Game.Game.(*game), rand.New(rand.NewPCG(seed, 0))
		g.Advance()
		g.Advance()
		for !g.Table.Over {
			g.sendRandomOrders(chance)
			want, sold, shop := census(g.state()), ledger{}, state.options.Deck.Shops[state.Round]
			g.Wake(engine.Deadline)
			for _, notice := range g.Take().Notices {
				if r, ok := notice.Content.(report); ok {
					want.record(r, sold)
					if min(r.End.CP, r.End.AP, r.End.GP) < 0 {
						t.Fatalf("seed %d: a round ended with %+v", seed, r.End)
					}
				}
			}
			if diff := cmp.Diff(want, census(g.state())); diff != "" {
				t.Fatalf("seed %d, round %d: the cards differ from the reports:\n%s", seed, state.Round, diff)
			}
			for _, o := range shop {
				if name := state.cards[o.Card].Name; sold[name] > o.Stock {
					t.Fatalf("seed %d: %d of %s were sold from a stock of %d", seed, sold[name], name, o.Stock)
				}
			}
			for name, p := range g.state().Players {
				if !isSound(p) {
					t.Fatalf("seed %d: %s has %+v", seed, name, p)
				}
			}
		}
	}
}

func isSound(p playerSecrets) bool {
	deck := ledger{}
	deck.add(1, p.Deck...)
	sound := min(p.CP, p.AP, p.GP) >= 0 && max(deck["Basilica"], deck["Wall"], deck["Mint"]) <= 1
	deck.add(-1, p.Hand...)
	for _, undrawn := range deck {
		sound = sound && undrawn > 0
	}
	return sound
}
