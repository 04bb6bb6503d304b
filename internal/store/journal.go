package store

import (
	"fmt"
	"time"

	"github.com/golang/snappy"
)

// pack compresses what a journal or an archive holds, which grows with the game. It leaves nil so.
func pack(data []byte) []byte {
	if data == nil {
		return nil
	}
	return snappy.Encode(nil, data)
}

// unpacked returns the rows of a query whose one column was packed.
func (tx *Tx) unpacked(query string, args ...any) [][]byte {
	rows := all(tx, itself[[]byte], query, args...)
	for i, row := range rows {
		var err error
		if rows[i], err = snappy.Decode(nil, row); err != nil {
			tx.fail(fmt.Errorf("%w (%w)", ErrDamaged, err))
			return nil
		}
	}
	return rows
}

// Append adds a step to a game's journal. A checkpoint is the snapshot from
// before a step that can be undone, and is otherwise nil.
func (tx *Tx) Append(game string, step int, entry, checkpoint []byte) {
	tx.exec(`INSERT INTO journal VALUES (?, ?, ?, ?)`, game, step, pack(entry), pack(checkpoint))
}

// Journal returns a game's entries from a step on, oldest first.
func (tx *Tx) Journal(game string, from int) [][]byte {
	return tx.unpacked(`SELECT entry FROM journal WHERE game = ? AND step >= ? ORDER BY step`, game, from)
}

// LastCheckpoint returns the last step before the given one that has a checkpoint, or 0.
func (tx *Tx) LastCheckpoint(game string, before int) int {
	return one[int](tx, `SELECT step FROM journal WHERE game = ? AND step < ? AND checkpoint IS NOT NULL ORDER BY step DESC LIMIT 1`, game, before)
}

// Checkpoint returns the snapshot from before a step.
func (tx *Tx) Checkpoint(game string, step int) []byte {
	snapshot, _ := first(tx.unpacked(`SELECT checkpoint FROM journal WHERE game = ? AND step = ? AND checkpoint IS NOT NULL`, game, step))
	return snapshot
}

// Archive stores what a step has taken out of a game's snapshot.
func (tx *Tx) Archive(game string, step int, facts []byte) {
	tx.exec(`INSERT INTO archive VALUES (?, ?, ?)`, game, step, pack(facts))
}

// Archives returns all that has been taken out of a game's snapshot, oldest first.
func (tx *Tx) Archives(game string) [][]byte {
	return tx.unpacked(`SELECT facts FROM archive WHERE game = ? ORDER BY step`, game)
}

// Unarchive drops what a game's steps from one on have archived.
func (tx *Tx) Unarchive(game string, from int) {
	tx.exec(`DELETE FROM archive WHERE game = ? AND step >= ?`, game, from)
}

// A Post is a public post, as Markdown.
type Post struct {
	N           int
	Created     time.Time
	Title, Body string
	Picture     int64 // 0 if it has none
	Pasted      bool
}

// AddPost stores a post.
func (tx *Tx) AddPost(game string, p Post) {
	tx.exec(`INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?)`, game, p.N, unix(p.Created), p.Title, p.Body, p.Picture, p.Pasted)
}

// PostsAfter returns a game's posts after the one with a number, oldest first.
func (tx *Tx) PostsAfter(game string, n int) []Post {
	return all(tx, func(p *Post) []any {
		return []any{&p.N, seconds{&p.Created}, &p.Title, &p.Body, &p.Picture, &p.Pasted}
	}, `SELECT n, created, title, body, picture, pasted FROM posts WHERE game = ? AND n > ? ORDER BY n`, game, n)
}

// Unpasted returns the numbers of a game's posts that are not yet in the thread.
func (tx *Tx) Unpasted(game string) []int {
	return all(tx, itself[int], `SELECT n FROM posts WHERE game = ? AND NOT pasted`, game)
}

// MarkPost records whether a post has been pasted.
func (tx *Tx) MarkPost(game string, n int, pasted bool) {
	tx.exec(`UPDATE posts SET pasted = ? WHERE game = ? AND n = ?`, pasted, game, n)
}

// AddPicture stores a picture once, for any number of mails and a post.
func (tx *Tx) AddPicture(png []byte) int64 {
	return tx.execNow(`INSERT INTO pictures (png) VALUES (?)`, png)
}

// Picture returns a stored picture.
func (tx *Tx) Picture(id int64) []byte {
	return one[[]byte](tx, `SELECT png FROM pictures WHERE id = ?`, id)
}

// PostPicture returns the picture that goes with a post, or nil.
func (tx *Tx) PostPicture(game string, n int) []byte {
	return one[[]byte](tx, `SELECT png FROM posts JOIN pictures ON id = picture WHERE game = ? AND n = ?`, game, n)
}

// An Alert is something that a host should look at.
type Alert struct {
	ID      int64     `json:"id"`
	Game    string    `json:"game"` // "" if it concerns no one game
	Created time.Time `json:"created"`
	Text    string    `json:"text"`
}

// AddAlert stores an alert.
func (tx *Tx) AddAlert(a Alert) {
	tx.exec(`INSERT INTO alerts (game, created, text) VALUES (?, ?, ?)`, a.Game, unix(a.Created), a.Text)
}

// Alerts returns those that have not been dismissed, oldest first.
func (tx *Tx) Alerts() []Alert {
	return all(tx, func(a *Alert) []any { return []any{&a.ID, &a.Game, seconds{&a.Created}, &a.Text} },
		`SELECT id, game, created, text FROM alerts WHERE NOT done ORDER BY id`)
}

// DismissAlert marks an alert as dealt with.
func (tx *Tx) DismissAlert(id int64) { tx.exec(`UPDATE alerts SET done = 1 WHERE id = ?`, id) }
