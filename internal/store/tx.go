package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"sync"
	"time"
)

// A Tx is a transaction. After its first failure its methods do nothing and
// return zero values, and the transaction is rolled back with that error, so
// callers need not check each step. It is safe for concurrent use.
type Tx struct {
	s   *Store
	mu  sync.Mutex // held for each statement
	err error
	// queued are the writes that wait for the statement under way.
	queued  []write
	queuing sync.Mutex
	// accounts is held from reading a ledger to spending from it.
	accounts sync.Mutex
}

type write struct {
	query string
	args  []any
}

// lock waits for its turn, and runs the queued writes, which the caller may be about to read.
func (tx *Tx) lock() {
	tx.mu.Lock()
	tx.runQueued()
}

func (tx *Tx) runQueued() {
	tx.queuing.Lock()
	writes := tx.queued
	tx.queued = nil
	tx.queuing.Unlock()
	for _, w := range writes {
		tx.run(w)
	}
}

// Err returns the transaction's first failure.
func (tx *Tx) Err() error {
	tx.lock()
	defer tx.mu.Unlock()
	return tx.s.explain(tx.err)
}

func (tx *Tx) fail(err error) {
	if err == nil {
		return
	}
	tx.mu.Lock()
	defer tx.mu.Unlock()
	tx.failLocked(err)
}

func (tx *Tx) failLocked(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// Statements are short and local, so none is cut off by a context: one that was
// would leave the connection unusable.
func (tx *Tx) prepare(query string) *sql.Stmt {
	if tx.err != nil {
		return nil
	}
	statement := tx.s.statements[query]
	if statement == nil {
		if statement, tx.err = tx.s.conn.PrepareContext(context.Background(), query); tx.err != nil {
			return nil
		}
		tx.s.statements[query] = statement
	}
	return statement
}

// exec writes. If another game is using the store, the write is left for
// whoever comes next, so that no core stands idle. So args must not be changed afterwards.
func (tx *Tx) exec(query string, args ...any) {
	tx.queuing.Lock()
	tx.queued = append(tx.queued, write{query, args})
	tx.queuing.Unlock()
	if tx.mu.TryLock() {
		defer tx.mu.Unlock()
		tx.runQueued()
	}
}

// execNow is exec that waits, and returns the id of the row that it inserted, if any.
func (tx *Tx) execNow(query string, args ...any) int64 {
	tx.lock()
	defer tx.mu.Unlock()
	return tx.run(write{query, args})
}

func (tx *Tx) run(w write) (id int64) {
	statement := tx.prepare(w.query)
	if statement == nil {
		return 0
	}
	result, err := statement.Exec(w.args...)
	if err == nil {
		id, err = result.LastInsertId()
	}
	tx.failLocked(err)
	return id
}

// all returns a query's rows. columns says where each column of a row goes.
func all[T any](tx *Tx, columns func(*T) []any, query string, args ...any) []T {
	tx.lock()
	defer tx.mu.Unlock()
	statement := tx.prepare(query)
	if statement == nil {
		return nil
	}
	rows, err := statement.Query(args...)
	if err != nil {
		tx.failLocked(err)
		return nil
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var row T
		tx.failLocked(rows.Scan(columns(&row)...))
		found = append(found, row)
	}
	tx.failLocked(rows.Err())
	return found
}

func first[T any](rows []T) (row T, ok bool) {
	if len(rows) == 0 {
		return row, false
	}
	return rows[0], true
}

func itself[T any](value *T) []any { return []any{value} }

// one returns the value of a query with one column, or the zero value.
func one[T any](tx *Tx, query string, args ...any) T {
	value, _ := first(all(tx, itself[T], query, args...))
	return value
}

// list returns texts as one argument, for json_each.
func (tx *Tx) list(texts []string) string {
	data, err := json.Marshal(texts)
	tx.fail(err)
	return string(data)
}

func unix(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.Unix()
}

// seconds scans Unix seconds into a time.
type seconds struct{ into *time.Time }

func (s seconds) Scan(value any) error {
	if n, _ := value.(int64); n != 0 {
		*s.into = time.Unix(n, 0).UTC()
	}
	return nil
}

// Get decodes a named value that Set stored, and reports whether there is one.
func (tx *Tx) Get(name string, into any) bool {
	value := one[[]byte](tx, `SELECT value FROM meta WHERE name = ?`, name)
	if value != nil {
		tx.fail(json.Unmarshal(value, into))
	}
	return value != nil
}

// Cursor returns how far a source has been read.
func (tx *Tx) Cursor(source string) []byte {
	return one[[]byte](tx, `SELECT value FROM meta WHERE name = ?`, source)
}

// SetCursor stores how far a source has been read.
func (tx *Tx) SetCursor(source string, cursor []byte) {
	if tx.Cursor(source) == nil && tx.ReadSince(source).IsZero() {
		tx.MarkSeen("", Lasting+source, time.Now().Format(time.RFC3339))
	}
	tx.exec(`INSERT OR REPLACE INTO meta VALUES (?, ?)`, source, cursor)
}

// Set stores a named value as JSON.
func (tx *Tx) Set(name string, value any) {
	data, err := json.Marshal(value)
	tx.fail(err)
	tx.exec(`INSERT OR REPLACE INTO meta VALUES (?, ?)`, name, data)
}
