// Package simulate has bots play a set-up many times, and averages how it went.
package simulate

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/referee"
)

// A Table is one set of means.
type Table struct {
	Title string `json:"title"`
	Rows  []Row  `json:"rows"`
}

// A Row is the mean of one measure over all games.
type Row struct {
	Name string  `json:"name"`
	Mean float64 `json:"mean"`
	// Percent is set if the mean is a share of 1.
	Percent bool `json:"percent,omitempty"`
}

// SetupOf returns a game of the config, with bots in the seats that are still to be signed up for.
func SetupOf(g *config.Game) (setup referee.Setup, err error) {
	names := g.Names()
	for g.Signup != nil && len(names) < g.Signup.Seats {
		names = append(names, fmt.Sprint("Bot ", len(names)+1))
	}
	for _, name := range names {
		setup.Seats = append(setup.Seats, engine.Seat{Name: name})
	}
	setup.Zone = "UTC"
	setup.Settings, err = g.Configure(names)
	return setup, err
}

// Run plays games with the seeds from first on, and calls progress with the
// number played. The result does not depend on how many cores there are.
func Run(ctx context.Context, rules engine.Rules, setup referee.Setup, first uint64, games int, progress func(played int)) ([]Table, error) {
	measures := make([][]engine.Measure, games)
	var mu sync.Mutex
	played := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range games {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			measures[i], err = play(rules, setup, first+uint64(i))
			mu.Lock()
			defer mu.Unlock()
			played++
			progress(played)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return average(measures), nil
}

func play(rules engine.Rules, setup referee.Setup, seed uint64) ([]engine.Measure, error) {
	setup.Seed = strconv.FormatUint(seed, 10)
	m, err := referee.New(rules, setup)
	if err != nil {
		return nil, err
	}
	g := referee.NewBotGame(m, seed)
	if err := g.PlayOut(time.Date(2027, time.January, 9, 10, 0, 0, 0, time.UTC)); err != nil {
		return nil, fmt.Errorf("with seed %d: %w", seed, err)
	}
	unwon := engine.Measure{Table: "Endings", Row: "nobody won", Percent: true}
	if len(m.Table.Winners) == 0 {
		unwon.Value = 1
	}
	return append(measure(m, g.Bots), unwon), nil
}

// measure returns the game's own measures, or else those that any game has.
func measure(m *referee.Match, bots []engine.Bot) []engine.Measure {
	if measurer, ok := m.Game.(engine.Measurer); ok {
		return measurer.Measure(m.Table, bots)
	}
	measures := []engine.Measure{{Table: "Length", Row: "phases", Value: float64(m.Table.Phase.Serial)}}
	for p := range m.Table.Seats {
		wins := engine.Measure{Table: "Wins by place in the list", Row: strconv.Itoa(p + 1), Percent: true}
		if slices.Contains(m.Table.Winners, engine.Player(p)) {
			wins.Value = 1
		}
		measures = append(measures, wins)
	}
	return measures
}

// average keeps tables and rows in the order in which they first appear.
func average(games [][]engine.Measure) []Table {
	var tables []Table
	for _, measures := range games {
		for _, m := range measures {
			t := slices.IndexFunc(tables, func(table Table) bool { return table.Title == m.Table })
			if t < 0 {
				t, tables = len(tables), append(tables, Table{Title: m.Table})
			}
			rows := tables[t].Rows
			r := slices.IndexFunc(rows, func(row Row) bool { return row.Name == m.Row })
			if r < 0 {
				r, rows = len(rows), append(rows, Row{Name: m.Row, Percent: m.Percent})
			}
			rows[r].Mean += m.Value / float64(len(games))
			tables[t].Rows = rows
		}
	}
	return tables
}
