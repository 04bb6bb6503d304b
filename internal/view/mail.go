package view

import (
	"context"
	"slices"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/gamestate"
	"umpire/internal/mailaddr"
	"umpire/internal/store"
)

// Inbox returns the latest mails with their fates, for one game or for all.
// Those of a blind game are shown without sender or subject.
func (v *View) Inbox(ctx context.Context, id string, most int) (mails []store.Mail, err error) {
	catalog := v.Catalog()
	if id != "" {
		if _, err := catalog.Find(id); err != nil {
			return nil, err
		}
	}
	err = v.read(ctx, func(tx *store.Tx) error {
		mails = append([]store.Mail{}, tx.Mails(gamestate.Key(id), most)...)
		sealed := map[string]bool{}
		for key := range tx.Configs() {
			state, inPlay, err := gamestate.Peek(tx, key)
			if sealed[key] = err != nil || isSealed(state, inPlay); sealed[key] {
				// Mail that reached no game may still be a player's, from another address.
				sealed[""] = true
			}
		}
		for i, mail := range mails {
			if sealed[mail.Game] || slices.ContainsFunc(gamesOf(tx, mail), func(key string) bool { return sealed[key] && catalog.Listed(key) == nil }) {
				mails[i].Sender, mails[i].Subject = "(sealed)", "(sealed)"
			}
		}
		return nil
	})
	return mails, err
}

// gamesOf returns the games that a mail's sender is in. Under a changed id, another
// game with the same people can get the mail that was meant for one of them.
func gamesOf(tx *store.Tx, mail store.Mail) []string {
	return tx.Routes(mailaddr.Canonical(mail.Sender))
}

// Health is the state of the mail service, and all that waits for a host.
type Health struct {
	Receiving, Sending, Configuring store.Trouble
	// Posting has the trouble of each webhook or thread that has any.
	Posting []store.Trouble
	// Venues has that of each venue or thread which cannot be read, or which takes no private messages.
	Venues []VenueTrouble
	// Queued counts the mails that have not been sent.
	Queued int
	Alerts []store.Alert
}

// A VenueTrouble is a trouble, with the id of its venue.
type VenueTrouble struct {
	store.Trouble
	Venue string
}

func venueTroubles(tx *store.Tx, cfg *config.Config) (troubles []VenueTrouble) {
	note := func(venue string, duty store.Duty) {
		t := VenueTrouble{tx.Trouble(duty), venue}
		if t.Problem != "" && !slices.ContainsFunc(troubles, func(known VenueTrouble) bool { return known.Venue == venue && known.Problem == t.Problem }) {
			troubles = append(troubles, t)
		}
	}
	for _, g := range cfg.Games {
		if g.Place != nil {
			venue := g.Place.Venue.ID
			note(venue, store.Reading(connector.ByAccount.Of(venue)))
			note(venue, store.Reading(connector.InThread.Of(gamestate.Key(g.ID))))
			note(venue, store.AccountSink(venue).Duty())
		}
	}
	return troubles
}

// Health returns how the mail was doing when a daemon last tried it.
func (v *View) Health(ctx context.Context) (health Health, err error) {
	err = v.read(ctx, func(tx *store.Tx) error {
		health = Health{
			Receiving: tx.Trouble(store.Receiving), Sending: tx.Trouble(store.Sending), Configuring: tx.Trouble(store.Configuring),
			Queued: tx.CountWaiting(store.MailSink), Alerts: tx.Alerts(), Venues: venueTroubles(tx, v.Catalog().Config),
		}
		for _, sink := range append(tx.WaitingSinks(connector.ByWebhook), tx.WaitingSinks(connector.InThread)...) {
			if trouble := tx.Trouble(sink.Duty()); trouble.Problem != "" {
				health.Posting = append(health.Posting, trouble)
			}
		}
		return nil
	})
	return health, err
}
