package store

import (
	"context"
	"embed"
	"errors"
	"fmt"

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

func (s *Store) migrate(ctx context.Context, fresh bool) error {
	files, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	var id, version int
	const header = `SELECT application_id, user_version FROM pragma_application_id, pragma_user_version`
	if err := s.conn.QueryRowContext(ctx, header).Scan(&id, &version); err != nil {
		return err
	}
	switch {
	case !fresh && id != applicationID:
		return ErrDamaged
	case version > len(files):
		return fmt.Errorf("%w (format %d, and this one reads up to %d)", ErrNewer, version, len(files))
	}
	// FULL, since an order that a power cut takes back is an order lost.
	if _, err := s.conn.ExecContext(ctx, `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -8000`); err != nil {
		return err
	}
	if version == len(files) {
		return nil
	}
	return s.Update(ctx, func(tx *Tx) error {
		// Another process may have got here first.
		for n := one[int](tx, `PRAGMA user_version`); n < len(files) && tx.err == nil; n++ {
			script, err := migrations.ReadFile("migrations/" + files[n].Name())
			if err != nil {
				return err
			}
			_, err = s.conn.ExecContext(ctx, fmt.Sprintf("%s; PRAGMA user_version = %d; PRAGMA application_id = %d", script, n+1, applicationID))
			tx.fail(err)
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
