// Package moderator is the one loop: it takes a message or a deadline, applies
// it, and records what follows. Mail, the command line and the desk all come in
// here, and it knows no one game.
//
// What always holds:
//   - A message or a deadline is one transaction, or part of one: the mail is
//     marked as taken, the journal grows, the snapshot changes and the answers
//     enter the outbox together or not at all.
//   - If the store fails, nothing is taken, and the caller tries again later.
//   - If a mail makes the code fail, that mail is set aside for the host and the
//     rest are taken. If a timer does, that game is tried again later, its hosts
//     are told, and the other games go on.
//   - A letter has one reader, and is built only from notices meant for them.
package moderator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/spelling"
	"umpire/internal/store"
	"umpire/templates"
)

// Options are a moderator's ties to the world. Only Rules must be given.
type Options struct {
	Rules []engine.Rules
	Now   func() time.Time
	Log   *slog.Logger
	// Drain takes the mail that waits in the inbox. It is called before a host's
	// advance, unless that came by mail.
	Drain func(context.Context) error
	// Changed is called after each change, so that the daemon can send and wake.
	Changed func()
	// LookupTXT stands in for DNS.
	LookupTXT func(ctx context.Context, name string) ([]string, error)
}

// A Moderator runs the games of one config in one store. It is safe for
// concurrent use, also beside other processes.
type Moderator struct {
	options  Options
	store    *store.Store
	settings atomic.Pointer[settings]

	mu sync.Mutex // held for each update
	// recent are games as they were last committed, to be used if no other
	// process has changed them since.
	recent map[string]*game
}

// recentGames bounds the games that are kept in memory.
const recentGames = 300

// settings are a config, made ready for use.
type settings struct {
	*config.Config
	games   map[string]*config.Game // by id in lower case
	wording map[string]*templates.Set
}

// New returns a moderator.
func New(cfg *config.Config, s *store.Store, options Options) *Moderator {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	m := &Moderator{options: options, store: s, recent: map[string]*game{}}
	m.Configure(cfg)
	return m
}

// Configure replaces the config. Call [Moderator.Sync] to have games follow it.
func (m *Moderator) Configure(cfg *config.Config) {
	s := &settings{Config: cfg, games: map[string]*config.Game{}, wording: map[string]*templates.Set{}}
	for i := range cfg.Games {
		g := &cfg.Games[i]
		s.games[strings.ToLower(g.ID)] = g
		if s.wording[g.Templates] != nil {
			continue
		}
		wording, faults := templates.Load(g.Overrides())
		wording.OnFault = func(err error) { m.options.Log.Warn("using the built-in wording", "problem", err) }
		for _, fault := range faults {
			wording.OnFault(fault)
		}
		s.wording[g.Templates] = wording
	}
	m.settings.Store(s)
}

// Config returns the config in use.
func (m *Moderator) Config() *config.Config { return m.settings.Load().Config }

// Now returns the moderator's time.
func (m *Moderator) Now() time.Time { return m.options.Now().UTC().Truncate(time.Second) }

// ErrUnknown matches the error for a game or player that does not exist.
var ErrUnknown = errors.New("there is no such game or player")

type unknownError struct{ error }

func (unknownError) Is(target error) bool { return target == ErrUnknown }

// seatOf finds a player by any name that an order could use.
func (g *game) seatOf(name string) (engine.Player, error) {
	seat, err := g.grammar().Player(name)
	if err != nil {
		return seat, unknownError{fmt.Errorf("%s: %w", g.cfg.ID, err)}
	}
	return seat, nil
}

func (s *settings) find(id string) (*config.Game, error) {
	if g := s.games[strings.ToLower(id)]; g != nil {
		return g, nil
	}
	var ids []string
	for _, g := range s.Games {
		ids = append(ids, g.ID)
	}
	if near := spelling.Nearest(id, ids); len(near) > 0 || len(ids) > 10 {
		ids = near
	}
	if len(ids) == 0 {
		return nil, unknownError{fmt.Errorf("there is no game %q in %s", id, s.Path)}
	}
	return nil, unknownError{fmt.Errorf("there is no game %q in %s; try %s", id, s.Path, spelling.List(ids, "or"))}
}

// A session is one transaction, with the games that it has opened.
type session struct {
	*settings
	m       *Moderator
	tx      *store.Tx
	log     *slog.Logger
	now     time.Time
	writing bool
	// meant are the proposals that the host has settled beforehand: see [Submission.Meant].
	meant []string

	// opening guards opened, and the moderator's recent games, within a session.
	opening sync.Mutex
	opened  map[string]*game
}

func (m *Moderator) session(tx *store.Tx, writing bool) *session {
	return &session{settings: m.settings.Load(), m: m, tx: tx, log: m.options.Log, now: m.Now(), writing: writing, opened: map[string]*game{}}
}

// errRehearsal ends a transaction that was only to show what would happen.
var errRehearsal = errors.New("only a rehearsal")

// update runs work in a transaction, and saves each game that it changed.
func (m *Moderator) update(ctx context.Context, work func(*session) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	var s *session
	err := m.store.Update(ctx, func(tx *store.Tx) (err error) {
		defer m.contain(&err)
		s = m.session(tx, true)
		if err := work(s); err != nil {
			return err
		}
		return s.inParallel(slices.Sorted(maps.Keys(s.opened)), (*game).save)
	})
	if errors.Is(err, errRehearsal) {
		return nil
	} else if err != nil {
		return err
	}
	m.remember(s.opened)
	if m.options.Changed != nil {
		m.options.Changed()
	}
	return nil
}

// inParallel works on each of some games, on all cores. Games share nothing but
// the transaction, and writing their letters costs more than storing them.
func (s *session) inParallel(ids []string, work func(*game) error) error {
	if len(ids) == 1 {
		return onGame(ids[0], work)(s)
	}
	var group errgroup.Group
	// One more than the cores, since at any time one waits for the store.
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	for _, id := range ids {
		group.Go(func() (err error) {
			defer s.m.contain(&err)
			return onGame(id, work)(s)
		})
	}
	return group.Wait()
}

func (m *Moderator) remember(games map[string]*game) {
	for id, g := range games {
		for other := range m.recent {
			if len(m.recent) < recentGames {
				break
			}
			delete(m.recent, other)
		}
		g.session, m.recent[id] = nil, g
	}
}

// Rest frees the games that are kept in memory, for when little is happening.
func (m *Moderator) Rest() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.recent)
}

func (m *Moderator) view(ctx context.Context, work func(*session) error) error {
	return m.store.View(ctx, func(tx *store.Tx) (err error) {
		defer m.contain(&err)
		return work(m.session(tx, false))
	})
}

// onGame adapts work on one game to update or view.
func onGame(id string, work func(*game) error) func(*session) error {
	return func(s *session) error {
		g, err := s.game(id)
		if err != nil {
			return err
		}
		return errors.Join(work(g), g.err)
	}
}

// contain turns a panic into an error. The panic's value may quote an order, so
// only the place is logged.
func (m *Moderator) contain(err *error) {
	if fault := recover(); fault != nil {
		m.options.Log.Error("internal fault", "type", fmt.Sprintf("%T", fault), "stack", string(debug.Stack()))
		*err = errors.New("umpire has a fault of its own, and changed nothing; its log says where")
	}
}
