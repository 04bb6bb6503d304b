package intake

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"umpire/internal/connector"
	"umpire/internal/roster"
	"umpire/internal/spelling"
	"umpire/internal/store"
)

// A stretch is the steps from one to another, both included.
type stretch struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Void keeps what was entered in some steps, whose orders an undo has dropped,
// from being taken for a repeat when it is entered once more.
func (in *Intake) Void(from, to int) { in.s.Voided = append(in.s.Voided, stretch{from, to}) }

// ForgetUndated lets every undated paste count again.
func (in *Intake) ForgetUndated() {
	for _, s := range in.s.People {
		s.Undated = nil
	}
}

// Repeats knows the messages and posts that hosts have entered in one game.
type Repeats struct {
	in   *Intake
	tx   *store.Tx
	game string
	// Return is that of the private message at hand: see [Returns].
	Return int
}

// Returns counts, within one paste, how often an author has gone back to the same words in
// the same minute. In "vote Grace", "vote Bob", "vote Grace" the last is a new order.
type Returns struct {
	last   map[roster.ID]string
	counts map[string]int
}

// Count takes the paste's next message, and returns how many times it came before with another in between.
func (r *Returns) Count(author roster.Person, msg connector.Message) int {
	if r.last == nil {
		r.last, r.counts = map[roster.ID]string{}, map[string]int{}
	}
	key := digest(author.ID, msg.Time.Unix()/60, spelling.Fold(msg.Text))
	if r.last[author.ID] != key {
		r.counts[key]++
	}
	r.last[author.ID] = key
	return r.counts[key] - 1
}

// Repeats returns them for use within a transaction.
func (in *Intake) Repeats(tx *store.Tx, game string) Repeats {
	return Repeats{in: in, tx: tx, game: game}
}

// digest is stored in marks, so what goes into one must not change.
func digest(values ...any) string {
	data, err := json.Marshal(values)
	sum := sha256.Sum256(fmt.Append(data, err))
	return hex.EncodeToString(sum[:12])
}

// seen returns the digest of what was entered under the first of some ids to have any.
func (r Repeats) seen(ids []string) (text string, ok bool) {
	for _, id := range ids {
		mark, ok := r.tx.Seen(r.game, id)
		text, at, _ := strings.Cut(mark, " ")
		step, _ := strconv.Atoi(at)
		if ok && !slices.ContainsFunc(r.in.s.Voided, func(s stretch) bool { return s.From <= step && step <= s.To }) {
			return text, true
		}
	}
	return "", false
}

func (r Repeats) mark(ids []string, text string, step int) {
	for _, id := range ids {
		r.tx.MarkSeen(r.game, id, fmt.Sprint(text, " ", step))
	}
}

// privateIDs returns a message's digest, and what it is known by: its id, and its
// author, time and text. An undated paste has neither.
func (r Repeats) privateIDs(author roster.Person, msg connector.Message) (text string, ids []string) {
	text = digest(spelling.Fold(msg.Text))
	if msg.ID != "" {
		ids = append(ids, fmt.Sprintf("pm %s %s %s", msg.Kind, digest(author.Name), msg.ID))
	}
	if !msg.Time.IsZero() {
		ids = append(ids, fmt.Sprintf("pm %s %d %s", digest(author.Name), msg.Time.Unix()/60, text)+strings.Repeat(" again", r.Return))
	}
	return text, ids
}

// HasMessage reports whether a private message has been entered.
func (r Repeats) HasMessage(author roster.Person, msg connector.Message) bool {
	text, ids := r.privateIDs(author, msg)
	if len(ids) == 0 {
		return slices.Contains(r.in.of(author.ID).Undated, text)
	}
	_, seen := r.seen(ids)
	return seen
}

// AddMessage follows the step in which a private message was entered. Where orders
// replace each other, going back to an earlier one is a new order and no repeat.
func (r Repeats) AddMessage(author roster.Person, msg connector.Message, step int, ordersReplace bool) {
	text, ids := r.privateIDs(author, msg)
	r.mark(ids, text, step)
	s := r.in.change(author.ID)
	if ordersReplace {
		s.Undated = nil
	}
	if len(ids) == 0 {
		s.Undated = append(s.Undated, text)
	}
}

func postIDs(post connector.Message) (text string, ids []string) {
	text = digest(spelling.Fold(post.Text), post.Spans())
	id := fmt.Sprintf("post %s %s", post.Thread, post.ID)
	if post.ID == "" {
		id += digest(post.Name, post.Time, post.Text)
	}
	// A page that was reached by a link to one post may not say which thread it is.
	return text, []string{id, fmt.Sprintf("any post %s %s", post.ID, digest(post.Name, post.Time.Unix(), text))}
}

// HasPost reports whether a post has been entered, and whether it has changed since.
func (r Repeats) HasPost(post connector.Message) (seen, changed bool) {
	text, ids := postIDs(post)
	earlier, seen := r.seen(ids)
	return seen, seen && earlier != text
}

// AddPost follows the step in which a post was entered.
func (r Repeats) AddPost(post connector.Message, step int) {
	text, ids := postIDs(post)
	r.mark(ids, text, step)
}
