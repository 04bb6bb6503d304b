// Package moderator is the transaction. It takes a message or a moment, asks the
// roster who it concerns, the schedule what is due and the referee what follows,
// hands the notices to delivery, and stores it all together. It knows no one game,
// and of venues only the connector contract.
//
// What always holds:
//   - A message or a deadline is one transaction, or part of one: the message is
//     marked as taken, the journal grows, the snapshot changes and the answers
//     enter the outbox together or not at all.
//   - If the store fails, nothing is taken, and the caller tries again later.
//   - If a message makes the code fail, it is set aside for the host and the rest
//     are taken. If a timer does, that game is tried again later, its hosts are
//     told, and the other games go on.
package moderator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/gamestate"
	"umpire/internal/store"
	"umpire/internal/view"
)

// Options are a moderator's ties to the world. Only Rules must be given.
type Options struct {
	Rules []engine.Rules
	Now   func() time.Time
	Log   *slog.Logger
	// Drain takes the messages that wait at the sources. It is called before an
	// advance from the desk or the command line.
	Drain func(context.Context) error
	// Changed is called after each change, so that the daemon can send and wake.
	Changed func()
	// Reread makes a message again of a mail that was kept for an unlisted game.
	Reread func(ctx context.Context, raw []byte, arrived time.Time) connector.Message
}

// A Moderator runs the games of one config in one store. It is safe for
// concurrent use, also beside other processes.
type Moderator struct {
	// View shows the same games.
	View *view.View

	options Options
	store   *store.Store
	catalog atomic.Pointer[gamestate.Catalog]

	mu sync.Mutex // held for each update
	// recent are games as they were last committed, to be used if no other
	// process has changed them since.
	recent map[string]*gamestate.Game
}

// New returns a moderator.
func New(cfg *config.Config, s *store.Store, options Options) *Moderator {
	m := newModerator(s, options)
	m.Configure(cfg)
	return m
}

func newModerator(s *store.Store, options Options) *Moderator {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	m := &Moderator{options: options, store: s, recent: map[string]*gamestate.Game{}}
	m.View = &view.View{Store: s, Catalog: m.catalog.Load, Now: m.Now, Recover: m.recoverToError}
	return m
}

// Configure replaces the config, and reads its wording afresh. Call [Moderator.Sync] to have games follow it.
func (m *Moderator) Configure(cfg *config.Config) {
	m.catalog.Store(gamestate.NewCatalog(cfg, m.options.Rules, m.options.Log))
}

// Config returns the config in use.
func (m *Moderator) Config() *config.Config { return m.catalog.Load().Config }

// Now returns the moderator's time.
func (m *Moderator) Now() time.Time { return m.options.Now().UTC().Truncate(time.Second) }

// Rest frees the games that are kept in memory, for when little is happening.
func (m *Moderator) Rest() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.recent)
	m.store.Rest()
}

// recoverToError turns a panic into an error. The panic's value may quote an
// order, so only the place is logged.
func (m *Moderator) recoverToError(err *error) {
	if fault := recover(); fault != nil {
		m.options.Log.Error("internal fault", "type", fmt.Sprintf("%T", fault), "stack", string(debug.Stack()))
		*err = errors.New("umpire has a fault of its own, and changed nothing; its log says where")
	}
}
