package store

import (
	"context"
	"errors"
	"fmt"
	"os"

	"umpire/internal/private"
)

// Check reads the whole store, and returns an error if any of it is damaged.
func (s *Store) Check(ctx context.Context) error {
	return s.View(ctx, func(tx *Tx) error {
		if verdict := one[string](tx, `PRAGMA quick_check(1)`); verdict != "ok" {
			tx.fail(fmt.Errorf("%w (%s)", ErrDamaged, verdict))
		}
		return nil
	})
}

// CheckIfSmall is Check for a store that can be read in a moment. In a larger
// one, damage is found when a query meets it.
func (s *Store) CheckIfSmall(ctx context.Context) error {
	const small = 64 << 20
	if info, err := os.Stat(s.path); err == nil && info.Size() > small {
		return nil
	}
	return s.Check(ctx)
}

// Backup writes a copy of the store as it is at one moment to a new file.
func (s *Store) Backup(ctx context.Context, path string) error {
	if err := s.Check(ctx); err != nil {
		return err
	}
	file, err := private.Create(path)
	if err != nil {
		return fmt.Errorf("%w; name a new file in a folder that exists", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err = s.conn.ExecContext(ctx, `VACUUM INTO ?`, path)
	if err = errors.Join(s.explain(err), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// ForgetMail removes a game's mail, in and out, its alerts, and what its people
// sent that was for no game. Fingerprints stay, so that no mail is taken again.
func (tx *Tx) ForgetMail(game string, addresses []string) {
	const forget = `UPDATE inbox SET sender = '', subject = '', reason = 'forgotten', raw = NULL WHERE `
	tx.exec(forget+`game = ?`, game)
	for _, address := range addresses {
		tx.exec(forget+`game = '' AND sender = ? COLLATE NOCASE`, address)
		tx.exec(`DELETE FROM alerts WHERE game = '' AND instr(lower(text), lower(?))`, address)
	}
	tx.exec(`DELETE FROM passages WHERE id IN (SELECT passage FROM outbox WHERE game = ?)`, game)
	tx.exec(`DELETE FROM outbox WHERE game = ?`, game)
	tx.exec(`DELETE FROM alerts WHERE game = ?`, game)
}

// DeleteGame removes all of a game but its id, which is not to be used again: see [Tx.Deleted].
func (tx *Tx) DeleteGame(game string, addresses []string) {
	tx.exec(`DELETE FROM pictures WHERE id IN (SELECT picture FROM posts WHERE game = ?1 UNION SELECT picture FROM outbox WHERE game = ?1)`, game)
	tx.ForgetMail(game, addresses)
	for _, table := range []string{"snapshots", "setups", "routes", "journal", "posts", "seen", "archive"} {
		tx.exec(`DELETE FROM `+table+` WHERE game = ?`, game)
	}
	tx.exec(`DELETE FROM games WHERE id = ?`, game)
	tx.Set("deleted games", append(tx.Deleted(), game))
}

// Deleted returns the ids of the games that were deleted. Old mail and a venue's cursors still bear them.
func (tx *Tx) Deleted() (games []string) {
	tx.Get("deleted games", &games)
	return games
}

// RewriteEntry replaces a journal entry. It is only for forgetting what people wrote.
func (tx *Tx) RewriteEntry(game string, step int, entry []byte) {
	tx.exec(`UPDATE journal SET entry = ? WHERE game = ? AND step = ?`, pack(entry), game, step)
}

// Compact rewrites the file, so that what was removed is gone from it.
func (s *Store) Compact(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := s.conn.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
	return s.explain(err)
}

// SkipSyncing stops waiting for the disk after each change. It is for a store
// that nobody would miss after a power cut, such as the demo's.
func (s *Store) SkipSyncing(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := s.conn.ExecContext(ctx, `PRAGMA synchronous = OFF`)
	return s.explain(err)
}
