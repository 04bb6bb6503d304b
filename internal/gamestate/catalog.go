package gamestate

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/spelling"
	"umpire/templates"
)

// A Catalog is a config made ready for use. It never changes.
type Catalog struct {
	*config.Config
	rules   []engine.Rules
	games   map[string]*config.Game
	digests map[string]func() string
	wording map[string]*templates.Set
}

// NewCatalog loads the wording of a config's games.
func NewCatalog(cfg *config.Config, rules []engine.Rules, log *slog.Logger) *Catalog {
	c := &Catalog{Config: cfg, rules: rules, games: map[string]*config.Game{}, digests: map[string]func() string{}, wording: map[string]*templates.Set{}}
	for i := range cfg.Games {
		g := &cfg.Games[i]
		c.games[Key(g.ID)], c.digests[Key(g.ID)] = g, sync.OnceValue(func() string { return digestOf(g) })
		if c.wording[g.Templates] != nil {
			continue
		}
		wording, faults := templates.Load(g.Overrides())
		wording.OnFault = func(err error) { log.Warn("using the built-in wording", "problem", err) }
		for _, fault := range faults {
			wording.OnFault(fault)
		}
		c.wording[g.Templates] = wording
	}
	return c
}

// Key returns a game's id as the store has it.
func Key(id string) string { return strings.ToLower(id) }

// Listed returns a game of the config, or nil.
func (c *Catalog) Listed(id string) *config.Game { return c.games[Key(id)] }

// ErrUnknown matches the error for a game or player that does not exist.
var ErrUnknown = errors.New("there is no such game or player")

// ErrNoSeason is the error for a season that does not exist. It matches ErrUnknown.
var ErrNoSeason error = unknownError{errors.New("there is no such season")}

type unknownError struct{ error }

func (unknownError) Is(target error) bool { return target == ErrUnknown }

// Find is Listed, with an error that suggests what was meant.
func (c *Catalog) Find(id string) (*config.Game, error) {
	if g := c.Listed(id); g != nil {
		return g, nil
	}
	var ids []string
	for _, g := range c.Games {
		ids = append(ids, g.ID)
	}
	if near := spelling.Nearest(id, ids); len(near) > 0 || len(ids) > 10 {
		ids = near
	}
	if len(ids) == 0 {
		return nil, unknownError{fmt.Errorf("there is no game %q in %s", id, c.Path)}
	}
	return nil, unknownError{fmt.Errorf("there is no game %q in %s; try %s", id, c.Path, spelling.List(ids, "or"))}
}
