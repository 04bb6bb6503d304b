package republic

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
)

// By the rules a player may know their own cards, figures and orders, which
// cards hit them, the card list, the draft and play orders, the published shops,
// the discard pile and the final scores. Each secret is a way for two games to
// differ in something else. Its two rivals send no other orders in that phase.
var secretsKept = map[string]func(g table, other bool, me, rival, third string){
	"a rival's figures": func(g table, other bool, _, rival, _ string) {
		if other {
			g.Say("host", fmt.Sprintf("adjust %[1]s gp +9; adjust %[1]s glory +9; adjust %[1]s garnets +2", rival))
		}
	},
	"a rival's cards": func(g table, other bool, _, rival, _ string) {
		if other {
			g.give(rival, "hand", "Triumph", "Parasite")
		}
	},
	"a rival's orders": func(g table, other bool, _, rival, _ string) {
		g.give(rival, "hand", "Aureus")
		if other {
			g.Say(rival, "play Aureus; limit break 2\nround 7: buy Laurel")
		}
	},
	"an attack on someone else": func(g table, other bool, _, rival, third string) {
		g.give(rival, "hand", "Aureus", "Censor")
		if other {
			g.Say(rival, "play Aureus, Censor on "+third)
		}
	},
	"who attacks": func(g table, other bool, me, rival, third string) {
		g.Game.Game.(interface{ dropBlocks(engine.Player) }).dropBlocks(g.Player(me))
		g.give(rival, "hand", "Aureus", "Plague", "Censor")
		g.give(third, "hand", "Aureus", "Plague", "Censor")
		if other {
			rival, third = third, rival
		}
		g.Say(rival, "play Aureus, Plague on "+me)
		g.Say(third, "play Aureus, Censor on "+me)
	},
	"a shop that is not yet published": func(g table, other bool, _, _, _ string) {
		if other && g.Table.Phase.Number+1+shopsAhead < rounds {
			g.Game.Game.(interface{ cutLastShop() }).cutLastShop()
		}
	},
}

func (g *game) cutLastShop() { g.options.Deck.Shops[rounds] = g.options.Deck.Shops[rounds][:1] }

// dropBlocks is for a pair of attacks: a block would stop the first, and so may
// fairly show which came first.
func (g *game) dropBlocks(p engine.Player) {
	a := &g.Accounts[p]
	a.Blocks = 0
	guards := func(id cardID) bool { return strings.Contains(g.cards[id].text, "Each round: block") }
	a.Hand, a.Undrawn = slices.DeleteFunc(a.Hand, guards), slices.DeleteFunc(a.Undrawn, guards)
}

// allSeenBy is all that a player can see or find out now.
func (g table) allSeenBy(name, rival string) string {
	p := g.Player(name)
	seen := fmt.Sprintln(g.Brief(name), g.Text(g.Game.Game.Standing(g.Table), g.Game.Game.Summary(g.Table)),
		g.Table.Ends(), slices.Contains(g.Owing(), p), g.AllFinal())
	for _, probe := range []string{
		"bid 1", "slots 1", "play Plague on " + rival, "play all on " + rival, "take Triumph, Timber", "buy Triumph", "buy Denarius",
		"round 7: buy Statue", "if gp > 3 then play all", "limit break 9", "tell " + rival + ": hello", "cancel",
	} {
		seen += fmt.Sprintf("%+v %q\n", g.Send(name, probe), g.Advice(p))
	}
	return seen
}

// endPhase ends the phase, and returns the notices that reach a player.
func (g table) endPhase(name string) (seen string) {
	g.Wake(engine.Deadline)
	for _, notice := range g.Take().Notices {
		if notice.Public || slices.Contains(notice.To, g.Player(name)) {
			seen += fmt.Sprintln(notice.Pace, g.Text(notice.Content))
		}
	}
	return seen
}

// watch has bots play up to a round, sets one side of a secret, and returns what
// a player sees of that round and the start of the next.
func watch(t *testing.T, rules engine.Rules, seed int, secret string, other bool) string {
	g := table{gametest.Start(t, rules, gametest.Config{Seed: fmt.Sprint(seed)}), t}
	for g.Table.Phase.Number < 1+seed%6 {
		for p, name := range everyone {
			bot := newBot(engine.Player(p), uint64(seed))
			g.Say(name, bot.Move(g.Game.Game.Brief(g.Table, engine.Player(p))))
		}
		g.Advance()
	}
	me, rival, third := everyone[seed%tableSize], everyone[(seed+2)%tableSize], everyone[(seed+5)%tableSize]
	g.give(me, "hand", "Copper", "Plague")
	secretsKept[secret](g, other, me, rival, third)
	seen := g.Read(me) + g.Read(gametest.Public) + g.allSeenBy(me, rival)
	g.Say(me, "play Copper; limit break 1")
	return seen + g.endPhase(me) + g.allSeenBy(me, rival)
}

func leaks(t *testing.T, rules engine.Rules, secret string) bool {
	for seed := range 6 {
		if watch(t, rules, seed, secret, false) != watch(t, rules, seed, secret, true) {
			return true
		}
	}
	return false
}

func TestNoSecretLeaks(t *testing.T) {
	for secret := range secretsKept {
		if leaks(t, Rules(), secret) {
			t.Errorf("a player can tell %s", secret)
		}
	}
}

func TestBidsAndDraftOrdersDoNotLeak(t *testing.T) {
	see := func(bid, cards string) string {
		g := table{gametest.Start(t, Rules(), gametest.Config{Options: "garnets: {Bob: 5}"}), t}
		g.Say("Bob", bid)
		seen := g.allSeenBy("Alice", "Bob") + g.endPhase("Alice")
		g.Say("Bob", cards)
		return seen + g.allSeenBy("Alice", "Bob") + g.endPhase("Alice") + g.allSeenBy("Alice", "Bob")
	}
	if see("bid 1", "slots 3; buy Copper") != see("bid 5", "slots 3, 1; buy 5x Plague") {
		t.Error("Alice can tell Bob's bid, wishes or starting deck")
	}
}

// tattler names each attacker to the target.
type tattler struct{ *game }

func (g tattler) Wake(t *engine.Table, timer string) {
	for _, e := range t.Orders(verbPlay) {
		if e.Has("target") {
			t.Tell(tokenGiven{From: t.Name(e.By), To: e.Text}, e.Player("target"))
		}
	}
	g.game.Wake(t, timer)
}

// adviser warns of a target's GP.
type adviser struct{ *game }

func (g adviser) Advise(t *engine.Table, p engine.Player) []string {
	if e, ok := t.Order(p, verbPlay); ok && e.Has("target") && g.Accounts[e.Player("target")].GP < 9 {
		return []string{"Your target is poor."}
	}
	return nil
}

func TestPlantedLeaksAreCaught(t *testing.T) {
	for secret, plant := range map[string]func(*game) engine.Game{
		"who attacks":       func(g *game) engine.Game { return tattler{g} },
		"a rival's figures": func(g *game) engine.Game { return adviser{g} },
	} {
		rules := Rules()
		rules.Load = func(settings engine.Settings) (engine.Game, error) {
			g, err := load(settings)
			return plant(g.(*game)), err
		}
		if !leaks(t, rules, secret) {
			t.Errorf("a planted leak of %s was missed", secret)
		}
	}
}
