package daemon

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/board"
	"umpire/internal/connector/discord"
	"umpire/internal/outbox"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/templates"
)

// accounts has a line for each kind of venue.
var accounts = map[templates.Forum]func(connector.Login) connector.Account{
	templates.PhpBB:   board.NewPhpBB,
	templates.MyBB:    board.NewMyBB,
	templates.Discord: discord.New,
}

// Account returns umpire's account at a venue, for a data folder.
func Account(cfg config.Venue, dir string) connector.Account {
	login := connector.Login{URL: cfg.URL, Username: cfg.Username, Secret: cfg.Secret, Folder: filepath.Join(dir, "venues", cfg.ID), Prune: cfg.Prune}
	if cfg.SendEvery >= 0 {
		login.SendEvery = &cfg.SendEvery
	}
	return accounts[cfg.Kind](login)
}

// venueSet has a venue for each in the config.
type venueSet struct {
	mu   sync.Mutex
	byID map[string]*venue
}

func (d *Daemon) currentVenues() []*venue {
	d.venues.mu.Lock()
	defer d.venues.mu.Unlock()
	current := map[string]*venue{}
	for _, cfg := range d.Moderator.Config().Venues {
		if current[cfg.ID] = d.venues.byID[cfg.ID]; current[cfg.ID] == nil || current[cfg.ID].config != cfg {
			current[cfg.ID] = &venue{
				Daemon: d, config: cfg, account: Account(cfg, d.Dir), wake: make(signal, 1),
				threads: map[string]*followed{}, queues: map[store.Sink]*outbox.Queue{}, soughtAt: map[string]time.Time{}, refused: map[string]time.Time{}, alerted: map[store.Duty]bool{},
			}
		}
	}
	d.venues.byID = current
	return slices.Collect(maps.Values(current))
}

// keepVenues gives each venue a loop of its own, so that one that fails holds up no other.
func (d *Daemon) keepVenues(ctx context.Context) {
	stops := map[*venue]func(){}
	for ; ctx.Err() == nil; sleep(ctx, d.toVenues, time.Hour) {
		current := d.currentVenues()
		for v, stop := range stops {
			if !slices.Contains(current, v) {
				stop()
				delete(stops, v)
			}
		}
		for _, v := range current {
			if v.wake.raise(); stops[v] == nil {
				stops[v] = v.start(ctx)
			}
		}
	}
	for _, stop := range stops {
		stop()
	}
}

// atAllVenues works on them side by side.
func (d *Daemon) atAllVenues(ctx context.Context, work func(*venue, context.Context) error) error {
	venues := d.currentVenues()
	errs := make([]error, len(venues))
	var all sync.WaitGroup
	for i, v := range venues {
		all.Go(func() { errs[i] = work(v, ctx) })
	}
	all.Wait()
	return errors.Join(errs...)
}

// noteThrough records how far a source has been read, or with zero that it is out of reach.
func (d *Daemon) noteThrough(source connector.Venue, through time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.through[source] = through; through.IsZero() {
		delete(d.through, source)
	}
}

func (d *Daemon) readThrough() schedule.Through {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.through)
}

func (d *Daemon) tick(ctx context.Context) error { return d.Moderator.Tick(ctx, d.readThrough()) }
