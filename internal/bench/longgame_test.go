package bench

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/internal/config"
	"umpire/internal/export"
	"umpire/internal/games"
	"umpire/internal/moderator"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

// A longGame is sixty days of Conquest in which all twenty players stay in, and attack three times a day.
type longGame struct {
	*moderator.Moderator
	b   *testing.B
	dir string
	now time.Time
}

func newLongGame(b *testing.B) *longGame {
	g := &longGame{b: b, dir: b.TempDir(), now: time.Date(2027, 1, 9, 10, 0, 0, 0, time.UTC)}
	yaml := "mail: {address: umpire@example.org}\ngames:\n  - id: g\n    rules: conquest\n    hosts: [host@example.org]\n    seed: long\n" +
		"    options: {map: us, days: 60}\n    players:\n"
	for _, name := range names {
		yaml += fmt.Sprintf("      - {name: %s, email: %s@example.org}\n", name, strings.ToLower(name))
	}
	cfg, err := config.Parse(filepath.Join(g.dir, "games.yaml"), []byte(yaml), games.All())
	must(b, err)
	kept, err := store.Open(b.Context(), g.dir)
	must(b, err)
	b.Cleanup(func() { must(b, kept.Close()) })
	must(b, kept.SkipSyncing(b.Context())) // which would hide what grows
	g.Moderator = moderator.New(cfg, kept, moderator.Options{Rules: games.All(), Now: func() time.Time { return g.now }})
	g.send("host", "start")
	g.nextDay() // the homes are drawn
	for seat, name := range names {
		g.mustAccept(name, fmt.Sprint("standing defence ", 30+2*seat))
	}
	return g
}

func (g *longGame) send(name, text string) moderator.Report {
	g.now = g.now.Add(time.Second)
	report, err := g.Submit(g.b.Context(), "g", moderator.Submission{As: name, Text: text})
	must(g.b, err)
	return report
}

func (g *longGame) nextDay() {
	g.now = g.now.Add(24 * time.Hour)
	must(g.b, g.Tick(g.b.Context(), schedule.Through{}))
}

// playUntil plays until a day begins, or "The end".
func (g *longGame) playUntil(title string) (attacks int) {
	for {
		status, err := g.View.Status(g.b.Context(), "g", false)
		if must(g.b, err); status.PhaseTitle == title {
			return attacks
		} else if status.Over {
			g.b.Fatalf("the game ended before %s", title)
		}
		for turn := range 3 * seats {
			name := names[turn%seats]
			attacks += len(g.send(name, fmt.Sprintf("attack %s with %d", g.prey(name), 25+attacks*7%50)).Accepted)
		}
		g.nextDay()
	}
}

// prey returns a territory of whoever else has the most.
func (g *longGame) prey(attacker string) string {
	status, err := g.View.Status(g.b.Context(), "g", true)
	must(g.b, err)
	var state struct{ Owners map[string]string }
	must(g.b, json.Unmarshal(status.State, &state))
	held := map[string]int{}
	for _, owner := range state.Owners {
		held[owner]++
	}
	held[attacker] = 0
	return slices.MaxFunc(slices.Sorted(maps.Keys(state.Owners)), func(a, b string) int { return held[state.Owners[a]] - held[state.Owners[b]] })
}

// timeOrder times an order from a game that is not in memory, as after a quiet hour.
func (g *longGame) timeOrder(turn int) time.Duration {
	g.Rest()
	return timed(func() { g.mustAccept(names[turn%seats], fmt.Sprint("standing defence ", 1+turn)) })
}

func (g *longGame) mustAccept(name, text string) {
	if report := g.send(name, text); len(report.Accepted) != 1 {
		g.b.Fatalf("%s: %+v", text, report.Receipt)
	}
}

func BenchmarkLongGame(b *testing.B) {
	early, late := newLongGame(b), newLongGame(b)
	early.playUntil("Day 6")
	attacks := late.playUntil("Day 60")
	orders := medians(41, early.timeOrder, late.timeOrder)
	growth := ratio(orders[1], orders[0])
	report(fmt.Sprintf("One order on day 60 of Conquest, after %d attacks", attacks), fmt.Sprintf("%s (%.2f×)", show(orders[1]), growth), "day 6: "+show(orders[0]), "at most 1.3×", growth/1.3)

	timeUndo := func(g *longGame) func(int) time.Duration {
		return func(int) time.Duration {
			g.Rest()
			defer g.mustAccept("host", "advance")
			return timed(func() { g.mustAccept("host", "undo anyway") })
		}
	}
	undos := medians(3, timeUndo(early), timeUndo(late))
	report("The same: `undo`", show(undos[1]), "day 6: "+show(undos[0]), "under 100 ms", ratio(undos[1], 100*time.Millisecond))

	late.playUntil("The end")
	info, err := os.Stat(filepath.Join(late.dir, store.FileName))
	must(b, err)
	page, err := export.Page(b.Context(), late.Moderator, "g")
	must(b, err)
	report("The same: its store at the end", fmt.Sprintf("%.1f MB", float64(info.Size())/1e6), "", "under 15 MB", float64(info.Size())/15e6)
	report("The same: its export", fmt.Sprintf("%.1f MB", float64(len(page))/1e6), "", "under 25 MB", float64(len(page))/25e6)
}
