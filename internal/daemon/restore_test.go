package daemon

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"umpire/internal/loopmail"
	"umpire/internal/store"
)

// backup returns the means to go back to the store as it is now.
func (r *rig) backup() (restore func()) {
	path := filepath.Join(r.t.TempDir(), "backup.db")
	must(r.t, r.Store.Backup(r.t.Context(), path))
	return func() {
		_ = r.Store.Close() // a test may have closed it
		_, err := store.Restore(r.t.Context(), path, r.Dir, r.time())
		must(r.t, err)
		r.Daemon = r.open()
	}
}

// mails has someone write a minute later, and runs once.
func (r *rig) mails(name, text string) {
	r.pass(time.Minute)
	r.send(name, loopmail.Inbox, text)
	r.once()
}

func (r *rig) wantOrders(name string, want ...string) {
	r.t.Helper()
	if got := r.status().Orders[name]; !slices.Equal(got, want) {
		r.t.Errorf("%s has the orders %q, want %q", name, got, want)
	}
}

func TestAfterARestoreAnUndoWhoseTargetIsGoneIsRefused(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	r.submit("host", "advance")
	restore := r.backup()
	r.submit("host", "adjust Bob swiss +25")
	r.mails("host", "undo")
	for times := 1; times <= 2; times++ {
		restore()
		r.once()
		r.wantPhase(inspection)
		r.wantMail("host", "which the restored game does not have", times)
	}
	r.mails("host", "undo")
	r.wantPhase(smuggling)
}

func TestAfterTheStoreIsLostAnOlderUndoIsRefused(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	r.submit("host", "advance")
	restore := r.backup()
	r.submit("host", "adjust Bob swiss +25")
	r.mails("host", "undo")
	must(t, r.Store.Close())
	must(t, os.RemoveAll(r.Dir))
	r.pass(time.Hour)
	restore()
	// A restore is dated by the true clock, which the rig's mail server is ahead of.
	must(t, r.Store.Update(t.Context(), func(tx *store.Tx) error { tx.Set("restored", r.time()); return nil }))
	r.once()
	r.wantPhase(inspection)
	r.wantMail("host", "before the game was put back", 1)
}

func TestAfterARestoreAnUndoWhoseTargetIsThereCountsAgain(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	restore := r.backup()
	r.mails("host", "advance")
	r.wantPhase(inspection)
	r.mails("host", "undo")
	restore()
	r.once()
	if r.wantPhase(smuggling); !r.status().Locked {
		t.Errorf("the undo was not carried out again: %q", r.applied())
	}
}

func TestAfterARestoreRepliesWithKeysMadeSinceStillCount(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.servers.AddAccount(addressOf("Ben"), password)
	r.once()
	restore := r.backup()
	r.mails("Alice", "new key")
	r.mails("Alice", "new key")
	r.mails("Alice", "smuggle 100")
	r.mails("host", "replace Bob with Ben ben@example.org")
	r.mails("Ben", "smuggle 50")
	restore()
	r.pass(time.Hour)
	r.once()
	r.wantOrders("Alice", "smuggle 100")
	r.wantOrders("Ben", "smuggle 50")
}

func TestABackupFromBeforeTheFirstRunLosesNoMail(t *testing.T) {
	for name, c := range map[string]struct {
		command string
		lost    bool
	}{
		"of an open game":           {command: "advance"},
		"of a game that is to open": {command: "status"},
		"with the store lost":       {command: "advance", lost: true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, loopmail.Options{})
			r.plantOldMail()
			r.submit("host", c.command)
			restore := r.backup()
			r.once()
			r.mails("Bob", "smuggle 100")
			if c.lost {
				must(t, r.Store.Close())
				must(t, os.RemoveAll(r.Dir))
			}
			r.pass(time.Hour)
			restore()
			r.once()
			r.wantTaken(1)
			r.wantOrders("Bob", "smuggle 100")
		})
	}
}

func TestABackupFromBeforeAChangeOfMailboxLosesNoMail(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	const earlier = "earlier@example.org"
	r.servers.AddAccount(earlier, password)
	r.plantOldMail()
	r.editConfig(umpire, earlier)
	r.Daemon = r.open()
	r.once()
	restore := r.backup()
	r.editConfig(earlier, umpire)
	r.Daemon = r.open()
	r.submit("Bob", "status")
	r.once()
	r.mails("Bob", "smuggle 100")
	restore()
	r.once()
	r.wantTaken(1)
	r.wantOrders("Bob", "smuggle 100")
}
