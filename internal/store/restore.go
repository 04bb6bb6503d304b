package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"umpire/internal/private"
)

// Restore makes a backup the store of a folder that no process is using. Any
// store already there is moved to a subfolder, whose path it returns.
func Restore(ctx context.Context, backup, dir string, now time.Time) (setAside string, err error) {
	if err := private.MkdirAll(dir); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(dir, "restoring-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	if err := copyFile(backup, filepath.Join(staging, FileName)); err != nil {
		return "", err
	}
	s, _, err := open(ctx, filepath.Join(staging, FileName), false)
	if err == nil {
		if err = s.Check(ctx); err == nil {
			err = s.markRestored(ctx, lastingMarks(ctx, filepath.Join(dir, FileName)))
		}
		err = errors.Join(err, s.Close())
	}
	if errors.Is(err, ErrDamaged) {
		return "", fmt.Errorf("%s is not a backup, or %w; nothing was changed", backup, ErrDamaged)
	} else if err != nil {
		return "", err
	}
	if setAside, err = moveAside(dir, now); err != nil {
		return setAside, err
	}
	return setAside, os.Rename(filepath.Join(staging, FileName), filepath.Join(dir, FileName))
}

func moveAside(dir string, now time.Time) (folder string, err error) {
	for _, name := range []string{FileName, FileName + "-wal", FileName + "-shm"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			continue
		}
		if folder == "" {
			if folder, err = os.MkdirTemp(dir, now.Format("replaced-2006-01-02-")); err != nil {
				return "", err
			}
		}
		if err := os.Rename(filepath.Join(dir, name), filepath.Join(folder, name)); err != nil {
			return folder, err
		}
	}
	return folder, nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}

// Lasting begins the id of a [Tx.MarkSeen] mark that a restore carries over from
// the store that it replaces. It tells what a message did the first time.
const Lasting = "lasting "

type mark struct{ game, id, digest string }

// lastingMarks returns none if the store is missing or damaged, which may be why it is replaced.
func lastingMarks(ctx context.Context, path string) (marks []mark) {
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	s, _, err := open(ctx, path, false)
	if err != nil {
		return nil
	}
	defer s.Close()
	_ = s.View(ctx, func(tx *Tx) error {
		marks = all(tx, func(m *mark) []any { return []any{&m.game, &m.id, &m.digest} }, `SELECT game, id, digest FROM seen WHERE id LIKE ? || '%'`, Lasting)
		return nil
	})
	return marks
}

func (s *Store) markRestored(ctx context.Context, marks []mark) error {
	return s.Update(ctx, func(tx *Tx) error {
		tx.Set("restored", time.Now())
		for _, m := range marks {
			tx.MarkSeen(m.game, m.id, m.digest)
		}
		return nil
	})
}

// Restored returns when the store was last put back from a backup, or zero. Like
// ReadSince, it goes by the true clock, as a mail server does.
func (tx *Tx) Restored() (at time.Time) {
	tx.Get("restored", &at)
	return at
}

// ReadSince returns when a source was first read, even if a restore has taken its
// cursor away. It is zero for one that is new.
func (tx *Tx) ReadSince(source string) (at time.Time) {
	if first, ok := tx.Seen("", Lasting+source); ok {
		tx.fail(at.UnmarshalText([]byte(first)))
	} else if !tx.Restored().IsZero() && !one[bool](tx, `SELECT 1 FROM meta WHERE name LIKE 'mailbox %'`) {
		// The store that would know may be lost, and no mail for umpire is older than this one.
		tx.Get("created", &at)
	}
	return at
}
