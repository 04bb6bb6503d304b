package mafia_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/engine/mafia"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

const (
	classic    = "setup: classic\n"
	everything = "setup: testdata/everything.yaml\n"
	// everythingSeats is the size of that set-up's own mix.
	everythingSeats = 28
	// hosted is a table of hostedSeats with the abilities and options that the set-up's own mix lacks.
	hosted = everything + `roles: {commuter: 1, hider: 2, rolestopper: 2, busdriver: 2, rolecop: 1, detector: 1, friend: 1, vendor: 1, neighborizer: 1,
  witch: 1, jack: 1, fickle: 1, deputy: 1, cop: 1, lover: 2, vested: 1, framer: 1, hooker: 1, ninja: 1, rival: 1, rivalrecruiter: 1}
kill_carrier: true
twilight: 1h
prod_after: 20h
`
	hostedSeats = 25
)

func TestSuite(t *testing.T) {
	for name, sample := range map[string]engine.Sample{
		"paranoia":       mafia.Rules().Sample,
		"secret ballots": {Players: 7, Options: "{ballots: secret, abstain_closes: daily, roles: {CIT: 3, SUR: 1, TRO: 1, IND: 1, COM: 1}}"},
		"classic":        {Players: 12, Options: classic},
		"thread votes":   {Players: 5, Options: classic + "votes: thread"},
		"every ability":  {Players: everythingSeats, Options: everything},
		"hosted":         {Players: hostedSeats, Options: hosted},
		"closed":         {Players: 9, Options: "{setup: newd3, known: closed, actions_per_night: 1, reveal: side}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gametest.Suite(t, mafia.Rules(), sample)
		})
	}
}

func ExampleRules() {
	rules := mafia.Rules()
	options := "{setup: classic, assign: {Alice: cop, Bob: goon, Carol: townie, Dave: townie, Erin: doctor}}"
	setup, _ := referee.SampleSetup(rules, referee.ExampleNames(5), options, "seed")
	match, _ := referee.New(rules, setup)
	match.At(gametest.Epoch, gametest.Epoch)
	match.Open()
	for _, voter := range []engine.Player{0, 2, 3} {
		match.Play(referee.Message{By: voter, Written: gametest.Epoch}, "##vote bob")
	}
	match.Wake(engine.Deadline)
	fmt.Println(match.Table.Names(match.Table.Winners))
	// Output: [Alice Carol Dave Erin]
}

type state struct {
	Day     int
	Players map[string]struct {
		Role, Side, Clearance string
		Alive                 bool
		Clones                int
		RevealedAs            string `json:"revealed_as"`
	}
	Results []struct {
		Night                  int
		Player, Target, Result string
	}
}

type table struct {
	*gametest.Game
	t *testing.T
}

// start seats Alice, Bob, Carol and so on with the roles given, in that order.
func start(t *testing.T, options, roles string) table {
	t.Helper()
	return startSeeded(t, options, roles, "")
}

func startSeeded(t *testing.T, options, roles, seed string) table {
	t.Helper()
	codes := strings.Fields(roles)
	names := referee.ExampleNames(len(codes))
	options += "\nassign:\n"
	for i, code := range codes {
		options += fmt.Sprintf("  %s: %s\n", names[i], code)
	}
	return table{gametest.Start(t, mafia.Rules(), gametest.Config{Players: names, Options: options, Seed: seed}), t}
}

func (g table) state() state { return gametest.State[state](g.Game) }

// all has each of the players named send the same.
func (g table) all(names, text string) {
	g.t.Helper()
	for name := range strings.FieldsSeq(names) {
		g.Say(name, text)
	}
}

// quietDay ends a day in which nobody is picked. Abstaining must be open.
func (g table) quietDay() {
	g.t.Helper()
	for _, p := range g.Table.Playing() {
		if !g.Table.Timer(engine.Deadline).Called {
			g.Say(g.Table.Name(p), "abstain")
		}
	}
	g.Advance()
}

// voteOut ends a day with everyone voting for one player.
func (g table) voteOut(name string) {
	g.t.Helper()
	for _, p := range g.Table.Playing() {
		if !g.Table.Timer(engine.Deadline).Called {
			g.Say(g.Table.Name(p), "vote "+name)
		}
	}
	g.Advance()
}

func (g table) out() string {
	var out []string
	for name, p := range g.state().Players {
		if !p.Alive {
			out = append(out, name)
		}
	}
	slices.Sort(out)
	return strings.Join(out, " ")
}

func (g table) wantOut(names string) {
	g.t.Helper()
	equal(g.t, "out", g.out(), names)
}

func (g table) wantWinners(names string) {
	g.t.Helper()
	equal(g.t, "over", g.Table.Over, true)
	equal(g.t, "winners", strings.Join(g.Table.Names(g.Table.Winners), " "), names)
}

func (g table) standing() string { return g.Text(g.Match.Game.Standing(g.Table)) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
