package moderator

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"umpire/internal/gamestate"
	"umpire/internal/store"
)

// A transaction is one change to the store, with the games that it has opened.
type transaction struct {
	*gamestate.Catalog
	m   *Moderator
	tx  *store.Tx
	log *slog.Logger
	now time.Time

	// opening guards opened, and the moderator's recent games.
	opening sync.Mutex
	opened  map[string]*game
}

// errRehearsal ends a transaction that was only to show what would happen.
var errRehearsal = errors.New("only a rehearsal")

// update runs work in a transaction, and saves each game that it changed.
func (m *Moderator) update(ctx context.Context, work func(*transaction) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	t := &transaction{Catalog: m.catalog.Load(), m: m, log: m.options.Log, opened: map[string]*game{}}
	err := m.store.Update(ctx, func(tx *store.Tx) (err error) {
		defer m.recoverToError(&err)
		t.tx, t.now = tx, m.Now()
		if err := work(t); err != nil {
			return err
		}
		return t.inParallel(slices.Sorted(maps.Keys(t.opened)), (*game).save)
	})
	if errors.Is(err, errRehearsal) {
		return nil
	} else if err != nil {
		return err
	}
	m.remember(t.opened)
	if m.options.Changed != nil {
		m.options.Changed()
	}
	return nil
}

// updateGame is update for work on one game.
func (m *Moderator) updateGame(ctx context.Context, id string, work func(*game) error) error {
	return m.update(ctx, func(t *transaction) error { return t.workOn(id, work) })
}

// recentGames bounds the games that are kept in memory.
const recentGames = 300

func (m *Moderator) remember(games map[string]*game) {
	for key, g := range games {
		for other := range m.recent {
			if len(m.recent) < recentGames {
				break
			}
			delete(m.recent, other)
		}
		m.recent[key] = g.Game
	}
}

// open returns a game of the config, which has followed it.
func (t *transaction) open(id string) (g *game, err error) {
	key := gamestate.Key(id)
	// A recent game goes back among those only if the transaction commits.
	t.opening.Lock()
	g, state := t.opened[key], t.m.recent[key]
	delete(t.m.recent, key)
	t.opening.Unlock()
	if g != nil {
		return g, nil
	}
	if state == nil || t.Listed(key) == nil || !state.IsCurrent(t.tx) {
		if state, err = t.Load(t.tx, id); err != nil {
			return nil, err
		}
	}
	g = newGame(state, t.tx, t.log)
	t.opening.Lock()
	t.opened[key] = g
	t.opening.Unlock()
	if state.Refresh(t.Catalog, t.now) {
		g.noteConfig()
	}
	return g, nil
}

// openAt opens the games of the config that a key or an address leads to.
func (t *transaction) openAt(route string) ([]*game, error) {
	var games []*game
	for _, id := range t.tx.Routes(route) {
		if t.Listed(id) == nil {
			continue
		}
		g, err := t.open(id)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}

func (t *transaction) workOn(id string, work func(*game) error) error {
	g, err := t.open(id)
	if err != nil {
		return err
	}
	return errors.Join(work(g), g.failure())
}

// inParallel works on each of some games, on all cores. Games share nothing but
// the transaction, and writing their letters costs more than storing them.
func (t *transaction) inParallel(ids []string, work func(*game) error) error {
	if len(ids) == 1 {
		return t.workOn(ids[0], work)
	}
	var group errgroup.Group
	// One more than the cores, since at any time one waits for the store.
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	for _, id := range ids {
		group.Go(func() (err error) {
			defer t.m.recoverToError(&err)
			return t.workOn(id, work)
		})
	}
	return group.Wait()
}

// eachGame works on games in batches. If a batch fails, its games are tried one
// by one, so that one game's fault stops no other.
func (m *Moderator) eachGame(ctx context.Context, ids []string, work func(*game)) error {
	const batchSize = 100
	run := func(ids ...string) error {
		return m.update(ctx, func(t *transaction) error {
			var listed []string
			for _, id := range ids {
				if t.Listed(id) == nil {
					t.unlist(id)
				} else {
					listed = append(listed, id)
				}
			}
			return t.inParallel(listed, func(g *game) error { work(g); return g.save() })
		})
	}
	for batch := range slices.Chunk(ids, batchSize) {
		err := run(batch...)
		if err == nil {
			continue
		}
		for _, id := range batch {
			if !isOutage(ctx, err) {
				if err = run(id); err != nil && !isOutage(ctx, err) {
					err = m.reportFault(ctx, id, err)
				}
			}
			if isOutage(ctx, err) {
				return err
			}
		}
	}
	return nil
}

// isOutage reports whether an error is no one game's or message's fault.
func isOutage(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || errors.Is(err, store.ErrFailed))
}
