package contraband

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

// North is Alice, Bob, Carol and Dave; South is Erin, Frank, Grace and Heidi.
var everyone = referee.ExampleNames(tableSize)

type table struct {
	*gametest.Game
	t *testing.T
}

func start(t *testing.T, options string) table {
	t.Helper()
	return table{gametest.Start(t, Rules(), gametest.Config{Options: options}), t}
}

// phase plays one phase. Each order is "Name: order", and "Name:" alone is a
// player who sends nothing. The rest smuggle nothing, or pass.
func (g table) phase(orders ...string) {
	g.t.Helper()
	idle := map[string]string{smuggling: "smuggle nothing", inspection: "pass"}[g.Table.Phase.Name]
	for _, name := range everyone {
		if !slices.Contains(orders, name+":") && !g.Table.HasActed(g.Player(name)) {
			g.Say(name, idle)
		}
	}
	for _, order := range orders {
		if name, text, _ := strings.Cut(order, ":"); text != "" {
			g.Say(name, text)
		}
	}
	g.Advance()
}

func (g table) idleUntil(round int) {
	g.t.Helper()
	for !g.Table.Over && g.Table.Phase.Number < round {
		g.phase()
	}
}

func (g table) player(name string) playerSecrets {
	return gametest.State[secrets](g.Game).Players[name]
}

// holds checks a player's Swiss account and vault, in millions.
func (g table) holds(name string, swiss, vault float64) {
	g.t.Helper()
	if p := g.player(name); p.Swiss != yen(swiss*1e6) || p.Vault != yen(vault*1e6) {
		g.t.Errorf("%s has %s and %s, want %vm and %vm", name, p.Swiss, p.Vault, swiss, vault)
	}
}

func TestContract(t *testing.T) {
	gametest.Suite(t, Rules(), engine.Sample{Players: tableSize, Options: "{switcheroos: {Alice: 1}, card_trading: true}"})
}

func TestPhaseLengths(t *testing.T) {
	g := start(t, "")
	for round := 1; round <= 8; round++ {
		for _, want := range []float64{map[bool]float64{true: 48, false: 24}[round <= 4], 24} {
			if got := g.Table.Ends().Sub(g.Table.Now).Hours(); got != want {
				t.Errorf("%s lasts %v hours, want %v", g.Table.Phase.Title, got, want)
			}
			g.phase()
		}
	}
	if !g.Table.Over {
		t.Error("the game goes on after round 8")
	}
}

func TestOptionMistakes(t *testing.T) {
	_, err := referee.SampleSetup(Rules(), everyone[:7], "teams: [A]\ninspection_time: 0h\nswitcheroos: {Zed: 1}\ncard_traiding: true", "")
	gametest.Includes(t, fmt.Sprint(err), "exactly 8", "two different names", `inspection_time: "0h" is too short`, "Zed is not a player", "card_trading")

	_, err = referee.SampleSetup(Rules(), everyone, "teams: ['', B]\nsmuggling_time: 1ms\nswitcheroos: {Alice: 1, alice: 2}", "")
	gametest.Includes(t, fmt.Sprint(err), "two different names", `smuggling_time: "1ms" is too short`, "Alice is given switcheroos twice")
}

func TestMoneyIsNeverMadeOrLost(t *testing.T) {
	for seed := range uint64(300) {
		setup, err := referee.SampleSetup(Rules(), everyone, "{card_trading: true, switcheroos: {Erin: 2}}", fmt.Sprint(seed))
		if err != nil {
			t.Fatal(err)
		}
		match := gametest.Bots(t, Rules(), setup, seed)
		g := match.Game.(*game)
		match.AfterStep = func(out referee.Outcome) {
			// A removed player misses whole rounds, which brings in penalties.
			if p := engine.Player(seed % 16); out.Turned && g.Round == 3 && p < tableSize && !match.Table.Seats[p].Out {
				match.Remove(p)
			}
			var money yen
			for _, a := range g.Accounts {
				if money += a.Swiss + a.Vault - a.Loans; a.Swiss < 0 || a.Vault < 0 {
					t.Fatalf("seed %d: an account is overdrawn: %+v", seed, a)
				}
			}
			if money != 3200*million {
				t.Fatalf("seed %d: the table holds %s", seed, money)
			}
		}
		if err := match.PlayOut(gametest.Epoch); err != nil {
			t.Fatal(err)
		}
		var sum yen
		for _, pay := range g.Payouts {
			sum += pay.Total + pay.Penalties
		}
		if sum != 0 || len(g.Payouts) != tableSize {
			t.Fatalf("seed %d: %d payouts and their penalties sum to %s", seed, len(g.Payouts), sum)
		}
	}
}

func Example() {
	rules := Rules()
	setup, _ := referee.SampleSetup(rules, referee.ExampleNames(8), "", "example")
	match, _ := referee.New(rules, setup)
	match.Open()
	fmt.Println(match.Play(referee.Message{By: 0}, "I'll smuggle 75M yen, inform Erin").Refused[0].Why)
	// Output: Erin is on the other team. You can inform Bob, Carol or Dave.
}
