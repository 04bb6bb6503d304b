// Package store keeps games, their journals and all mail in one SQLite file.
//
// A change is made in one transaction, which is on disk when [Store.Update]
// returns. Any number of processes may use a store at once. One from a newer
// version, or a damaged one, is refused and left as it is.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	_ "modernc.org/sqlite" // the driver

	"umpire/internal/private"
)

// FileName is the store's name in the data folder.
const FileName = "umpire.db"

// A Store is safe for concurrent use.
type Store struct {
	path string
	db   *sql.DB

	mu         sync.Mutex // held for each transaction
	conn       *sql.Conn
	statements map[string]*sql.Stmt
}

// Open opens the store in a folder, making both if need be.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := private.MkdirAll(dir); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w; choose another with --data", err)
	}
	path := filepath.Join(dir, FileName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(ctx, path); err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", path, err)
		}
	}
	s, format, err := open(ctx, path, false)
	if err != nil || format == Format {
		return s, err
	}
	if err := s.upgrade(ctx, format); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// OpenExisting is Open for a reader: where there is no store it makes none, and
// returns an empty one in memory.
func OpenExisting(ctx context.Context, dir string) (*Store, error) {
	if _, err := os.Stat(filepath.Join(dir, FileName)); errors.Is(err, fs.ErrNotExist) {
		return InMemory(ctx)
	}
	return Open(ctx, dir)
}

// InMemory returns an empty store that is gone when it is closed.
func InMemory(ctx context.Context) (*Store, error) {
	s, _, err := open(ctx, "", true)
	return s, err
}

// create makes the file under another name first. A store is then whole from
// the moment that it exists, and an empty one can only be a damaged one.
func create(ctx context.Context, path string) error {
	// SQLite gives its side files the mode of this one, which is 0600.
	file, err := os.CreateTemp(filepath.Dir(path), FileName+".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := file.Close(); err != nil {
		return err
	}
	s, _, err := open(ctx, file.Name(), true)
	if err != nil {
		return err
	}
	if err := s.Close(); err != nil {
		return err
	}
	// A link cannot replace a store that another process has just made.
	if err := os.Link(file.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(file.Name(), path) // a file system without links
}

// open returns a store as it is, with its format. A fresh one is given its tables.
func open(ctx context.Context, path string, fresh bool) (s *Store, format int, err error) {
	source := ":memory:"
	if path != "" {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, 0, err
		}
		source = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: "_pragma=busy_timeout(30000)"}).String()
	}
	db, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, 0, err
	}
	s = &Store{path: path, db: db, statements: map[string]*sql.Stmt{}}
	if s.conn, err = db.Conn(ctx); err != nil {
		return nil, 0, errors.Join(s.explain(err), db.Close())
	}
	if format, err = s.start(ctx, fresh); err == nil && fresh {
		err = s.migrate(ctx)
	}
	if err != nil {
		return nil, 0, errors.Join(s.explain(err), s.Close())
	}
	return s, format, nil
}

// Close closes the store.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var errs []error
	for _, statement := range s.statements {
		errs = append(errs, statement.Close())
	}
	return errors.Join(append(errs, s.conn.Close(), s.db.Close())...)
}

// Rest frees the pages that are kept in memory.
func (s *Store) Rest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = s.conn.ExecContext(context.Background(), "PRAGMA shrink_memory") // a failure costs only memory
}

// Update runs change in a transaction, and keeps its work only if it returns nil.
func (s *Store) Update(ctx context.Context, change func(*Tx) error) error {
	return s.transact(ctx, "BEGIN IMMEDIATE", change)
}

// View runs read on the store as it is at one moment.
func (s *Store) View(ctx context.Context, read func(*Tx) error) error {
	return s.transact(ctx, "BEGIN", read)
}

func (s *Store) transact(ctx context.Context, begin string, work func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	tx := &Tx{s: s}
	if tx.execNow(begin); tx.err != nil {
		return tx.Err()
	}
	committed := false
	defer func() {
		if !committed {
			// SQLite may have rolled back already, so an error here says nothing.
			_, _ = s.conn.ExecContext(context.Background(), "ROLLBACK")
		}
	}()
	// What work decided after a failed query rests on nothing, so that error wins.
	if err := work(tx); tx.Err() == nil && err != nil {
		return err
	}
	tx.execNow("COMMIT")
	committed = tx.err == nil
	return tx.Err()
}
