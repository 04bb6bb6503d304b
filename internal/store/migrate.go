package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// Migration n takes the schema from version n-1 to n. A released one never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID is "umpi", and marks the file as ours.
const applicationID = 0x756d7069

// Why a store cannot be used, for errors.Is.
var (
	ErrNewer   = errors.New("it was written by a newer umpire")
	ErrDamaged = errors.New("it is damaged")
	// ErrFailed is wrapped by every error that comes from the store itself.
	ErrFailed = errors.New("the store cannot be used")
)

// upgrades are the parts of migrations that SQL cannot do, by the format that they lead to.
var upgrades = map[int]func(*Tx){2: upgradeTo2}

// Format is the version of the stores that are written.
const Format = 2

// start checks that the file is ours, sets the connection up, and returns the store's format.
func (s *Store) start(ctx context.Context, fresh bool) (format int, err error) {
	var id int
	const header = `SELECT application_id, user_version FROM pragma_application_id, pragma_user_version`
	if err := s.conn.QueryRowContext(ctx, header).Scan(&id, &format); err != nil {
		return 0, err
	}
	switch {
	case !fresh && id != applicationID:
		return 0, ErrDamaged
	case format > Format:
		return 0, fmt.Errorf("%w (format %d, and this one reads up to %d)", ErrNewer, format, Format)
	}
	// Large pages halve the writes at a deadline; only a new store takes the size. FULL, since an order
	// that a power cut takes back is an order lost. On macOS only fullfsync gets it past the drive's cache.
	_, err = s.conn.ExecContext(ctx, `PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 400;
		PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -8000`)
	return format, err
}

// upgrade migrates an older store, after a backup. An older umpire that is still
// running would misread the result, so it needs the folder to itself.
func (s *Store) upgrade(ctx context.Context, from int) error {
	dir := filepath.Dir(s.path)
	// Another command may be upgrading it at this moment.
	const patience, glance = 3 * time.Second, 50 * time.Millisecond
	unlock, err := Lock(dir)
	for began := time.Now(); errors.Is(err, ErrRunning) && time.Since(began) < patience && s.format(ctx) < Format; {
		time.Sleep(glance)
		unlock, err = Lock(dir)
	}
	if err == nil {
		defer unlock()
	}
	switch {
	case s.format(ctx) == Format:
		return nil
	case errors.Is(err, ErrRunning):
		return fmt.Errorf("an older umpire is still running on %s; stop it, and this one will then upgrade the stored games", dir)
	case err != nil:
		return err
	}
	backup := filepath.Join(dir, fmt.Sprintf("format-%d-%s.db", from, time.Now().Format("2006-01-02-150405.000")))
	if err := s.Backup(ctx, backup); err != nil {
		return fmt.Errorf("the stored games were not upgraded, since they could not be backed up first: %w", err)
	}
	if err := s.migrate(ctx); err != nil {
		return errors.Join(err, os.Remove(backup))
	}
	return nil
}

// format returns 0 if the store cannot be read.
func (s *Store) format(ctx context.Context) (format int) {
	_ = s.conn.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&format)
	return format
}

func (s *Store) migrate(ctx context.Context) error {
	return s.Update(ctx, func(tx *Tx) error {
		for n := one[int](tx, `PRAGMA user_version`) + 1; n <= Format && tx.err == nil; n++ {
			script, err := migrations.ReadFile(fmt.Sprintf("migrations/%03d.sql", n))
			if err != nil {
				return err
			}
			_, err = s.conn.ExecContext(ctx, fmt.Sprintf("%s; PRAGMA user_version = %d; PRAGMA application_id = %d", script, n, applicationID))
			if tx.fail(err); upgrades[n] != nil {
				upgrades[n](tx)
			}
		}
		return nil
	})
}

// explain puts an error in a host's words.
func (s *Store) explain(err error) error {
	if err == nil || errors.Is(err, ErrFailed) {
		return err
	}
	code := 0
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code() & 0xff
	}
	if code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB {
		err = fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	fix := "nothing was changed"
	switch {
	case errors.Is(err, ErrNewer):
		fix = "nothing was changed; upgrade umpire"
	case errors.Is(err, ErrDamaged):
		fix = `nothing was changed; keep a copy of the file, and put a backup in its place with "umpire restore"`
	case code == codes.SQLITE_FULL || code == codes.SQLITE_IOERR:
		fix = "nothing was changed; check that the disk has room"
	case code == codes.SQLITE_CANTOPEN || code == codes.SQLITE_READONLY:
		fix = "check that it and its folder belong to you"
	}
	return fmt.Errorf("%w: %s: %w; %s", ErrFailed, s.path, err, fix)
}
