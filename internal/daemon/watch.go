package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"umpire/internal/config"
	"umpire/internal/store"
)

// Files are polled rather than watched: editors replace them in too many ways,
// and a synced or network folder sends no events. These looks are most of an idle
// daemon's work, so they are more frequent only for a while after a change.
const (
	quietLook = time.Second
	busyLook  = 400 * time.Millisecond
	busySpell = 3 * time.Second
)

func pokePath(dir string) string { return filepath.Join(dir, "poke") }

// Poke tells the daemon of a folder, if there is one, that the store has changed.
func Poke(dir string) error {
	return os.WriteFile(pokePath(dir), strconv.AppendInt(nil, time.Now().UnixNano(), 10), 0o600)
}

// An answer says how the pass over the inbox that followed a poke went.
type answer struct {
	Began   time.Time `json:"began"`
	Problem string    `json:"problem"`
}

const answerName = "last poke"

// askToDrain has the daemon in another process drain the inbox.
func (d *Daemon) askToDrain(ctx context.Context) error {
	const patience, glance = 90 * time.Second, 25 * time.Millisecond
	asked := time.Now()
	if err := Poke(d.Dir); err != nil {
		return err
	}
	for ; time.Since(asked) < patience; sleep(ctx, nil, glance) {
		var last answer
		if err := d.Store.View(ctx, func(tx *store.Tx) error { tx.Get(answerName, &last); return nil }); err != nil {
			return err
		}
		if last.Began.After(asked) && last.Problem != "" {
			return errors.New(last.Problem)
		} else if last.Began.After(asked) {
			return nil
		}
		// The other process may have been a short one.
		if unlock, err := Lock(d.Dir); err == nil {
			unlock()
			return d.Drain(ctx)
		}
	}
	return errors.New("the running umpire did not answer")
}

type watcher struct {
	*Daemon
	// loaded is the mark of the config in use, and seen that at the last look.
	loaded, seen string
	poke         string
	lastChange   time.Time
}

func (d *Daemon) newWatcher() *watcher {
	mark := fileMark(d.Config.Path)
	return &watcher{Daemon: d, loaded: mark, seen: mark}
}

func fileMark(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}

func (w *watcher) watch(ctx context.Context) {
	var answering sync.WaitGroup
	defer answering.Wait()
	for ; ctx.Err() == nil; sleep(ctx, nil, w.interval()) {
		// Wait until the file has stopped changing: half of one may be a valid config.
		mark := fileMark(w.Config.Path)
		if mark != w.loaded && mark == w.seen {
			w.loaded = mark
			_ = w.Reload(ctx) // it has been logged and shown to the host
		}
		if mark != w.seen {
			w.seen, w.lastChange = mark, time.Now()
		}
		if poke, _ := os.ReadFile(pokePath(w.Dir)); string(poke) != w.poke {
			w.poke, w.lastChange = string(poke), time.Now()
			answering.Go(func() { w.answerPoke(ctx) })
		}
	}
}

func (w *watcher) interval() time.Duration {
	if time.Since(w.lastChange) < busySpell {
		return busyLook
	}
	return quietLook
}

func (w *watcher) answerPoke(ctx context.Context) {
	w.changed()
	a := answer{Began: time.Now()}
	if err := w.Drain(ctx); err != nil {
		a.Problem = err.Error()
	}
	// If this fails, the other process gives up by itself.
	_ = w.Store.Update(ctx, func(tx *store.Tx) error {
		var last answer
		// One pass can answer several pokes, and the latest must be the one that stays.
		if tx.Get(answerName, &last); a.Began.After(last.Began) || last.Began.After(time.Now()) {
			tx.Set(answerName, a)
		}
		return nil
	})
}

// Reload reads the config again. If it is wrong, the one in use is kept.
func (d *Daemon) Reload(ctx context.Context) error {
	cfg, err := config.Load(d.Config.Path, d.Rules)
	if err != nil {
		// A mistake in the options may quote a secret, such as who has which role.
		d.Log.Error("the changed config is wrong, so the old one is kept; “umpire check” lists its mistakes", "file", d.Config.Path)
		d.noteTrouble(ctx, store.Configuring, errors.New("games.yaml has mistakes, so the last good one is in use; “umpire check” lists them"))
		return err
	}
	d.Moderator.Configure(cfg)
	d.noteTrouble(ctx, store.Configuring, nil)
	d.Log.Info("the config has changed", "games", len(cfg.Games))
	if err = d.Moderator.Sync(ctx); err != nil {
		d.Log.Error("cannot follow the changed config", "problem", err)
	}
	return err
}
