package store

import (
	"encoding/json"
	"fmt"
	"time"
)

// A Kind ranks letters: a lower one is sent first.
type Kind int

// The values are stored.
const (
	Result   Kind = 0 // news that a player or host must act on
	Reminder Kind = 1
	Receipt  Kind = 2
	Digest   Kind = 3
)

// A State is how far a letter has got.
type State int

// The values are stored, and the outbox's indexes name some.
const (
	Queued    State = 0 // to be mailed
	ForHook   State = 1 // a post, to be sent to a webhook
	Sent      State = 2
	Failed    State = 3
	ToPaste   State = 4 // for someone without an address
	HandedOn  State = 5 // pasted by the host, or taken by the webhook
	Withdrawn State = 6 // stopped by an undo or a replacement before it was sent
)

// HookSeat is the Seat of a letter for a webhook.
const HookSeat = -3

// A Letter is one private message, or one part of a post for a webhook.
type Letter struct {
	ID   int64
	Game string
	// Step is the journal's step that caused it.
	Step    int
	Seat    int
	Name    string
	Created time.Time
	Kind    Kind
	Envelope
	// Body is Markdown, or a webhook's finished text.
	Body    string
	Picture int64

	State    State
	Attempts int
	NextTry  time.Time
	Sent     time.Time
	Problem  string
}

// An Envelope is all of a letter that holds an address or a key.
type Envelope struct {
	To         string   `json:"to,omitempty"`
	FromName   string   `json:"from_name,omitempty"`
	ReplyTo    string   `json:"reply_to,omitempty"`
	Subject    string   `json:"subject"`
	MessageID  string   `json:"message_id,omitempty"`
	References []string `json:"references,omitempty"`
	// Answer marks a reply to the last of the references.
	Answer bool `json:"answer,omitempty"`
	// Post is the number of the post that a webhook is sent a part of.
	Post int `json:"post,omitempty"`
	// Key is printed at the foot, unless it is "".
	Key string `json:"key,omitempty"`
}

// Scan implements [sql.Scanner].
func (e *Envelope) Scan(value any) error {
	data, ok := value.([]byte)
	if !ok {
		return fmt.Errorf("an envelope is stored as %T", value)
	}
	return json.Unmarshal(data, e)
}

// AddLetter puts a letter in the outbox.
func (tx *Tx) AddLetter(l Letter) {
	envelope, err := json.Marshal(l.Envelope)
	tx.fail(err)
	tx.exec(`INSERT INTO outbox (game, step, seat, name, created, kind, state, picture, envelope, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		l.Game, l.Step, l.Seat, l.Name, unix(l.Created), int(l.Kind), int(l.State), l.Picture, envelope, l.Body)
}

// UpdateLetter stores how far a letter has got. One that was withdrawn while it
// was being tried stays so, unless it went.
func (tx *Tx) UpdateLetter(l Letter) {
	tx.exec(`UPDATE outbox SET state = ?1, attempts = ?2, next_try = ?3, sent = ?4, problem = ?5
		WHERE id = ?6 AND (state != 6 OR ?4 > 0)`,
		int(l.State), l.Attempts, unix(l.NextTry), unix(l.Sent), l.Problem, l.ID)
}

func (tx *Tx) letters(where string, args ...any) []Letter {
	return all(tx, func(l *Letter) []any {
		return []any{
			&l.ID, &l.Game, &l.Step, &l.Seat, &l.Name, seconds{&l.Created}, &l.Kind, &l.State,
			&l.Attempts, seconds{&l.NextTry}, seconds{&l.Sent}, &l.Problem, &l.Picture, &l.Envelope, &l.Body,
		}
	}, `SELECT id, game, step, seat, name, created, kind, state, attempts, next_try, sent, problem, picture, envelope, body
		FROM outbox WHERE `+where, args...)
}

// Letters returns all of a game's letters, oldest first.
func (tx *Tx) Letters(game string) []Letter { return tx.letters(`game = ? ORDER BY id`, game) }

// LettersAt returns a game's letters that were written at one moment.
func (tx *Tx) LettersAt(game string, created time.Time) []Letter {
	return tx.letters(`game = ? AND created = ?`, game, created.Unix())
}

// NextMail returns the first mail that is due to be sent.
func (tx *Tx) NextMail(now time.Time) (Letter, bool) {
	return first(tx.letters(`state < 2 AND state = 0 AND next_try <= ? ORDER BY kind, id LIMIT 1`, now.Unix()))
}

// HookPosts returns all that waits for a webhook, oldest first.
func (tx *Tx) HookPosts() []Letter { return tx.letters(`state < 2 AND state = 1 ORDER BY id`) }

// NextRetry returns the first time after now at which a letter is to be tried again, or zero.
func (tx *Tx) NextRetry(now time.Time) time.Time {
	return tx.time(`SELECT min(next_try) FROM outbox WHERE state < 2 AND next_try > ?`, now.Unix())
}

// CountQueued returns how many mails wait to be sent.
func (tx *Tx) CountQueued() int {
	return one[int](tx, `SELECT count(*) FROM outbox WHERE state < 2 AND state = 0`)
}

// CountToPaste returns how many of a game's players have messages waiting to be pasted.
func (tx *Tx) CountToPaste(game string) int {
	return one[int](tx, `SELECT count(DISTINCT seat) FROM outbox WHERE game = ? AND state = 4 AND seat >= 0`, game)
}

// SentSince returns how many mails were sent after a time, and when the first was.
func (tx *Tx) SentSince(since time.Time) (count int, oldest time.Time) {
	const sent = ` FROM outbox WHERE state = 2 AND sent > ?`
	return one[int](tx, `SELECT count(*)`+sent, since.Unix()), tx.time(`SELECT min(sent)`+sent, since.Unix())
}
