package conquest

import (
	"fmt"
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

// busyMap has twenty players on the largest map, with a hundred battles open.
func busyMap(b *testing.B) table {
	players := referee.ExampleNames(20)
	g := table{gametest.Start(b, Rules(), gametest.Config{Players: players, Options: "{map: africa, homes: 2, turns_per_day: 99}"}), b}
	g.Advance()
	g.Advance()
	c := g.Game.Game.(*game)
	for i, at := range c.land(engine.Nobody) {
		c.Owners[at] = engine.Player(i % len(players))
	}
	for i := 0; len(c.Queue) < 100; i++ {
		g.Send(players[i%len(players)], fmt.Sprintf("attack %s with 40", c.board.Name(place(i*7%len(c.Owners)))))
	}
	return g
}

// BenchmarkOrder reads and applies one order, on a game restored outside the timing.
func BenchmarkOrder(b *testing.B) {
	g := busyMap(b)
	c := g.Game.Game.(*game)
	first := c.Queue[0]
	territory, defender := c.board.Name(first.Targets[0]), g.Table.Name(first.Battle.Defender)
	saved, err := g.Save()
	if err != nil {
		b.Fatal(err)
	}
	setup, _ := referee.SampleSetup(Rules(), referee.ExampleNames(20), "{map: africa, homes: 2, turns_per_day: 99}", "test")
	for _, order := range [][3]string{
		{"attack", g.Table.Name(first.By), "attack " + territory + " with 12"},
		{"defence that settles a stack", defender, "number 57 for " + territory},
	} {
		b.Run(order[0], func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				g.Match, _ = referee.Restore(Rules(), setup, saved)
				message := g.message(order[1])
				b.StartTimer()
				if receipt := g.Play(message, order[2]); len(receipt.Accepted) != 1 {
					b.Fatal(receipt)
				}
			}
		})
	}
}

func BenchmarkPNG(b *testing.B) {
	g := busyMap(b)
	for b.Loop() {
		data, err := g.Game.Game.(*game).PNG(g.Table)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(data))/1000, "kB")
	}
}
