package moderator

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/journal"
	"umpire/internal/store"
	"umpire/internal/view"
)

// This file has the changes that a host makes by a button or a command of its own.

// Dismiss marks an alert as dealt with.
func (m *Moderator) Dismiss(ctx context.Context, alert int64) error {
	return m.update(ctx, func(t *transaction) error { t.tx.DismissAlert(alert); return nil })
}

// MarkPost records whether the host has pasted a post. One that they have goes to no webhook.
func (m *Moderator) MarkPost(ctx context.Context, id string, n int, pasted bool) error {
	return m.updateGame(ctx, id, func(g *game) error {
		if g.tx.MarkPost(g.Key, n, pasted); pasted {
			delivery.StopPost(g.tx, g.Key, n)
		}
		return nil
	})
}

// MarkPasted records that the host has pasted a PM, or read a note, with all that
// the view had joined to it or put before it.
func (m *Moderator) MarkPasted(ctx context.Context, id string, letter int64) error {
	return m.updateGame(ctx, id, func(g *game) error {
		for _, waiting := range [][]store.Letter{view.ToPaste(g.tx, g.Game), g.tx.WaitingFor(store.DeskSink)} {
			waiting = slices.DeleteFunc(waiting, func(l store.Letter) bool { return l.Game != g.Key })
			last := slices.IndexFunc(waiting, func(l store.Letter) bool { return l.ID == letter })
			for _, l := range waiting[:last+1] {
				if l.Person == waiting[last].Person || l.Sink == store.DeskSink {
					l.State, l.Sent = store.Sent, g.Now()
					g.tx.UpdateLetter(l)
				}
			}
		}
		return nil
	})
}

// Unseal breaks a blind game's seal, and announces it. It does nothing to any other.
func (m *Moderator) Unseal(ctx context.Context, id string) error {
	return m.updateGame(ctx, id, func(g *game) error { g.unseal(); return nil })
}

// ErrUnsent means that forgetting a game would lose a message that has not gone out.
var ErrUnsent = errors.New("nothing was forgotten")

// Forgotten says what is left after [Moderator.Forget].
func Forgotten(configPath string) string {
	return "The game's addresses, keys and mail are gone from the stored games. The addresses are still in " + configPath +
		", in the mailbox and in any backups, such as those that an upgrade or a restore has left in the data folder; remove them there too."
}

// Forget removes a finished game's addresses, keys and mail, and what people
// wrote beside their orders. Its posts and its record stay.
func (m *Moderator) Forget(ctx context.Context, id string) error {
	err := m.updateGame(ctx, id, func(g *game) error {
		if !g.Over() {
			return view.ErrNotOver
		}
		letters := g.tx.Letters(g.Key, 0)
		if err := checkAllSent(g, letters); err != nil {
			return err
		}
		// Those who have moved are known at their old address only from their letters.
		addresses := g.Roster.Forget()
		for _, letter := range letters {
			if letter.To != "" && !slices.Contains(addresses, letter.To) {
				addresses = append(addresses, letter.To)
			}
		}
		g.Delivery.Forget()
		g.Intake.Forget()
		g.Schedule.Forget()
		g.Forgotten, g.dirty = true, true
		g.tx.ForgetMail(g.Key, addresses)
		g.tx.MarkSeen(g.Key, lastPasteMark, "")
		steps, err := journal.Read(g.tx, g.Key, 0)
		for _, step := range steps {
			step.Received, step.Receipt = "", nil
			g.tx.RewriteEntry(g.Key, step.N, g.encode(step))
		}
		return err
	})
	if err != nil {
		return err
	}
	return m.store.Compact(ctx)
}

func checkAllSent(g *game, letters []store.Letter) error {
	for _, letter := range letters {
		switch venue, _ := letter.Sink.Venue(); {
		case letter.State != store.Waiting:
		case venue == connector.ByPaste:
			return fmt.Errorf("%w, since a private message to %s has not been pasted; paste it and mark it, on the desk or with “umpire outbox %s --pasted”",
				ErrUnsent, letter.ToName, g.Config.ID)
		case venue == connector.ByWebhook || g.Config.Place != nil && (venue == connector.InThread || venue == connector.ByAccount) || venue == connector.ByMail && g.Mail != nil && g.Mail.SMTP != nil:
			return fmt.Errorf("%w, since some of the game's mail has not been sent; leave umpire running until “umpire status” shows none waiting", ErrUnsent)
		}
	}
	return nil
}
