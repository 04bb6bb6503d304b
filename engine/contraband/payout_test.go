package contraband

import (
	"fmt"
	"slices"
	"testing"

	"umpire/internal/gametest"
)

// paid checks every payout, in millions and 0 if not given, and who advances.
func (g table) paid(payouts map[string]float64, advancing ...string) {
	g.t.Helper()
	for _, name := range everyone {
		p := g.player(name)
		if *p.Payout != yen(payouts[name]*1e6) || *p.Advances != slices.Contains(advancing, name) {
			g.t.Errorf("%s is paid %s and advances: %t; want %vm among %v", name, *p.Payout, *p.Advances, payouts[name], advancing)
		}
	}
}

func TestLevelTeamsBothLose(t *testing.T) {
	g := start(t, "")
	g.idleUntil(9)
	g.paid(nil)
}

func TestSwissAccountsBreakATie(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: smuggle 75 inform Bob")
	g.idleUntil(9)
	// North's vaults hold 1125m, a quarter of which is 281.25m.
	g.paid(map[string]float64{"Alice": 75, "Erin": -18.75, "Frank": -18.75, "Grace": -18.75, "Heidi": -18.75}, "Alice", "Bob", "Carol", "Dave")
}

func TestTotalsComeBeforeSwissAccounts(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: smuggle 100")
	g.phase("Bob: doubt 50")
	g.idleUntil(9)
	// North has 475m + 1100m and South 425m + 1200m.
	g.paid(map[string]float64{"Alice": 100, "Bob": -25, "Erin": -25, "Frank": 0, "Grace": -25, "Heidi": -25}, "Erin", "Frank", "Grace", "Heidi")
}

func TestOnlyAWholeMissedRoundIsFined(t *testing.T) {
	g := start(t, "")
	g.phase("Alice:")
	g.phase("Alice:", "Bob:")
	g.phase("Bob:", "Carol: cancel; if swiss > 500 then smuggle 100")
	g.holds("Alice", 100, 300)
	for name, want := range map[string]int{"Alice": 2, "Bob": 2, "Carol": 0} {
		if got := g.player(name).Missed; got != want {
			t.Errorf("%s has missed %d, want %d", name, got, want)
		}
	}
	g.idleUntil(9)
	// The fine leaves the teams level.
	g.paid(map[string]float64{"Alice": -50})
}

func TestRichestLoserReplacesAnAbsentWinner(t *testing.T) {
	g := start(t, "")
	g.Say("host", "adjust Alice swiss +100; adjust Erin swiss +30; adjust Frank vault +20; adjust Grace swiss +10")
	for range 3 {
		g.phase("Bob:", "Erin:")
		g.phase("Bob:", "Erin:")
	}
	g.idleUntil(9)
	// Erin is the richest loser, but has missed six herself.
	g.paid(map[string]float64{"Alice": 105, "Bob": -145, "Carol": 5, "Dave": 5, "Erin": -120, "Grace": 10}, "Alice", "Carol", "Dave", "Frank")
	gametest.Includes(t, g.Read(gametest.Public), "Bob missed six phases or more, and cannot advance. Frank advances instead")
}

func TestDiceBreakATieAmongLosers(t *testing.T) {
	chosen := map[string]bool{}
	for seed := range 20 {
		g := table{gametest.Start(t, Rules(), gametest.Config{Seed: fmt.Sprint(seed)}), t}
		g.Say("host", "adjust Alice swiss +100; adjust Erin swiss +10; adjust Heidi swiss +10")
		g.Remove(g.Player("Bob"))
		for !g.Table.Over {
			g.phase("Bob:")
		}
		if missed := g.player("Bob").Missed; missed != 16 {
			t.Fatalf("the removed Bob missed %d phases, want all 16", missed)
		}
		chosen[g.Table.Name(g.Table.Winners[3])] = true
	}
	if len(chosen) != 2 || !chosen["Erin"] || !chosen["Heidi"] {
		t.Errorf("the place went to %v, want sometimes Erin and sometimes Heidi", chosen)
	}
}
