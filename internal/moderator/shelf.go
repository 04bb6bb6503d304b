package moderator

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"umpire/internal/store"
	"umpire/mailer"
)

// A game that is no longer in the config is shelved. If it was being played,
// that may be a slip, so its mail is kept for when it comes back.

// shelvedPrefix marks the fingerprint of a kept mail, which is yet to be taken.
const shelvedPrefix = "shelved "

func (s *session) shelve(id string) {
	s.tx.Shelve(id)
	if s.isInPlay(id) {
		s.log.Warn("a running game is not in the config; it stands still", "game", id)
		s.tx.AddAlert(store.Alert{Created: s.now, Text: fmt.Sprintf("The game %s is not over, but is no longer in games.yaml. "+
			"It stands still, and its mail is kept. To go on with it, put it back under the same id.", id)})
	}
}

// isInPlay reports whether a stored game has started and not ended.
func (s *session) isInPlay(id string) bool {
	var o office
	stored, _ := s.tx.Game(id)
	return json.Unmarshal(stored.Office, &o) == nil && stored.Setup != nil && !o.Ended
}

// keepForShelf keeps a mail if any of the keys or addresses leads to a shelved game in play.
func (s *session) keepForShelf(in *incoming, tokens ...string) (v verdict, kept bool) {
	for _, token := range tokens {
		for _, id := range s.tx.Routes(token) {
			if s.games[id] == nil && s.isInPlay(id) {
				in.shelved = id
				return verdict{fate: store.Held, reason: "its game is not in games.yaml; it is taken when that is back"}, true
			}
		}
	}
	return v, false
}

// keep stores a mail whole, once, under a fingerprint that leaves it untaken.
func (s *session) keep(in *incoming, note store.Mail) store.Mail {
	note.Game, note.Fingerprint = in.shelved, shelvedPrefix+in.shelved+" "+in.Fingerprint
	if !s.tx.HasMail(note.Fingerprint) {
		s.tx.AddMail(note, in.Raw)
	}
	return note
}

// takeKeptMail takes the mail of the shelved games that have come back.
func (m *Moderator) takeKeptMail(ctx context.Context) error {
	var kept []store.Mail
	var arrivals []mailer.Arrival
	err := m.view(ctx, func(s *session) error {
		kept = slices.DeleteFunc(s.tx.MailsLike(shelvedPrefix), func(mail store.Mail) bool { return s.games[mail.Game] == nil })
		for _, mail := range kept {
			arrivals = append(arrivals, mailer.Arrival{Raw: s.tx.RawMail(mail.ID), Arrived: mail.Arrived})
		}
		return nil
	})
	if err != nil || len(kept) == 0 {
		return err
	}
	_, err = m.TakeMail(ctx, arrivals, func(tx *store.Tx) {
		for _, mail := range kept {
			tx.RemoveMail(mail.ID)
		}
	})
	return err
}
