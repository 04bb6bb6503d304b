package mafia_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/engine"
	"umpire/engine/mafia"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func mustSetup(tb testing.TB, players int, options string) referee.Setup {
	tb.Helper()
	setup, err := referee.SampleSetup(mafia.Rules(), referee.ExampleNames(players), options, "")
	if err != nil {
		tb.Fatal(err)
	}
	return setup
}

func asJSON(tb testing.TB, values ...any) string {
	data, err := json.Marshal(values)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// playShuffled has bots play a game in which each night's messages arrive in an
// order of their own, and returns what each deadline brought.
func playShuffled(t *testing.T, setup referee.Setup, seed, arrival uint64) (story []string) {
	g := gametest.Bots(t, mafia.Rules(), setup, seed)
	shuffle := rand.New(rand.NewPCG(seed, arrival))
	g.At(gametest.Epoch, gametest.Epoch)
	g.Open()
	send := func(p engine.Player, text string) {
		if r := g.Play(referee.Message{By: p, Written: g.Table.Now}, text); len(r.Refused)+len(r.Ignored) > 0 {
			t.Fatalf("seed %d, %s: %+v", seed, g.Table.Phase.Title, r)
		}
	}
	for !g.Table.Over {
		if g.Table.Phase.Number > 100 {
			t.Fatalf("seed %d: the game does not end", seed)
		}
		playing, texts := g.Table.Playing(), map[engine.Player]string{}
		for _, p := range playing {
			texts[p] = g.Bots[p].Move(g.Game.Brief(g.Table, p))
			if g.Table.Phase.Name == "day" && !g.ClosedAt(g.Table.Now) {
				send(p, texts[p])
			}
		}
		if g.Table.Phase.Name == "night" {
			shuffle.Shuffle(len(playing), func(i, j int) { playing[i], playing[j] = playing[j], playing[i] })
			for _, p := range playing {
				send(p, texts[p])
			}
		}
		g.Take()
		for phase := g.Table.Phase.Serial; !g.Table.Over && g.Table.Phase.Serial == phase; {
			timer, _ := g.Next()
			g.At(timer.At, timer.At)
			g.Wake(timer.Name)
		}
		out := g.Take()
		story = append(story, asJSON(t, out.Notices, out.Rolls))
	}
	return append(story, asJSON(t, g.Game))
}

func TestEveryGameEndsWhateverOrderTheNightsMailComesIn(t *testing.T) {
	for _, c := range []struct {
		games, players int
		options        string
	}{
		{10, 20, ""},
		{8, everythingSeats, everything},
		{8, hostedSeats, hosted},
		{100, 9, everything + "roles: {jack: 1, blocker: 1, rolestopper: 2, busdriver: 2, hider: 1, hooker: 1, rival: 1}"},
		{100, 7, "roles: {LOY: 1, DEF: 1, TRO: 1, PAR: 2, SUR: 1, IND: 1}"},
		{60, 8, classic},
		{100, 9, everything + "roles: {blocker: 1, jailer: 2, driver: 2, bodyguard: 1, watcher: 1, killer: 1, strongman: 1}"},
	} {
		t.Run(fmt.Sprint(c.players, " players"), func(t *testing.T) {
			t.Parallel()
			setup := mustSetup(t, c.players, c.options)
			for seed := range uint64(c.games) {
				setup.Seed = fmt.Sprint(seed)
				if a, b := playShuffled(t, setup, seed, 1), playShuffled(t, setup, seed, 2); !slices.Equal(a, b) {
					t.Fatalf("seed %d: the games differ:\n%.3000s", seed, cmp.Diff(a, b))
				}
			}
		})
	}
}

func BenchmarkParanoiaGame(b *testing.B) {
	setup := mustSetup(b, 20, "")
	for seed := uint64(0); b.Loop(); seed++ {
		setup.Seed = fmt.Sprint(seed)
		if err := gametest.Bots(b, mafia.Rules(), setup, seed).PlayOut(gametest.Epoch); err != nil {
			b.Fatal(err)
		}
	}
}
