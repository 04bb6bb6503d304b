package gamecheck

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/referee"
)

// Trials put a script through what its writer may not have thought of.
type Trials struct {
	rules engine.Rules
	setup referee.Setup
	games uint64
	// sent holds the verbs of the orders that bots have had accepted.
	sent map[string]bool
}

// NewTrials returns the trials of a scripted game, each of which plays so many games.
func NewTrials(rules engine.Rules, setup referee.Setup, games uint64) *Trials {
	return &Trials{rules, setup, games, map[string]bool{}}
}

// Checks returns the trials.
func (t *Trials) Checks() []Check {
	return []Check{
		{"bots finish the game", func() error { return t.play(t.rules, t.setup, nil) }},
		{"it copes when some players send nothing", func() error { return t.play(withSilence(t.rules, 3), t.setup, nil) }},
		{"it copes with a phase in which nobody sends anything", func() error { return t.play(withSilentPhase(t.rules), t.setup, nil) }},
		{"it copes when the host removes a player", func() error { return t.play(t.rules, t.setup, removeOne) }},
		{"it plays with the fewest players, and with more", t.otherTables},
	}
}

func (t *Trials) play(rules engine.Rules, setup referee.Setup, meddle func(*referee.BotGame, uint64)) error {
	for seed := range t.games {
		setup.Seed = strconv.FormatUint(seed, 10)
		_, err := contract{rules: rules, setup: setup}.play(seed, func(g *referee.BotGame, out referee.Outcome) error {
			for _, event := range out.Events {
				if event.Kind == referee.Ordered {
					read, _ := g.Grammar().Read(event.Text)
					t.sent[read[0].Order.Verb] = true
				}
			}
			if meddle != nil && !g.Table.Over {
				meddle(g, seed)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// removeOne takes a player out once they have sent an order, in an early phase.
func removeOne(g *referee.BotGame, seed uint64) {
	t := g.Table
	if t.Phase.Serial == 1+int(seed%3) && len(t.Entries) > 0 && len(t.Entries) == len(t.Playing())/2+1 && len(t.Playing()) > 2 {
		g.Remove(t.Entries[0].By)
	}
}

func (t *Trials) otherTables() error {
	const manyPlayers = 12
	game, err := t.rules.Load(t.setup.Settings)
	if err != nil {
		return err
	}
	fewest, most := script.PlayerRange(game)
	for _, players := range slices.Compact([]int{fewest, min(most, max(fewest, manyPlayers))}) {
		setup, err := referee.SampleSetup(t.rules, referee.ExampleNames(players), "", "")
		if err == nil {
			err = t.play(t.rules, setup, nil)
		}
		if err != nil {
			return fmt.Errorf("with %d players: %w", players, err)
		}
	}
	return nil
}

// Untried returns the players' orders that no bot has had accepted.
func (t *Trials) Untried() (names []string) {
	game, _ := t.rules.Load(t.setup.Settings) // it has been loaded before
	for _, verb := range game.Language().Verbs {
		if !verb.Host && !t.sent[verb.Name] {
			names = append(names, verb.Name)
		}
	}
	return names
}

// A quietBot drops some of another's messages.
type quietBot struct {
	engine.Bot
	drops func() bool
}

func (b quietBot) Move(brief engine.Content) string {
	if text := b.Bot.Move(brief); text != "" && !b.drops() {
		return text
	}
	return ""
}

// withSilence has each bot drop one message in so many.
func withSilence(rules engine.Rules, oneIn int) engine.Rules {
	newBot := rules.NewBot
	rules.NewBot = func(seat engine.Player, seed uint64) engine.Bot {
		chance := rand.New(rand.NewPCG(seed, uint64(seat)))
		return quietBot{newBot(seat, seed), func() bool { return chance.IntN(oneIn) == 0 }}
	}
	return rules
}

// withSilentPhase has all bots drop the same one of their first messages.
func withSilentPhase(rules engine.Rules) engine.Rules {
	newBot := rules.NewBot
	rules.NewBot = func(seat engine.Player, seed uint64) engine.Bot {
		messages := uint64(0)
		return quietBot{newBot(seat, seed), func() bool { messages++; return messages == seed+1 }}
	}
	return rules
}
