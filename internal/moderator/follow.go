package moderator

import (
	"context"
	"fmt"
	"slices"

	"umpire/internal/connector"
	"umpire/internal/gamestate"
	"umpire/internal/store"
)

// Sync has every game follow the config. A game that is no longer in it is
// unlisted: it stands still, and plays on if it comes back.
func (m *Moderator) Sync(ctx context.Context) error {
	var stale []string
	err := m.update(ctx, func(t *transaction) error {
		followed := t.tx.Configs()
		for i := range t.Games {
			if key := gamestate.Key(t.Games[i].ID); followed[key] != t.Digest(key) {
				stale = append(stale, key)
			}
		}
		for key, digest := range followed {
			if t.Listed(key) == nil && digest != "" {
				t.unlist(key)
			}
		}
		return nil
	})
	if err == nil {
		err = m.takeKeptMail(ctx)
	}
	if err != nil {
		return err
	}
	return m.eachGame(ctx, stale, func(g *game) { g.dirty = true })
}

// noteConfig tells those whom it concerns that a game has followed a new config or build.
func (g *game) noteConfig() {
	if g.dirty = true; !g.Playing() {
		return
	}
	if g.WasBlind && !g.Config.Blind {
		g.unseal()
	}
	g.WasBlind = g.WasBlind || g.Config.Blind
	drift := g.Drifted()
	if len(drift) > 0 && !slices.Equal(drift, g.Drift) {
		g.alerts.raise(gamestate.DriftWarning(drift))
	}
	g.Drift = drift
	for _, correction := range g.Rules.Corrections[g.Corrections:] {
		g.alerts.raise("This upgrade corrects a rule of " + g.Rules.Title + ": " + correction.What + ". It applies from now on, and what was played stays as it is.")
	}
	g.Corrections = len(g.Rules.Corrections)
}

// keptPrefix marks the id of a mail that is kept for an unlisted game, and is yet to be taken.
const keptPrefix = "unlisted "

func (t *transaction) unlist(key string) {
	t.tx.Unlist(key)
	if t.isInPlay(key) {
		t.log.Warn("a running game is not in the config; it stands still", "game", key)
		t.tx.AddAlert(store.Alert{Created: t.now, Text: unlistedAlert(key)})
	}
}

func unlistedAlert(key string) string {
	return fmt.Sprintf("The game %s is not over, but is no longer in games.yaml. "+
		"It stands still, and its mail is kept. To go on with it, put it back under the same id.", key)
}

// Delete removes a game that has left the config from the store, with its letters that have not gone.
// Its part in a season's ledger stays.
func (m *Moderator) Delete(ctx context.Context, id string) error {
	key := gamestate.Key(id)
	err := m.update(ctx, func(t *transaction) error {
		if t.Listed(key) != nil {
			return fmt.Errorf("%s is still in %s, so it was not deleted", id, t.Path)
		}
		for _, alert := range t.tx.Alerts() {
			if alert.Text == unlistedAlert(key) {
				t.tx.DismissAlert(alert.ID)
			}
		}
		var addresses []string
		for _, letter := range t.tx.Letters(key, 0) {
			if letter.To != "" && !slices.Contains(addresses, letter.To) {
				addresses = append(addresses, letter.To)
			}
		}
		delete(m.recent, key)
		t.tx.DeleteGame(key, addresses)
		return nil
	})
	if err != nil {
		return err
	}
	return m.store.Compact(ctx)
}

func (t *transaction) isInPlay(key string) bool {
	_, inPlay, _ := gamestate.Peek(t.tx, key)
	return inPlay
}

// unlistedAt returns the verdict that keeps a mail, if any of the keys or addresses
// leads to an unlisted game in play. Its leaving the config may be a slip.
func (t *transaction) unlistedAt(routes ...string) (v verdict, ok bool) {
	for _, route := range routes {
		for _, key := range t.tx.Routes(route) {
			if t.Listed(key) == nil && t.isInPlay(key) {
				return verdict{keptFor: key, fate: store.Held, reason: "its game is not in games.yaml; it is taken when that is back"}, true
			}
		}
	}
	return v, false
}

// takeKeptMail takes the mail of the unlisted games that have come back.
func (m *Moderator) takeKeptMail(ctx context.Context) error {
	var kept []store.Mail
	var raws [][]byte
	err := m.store.View(ctx, func(tx *store.Tx) error {
		kept = slices.DeleteFunc(tx.MailsLike(keptPrefix), func(mail store.Mail) bool { return m.catalog.Load().Listed(mail.Game) == nil })
		for _, mail := range kept {
			raws = append(raws, tx.RawMail(mail.ID))
		}
		return nil
	})
	if err != nil || len(kept) == 0 || m.options.Reread == nil {
		return err
	}
	var messages []connector.Message
	for i, mail := range kept {
		messages = append(messages, m.options.Reread(ctx, raws[i], mail.Arrived))
	}
	_, err = m.Take(ctx, messages, func(tx *store.Tx) {
		for _, mail := range kept {
			tx.RemoveMail(mail.ID)
		}
	})
	return err
}
