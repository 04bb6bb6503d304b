// Package referee plays any game by the rules that all games share: which
// orders stand, which are late, final, orders ahead, plans and the clock.
//
// It is as pure as the games are. Every change to a [Match] is an [Event], and
// replaying the events on the same [Setup] gives the same game.
package referee

import (
	"fmt"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"umpire/engine"
	"umpire/internal/season"
	"umpire/parser/orders"
	"umpire/parser/prose"
)

// A Setup is all that is fixed when a game opens.
type Setup struct {
	Settings   engine.Settings   `json:"settings"`
	Seats      []engine.Seat     `json:"seats"`
	Zone       string            `json:"zone"`
	DeadlineAt *engine.ClockTime `json:"deadline_at,omitempty"`
	Seed       string            `json:"seed"`
	Salts      []string          `json:"salts,omitempty"`
	// Terms is nil outside a season.
	Terms *Terms `json:"terms,omitempty"`
}

// A Match is one game in play. It is not safe for concurrent use.
type Match struct {
	Rules engine.Rules
	Game  engine.Game
	Table *engine.Table

	state state
	terms *Terms
	// The next three are built when first needed: most matches are loaded only to be woken.
	knownLanguage *engine.Language
	grammar       *orders.Grammar
	reader        *prose.Reader
	events        []Event
	fault         *engine.Fault
	// taken is the serial of the phase at the last Take.
	taken int
}

// state is what the referee itself remembers.
type state struct {
	Messages int       `json:"messages"`
	PausedAt time.Time `json:"paused_at,omitzero"`
	// Locked keeps players from a phase whose result they have already seen.
	Locked bool `json:"sealed,omitempty"`
	// Previous is the name of the phase before this one.
	Previous string `json:"previous,omitempty"`
	// Marks are this phase's cancels and finals, kept so that a message that was
	// written before one of them and entered after it cannot undo it.
	Marks  []engine.Entry        `json:"marks,omitempty"`
	Missed map[engine.Player]int `json:"missed,omitempty"`
	// Proposals wait for their writers' yes, oldest first.
	Proposals []Proposal `json:"proposals,omitempty"`
	// Payments are the players' and the host's, in the game's season.
	Payments []season.Entry `json:"payments,omitempty"`
}

// New returns a match that has not been opened.
func New(rules engine.Rules, setup Setup) (*Match, error) {
	zone, err := LoadZone(setup.Zone)
	if err != nil {
		return nil, err
	}
	game, err := rules.Load(setup.Settings)
	if err != nil {
		return nil, fmt.Errorf("loading the settings of %s: %w", rules.Name, err)
	}
	var funds []int64
	if setup.Terms != nil {
		funds = setup.Terms.Funds
	}
	return &Match{Rules: rules, Game: game, terms: setup.Terms, Table: &engine.Table{
		Seats:      slices.Clone(setup.Seats),
		Zone:       zone,
		DeadlineAt: setup.DeadlineAt,
		Funds:      funds,
		Dice:       engine.NewDice(setup.Seed, setup.Salts),
	}}, nil
}

// snapshotVersion is raised when a snapshot from before needs migrating.
const snapshotVersion = 1

type snapshot struct {
	Version int           `json:"version"`
	Table   *engine.Table `json:"table"`
	Referee *state        `json:"referee"`
	Game    engine.Game   `json:"game"`
}

// Save returns the match's state. With its Setup, that is the whole game.
func (m *Match) Save() ([]byte, error) {
	return json.Marshal(snapshot{snapshotVersion, m.Table, &m.state, m.Game})
}

