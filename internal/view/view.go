// Package view is all that the desk, the command line and exports may show of
// games. It changes nothing.
//
// It is the one place that knows what a blind host may see: see [Sight]. Where
// that cannot be told, as when a game cannot be read, it shows nothing.
package view

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/gamestate"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/store"
)

// A View shows the games of a config in a store. It is safe for concurrent use.
type View struct {
	Store   *store.Store
	Catalog func() *gamestate.Catalog
	Now     func() time.Time
	// Recover is deferred around each look, to turn a panic into its error.
	Recover func(*error)
}

// Errors of a view, for errors.Is.
var (
	ErrNotOver   = errors.New("the game is not over")
	ErrNoPicture = errors.New("this game has no map")
)

// A shown is a game that has been loaded to be looked at.
type shown struct {
	*gamestate.Game
	Sight
	tx *store.Tx
}

func (v *View) read(ctx context.Context, look func(*store.Tx) error) error {
	return v.Store.View(ctx, func(tx *store.Tx) (err error) {
		defer v.Recover(&err)
		return look(tx)
	})
}

// of returns what look makes of a game.
func of[T any](ctx context.Context, v *View, id string, look func(shown) (T, error)) (result T, err error) {
	err = v.read(ctx, func(tx *store.Tx) error {
		catalog := v.Catalog()
		g, err := catalog.Load(tx, id)
		if err != nil {
			return err
		}
		g.Refresh(catalog, v.Now())
		result, err = look(shown{g, SightOf(g), tx})
		return err
	})
	return result, err
}

// StoredIDs returns the ids of all the games in the store, listed, unlisted or deleted.
func (v *View) StoredIDs(ctx context.Context) (ids []string, err error) {
	err = v.read(ctx, func(tx *store.Tx) error { ids = slices.AppendSeq(tx.Deleted(), maps.Keys(tx.Configs())); return nil })
	return ids, err
}

// History returns a game's journal, undone steps included. It is all secret.
func (v *View) History(ctx context.Context, id string) ([]journal.Step, error) {
	return of(ctx, v, id, func(g shown) ([]journal.Step, error) {
		if g.Blind() {
			return nil, ErrSealed
		}
		return journal.Read(g.tx, g.Key, 0)
	})
}

// HostHelp lists the commands that a game's hosts can give.
func (v *View) HostHelp(ctx context.Context, id string) (referee.Help, error) {
	return of(ctx, v, id, func(g shown) (referee.Help, error) {
		language := g.Language()
		if g.Setup.Terms != nil {
			language.Verbs = slices.Concat(language.Verbs, referee.SeasonVerbs())
		}
		return referee.NewHelp(language, true), nil
	})
}

// Picture draws the board as it stands, as PNG or as SVG.
func (v *View) Picture(ctx context.Context, id string, svg bool) ([]byte, error) {
	return of(ctx, v, id, func(g shown) ([]byte, error) {
		if g.Match == nil {
			return nil, errors.New("the game has not started, so there is no board to draw")
		}
		illustrator, ok := g.Match.Game.(engine.Illustrator)
		switch {
		case !ok:
			return nil, ErrNoPicture
		case svg:
			return illustrator.SVG(g.Match.Table)
		}
		return illustrator.PNG(g.Match.Table)
	})
}

// Brief returns what a player's latest letter showed them of their position, for
// the demo's bots. It is nil if they are not playing.
func (v *View) Brief(ctx context.Context, id string, seat engine.Player) (engine.Content, error) {
	return of(ctx, v, id, func(g shown) (brief engine.Content, err error) {
		switch p := g.Roster.Player(seat); {
		case !g.MaySee(p):
			err = ErrSealed
		case g.Playing() && !g.IsOut(p):
			brief = g.Match.Game.Brief(g.Match.Table, seat)
		}
		return brief, err
	})
}
