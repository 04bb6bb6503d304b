package gamestate

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/delivery"
	"umpire/internal/intake"
	"umpire/internal/mailaddr"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

// State is all that is kept about a game apart from the play itself.
type State struct {
	Version   int    `json:"version"`
	RulesName string `json:"rules"`
	// Seed is made with the game, so that its hash is out before any salt is in.
	Seed string `json:"seed"`

	Roster   *roster.Roster     `json:"roster"`
	Schedule *schedule.Schedule `json:"schedule"`
	Delivery *delivery.State    `json:"delivery"`
	Intake   *intake.Intake     `json:"intake"`
	// Steps is the length of the journal.
	Steps int `json:"steps"`

	// Announced is set once the post before the start is out.
	Announced bool `json:"heralded,omitempty"`
	// CannotStart is why the game did not open at its time.
	CannotStart string    `json:"cannot_start,omitempty"`
	Started     time.Time `json:"started,omitzero"`
	// Ended is set once the end has been announced.
	Ended bool `json:"ended,omitempty"`
	// Listed is what games.yaml said at the start, and Drift what the hosts have been told has changed.
	Listed Listing  `json:"listed,omitzero"`
	Drift  []string `json:"drift,omitempty"`
	// Corrections is how many corrections the rules had had when the game was last opened.
	Corrections int `json:"corrections,omitempty"`

	// WasBlind keeps the seal from being lifted in silence by an edit to games.yaml.
	// What it and Unsealed mean for a host is for package view to say.
	WasBlind bool `json:"was_blind,omitempty"`
	Unsealed bool `json:"unsealed,omitempty"`
	// LaterAlerts wait until everyone is written to, as their time would tell a secret.
	LaterAlerts []string `json:"later_alerts,omitempty"`
	Forgotten   bool     `json:"forgotten,omitempty"`
}

func decode(stored store.Game) (s State, err error) {
	err = json.Unmarshal(stored.State, &s)
	switch {
	case s.Version > store.Format:
		return s, fmt.Errorf("%w; upgrade umpire", store.ErrNewer)
	case err == nil && (s.Roster == nil || s.Schedule == nil || s.Delivery == nil || s.Intake == nil):
		err = errors.New("a part of the game is missing")
	}
	if err != nil {
		return s, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return s, nil
}

// Peek returns the state of a stored game, listed or not, and whether it is being played.
func Peek(tx *store.Tx, key string) (s State, inPlay bool, err error) {
	stored, _ := tx.Game(key)
	s, err = decode(stored)
	return s, stored.Setup != nil && !s.Ended, err
}

// Load returns a game of the config, which is new if it was never stored. Call
// [Game.Refresh] before using it.
func (c *Catalog) Load(tx *store.Tx, id string) (*Game, error) {
	cfg, err := c.Find(id)
	if err != nil {
		return nil, err
	}
	g := &Game{Key: Key(id), Rules: cfg.Rules}
	stored, ok := tx.Game(g.Key)
	if !ok {
		g.State = State{
			Version: store.Format, Seed: strings.ToLower(rand.Text()),
			Roster: roster.New(), Schedule: &schedule.Schedule{}, Delivery: &delivery.State{}, Intake: &intake.Intake{},
		}
		return g, tx.Err()
	}
	if err := g.restore(stored, c.rules); err != nil {
		return nil, fmt.Errorf("game %s: %w", cfg.ID, err)
	}
	return g, nil
}

func (g *Game) restore(stored store.Game, rules []engine.Rules) (err error) {
	if g.State, err = decode(stored); err != nil {
		return err
	}
	g.revision, g.followed, g.hasSetup = stored.Revision, stored.Config, stored.Setup != nil
	if g.routes = g.handles(); !g.hasSetup {
		return nil
	}
	known := slices.IndexFunc(rules, func(r engine.Rules) bool { return r.Name == g.RulesName })
	switch {
	case known >= 0:
		g.Rules = rules[known]
	case script.IsFile(g.RulesName):
		g.Rules = script.Stored(g.RulesName)
	default:
		return fmt.Errorf("its rules, %q, are unknown to this umpire; upgrade umpire", g.RulesName)
	}
	if g.Corrections > len(g.Rules.Corrections) {
		return fmt.Errorf("%w, with corrected rules; upgrade umpire", store.ErrNewer)
	}
	if err := json.Unmarshal(stored.Setup, &g.Setup); err != nil {
		return fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	g.Match, err = referee.Restore(g.Rules, g.Setup, stored.Snapshot)
	return err
}

// IsCurrent reports whether the store still has the game as it was last loaded or saved.
func (g *Game) IsCurrent(tx *store.Tx) bool { return g.revision == tx.Revision(g.Key) }

// Save stores the game, with the time at which it next needs a tick.
func (g *Game) Save(tx *store.Tx, wake time.Time) error {
	g.revision++
	stored := store.Game{ID: g.Key, Revision: g.revision, Wake: wake, Config: g.followed}
	var stateErr, matchErr, setupErr error
	stored.State, stateErr = json.Marshal(&g.State)
	if g.Match != nil {
		stored.Snapshot, matchErr = g.Match.Save()
	}
	if g.Match != nil && !g.hasSetup {
		stored.Setup, setupErr = json.Marshal(g.Setup)
		g.hasSetup = true
	}
	tx.SaveGame(stored)
	g.SaveRoutes(tx)
	return errors.Join(stateErr, matchErr, setupErr)
}

// SaveRoutes stores the keys and addresses that lead to the game, if they have changed.
func (g *Game) SaveRoutes(tx *store.Tx) {
	handles := g.handles()
	if slices.Equal(handles, g.routes) && g.routes != nil {
		return
	}
	var tokens []string
	for _, handle := range handles {
		tokens = append(tokens, mailaddr.Canonical(handle))
	}
	if g.routes = handles; g.Config.ForumSender != "" {
		tokens = append(tokens, ForumRoute(g.Config.ForumSender))
	}
	if place := g.Config.Place; place != nil {
		tokens = append(tokens, AtVenue, ThreadRoute(place.Venue.ID, place.Thread))
	}
	tx.SetRoutes(g.Key, tokens)
}

func (g *Game) handles() []string {
	handles, addresses := g.Roster.Handles()
	handles = append(handles, addresses...)
	for _, account := range g.Roster.Accounts().IDs() {
		handles = append(handles, AccountRoute(account))
	}
	return handles
}

// ForumRoute returns what leads from a forum's address to the games that it serves.
func ForumRoute(address string) string { return "forum " + mailaddr.Canonical(address) }

// AtVenue is the route that leads to every game at a venue.
const AtVenue = "at a venue"

// ThreadRoute returns what leads from a thread to its games.
func ThreadRoute(venue, thread string) string { return "thread " + venue + " " + thread }

// AccountRoute returns what leads from an account's id to its games, and to those of the same id at other venues.
func AccountRoute(account string) string { return "account " + account }
