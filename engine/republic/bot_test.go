package republic

import (
	"strconv"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func botGame(tb testing.TB, options string, seed uint64) *referee.BotGame {
	tb.Helper()
	setup, err := referee.SampleSetup(Rules(), everyone, options, strconv.FormatUint(seed, 10))
	if err != nil {
		tb.Fatal(err)
	}
	return gametest.Bots(tb, Rules(), setup, seed)
}

func TestPlansAreDealtEvenly(t *testing.T) {
	for seat := range engine.Player(tableSize) {
		dealt := map[plan]bool{}
		for seed := range uint64(planCount) {
			dealt[newBot(seat, 100+seed).(*bot).plan] = true
		}
		if len(dealt) != int(planCount) {
			t.Errorf("in four games, seat %d had only the plans %v", seat, dealt)
		}
	}
}

// The bounds that the docs give are for 2,000 games. These are widened by about
// two standard errors, to catch in a small sample a change that wrecks the deck.
func TestTheShippedDeckIsRoughlyBalanced(t *testing.T) {
	const games = 100
	means := map[[2]string]float64{}
	for seed := range uint64(games) {
		g := botGame(t, Rules().Sample.Options, seed)
		if err := g.PlayOut(gametest.Epoch); err != nil {
			t.Fatal(err)
		}
		for _, m := range g.Game.(engine.Measurer).Measure(g.Table, g.Bots) {
			means[[2]string{m.Table, m.Row}] += m.Value / games
		}
	}
	bounds := map[string][2]float64{"Wins by plan": {0.05, 0.5}, "Wins by starting slot": {0.01, 0.28}, "Copies bought per game": {0.01, 50}}
	for row, mean := range means {
		if b := bounds[row[0]]; mean < b[0] || mean > b[1] {
			t.Errorf("%s: %.2f is outside %v", row, mean, b)
		}
	}
	if want := 4 + 7 + 34; len(means) != want {
		t.Errorf("there are %d rows, want %d", len(means), want)
	}
}

func BenchmarkGameOfBots(b *testing.B) {
	for b.Loop() {
		if err := botGame(b, "", 1).PlayOut(gametest.Epoch); err != nil {
			b.Fatal(err)
		}
	}
}
