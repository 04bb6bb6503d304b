package moderator

import (
	"context"
	"fmt"
	"slices"

	"umpire/internal/connector"
	"umpire/internal/gamestate"
	"umpire/internal/mailaddr"
	"umpire/internal/store"
)

// A verdict is what became of a message from a source. Its reason names no order and no secret.
type verdict struct {
	game   *game
	fate   store.Fate
	reason string
	// keptFor is the unlisted game for whose return the message is kept.
	keptFor string
}

func ignored(g *game, reason string) verdict {
	return verdict{game: g, fate: store.Ignored, reason: reason}
}

// A judge decides what becomes of a message, and does it.
type judge func(router) (verdict, error)

// Take takes a source's messages in the order given, and returns the fate of each.
// mark, if not nil, is called in the transaction that takes the last of them. One
// that was taken before is passed over, so after an error they can be given again.
func (m *Moderator) Take(ctx context.Context, messages []connector.Message, mark func(*store.Tx)) (taken []store.Mail, err error) {
	take := func(messages []connector.Message, judge judge, mark func(*store.Tx)) error {
		notes := make([]store.Mail, len(messages))
		err := m.update(ctx, func(t *transaction) error {
			if err := t.takeAll(messages, notes, judge); err != nil || mark == nil {
				return err
			}
			mark(t.tx)
			return nil
		})
		if err == nil {
			taken = append(taken, notes...)
		}
		return err
	}
	if err = take(messages, router.judge, mark); err == nil || isOutage(ctx, err) {
		return taken, err
	}
	for i, msg := range messages {
		// Each way of taking it asks less of the message and of its game.
		judges := []judge{router.judge, router.setAside, router.setAsideQuietly}
		if msg.Mail == nil {
			judges = []judge{router.judge, router.skipFromAccount}
		}
		for _, judge := range judges {
			if err = take(messages[i:i+1], judge, nil); err == nil || isOutage(ctx, err) {
				break
			}
			if msg.Mail != nil {
				msg.Mail.Err = err
			}
		}
		if err != nil {
			return taken, err
		}
	}
	err = take(nil, nil, mark)
	return taken, err
}

// NeedsProof reports whether it matters who has signed a message. It does not for
// one that has a good key, nor for spam.
func (m *Moderator) NeedsProof(ctx context.Context, msg connector.Message) (needed bool) {
	// If the store fails here, it fails again when the message is taken.
	_ = m.store.View(ctx, func(tx *store.Tx) error {
		games := tx.Routes(mailaddr.Canonical(msg.Address))
		keyed := slices.ContainsFunc(msg.Mail.Keys, func(key string) bool {
			return slices.ContainsFunc(tx.Routes(key), func(game string) bool { return slices.Contains(games, game) })
		})
		needed = len(games) > 0 && !keyed || len(tx.Routes(gamestate.ForumRoute(msg.Address))) > 0
		return nil
	})
	return needed
}

// mostRawKept bounds the copy of a mail in the store. A larger one is still in the mailbox.
const mostRawKept = 256 << 10

func noteOf(msg *connector.Message) store.Mail {
	if msg.Mail != nil {
		return store.Mail{Fingerprint: msg.ID, Arrived: msg.Arrived, Sender: msg.Address, Subject: msg.Mail.Content.Subject}
	}
	id := fmt.Sprint("at ", msg.Venue, " ", msg.ID, " ", msg.Edited || msg.Deleted)
	return store.Mail{Fingerprint: id, Arrived: msg.Arrived, Sender: msg.Name, Subject: msg.Subject}
}

func (t *transaction) take(r router, judge judge) (store.Mail, error) {
	msg := r.msg
	if msg.Public() { // the thread itself is the list of those
		_, err := judge(r)
		return store.Mail{}, err
	}
	note := noteOf(msg)
	if !r.isNew && t.tx.HasMail(note.Fingerprint) {
		note.Fate, note.Reason = store.Ignored, "the same mail was taken before"
		return note, nil
	}
	v, err := judge(r)
	if err != nil {
		return note, err
	}
	note.Fate, note.Reason = v.fate, v.reason
	var raw []byte
	if v.keptFor != "" || msg.Mail != nil && (v.game != nil || v.fate == store.Held) && len(msg.Mail.Raw) <= mostRawKept {
		raw = msg.Mail.Raw
	}
	if msg.Mail == nil {
		raw = []byte(msg.Text) // so that the venue's own copy may be deleted
	}
	switch g := v.game; {
	case v.keptFor != "":
		// It is kept once, under an id that leaves it untaken.
		if note.Game, note.Fingerprint = v.keptFor, keptPrefix+v.keptFor+" "+msg.ID; t.tx.HasMail(note.Fingerprint) {
			return note, nil
		}
	case g != nil:
		note.Game, g.dirty = g.Key, true
		g.deliver()
		g.SaveRoutes(t.tx) // the next message may carry a key that this one has made
		err = g.failure()
	}
	t.tx.AddMail(note, raw)
	return note, err
}
