package store

import (
	"strings"
	"time"

	"github.com/goccy/go-json"

	"umpire/internal/connector"
	"umpire/templates"
)

// A Passage is public text that is stored once for all the letters that hold it.
type Passage struct {
	id   int64
	text string
}

// AddPassage stores a passage.
func (tx *Tx) AddPassage(text templates.Markdown) Passage {
	return Passage{tx.execNow(`INSERT INTO passages (text) VALUES (?)`, string(text)), string(text)}
}

// AddLetter puts a letter in the outbox.
func (tx *Tx) AddLetter(l Letter) { tx.AddLetterWith(l, Passage{}) }

// AddLetterWith is AddLetter for a letter that may hold a passage.
func (tx *Tx) AddLetterWith(l Letter, shared Passage) {
	details, err := json.Marshal(l.Details)
	tx.fail(err)
	body, tail, holds := strings.Cut(string(l.Body), shared.text)
	if !holds || shared.id == 0 {
		body, tail, shared.id = string(l.Body), "", 0
	}
	tx.exec(`INSERT INTO outbox (game, delivery, person, sink, created, kind, state, picture, envelope, body, passage, tail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		l.Game, l.Delivery, l.Person, string(l.Sink), unix(l.Created), int(l.Kind), int(l.State), l.Picture, details, body, shared.id, tail)
}

// UpdateLetter stores how far a letter has got. One that was stopped while it
// was being tried stays so, unless it went.
func (tx *Tx) UpdateLetter(l Letter) {
	tx.exec(`UPDATE outbox SET state = ?1, attempts = ?2, next_try = ?3, sent = ?4, problem = ?5
		WHERE id = ?6 AND (state < 3 OR ?1 IN (1, 3))`,
		int(l.State), l.Attempts, unix(l.NextTry), unix(l.Sent), l.Problem, l.ID)
}

func (tx *Tx) letters(where string, args ...any) []Letter {
	return all(tx, func(l *Letter) []any {
		return []any{
			&l.ID, &l.Game, &l.Delivery, &l.Person, &l.Sink, seconds{&l.Created}, &l.Kind, &l.State,
			&l.Attempts, seconds{&l.NextTry}, seconds{&l.Sent}, &l.Problem, &l.Picture, &l.Details, &l.Body,
		}
	}, `SELECT id, game, delivery, person, sink, created, kind, state, attempts, next_try, sent, problem, picture, envelope,
		body || coalesce((SELECT text FROM passages WHERE passages.id = passage), '') || tail
		FROM outbox WHERE `+where, args...)
}

// Letters returns a game's letters from a delivery on, oldest first.
func (tx *Tx) Letters(game string, from int) []Letter {
	return tx.letters(`game = ? AND delivery >= ? ORDER BY delivery, id`, game, from)
}

// LettersAt returns a game's letters that were written at one moment.
func (tx *Tx) LettersAt(game string, created time.Time) []Letter {
	// The search ends at the first delivery that is older, so it does not grow with the game.
	return tx.letters(`game = ?1 AND created = ?2 AND delivery >= coalesce(
		(SELECT delivery FROM outbox WHERE game = ?1 AND created < ?2 ORDER BY delivery DESC LIMIT 1), 0)`, game, created.Unix())
}

// LetterWithID returns the letter of a game that has a Message-ID.
func (tx *Tx) LetterWithID(game, messageID string) (Letter, bool) {
	return first(tx.letters(`game = ? AND CAST(envelope AS TEXT) ->> '$.message_id' = ? COLLATE NOCASE ORDER BY delivery DESC LIMIT 1`, game, messageID))
}

// WaitingFor returns all that waits for a sink, oldest first.
func (tx *Tx) WaitingFor(sink Sink) []Letter {
	return tx.letters(`state = 0 AND sink = ? ORDER BY id`, string(sink))
}

// WaitingIn is WaitingFor within one game.
func (tx *Tx) WaitingIn(game string, sink Sink) []Letter {
	return tx.letters(`state = 0 AND sink = ? AND +game = ? ORDER BY id`, string(sink), game)
}

// NextLetter returns the first letter that is due to go to a sink.
func (tx *Tx) NextLetter(sink Sink, now time.Time) (Letter, bool) {
	return first(tx.letters(`state = 0 AND sink = ? AND next_try <= ? ORDER BY kind, id LIMIT 1`, string(sink), now.Unix()))
}

// NextRetry returns the first time after now at which a sink's letter is to be tried again, or zero.
func (tx *Tx) NextRetry(sink Sink, now time.Time) time.Time {
	return tx.time(`SELECT min(next_try) FROM outbox WHERE state = 0 AND sink = ? AND next_try > ?`, string(sink), now.Unix())
}

// WaitingSinks returns the sinks of a kind for which something waits.
func (tx *Tx) WaitingSinks(kind connector.Venue) []Sink {
	return all(tx, itself[Sink], `SELECT DISTINCT sink FROM outbox WHERE state = 0 AND sink > ?1 AND sink < ?1 || '~'`, string(kind.Of("")))
}

// Redirect stores where a letter that has not gone is now to go.
func (tx *Tx) Redirect(l Letter) {
	details, err := json.Marshal(l.Details)
	tx.fail(err)
	tx.exec(`UPDATE outbox SET sink = ?, envelope = ?, attempts = 0, next_try = 0, sent = 0, problem = '' WHERE id = ? AND state = 0`, string(l.Sink), details, l.ID)
}

// CountWaiting returns how many letters wait for a sink.
func (tx *Tx) CountWaiting(sink Sink) int {
	return one[int](tx, `SELECT count(*) FROM outbox WHERE state = 0 AND sink = ?`, string(sink))
}

// SentSince returns how many letters went to a sink after a time, and when the first did.
func (tx *Tx) SentSince(sink Sink, since time.Time) (count int, oldest time.Time) {
	const sent = ` FROM outbox WHERE state = 1 AND sink = ? AND sent > ?`
	return one[int](tx, `SELECT count(*)`+sent, string(sink), since.Unix()), tx.time(`SELECT min(sent)`+sent, string(sink), since.Unix())
}

// Pause keeps a sink's letters back until a time.
func (tx *Tx) Pause(sink Sink, until time.Time) { tx.Set("paused "+string(sink), until) }

// PausedUntil returns when a sink's last pause ends, or zero.
func (tx *Tx) PausedUntil(sink Sink) (until time.Time) {
	tx.Get("paused "+string(sink), &until)
	return until
}
