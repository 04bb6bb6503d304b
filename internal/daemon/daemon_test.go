package daemon

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"umpire/internal/loopmail"
	"umpire/internal/store"
)

func TestOneDaemonAtATime(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	stop := r.run()
	second := r.open()
	for _, err := range []error{second.Run(t.Context(), nil), second.Once(t.Context())} {
		if !errors.Is(err, store.ErrRunning) {
			t.Errorf("got %v", err)
		}
	}
	stop()
	must(t, second.Once(t.Context()))
}

func TestDrainWorksAfterTheDaemonHasStopped(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()()
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	must(t, r.Drain(ctx))
	r.wantApplied("Alice: smuggle 100")
}

func TestADamagedStoreIsNotPlayedOn(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	must(t, r.Store.Compact(t.Context()))
	db, err := sql.Open("sqlite", filepath.Join(r.Dir, store.FileName))
	must(t, err)
	defer db.Close()
	// Taking an order does not read the posts.
	var page, size int64
	must(t, db.QueryRow(`SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'posts'`).Scan(&page, &size))
	file, err := os.OpenFile(filepath.Join(r.Dir, store.FileName), os.O_WRONLY, 0)
	must(t, err)
	_, err = file.WriteAt(make([]byte, size), (page-1)*size)
	must(t, errors.Join(err, file.Close()))

	r.Daemon = r.open()
	if err := r.Once(t.Context()); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("the run gave %v", err)
	}
	r.wantTaken(0)
}
