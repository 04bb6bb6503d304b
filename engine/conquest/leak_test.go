package conquest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/gametest"
)

// hidden lists, from the rules, what Alice may not know. Each is two things that
// Bob might have sent.
var hidden = map[string][2]string{
	"an attack's number":  {"attack Maine with 11", "attack Maine with 89"},
	"a number sent ahead": {"number 11 for Nebraska", "status"},
	"standing numbers":    {"standing attack 11, 12", "status"},
	"a purchase":          {"buy Tanks", "buy Spies, Ninjas"},
	"gil":                 {"give 150 gil to Dave", "status"},
	"a gift of turns":     {"give 2 turns to Dave", "status"},
	"a shield":            {"buy Shield\nuse Shield", "status"},
	"spies":               {"buy Spies\nuse Spies", "status"},
	"ninjas":              {"buy Ninjas\nuse Ninjas", "status"},
	"what stops an item":  {"buy Shield\nuse Shield", "buy 9 Satellites"},
	"a plan":              {"if Utah fails then attack Maine", "status"},
	"others' offers":      {"offer 5 gil to Carol for Tanks", "ally with Dave"},
	"others' pledges":     {"pool 30 gil for Double Team with Carol", "status"},
}

// probes are Alice's orders. Bob meets her attacks on Texas with her own number,
// so that he wins them in both games and the rules reveal nothing.
var probes = []string{
	"status", "rules", "attack Texas with 50", "attack Kansas", "attack Oregon with 7", "attack Iowa", "attack Maine",
	"offer 1 gil to Bob for Tanks", "offer 1 gil to Bob for 190 gil", "offer 1 gil to Bob for 4 turns", "accept Bob", "give 1 gil to Bob",
	"pool 30 gil for Double Team with Bob", "use Tanks on Idaho", "buy Tanks", "if Texas fails then attack Wyoming", "demand tribute",
}

// seenByAlice plays one game, and returns all that she can see of it.
func seenByAlice(t *testing.T, rules engine.Rules, secret, text string, seed uint64) string {
	g := table{gametest.Start(t, rules, gametest.Config{Players: four, Options: usual + "gil: 200"}), t}
	var seen strings.Builder
	send := func(name, text string) {
		receipt := g.Play(g.message(name), text)
		if name == "Alice" {
			fmt.Fprintln(&seen, receipt.Accepted, receipt.Refused, g.Text(receipt.Answers...), g.Advice(0), g.Standing(0))
		}
	}
	look := func() {
		for _, notice := range g.Take().Notices {
			if notice.Public || strings.Contains(fmt.Sprint(g.Table.Names(notice.To)), "Alice") {
				fmt.Fprintln(&seen, notice.Public, notice.Pace, g.Text(notice.Content))
			}
		}
		for _, timer := range g.Table.Timers {
			fmt.Fprintln(&seen, timer.At, strings.Contains(fmt.Sprint(g.Table.Names(g.Table.Owing(timer))), "Alice"))
		}
		fmt.Fprintln(&seen, g.Brief("Alice"), g.Text(g.Game.Game.Standing(g.Table)))
	}
	g.Say("Bob", text)
	rng := rand.New(rand.NewPCG(seed, 0))
	for range 10 {
		send("Bob", "number 50 for Texas")
		send("Alice", probes[rng.IntN(len(probes))])
		if secret == "what stops an item" && rng.IntN(3) == 0 {
			send("Alice", "buy Pirates\nuse Pirates on Texas")
		}
		look()
	}
	picture, _ := g.Game.Game.(engine.Illustrator).SVG(g.Table)
	seen.Write(picture)
	for end := g.Table.Now.Add(25 * time.Hour); g.Table.Now.Before(end); look() {
		timer, _ := g.Next()
		g.At(timer.At, timer.At)
		g.Wake(timer.Name)
	}
	return seen.String()
}

func leaks(t *testing.T, rules engine.Rules, secret string, seed uint64) bool {
	return seenByAlice(t, rules, secret, hidden[secret][0], seed) != seenByAlice(t, rules, secret, hidden[secret][1], seed)
}

func TestNothingLeaks(t *testing.T) {
	for secret := range hidden {
		for seed := range uint64(2) {
			if leaks(t, Rules(), secret, seed+uint64(len(secret))) {
				t.Errorf("%s leaks, with seed %d", secret, seed)
			}
		}
	}
}

// indiscreet refuses an attack on a shielded player, which gives the shield away.
type indiscreet struct{ *game }

func (g indiscreet) Check(t *engine.Table, m engine.Move) error {
	if m.Verb == verbAttack && g.Owners[target(m.Order)] == 1 && g.inEffect(g.Players[1].ShieldDay) {
		return engine.Refuse("That territory cannot be attacked today.")
	}
	return g.game.Check(t, m)
}

func TestAPlantedLeakIsCaught(t *testing.T) {
	rules := Rules()
	rules.Load = func(settings engine.Settings) (engine.Game, error) {
		g, err := Rules().Load(settings)
		return indiscreet{g.(*game)}, err
	}
	const secret = "a shield"
	equal(t, "the leak is caught", leaks(t, rules, secret, uint64(len(secret))) || leaks(t, rules, secret, uint64(len(secret))+1), true)
}
