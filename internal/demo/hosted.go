package demo

import (
	"context"
	"time"

	"umpire/internal/view"
)

// PlayToMiddle plays a few phases and part of the next, and leaves the game as
// a host would find it: some orders in, and the latest post still to paste.
func (d *Demo) PlayToMiddle(ctx context.Context) error {
	phases, seen := 3, 0 // only a script can end sooner
	if d.Config.Games[0].Rules.Script != nil {
		phases = 1
	}
	if err := d.Play(ctx, func(view.Status) bool { seen++; return seen < phases }); err != nil {
		return err
	}
	if err := d.Round(ctx, len(d.players)/3); err != nil {
		return err
	}
	posts, err := d.Moderator.View.Posts(ctx, GameID, "")
	for i := 0; err == nil && i < len(posts)-1; i++ {
		err = d.Moderator.MarkPost(ctx, GameID, posts[i].N, true)
	}
	return err
}

// FollowHost has the bots answer in each phase that the host opens, until ctx
// ends. The first player never does, so that the phase stays the host's to end.
func (d *Demo) FollowHost(ctx context.Context) error {
	glances := time.NewTicker(500 * time.Millisecond)
	defer glances.Stop()
	status, err := d.Moderator.View.Status(ctx, GameID, false)
	for found := status.PhaseTitle; err == nil; {
		select {
		case <-ctx.Done():
			return nil
		case <-glances.C:
		}
		status, err = d.Moderator.View.Status(ctx, GameID, false)
		if err != nil || status.PhaseTitle == found || status.Locked || status.Paused {
			continue
		}
		found = ""
		for _, p := range d.players[1:] {
			if err == nil && status.Seats[p.seat].Name == p.name {
				_, err = p.answer(ctx, d)
			}
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}
