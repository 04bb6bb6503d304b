package contraband

import (
	"testing"

	"umpire/internal/gametest"
)

// Alice smuggles and Erin inspects. Both start with 100m in their Swiss accounts.
func TestInspectionTable(t *testing.T) {
	for _, c := range []struct {
		run, call          string
		alice, vault, erin float64
	}{
		{"nothing", "pass", 100, 300, 100},
		{"nothing", "doubt 50", 125, 300, 75},
		{"nothing", "doubt 75", 137.5, 300, 62.5},
		{"nothing", "doubt 100", 150, 300, 50},
		{"50", "pass", 150, 250, 100},
		{"50", "doubt 50", 50, 250, 200},
		{"50", "doubt 75", 100, 250, 150},
		{"50", "doubt 100", 100, 250, 150},
		{"75 inform Bob", "pass", 175, 225, 100},
		{"75 inform Bob", "doubt 50", 200, 225, 75},
		{"75 inform Bob", "doubt 75", 75, 225, 200},
		{"75 inform Bob", "doubt 100", 100, 225, 175},
		{"100", "pass", 200, 200, 100},
		{"100", "doubt 50", 225, 200, 75},
		{"100", "doubt 75", 237.5, 200, 62.5},
		{"100", "doubt 100", 100, 200, 200},
	} {
		t.Run(c.run+", "+c.call, func(t *testing.T) {
			g := start(t, "")
			g.phase("Alice: smuggle " + c.run)
			g.phase("Erin: " + c.call)
			g.holds("Alice", c.alice, c.vault)
			g.holds("Erin", c.erin, 300)
		})
	}
}

func TestLowVaultCountsAsFifty(t *testing.T) {
	for call, want := range map[string][2]float64{"pass": {125, 100}, "doubt 50": {50, 175}, "doubt 75": {100, 125}} {
		g := start(t, "")
		g.Say("host", "adjust Alice vault 25")
		g.Refuses("Alice", "smuggle 75 inform Bob", "does not cover")
		g.phase("Alice: smuggle 50")
		g.phase("Erin: " + call)
		g.holds("Alice", want[0], 0)
		g.holds("Erin", want[1], 300)
		g.Refuses("Alice", "smuggle 50", "vault is empty")
	}
}

func TestReserveIsNotFree(t *testing.T) {
	g := start(t, "")
	g.Say("host", "adjust Alice swiss 87.5")
	g.phase("Alice: smuggle 50")
	g.Refuses("Alice", "doubt 100", "You have 37.5m free")
	g.Refuses("Alice", "doubt 60", "50, 75 or 100")
	gametest.Excludes(t, g.Brief("Alice"), "doubt 100")
	// She loses the reserve and pays for the doubt at once, to the last yen.
	g.phase("Alice: doubt 75", "Erin: doubt 50")
	g.holds("Alice", 0, 250)
	g.holds("Erin", 237.5, 300)
	g.Refuses("Alice", "smuggle 50", "needs a reserve of 50m")
	g.Refuses("Alice", "smuggle 75 inform Bob", "needs a reserve of 25m")
	g.Say("Alice", "smuggle 100")
}

func TestPostGivesTransfersAndNoBalance(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: smuggle 100", "Frank: smuggle 50")
	g.Read(gametest.Public)
	g.phase("Erin: doubt 75", "Bob: doubt 50")
	post := g.Read(gametest.Public)
	gametest.Includes(t, post, "Alice banks 100m, and Erin pays Alice 37.5m", "Bob seizes 50m and the reserve of 50m")
	gametest.Excludes(t, post, "237.5", "62.5", "200m", "250m")
}

func TestPlans(t *testing.T) {
	g := start(t, "")
	g.Say("Erin", "round 1: if opponent smuggles 100 then doubt 100 else pass")
	g.Say("Frank", "round 1: if opponent smuggles 100 then doubt 100 else pass")
	g.Say("Grace", "round 1: if opponent is inactive or swiss < 50 then pass else doubt 50")
	g.Refuses("Erin", "round 1: if opponent smuggles 50 then pass", "Only runs of 75 and 100")
	g.Refuses("Erin", "round 1: if Frank offers treason then pass", "on your team")
	g.Refuses("Erin", "round 9: pass", "only 8 rounds")
	// Bob also carries 100, but no notice of that reaches Frank.
	g.phase("Alice: smuggle 100", "Bob: smuggle 100; forward from Alice to Erin", "Carol:")
	g.phase()
	g.holds("Erin", 200, 300)
	g.holds("Frank", 100, 300)
	g.holds("Grace", 100, 300)
	gametest.Includes(t, g.Read("Erin"), "condition held, so you ordered", "doubt 100")
	gametest.Includes(t, g.Read("Frank"), "did not hold")
}
