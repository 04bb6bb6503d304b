package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
	// A wrong config may name a file that the one in use does not, so it is read again this often.
	wrongLook = 2 * time.Second
)

type watcher struct {
	*Daemon
	// loaded is the mark of the files in use, and seen that at the last look.
	loaded, seen string
	poke         string
	lastChange   time.Time
	// lastFailed is when the config was last found wrong, or zero if it is in use.
	lastFailed time.Time
}

func (d *Daemon) newWatcher() *watcher {
	mark := filesMark(d.Config)
	return &watcher{Daemon: d, loaded: mark, seen: mark}
}

// filesMark changes with games.yaml, and with any map, deck, set-up or template that it names.
func filesMark(cfg *config.Config) string {
	paths := append([]string{cfg.Path}, cfg.Files...)
	walked := map[string]bool{"": true}
	for i := range cfg.Games {
		if folder := cfg.Games[i].Templates; !walked[folder] {
			walked[folder] = true
			// Templates lie one folder down, and the folder may hold much else.
			names, _ := fs.Glob(os.DirFS(folder), "*/*")
			for _, name := range names {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	var mark []byte
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			mark = fmt.Appendln(mark, path, info.ModTime().UnixNano(), info.Size())
		}
	}
	return string(mark)
}

func (w *watcher) watch(ctx context.Context) {
	poked := make(signal, 1)
	var answering sync.WaitGroup
	defer answering.Wait()
	answering.Go(func() { w.answerPokes(ctx, poked) })
	for ; ctx.Err() == nil; sleep(ctx, nil, w.interval()) {
		// Wait until the files have stopped changing: half of one may be a valid config.
		mark := filesMark(w.Moderator.Config())
		if mark != w.loaded && mark == w.seen {
			w.loaded = mark
			w.reload(ctx)
		} else if mark == w.loaded && !w.lastFailed.IsZero() && time.Since(w.lastFailed) > wrongLook {
			w.reloadIfMended(ctx)
		}
		if mark != w.seen {
			w.seen, w.lastChange = mark, time.Now()
		}
		if poke, _ := os.ReadFile(pokePath(w.Dir)); string(poke) != w.poke {
			w.poke, w.lastChange = string(poke), time.Now()
			w.changed()
			poked.raise()
		}
	}
}

func (w *watcher) reload(ctx context.Context) {
	w.lastFailed = time.Time{}
	if err := w.Reload(ctx); err != nil { // it has been logged and shown to the host
		w.lastFailed = time.Now()
	}
}

func (w *watcher) reloadIfMended(ctx context.Context) {
	w.lastFailed = time.Now()
	if _, err := config.Load(w.Config.Path, w.Rules); err == nil {
		w.reload(ctx)
	}
}

func (w *watcher) interval() time.Duration {
	if time.Since(w.lastChange) < busySpell {
		return busyLook
	}
	return quietLook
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
	if d.Reloaded != nil {
		d.Reloaded(cfg)
	}
	if err = d.Moderator.Sync(ctx); err != nil {
		d.Log.Error("cannot follow the changed config", "problem", err)
	}
	return err
}
