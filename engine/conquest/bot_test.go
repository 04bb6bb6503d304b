package conquest

import (
	"fmt"
	"testing"

	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func TestBotsPlayToTheEndWithItemsTradesAndPlans(t *testing.T) {
	used := map[string]bool{}
	for seed, options := range []string{
		Rules().Sample.Options, Rules().Sample.Options, "{map: japan, days: 4, gil: 90}", "{map: world, days: 8, mode: turns}", chain(t, 14) + "days: 30",
	} {
		setup, err := referee.SampleSetup(Rules(), referee.ExampleNames(12), options, fmt.Sprint(seed))
		if err != nil {
			t.Fatal(err)
		}
		g := gametest.Bots(t, Rules(), setup, uint64(seed))
		g.AfterStep = func(out referee.Outcome) {
			for _, notice := range out.Notices {
				used[notice.Content.Template()] = true
			}
		}
		if err := g.PlayOut(gametest.Epoch); err != nil {
			t.Fatal(err)
		}
		equal(t, "winners", len(g.Table.Winners), 1)
	}
	for _, name := range []string{"conquest/item-use", "conquest/trade", "conquest/pledge", "conquest/tribute", "conquest/elimination", "play/plan"} {
		equal(t, name, used[name], true)
	}
}