// Restore returns the match that Save saved.
func Restore(rules engine.Rules, setup Setup, saved []byte) (*Match, error) {
	m, err := New(rules, setup)
	if err != nil {
		return nil, err
	}
	m.Table.Seats = nil
	s := snapshot{Table: m.Table, Referee: &m.state, Game: m.Game}
	err = json.Unmarshal(saved, &s)
	if s.Version > snapshotVersion {
		return nil, fmt.Errorf("this game was saved by a newer umpire (format %d, this one reads %d); upgrade umpire", s.Version, snapshotVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the saved game: %w", err)
	}
	m.Table.Announced, m.taken = m.Table.Now, m.Table.Phase.Serial
	return m, nil
}

// An Outcome is all that has happened since the last one was taken.
type Outcome struct {
	Events  []Event
	Notices []engine.Notice
	Rolls   []engine.Roll
	// Turned is set if a phase has begun.
	Turned bool
	// Fault is set if the game's script has failed.
	Fault *engine.Fault
}

// Take returns the outcome so far, and starts a new one.
func (m *Match) Take() Outcome {
	t := m.Table
	out := Outcome{m.events, t.Notices, t.Dice.Rolls, t.Phase.Serial != m.taken, m.fault}
	m.fault = nil
	m.events, t.Notices, t.Dice.Rolls, m.taken = nil, nil, nil, t.Phase.Serial
	return out
}

// Archive takes out of the match what its play no longer needs, and returns it, or nil.
func (m *Match) Archive() []byte {
	if archiver, ok := m.Game.(engine.Archiver); ok {
		return archiver.Archive()
	}
	return nil
}

// Recall puts back what Archive took out, for the game's Secrets to show.
func (m *Match) Recall(archives [][]byte) error {
	for _, archived := range archives {
		if err := m.Game.(engine.Archiver).Recall(archived); err != nil {
			return fmt.Errorf("reading the game's earlier phases: %w", err)
		}
	}
	return nil
}

func (m *Match) language() engine.Language {
	if m.knownLanguage == nil {
		m.knownLanguage = new(m.Game.Language())
	}
	return *m.knownLanguage
}

// Grammar reads the game's orders and the common ones.
func (m *Match) Grammar() *orders.Grammar {
	if m.grammar == nil {
		m.grammar = NewGrammar(m.withSeason(m.language()), m.Table.Seats)
	}
	return m.grammar
}

// Standing returns all of p's orders that now stand, in plain form.
func (m *Match) Standing(p engine.Player) []string {
	var standing []string
	for _, e := range m.Table.Entries {
		if e.By == p {
			standing = append(standing, m.describe(e))
		}
	}
	for _, o := range m.kept(p) {
		standing = append(standing, o.Text)
	}
	return standing
}

func (m *Match) kept(p engine.Player) []engine.Order {
	keeper, ok := m.Game.(engine.Keeper)
	if !ok || m.Table.Over {
		return nil
	}
	var kept []engine.Order
	for _, o := range keeper.Kept(m.Table, p) {
		kept = append(kept, m.Grammar().Complete(o))
	}
	return kept
}

// Advice returns the game's warnings about p's orders.
func (m *Match) Advice(p engine.Player) []string {
	if adviser, ok := m.Game.(engine.Adviser); ok && !m.Table.Over && !m.Table.Seats[p].Out {
		return adviser.Advise(m.Table, p)
	}
	return nil
}

// Preview returns what the game would show a host who is about to end the phase, or nil.
func (m *Match) Preview() engine.Content {
	if previewer, ok := m.Game.(engine.Previewer); ok && !m.Table.Over {
		return previewer.Preview(m.Table)
	}
	return nil
}

// Owing returns who has yet to send what this phase needs.
func (m *Match) Owing() []engine.Player {
	if deadline := m.Table.Timer(engine.Deadline); deadline != nil {
		return m.Table.Owing(*deadline)
	}
	return nil
}

// Paused reports whether the host has stopped the clock.
func (m *Match) Paused() bool { return !m.state.PausedAt.IsZero() }

// Locked reports whether the phase is closed to players after an undo.
func (m *Match) Locked() bool { return m.state.Locked }

// Owes reports whether any timer is still waiting for p.
func (m *Match) Owes(p engine.Player) bool {
	return slices.ContainsFunc(m.Table.Timers, func(timer engine.Timer) bool { return m.Table.Owes(timer, p) })
}
