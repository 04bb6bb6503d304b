package moderator

import (
	"context"
	"errors"
	"slices"

	"umpire/engine"
	"umpire/internal/record"
	"umpire/internal/store"
)

// ErrNotOver is the error for what can be done only with a finished game.
var ErrNotOver = errors.New("the game is not over")

// Record returns the record of a finished game.
func (m *Moderator) Record(ctx context.Context, id string) (r record.Record, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		if !g.over() {
			return ErrNotOver
		}
		r = record.Record{
			Format: record.Format, Warning: record.Warning, Game: g.cfg.ID, Title: g.cfg.Title, Rules: g.rules.Name,
			Commitment: engine.Commitment(g.setup.Seed), Setup: g.setup,
			Winners: g.match.Table.Names(g.match.Table.Winners), State: g.encode(g.match.Game.Secrets(g.match.Table)),
		}
		steps := g.journal()
		for _, step := range steps {
			if step.Undoes > 0 {
				r.Undos = append(r.Undos, record.Undo{At: step.At, Title: step.Title})
			}
		}
		for _, step := range effective(steps) {
			if len(step.Events) > 0 {
				r.Steps = append(r.Steps, record.Step{Phase: step.Phase, Events: step.Events, Rolls: step.Rolls, State: step.State})
			}
		}
		return nil
	}))
	return r, err
}

// Forget removes a finished game's addresses, keys and mail, and what people
// wrote beside their orders. Its posts and its record stay.
func (m *Moderator) Forget(ctx context.Context, id string) error {
	err := m.update(ctx, onGame(id, func(g *game) error {
		if !g.over() {
			return ErrNotOver
		}
		unsent := func(l store.Letter) bool { return l.State == store.Queued || l.State == store.ForHook }
		if g.Mail != nil && g.Mail.SMTP != nil && slices.ContainsFunc(g.tx.Letters(g.id), unsent) {
			return errors.New("some of the game's mail has not been sent; run “umpire run --once” first")
		}
		var addresses []string
		// Those who have left the game, or moved, are known only from their letters.
		for _, letter := range g.tx.Letters(g.id) {
			if letter.To != "" && !slices.Contains(addresses, letter.To) {
				addresses = append(addresses, letter.To)
			}
		}
		for _, p := range g.everyone() {
			if p.Address != "" {
				addresses = append(addresses, p.Address)
			}
			*p = person{Name: p.Name, ForumName: p.ForumName, Aliases: p.Aliases, seat: p.seat}
		}
		g.Waiting, g.Held, g.Queue, g.Forgotten, g.dirty = nil, nil, nil, true, true
		g.tx.ForgetMail(g.id, addresses)
		for _, step := range g.journal() {
			step.Received, step.Receipt, step.Carried = "", nil, nil
			g.tx.RewriteEntry(g.id, step.N, g.encode(step))
		}
		return nil
	}))
	if err != nil {
		return err
	}
	return m.store.Compact(ctx)
}
